#include "base/interrupt.h"
#include "base/progress.h"
#include "device/events.h"
#include "run/stages.h"

/* CUPTI sets memory aside for every range of a session. */
enum { COUNT_BATCH = 96 };

static void give_up_counters(Run *run, const char *cause) {
    run->no_counters = true;
    g_ptr_array_add(run->absent, g_strconcat("No counters: ", cause, NULL));
}

/* Counters that fail cost only themselves, unless the user named a metric that does not exist. */
static bool survives(Run *run, const GError *cause, GError **error) {
    if (cause && (cause->code == ERROR_INPUT || interrupted()))
        return FAIL(error, cause->code, "%s", cause->message);
    if (cause)
        give_up_counters(run, cause->message);
    return true;
}

bool stage_open_counters(Run *run, guint arm_for, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (!client_open(run->services.client, NULL, NULL, error))
        return false;
    if (!run->no_counters)
        client_open_counters(run->services.client, run->request->metrics, arm_for, &cause);
    return survives(run, cause, error);
}

static void counts_clear(StageRecord *record) { g_array_unref(((CountsRecord *)record)->counts); }

static void add_counts(Run *run, CaseRecords *records, const Count *counts, guint count) {
    CountsRecord counted = {{.clear = counts_clear},
                            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Count)), counts, count)};
    g_autofree char *difference =
                        kind_of(records)->judge_counts(records, counted.counts, &counted.record.conclusion),
                    *cause = g_strconcat("CUPTI's Event API saw ", difference, NULL);
    records->stage[STAGE_COUNTS] = g_memdup2(&counted, sizeof counted);
    /* This use of the Event API is untried on real cards, so where it and the code disagree, it is in doubt. */
    if (difference && events_serve(&run->services.client->info) && !run->no_counters)
        give_up_counters(run, cause);
}

static bool count_batch(Run *run, CaseRecords *const *cases, guint count, GError **error) {
    g_autoptr(Job) job = job_new(&COUNT_JOB);
    LaunchPair launches[COUNT_BATCH] = {0};
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(job->parts, kind_of(cases[i])->counting_job(&run->services, cases[i], &launches[i]));
    job_attach(job, &PAYLOAD(CountJob, job)->launches, launches, sizeof launches);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) answer = run->no_counters ? NULL : client_call(run->services.client, job, NULL, &cause);
    for (guint i = 0; answer && i < count; i++) {
        guint each = (guint)(g_bytes_get_size(answer) / sizeof(Count)) / count;
        add_counts(run, cases[i], (const Count *)g_bytes_get_data(answer, NULL) + i * each, each);
    }
    return survives(run, cause, error);
}

bool stage_count(Run *run, GError **error) {
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    EACH (CaseRecords, records, run->cases)
        if (records->stage[STAGE_TIMING] && case_is_live(records) && kind_of(records)->counting_job)
            g_ptr_array_add(timed, records);
    progress_expect((timed->len + COUNT_BATCH - 1) / COUNT_BATCH);
    bool counted = true;
    for (guint at = 0; at < timed->len && counted && !run->no_counters; at += COUNT_BATCH) {
        counted =
            stage_open_counters(run, 0, error) &&
            count_batch(run, (CaseRecords *const *)timed->pdata + at, MIN(COUNT_BATCH, timed->len - at), error);
        progress_step();
    }
    EACH (CaseRecords, records, timed)
        if (run->no_counters && events_serve(&run->services.client->info))
            g_clear_pointer(&records->stage[STAGE_COUNTS], stage_record_free);
    return counted;
}
