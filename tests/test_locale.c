/* A locale that writes 1,5 changes nothing that is read, printed, saved or drawn. */
#include "support.h"

#define COMMA "de_DE.UTF-8"
#define FRACTIONS                                                                                              \
    "--args 'float x' -e 'x * 1.5f + 0.25f' --domain x=0.5..2.5 --tolerance '1.5e-3 relative' --timeout 20.5"

static const char *const LOCALES[] = {"C.UTF-8", COMMA};

static bool lacks_comma_locale(void) {
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GError) error = NULL;
    if (!g_file_test(COMMA, G_FILE_TEST_EXISTS) &&
        !run_program(NULL, (const char *[]){"localedef", "-i", "de_DE", "-f", "UTF-8", ("./" COMMA), NULL},
                     NULL, &error)) {
        g_test_skip_printf("localedef cannot build " COMMA ": %s", g_strdelimit(error->message, "\n", ' '));
        return true;
    }
    g_setenv("LOCPATH", here, TRUE);
    g_autofree char *point = NULL;
    g_assert_true(run_program(NULL, (const char *[]){"env", ("LC_ALL=" COMMA), "locale", "decimal_point", NULL},
                              &point, NULL));
    g_assert_cmpstr(point, ==, ",\n");
    return false;
}

/* Runs a command in each locale, with `out` and the cache apart, and returns the second outcome. */
static Outcome *in_both(const char *command, const char *out) {
    g_autofree char *here = g_get_current_dir();
    Outcome *outcomes[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *output = out ? g_strdup_printf("-o %s%d", out, i) : g_strdup("");
        outcomes[i] =
            warpmark("LC_ALL=%s 'XDG_CACHE_HOME=%s/cache%d' %s %s", LOCALES[i], here, i, command, output);
    }
    assert_exit(outcomes[1], outcomes[0]->status);
    g_assert_cmpstr(outcomes[1]->out, ==, outcomes[0]->out);
    outcome_free(outcomes[0]);
    return outcomes[1];
}

static void test_run(void) {
    if (lacks_comma_locale())
        return;
    g_autoptr(Outcome) run = in_both("run " FRACTIONS, "run");
    assert_exit(run, 0);
    g_assert_true(g_regex_match_simple(" \\d+\\.\\d+ ", run->out, 0, 0));
    g_autoptr(cJSON) point = json_load("run0"), comma = json_load("run1");
    g_assert_true(cJSON_Compare(items_at(point, "results"), items_at(comma, "results"), TRUE));
    g_assert_true(cJSON_Compare(items_at(point, "code"), items_at(comma, "code"), TRUE));
    g_assert_true(cJSON_Compare(object_at(point, "device"), object_at(comma, "device"), TRUE));
    g_autofree char *saved = get_file("run1");
    assert_holds(saved, "x=0.5..2.5");
}

static void test_commas_are_refused(void) {
    if (lacks_comma_locale())
        return;
    const char *const commands[] = {"run popc --timeout 1,5", "run popc --tolerance '0,5 ulp'",
                                    "run --args 'float x' -e x --domain x=0,5..2",
                                    "compare @/results/h100.json @/results/h100.json --threshold 2,5"};
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) run = in_both(commands[i], NULL);
        assert_exit(run, 2);
    }
}

static void test_compare_and_report(void) {
    if (lacks_comma_locale() || lacks(NEED_GNUPLOT))
        return;
    g_autoptr(Outcome) compare = in_both(
                           "compare @/results/h100.json @/results/h100.json calibration --all --threshold 2.5",
                           NULL),
                       report = in_both("report @/results/h100.json calibration atomics/add", "report");
    assert_exit(compare, 0);
    assert_exit(report, 0);
    g_autofree char *manifest = get_file("report1/.warpmark-report");
    assert_holds(manifest, ".svg");
    g_autoptr(GError) error = NULL;
    run_program(NULL, (const char *[]){"diff", "-rq", "report0", "report1", NULL}, NULL, &error);
    g_assert_no_error(error);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    use_fakes();
    g_test_add_func("/locale/run", test_run);
    g_test_add_func("/locale/commas-are-refused", test_commas_are_refused);
    g_test_add_func("/locale/compare-and-report", test_compare_and_report);
    return support_run();
}
