/* A kind that is one file and one row of the table, toy/toy.c, reaches every reader of results. */
#include "support.h"

#define TOY(items)                                                                                             \
    "#include <warpmark.cuh>\n"                                                                                \
    "#define WM_TOY_ITEMS(name, count) WM_STATE_NUMBER(WM_TOY_ITEMS, name, count, \"\")\n"                     \
    "__device__ unsigned f(unsigned x) { return x * x + 1; }\n"                                                \
    "WM_VARIANT_AS(single, f) WM_TOY_ITEMS(single, 100)\n"                                                     \
    "WM_VARIANT_AS(packed, f) WM_TOY_ITEMS(packed, " items ")\n"

/* A launch of the fake's takes 7,500 ns, and 20,000 more for each call. */
static void run_toy(const char *card, const char *options, const char *output) {
    g_autoptr(Outcome) run = warpmark("FAKE_CUDA=%s run toy.cu %s -o %s", card, options, output);
    assert_exit(run, 0);
}

static void assert_matches(const char *text, const char *pattern) {
    if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
        g_error("/%s/ is not in:\n%s", pattern, text);
}

static void test_table(void) {
    g_autoptr(Outcome) run = warpmark("run toy.cu --set calls=1,4 -o out.json");
    assert_exit(run, 0);
    assert_matches(run->out, "calls= +variant +ns/item +ratio .*\n"
                             " +1 +packed +55\\.0\\? +5\\.00x .*\n +1 +single +275\\.0\\? +1\\.00x .*\n"
                             " +4 +packed +43\\.[78]\\? +5\\.00x .*\n +4 +single +218\\.[78]\\? +1\\.00x ");
    const cJSON *result = result_with(run, "packed", "calls=4", NULL);
    g_assert_cmpstr(text_at(result, "kind"), ==, "toy");
    assert_near(number_at(result, "nanoseconds_per_item"), 43.75, 1e-6);
}

static void test_report(void) {
    if (lacks(NEED_GNUPLOT))
        return;
    run_toy("", "", "toy.json");
    g_autoptr(Outcome) report = warpmark("report toy.json -o site");
    assert_exit(report, 0);
    g_autofree char *data = get_file("site/toy-per-item.dat"), *chart = get_file("site/toy-per-item.svg"),
                    *csv = get_file("site/results.csv");
    assert_matches(data, "(?s)\\b55\\b.*\\b275\\b");
    assert_holds(chart, "nanoseconds for each item (lower is better)");
    assert_matches(
        csv,
        "\\A.*,nanoseconds_per_item\n.*\"single\",\"calls=1\",.*,275\n.*\"packed\",\"calls=1\",.*,55\n\\z");
}

/* Its threshold is 25%, and that of the other metrics 2%. */
static void test_compare(void) {
    run_toy("drifting", "", "fast.json");
    run_toy("", "", "usual.json");
    run_toy("starved", "", "slow.json");
    g_autoptr(Outcome) within = warpmark("compare fast.json usual.json"),
                       worse = warpmark("compare usual.json slow.json"),
                       better = warpmark("compare slow.json usual.json");
    assert_exit(within, 0);
    assert_holds(within->out, "2 same");
    assert_exit(worse, 1);
    assert_matches(worse->out, "slower +toy +single +ns/item +275\\.0 +357\\.0 ");
    assert_exit(better, 0);
    assert_holds(better->out, "2 faster");
}

static void test_statements_and_parameters(void) {
    put_file("half.cu", TOY("2.5"));
    put_file("bounded.cu", TOY("1") "WM_DOMAIN(\"a=1..2\")\n");
    const char *const refusals[][2] = {{"half.cu", "half.cu:5: WM_TOY_ITEMS takes a whole number"},
                                       {"bounded.cu", "bounded.cu:6: WM_DOMAIN does not apply to a toy"},
                                       {"toy.cu --set calls=1001", "calls is a number from 1 to 1000"},
                                       {"toy.cu --set warps=1", "unknown parameter 'warps'"}};
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(Outcome) run = warpmark("list %s", refusals[i][0]);
        assert_exit(run, 2);
        assert_holds(run->err, refusals[i][1]);
    }
}

/* It has no audit and no checks, and a check that was not made must not read as passed. */
static void test_stages_that_it_lacks(void) {
    g_autoptr(Outcome) compiled = warpmark("sass toy.cu -o out.json"),
                       verified = warpmark("verify toy.cu -o out.json");
    assert_exit(compiled, 0);
    g_assert_false(has_key(result_of(compiled, "packed"), "audited"));
    assert_exit(verified, 0);
    assert_status(result_of(verified, "packed"), "skipped");
    g_assert_cmpstr(text_at(result_of(verified, "packed"), "reason"), ==, "there are no checks for a toy");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    use_fakes();
    use_program("tests/warpmark-toy");
    put_file("toy.cu", TOY("500"));
    g_test_add_func("/toy/table", test_table);
    g_test_add_func("/toy/report", test_report);
    g_test_add_func("/toy/compare", test_compare);
    g_test_add_func("/toy/statements-and-parameters", test_statements_and_parameters);
    g_test_add_func("/toy/stages-that-it-lacks", test_stages_that_it_lacks);
    return support_run();
}
