/* A kernel with a timed loop, ready to run for any number of trips. */
#pragma once

#include "device/driver.h"

struct TimedKernel {
    Grid grid;
    double calls_per_trip; /* by all threads */
    guint period;          /* trips after which it repeats itself */
    /* Its SMs queue for one another, so it is done when the slowest is. Otherwise each SM has one block, and is
     * a sample of the same work. */
    bool sms_compete;
    gsize trips_offset, stamps_offset; /* within its arguments */
    _Alignas(8) guint8 arguments[2048];
    /* A loop that changes the memory which it works on has a kernel that restores it. Others have no function.
     */
    Grid reset;
    _Alignas(8) guint8 reset_arguments[64];
    guint settling_trips; /* of the loop itself, between that and a launch that is measured */
};

/* The arguments are a struct with `wm_u32 trips` and `wm_u64 stamps`, which each launch fills in. */
#define TIMED_KERNEL_ARGUMENTS(Type, kernel)                                                                   \
    (G_STATIC_ASSERT_EXPR(sizeof(Type) <= sizeof(kernel)->arguments),                                          \
     (kernel)->trips_offset = offsetof(Type, trips), (kernel)->stamps_offset = offsetof(Type, stamps),         \
     (Type *)(kernel)->arguments)

gsize timed_kernel_warps(const TimedKernel *kernel);

/* Each warp leaves a WmStamp, in run number `slot` of BUFFER_STAMPS. */
void timed_kernel_queue(Gpu *gpu, const TimedKernel *kernel, guint trips, guint slot);

/* Queues what must precede each launch that is timed or counted, so that all meet the same operands. */
void timed_kernel_prepare(Gpu *gpu, const TimedKernel *kernel);

typedef struct {
    double cycles, slowest_cycles, seconds;
    guint sms;
} LaunchTimes;

/* All but the seconds, from the stamps of one launch. */
LaunchTimes timed_kernel_read(const TimedKernel *kernel, const WmStamp *stamps);
