/* The judge of figures, on made-up files with planted faults. It needs no GPU. */
#include "agreement.h"

enum { FUNCTIONS = 160, ATOMICS = 40 };

/* Subjects 2n and 2n + 1 are alternatives. Every rate is 8, and the plain kernel's overhead is a 50th. */
typedef struct {
    cJSON *subjects, *plain, *warpmark;
} Files;

static void add(cJSON *list, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add(cJSON *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_assert_true(cJSON_AddItemToArray(list, cJSON_Parse(g_strdelimit(text, "'", '"'))));
}

static void set_up(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    *files = (Files){cJSON_CreateArray(), cJSON_CreateObject(), cJSON_CreateObject()};
    cJSON *plain = cJSON_AddArrayToObject(files->plain, "results"),
          *warpmark = cJSON_AddArrayToObject(files->warpmark, "results");
    for (int i = 0; i < FUNCTIONS + ATOMICS; i++) {
        bool is_atomic = i >= FUNCTIONS;
        const char *unit = is_atomic ? "e-9" : "";
        g_autofree char *key = g_strdup_printf("'benchmark': 'b%d', 'variant': 'v%d'", i / 2, i);
        add(files->subjects, "{%s, 'name': 'b%d', 'is_atomic': %s, 'params': {'threads': '256'}}", key, i / 2,
            is_atomic ? "true" : "false");
        add(plain,
            "{%s, 'forms': [{'with': [0.125%s], 'without': [0.0025%s], 'fresh_with': [0.2%s], 'fresh_without': [0.1%s]}, {'with': [1], 'without': [0.9]}]}",
            key, unit, unit, unit, unit);
        add(warpmark, "{%s, 'params': {'threads': 256}, %s}", key,
            is_atomic ? "'ops_per_second': 8e9" : "'ops_per_clock_per_sm': 8");
    }
}

static void tear_down(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    cJSON_Delete(files->subjects);
    cJSON_Delete(files->plain);
    cJSON_Delete(files->warpmark);
}

static cJSON *result(const cJSON *file, int subject) {
    return cJSON_GetArrayItem(json_member(file, "results"), subject);
}

static void scale(cJSON *number, double factor) { number->valuedouble *= factor; }

static void scale_rate(const Files *files, int subject, double factor) {
    scale(cJSON_GetObjectItem(result(files->warpmark, subject),
                              subject < FUNCTIONS ? "ops_per_clock_per_sm" : "ops_per_second"),
          factor);
}

static void scale_cost(const Files *files, int subject, const char *key, double factor) {
    scale(json_member(json_member(result(files->plain, subject), "forms")->child, key)->child, factor);
}

static Outcome judged(const Files *files) {
    g_autoptr(GArray) comparisons = g_array_new(FALSE, FALSE, sizeof(Comparison));
    const cJSON *subject = NULL;
    cJSON_ArrayForEach (subject, files->subjects) {
        Comparison comparison = comparison_of(subject, files->plain, files->warpmark);
        g_array_append_val(comparisons, comparison);
    }
    return outcome_of(comparisons, true);
}

static void test_close(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    scale_rate(files, 0, 1.11);
    scale_rate(files, FUNCTIONS, 0.92);
    g_assert_cmpuint(judged(files).all.count[AGREEMENT_CLOSE], ==, FUNCTIONS + ATOMICS);
    g_assert_true(judged(files).passed);
}

static void test_planted(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    static const double FACTORS[] = {1.5, 1 / 1.5, 1.55, 1 / 1.55};
    for (int subject = 0; subject <= FUNCTIONS; subject += FUNCTIONS)
        for (gsize i = 0; i < G_N_ELEMENTS(FACTORS); i++) {
            scale_rate(files, subject, FACTORS[i]);
            g_assert_cmpuint(judged(files).all.count[AGREEMENT_CLOSE], ==, FUNCTIONS + ATOMICS - 1);
            /* The last two are 1.5 times off even with the overhead allowed for. */
            if (i >= 2)
                g_assert_false(judged(files).passed);
            scale_rate(files, subject, 1 / FACTORS[i]);
        }
}

static void test_two_percent(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    for (int off = 1; off <= 5; off++) {
        scale_rate(files, off, 0.85);
        g_assert_cmpint(judged(files).passed, ==, off <= 4);
    }
}

static void test_order(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    scale_cost(files, 0, "with", 1 / 1.08);
    scale_rate(files, 1, 1.02);
    g_assert_true(judged(files).passed);
    scale_rate(files, 1, 1.06);
    Outcome outcome = judged(files);
    g_assert_cmpuint(outcome.all.count[AGREEMENT_CLOSE], ==, FUNCTIONS + ATOMICS);
    g_assert_cmpuint(outcome.wrong_orders, ==, 1);
    g_assert_false(outcome.passed);
}

static void test_wide_bands(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    for (guint wide = 1; wide <= 11; wide++) {
        scale_cost(files, (int)wide, "without", wide % 2 ? 15 : 60);
        Outcome outcome = judged(files);
        g_assert_cmpuint(outcome.all.count[AGREEMENT_UNSURE], ==, wide);
        g_assert_cmpint(outcome.passed, ==, wide <= 10);
    }
}

static void test_tied_forms(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    scale_cost(files, 0, "without", 40);
    cJSON *forms = cJSON_GetObjectItem(result(files->plain, 0), "forms");
    add(forms, "{'with': [0.14], 'without': [0.001]}");
    g_assert_cmpuint(judged(files).all.count[AGREEMENT_UNSURE], ==, 1);
    add(forms, "{'with': [0.13], 'without': [0.001]}");
    g_assert_cmpuint(judged(files).all.count[AGREEMENT_UNSURE], ==, 0);
}

static void test_lacking(Files *files, gconstpointer unused G_GNUC_UNUSED) {
    cJSON_DeleteItemFromObject(result(files->warpmark, 0), "ops_per_clock_per_sm");
    g_assert_false(judged(files).passed);
    cJSON_DeleteItemFromObject(result(files->plain, 1), "forms");
    scale_cost(files, 2, "fresh_with", 2);
    scale(json_member(result(files->warpmark, FUNCTIONS), "params")->child, 0.5);
    g_assert_cmpuint(judged(files).all.count[AGREEMENT_LACKING], ==, 4);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/agreement/close", Files, NULL, set_up, test_close, tear_down);
    g_test_add("/agreement/planted", Files, NULL, set_up, test_planted, tear_down);
    g_test_add("/agreement/two-percent", Files, NULL, set_up, test_two_percent, tear_down);
    g_test_add("/agreement/order", Files, NULL, set_up, test_order, tear_down);
    g_test_add("/agreement/wide-bands", Files, NULL, set_up, test_wide_bands, tear_down);
    g_test_add("/agreement/tied-forms", Files, NULL, set_up, test_tied_forms, tear_down);
    g_test_add("/agreement/lacking", Files, NULL, set_up, test_lacking, tear_down);
    return g_test_run();
}
