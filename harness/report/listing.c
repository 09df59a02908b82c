#include "report/listing.h"

#include "report/table.h"

static void add_column(Table *table, const char *name, const char *text) {
    Column *column = table_new_column(table, name, false);
    g_auto(GStrv) lines = g_strsplit(*text ? text : "(none)", "\n", 0);
    for (guint row = 0; lines[row] && (*lines[row] || lines[row + 1]); row++)
        table_set(table, column, row, lines[row]);
}

char *listing_columns(const ResultFile *file, const Section *section, bool across_variants) {
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    g_autoptr(GHashTable) by_heading = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (const Result, result, section->results) {
        const CodeRecord *code = result_code(result, file);
        LabelParts across = across_variants ? LABEL_VARIANT | LABEL_BUILDS : LABEL_BUILDS;
        g_autofree char *what = result_label(section, result, LABEL_ALL & ~across, NULL),
                        *name = result_label(section, result, across, NULL);
        char *heading = g_strconcat(section->name, *what ? ": " : "", what, NULL);
        Table *table = g_hash_table_lookup(by_heading, heading);
        if (!table) {
            g_ptr_array_add(tables, table = table_new(heading));
            if (!across_variants)
                add_column(table, "source", code ? code->source_text : "");
        }
        g_hash_table_insert(by_heading, heading, table);
        add_column(table, *name ? name : result_param_text(result, BUILD_PARAMS[PARAM_ARCH].name),
                   code ? code->sass : "");
    }
    GString *text = g_string_new(NULL);
    EACH (const Table, table, tables) {
        g_autofree char *own = table_text(table);
        g_string_append_printf(text, "%s\n", own);
    }
    return g_string_free(text, FALSE);
}
