/* A job for the GPU worker: a type, and a payload that the type's owner defines. The payload is a plain struct,
 * which crosses the socket as it is; what does not fit in one travels as an Attachment. */
#pragma once

#include "compile/binary.h"

typedef struct Gpu Gpu;
typedef struct Job Job;
typedef struct TimedKernel TimedKernel;

typedef struct {
    const char *name;
    gsize payload_size;
    bool runs_kernels; /* so the user's time limit applies */
    /* These run in the worker, and a type has one of them. The first gives the reply, or NULL for none. The
     * second is for the parts of a job that counts. */
    GBytes *(*serve)(Gpu *gpu, const Job *job);
    void (*set_up)(Gpu *gpu, const Job *job, TimedKernel *kernel);
} JobType;

struct Job {
    const JobType *type;
    guint8 *payload;
    GPtrArray *attached; /* a GBytes for each Attachment, */
    GArray *places;      /* and its offset in the payload */
    GPtrArray *parts;    /* of Job */
    bool has_sequel;     /* its answer may call for another job, so none is sent ahead of it */
};

typedef struct {
    const guint8 *data;
    gsize size;
} Attachment;

/* A Binary's image, which the worker loads once for each key. An empty key stands for none. */
typedef struct {
    char key[65];
    Attachment image;
} Module;

/* Its payload is zeros. */
Job *job_new(const JobType *type);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

#define PAYLOAD(Type, job) ((Type *)job_payload(job, sizeof(Type)))
gpointer job_payload(const Job *job, gsize size);

/* The member lies in the job's payload. The first copies the data, and the second takes NULL for none. */
void job_attach(Job *job, Attachment *member, gconstpointer data, gsize size);
void job_attach_module(Job *job, Module *member, const Binary *binary);

/* A peer that has died shows when its answer is awaited. */
void job_send(const Job *job, int socket);

/* NULL once the socket is closed. `types` holds every JobType. */
Job *job_receive(int socket, const GPtrArray *types);

/* The worker answers with a Reply, and then with the job's own bytes unless it failed. It may first send any
 * number of busy Replies, each of which restarts the time limit. */
typedef struct {
    bool busy, failed;
    bool lost; /* the process cannot use the GPU again, and is about to exit */
    ErrorCode code;
    char message[1024];
} Reply;
