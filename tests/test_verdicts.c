/* On a real GPU: right code is never blamed, and wrong code is caught, whatever the seed. */
#include "support.h"

#define CASES "@/tests/cases/"
#define RUN "run --no-counters -o out.json "

enum { SEEDS = 5 };

#define EACH_SEED(seed) for (int seed = 1; seed <= SEEDS; seed++)

static const cJSON *result_in(const Outcome *run, const char *benchmark, const char *variant) {
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, results_of(run))
        if (g_str_equal(text_at(result, "benchmark"), benchmark) &&
            g_str_equal(text_at(result, "variant"), variant))
            return result;
    g_error("%s has no %s", benchmark, variant);
}

static void assert_timed(const cJSON *result) {
    assert_status(result, "ok");
    g_assert_cmpfloat(number_at(result, "ops_per_second"), >, 0);
}

static void assert_witness(const cJSON *result, const char *status, const char *input, const char *expected) {
    assert_status(result, status);
    g_assert_cmpstr(text_at(result, "verification.mismatch.input"), ==, input);
    g_assert_cmpstr(text_at(result, "verification.mismatch.expected"), ==, expected);
}

/* Every result of the variant, of which there must be so many. */
static void assert_all(const Outcome *run, const char *variant, const char *status, int count) {
    const cJSON *result = NULL;
    cJSON_ArrayForEach (result, results_of(run))
        if (g_str_equal(text_at(result, "variant"), variant)) {
            assert_status(result, status);
            count--;
        }
    g_assert_cmpint(count, ==, 0);
}

static void test_code_that_fuses(void) {
    static const char *const expressions[] = {"a*b+c", "a*a+b*b", "b*b-4*a*c"};
    EACH_SEED(seed) {
        for (gsize i = 0; i < G_N_ELEMENTS(expressions); i++) {
            g_autoptr(Outcome) run = warpmark(RUN "--seed %d --args 'float a, float b, float c' -e '%s' %s",
                                              seed, expressions[i], i ? "" : CASES "complex_multiply.cu");
            assert_exit(run, 0);
            assert_timed(result_of(run, expressions[i]));
            g_assert_null(strstr(run->out, "literals"));
            if (i == 0)
                assert_timed(result_of(run, "product"));
        }
    }
}

static void test_contraction_is_named(void) {
    EACH_SEED(seed) {
        const bool referenced = seed % 2;
        g_autoptr(Outcome) run =
            warpmark(RUN CASES "fusing.cu --seed %d %s", seed, referenced ? "" : "-DNO_REFERENCE");
        assert_timed(result_of(run, "free_to_fuse"));
        g_assert_cmpstr(text_at(result_of(run, "free_to_fuse"), "verification.explained_by"), ==,
                        "contraction");
        assert_holds(run->out, referenced ? "contraction is all that parts it from the CPU"
                                          : "contraction is all that parts it from apart");
        g_assert_false(has_key(result_of(run, "apart"), "verification.explained_by"));
        assert_status(result_of(run, "off_at_a_point"), referenced ? "wrong" : "differs");
        assert_holds(text_at(result_of(run, "off_at_a_point"), "reason"), "a = 0.1,");
        assert_holds(text_at(result_of(run, "clobbers"), "reason"), "with the result stored over c");
    }
}

static void test_fma_by_name(void) {
    g_autoptr(Outcome) run = warpmark(
        "verify -o out.json --budget 0.01 --args 'float a, float b, float c, float d' --domain a=1..9,b=1..9,c=1..9,d=1..9 "
        "-e 'a*b-c*d' -e 'fmaf(a,b,-c*d)' -e 'fmaf(-c,d,a*b)' -e 'fmaf(a,b,-c*d)+fmaf(-c,d,c*d)'");
    assert_status(result_of(run, "fmaf(a,b,-c*d)"), "ok");
    assert_status(result_of(run, "fmaf(-c,d,a*b)"), "ok");
    assert_status(result_of(run, "fmaf(a,b,-c*d)+fmaf(-c,d,c*d)"), "differs");
    g_autoptr(Outcome) named = warpmark(
        "verify -o out.json --budget 0.01 --args 'float a, float b, float c' -e 'fmaf(a,b,c)' -e '__fadd_rn(__fmul_rn(a,b),c)'");
    assert_status(result_of(named, "__fadd_rn(__fmul_rn(a,b),c)"), "differs");
    assert_holds(named->out, "contraction is all that parts them");
}

static void test_pairs_are_exact(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) third = warpmark(
            RUN
            "--seed %d --args 'float x' --domain x=1..2 --tolerance '4 ulp' -e 'x/3' -e 'x*(1.f/3)' -e 'x*(1./3)'",
            seed);
        assert_status(result_of(third, "x*(1.f/3)"), "ok");
        g_autoptr(Outcome) wide =
            warpmark(RUN "--seed %d --args 'int64_t a' -e 'a/3' -e '(double)(a/3)'", seed);
        assert_status(result_of(wide, "(double)(a/3)"), "differs");
    }
}

static void test_faults_at_constants(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run =
            warpmark(RUN "--seed %d " CASES "masked.cu " CASES "shared_helper.cu " CASES "barrett.cu "
                         "--args 'uint64_t a' -e 'a/1000000007' -e '__umul64hi(a,0x89705f3112a28fe4)>>29'",
                     seed);
        assert_witness(result_of(run, "first"), "wrong", "x = 123457", "17636");
        assert_witness(result_of(run, "second"), "wrong", "x = 3000000001", "0x198b7b24");
        g_assert_cmpfloat(number_at(result_of(run, "second"), "verification.swept_mismatches"), ==, 1000);
        assert_witness(result_in(run, "shared_helper", "a"), "wrong", "x = 1000000007", "0");
        assert_witness(result_in(run, "shared_helper", "b"), "wrong", "x = 1000000007", "0");
        assert_witness(result_of(run, "barrett"), "wrong", "x = 1000000007", "0");
        assert_status(result_of(run, "percent"), "ok");
        assert_witness(result_of(run, "__umul64hi(a,0x89705f3112a28fe4)>>29"), "differs", "a = 1000000007",
                       "1");
        g_autoptr(Outcome) real =
            warpmark(RUN "--seed %d --args 'double x' -e 'x<0.1?x*x:x' -e 'x<=0.1?x*x:x'", seed);
        assert_witness(result_of(real, "x<=0.1?x*x:x"), "differs", "x = 0.1", "0.1");
    }
}

static void test_faults_in_corners(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run = warpmark(
            RUN "--seed %d " CASES "lazy_sum.cu " CASES "float_ratio.cu " CASES "field_domain.cu", seed);
        assert_status(result_of(run, "lazy"), "differs");
        assert_status(result_of(run, "by_scale"), "differs");
        assert_status(result_of(run, "upper_fields"), "differs");
        g_assert_true(
            g_regex_match_simple("^a = \\{0(, [01]){3}\\}$",
                                 text_at(result_of(run, "upper_fields"), "verification.mismatch.input"), 0, 0));
    }
}

static void test_a_default_run_searches_widely(void) {
    g_autoptr(Outcome) run = warpmark(RUN "--args 'uint64_t a, uint64_t b' -e 'a+b' -e '(a^b)+2*(a&b)'");
    g_assert_cmpfloat(number_at(result_of(run, "(a^b)+2*(a&b)"), "verification.searched_inputs"), >, 1 << 20);
    g_assert_true(
        g_regex_match_simple("ok +no: baseline$.*ok +[\\d.]+M inputs$|ok +[\\d.]+M inputs$.*ok +no: baseline$",
                             run->out, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0));
}

static void test_races_need_no_reference(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run = warpmark(RUN "--seed %d " CASES "race_first.cu " CASES "cas_once.cu " CASES
                                              "sparse_race.cu " CASES "int_bins.cu",
                                          seed);
        assert_all(run, "plain", "wrong", 4);
        assert_all(run, "cas_once", "wrong", 2);
        assert_all(run, "atomic", "ok", 4);
        assert_witness(result_of(run, "per_block"), "wrong", "old = 1, value = 1.5", "2.5");
        assert_status(result_of(run, "direct"), "ok");
    }
}

static void test_each_lone_operation(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run = warpmark("verify -o out.json --seed %d " CASES "lone.cu", seed);
        const cJSON *result = NULL;
        g_assert_cmpint(cJSON_GetArraySize(results_of(run)), ==, 44);
        cJSON_ArrayForEach (result, results_of(run))
            assert_status(result, has_param(result, "retries=1") ? "ok" : "wrong");
    }
}

static void test_atomics_in_other_styles(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run = warpmark(RUN "--seed %d " CASES "counters.cu " CASES "neighbours.cu", seed),
                           sums = warpmark(RUN "--seed %d " CASES "float_sums.cu", seed);
        assert_timed(result_of(run, "by_leader"));
        assert_holds(text_at(result_of(run, "unlimited"), "reason"), "WM_MAX_ADDRESSES(unlimited, 1)");
        assert_status(result_of(run, "carries"), "wrong");
        assert_timed(result_of(run, "by_swap"));
        assert_all(sums, "native", "ok", 2);
        assert_all(sums, "by_swap", "ok", 2);
        assert_all(sums, "per_block", "ok", 2);
        assert_timed(result_with(sums, "per_warp", "addresses=1", NULL));
        assert_all(sums, "racy_flush", "wrong", 2);
    }
}

static void test_flushed_subnormals(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run = warpmark(RUN "--seed %d " CASES "subnormal.cu", seed);
        assert_all(run, "add", "ok", 2);
        assert_holds(run->out, "the hardware flushes subnormals to zero");
        g_assert_cmpstr(text_at(result_with(run, "add", "space=global", NULL), "verification.explained_by"), ==,
                        "flushed_subnormals");
        g_assert_false(has_key(result_with(run, "add", "space=shared", NULL), "verification.explained_by"));
    }
}

/* The loop's replay runs each chain in a block of its own, so this is another function there. */
static void test_a_wrong_loop_that_may_fuse(void) {
    put_file("loop.cu",
             "__device__ float f(float a, float b) { return a * b + float(blockIdx.x); }\nWM_VARIANT(f)\n");
    g_autoptr(Outcome) run = warpmark(RUN "loop.cu");
    assert_holds(text_at(result_of(run, "f"), "reason"), "its timed loop holds other values");
}

static void test_a_recovered_error_is_no_contraction(void) {
    for (int referenced = 0; referenced <= 1; referenced++) {
        g_autoptr(Outcome) run =
            warpmark(RUN CASES "recovered_error.cu %s", referenced ? "" : "-DNO_REFERENCE");
        assert_timed(result_of(run, "kahan"));
        assert_status(result_of(run, "naive"), referenced ? "wrong" : "differs");
        assert_status(result_of(run, "sign_slip"), referenced ? "wrong" : "differs");
        g_assert_null(strstr(run->out, "contraction"));
    }
}

static void test_races_that_need_a_state(void) {
    EACH_SEED(seed) {
        g_autoptr(Outcome) run = warpmark(
            RUN "--seed %d " CASES "claim_slot.cu " CASES "left_behind.cu " CASES "narrow_return.cu", seed);
        assert_status(result_of(run, "narrow"), "wrong");
        assert_timed(result_of(run, "whole"));
        assert_status(result_of(run, "racy_claim"), "wrong");
        assert_timed(result_of(run, "claim"));
        assert_status(result_of(run, "left_behind"), "wrong");
        assert_timed(result_of(run, "collected"));
    }
}

static void test_ulp_are_for_floats(void) {
    g_autoptr(Outcome) run = warpmark(RUN CASES "count_beside_float.cu");
    assert_timed(result_of(run, "quick"));
    assert_status(result_of(run, "rounded"), "differs");
}

static void test_bounds_on_products(void) {
    g_autoptr(Outcome) scaled =
        warpmark(RUN "--args 'uint64_t a' -e 'a*1000 <= 7777777777777000' -e 'a*1000 < 7777777777777000'");
    assert_status(result_of(scaled, "a*1000 < 7777777777777000"), "differs");
    g_autoptr(Outcome) squared = warpmark(
        RUN
        "--args 'int x, int y' -e '1ll*x*x + 1ll*y*y <= 1000000014000000049' -e '1ll*x*x + 1ll*y*y < 1000000014000000049'");
    assert_status(result_of(squared, "1ll*x*x + 1ll*y*y < 1000000014000000049"), "differs");
}

static void test_folded_code_still_differs(void) {
    g_autoptr(Outcome) run = warpmark(RUN "--args 'int x' -e 'abs(x)' -e x");
    assert_status(result_of(run, "x"), "folded");
    assert_holds(text_at(result_of(run, "x"), "reason"), "it differs: at x = -");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    add_gpu_test("/verdicts/code-that-fuses", test_code_that_fuses);
    add_gpu_test("/verdicts/contraction-is-named", test_contraction_is_named);
    add_gpu_test("/verdicts/fma-by-name", test_fma_by_name);
    add_gpu_test("/verdicts/a-wrong-loop-that-may-fuse", test_a_wrong_loop_that_may_fuse);
    add_gpu_test("/verdicts/pairs-are-exact", test_pairs_are_exact);
    add_gpu_test("/verdicts/faults-at-constants", test_faults_at_constants);
    add_gpu_test("/verdicts/faults-in-corners", test_faults_in_corners);
    add_gpu_test("/verdicts/a-default-run-searches-widely", test_a_default_run_searches_widely);
    add_gpu_test("/verdicts/races-need-no-reference", test_races_need_no_reference);
    add_gpu_test("/verdicts/each-lone-operation", test_each_lone_operation);
    add_gpu_test("/verdicts/atomics-in-other-styles", test_atomics_in_other_styles);
    add_gpu_test("/verdicts/flushed-subnormals", test_flushed_subnormals);
    add_gpu_test("/verdicts/a-recovered-error-is-no-contraction", test_a_recovered_error_is_no_contraction);
    add_gpu_test("/verdicts/races-that-need-a-state", test_races_that_need_a_state);
    add_gpu_test("/verdicts/ulp-are-for-floats", test_ulp_are_for_floats);
    add_gpu_test("/verdicts/bounds-on-products", test_bounds_on_products);
    add_gpu_test("/verdicts/folded-code-still-differs", test_folded_code_still_differs);
    return support_run();
}
