/* Result files, tables and charts. The figures in these files are made up, and test only the drawing. */
#include "report/ranking.h"
#include "support.h"

#define HOSTILE "add_rz `touch pwned` @x %s \\\"q\\\" <b>&\\\\ \\u001b[2J"

static const char FILE_TEXT[] =
    "{\"format\": 1, \"device\": {\"name\": \"Card\", \"arch\": \"sm_90\", \"sms\": 2}, \"results\": [\n"
    "{\"benchmark\": \"../b\", \"variant\": \"slow\", \"source\": \"measured\", \"status\": \"ok\", \"audited\": true, \"ops_per_clock_per_sm\": 2},\n"
    "{\"benchmark\": \"../b\", \"variant\": \"cheat\", \"source\": \"measured\", \"status\": \"known_wrong\", \"reason\": \"why\", \"audited\": true, \"ops_per_clock_per_sm\": 9},\n"
    "{\"benchmark\": \"../b\", \"variant\": \"" HOSTILE
    "\", \"source\": \"measured\", \"status\": \"ok\", \"audited\": true, \"ops_per_clock_per_sm\": 5}]}\n";

static void test_ranking(void) {
    g_autoptr(cJSON) file = cJSON_Parse(FILE_TEXT);
    g_autoptr(GPtrArray) sections = sections_of(file);
    g_autoptr(Table) table = ranking_table(sections->pdata[0]);
    const Column *variant = table_column(table, "variant", false), *ratio = table_column(table, "ratio", true);
    g_assert_true(g_str_has_prefix(table_cell(variant, 0), "add_rz"));
    g_assert_cmpstr(table_cell(ratio, 0), ==, "2.50x");
    g_assert_cmpstr(table_cell(ratio, 1), ==, "1.00x");
    g_assert_cmpstr(table_cell(variant, 2), ==, "cheat");
    g_autofree char *text = table_text(table);
    g_assert_null(strchr(text, '\033'));
    g_assert_null(strstr(text, "latency"));
}

static void test_text_stays_text(void) {
    if (lacks("gnuplot"))
        return;
    put_file("hostile.json", FILE_TEXT);
    g_autoptr(Outcome) run = warpmark("report hostile.json -o out");
    assert_exit(run, 0);
    g_autofree char *svg = get_file("out/sm_90----b-throughput.svg"),
                    *png = get_file("out/sm_90----b-throughput.png"), *page = get_file("out/index.html");
    g_assert_true(g_regex_match_simple(">add_rz `touch pwned` @x %s \"q\" &lt;b(>|&gt;)&amp;\\\\", svg, 0, 0));
    assert_holds(svg, "(known wrong)");
    g_assert_true(g_str_has_prefix(png, "\x89PNG"));
    assert_holds(page, "&lt;b&gt;&amp;");
    g_assert_false(g_file_test("out/pwned", G_FILE_TEST_EXISTS));
}

static void test_levels_are_an_axis(void) {
    if (lacks("gnuplot"))
        return;
    put_file(
        "levels.json",
        "{\"format\": 1, \"device\": {\"arch\": \"sm_90\", \"sms\": 2}, \"results\": ["
        "{\"benchmark\": \"b\", \"variant\": \"v\", \"source\": \"measured\", \"status\": \"ok\", \"params\": {\"opt\": \"3\"}, \"ops_per_clock_per_sm\": 8},"
        "{\"benchmark\": \"b\", \"variant\": \"v\", \"source\": \"measured\", \"status\": \"ok\", \"params\": {\"opt\": \"debug\"}, \"ops_per_clock_per_sm\": 1},"
        "{\"benchmark\": \"b\", \"variant\": \"v\", \"source\": \"measured\", \"status\": \"wrong\", \"reason\": \"why\", \"params\": {\"opt\": \"0\"}}]}");
    g_autoptr(Outcome) run = warpmark("report levels.json -o levels");
    assert_exit(run, 0);
    g_autofree char *svg = get_file("levels/sm_90-b-throughput.svg"), *page = get_file("levels/index.html");
    assert_holds(svg, ">debug<");
    assert_holds(page, "v, opt=0: why; it is right in [opt=3] [opt=debug]");
}

static void test_without_gnuplot(void) {
    put_file("plain.json", FILE_TEXT);
    g_autoptr(Outcome) run = warpmark("PATH=/none report plain.json -o bare");
    assert_exit(run, 3);
    assert_holds(run->err, "gnuplot was not found");
    g_autofree char *page = get_file("bare/index.html");
    assert_holds(page, "2.50x");
    g_assert_null(strstr(page, "<img"));
}

static void test_other_files_are_safe(void) {
    put_file("plain.json", FILE_TEXT);
    put_file("site/index.html", "mine");
    g_autoptr(Outcome) refused = warpmark("report plain.json -o site");
    assert_exit(refused, 2);
    g_autofree char *page = get_file("site/index.html");
    g_assert_cmpstr(page, ==, "mine");
    g_autoptr(Outcome) first = warpmark("report plain.json -o again"),
                       second = warpmark("report plain.json -o again");
    assert_exit(second, first->status);
    g_assert_cmpint(first->status, !=, 2);
}

static void test_bad_files(void) {
    const char *const cases[][2] = {{"{\"format\": 1, \"results\": [", "cut short"},
                                    {"{\"format\": 1, \"results\": []} x", "not JSON"},
                                    {"[1]", "not a warpmark result"},
                                    {"{\"format\": 2, \"results\": []}", "newer warpmark"},
                                    {"{\"format\": 1, \"results\": [7]}", "without a benchmark"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_file("bad.json", cases[i][0]);
        g_autoptr(Outcome) run = warpmark("report bad.json -o never");
        assert_exit(run, 2);
        assert_holds(run->err, cases[i][1]);
        g_assert_false(g_file_test("never", G_FILE_TEST_EXISTS));
    }
}

static void test_round_trip(void) {
    g_autoptr(cJSON) file = cJSON_Parse(FILE_TEXT);
    json_put_figure(file, "not_obtained", NAN);
    json_put_text(file, "bytes", "caf\xe9");
    g_assert_true(results_save(file, "saved.json", NULL));
    g_autoptr(cJSON) loaded = results_load("saved.json", NULL);
    g_assert_true(cJSON_Compare(file, loaded, TRUE));
    g_assert_null(json_get(loaded, "not_obtained"));
    g_assert_true(g_utf8_validate(json_text(loaded, "bytes"), -1, NULL));

    g_autofree char *public = without_paths("-I/home/me/inc a / b x/y /home/me/f.cu:3");
    g_assert_cmpstr(public, ==, "-Iinc a / b x/y f.cu:3");
}

/* Every file that a release has written must keep opening. */
static void test_kept_results(void) {
    if (lacks("gnuplot"))
        return;
    g_autoptr(Outcome) run = warpmark("report @/results/h100.json -o kept");
    assert_exit(run, 0);
    g_autofree char *lines = get_file("kept/sm_90-atomics-add-throughput.svg"),
                    *rates = get_file("kept/sm_90-calibration-rates.svg");
    g_autofree char *heat = get_file("kept/sm_90-atomics-operations-throughput-2.svg"),
                    *page = get_file("kept/index.html");
    assert_holds(heat, "(CAS loop)");
    assert_holds(page, "pays up to 16, and stops paying at 32");
    assert_holds(lines, "addresses");
    assert_holds(rates, "% of 128");
    g_autofree char *path = g_build_filename(g_getenv("G_TEST_SRCDIR"), "results", "h100.json", NULL);
    g_assert_true(fits_schema(path));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/report/ranking", test_ranking);
    g_test_add_func("/report/text-stays-text", test_text_stays_text);
    g_test_add_func("/report/levels-are-an-axis", test_levels_are_an_axis);
    g_test_add_func("/report/without-gnuplot", test_without_gnuplot);
    g_test_add_func("/report/other-files-are-safe", test_other_files_are_safe);
    g_test_add_func("/results/bad-files", test_bad_files);
    g_test_add_func("/results/round-trip", test_round_trip);
    g_test_add_func("/results/kept", test_kept_results);
    return support_run();
}
