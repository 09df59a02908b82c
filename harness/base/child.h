/* A worker process: this program, started as `warpmark worker ROLE ARGUMENT`, with a socket for its standard
 * input. Both ends exchange length-prefixed frames. */
#pragma once

#include "base/base.h"

typedef struct {
    GPid pid;
    int socket;
} Child;

enum { PARENT_SOCKET = 0 };

/* `library_folder`, if not NULL, goes first on the worker's LD_LIBRARY_PATH. */
Child *child_start(const char *role, const char *argument, const char *library_folder, GError **error);

/* Both kill the worker. The first also waits for it, which after a GPU context takes a tenth of a second. */
void child_free(Child *child);
void child_abandon(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

/* In the worker. It then ends with the main process, even in mid-kernel, and leaves to that process the signals
 * that a terminal or a batch system sends to them all. */
void child_begin(void);

bool frame_send(int socket, gconstpointer data, gsize size);
bool frame_send_bytes(int socket, GBytes *bytes); /* NULL is sent as empty */

/* Waits at most `seconds` for a frame, or for ever if that is negative. */
GBytes *frame_receive(int socket, double seconds, GError **error);
