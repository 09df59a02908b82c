/* Memory operations: atomics, and whatever else changes a cell that many threads share. */
#pragma once

#include "kinds/atomic/abi.h"
#include "kinds/atomic/results.h"
#include "kinds/operation/operation.h"

#define ATOMIC_HEADER "kinds/atomic/kernels.cuh"

/* What a variant asks of its launches. */
typedef struct {
    guint max_addresses;
    bool has_steps, collects;  /* any step by the whole block, and WM_COLLECT */
    bool pins_old, pins_value; /* WM_TIMED_DOMAIN or --domain bounds it, so it is timed on just that range */
} AtomicNeeds;

typedef struct {
    OperationVariant base;
    AtomicNeeds needs;
} AtomicVariant;

static inline const AtomicNeeds *needs_of(const Case *c) { return &((const AtomicVariant *)c->variant)->needs; }

/* In which a cell meets its values. */
typedef enum {
    ORDER_RANDOM,
    ORDER_RISING, /* each beats those before it, so for a minimum they fall */
    ORDER_SETTLED /* the cell has met them all before */
} ValueOrder;

/* Where a case's threads go. */
typedef struct {
    WmSpread spread; /* 0 addresses stand for one to each run of lanes */
    guint stride_bytes;
    guint threads; /* 0 for as many as fill the GPU; fewer run if a launch would take long */
    guint sms;     /* if not 0, one block on each of so many SMs */
    bool shared, result_used;
    WmWait wait; /* of the latency loop */
    ValueOrder order;
} Contention;

Contention contention_of(const Case *c);

/* How wm::contend is instantiated. */
typedef struct {
    WmWait wait;
    bool result_used;
    bool roams; /* it is one warp, whose small table in global memory moves each trip */
    bool roomy; /* its registers are not cut to fill the SM with blocks */
} AtomicLoop;

void append_contend(GString *text, const Case *c, const char *name, AtomicLoop loop, guint copies);
void append_fresh(GString *text, const Case *c, AtomicLoop loop);
