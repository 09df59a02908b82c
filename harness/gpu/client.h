/* The main process's handle on a GPU worker, which it restarts after a fault or a hang. */
#pragma once

#include "base/child.h"
#include "gpu/protocol.h"

typedef struct {
    int device;
    double timeout_seconds;
    Child *child;
    bool has_context, sent_ahead;
    DeviceInfo info;
} Client;

Client *client_new(int device, double timeout_seconds);
void client_free(Client *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Client, client_free)

/* Starts a worker unless one runs, and fills in `info`. `meanwhile`, if not NULL, runs while the GPU starts. */
bool client_open(Client *client, Task meanwhile, gpointer context, GError **error);

/* The payload. An ERROR_FAILED concerns this job alone. */
GBytes *client_call(Client *client, const Work *work, GError **error);
