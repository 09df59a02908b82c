/* The processes that work for a run: NVRTC's, and one for each GPU. They take tenths of a second to start, and
 * can serve one run after another. */
#pragma once

#include "compile/pool.h"
#include "device/client.h"

typedef struct {
    Pool *compilers;
    GPtrArray *clients;
} Workers;

Workers *workers_new(void);
void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)

/* It is not open until it is used. */
Client *workers_client(Workers *workers, int device);

/* Ends a GPU's worker, which holds memory on the card. */
void workers_release(Workers *workers, int device);

/* A worker is this program, started anew. `main` asks this first, and then exits with what worker_main gives.
 */
bool is_worker(int argc, char **argv);
int worker_main(int argc, char **argv);
