/* What must hold for any input, tried on random ones. A failure prints the seed, which --seed takes. */
#include "base/stats.h"
#include "base/texts.h"
#include "kinds/kinds.h"
#include "model/file.h"
#include "model/schema.h"
#include "support.h"

enum { ROUNDS = 2000, MOST_SAMPLES = 40 };

typedef struct {
    gsize count;
    double at[MOST_SAMPLES];
} Samples;

static gsize below(gsize limit) { return (gsize)g_test_rand_int_range(0, (gint32)limit); }

/* Whole and positive, so that the arithmetic on them is exact; a narrow range brings ties. */
static Samples random_samples(void) {
    Samples samples = {1 + below(MOST_SAMPLES)};
    gsize range = (gsize)2 << below(29);
    for (gsize i = 0; i < samples.count; i++)
        samples.at[i] = 1 + (double)below(range);
    return samples;
}

static double median(const Samples *samples) { return stats_median(samples->at, samples->count); }
static double spread(const Samples *samples) { return stats_spread(samples->at, samples->count); }

/* The sample that would stand at this place, found by counting and not by sorting. */
static double ranked(const Samples *samples, gsize place) {
    double least = INFINITY;
    for (gsize i = 0; i < samples->count; i++) {
        gsize within = 0;
        for (gsize j = 0; j < samples->count; j++)
            within += samples->at[j] <= samples->at[i];
        least = within > place ? fmin(least, samples->at[i]) : least;
    }
    return least;
}

static double quartile(const Samples *samples, gsize which) {
    gsize quarters = which * (samples->count - 1), part = quarters % 4;
    return (ranked(samples, quarters / 4) * (double)(4 - part) +
            ranked(samples, (quarters + 3) / 4) * (double)part) /
           4;
}

static void test_definitions(void) {
    for (int round = 0; round < ROUNDS; round++) {
        Samples samples = random_samples(), before = samples;
        g_assert_cmpfloat(median(&samples), ==, quartile(&samples, 2));
        g_assert_cmpfloat(spread(&samples), ==,
                          (quartile(&samples, 3) - quartile(&samples, 1)) / 2 / quartile(&samples, 2));
        for (gsize i = 0; i < samples.count; i++)
            g_assert_cmpfloat(samples.at[i], ==, before.at[i]);
    }
}

static void test_order_and_units(void) {
    for (int round = 0; round < ROUNDS; round++) {
        Samples samples = random_samples(), other = {samples.count};
        double unit = ldexp(g_test_rand_bit() ? 1 : -1, g_test_rand_int_range(-200, 200));
        for (gsize i = 0; i < samples.count; i++) {
            gsize place = below(i + 1);
            other.at[i] = other.at[place];
            other.at[place] = unit * samples.at[i];
        }
        g_assert_cmpfloat(median(&other), ==, unit * median(&samples));
        g_assert_cmpfloat(spread(&other), ==, spread(&samples));
    }
}

/* Disturbed samples cannot draw the median out of the range of the rest, while they are fewer. */
static void test_outliers(void) {
    for (int round = 0; round < ROUNDS; round++) {
        Samples samples = random_samples();
        Samples sound = {samples.count - below((samples.count + 1) / 2)};
        memcpy(sound.at, samples.at, sizeof sound.at);
        double wild = (const double[]){1e300, -1e300, INFINITY, 0}[below(4)];
        for (gsize i = sound.count; i < samples.count; i++)
            samples.at[i] = wild;
        g_assert_cmpfloat(median(&samples), >=, ranked(&sound, 0));
        g_assert_cmpfloat(median(&samples), <=, ranked(&sound, sound.count - 1));
    }
}

static void test_no_figure_from_nan(void) {
    for (int round = 0; round < ROUNDS; round++) {
        Samples samples = random_samples();
        samples.at[below(samples.count)] = NAN;
        g_assert_true(isnan(median(&samples)) && isnan(spread(&samples)));
    }
}

static double any_double(void) {
    static const double edges[] = {0, 0.1, 9999999.5, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, INFINITY, NAN};
    double fraction = g_test_rand_double_range(-1, 1);
    return below(4) == 0
               ? copysign(edges[below(G_N_ELEMENTS(edges))], fraction)
               : ldexp(fraction, g_test_rand_bit() ? (int)below(64) : g_test_rand_int_range(-1000, 1000));
}

/* What JSON must escape, other characters of every length, and now and then a byte that is none. */
static char *any_text(void) {
    GString *text = g_string_new(NULL);
    for (gsize length = below(12); length > 0; length--) {
        gunichar character = 1 + (gunichar)below((gsize)0x20 << below(16));
        if (below(4) == 0)
            g_string_append_c(text, "\"\\/\n\t,}]u\xff"[below(10)]);
        else if (g_unichar_validate(character))
            g_string_append_unichar(text, character);
    }
    return g_string_free(text, FALSE);
}

static ResultFile *load(const char *path) {
    g_autoptr(GError) error = NULL;
    ResultFile *file = result_file_load(path, &error);
    g_assert_no_error(error);
    return file;
}

static ResultFile *through_a_file(const ResultFile *file) {
    g_assert_true(result_file_save(file, "saved.json", NULL));
    return load("saved.json");
}

static Result *add_result(ResultFile *file) {
    Result *result = result_new(file, result_kinds()->pdata[below(result_kinds()->len)]);
    text_set(&result->benchmark, "b");
    text_set(&result->variant, "v");
    return result;
}

static double any_count(void) { return floor(g_test_rand_double() * ldexp(1, (int)below(48))); }

static void test_figures_and_texts(void) {
    for (int round = 0; round < ROUNDS / 4; round++) {
        g_autoptr(ResultFile) file = result_file_new();
        g_autofree char *text = any_text(), *valid = g_utf8_make_valid(text, -1);
        Result *result = add_result(file);
        double value = result->throughput.spread = any_double(),
               count = result->throughput.threads = any_count();
        result->throughput.present = true;
        text_set(&result->reason, text);

        g_autoptr(ResultFile) loaded = through_a_file(file);
        g_autoptr(cJSON) saved = json_load("saved.json");
        const Result *again = loaded->results->pdata[0];
        g_assert_cmpstr(again->reason, ==, valid);
        g_assert_cmpfloat(again->throughput.threads, ==, count);
        g_assert_true(isfinite(value) == has_key(saved, "results.0.throughput.spread"));
        g_assert_true(!isfinite(value) == !!isnan(again->throughput.spread));
        if (!isfinite(value))
            continue;
        result_round(result);
        g_assert_cmpfloat(again->throughput.spread, ==, result->throughput.spread);
        g_assert_cmpfloat(fabs(again->throughput.spread - value), <=, 5.000001e-7 * fabs(value));
    }
}

/* One that a GPU could give, with the digits that a file keeps. */
static double any_figure(void) { return figure_rounded(ldexp(1 + g_test_rand_double(), (int)below(80) - 40)); }

/* Names with these indices come in the order in which a file is read. */
static char *any_name(gsize index) {
    g_autofree char *text = any_text();
    return g_strdup_printf("%zu%s", index, text);
}

static void fill(const Member *members, gpointer record);

static void fill_array(const Member *member, GArray *array) {
    for (gsize count = below(4); array->len < count;) {
        g_autofree char *name = any_name(array->len);
        if (member->type == MEMBER_NUMBERS) {
            g_array_append_vals(array, &(double){below(4) ? any_figure() : NAN}, 1);
        } else if (member->type == MEMBER_NAMED_NUMBERS) {
            named_number_add(array, name, any_figure());
        } else {
            gpointer record = record_append(member->schema, array);
            fill(member->schema->members, record);
            if (member->type == MEMBER_NAMED_RECORDS)
                text_set(record, name);
        }
    }
}

static GStrv any_texts(void) {
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (gsize count = below(3); count > 0; count--) {
        g_autofree char *text = any_text(), *valid = g_utf8_make_valid(text, -1);
        g_strv_builder_add(texts, valid);
    }
    return g_strv_builder_end(texts);
}

/* Leaves a quarter of the members absent. */
static void fill(const Member *members, gpointer record) {
    for (const Member *member = members; member->key; member++) {
        gpointer at = G_STRUCT_MEMBER_P(record, member->offset);
        if (below(4) == 0)
            continue;
        switch (member->type) {
        case MEMBER_FIGURE: *(double *)at = any_figure(); break;
        case MEMBER_COUNT: *(double *)at = any_count(); break;
        case MEMBER_TEXT: text_take(at, any_name(0)); break;
        case MEMBER_FLAG: *(bool *)at = true; break;
        case MEMBER_STATED: *(Stated *)at = stated(g_test_rand_bit()); break;
        case MEMBER_NAME: *(unsigned *)at = (unsigned)below(g_strv_length((char **)member->names)); break;
        case MEMBER_TEXTS: *(GStrv *)at = any_texts(); break;
        case MEMBER_RECORD:
            *(bool *)at = true;
            fill(member->schema->members, at);
            break;
        default: fill_array(member, *(GArray **)at);
        }
    }
}

static void fill_result(Result *result) {
    fill(RESULT_HEAD_SCHEMA.members, result);
    fill(RESULT_SCHEMA.members, result);
    for (gsize count = below(4); result->params->len < count;) {
        g_autofree char *name = any_name(result->params->len), *word = any_text();
        result_add_param(result, &SOURCE_PARAM, name, word, g_test_rand_bit() ? any_count() : NAN);
    }
    EACH (const Metric, metric, metrics_all())
        result_add_figure(result, metric, g_test_rand_bit() ? any_figure() : NAN, NULL, 0);
}

static void assert_same_number(double a, double b) { g_assert_true(a == b || (isnan(a) && isnan(b))); }

static void assert_same(const Member *members, gconstpointer a, gconstpointer b);

static void assert_same_array(const Member *member, const GArray *a, const GArray *b) {
    g_assert_cmpuint(a->len, ==, b->len);
    for (guint i = 0; i < a->len; i++)
        if (member->type == MEMBER_NUMBERS) {
            assert_same_number(g_array_index(a, double, i), g_array_index(b, double, i));
        } else if (member->type == MEMBER_NAMED_NUMBERS) {
            g_assert_cmpstr(g_array_index(a, NamedNumber, i).name, ==, g_array_index(b, NamedNumber, i).name);
            g_assert_cmpfloat(g_array_index(a, NamedNumber, i).value, ==,
                              g_array_index(b, NamedNumber, i).value);
        } else {
            assert_same(member->schema->members, a->data + i * member->schema->size,
                        b->data + i * member->schema->size);
        }
}

static void assert_same(const Member *members, gconstpointer a, gconstpointer b) {
    for (const Member *member = members; member->key; member++) {
        gconstpointer x = G_STRUCT_MEMBER_P(a, member->offset), y = G_STRUCT_MEMBER_P(b, member->offset);
        switch (member->type) {
        case MEMBER_FIGURE:
        case MEMBER_COUNT: assert_same_number(*(const double *)x, *(const double *)y); break;
        case MEMBER_TEXT: g_assert_cmpstr(*(char *const *)x, ==, *(char *const *)y); break;
        case MEMBER_FLAG: g_assert_cmpint(*(const bool *)x, ==, *(const bool *)y); break;
        case MEMBER_STATED:
        case MEMBER_NAME: g_assert_cmpuint(*(const unsigned *)x, ==, *(const unsigned *)y); break;
        case MEMBER_TEXTS: g_assert_cmpstrv(*(const GStrv *)x, *(const GStrv *)y); break;
        case MEMBER_RECORD:
            g_assert_cmpint(*(const bool *)x, ==, *(const bool *)y);
            assert_same(member->schema->members, x, y);
            break;
        default: assert_same_array(member, *(GArray *const *)x, *(GArray *const *)y);
        }
    }
}

static void assert_same_result(const Result *a, const Result *b) {
    assert_same(RESULT_HEAD_SCHEMA.members, a, b);
    assert_same(RESULT_SCHEMA.members, a, b);
    g_assert_true(a->kind == b->kind);
    g_assert_cmpuint(a->params->len, ==, b->params->len);
    EACH_IN (const Param, param, a->params) {
        g_assert_cmpstr(result_param(b, param->name)->text, ==, param->text);
        assert_same_number(result_param(b, param->name)->number, param->number);
    }
    EACH (const Metric, metric, metrics_all())
        assert_same_number(result_value(a, metric), result_value(b, metric));
}

static void test_whole_files(void) {
    for (int round = 0; round < ROUNDS / 10; round++) {
        g_autoptr(ResultFile) file = result_file_new();
        fill(FILE_SCHEMA.members, file);
        for (gsize results = below(4); results > 0; results--)
            fill_result(add_result(file));
        g_autoptr(ResultFile) once = through_a_file(file);
        g_autofree char *saved = get_file("saved.json");
        assert_same(FILE_SCHEMA.members, file, once);
        g_assert_cmpuint(once->results->len, ==, file->results->len);
        for (guint i = 0; i < file->results->len; i++)
            assert_same_result(file->results->pdata[i], once->results->pdata[i]);
        g_assert_true(result_file_save(once, "again.json", NULL));
        g_autofree char *again = get_file("again.json");
        g_assert_cmpstr(again, ==, saved);

        /* No file that was cut short may pass for a shorter run. */
        saved[below(strlen(g_strchomp(saved)))] = '\0';
        put_file("cut.json", saved);
        g_assert_null(result_file_load("cut.json", NULL));
    }
}

/* An object may gain members, such as an empty list of code. */
static void assert_kept(const cJSON *item, const cJSON *again, const char *path) {
    if (!again || (cJSON_IsArray(item) && cJSON_GetArraySize(item) != cJSON_GetArraySize(again)) ||
        (!item->child && !cJSON_Compare(item, again, TRUE)))
        g_error("%s was %.500s, and is %.500s", path, cJSON_PrintUnformatted(item),
                again ? cJSON_PrintUnformatted(again) : "lost");
    const cJSON *child = NULL, *next = again->child;
    guint index = 0;
    cJSON_ArrayForEach (child, item) {
        g_autofree char *own =
            child->string ? g_strjoin(".", path, child->string, NULL) : g_strdup_printf("%s.%u", path, index++);
        assert_kept(child, child->string ? cJSON_GetObjectItemCaseSensitive(again, child->string) : next, own);
        next = next ? next->next : NULL;
    }
}

static void test_kept_files(void) {
    for (const char *const *place =
             (const char *[]){"results/*.json", "results/published/*.json", "tests/cases/released.json", NULL};
         *place; place++) {
        g_autofree char *parent = g_path_get_dirname(*place), *pattern = g_path_get_basename(*place),
                        *folder = g_build_filename(g_getenv("G_TEST_SRCDIR"), parent, NULL);
        g_autoptr(GPtrArray) names = folder_names(folder);
        guint files = 0;
        EACH (const char, name, names) {
            if (!g_pattern_match_simple(pattern, name))
                continue;
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_autoptr(ResultFile) file = load(path);
            g_assert_true(result_file_save(file, "saved.json", NULL));
            g_autoptr(cJSON) before = json_load(path), after = json_load("saved.json");
            assert_kept(before, after, name);
            files++;
        }
        g_assert_cmpuint(files, >, 0);
    }
}

static void test_what_is_left_out(void) {
    g_autoptr(ResultFile) file = result_file_new();
    Result *result = add_result(file);
    result_add_figure(result, &PER_CLOCK, NAN, NULL, 0);
    text_set(&result->reason, "caf\xe9");
    g_autoptr(ResultFile) loaded = through_a_file(file);
    g_autoptr(cJSON) saved = json_load("saved.json");
    assert_same_result(result, loaded->results->pdata[0]);
    g_assert_false(has_key(saved, "results.0.ops_per_clock_per_sm"));
    g_assert_cmpstr(text_at(saved, "results.0.reason"), ==, "caf\uFFFD");

    g_autofree char *public = without_paths("-I/home/me/inc a / b x/y /home/me/f.cu:3");
    g_assert_cmpstr(public, ==, "-Iinc a / b x/y f.cu:3");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    kinds_register();
    g_test_add_func("/statistics/definitions", test_definitions);
    g_test_add_func("/statistics/order-and-units", test_order_and_units);
    g_test_add_func("/statistics/outliers", test_outliers);
    g_test_add_func("/statistics/no-figure-from-nan", test_no_figure_from_nan);
    g_test_add_func("/round-trip/figures-and-texts", test_figures_and_texts);
    g_test_add_func("/round-trip/whole-files", test_whole_files);
    g_test_add_func("/round-trip/what-is-left-out", test_what_is_left_out);
    g_test_add_func("/round-trip/kept-files", test_kept_files);
    return support_run();
}
