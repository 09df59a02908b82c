#include "device/timed_kernel.h"

#include <string.h>

enum { SM_IDS = 1024 };

gsize timed_kernel_warps(const TimedKernel *kernel) {
    return (gsize)kernel->grid.blocks * ((kernel->grid.threads + WM_WARP - 1) / WM_WARP);
}

void timed_kernel_queue(Gpu *gpu, const TimedKernel *kernel, guint trips, guint slot) {
    TimedKernel own = *kernel;
    gsize run_bytes = timed_kernel_warps(kernel) * sizeof(WmStamp);
    wm_u64 stamps = gpu_buffer(gpu, BUFFER_STAMPS, TIMED_SLOTS * run_bytes) + slot * run_bytes;
    memcpy(own.arguments + own.trips_offset, &trips, sizeof trips);
    memcpy(own.arguments + own.stamps_offset, &stamps, sizeof stamps);
    gpu_launch(gpu, own.grid, own.arguments);
}

void timed_kernel_prepare(Gpu *gpu, const TimedKernel *kernel) {
    if (kernel->reset.function)
        gpu_launch(gpu, kernel->reset, (gpointer)kernel->reset_arguments);
    if (kernel->settling_trips)
        timed_kernel_queue(gpu, kernel, kernel->settling_trips, 0);
}

/* Cycle counters differ between SMs, so each SM is timed alone, from its first warp's start to its last's end.
 * Where they do not compete, their mean is five times as steady as the slowest. */
LaunchTimes timed_kernel_read(const TimedKernel *kernel, const WmStamp *stamps) {
    WmStamp whole[SM_IDS] = {0};
    gsize warps = timed_kernel_warps(kernel) / kernel->grid.blocks, ids = 0;
    for (guint b = 0; b < kernel->grid.blocks; b++, stamps += warps) {
        gsize id = stamps->sm % SM_IDS;
        WmStamp span = whole[id].end ? whole[id] : *stamps;
        for (gsize w = 0; w < warps; w++) {
            span.start = MIN(span.start, stamps[w].start);
            span.end = MAX(span.end, stamps[w].end);
        }
        whole[id] = span;
        ids = MAX(ids, id + 1);
    }
    LaunchTimes run = {0};
    for (const WmStamp *sm = whole; sm < whole + ids; sm++) {
        run.sms += sm->end != 0;
        run.cycles += (double)(sm->end - sm->start);
        run.slowest_cycles = MAX(run.slowest_cycles, (double)(sm->end - sm->start));
    }
    run.cycles = kernel->sms_compete ? run.slowest_cycles : run.cycles / MAX(run.sms, 1);
    return run;
}
