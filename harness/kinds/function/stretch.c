#include "kinds/function/stretch.h"

#include "kinds/operation/rows.h"

#include <math.h>

enum { FIRST_STRETCH = 1 << 16, SHORTEST_STRETCH = 1 << 12 };

/* A launch should be brief, for the sake of a display on the same card. */
static const double STRETCH_SECONDS = 0.005;

static double seconds_since(gint64 start) { return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC; }

guint64 in_stretches(Gpu *gpu, Course course, StretchEnd (*take)(gpointer context, guint64 first, guint count),
                     gpointer context) {
    const gint64 start = g_get_monotonic_time();
    guint64 done = 0;
    double best_pace = INFINITY; /* in seconds for each input */
    double quickest = INFINITY; /* on a shared card this is mostly the wait for a turn, which no length saves */
    for (double length = FIRST_STRETCH, growth = 16, least = FIRST_STRETCH;
         done < course.inputs && !gpu->error;) {
        const gint64 started = g_get_monotonic_time();
        const guint count =
            (guint)MIN((guint64)MIN(length, course.most_at_once) / WM_BLOCK * WM_BLOCK, course.inputs - done);
        const StretchEnd end = take(context, done, count);
        const double took = MAX(seconds_since(started), 1e-6);
        gpu_still_busy(gpu);
        done += end == STRETCH_TOO_LONG ? 0 : count;
        best_pace = MIN(best_pace, took / count);
        quickest = MIN(quickest, took);
        /* A host that is busy compiling holds a stretch up now and then, which should not cost inputs. */
        const double left = course.seconds - MAX(best_pace * (double)done, seconds_since(start) / 2);
        if (end == STRETCH_LAST || (left <= 0 && done > 0))
            break;
        if (end == STRETCH_TOO_LONG) {
            growth = 1.5;
            least = SHORTEST_STRETCH;
        }
        length = MAX(
            count * MIN(end == STRETCH_TOO_LONG ? 0.125 : growth, MIN(STRETCH_SECONDS + quickest, left) / took),
            least);
    }
    return done;
}

Grid stretch_grid(const Gpu *gpu, CUfunction function, guint count) {
    return (Grid){function,
                  MIN((guint)(gpu->info.sms * gpu->info.threads_per_sm) / WM_BLOCK, whole_blocks(count)),
                  WM_BLOCK};
}
