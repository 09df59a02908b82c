/* The two forms in which a memory operation is timed, and which of them gives its figure. */
#pragma once

#include "kinds/atomic/placements.h"
#include "kinds/atomic/workload.h"

/* A plain record, which crosses the socket as it is. */
typedef struct {
    AtomicForm form;
    PlacedTiming placed;
    double overhead_share; /* of FORM_FRESH's time, what it takes without the operations */
    double second_share;   /* the other form's rate over this one's; NaN if that was not timed */
    bool overruled;        /* FORM_REPEATED was timed first, and FORM_FRESH contradicted it */
} FormTiming;

FormTiming form_time_throughput(const Serial *serial, const Contender *contender, const Workload *workload);

FormTiming form_time_latency(const Serial *serial, const Contender *contender, const Workload *workload);

/* For a loop whose latency is to be held against another's. */
FormTiming form_time_latency_as(const Contender *contender, AtomicForm form);
