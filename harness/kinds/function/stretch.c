#include "kinds/function/stretch.h"

#include "kinds/operation/rows.h"

enum { FIRST_STRETCH = 1 << 16, SHORTEST_STRETCH = 1 << 12 };

/* A launch should be brief, for the sake of a display on the same card. */
static const double STRETCH_SECONDS = 0.005;

static double seconds_since(gint64 start) { return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC; }

guint64 in_stretches(Gpu *gpu, Course course, StretchEnd (*take)(gpointer context, guint64 first, guint count), gpointer context) {
    const gint64 start = g_get_monotonic_time();
    guint64 done = 0;
    for (double length = FIRST_STRETCH, growth = 16, least = FIRST_STRETCH; done < course.inputs && !gpu->error;) {
        const gint64 started = g_get_monotonic_time();
        const guint count = (guint)MIN((guint64)MIN(length, course.most_at_once) / WM_BLOCK * WM_BLOCK, course.inputs - done);
        const StretchEnd end = take(context, done, count);
        const double left = course.seconds - seconds_since(start);
        gpu_still_busy(gpu);
        done += end == STRETCH_TOO_LONG ? 0 : count;
        if (end == STRETCH_LAST || (left <= 0 && done > 0))
            break;
        if (end == STRETCH_TOO_LONG) {
            growth = 1.5;
            least = SHORTEST_STRETCH;
        }
        length = MAX(count * MIN(end == STRETCH_TOO_LONG ? 0.125 : growth, MIN(STRETCH_SECONDS, left) / MAX(seconds_since(started), 1e-6)), least);
    }
    return done;
}

Grid stretch_grid(const Gpu *gpu, CUfunction function, guint count) {
    return (Grid){function, MIN((guint)(gpu->info.sms * gpu->info.threads_per_sm) / WM_BLOCK, whole_blocks(count)), WM_BLOCK};
}
