#include "catalog/rates.h"

#include "base/paths.h"

#include <string.h>

typedef struct {
    GRegex *opcodes;     /* NULL if it names none */
    GHashTable *matches; /* by opcode, of those that were asked about */
    GHashTable *values;  /* by architecture */
} Group;

typedef struct {
    GStrv names; /* in the file's order */
    GHashTable *groups;
} Rates;

/* A key is "opcodes", or a list of architectures with spaces between. The first to name one holds. */
static Group *group_read(GKeyFile *file, const char *name) {
    Group group = {NULL, g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(NULL, NULL)};
    g_auto(GStrv) keys = g_key_file_get_keys(file, name, NULL, NULL);
    for (char **key = keys; *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, name, *key, NULL);
        g_auto(GStrv) archs = g_strsplit(*key, " ", 0);
        if (g_str_equal(*key, "opcodes"))
            group.opcodes = g_regex_new(value, G_REGEX_ANCHORED, 0, NULL);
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
    const Group *group = g_hash_table_lookup(rates()->groups, name);
    const char *value = group ? g_hash_table_lookup(group->values, GINT_TO_POINTER(arch)) : NULL;
    return value ? value : "";
}

double documented_rate(const char *row, int arch) { return g_ascii_strtod(value_for(row, arch), NULL); }
const char *rates_citation(int arch) { return value_for("citations", arch); }

static bool covers(const Group *row, const char *opcode) {
    if (!g_hash_table_contains(row->matches, opcode))
        g_hash_table_insert(row->matches, g_strdup(opcode),
                            GINT_TO_POINTER(g_regex_match(row->opcodes, opcode, 0, NULL)));
    return g_hash_table_lookup(row->matches, opcode) != NULL;
}

static double clocks_in_row(const Tally *loop, const char *name, int arch) {
    const Group *row = g_hash_table_lookup(rates()->groups, name);
    double rate = documented_rate(name, arch), count = 0;
    if (!(rate > 0) || !row->opcodes)
        return 0;
    g_autoptr(GList) present = g_hash_table_get_keys(loop->mix);
    for (const GList *opcode = present; opcode; opcode = opcode->next)
        count += covers(row, opcode->data) ? tally_count(loop, opcode->data) : 0;
    return count / rate;
}

/* A row is a limit by itself, and so is a unit, whose rows take turns. Of equals, the first in the file binds.
 */
Ceiling rates_ceiling(const Tally *loop, int arch) {
    Ceiling ceiling = {0};
    double longest = 0;
    for (char *const *group = rates()->names; *group; group++) {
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
