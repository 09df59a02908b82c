/* What a memory operation's timed loop meets, and where its tables lie: first on the fake card, and then on a
 * real one beside a plain kernel. */
#include "support.h"

#define CASES "@/tests/cases/"

/* Four SMs of 1,024 threads take eight operations each in 20 us. */
static const double FAKE_RATE = 4096 * 8 / 20e-6;

static double rate_of(const cJSON *result) {
    assert_status(result, "ok");
    return number_at(result, "ops_per_second");
}

/* The fake acts out the trouble that a variable in the module names. The variant only has to hold a branch. */
static Outcome *run_on_fake(const char *storage, const char *trouble, const char *options) {
    g_autofree char *text = g_strdup_printf(
        "%s int wm_variant_%s_here;\n"
        "__device__ void f(unsigned *p, unsigned v) { if (*(volatile unsigned *)p != v) atomicAdd(p, v); }\n"
        "WM_VARIANT(f)\n",
        storage, trouble);
    g_autofree char *fakes = g_test_build_filename(G_TEST_BUILT, "tests", "fake", NULL);
    put_file("acted.cu", text);
    Outcome *run = warpmark("LD_LIBRARY_PATH=%s:%s run acted.cu --no-counters %s -o out.json", fakes,
                            g_getenv("LD_LIBRARY_PATH") ? g_getenv("LD_LIBRARY_PATH") : fakes, options);
    assert_exit(run, 0);
    g_assert_true(fits_schema("out.json"));
    return run;
}

static void test_a_minimum_starts_from_the_top(void) {
    g_autoptr(Outcome) run =
        run_on_fake("__constant__", "lowers", "--set space=global,shared --set order=random,rising,settled");
    const cJSON *result = NULL;
    g_assert_cmpint(cJSON_GetArraySize(results_of(run)), ==, 6);
    cJSON_ArrayForEach (result, results_of(run)) {
        const bool settled = has_param(result, "order=settled");
        assert_near(rate_of(result), (settled ? 10 : 1) * FAKE_RATE, 1e-4);
        assert_holds(text_at(result, "timed_domain"), "old=0xffffffff,");
        g_assert_cmpstr(text_at(result, "throughput.loop"), ==, settled ? "memory" : "fresh");
    }
}

static void test_a_sum_gets_values_that_fit(void) {
    g_autoptr(Outcome) run = run_on_fake("__constant__", "caps", "");
    assert_near(rate_of(result_of(run, "f")), FAKE_RATE, 1e-4);
    g_assert_cmpstr(text_at(result_of(run, "f"), "timed_domain"), ==, "old=0, value=1..8");
    g_assert_false(has_key(result_of(run, "f"), "throughput.second_remark"));
}

/* 4,096 threads would add 1.6 million in one launch, and 2,048 half of that. */
static void test_a_sum_gets_threads_that_fit(void) {
    g_autoptr(Outcome) run = run_on_fake("__constant__", "caps", "--domain value=40..60");
    const cJSON *result = result_of(run, "f");
    g_assert_cmpfloat(named_number(result, "params", "threads"), ==, 2048);
    assert_near(rate_of(result), FAKE_RATE / 2, 1e-4);
    g_assert_cmpstr(text_at(result, "throughput.loop"), ==, "fresh");
}

static void test_saturation_is_reported(void) {
    g_autoptr(Outcome) run = run_on_fake("__constant__", "caps", "--domain value=40..60 --set threads=4096");
    g_assert_cmpstr(text_at(result_of(run, "f"), "timed_domain"), ==, "old=0, value=40..60");
    assert_holds(text_at(result_of(run, "f"), "throughput.second_remark"), "stop changing");
}

static void test_the_plain_launch_stands(void) {
    g_autoptr(Outcome) run = run_on_fake("__constant__", "tires", "--set space=global,shared");
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, results_of(run)) {
        assert_near(rate_of(result), FAKE_RATE, 1e-4);
        g_assert_cmpstr(text_at(result, "throughput.second_loop"), ==, "memory");
        assert_near(number_at(result, "throughput.second_share"), 0.5, 1e-4);
    }
}

/* In shared memory the fake's speed follows the module's place alone. */
static void test_tables_are_moved(void) {
    g_autoptr(Outcome) run = run_on_fake("__device__", "wanders", "--set space=global,shared");
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, results_of(run)) {
        const double rate = rate_of(result);
        assert_near(rate, FAKE_RATE / 1.5, 0.06);
        assert_near(rate * number_at(result, "throughput.lowest_share"), FAKE_RATE / 2, 0.05);
        assert_near(rate * number_at(result, "throughput.highest_share"), FAKE_RATE, 0.05);
        g_assert_cmpfloat(number_at(result, "throughput.placements"), >, 50);
    }
}

static void test_rates_are_for_every_sm(void) {
    g_autoptr(Outcome) run = run_on_fake("__constant__", "plain", "--set sms=1,4");
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, results_of(run)) {
        assert_near(number_at(result, "ops_per_clock_per_sm"), rate_of(result) / 1e9 / 4, 1e-4);
        g_assert_cmpfloat(number_at(result, "throughput.sms"), ==, named_number(result, "params", "sms"));
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/atomics/fake/a-minimum-starts-from-the-top", test_a_minimum_starts_from_the_top);
    g_test_add_func("/atomics/fake/a-sum-gets-values-that-fit", test_a_sum_gets_values_that_fit);
    g_test_add_func("/atomics/fake/a-sum-gets-threads-that-fit", test_a_sum_gets_threads_that_fit);
    g_test_add_func("/atomics/fake/saturation-is-reported", test_saturation_is_reported);
    g_test_add_func("/atomics/fake/the-plain-launch-stands", test_the_plain_launch_stands);
    g_test_add_func("/atomics/fake/tables-are-moved", test_tables_are_moved);
    g_test_add_func("/atomics/fake/rates-are-for-every-sm", test_rates_are_for_every_sm);
    return support_run();
}
