/* Result files, the terminal's tables, and what a report says and writes. */
#include "cases/made_up.h"

#include <unistd.h>

/* These tests are of the words, so they run without gnuplot, which makes the exit status 3. */
#define REPORT "PATH=/none report "

static cJSON *three_variants(void) {
    cJSON *file = card("Card");
    add(file, "b", "slow", 2, "'instructions_per_op': 15");
    add(file, "b", "cheat", 9, "'status': 'known_wrong', 'reason': 'why'");
    add(file, "b", "fast\\u001b[2J", 5, "'instructions_per_op': 4");
    return file;
}

/* The report on a file, without Markdown's escapes. Frees the file. */
static char *report_on(cJSON *file) {
    save(file, "table.json");
    expect_exit(3, REPORT "table.json -o table");
    g_autofree char *markdown = get_file("table/report.md");
    g_autoptr(GRegex) escape = g_regex_new("\\\\(.)", 0, 0, NULL);
    return g_regex_replace(escape, markdown, -1, 0, "\\1", 0, NULL);
}

/* The lines of the table that follows a caption: its heading, a rule, and its rows. */
static GStrv table_under(const char *report, const char *caption) {
    g_autofree char *opening = g_strdup_printf("**%s**\n\n", caption);
    assert_holds(report, opening);
    g_auto(GStrv) blocks = g_strsplit(strstr(report, opening), "\n\n", 3);
    return g_strsplit(blocks[1], "\n", 0);
}

static const char *cell(GStrv table, const char *column, guint row) {
    g_assert_cmpuint(row + 2, <, g_strv_length(table));
    g_auto(GStrv) names = g_strsplit(table[0], "|", 0), cells = g_strsplit(table[row + 2], "|", 0);
    for (guint i = 0; names[i] && cells[i]; i++)
        if (g_str_equal(g_strstrip(names[i]), column))
            return g_intern_string(g_strstrip(cells[i]));
    g_error("'%s' is no column of: %s", column, table[0]);
}

static void test_ranking(void) {
    g_autofree char *report = report_on(three_variants());
    g_auto(GStrv) table = table_under(report, "Card, measured");
    g_assert_cmpstr(cell(table, "variant", 0), ==, "fast [2J");
    g_assert_cmpstr(cell(table, "ratio", 0), ==, "2.50x");
    g_assert_cmpstr(cell(table, "ratio", 1), ==, "1.00x");
    g_assert_cmpstr(cell(table, "variant", 2), ==, "cheat");
    g_assert_null(strstr(table[0], "latency"));
}

static void test_errors_and_estimates(void) {
    cJSON *file = card("Card");
    const char *outside =
        "'verification': {'against': 'cpu', 'inputs': 7, 'swept_inputs': 9, 'whole_domain': true, 'swept_against': 'gpu_reference', 'outside_domain': [{'input': 'x = nan', 'result': '0'}]}";
    add(file, "b", "near", 8,
        "'throughput': {'shared_gpu': true}, 'accuracy': {'verdict': 'within_bound', 'bound': '4 ULP', 'bound_share': 0.5, 'where_timed': {'max_error_ulps': 0}, 'where_bounded': {'max_error_ulps': 2, 'max_error_ulps_at': 'x = 3'}, 'everywhere': {'max_error_ulps': 70, 'non_finite_mismatches': 1}}");
    add(file, "b", "p", 4, outside);
    add(file, "b", "q", 2, outside);
    add(file, "b", "r", 0,
        "'source': 'compiled', 'estimate': {'max_ops_per_clock_per_sm': 4, 'unit': 'xu', 'code_arch': 'sm_35'}");
    g_autofree char *text = report_on(file);
    g_auto(GStrv) table = table_under(text, "Card, measured"), compiled = table_under(text, "sm_90, compiled");
    g_assert_cmpstr(cell(table, "op/clk/SM", 0), ==, "8.00!");
    g_assert_cmpstr(cell(table, "ulp timed", 0), ==, "0");
    g_assert_cmpstr(cell(table, "ulp anywhere", 0), ==, "70*");
    g_assert_cmpstr(cell(table, "accuracy", 0), ==, "within bound (0.5x)");
    g_assert_cmpstr(cell(table, "checked against", 1), ==,
                    "the CPU, on 7 inputs; a GPU reference, on all 9 inputs");
    g_assert_cmpstr(cell(compiled, "estimate", 0), ==, "<=4.00");
    g_assert_null(strstr(compiled[0], "op/clk/SM"));
    assert_holds(text, "near: its bound is 4 ULP; at worst there, 2 ulp at x = 3");
    assert_holds(text, "out of range, [p] [q]: x = nan gives 0");
    assert_holds(text, "the code for sm_35");
}

static void test_findings(void) {
    cJSON *file = three_variants();
    add(file, "b", "narrow", 8, "'verification': {'narrower_domain': true, 'domain': 'x=0..1'}");
    add(file, "c", "v", 1, "'params': {'opt': '3'}, 'throughput_is_lower_bound': true");
    add(file, "c", "w", 3, "'params': {'opt': '3'}");
    add(file, "c", "v", 0, "'params': {'opt': '0'}, 'status': 'wrong', 'reason': 'why'");
    add(file, "d", "v", 8, "'kind': 'memory', 'params': {'sms': 1}, 'ops_per_second': 1e9");
    add(file, "d", "v", 1, "'kind': 'memory', 'params': {'sms': 32}, 'ops_per_second': 4e9");
    add(file, "e", "v", 1, "'kind': 'memory', 'cas_loop': true");
    add(file, "e", "w", 3, "'kind': 'memory'");
    cJSON_AddTrueToObject(file, "partial");
    save(file, "one.json");
    g_autoptr(Outcome) run = warpmark(REPORT "one.json -o found");
    assert_exit(run, 3);
    assert_holds(run->err, "gnuplot was not found");
    assert_file_lacks("found/index.html", "<img");
    const char *const said[] = {"is 2.5 times as fast as slow: 4 instructions against 15.",
                                "narrow is 4.0 times as fast as slow; it holds only for x=0..1.",
                                "w, opt=3 is at most 3.0 times as fast as v, opt=3",
                                "v, opt=0 is wrong: why.",
                                "w is about 3.0 times as fast as v, but such figures can move",
                                "v is about 4.0 times as fast at sms=32 as at sms=1",
                                "v, opt=0: why; it is right in [opt=3]",
                                "was cut short"};
    for (gsize i = 0; i < G_N_ELEMENTS(said); i++)
        assert_file_holds("found/index.html", said[i]);
    assert_file_lacks("found/index.html", "cheat is");
}

static void save_two_cards(void) {
    cJSON *a = card("NVIDIA Card"), *b = card("NVIDIA Card");
    add(a, "f/turns", "x", 8, "");
    add(a, "f/turns", "y", 4, "");
    add(b, "f/turns", "x", 2, "");
    add(b, "f/turns", "y", 6, "");
    add(a, "f/tie", "x", 100, "");
    add(a, "f/tie", "y", 101, "");
    add(b, "f/tie", "x", 101, "");
    add(b, "f/tie", "y", 100, "");
    add(a, "g/lone", "x", 1, "");
    add(a, "g/crowd", "x", 1, "'kind': 'memory', 'params': {'threads': 64}");
    add(b, "g/crowd", "x", 2, "'kind': 'memory', 'params': {'threads': 32}");
    save(a, "a.json");
    save(b, "b.json");
}

static void test_across_gpus(void) {
    save_two_cards();
    expect_exit(3, REPORT "a.json b.json -o both");
    assert_file_holds("both/report.md", "| case | Card (a) | Card (b) | ratio |");
    assert_file_holds("both/report.md", "| x | 8.00 | 2.00 | 0.250x |");
    assert_file_holds("both/report.md", "| x | 16.0 | 4.00 | 0.250x |");
    assert_file_holds(
        "both/report.md",
        "f/turns: the winner changes: x on Card (a) (2.00x the other), and y on Card (b) (3.00x)");
    assert_file_lacks("both/report.md", "f/tie: the winner changes");
    assert_file_holds("both/report.md", "Missing from Card (b)");
    assert_file_holds("both/index.html", "~2.00x");
    assert_file_holds("both/report.md", "threads=64 on Card (a) and 32 on Card (b)");

    expect_exit(3, REPORT "a.json b.json turns --label Old --label New --baseline New -o named");
    assert_file_holds("named/report.md", "| x | 8.00 | 4.00x | 2.00 |");
    assert_file_holds("named/results.csv",
                      "\"New\",\"sm_90\",\"f/turns\",\"y\",,\"measured\",\"ok\",6,12000000000,");
    assert_file_lacks("named/results.csv", "lone");
    expect_exit(3, REPORT "a.json a.json -o twice");
    assert_file_holds("twice/report.md", "Card (1), Card (2)");
    expect_exit(2, REPORT "a.json --label A --label B -o never");
    expect_exit(2, REPORT "a.json --baseline b.json -o never");
    expect_exit(2, REPORT "a.json nothing -o never");
}

static void test_other_files_are_safe(void) {
    save_two_cards();
    put_file("site/report.md", "mine");
    expect_exit(2, REPORT "a.json -o site");
    assert_file_holds("site/report.md", "mine");
    assert_absent("site/index.html");

    put_file("again/notes.txt", "mine");
    expect_exit(3, REPORT "a.json -o again");
    assert_exists("again/g-lone-throughput.gp");
    assert_exists("again/g-crowd-per-second.gp");
    put_file("again/g-crowd-per-second.gp", "retouched");
    expect_exit(3, REPORT "a.json f -o again");
    assert_absent("again/g-lone-throughput.gp");
    assert_file_holds("again/g-crowd-per-second.gp", "retouched");
    assert_file_holds("again/notes.txt", "mine");
    put_file("again/index.html", "retouched");
    g_autoptr(Outcome) refused = warpmark(REPORT "a.json f -o again");
    assert_exit(refused, 2);
    assert_holds(refused->err, "index.html has changed");

    put_file("outside", "mine");
    put_file("linked/.warpmark-report", "index.html\nreport.md\n../outside\n");
    g_assert_cmpint(symlink("../outside", "linked/index.html"), ==, 0);
    expect_exit(2, REPORT "a.json -o linked");
    g_assert_cmpint(unlink("linked/index.html"), ==, 0);
    put_file("linked/report.md", "from a report whose manifest has no checksums");
    expect_exit(3, REPORT "a.json -o linked");
    assert_file_holds("outside", "mine");
}

static void test_bad_files(void) {
#define ONE_RESULT(keys)                                                                                       \
    "{'format': 1, 'results': [{'benchmark': 'b', 'variant': 'v', 'source': 'measured', " keys "}]}"
    const char *const cases[][2] = {{"{'format': 1, 'results': [", "cut short"},
                                    {"{'format': 1, 'results': []} x", "not JSON"},
                                    {"[1]", "not a warpmark result"},
                                    {"{'format': 2, 'results': []}", "newer warpmark"},
                                    {"{'format': 1, 'results': [7]}", "without a benchmark"},
                                    {ONE_RESULT("'status': 'fine'"), "status"},
                                    {ONE_RESULT("'status': 'ok', 'ops_per_second': '12'"), "ops_per_second"},
                                    {ONE_RESULT("'status': 'ok', 'latency_cycles': 1e999"), "latency_cycles"},
                                    {"", "limit of 256 MiB"}};
    save(three_variants(), "good.json");
    expect_exit(3, REPORT "good.json -o whole");
    g_autofree char *before = get_file("whole/index.html");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(cases[i][0]), "'", '"');
        put_file("bad.json", text);
        g_assert_true(*text || truncate("bad.json", (256 << 20) + 1) == 0);
        g_autoptr(Outcome) run = warpmark(REPORT "good.json bad.json -o whole");
        assert_exit(run, 2);
        g_assert_true(g_regex_match_simple("\\Awarpmark: bad.json.*\n\\z", run->err, 0, 0));
        assert_holds(run->err, cases[i][1]);
        g_autofree char *after = get_file("whole/index.html");
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_saved_again(void) {
    cJSON *plain = card("Card"), *messy = card("Card");
    add(plain, "b", "v", 1, "'params': {'m': 1, 'n': 2}");
    add(messy, "b", "v", 1, "'extra': [1], 'params': {'n': 2.0, 'm': 1}");
    save(plain, "plain.json");
    g_autofree char *json = cJSON_Print(messy);
    g_autoptr(GString) text = g_string_new(BYTE_ORDER_MARK);
    g_string_replace(g_string_append(text, json), "\n", "\r\n", 0);
    put_file("messy.json", text->str);
    cJSON_Delete(messy);
    expect_exit(3, REPORT "plain.json -o plain");
    expect_exit(3, REPORT "messy.json -o messy");
    g_autofree char *a = get_file("plain/.warpmark-report"), *b = get_file("messy/.warpmark-report");
    assert_holds(a, "index.html\t");
    g_assert_cmpstr(a, ==, b);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/report/ranking", test_ranking);
    g_test_add_func("/report/errors-and-estimates", test_errors_and_estimates);
    g_test_add_func("/report/findings", test_findings);
    g_test_add_func("/report/across-gpus", test_across_gpus);
    g_test_add_func("/report/other-files-are-safe", test_other_files_are_safe);
    g_test_add_func("/results/bad-files", test_bad_files);
    g_test_add_func("/results/saved-again", test_saved_again);
    return support_run();
}
