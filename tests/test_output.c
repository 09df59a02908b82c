/* What -o may replace, against the fake driver. */
#include "cases/made_up.h"

#define ROTATE "--args 'unsigned x' -e 'x << 5 | x >> 27'"
#define NAMED(name) "__device__ unsigned f(unsigned x) { return __popc(x); }\nWM_VARIANT_AS(" name ", f)\n"

#define TIMED "'ops_per_clock_per_sm': 1"
#define VERIFIED "'instructions_per_op': 1"
#define FAILED "'status': 'failed'"
#define ESTIMATED "'source': 'compiled'"
#define PUBLISHED "'source': 'published', " TIMED

typedef struct {
    const char *name, *earlier, *words;
    int status;
    const char *said; /* if the earlier file is kept; NULL if it is replaced */
} Attempt;

static const Attempt ATTEMPTS[] = {
    {"sass-over-timed", TIMED, "sass " ROTATE, 2, "holds measured figures, so it is not replaced by estimates"},
    {"sass-over-verified", VERIFIED, "sass " ROTATE, 2, "holds verdicts from a GPU"},
    {"sass-over-failed", FAILED, "sass " ROTATE, 2, "holds a run on a GPU"},
    {"sass-over-published", PUBLISHED, "sass " ROTATE, 2, "holds published figures"},
    {"sass-over-estimated", ESTIMATED, "sass " ROTATE, 0},
    {"before-compiling", TIMED, "sass --args 'int x' -e 'x +'", 2, "holds measured figures"},
    {"verify-over-timed", TIMED, "verify " ROTATE, 2, "holds measured figures"},
    {"verify-over-latency", "'latency_cycles': 4", "verify " ROTATE, 2, "holds measured figures"},
    {"verify-over-verified", VERIFIED, "verify " ROTATE, 0},
    {"verify-over-estimated", ESTIMATED, "verify " ROTATE, 0},
    {"run-over-published", PUBLISHED, "run " ROTATE, 2, "holds published figures"},
    {"run-over-timed", TIMED, "run " ROTATE, 0},
    {"run-over-verified", VERIFIED, "run " ROTATE, 0},
    {"wrong-is-a-result", TIMED, "run lies.cu", 1},
    {"failed-over-failed", FAILED, "run faults.cu", 1},
    {"compile-error", TIMED, "run --args 'int x' -e 'x +'", 2, "expected an expression"},
    {"broken-driver", TIMED, "FAKE_CUDA=broken run " ROTATE, 3, "driver"},
    {"report", TIMED, "report @/tests/cases/released.json", 2, "cannot write in the folder kept.json"},
    {"bench", TIMED, "bench", 2, "cannot make the folder kept.json"}};

/* Returns its text. */
static char *put_earlier(const char *path, const char *members) {
    cJSON *file = card("Earlier");
    add(file, "b", "v", 0, members);
    save(file, path);
    return get_file(path);
}

static void assert_unchanged(const char *path, const char *before) {
    g_autofree char *after = get_file(path);
    g_assert_cmpstr(after, ==, before);
}

static void test_attempt(gconstpointer data) {
    const Attempt *attempt = data;
    if (!attempt->said && lacks(NEED_NVDISASM))
        return;
    g_autofree char *before = put_earlier("kept.json", attempt->earlier);
    g_autoptr(Outcome) run = warpmark("%s -o kept.json", attempt->words);
    assert_exit(run, attempt->status);
    assert_absent("kept.partial.json");
    if (!attempt->said) {
        g_autoptr(cJSON) file = json_load("kept.json");
        g_assert_cmpstr(text_at(file, "device.name"), !=, "Earlier");
        return;
    }
    assert_holds(run->err, attempt->said);
    g_assert_cmpstr(run->out, ==, "");
    assert_unchanged("kept.json", before);
}

static void test_run_without_a_result(void) {
    g_autofree char *before = put_earlier("good.json", TIMED);
    g_autoptr(Outcome) run = warpmark("run faults.cu -o good.json");
    assert_exit(run, 1);
    assert_holds(run->err, "good.json is kept, and this run is in good.failed.json");
    assert_unchanged("good.json", before);
    assert_file_holds("good.failed.json", "\"status\":\"failed\"");
    assert_absent("good.partial.json");
}

static void test_each_device_is_checked_first(void) {
    g_autofree char *before = put_earlier("each-1.json", TIMED);
    g_autoptr(Outcome) run = warpmark("FAKE_CUDA=two verify " ROTATE " --device all -o each.json");
    assert_exit(run, 2);
    assert_holds(run->err, "each-1.json holds measured figures");
    assert_absent("each-0.json");
    assert_unchanged("each-1.json", before);
}

/* The made-up files above stand for these. */
static void test_files_that_the_commands_write(void) {
    expect_exit(0, "verify " ROTATE " -o own.json");
    expect_exit(2, "sass " ROTATE " -o own.json");
    expect_exit(0, "verify " ROTATE " -o own.json");
    expect_exit(0, "run " ROTATE " -o own.json");
    expect_exit(2, "verify " ROTATE " -o own.json");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    use_fakes();
    put_file("faults.cu", NAMED("faults"));
    put_file("lies.cu", NAMED("lies") "WM_VECTOR(\"7 -> 8\")\n");
    for (const Attempt *attempt = ATTEMPTS; attempt < ATTEMPTS + G_N_ELEMENTS(ATTEMPTS); attempt++) {
        g_autofree char *path = g_strconcat("/output/", attempt->name, NULL);
        g_test_add_data_func(path, attempt, test_attempt);
    }
    g_test_add_func("/output/run-without-a-result", test_run_without_a_result);
    g_test_add_func("/output/each-device-is-checked-first", test_each_device_is_checked_first);
    g_test_add_func("/output/files-that-the-commands-write", test_files_that_the_commands_write);
    return support_run();
}
