#include "gpu/client.h"

#include <string.h>

/* A driver without its persistence daemon can take this long to start, whatever a kernel is allowed. */
enum { START_SECONDS = 120 };

Client *client_new(int device, double timeout_seconds) {
    return g_memdup2(&(Client){.device = device, .timeout_seconds = timeout_seconds}, sizeof(Client));
}

void client_free(Client *client) {
    g_clear_pointer(&client->child, child_abandon);
    g_free(client);
}

/* A worker that has died shows in the reply. */
static void send_frames(int socket, const Work *work) {
    Job job = work->job;
    job.loops = work->loops ? work->loops->len : 0;
    frame_send(socket, &job, sizeof job);
    frame_send_bytes(socket, work->image[0]);
    frame_send_bytes(socket, work->image[1]);
    frame_send_bytes(socket, work->data);
    for (guint i = 0; i < job.loops; i++)
        send_frames(socket, work->loops->pdata[i]);
}

static bool send_work(Client *client, const Work *work, GError **error) {
    if (!client->child && !(client->child = child_start("gpu", NULL, NULL, error)))
        return false;
    send_frames(client->child->socket, work);
    return true;
}

static GBytes *await_reply(Client *client, double seconds, GError **error) {
    Reply reply = {.busy = true};
    while (reply.busy) {
        g_autoptr(GBytes) frame = frame_receive(client->child->socket, seconds, error);
        if (!frame) {
            g_clear_pointer(&client->child, child_free);
            return NULL;
        }
        memcpy(&reply, g_bytes_get_data(frame, NULL), sizeof reply);
    }
    GBytes *payload = reply.failed ? FAIL_NULL(error, (int)reply.code, "%s", reply.message)
                                   : frame_receive(client->child->socket, seconds, error);
    if (reply.lost || (!payload && !reply.failed))
        g_clear_pointer(&client->child, child_free);
    return payload;
}

bool client_open(Client *client, Task meanwhile, gpointer context, GError **error) {
    if (client->child)
        return true;
    if (!send_work(client, &(Work){.job = {JOB_OPEN, client->device}}, error))
        return false;
    client->has_context = client->sent_ahead = false;
    if (meanwhile)
        meanwhile(0, context);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) info = await_reply(client, START_SECONDS, &cause);
    if (!info) {
        g_clear_pointer(&client->child, child_free);
        return cause->code == ERROR_FAILED
                   ? FAIL(error, ERROR_MACHINE, "the NVIDIA driver failed: %s", cause->message)
                   : FAIL(error, cause->code, "%s", cause->message);
    }
    memcpy(&client->info, g_bytes_get_data(info, NULL), sizeof client->info);
    return true;
}

GBytes *client_call(Client *client, const Work *work, GError **error) {
    bool needs_device = work->job.kind != JOB_LIST_METRICS || !work->data;
    bool runs_kernels = work->job.kind == JOB_VERIFY || work->job.kind == JOB_TIME;
    if (needs_device && !client_open(client, NULL, NULL, error))
        return NULL;
    /* The time that a context takes to make is not the first kernel's. */
    if (runs_kernels && !client->has_context) {
        g_autoptr(GBytes) conditions = client_call(client, &(Work){.job.kind = JOB_CONDITIONS}, error);
        if (!(client->has_context = conditions != NULL))
            return NULL;
    }
    if (!client->sent_ahead && !send_work(client, work, error))
        return NULL;
    if ((client->sent_ahead = work->next != NULL))
        send_frames(client->child->socket, work->next);
    return await_reply(
        client, runs_kernels ? client->timeout_seconds : MAX(client->timeout_seconds, START_SECONDS), error);
}
