/* Measures warpmark against its goals for speed and accuracy: perf WARPMARK [FOLDER]. The runs are kept in
 * FOLDER. docs/performance.md describes each row. */
#include "base/stats.h"
#include "results/json.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { RUNS = 3, BRIEF_REPEATS = 9, EXIT_MACHINE = 3 };

static char *program;

static int status_of(const char *words) {
    g_autofree char *quoted = g_shell_quote(program), *line = g_strjoin(" ", quoted, words, NULL);
    g_auto(GStrv) argv = NULL;
    g_autofree char *said = NULL;
    int status = 0;
    if (!g_shell_parse_argv(line, NULL, &argv, NULL) ||
        !g_spawn_sync(NULL, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &said, &status, NULL))
        return -1;
    if (status != 0)
        fputs(said, stderr);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* A command that fails has no time worth printing. */
G_GNUC_PRINTF(1, 2) static double seconds_for(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gint64 started = g_get_monotonic_time();
    if (status_of(words) != 0) {
        fprintf(stderr, "perf: `warpmark %s` failed\n", words);
        exit(EXIT_FAILURE);
    }
    return 1e-6 * (double)(g_get_monotonic_time() - started);
}

static void row(const char *what, double value, double goal, const char *unit) {
    printf("%-62s %9.4g %-2s  goal %5g  %s\n", what, value, unit, goal, value <= goal ? "met" : "MISSED");
    fflush(stdout);
}

static void use_cache(const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    g_setenv("XDG_CACHE_HOME", path, TRUE);
}

/* Workers outlive the program by a moment, and then fall to this process. */
static double most_gigabytes(void) {
    while (wait(NULL) > 0)
        continue;
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1024e-9 * (double)usage.ru_maxrss;
}

static cJSON *bench(int number, double *seconds) {
    g_autofree char *parent = g_strdup_printf("bench-%d", number);
    *seconds = seconds_for("bench -o %s", parent);
    g_autoptr(GPtrArray) names = folder_names(parent);
    g_autofree char *path = g_build_filename(parent, names->pdata[0], "results.json", NULL);
    return results_load(path, NULL);
}

static double figures_in(const cJSON *file) {
    const cJSON *result = NULL;
    double count = 0;
    cJSON_ArrayForEach (result, json_get(file, "results"))
        count += (json_get(result, "ops_per_clock_per_sm") != NULL) + (json_get(result, "latency") != NULL);
    return count;
}

static void percent_rows(const char *what, GArray *shares, double median_goal, double rank, double goal) {
    stats_sort((double *)shares->data, shares->len);
    const double *sorted = (double *)shares->data;
    g_autofree char *middle = g_strconcat(what, ", median", NULL),
                    *high = rank < 1 ? g_strdup_printf("%s, %gth percentile", what, 100 * rank)
                                     : g_strconcat(what, ", worst", NULL);
    row(middle, 100 * stats_median(sorted, shares->len), median_goal, "%");
    row(high, shares->len ? 100 * sorted[(gsize)ceil(rank * shares->len) - 1] : NAN, goal, "%");
}

static void calibration_rows(const char *what, const cJSON *file) {
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, json_get(file, "results")) {
        double error = fabs(json_number(result, "ops_per_clock_per_sm") /
                                json_number(json_get(result, "documented"), "ops_per_clock_per_sm") -
                            1);
        if (!isnan(error))
            g_array_append_val(errors, error);
    }
    percent_rows(what, errors, 0.2, 1, 1);
}

/* Runs of one command list their results in one order. */
static void spread_rows(const char *what, cJSON *const *files) {
    g_autoptr(GArray) spreads = g_array_new(FALSE, FALSE, sizeof(double));
    const cJSON *at[RUNS];
    for (int run = 0; run < RUNS; run++)
        at[run] = json_get(files[run], "results")->child;
    while (at[0]) {
        bool arithmetic = g_str_equal(json_text(at[0], "kind"), "function");
        double rates[RUNS];
        for (int run = 0; run < RUNS; at[run] = at[run]->next, run++)
            rates[run] = json_number(at[run], "ops_per_clock_per_sm");
        stats_sort(rates, RUNS);
        if (arithmetic)
            g_array_append_vals(spreads, &(double){(rates[RUNS - 1] - rates[0]) / rates[RUNS / 2]}, 1);
    }
    percent_rows(what, spreads, 0.015, 0.95, 0.3);
}

static cJSON *timed_run(const char *name, int number, const char *words) {
    g_autofree char *path = g_strdup_printf("%s-%d.json", name, number);
    seconds_for("run --no-counters %s -o %s", words, path);
    return results_load(path, NULL);
}

static double timing_seconds(const cJSON *file) { return json_number(json_get(file, "stage_seconds"), "time"); }

/* The slope from one benchmark to many, so that finding the clock cancels. With `repeats`, the accuracy too. */
static void figure_rows(const char *name, const char *options, bool repeats) {
    g_autofree char *few_words = g_strconcat("popc ", options, NULL),
                    *words = g_strconcat("calibration carry multiply rounding fastmath ", options, NULL);
    g_autoptr(cJSON) few = timed_run(name, 0, few_words);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    for (int run = 1; run <= (repeats ? RUNS : 1); run++)
        g_ptr_array_add(files, timed_run(name, run, words));
    const cJSON *many = files->pdata[files->len - 1];
    g_autofree char *cost = g_strconcat("one more arithmetic figure, ", name, NULL),
                    *error = g_strconcat("error against documented rates, ", name, NULL),
                    *spread = g_strconcat("spread over three runs, ", name, NULL);
    row(cost, 1e3 * (timing_seconds(many) - timing_seconds(few)) / (figures_in(many) - figures_in(few)), 1.2,
        "ms");
    if (repeats) {
        calibration_rows(error, many);
        spread_rows(spread, (cJSON *const *)files->pdata);
    }
}

static void new_code_row(void) {
    static const char *const questions[] = {
        "--args 'float x' -e 'roundf(x)' -e 'rintf(x)' -e 'floorf(x + 0.5f)'",
        "--args 'unsigned x' -e '__popc(x)' -e '__clz(x)' -e '__brev(x)'",
        "--args 'uint64_t a, uint64_t b' -e 'a * b' -e '__umul64hi(a, b)'",
        "--args 'float x' -e 'expf(x)' -e '__expf(x)'",
        "--args 'double x, double y' -e 'x / y' -e 'x * (1 / y)'"};
    double seconds[G_N_ELEMENTS(questions)];
    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
        g_autofree char *cache = g_strdup_printf("cache/new-%zu", i);
        use_cache(cache);
        seconds[i] = seconds_for("run %s", questions[i]);
    }
    stats_sort(seconds, G_N_ELEMENTS(seconds));
    row("new code to an answer, median of five", seconds[G_N_ELEMENTS(seconds) / 2], 1, "s");
    row("new code to an answer, worst of five", seconds[G_N_ELEMENTS(seconds) - 1], 1, "s");
}

static void gpu_rows(void) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++)
        g_ptr_array_add(files, bench(run + 1, &seconds[run]));
    const cJSON *device = json_get(files->pdata[0], "device");
    printf("%s, %u cores; the catalog gives %.0f figures in %d cases\n", json_text(device, "name"),
           core_count(), figures_in(files->pdata[0]), cJSON_GetArraySize(json_get(files->pdata[0], "results")));
    row("bench, cold", seconds[0], 90, "s");
    row("bench, warm", stats_median(seconds + 1, RUNS - 1), 30, "s");
    row("memory of the largest process", most_gigabytes(), 1, "GB");
    calibration_rows("error against documented rates", files->pdata[0]);
    spread_rows("spread over three runs", (cJSON *const *)files->pdata);
    figure_rows("default", "", false);
    figure_rows("quick", "--quick", true);
    figure_rows("quick-one-chain", "--quick --set chains=1", false);
}

static void brief_row(const char *words, double goal_ms) {
    double seconds[BRIEF_REPEATS];
    seconds_for("%s", words);
    for (int i = 0; i < BRIEF_REPEATS; i++)
        seconds[i] = seconds_for("%s", words);
    g_autofree char *what = g_strconcat(words, ", warm", NULL);
    row(what, 1e3 * stats_median(seconds, BRIEF_REPEATS), goal_ms, "ms");
}

int main(int argc, char **argv) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *folder = argc > 2 ? g_strdup(argv[2]) : g_date_time_format(now, "runs/perf-%F-%H%M%S"),
                    *parent = g_path_get_dirname(folder);
    program = argc > 1 ? g_canonicalize_filename(argv[1], NULL) : NULL;
    if (!program || g_mkdir_with_parents(parent, 0777) != 0 || g_mkdir(folder, 0777) != 0 ||
        g_chdir(folder) != 0) {
        fputs("usage: perf WARPMARK [FOLDER], where the folder does not exist yet\n", stderr);
        return 2;
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    use_cache("cache");
    bool has_gpu = status_of("doctor") != EXIT_MACHINE;
    if (has_gpu) {
        gpu_rows();
    } else {
        printf("No GPU, %u cores\n", core_count());
        row("bench without a GPU, cold", seconds_for("bench -o bench"), 300, "s");
        row("memory of the largest process", most_gigabytes(), 1, "GB");
    }
    brief_row("--help", 50);
    brief_row("list", 50);
    brief_row("sass --arch sm_90 multiply/goldilocks", 200);
    if (has_gpu)
        new_code_row();
    printf("The runs and their cache are in %s.\n", folder);
    return 0;
}
