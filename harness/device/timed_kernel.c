#include "device/timed_kernel.h"

#include <string.h>

gsize timed_kernel_warps(const TimedKernel *kernel) {
    return (gsize)kernel->grid.blocks * ((kernel->grid.threads + WM_WARP - 1) / WM_WARP);
}

void timed_kernel_queue(Gpu *gpu, const TimedKernel *kernel, guint trips, guint slot) {
    TimedKernel own = *kernel;
    gsize run_bytes = timed_kernel_warps(kernel) * sizeof(WmStamp);
    wm_u64 stamps = gpu_buffer(gpu, BUFFER_STAMPS, EVENTS * run_bytes) + slot * run_bytes;
    memcpy(own.arguments + own.trips_offset, &trips, sizeof trips);
    memcpy(own.arguments + own.stamps_offset, &stamps, sizeof stamps);
    gpu_launch(gpu, own.grid, own.arguments);
}
