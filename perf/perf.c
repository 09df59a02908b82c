/* Measures warpmark against its goals for speed and accuracy: perf WARPMARK [FOLDER]. The runs are kept in
 * FOLDER. docs/performance.md describes each row. */
#include "base/stats.h"
#include "kinds/kinds.h"
#include "model/file.h"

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

static ResultFile *load(const char *path) {
    g_autoptr(GError) error = NULL;
    ResultFile *file = result_file_load(path, &error);
    if (!file) {
        fprintf(stderr, "perf: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
    return file;
}

static GPtrArray *runs_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)result_file_free); }

static ResultFile *bench(int number, double *seconds) {
    g_autofree char *parent = g_strdup_printf("bench-%d", number);
    *seconds = seconds_for("bench -o %s", parent);
    g_autoptr(GPtrArray) names = folder_names(parent);
    g_autofree char *path = g_build_filename(parent, names->pdata[0], "results.json", NULL);
    return load(path);
}

static double figures_in(const ResultFile *file) {
    double count = 0;
    EACH (const Result, result, file->results)
        count += (result_figure(result, &PER_CLOCK) != NULL) + result->latency.present;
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

static void calibration_rows(const char *what, const ResultFile *file) {
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
    EACH (const Result, result, file->results) {
        double error = fabs(result_value(result, &PER_CLOCK) / result->documented.ops_per_clock_per_sm - 1);
        if (!isnan(error))
            g_array_append_val(errors, error);
    }
    percent_rows(what, errors, 0.2, 1, 1);
}

/* Runs of one command list their results in one order. */
static void spread_rows(const char *what, ResultFile *const *files) {
    g_autoptr(GArray) spreads = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < files[0]->results->len; i++) {
        const Result *first = files[0]->results->pdata[i];
        if (!g_str_equal(first->kind->name, "function") || !result_figure(first, &PER_CLOCK))
            continue;
        double rates[RUNS];
        for (int run = 0; run < RUNS; run++)
            rates[run] = result_value(files[run]->results->pdata[i], &PER_CLOCK);
        stats_sort(rates, RUNS);
        g_array_append_vals(spreads, &(double){(rates[RUNS - 1] - rates[0]) / rates[RUNS / 2]}, 1);
    }
    percent_rows(what, spreads, 0.015, 0.95, 0.3);
}

static ResultFile *timed_run(const char *name, int number, const char *words) {
    g_autofree char *path = g_strdup_printf("%s-%d.json", name, number);
    seconds_for("run --no-counters %s -o %s", words, path);
    return load(path);
}

/* The slope from one benchmark to many, so that finding the clock cancels. With `repeats`, the accuracy too. */
static void figure_rows(const char *name, const char *options, bool repeats) {
    g_autofree char *few_words = g_strconcat("popc ", options, NULL),
                    *words = g_strconcat("calibration carry multiply rounding fastmath ", options, NULL);
    g_autoptr(ResultFile) few = timed_run(name, 0, few_words);
    g_autoptr(GPtrArray) files = runs_new();
    for (int run = 1; run <= (repeats ? RUNS : 1); run++)
        g_ptr_array_add(files, timed_run(name, run, words));
    const ResultFile *many = files->pdata[files->len - 1];
    g_autofree char *cost = g_strconcat("one more arithmetic figure, ", name, NULL),
                    *error = g_strconcat("error against documented rates, ", name, NULL),
                    *spread = g_strconcat("spread over three runs, ", name, NULL);
    row(cost, 1e3 * (many->stage_seconds.time - few->stage_seconds.time) / (figures_in(many) - figures_in(few)),
        1.2, "ms");
    if (repeats) {
        calibration_rows(error, many);
        spread_rows(spread, (ResultFile *const *)files->pdata);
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
    g_autoptr(GPtrArray) files = runs_new();
    double seconds[RUNS];
    for (int run = 0; run < RUNS; run++)
        g_ptr_array_add(files, bench(run + 1, &seconds[run]));
    const ResultFile *cold = files->pdata[0];
    printf("%s, %u cores; the catalog gives %.0f figures in %u cases\n", cold->device.name, core_count(),
           figures_in(cold), cold->results->len);
    row("bench, cold", seconds[0], 90, "s");
    row("bench, warm", stats_median(seconds + 1, RUNS - 1), 30, "s");
    row("memory of the largest process", most_gigabytes(), 1, "GB");
    calibration_rows("error against documented rates", cold);
    spread_rows("spread over three runs", (ResultFile *const *)files->pdata);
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
    kinds_register();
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
