#include "device/job.h"

#include "base/child.h"

#include <string.h>

typedef struct {
    char type[32];
    guint parts;
} JobHeader;

Job *job_new(const JobType *type) {
    return g_memdup2(&(Job){type, g_malloc0(type->payload_size),
                            g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                            g_array_new(FALSE, FALSE, sizeof(gsize)),
                            g_ptr_array_new_with_free_func((GDestroyNotify)job_free)},
                     sizeof(Job));
}

void job_free(Job *job) {
    g_free(job->payload);
    g_ptr_array_unref(job->attached);
    g_array_unref(job->places);
    g_ptr_array_unref(job->parts);
    g_free(job);
}

gpointer job_payload(const Job *job, gsize size) {
    g_assert(size == job->type->payload_size);
    return job->payload;
}

/* Takes the bytes over. */
static void attach(Job *job, Attachment *member, GBytes *bytes) {
    gsize place = (gsize)((guint8 *)member - job->payload);
    g_assert(member && place + sizeof *member <= job->type->payload_size);
    member->data = g_bytes_get_data(bytes, &member->size);
    g_ptr_array_add(job->attached, bytes);
    g_array_append_val(job->places, place);
}

void job_attach(Job *job, Attachment *member, gconstpointer data, gsize size) {
    attach(job, member, g_bytes_new(data, size));
}

void job_attach_module(Job *job, Module *member, const Binary *binary) {
    if (!binary)
        return;
    COPY_TEXT(member->key, binary->key);
    attach(job, &member->image, g_bytes_ref(binary->image));
}

void job_send(const Job *job, int socket) {
    JobHeader header = {.parts = job->parts->len};
    COPY_TEXT(header.type, job->type->name);
    frame_send(socket, &header, sizeof header);
    frame_send(socket, job->payload, job->type->payload_size);
    frame_send(socket, job->places->data, job->places->len * sizeof(gsize));
    EACH (GBytes, bytes, job->attached)
        frame_send_bytes(socket, bytes);
    EACH (const Job, part, job->parts)
        job_send(part, socket);
}

static const JobType *type_named(const GPtrArray *types, const char *name) {
    EACH (const JobType, type, types)
        if (g_str_equal(type->name, name))
            return type;
    g_error("no kind lists the job '%s'", name);
}

Job *job_receive(int socket, const GPtrArray *types) {
    g_autoptr(GBytes) head = frame_receive(socket, -1, NULL);
    g_autoptr(GBytes) payload = head ? frame_receive(socket, -1, NULL) : NULL;
    g_autoptr(GBytes) places = payload ? frame_receive(socket, -1, NULL) : NULL;
    if (!places)
        return NULL;
    const JobHeader *header = g_bytes_get_data(head, NULL);
    g_autoptr(Job) job = job_new(type_named(types, header->type));
    g_assert(g_bytes_get_size(payload) == job->type->payload_size);
    if (job->payload)
        memcpy(job->payload, g_bytes_get_data(payload, NULL), job->type->payload_size);
    for (gsize i = 0; i < g_bytes_get_size(places) / sizeof(gsize); i++) {
        GBytes *bytes = frame_receive(socket, -1, NULL);
        if (!bytes)
            return NULL;
        attach(job, (Attachment *)(job->payload + ((const gsize *)g_bytes_get_data(places, NULL))[i]), bytes);
    }
    while (job->parts->len < header->parts) {
        Job *part = job_receive(socket, types);
        if (!part)
            return NULL;
        g_ptr_array_add(job->parts, part);
    }
    return g_steal_pointer(&job);
}
