#include "catalog/rates.h"

#include "base/paths.h"

#include <string.h>

typedef struct {
    GKeyFile *file;
    GStrv groups;
    GHashTable *opcodes; /* a GRegex for each row that has them */
} Rates;

static const Rates *rates(void) {
    static Rates *loaded;
    if (g_once_init_enter(&loaded)) {
        Rates own = {g_key_file_new(), NULL, g_hash_table_new(g_str_hash, g_str_equal)};
        g_autofree char *path = g_build_filename(paths_bench(), "rates.ini", NULL);
        g_key_file_load_from_file(own.file, path, G_KEY_FILE_NONE, NULL);
        own.groups = g_key_file_get_groups(own.file, NULL);
        for (char **row = own.groups; *row; row++) {
            g_autofree char *pattern = g_key_file_get_value(own.file, *row, "opcodes", NULL);
            if (pattern)
                g_hash_table_insert(own.opcodes, *row, g_regex_new(pattern, G_REGEX_ANCHORED, 0, NULL));
        }
        g_once_init_leave(&loaded, g_memdup2(&own, sizeof own));
    }
    return loaded;
}

/* The value whose key, a list of architectures with spaces between, holds this one. */
static const char *value_for(const char *group, int arch) {
    g_auto(GStrv) keys = g_key_file_get_keys(rates()->file, group, NULL, NULL);
    g_autofree char *name = g_strdup_printf("%d", arch);
    for (char **key = keys; key && *key; key++) {
        g_auto(GStrv) archs = g_strsplit(*key, " ", 0);
        if (g_strv_contains((const char *const *)archs, name)) {
            g_autofree char *value = g_key_file_get_value(rates()->file, group, *key, NULL);
            return g_intern_string(value);
        }
    }
    return "";
}

double documented_rate(const char *row, int arch) { return g_ascii_strtod(value_for(row, arch), NULL); }
const char *rates_citation(int arch) { return value_for("citations", arch); }

static double clocks_in_row(const Tally *loop, const char *row, int arch) {
    const GRegex *opcodes = g_hash_table_lookup(rates()->opcodes, row);
    double rate = documented_rate(row, arch), count = 0;
    g_autoptr(GList) present = g_hash_table_get_keys(loop->mix);
    for (const GList *opcode = present; opcode && opcodes; opcode = opcode->next)
        count += g_regex_match(opcodes, opcode->data, 0, NULL) ? tally_count(loop, opcode->data) : 0;
    return rate > 0 ? count / rate : 0;
}

/* A row is a limit by itself, and so is a unit, whose rows take turns. Of equals, the first in the file binds.
 */
Ceiling rates_ceiling(const Tally *loop, int arch) {
    Ceiling ceiling = {0};
    double longest = 0;
    for (char *const *group = rates()->groups; *group; group++) {
        bool is_unit = g_str_has_prefix(*group, "unit ");
        g_auto(GStrv) rows = g_strsplit(is_unit ? value_for(*group, arch) : *group, " ", 0);
        double clocks = 0;
        for (char **row = rows; *row; row++)
            clocks += clocks_in_row(loop, *row, arch);
        if (clocks > longest) {
            longest = clocks;
            ceiling = (Ceiling){1 / clocks, *group + (is_unit ? strlen("unit ") : 0)};
        }
    }
    return ceiling;
}
