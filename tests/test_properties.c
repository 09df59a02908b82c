/* What must hold for any input, tried on random ones. A failure prints the seed, which --seed takes. */
#include "base/stats.h"
#include "results/json.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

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

static cJSON *through_a_file(const cJSON *file) {
    g_autoptr(GError) error = NULL;
    g_assert_true(results_save(file, "saved.json", NULL));
    cJSON *loaded = results_load("saved.json", &error);
    g_assert_no_error(error);
    return loaded;
}

static cJSON *empty_file(void) { return cJSON_Parse("{\"format\": 1, \"results\": []}"); }

static void test_figures_and_texts(void) {
    for (int round = 0; round < ROUNDS / 4; round++) {
        g_autoptr(cJSON) file = empty_file();
        g_autofree char *text = any_text(), *valid = g_utf8_make_valid(text, -1);
        double value = any_double(), count = floor(g_test_rand_double() * ldexp(1, (int)below(48)));
        json_put_figure(file, "figure", value);
        json_put_text(file, "text", text);
        cJSON_AddNumberToObject(file, "count", count);

        g_autoptr(cJSON) loaded = through_a_file(file);
        g_assert_cmpstr(json_text(loaded, "text"), ==, valid);
        g_assert_cmpfloat(json_number(loaded, "count"), ==, count);
        g_assert_true(isfinite(value) == (json_get(loaded, "figure") != NULL));
        if (!isfinite(value))
            continue;
        g_assert_cmpfloat(json_number(loaded, "figure"), ==, json_number(file, "figure"));
        g_assert_cmpfloat(fabs(json_number(loaded, "figure") - value), <=, 5.000001e-7 * fabs(value));
    }
}

static cJSON *any_tree(int depth) {
    g_autofree char *text = any_text(), *valid = g_utf8_make_valid(text, -1);
    switch (below(depth > 0 ? 5 : 3)) {
    case 0: return json_figure(ldexp(g_test_rand_double(), (int)below(80) - 40));
    case 1: return cJSON_CreateString(valid);
    case 2: return cJSON_CreateBool(g_test_rand_bit());
    default: break;
    }
    cJSON *tree = g_test_rand_bit() ? cJSON_CreateArray() : cJSON_CreateObject();
    for (gsize members = below(5); members > 0; members--) {
        g_autofree char *name = g_strdup_printf("%zu%s", members, valid);
        cJSON_AddItemToObject(tree, name, any_tree(depth - 1));
    }
    return tree;
}

static void test_whole_files(void) {
    for (int round = 0; round < ROUNDS / 10; round++) {
        g_autoptr(cJSON) file = empty_file();
        for (gsize results = below(4); results > 0; results--) {
            cJSON *result = cJSON_Parse(
                "{\"benchmark\": \"b\", \"variant\": \"v\", \"source\": \"measured\", \"status\": \"ok\"}");
            cJSON_AddItemToObject(result, "more", any_tree(3));
            cJSON_AddItemToArray(cJSON_GetObjectItem(file, "results"), result);
        }
        cJSON_AddItemToObject(file, "more", any_tree(3));
        g_autoptr(cJSON) once = through_a_file(file), twice = through_a_file(once);
        g_assert_true(cJSON_Compare(file, once, TRUE));
        g_autofree char *first = cJSON_Print(once), *second = cJSON_Print(twice),
                        *saved = read_text("saved.json", G_MAXINT, NULL);
        g_assert_cmpstr(first, ==, second);

        /* No file that was cut short may pass for a shorter run. */
        saved[below(strlen(g_strchomp(saved)))] = '\0';
        g_assert_true(write_file("cut.json", saved, -1, NULL));
        g_assert_null(results_load("cut.json", NULL));
    }
}

static void test_what_is_left_out(void) {
    g_autoptr(cJSON) file = empty_file();
    json_put_figure(file, "not_obtained", NAN);
    json_put_text(file, "bytes", "caf\xe9");
    g_autoptr(cJSON) loaded = through_a_file(file);
    g_assert_true(cJSON_Compare(file, loaded, TRUE));
    g_assert_null(json_get(loaded, "not_obtained"));
    g_assert_cmpstr(json_text(loaded, "bytes"), ==, "caf\uFFFD");

    g_autofree char *public = without_paths("-I/home/me/inc a / b x/y /home/me/f.cu:3");
    g_assert_cmpstr(public, ==, "-Iinc a / b x/y f.cu:3");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_autoptr(Scratch) folder = scratch_new(NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    g_test_add_func("/statistics/definitions", test_definitions);
    g_test_add_func("/statistics/order-and-units", test_order_and_units);
    g_test_add_func("/statistics/outliers", test_outliers);
    g_test_add_func("/statistics/no-figure-from-nan", test_no_figure_from_nan);
    g_test_add_func("/round-trip/figures-and-texts", test_figures_and_texts);
    g_test_add_func("/round-trip/whole-files", test_whole_files);
    g_test_add_func("/round-trip/what-is-left-out", test_what_is_left_out);
    return g_test_run();
}
