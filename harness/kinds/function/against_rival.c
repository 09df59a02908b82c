/* The GPU lists the inputs on which a function and its rival disagree. The CPU, if there is a reference, says
 * of each which side is wrong. */
#include "kinds/function/feed.h"

#include <string.h>

enum { STRETCH_BYTES = 256 << 20, LIST_BYTES = 1 << 20, LEAST_LISTED = 1 << 12, LISTED_ONCE_SETTLED = 64 };

/* The CPU cannot judge more disagreements than this in the time that a whole sweep takes. */
static const double FLOOD = 0x1p21;

typedef struct {
    Feed feed;
    const Oracle *oracle;
    InputCount *count;
    gsize entry_bytes;
    guint64 listed; /* in all stretches so far */
    bool flooded;
} RivalPass;

/* The listed entries, with each part in an array of its own. */
typedef struct {
    GByteArray *rows, *got, *wanted;
} Disagreements;

static void disagreements_clear(Disagreements *listed) {
    g_byte_array_unref(listed->rows);
    g_byte_array_unref(listed->got);
    g_byte_array_unref(listed->wanted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Disagreements, disagreements_clear)

static Disagreements download_list(const RivalPass *pass, guint count) {
    const Oracle *oracle = pass->oracle;
    const guint in = (guint)row_size(oracle->types), out = (guint)result_size(oracle->types);
    const gsize size = sizeof(WmCompareTally) + count * pass->entry_bytes;
    g_autofree guint8 *bytes = g_malloc(size);
    gpu_download(oracle->gpu, bytes, BUFFER_TALLY, size);
    Disagreements listed = {g_byte_array_new(), g_byte_array_new(), g_byte_array_new()};
    for (const guint8 *entry = bytes + sizeof(WmCompareTally); entry < bytes + size;
         entry += pass->entry_bytes) {
        g_byte_array_append(listed.rows, entry, in);
        g_byte_array_append(listed.got, entry + in, out);
        g_byte_array_append(listed.wanted, entry + in + out, WM_SLOT((guint)oracle->job->rival.result.size));
    }
    return listed;
}

static guint64 judge_as_rival(const Oracle *oracle, ResultBatch batch, Mismatch *mismatch) {
    Oracle rivals = *oracle;
    rivals.tolerance = oracle->job->rival.tolerance;
    return oracle_judge(&rivals, batch, mismatch);
}

static guint64 judge_rival(const Oracle *oracle, const GByteArray *rows, Mismatch *mismatch) {
    g_autofree guint8 *got = oracle->run(oracle, SIDE_RIVAL, rows), *right = cpu_results(&oracle->cpu, rows);
    return judge_as_rival(
        oracle, (ResultBatch){rows->data, got, right, rows->len / row_size(oracle->types), true}, mismatch);
}

/* Returns how many of the listed disagreements are no fault of the variant's own. */
static guint64 judge_list(const RivalPass *pass, guint count) {
    const Oracle *oracle = pass->oracle;
    CheckReport *report = oracle->report;
    g_auto(Disagreements) listed = download_list(pass, count);
    ResultBatch batch = {listed.rows->data, listed.got->data, listed.wanted->data, count,
                         .expected_type = &oracle->job->rival.result};
    if (!oracle->cpu.function) {
        oracle_judge(oracle, batch, &report->mismatch);
        return 0;
    }
    g_autofree guint8 *right = cpu_results(&oracle->cpu, listed.rows);
    guint64 disagreeing = 0;
    for (gsize at = 0; at < listed.got->len; at += result_size(oracle->types))
        disagreeing +=
            !value_agrees(&oracle->types->result, batch.got + at, batch.expected + at, oracle->tolerance);
    if (oracle->job->rival.is_trusted)
        judge_as_rival(oracle, (ResultBatch){batch.rows, batch.expected, right, count, true},
                       &report->rival_wrong);
    guint64 own =
        oracle_judge(oracle, (ResultBatch){batch.rows, batch.got, right, count, true}, &report->mismatch);
    return disagreeing - MIN(own, disagreeing);
}

/* A variant's own faults must not hide its rival's, so the CPU goes on judging while it can keep up. */
static bool is_settled(const RivalPass *pass) {
    return pass->oracle->report->mismatch.found && (!pass->oracle->cpu.function || pass->flooded);
}

/* A sweep goes on when all is settled, to count its inputs. */
static StretchEnd compare_stretch(gpointer context, guint64 first, guint count) {
    RivalPass *pass = context;
    Gpu *gpu = pass->oracle->gpu;
    const CheckReport *report = pass->oracle->report;
    Feed *feed = &pass->feed;
    WmCompareTally tally;
    feed->args.capacity = is_settled(pass) ? LISTED_ONCE_SETTLED : feed->args.capacity;
    feed_next(feed, first, count);
    feed_launch(feed, SIDE_RIVAL, 0);
    feed_launch(feed, SIDE_OWN, gpu_filled(gpu, BUFFER_TALLY, sizeof tally, 0));
    gpu_wait(gpu);
    gpu_download(gpu, &tally, BUFFER_TALLY, sizeof tally);
    guint64 blameless = tally.listed ? judge_list(pass, MIN(tally.listed, feed->args.capacity)) : 0;
    pass->listed += tally.listed;
    pass->flooded |= (double)tally.mismatches / count * MIN((double)feed->course.inputs, 0x1p32) > FLOOD &&
                     pass->listed > feed->args.capacity;
    if (tally.listed > feed->args.capacity && !is_settled(pass) && !report->rival_wrong.found)
        return STRETCH_TOO_LONG;
    pass->count->mismatches += report->mismatch.found ? tally.mismatches - blameless : 0;
    return report->rival_wrong.found || (is_settled(pass) && feed->args.rows) ? STRETCH_LAST : STRETCH_DONE;
}

/* Returns whether it came to the end of the source's inputs. */
static bool compare(const FunctionCheck *check, FeedSource source, guint64 most, double seconds,
                    InputCount *count) {
    const Oracle *oracle = &check->oracle;
    RivalPass pass = {feed_new(check, source, STRETCH_BYTES), oracle, count,
                      row_size(oracle->types) + result_size(oracle->types) +
                          WM_WANTED_BYTES((gsize)oracle->types->result.size)};
    Course course = {MIN(pass.feed.course.inputs, most), pass.feed.course.most_at_once, seconds};
    pass.feed.args.capacity = (wm_u32)MAX(LIST_BYTES / pass.entry_bytes, LEAST_LISTED);
    gpu_buffer(oracle->gpu, BUFFER_TALLY, sizeof(WmCompareTally) + pass.feed.args.capacity * pass.entry_bytes);
    const gint64 started = g_get_monotonic_time();
    count->inputs = in_stretches(oracle->gpu, course, compare_stretch, &pass);
    g_debug("compared %" G_GUINT64_FORMAT " inputs in %.1f ms", count->inputs,
            1e-3 * (double)(g_get_monotonic_time() - started));
    return count->inputs && count->inputs == pass.feed.course.inputs;
}

void check_against_rival(const FunctionCheck *check) {
    const SearchBudget *budget = &check->job->budget;
    CheckReport *report = check->oracle.report;
    report->whole_domain |= compare(check, FEED_SWEEP, G_MAXUINT64, budget->sweep_seconds, &report->swept);
    bool may_tell =
        !report->mismatch.found || (check->oracle.cpu.function && check->oracle.job->rival.is_trusted);
    if (!report->swept.inputs && may_tell && !report->rival_wrong.found)
        compare(check, FEED_SEARCH, budget->most_searched, budget->search_seconds, &report->searched);
    oracle_shrink(&check->oracle, judge_rival, &report->rival_wrong);
}
