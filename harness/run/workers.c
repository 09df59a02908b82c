#include "run/workers.h"

#include "compile/cache.h"
#include "kinds/kinds.h"

#include <unistd.h>

Workers *workers_new(void) {
    return g_memdup2(&(Workers){pool_new(), g_ptr_array_new_with_free_func((GDestroyNotify)client_free)},
                     sizeof(Workers));
}

void workers_free(Workers *workers) {
    g_ptr_array_unref(workers->clients);
    pool_free(workers->compilers);
    cache_trim();
    g_free(workers);
}

Client *workers_client(Workers *workers, int device) {
    EACH (Client, client, workers->clients)
        if (client->device == device)
            return client;
    Client *client = client_new(device);
    g_ptr_array_add(workers->clients, client);
    return client;
}

void workers_release(Workers *workers, int device) {
    g_ptr_array_remove(workers->clients, workers_client(workers, device));
}

bool is_worker(int argc, char **argv) { return argc >= 3 && g_str_equal(argv[1], "worker"); }

int worker_main(int argc, char **argv) {
    /* What a kernel or a reference prints must not land in a table. */
    dup2(STDERR_FILENO, STDOUT_FILENO);
    g_autoptr(GPtrArray) jobs = kinds_jobs();
    return argc > 3 ? nvrtc_worker_main(argv[3]) : gpu_worker_main(jobs);
}
