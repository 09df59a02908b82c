/* One Workers serves run after run, in this process and on the fake driver. */
#include "kinds/kinds.h"
#include "run/record.h"
#include "support.h"

#include <sched.h>
#include <unistd.h>

#define ROTATE "(unsigned x) { return x << 5 | x >> 27; }\n"
#define VARIANT(name) "__device__ unsigned " #name ROTATE "WM_VARIANT(" #name ")\n"

static const Settings USUAL = {.seed = 1, .timeout_seconds = 60};

static ResultFile *try_run(Workers *workers, const char *text, Settings settings, GError **error) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
                         set = axes_new();
    g_ptr_array_add(sources, source_new("own", "own.cu", text, NULL));
    const Request request = {GOAL_RUN, sources, set, .settings = settings};
    g_autoptr(Run) run = run_new(&request, workers, 0, NULL, NULL, error);
    return run ? record_run(run) : NULL;
}

static ResultFile *run_text(Workers *workers, const char *text, Settings settings) {
    g_autoptr(GError) error = NULL;
    ResultFile *file = try_run(workers, text, settings, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(file->results->len, ==, 1);
    return file;
}

static const Result *only(const ResultFile *file) { return file->results->pdata[0]; }

static void assert_measured(Workers *workers, const char *text, Settings settings) {
    g_autoptr(ResultFile) file = run_text(workers, text, settings);
    g_assert_cmpstr(only(file)->reason, ==, "");
    g_assert_cmpint(only(file)->status, ==, STATUS_OK);
    g_assert_cmpfloat(result_speed(only(file)), >, 0);
    assert_near(file->device.clock_hz, 1e9, 1e-5);
}

static void assert_failed(Workers *workers, const char *text, Settings settings, const char *reason) {
    g_autoptr(ResultFile) file = run_text(workers, text, settings);
    g_assert_cmpint(only(file)->status, ==, STATUS_FAILED);
    assert_holds(only(file)->reason, reason);
}

/* The ids of this process's living workers of a role, as the kernel has them. There must be some. */
static char *processes(const char *role) {
    g_autoptr(GPtrArray) names = folder_names("/proc");
    g_autofree char *parent = g_strdup_printf("\nPPid:\t%d\n", getpid());
    GString *ids = g_string_new(NULL);
    EACH (const char, name, names) {
        g_autofree char *status_path = g_build_filename("/proc", name, "status", NULL),
                        *words_path = g_build_filename("/proc", name, "cmdline", NULL), *status = NULL,
                        *words = NULL;
        gsize size = 0;
        if (g_file_get_contents(status_path, &status, NULL, NULL) && strstr(status, parent) &&
            g_file_get_contents(words_path, &words, &size, NULL) && size > 0 &&
            g_str_equal(words + strlen(words) + 1 + sizeof "worker", role))
            g_string_append_printf(ids, " %s", name);
    }
    g_assert_cmpuint(ids->len, >, 0);
    return g_string_free(ids, FALSE);
}

static void assert_processes(const char *role, const char *before) {
    g_autofree char *now = processes(role);
    g_assert_cmpstr(now, ==, before);
}

static void test_same_processes(void) {
    g_autoptr(Workers) workers = workers_new();
    assert_measured(workers, VARIANT(first), USUAL);
    g_autofree char *gpu = processes("gpu"), *compilers = processes("nvrtc");
    assert_measured(workers, VARIANT(second), USUAL);
    assert_processes("gpu", gpu);
    assert_processes("nvrtc", compilers);
}

/* The fake adds one, whatever the variant says. */
static void test_edited_header(void) {
    static const char text[] =
        "#include \"own.h\"\n__device__ unsigned f(unsigned x) { return x * x + STEP; }\nWM_VARIANT(f)\nWM_REFERENCE(reference)\nWM_BENCHMARK(TITLE)\n";
    g_autoptr(Workers) workers = workers_new();
    put_file("own.c",
             "#include \"own.h\"\nvoid reference(unsigned *y, const unsigned *x) { *y = *x + STEP; }\n");
    put_file("own.h", "#define STEP 2\n#define TITLE \"one\"\n");
    g_autoptr(ResultFile) before = run_text(workers, text, USUAL);
    put_file("own.h", "#define STEP 3\n#define TITLE \"two\"\n");
    g_autoptr(ResultFile) after = run_text(workers, text, USUAL);
    g_assert_cmpstr(only(before)->title, ==, "one");
    g_assert_cmpstr(only(after)->title, ==, "two");
    g_assert_cmpstr(only(after)->sass_digest, !=, only(before)->sass_digest);
    assert_holds(only(before)->reason, "at a = 0 it gives 1, and the right value is 2");
    assert_holds(only(after)->reason, "at a = 0 it gives 1, and the right value is 3");
}

/* The reference disagrees on a scattered few of the inputs, so the seed decides which are met. */
static char *finding(Workers *workers, guint32 seed) {
    put_file("own.c", "void reference(unsigned *y, const unsigned *x) { *y = *x + (*x % 101 != 50); }\n");
    g_autoptr(ResultFile) file =
        run_text(workers, VARIANT(f) "WM_REFERENCE(reference)\n", (Settings){seed, USUAL.timeout_seconds});
    g_assert_cmpint(only(file)->status, ==, STATUS_WRONG);
    return g_strdup_printf("%s, among %g", only(file)->verification.mismatch.input,
                           only(file)->verification.mismatches);
}

static void test_another_seed(void) {
    g_autoptr(Workers) workers = workers_new(), fresh = workers_new();
    g_autofree char *first = finding(workers, 1), *second = finding(workers, 2), *alone = finding(fresh, 2);
    g_assert_cmpstr(second, !=, first);
    g_assert_cmpstr(second, ==, alone);
}

/* `lingers` takes a second, and `hangs` eight. */
static void test_another_time_limit(void) {
    g_autoptr(Workers) workers = workers_new();
    assert_failed(workers, VARIANT(hangs), (Settings){1, 0.5}, "time limit of 0.5 s");
    assert_measured(workers, VARIANT(lingers), USUAL);
    assert_failed(workers, VARIANT(hangs), (Settings){1, 0.75}, "time limit of 0.75 s");
}

static void test_after_a_compile_error(void) {
    g_autoptr(Workers) workers = workers_new();
    assert_measured(workers, VARIANT(before), USUAL);
    g_autofree char *gpu = processes("gpu"), *compilers = processes("nvrtc");
    /* The first stops at the description, and the second when the kernels are assembled. */
    const char *const errors[][2] = {
        {"__device__ int f(int x) { return y; }\nWM_VARIANT(f)\n", "own.cu(1): error"},
        {"__device__ int f(int x) { asm(\"ad.s32 %0, %0, 1;\" : \"+r\"(x)); return x; }\nWM_VARIANT(f)\n",
         "ptxas"}};
    for (gsize i = 0; i < G_N_ELEMENTS(errors); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(try_run(workers, errors[i][0], USUAL, &error));
        g_assert_error(error, WM_ERROR, ERROR_INPUT);
        assert_holds(error->message, errors[i][1]);
        assert_measured(workers, VARIANT(after), USUAL);
        assert_processes("gpu", gpu);
        assert_processes("nvrtc", compilers);
    }
}

static void test_after_a_fault(void) {
    g_autoptr(Workers) workers = workers_new();
    assert_failed(workers, VARIANT(faults), USUAL, "CUDA_ERROR_ILLEGAL_ADDRESS");
    g_autofree char *compilers = processes("nvrtc");
    assert_measured(workers, VARIANT(recovers), USUAL);
    assert_processes("nvrtc", compilers);
}

/* On one core a run needs one compiler, and on more as many as happen to overlap. */
static void keep_to_one_core(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((gsize)sched_getcpu(), &one);
    g_assert_cmpint(sched_setaffinity(0, sizeof one, &one), ==, 0);
}

int main(int argc, char **argv) {
    if (is_worker(argc, argv))
        return worker_main(argc, argv);
    support_init(&argc, &argv);
    /* With an empty cache, each new text needs a compiler. */
    g_autofree char *cache = g_canonicalize_filename("cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    keep_to_one_core();
    use_fakes();
    kinds_register();
    g_test_add_func("/reuse/same-processes", test_same_processes);
    g_test_add_func("/reuse/edited-header", test_edited_header);
    g_test_add_func("/reuse/another-seed", test_another_seed);
    g_test_add_func("/reuse/another-time-limit", test_another_time_limit);
    g_test_add_func("/reuse/after-a-compile-error", test_after_a_compile_error);
    g_test_add_func("/reuse/after-a-fault", test_after_a_fault);
    return support_run();
}
