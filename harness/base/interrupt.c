#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static atomic_int caught;

static void catch_signal(int number) { caught = number; }

/* A signal that is ignored, as under nohup, stays so. */
static void handle_with(void (*handler)(int)) {
    for (gsize i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        struct sigaction action;
        sigaction(SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i],
                      &(struct sigaction){.sa_handler = handler, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)},
                      NULL);
    }
}

void interrupt_watch(void) { handle_with(catch_signal); }
bool interrupted(void) { return caught != 0; }

bool interrupt_check(GError **error) { return !interrupted() || FAIL(error, ERROR_MACHINE, "interrupted"); }

void interrupt_resume(void) {
    handle_with(SIG_DFL);
    if (caught)
        raise(caught);
}
