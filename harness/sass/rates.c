#include "sass/rates.h"

#include "base/paths.h"

#include <string.h>

#define UNIT "unit "

typedef struct {
    GHashTable *matches; /* by mnemonic, of those that were asked about */
    GHashTable *values;  /* by architecture */
} RateGroup;

typedef struct {
    GStrv names; /* in the file's order */
    GHashTable *groups;
} Rates;

/* A key is a list of architectures with spaces between. The first to name one holds. */
static RateGroup *group_read(GKeyFile *file, const char *name) {
    RateGroup group = {g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(NULL, NULL)};
    g_auto(GStrv) keys = g_key_file_get_keys(file, name, NULL, NULL);
    for (char **key = keys; *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, name, *key, NULL);
        g_auto(GStrv) archs = g_strsplit(*key, " ", 0);
        for (char **arch = archs; *arch; arch++) {
            gpointer number = GINT_TO_POINTER(g_ascii_strtoll(*arch, NULL, 10));
            if (number && !g_hash_table_contains(group.values, number))
                g_hash_table_insert(group.values, number, g_strdup(value));
        }
    }
    return g_memdup2(&group, sizeof group);
}

static const Rates *rates(void) {
    static Rates loaded;
    if (loaded.names)
        return &loaded;
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *path = g_build_filename(paths_bench(), "rates.ini", NULL);
    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    loaded = (Rates){g_key_file_get_groups(file, NULL), g_hash_table_new(g_str_hash, g_str_equal)};
    for (char **name = loaded.names; *name; name++)
        g_hash_table_insert(loaded.groups, *name, group_read(file, *name));
    return &loaded;
}

static const char *value_for(const char *name, int arch) {
    const RateGroup *group = g_hash_table_lookup(rates()->groups, name);
    const char *value = group ? g_hash_table_lookup(group->values, GINT_TO_POINTER(arch)) : NULL;
    return value ? value : "";
}

double documented_rate(const char *row, int arch) { return g_ascii_strtod(value_for(row, arch), NULL); }
const char *rates_citation(int arch) { return value_for("citations", arch); }

GPtrArray *rates_rows(void) {
    GPtrArray *rows = g_ptr_array_new();
    for (char **name = rates()->names; *name; name++)
        if (!g_str_has_prefix(*name, UNIT) && !g_str_equal(*name, "citations"))
            g_ptr_array_add(rows, *name);
    return rows;
}

static bool covers(const char *row, const char *mnemonic) {
    GHashTable *matches = ((const RateGroup *)g_hash_table_lookup(rates()->groups, row))->matches;
    if (!g_hash_table_contains(matches, mnemonic))
        g_hash_table_insert(matches, g_strdup(mnemonic), GINT_TO_POINTER(mnemonic_in_rate_row(mnemonic, row)));
    return g_hash_table_lookup(matches, mnemonic) != NULL;
}

static double clocks_in_row(const InstructionCounts *loop, const char *row, int arch) {
    double rate = documented_rate(row, arch), count = 0;
    if (!(rate > 0))
        return 0;
    g_autoptr(GList) present = g_hash_table_get_keys(loop->mix);
    for (const GList *mnemonic = present; mnemonic; mnemonic = mnemonic->next)
        count += covers(row, mnemonic->data) ? count_of(loop, mnemonic->data) : 0;
    return count / rate;
}

/* A row is a limit by itself, and so is a unit, whose rows take turns. Of equals, the first in the file binds.
 */
Ceiling rates_ceiling(const InstructionCounts *loop, int arch) {
    Ceiling ceiling = {0};
    double longest = 0;
    for (char *const *group = rates()->names; *group; group++) {
        bool is_unit = g_str_has_prefix(*group, UNIT);
        g_auto(GStrv) rows = g_strsplit(is_unit ? value_for(*group, arch) : *group, " ", 0);
        double clocks = 0;
        for (char **row = rows; *row; row++)
            clocks += clocks_in_row(loop, *row, arch);
        if (clocks > longest) {
            longest = clocks;
            ceiling = (Ceiling){1 / clocks, *group + (is_unit ? strlen(UNIT) : 0)};
        }
    }
    return ceiling;
}
