#include "figures.h"
#include "print.h"

#define HOME "tests/trust/figures"

/* nvcc takes as long to start as to compile a few variants. */
enum { UNIT_VARIANTS = 14 };

typedef struct {
    char *source, *object;
    GError *error;
} Unit;

typedef struct {
    const Options *options;
    char *headers, *arch;
    GArray *units;
} Build;

static void unit_clear(Unit *unit) {
    g_free(unit->source);
    g_free(unit->object);
    g_clear_error(&unit->error);
}

static bool save_benchmarks(const Options *options, const GPtrArray *sections, GError **error) {
    EACH (const Section, section, sections) {
        g_autofree char *name = g_strdup_printf(BENCHMARKS "/%s.cu", section->stem),
                        *text = print_benchmark(section);
        if (!folder_save(options, name, text, error))
            return false;
    }
    return true;
}

static cJSON *describe(const Section *section, const char *variant) {
    cJSON *subject = cJSON_CreateObject();
    cJSON_AddStringToObject(subject, "name", section->name);
    cJSON_AddStringToObject(subject, "benchmark", section->stem);
    cJSON_AddStringToObject(subject, "variant", variant);
    cJSON_AddBoolToObject(subject, "is_atomic", section->is_atomic);
    cJSON *params = cJSON_AddObjectToObject(subject, "params");
    EACH (const Setting, setting, section->settings)
        cJSON_AddStringToObject(params, setting->name, setting->value);
    return subject;
}

static char *save_manifest(const Options *options, const GPtrArray *sections, GError **error) {
    g_autoptr(cJSON) manifest = cJSON_CreateObject();
    cJSON_AddBoolToObject(manifest, "whole", !*options->patterns);
    cJSON *subjects = cJSON_AddArrayToObject(manifest, "subjects");
    guint functions = 0, atomics = 0;
    EACH (const Section, section, sections) {
        EACH (const char, variant, section->variants)
            cJSON_AddItemToArray(subjects, describe(section, variant));
        *(section->is_atomic ? &atomics : &functions) += section->variants->len;
    }
    g_autofree char *text = cJSON_Print(manifest);
    return folder_save(options, MANIFEST, text, error)
               ? g_strdup_printf("%u functions and %u atomics in %u benchmarks\n", functions, atomics,
                                 sections->len)
               : NULL;
}

/* How many sections from `first` on go into one unit. */
static guint unit_length(const GPtrArray *sections, guint first) {
    const Section *const *all = (const Section *const *)sections->pdata;
    guint end = first;
    for (guint variants = 0;
         end < sections->len && variants < UNIT_VARIANTS && g_str_equal(all[end]->family, all[first]->family);
         end++)
        variants += all[end]->variants->len;
    return end - first;
}

static bool save_units(const Build *build, const GPtrArray *sections, GError **error) {
    for (guint first = 0, count = 0; first < sections->len; first += count) {
        count = unit_length(sections, first);
        const Section *const *some = (const Section *const *)sections->pdata + first;
        Unit unit = {g_strdup_printf("units/%s.cu", some[0]->stem),
                     g_strdup_printf("units/%s.o", some[0]->stem)};
        g_array_append_val(build->units, unit);
        g_autofree char *text = print_unit(some, count);
        if (!folder_save(build->options, unit.source, text, error))
            return false;
    }
    return true;
}

static void compile(guint index, gpointer data) {
    const Build *build = data;
    Unit *unit = &g_array_index(build->units, Unit, index);
    run_program(build->options->folder,
                (const char *[]){build->options->nvcc, "-std=c++17", "-O2", build->arch, "-I", build->headers,
                                 "-c", unit->source, "-o", unit->object, NULL},
                NULL, &unit->error);
}

static bool link_units(const Build *build, GError **error) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, build->options->nvcc, build->arch, "--no-device-link", "-o", PLAIN_PROGRAM,
                            NULL);
    EACH_IN (const Unit, unit, build->units) {
        if (unit->error)
            return FAIL(error, ERROR_INPUT, "%s", unit->error->message);
        g_strv_builder_add(command, unit->object);
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    return run_program(build->options->folder, (const char *const *)argv, NULL, error);
}

static bool build_plain(const Options *options, const GPtrArray *sections, GError **error) {
    g_autofree char *headers = g_build_filename(options->tree, HOME, "plain", NULL),
                    *arch = g_strconcat("-arch=", options->arch, NULL);
    g_autoptr(GArray) units = g_array_new(FALSE, FALSE, sizeof(Unit));
    g_array_set_clear_func(units, (GDestroyNotify)unit_clear);
    Unit host = {g_build_filename(headers, "main.cu", NULL), g_strdup("units/main.o")};
    g_array_append_val(units, host);
    Build build = {options, headers, arch, units};
    if (!save_units(&build, sections, error))
        return false;
    parallel_for(units->len, compile, &build);
    return link_units(&build, error);
}

char *prepare(const Options *options, GError **error) {
    g_autofree char *subjects = g_build_filename(options->tree, HOME, "subjects", NULL);
    g_autoptr(GPtrArray) sections = sections_read(subjects, options->patterns, error);
    if (!sections)
        return NULL;
    folder_forget_figures(options);
    return save_benchmarks(options, sections, error) && build_plain(options, sections, error)
               ? save_manifest(options, sections, error)
               : NULL;
}
