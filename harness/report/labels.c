#include "report/labels.h"

#include <string.h>

enum { LABEL_CHARACTERS = 48 };

static char *shortened(const char *text) {
    g_autofree char *plain = g_strstrip(plain_text(text));
    return g_utf8_substring(plain, 0, MIN(LABEL_CHARACTERS, g_utf8_strlen(plain, -1)));
}

static char *file_name(const Series *series) {
    g_autofree char *name = g_filename_display_basename(series->path);
    name[strlen(name) - (g_str_has_suffix(name, ".json") ? strlen(".json") : 0)] = '\0';
    return shortened(name);
}

static char *own_label(const Series *series) {
    const char *name = series->file->device.name;
    name += g_str_has_prefix(name, "NVIDIA ") ? strlen("NVIDIA ") : 0;
    if (series_is_from(series, ORIGIN_COMPILED) || g_str_equal(name, "no GPU"))
        name = series->arch;
    return *name ? shortened(name) : file_name(series);
}

static char *arch_part(const Series *series) { return shortened(series->arch); }
static char *number_part(const Series *series) { return g_strdup_printf("%u", series->number + 1); }

/* Adds a part to the labels that are alike, where that part tells them apart. */
static void tell_apart(const GPtrArray *all, char *(*part_of)(const Series *)) {
    g_autoptr(GPtrArray) labels = texts_new();
    EACH (const Series, series, all) {
        g_autofree char *part = part_of(series);
        bool needed = false;
        EACH (const Series, other, all) {
            g_autofree char *others = part_of(other);
            needed |= g_str_equal(series->label, other->label) && !g_str_equal(part, others);
        }
        g_ptr_array_add(labels,
                        needed ? g_strdup_printf("%s (%s)", series->label, part) : g_strdup(series->label));
    }
    EACH (Series, series, all) {
        g_free(series->label);
        series->label = g_strdup(labels->pdata[series->number]);
    }
}

bool labels_assign(const GPtrArray *all, const GPtrArray *files, char *const *labels, GError **error) {
    guint given = labels ? g_strv_length((char **)labels) : 0;
    if (given > files->len)
        return FAIL(error, ERROR_INPUT, "there are more labels (%u) than files (%u)", given, files->len);
    EACH (Series, series, all) {
        guint index = 0;
        g_ptr_array_find((GPtrArray *)files, series->file, &index);
        series->label = index < given && *labels[index] ? shortened(labels[index]) : own_label(series);
    }
    tell_apart(all, file_name);
    tell_apart(all, arch_part);
    tell_apart(all, number_part);
    return true;
}

const Series *baseline_among(const GPtrArray *all, const char *wanted, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    EACH (const Series, series, all) {
        if (wanted ? g_str_equal(wanted, series->label) || g_str_equal(wanted, series->path)
                   : series_is_from(series, ORIGIN_MEASURED))
            return series;
        g_ptr_array_add(known, series->label);
        g_ptr_array_add(known, (gpointer)series->path);
    }
    if (!wanted)
        return all->pdata[0];
    fail_unknown(error, "baseline", wanted, known);
    return NULL;
}
