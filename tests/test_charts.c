/* Which charts a report draws, and what they say. */
#include "cases/made_up.h"

#define HOSTILE "=add_rz `touch pwned` @x %s \\\"q\\\" <b>&\\\\ \\u001b\\n|"

static void test_text_stays_text(void) {
    cJSON *file = card(HOSTILE);
    add(file, "../b", HOSTILE, 5, "'title': '" HOSTILE "', 'code': 1e9");
    add(file, "../b", "cheat", 9, "'status': 'known_wrong', 'reason': '" HOSTILE "'");
    add(file, "|touch pwned", "v", 1, "'params': {'opt': '" HOSTILE "'}");
    add(file, "|touch pwned", "v", 2, "'params': {'opt': '%n'}");
    save(file, "hostile.json");
    expect_exit(0, "report hostile.json -o in/out");
    g_autofree char *svg = get_file("in/out/chart-b-throughput.svg");
    g_assert_true(g_regex_match_simple(">=add_rz `touch pwned` @x %s \"q\" &lt;b(>|&gt;)&amp;\\\\", svg, 0, 0));
    assert_holds(svg, "(known wrong)");
    assert_file_holds("in/out/chart-touch-pwned-throughput.svg", ">%n<");
    assert_file_holds("in/out/chart-b-throughput.png", "\x89PNG");
    assert_file_holds("in/out/index.html", "&lt;b&gt;&amp;");
    assert_file_lacks("in/out/index.html", "<b>");
    assert_file_holds("in/out/report.md", "\\`touch pwned\\` @&#8203;x %s \"q\" \\<b\\>\\&\\\\   \\|");
    assert_file_holds("in/out/results.csv", ",\"'=add_rz `touch pwned` @x %s \"\"q\"\" <b>&\\   |\",");
    assert_absent("in/out/pwned");
    g_autoptr(GPtrArray) beside = folder_names("in");
    g_assert_cmpuint(beside->len, ==, 1);
}

static void test_plain_gnuplot_redraws(void) {
    expect_exit(0, "report @/tests/cases/released.json ticket --pdf -o again");
    assert_file_holds("again/atomics-ticket-per-second.pdf", "%PDF");
    assert_file_holds("again/report.md", "](atomics-ticket-per-second.png)");
    g_autofree char *before = get_file("again/atomics-ticket-per-second.svg");
    put_file("again/atomics-ticket-per-second.svg", "");
    g_assert_true(run_program("again", (const char *[]){"gnuplot", "-d", "atomics-ticket-per-second.gp", NULL},
                              NULL, NULL));
    g_autofree char *after = get_file("again/atomics-ticket-per-second.svg");
    g_assert_cmpstr(after, ==, before);
}

/* Every file that a release has written must keep opening. */
static void test_released_file(void) {
    expect_exit(0, "report @/tests/cases/released.json -o released");
    assert_file_holds("released/calibration-rates.svg", "% of 128");
    assert_file_holds("released/carry-add-throughput.svg", "132 SMs at 1981 MHz, NVRTC 13.0.88");
    assert_file_holds("released/multiply-product64-throughput.svg", "hardware's limit");
    assert_file_holds("released/index.html",
                      "ptx32 is 2.6 times as fast as compare: 4 instructions against 15");
    assert_file_holds("released/index.html", "pays up to 16, and stops paying at 32");
    assert_file_holds("released/index.html", "return atomicAdd(address, value);");
    assert_file_holds("released/index.html", "IMAD.HI.U32");
    assert_file_holds("released/index.html", "busy share by unit");
}

static void test_sources_do_not_mix(void) {
    cJSON *compiled = card("no GPU");
    add(compiled, "multiply/product64", "compare", 0,
        "'source': 'compiled', 'params': {'part': 'Full', 'arch': 'sm_30'}, 'estimate': {'max_ops_per_clock_per_sm': 4, 'code_arch': 'sm_35'}");
    add(compiled, "multiply/product64", "compare", 0,
        "'source': 'compiled', 'params': {'part': 'Full', 'arch': 'sm_52'}, 'estimate': {'max_ops_per_clock_per_sm': 3}");
    save(compiled, "compiled.json");
    expect_exit(
        0,
        "report @/tests/cases/released.json compiled.json @/results/published/gtx680.json @/results/published/k80.json -o mixed");
    const char *const said[] = {"≤ 4.00 (estimated)",
                                "≤ 3.00 (estimated)",
                                "2.80 (published)",
                                "3.80 (known wrong, published)",
                                "with the code for sm_35",
                                "CUDAZone",
                                "Missing from Tesla K80",
                                ">missing<",
                                "Compiled for sm_52, not measured"};
    for (gsize i = 0; i < G_N_ELEMENTS(said); i++)
        assert_file_holds("mixed/multiply-product64-throughput.svg", said[i]);
    /* The colour and the look of each bar. */
    assert_file_holds("mixed/multiply-product64-throughput.dat", "\t2\t3\t# sm_30");
    assert_file_holds("mixed/multiply-product64-throughput.dat", "\t4\t4\t# GeForce GTX 680");
    assert_file_holds("mixed/atomics-latency-beyond-load.dat",
                      "# atomic_add, space=shared: Tesla K80 (published)\n1\t93\t");
    assert_file_lacks("mixed/calibration-rates.dat", "GTX 680");
}

static void test_costs_and_opinions(void) {
    cJSON *file = card("Card");
    add(file, "moves", "sine", 4,
        "'throughput': {'lowest_share': 0.125, 'highest_share': 1, 'lowest_at': 'x=256..1024', 'highest_at': 'x=1..4', "
        "'second_loop': 'held', 'second_share': 2, 'second_remark': 'too few'}, "
        "'bands': [{'from': 1, 'to': 4, 'ops_per_clock_per_sm': 4}, {'from': 256, 'to': 1024, 'ops_per_clock_per_sm': 0.5}]");
    save(file, "moves.json");
    expect_exit(0, "report moves.json -o moves");
    assert_file_holds("moves/moves-cost-along-range.dat", "\t0.5\t");
    assert_absent("moves/moves-cost-along-negative-range.dat");
    assert_file_holds("moves/report.md", "| 0.500..4.00 |");
    assert_file_holds("moves/report.md", "sine is slowest on x=256..1024, and fastest on x=1..4");
    assert_file_holds("moves/report.md", "throughput of 8.00 does not stand: too few");
}

/* The slower one's loop may have halved its rate. */
static void test_two_bounds_prove_less(void) {
    static const char bound[] =
        "'throughput_is_lower_bound': true, 'instructions_per_op': 2, 'overhead_instructions_per_op': 1";
    cJSON *file = card("Card");
    add(file, "near", "slow", 2, bound);
    add(file, "near", "fast", 3, bound);
    add(file, "far", "slow", 2, bound);
    add(file, "far", "fast", 12, bound);
    save(file, "bounds.json");
    expect_exit(0, "report bounds.json -o bounds");
    assert_file_holds("bounds/report.md", "far: fast is at least 3.0 times as fast as slow");
    assert_file_holds("bounds/report.md", "near: no variant has a clearly higher throughput");
}

static void test_trouble_is_marked(void) {
    cJSON *file = card("Card"), *other = card("Other");
    add(other, "trouble", "calm", 1, "");
    add(file, "trouble", "calm", 4, "'throughput': {'throttle_reasons': []}");
    add(file, "trouble", "noisy", 3, "'throughput': {'disturbed': true}");
    add(file, "trouble", "hot", 2, "'throughput': {'throttle_reasons': ['heat']}");
    save(file, "trouble.json");
    save(other, "other.json");
    expect_exit(0, "report trouble.json other.json -o trouble");
    assert_file_holds("trouble/trouble-throughput.svg", "3.00 (disturbed)");
    assert_file_lacks("trouble/trouble-throughput.svg", "throttled");
    assert_file_holds("trouble/trouble-per-second.svg", "4.00 (throttled)");
    assert_file_lacks("trouble/trouble-per-second.svg", "8.00 (");
    const char *const rows[] = {",disturbed,throttled,checked$", "\"calm\".*,,,$", "\"noisy\".*,true,,$",
                                "\"hot\".*,,true,$"};
    g_autofree char *csv = get_file("trouble/results.csv");
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_true(g_regex_match_simple(rows[i], csv, G_REGEX_MULTILINE, 0));
}

static void test_shapes(void) {
    cJSON *file = card("Card");
    for (int i = 0; i < 16; i++) {
        g_autofree char *grid = g_strdup_printf("'cas_loop': true, 'params': {'op': 'o%d', 'type': 't%d'}",
                                                i / 4, i % 4),
                        *function = g_strdup_printf("many/f%d", i / 2),
                        *variant = g_strdup_printf("v%d", i % 2);
        add(file, "grid", "v", i + 1, grid);
        add(file, function, variant, i + 1,
            "'latency_cycles': 9, 'instructions_per_op': 3, 'accuracy': {'where_timed': {'max_error_ulps': 0}, 'profile': {'operand': 'x', 'first_exponent': -1, 'max_error_ulps': [0, null, 500]}}");
    }
    add(file, "levels", "v", 8, "'params': {'opt': '3'}");
    add(file, "levels", "v", 1, "'params': {'opt': 'debug'}");
    save(file, "shapes.json");
    expect_exit(0, "report shapes.json -o shapes");
    assert_file_holds("shapes/grid-v-throughput.gp", "heat.gp");
    assert_file_holds("shapes/grid-v-throughput.svg", "16.0 (CAS loop)");
    assert_file_holds("shapes/levels-throughput.svg", ">debug<");
    assert_file_holds("shapes/many-throughput.gp", "labels[1] = \"f7: v1\"");
    assert_file_holds("shapes/many-latency.svg", "3 instr");
    assert_file_holds("shapes/many-speed-against-error.dat", "# f7: v1\n0\t16\t");
    assert_file_holds("shapes/many-error-along-range.dat", "0.5\tNaN\tNaN\tNaN\n1.5\t500\t");
    assert_absent("shapes/many-f0-throughput.svg");
    expect_exit(0, "report shapes.json f0 -o shapes");
    assert_exists("shapes/many-f0-throughput.svg");
    assert_exists("shapes/many-f0-error-along-range.png");
}

static guint check_folder(const char *relative, GString *operands) {
    g_autofree char *folder = g_build_filename(g_getenv("G_TEST_SRCDIR"), relative, NULL);
    g_autoptr(GPtrArray) names = folder_names(folder);
    guint count = 0;
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_str_has_suffix(name, ".json"))
            continue;
        g_autoptr(cJSON) file = json_load(path);
        g_assert_true(fits_schema(path));
        const cJSON *result = NULL;
        cJSON_ArrayForEach (result, items_at(file, "results"))
            if (g_str_equal(text_at(result, "source"), "published"))
                g_assert_nonnull(text_at(result, "citation"));
            else
                g_assert_false(has_key(result, "citation"));
        g_string_append_printf(operands, " @/%s/%s", relative, name);
        count++;
    }
    return count;
}

static void test_kept_results(void) {
    g_autoptr(GString) operands = g_string_new(NULL);
    g_assert_cmpuint(check_folder("results", operands), >, 0);
    g_assert_cmpuint(check_folder("results/published", operands), ==, 6);
    expect_exit(0, "report %s -o kept", operands->str);
    /* Like stands beside like: the published figures fall on the measured cases' own lines. */
    g_autofree char *script = get_file("kept/atomics-latency-beyond-load.gp");
    assert_holds(script, "array y_scale[2]");
    assert_holds(script, "Tesla M60 (published)");
    assert_holds(script, "H100");
}

static void with_gnuplot(gconstpointer test) {
    if (!lacks(NEED_GNUPLOT))
        (*(const GTestFunc *)test)();
}

int main(int argc, char **argv) {
    static const struct {
        const char *path;
        GTestFunc run;
    } tests[] = {{"/charts/text-stays-text", test_text_stays_text},
                 {"/charts/plain-gnuplot-redraws", test_plain_gnuplot_redraws},
                 {"/charts/released-file", test_released_file},
                 {"/charts/sources-do-not-mix", test_sources_do_not_mix},
                 {"/charts/costs-and-opinions", test_costs_and_opinions},
                 {"/charts/two-bounds-prove-less", test_two_bounds_prove_less},
                 {"/charts/trouble-is-marked", test_trouble_is_marked},
                 {"/charts/shapes", test_shapes},
                 {"/charts/kept-results", test_kept_results}};
    support_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add_data_func(tests[i].path, &tests[i].run, with_gnuplot);
    return support_run();
}
