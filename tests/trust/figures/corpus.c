#include "corpus.h"

#include "../json.h"

#include <string.h>

#define NEVER_REUSE "// plain: never reuse operands"

static const char *const NEEDED_SETTINGS[] = {"space", "addresses", "threads", NULL},
                         *const OTHER_SETTINGS[] = {"keys", "lanes", "stride", "result", NULL};

static void range_free(Range *range) {
    g_free(range->operand);
    g_free(range->low);
    g_free(range->high);
    g_free(range);
}

static void setting_free(Setting *setting) {
    g_free(setting->name);
    g_free(setting->value);
    g_free(setting);
}

static void section_free(Section *section) {
    g_free(section->family);
    g_free(section->name);
    g_free(section->stem);
    g_free(section->preamble);
    g_free(section->text);
    g_free(section->domain);
    g_ptr_array_unref(section->ranges);
    g_ptr_array_unref(section->settings);
    g_ptr_array_unref(section->variants);
    g_free(section);
}

/* What stands in the brackets of each such statement. */
static GPtrArray *statements(const char *text, const char *macro) {
    g_autofree char *pattern = g_strdup_printf("^%s\\(\"?(.*?)\"?\\)$", macro);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_MULTILINE, 0);
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        g_ptr_array_add(found, g_strdup(parts[i]));
    return found;
}

static bool read_ranges(Section *section, GError **error) {
    g_auto(GStrv) items = g_strsplit(section->domain, ", ", 0);
    for (char **item = items; *item; item++) {
        g_auto(GStrv) parts = g_regex_split_simple("^(\\w+)=(?:each )?(\\S+)\\.\\.(\\S+)$", *item, 0, 0);
        if (g_strv_length(parts) < 4)
            return FAIL(error, ERROR_INPUT, "'%s' is not like x=1..2", *item);
        Range *range = g_new(Range, 1);
        *range = (Range){g_strdup(parts[1]), g_strdup(parts[2]), g_strdup(parts[3])};
        g_ptr_array_add(section->ranges, range);
    }
    return true;
}

static bool read_settings(Section *section, const char *whole, GError **error) {
    g_autoptr(GPtrArray) sweeps = statements(whole, "WM_SWEEP");
    guint needed = 0;
    EACH (const char, sweep, sweeps) {
        g_auto(GStrv) parts = g_strsplit(sweep, ", ", 0);
        if (g_strv_length(parts) != 2 ||
            !(g_strv_contains(NEEDED_SETTINGS, parts[0]) || g_strv_contains(OTHER_SETTINGS, parts[0])))
            return FAIL(error, ERROR_INPUT,
                        "WM_SWEEP(%s) is not one value of a setting that the plain kernel knows", sweep);
        needed += g_strv_contains(NEEDED_SETTINGS, parts[0]) ? 1 : 0;
        Setting *setting = g_new(Setting, 1);
        *setting = (Setting){g_strdup(parts[0]), g_strdup(parts[1])};
        g_ptr_array_add(section->settings, setting);
    }
    section->is_atomic = sweeps->len > 0;
    return !section->is_atomic || needed == G_N_ELEMENTS(NEEDED_SETTINGS) - 1 ||
           FAIL(error, ERROR_INPUT, "an atomic states its space, addresses and threads");
}

static bool read_statements(Section *section, GError **error) {
    g_autofree char *whole = g_strconcat(section->preamble, section->text, NULL);
    g_autoptr(GPtrArray) domains = statements(whole, "WM_TIMED_DOMAIN");
    if (domains->len != 1 || !section->variants->len)
        return FAIL(error, ERROR_INPUT, "a section has one WM_TIMED_DOMAIN, and at least one WM_VARIANT");
    section->domain = g_strdup(domains->pdata[0]);
    section->may_reuse = !strstr(whole, NEVER_REUSE);
    return read_ranges(section, error) && read_settings(section, whole, error);
}

static Section *section_new(const char *family, const char *title, const char *preamble, const char *text) {
    Section *section = g_new(Section, 1);
    *section = (Section){.family = g_strdup(family),
                         .name = g_strconcat(family, "/", title, NULL),
                         .stem = g_strconcat(family, "-", title, NULL),
                         .preamble = g_strdup(preamble),
                         .text = g_strdup(text),
                         .ranges = g_ptr_array_new_with_free_func((GDestroyNotify)range_free),
                         .settings = g_ptr_array_new_with_free_func((GDestroyNotify)setting_free),
                         .variants = statements(text, "WM_VARIANT")};
    return section;
}

static bool read_family(GPtrArray *sections, const char *folder, const char *file, char *const *patterns,
                        GError **error) {
    g_autofree char *path = g_build_filename(folder, file, NULL), *text = read_text(path, LARGEST_FILE, error),
                    *family = g_strndup(file, strcspn(file, "."));
    if (!text)
        return false;
    /* After the preamble, titles and texts take turns. */
    g_auto(GStrv) parts = g_regex_split_simple("^WM_BENCHMARK\\(\"(\\w+)\"\\)\n", text, G_REGEX_MULTILINE, 0);
    for (guint i = 1; i + 1 < g_strv_length(parts); i += 2) {
        Section *section = section_new(family, parts[i], parts[0], parts[i + 1]);
        g_ptr_array_add(sections, section);
        if (!read_statements(section, error)) {
            g_prefix_error(error, "%s: ", section->name);
            return false;
        }
        if (!is_selected(section->name, patterns))
            g_ptr_array_remove(sections, section);
    }
    return true;
}

GPtrArray *sections_read(const char *folder, char *const *patterns, GError **error) {
    g_autoptr(GPtrArray) files = folder_names(folder),
                         sections = g_ptr_array_new_with_free_func((GDestroyNotify)section_free);
    EACH (const char, file, files)
        if (g_str_has_suffix(file, ".cu") && !read_family(sections, folder, file, patterns, error))
            return NULL;
    if (!sections->len)
        return FAIL_NULL(error, ERROR_INPUT, "no subject in %s matches: their names are like loops/gcd",
                         folder);
    return g_steal_pointer(&sections);
}

bool is_selected(const char *name, char *const *patterns) {
    g_autofree char *family = g_strndup(name, strcspn(name, "/"));
    for (char *const *pattern = patterns; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, name) || g_pattern_match_simple(*pattern, family))
            return true;
    return !*patterns;
}
