#include "command.h"

#include <stdio.h>

enum { EXIT_UNTRUSTED = 1, EXIT_MISUSED = 2 };

bool command_parse(int argc, char **argv, const char *usage, const GOptionEntry *entries, char ***flags,
                   GError **error) {
    int own = 1;
    while (own < argc && !g_str_equal(argv[own], "--"))
        own++;
    *flags = argv + MIN(own + 1, argc);
    argv[own] = NULL;
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_add_main_entries(context, entries, NULL);
    return g_option_context_parse(context, &own, &argv, error);
}

int command_end(const char *program, const char *report, bool passed, const GError *error) {
    if (!report) {
        fprintf(stderr, "%s: %s\n", program, error->message);
        return EXIT_MISUSED;
    }
    fputs(report, stdout);
    return passed ? 0 : EXIT_UNTRUSTED;
}
