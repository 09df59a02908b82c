/* What is searched, and who is blamed for what is found: on the host, and against the fake driver. */
#include "support.h"
#include "values/hostile.h"
#include "values/simpler.h"

#define NUMBER(kind, size) ((WmType){size, size, 1, 0, {{kind, 0, size}}})
#define ADDS_ONE "WM_OPERANDS(\"x\")\n__device__ unsigned f(unsigned x) { return x + 1; }\n"

static bool has_row(const GByteArray *rows, gconstpointer row, gsize size) {
    for (gsize at = 0; at < rows->len; at += size)
        if (memcmp(rows->data + at, row, size) == 0)
            return true;
    return false;
}

static GByteArray *constant_rows(WmType type, const char *ptx, const char *source) {
    g_autoptr(Constants) constants = constants_new();
    constants_add_ptx(constants, ptx);
    constants_add_lists(constants, source);
    g_autoptr(GBytes) plan =
        hostile_plan(&(WmSignature){.operands = 1, .operand = {type}}, &(Domain){0}, constants);
    return hostile_constant_rows(g_bytes_get_data(plan, NULL), 1);
}

static void test_constants(void) {
    g_autoptr(GByteArray) compared =
        constant_rows(NUMBER(WM_UNSIGNED, 4), "\tsetp.gt.u32 \t%p1, %r1, 1000000007;\n", "");
    for (const guint64 *x =
             (guint64[]){1000000006, 1000000007, 1000000008, 2000000014, (guint32)-1000000007, 0};
         *x; x++)
        g_assert_true(has_row(compared, x, sizeof *x));
    /* A division by a constant holds only its reciprocal. */
    g_autoptr(GByteArray) divided =
        constant_rows(NUMBER(WM_UNSIGNED, 8),
                      "\tmul.hi.u64 \t%rd2, %rd1, -8543223828751151131;\n\tshr.u64 \t%rd3, %rd2, 29;\n", "");
    g_assert_true(has_row(divided, &(guint64){1000000007}, sizeof(guint64)));
    g_autoptr(GByteArray) real =
        constant_rows(NUMBER(WM_DOUBLE, 8), "\tsetp.lt.f64 \t%p1, %fd1, 0d3FB999999999999A;\n", "");
    for (const double *x = (double[]){0.1, -0.1, nextafter(0.1, 0), 0}; *x != 0; x++)
        g_assert_true(has_row(real, x, sizeof *x));
    g_autoptr(GByteArray) wide = constant_rows((WmType){16, 4, 1, 4, {{WM_UNSIGNED, 0, 16}}}, "",
                                               "const unsigned P[] = {0xfffffc2f, 7, 0, 0x1234u};");
    g_assert_true(has_row(wide, (guint32[]){0xfffffc2e, 7, 0, 0x1234}, 16));
}

static void test_all_fields_at_their_ends(void) {
    Signature signature = {{.operands = 2}, {"a", "b"}};
    signature.types.operand[0] = signature.types.operand[1] =
        type_parted(&(WmType){24, 4, 1, 4, {{WM_UNSIGNED, 0, 24}}});
    Domain domain = {0};
    g_assert_true(domain_parse(&domain, &signature, "a=0..0x78000000, b=5..0x78000000", NULL));
    g_autoptr(GBytes) plan = hostile_plan(&signature.types, &domain, NULL);
    g_autoptr(GByteArray) rows = hostile_rows(g_bytes_get_data(plan, NULL), 1, 1 << 15);
    guint32 highest[12];
    for (gsize i = 0; i < G_N_ELEMENTS(highest); i++)
        highest[i] = 0x78000000;
    g_assert_true(has_row(rows, highest, sizeof highest));
    for (gsize at = 0; at < rows->len; at += sizeof highest)
        g_assert_true(domain_holds(&domain, &signature.types, rows->data + at));
}

static void test_sweeps_start_evenly(void) {
    const Signature signature = {{.operands = 2, .operand = {NUMBER(WM_UNSIGNED, 4), NUMBER(WM_SIGNED, 4)}},
                                 {"a", "b"}};
    Domain domain = {0};
    WmSweepRanges sweep;
    g_assert_true(domain_parse(&domain, &signature, "a=1..4099, b=-300..299", NULL));
    const guint inputs = (guint)domain_sweep(&domain, &signature.types, &sweep);
    g_autofree guint8 *met = g_malloc0(inputs);
    guint tenths[10] = {0};
    for (guint place = 0, index = 0; place < inputs;
         place++, index = wm_sweep_on(&sweep, index, wm_sweep_index(&sweep, 1))) {
        g_assert_cmpuint(met[index]++, ==, 0);
        tenths[index / (inputs / 10)] += place < inputs / 100;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(tenths); i++)
        assert_near(tenths[i], inputs / 1000.0, 0.05);
}

static void test_numbers_of_unlike_types(void) {
    const WmField integer = {WM_SIGNED, 0, 8}, real = {WM_DOUBLE, 0, 8}, single = {WM_FLOAT, 0, 4};
    const WmTolerance exactly = {0};
#define AGREE(field, Type, value, other_field, Other, other, tolerance)                                        \
    numbers_agree(field, (const guint8 *)&(Type){value}, other_field, (const guint8 *)&(Other){other},         \
                  tolerance)
    g_assert_true(AGREE(integer, gint64, 1LL << 53, real, double, 0x1p53, exactly));
    g_assert_false(AGREE(integer, gint64, (1LL << 53) + 1, real, double, 0x1p53, exactly));
    g_assert_true(AGREE(integer, gint64, G_MININT64, real, double, -0x1p63, exactly));
    g_assert_false(AGREE(integer, gint64, G_MAXINT64, real, double, 0x1p63, exactly));
    g_assert_false(AGREE(integer, gint64, 1, real, double, 1.5, exactly));
    g_assert_false(AGREE(single, float, 0.1F, real, double, 0.1, exactly));
    g_assert_true(AGREE(single, float, 0.1F, real, double, 0.1, (WmTolerance){.ulps = 1}));
    g_assert_false(AGREE(single, float, 0.0F, real, double, -0.0, exactly));
    g_assert_true(AGREE(single, float, NAN, real, double, NAN, exactly));
}

static void test_witnesses_shrink(void) {
    const WmSignature types = {.operands = 2, .operand = {NUMBER(WM_SIGNED, 8), NUMBER(WM_SIGNED, 8)}};
    gint64 row[] = {-0x123456789abcd, -0x123456789abcd};
    for (guint round = 0; round < 8 * simpler_ways(&types); round++) {
        g_autoptr(GByteArray) simpler =
            simpler_rows(&types, &(Domain){0}, (const guint8 *)row, round % simpler_ways(&types));
        for (const gint64 *pair = (const gint64 *)simpler->data;
             (const guint8 *)pair < simpler->data + simpler->len; pair += 2)
            if (pair[0] == pair[1] && pair[0] <= -40 &&
                row_is_simpler(&types, (const guint8 *)pair, (const guint8 *)row))
                memcpy(row, pair, sizeof row);
    }
    g_assert_cmpint(row[0], >, -64);
}

static const char *domain_of_limbs(const char *statements, Outcome **run) {
    g_autofree char *text =
        g_strconcat("struct N { unsigned limb[4]; };\n", statements,
                    "\n__device__ unsigned f(N a) { return a.limb[0] * a.limb[3]; }\nWM_VARIANT(f)\n", NULL);
    put_file("limbs.cu", text);
    *run = warpmark("verify limbs.cu -o out.json");
    return (*run)->status == 2 ? (*run)->err : text_at(result_of(*run, "f"), "verification.domain");
}

static void test_ranges_of_limbs(void) {
    static const char *const cases[][2] = {
        {"WM_DOMAIN(\"a=0..1000\")", "a=each 0..1000"},
        {"WM_DOMAIN(\"a=0..2^100\")", "a=whole 0..0x10000000000000000000000000"},
        {"WM_DOMAIN(\"a=whole 0..1000\")", "a=whole 0..1000"},
        {"WM_DOMAIN(\"a=0..1000\")\nWM_VECTOR(\"5 -> 0\")",
         "limbs.cu:2: in the domain 'a=0..1000': this could bound each limb of a, or the whole number: write 'a=each 0..1000' or 'a=whole 0..1000'"},
        {"WM_DOMAIN(\"a=1..-1\")", "write 'a=each 1..-1' or 'a=whole 1..-1'"},
        {"WM_DOMAIN(\"a=0..2^100\")\nWM_TIMED_DOMAIN(\"a=each 1..9\")",
         "one range bounds each limb of a, and another the whole number"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) run = NULL;
        const char *said = domain_of_limbs(cases[i][0], &run);
        assert_holds(said, cases[i][1]);
    }
}

static void test_steps_and_lists_that_would_do_nothing(void) {
    static const char *const cases[][2] = {
        {"__device__ void odd(unsigned x) { x |= 1; }\nWM_CONSTRAIN(odd)\n",
         "WM_CONSTRAIN takes the operands by reference"},
        {"#define SIZES 4, 8\nWM_PARAM(n, SIZES)\n", "list the values in WM_PARAM itself"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(cases[i][0], ADDS_ONE "WM_VARIANT(f)\n", NULL);
        put_file("idle.cu", text);
        g_autoptr(Outcome) run = warpmark("list idle.cu");
        assert_exit(run, 2);
        assert_holds(run->err, "idle.cu(2)");
        assert_holds(run->err, cases[i][1]);
    }
}

/* The first is wrong where neither the CPU's samples nor its constants look, and the second agrees with it. */
static void test_one_fault_hides_no_other(void) {
    put_file("masked.c", "void next(unsigned *r, const unsigned *x) { *r = *x + 1; }\n");
    put_file(
        "masked.cu",
        "WM_REFERENCE(next)\nWM_DOMAIN(\"x=0..1000000\")\n" ADDS_ONE
        "WM_VARIANT_AS(slips, f)\nWM_VARIANT_AS(slips_too, f)\nWM_VARIANT_AS(strays, f)\nWM_VARIANT_AS(right, f)\n");
    g_autoptr(Outcome) run = warpmark("verify masked.cu --budget 0.001 -o out.json");
    g_assert_cmpstr(text_at(result_of(run, "slips"), "reason"), ==,
                    "at x = 123457 it gives 0, and the right value is 123458");
    assert_status(result_of(run, "slips_too"), "wrong");
    assert_status(result_of(run, "strays"), "wrong");
    g_assert_cmpfloat(number_at(result_of(run, "strays"), "verification.swept_mismatches"), ==, 1000);
    assert_status(result_of(run, "right"), "ok");
    g_assert_true(truth_at(result_of(run, "right"), "verification.whole_domain"));
    g_assert_true(fits_schema("out.json"));
}

static void test_a_sweep_that_is_cut_short(void) {
    put_file("two.cu", ADDS_ONE "WM_VARIANT_AS(first, f)\nWM_VARIANT_AS(second, f)\n");
    g_autoptr(Outcome) run = warpmark("FAKE_CUDA=plodding run two.cu -o out.json");
    const cJSON *checks = object_at(result_of(run, "second"), "verification");
    g_assert_false(truth_at(checks, "whole_domain"));
    g_assert_cmpfloat(number_at(checks, "swept_inputs"), <, number_at(checks, "domain_inputs"));
    assert_holds(run->out, "second: its sweep was cut short");
    assert_holds(run->out, "no: baseline");
    g_assert_true(fits_schema("out.json"));
    g_autoptr(Outcome) refused = warpmark("verify two.cu --budget soon");
    assert_exit(refused, 2);
    assert_holds(refused->err, "--budget is from 0.001 to 86400 seconds, not 'soon'");
}

static void test_the_same_code_beside_a_disagreement(void) {
    put_file("same.cu", ADDS_ONE "WM_VARIANT_AS(first, f)\nWM_VARIANT_AS(lies, f)\n");
    g_autoptr(Outcome) run = warpmark("run same.cu");
    assert_holds(run->out,
                 "identical SASS: [lies] and [first]; what parts them lies outside the timed instructions");
}

/* The fake knows a memory operation's trouble by the name of a function that it calls. */
static void test_atomics(void) {
    put_file(
        "sums.cu",
        "WM_SWEEP(addresses, 1, 1024)\nWM_SWEEP(space, global, shared)\n"
        "__device__ __noinline__ void wm_variant_loses_half(unsigned *p, unsigned v) { atomicAdd(p, v); }\n"
        "WM_VARIANT_AS(racy, wm_variant_loses_half)\n"
        "__device__ unsigned add(unsigned *p, unsigned v) { return atomicAdd(p, v); }\nWM_VARIANT(add)\nWM_VARIANT_AS(again, add)\n");
    g_autoptr(Outcome) run = warpmark("run sums.cu -o out.json");
    const cJSON *result = NULL;
    assert_exit(run, 1);
    g_assert_cmpint(cJSON_GetArraySize(results_of(run)), ==, 12);
    cJSON_ArrayForEach (result, results_of(run)) {
        if (g_str_equal(text_at(result, "variant"), "racy")) {
            assert_status(result, "wrong");
            assert_holds(text_at(result, "reason"), "under contention");
            continue;
        }
        assert_status(result, "ok");
        g_assert_cmpfloat(number_at(result, "verification.contended_operations"), >, 0);
        assert_near(number_at(result, "ops_per_second"),
                    number_at(result, "throughput.threads") * 8 / 20000 * 1e9, 1e-5);
    }
    g_assert_cmpstr(text_at(result_of(run, "again"), "verification.first_variant"), ==, "add");
    g_assert_true(fits_schema("out.json"));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    use_fakes();
    g_test_add_func("/search/constants", test_constants);
    g_test_add_func("/search/all-fields-at-their-ends", test_all_fields_at_their_ends);
    g_test_add_func("/search/sweeps-start-evenly", test_sweeps_start_evenly);
    g_test_add_func("/search/numbers-of-unlike-types", test_numbers_of_unlike_types);
    g_test_add_func("/search/witnesses-shrink", test_witnesses_shrink);
    g_test_add_func("/search/ranges-of-limbs", test_ranges_of_limbs);
    g_test_add_func("/search/idle-statements", test_steps_and_lists_that_would_do_nothing);
    g_test_add_func("/search/one-fault-hides-no-other", test_one_fault_hides_no_other);
    g_test_add_func("/search/a-sweep-that-is-cut-short", test_a_sweep_that_is_cut_short);
    g_test_add_func("/search/the-same-code-beside-a-disagreement", test_the_same_code_beside_a_disagreement);
    g_test_add_func("/search/atomics", test_atomics);
    return support_run();
}
