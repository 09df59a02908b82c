#include "kinds/atomic/pairs.h"

/* The host takes up to this long to queue a pair and what precedes it. */
static const double QUEUEING_SECONDS = 70e-6;

/* Beside a pair this long, cold caches cost nothing. */
static const double LONG_SECONDS = 500e-6;

/* Events would count the time in which the GPU waits for the host, so the GPU starts late enough never to. */
static void hold(const Contender *contender, const PairPlan *plan, guint pairs) {
    Gpu *gpu = contender->gpu;
    const double seconds = QUEUEING_SECONDS + (pairs - 1) * MAX(QUEUEING_SECONDS - plan->expected_seconds, 0);
    gpu_launch(gpu, (Grid){gpu_function(gpu, &contender->job->checks, WM_HOLD_KERNEL), 1, 1},
               &(wm_u64){(wm_u64)(seconds * gpu->clock_hz)});
}

static void queue(Gpu *gpu, TimedKernel kernel, LaunchLength length, guint slot) {
    timed_kernel_prepare(gpu, &kernel);
    TIMED_KERNEL_ARGUMENTS(WmMemoryArgs, &kernel)->rounds = length.rounds;
    gpu_mark(gpu, 2 * slot);
    timed_kernel_queue(gpu, &kernel, length.trips, slot);
    gpu_mark(gpu, 2 * slot + 1);
}

/* The last launch has slot 0, where pairs_sms looks, and which a launch that settles the cells writes too. */
static guint full_slot(guint pair, guint pairs) { return 2 * (pairs - 1 - pair); }

static PairTime read_pair(Gpu *gpu, const TimedKernel *kernel, PairTimer timer, const WmStamp *stamps,
                          guint full) {
    const guint brief = full + 1;
    const gsize warps = timed_kernel_warps(kernel);
    const double seconds =
        gpu_seconds(gpu, 2 * full, 2 * full + 1) - gpu_seconds(gpu, 2 * brief, 2 * brief + 1);
    if (!stamps)
        return (PairTime){seconds, seconds * gpu->clock_hz};
    const double cycles = timed_kernel_read(kernel, stamps + full * warps).cycles -
                          timed_kernel_read(kernel, stamps + brief * warps).cycles;
    return (PairTime){timer == BY_BOTH ? seconds : cycles / gpu->clock_hz, cycles};
}

void pairs_time(const Contender *contender, const PairPlan *plan, guint first, guint count, PairTime *times) {
    Gpu *gpu = contender->gpu;
    TimedKernel kernels[SAMPLES];
    g_assert(count >= 1 && count <= SAMPLES);
    const Contender formed = contender_in_form(contender, plan->form);
    for (guint i = 0; i < count; i++)
        kernels[i] = contender_kernel(&formed, first + i);
    hold(contender, plan, count);
    for (guint i = 0; i < count; i++) {
        if (!contender->fixed_work)
            contender_draw(contender, first + i);
        /* Another copy of a module has its code and its variables in no cache yet. */
        if (contender->has_tables && first + i > 0) {
            timed_kernel_prepare(gpu, &kernels[i]);
            timed_kernel_queue(gpu, &kernels[i], plan->expected_seconds < LONG_SECONDS, full_slot(i, count));
        }
        queue(gpu, kernels[i], plan->brief, full_slot(i, count) + 1);
        queue(gpu, kernels[i], plan->full, full_slot(i, count));
    }
    gpu_wait(gpu);
    const WmStamp *stamps =
        plan->timer == BY_EVENTS ? NULL : gpu_stamps(gpu, 2 * timed_kernel_warps(kernels) * count);
    for (guint i = 0; i < count; i++)
        times[i] = read_pair(gpu, kernels, plan->timer, stamps, full_slot(i, count));
    gpu_still_busy(gpu);
}

double pair_seconds(const Contender *contender, PairPlan plan) {
    PairTime time;
    pairs_time(contender, &plan, 0, 1, &time);
    return time.seconds;
}

guint pairs_sms(const Contender *contender) {
    const TimedKernel kernel = contender_kernel(contender, 0);
    const WmStamp *stamps = gpu_stamps(contender->gpu, timed_kernel_warps(&kernel));
    return stamps ? timed_kernel_read(&kernel, stamps).sms : 0;
}
