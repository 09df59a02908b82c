#include "report/table.h"

#include "report/section.h"

static void column_free(Column *column) {
    g_free(column->name);
    g_ptr_array_unref(column->cells);
    g_free(column);
}

Table *table_new(const char *heading) {
    return g_memdup2(&(Table){plain_text(heading), g_ptr_array_new_with_free_func((GDestroyNotify)column_free),
                              g_ptr_array_new_with_free_func(g_free), 0},
                     sizeof(Table));
}

void table_free(Table *table) {
    g_free(table->heading);
    g_ptr_array_unref(table->columns);
    g_ptr_array_unref(table->notes);
    g_free(table);
}

Column *table_new_column(Table *table, const char *name, bool numeric) {
    Column *column =
        g_memdup2(&(Column){plain_text(name), numeric, g_ptr_array_new_with_free_func(g_free)}, sizeof(Column));
    g_ptr_array_add(table->columns, column);
    return column;
}

Column *table_column(Table *table, const char *name, bool numeric) {
    g_autofree char *plain = plain_text(name);
    EACH (Column, column, table->columns)
        if (g_str_equal(column->name, plain))
            return column;
    return table_new_column(table, name, numeric);
}

void table_set(Table *table, Column *column, guint row, const char *text) {
    table->rows = MAX(table->rows, row + 1);
    if (!*text)
        return;
    g_ptr_array_set_size(column->cells, (gint)MAX(column->cells->len, row + 1));
    g_free(column->cells->pdata[row]);
    column->cells->pdata[row] = plain_text(text);
}

const char *table_cell(const Column *column, guint row) {
    return row < column->cells->len && column->cells->pdata[row] ? column->cells->pdata[row] : "";
}

bool column_is_empty(const Column *column) { return column->cells->len == 0; }

void table_note(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments), *note = plain_text(text);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(table->notes, note, g_str_equal, NULL))
        g_ptr_array_add(table->notes, g_steal_pointer(&note));
}

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += g_unichar_iszerowidth(g_utf8_get_char(text)) ? 0 : 1 + g_unichar_iswide(g_utf8_get_char(text));
    return width;
}

static void append_column(GPtrArray *lines, const Column *column) {
    int width = width_of(column->name);
    for (guint row = 0; row < column->cells->len; row++)
        width = MAX(width, width_of(table_cell(column, row)));
    for (guint line = 0; line < lines->len; line++) {
        const char *text = line ? table_cell(column, line - 1) : column->name;
        int gap = width - width_of(text);
        g_string_append_printf(lines->pdata[line], "  %*s%s%*s", column->numeric ? gap : 0, "", text,
                               column->numeric ? 0 : gap, "");
    }
}

char *table_text(const Table *table) {
    GString *text = g_string_new(table->heading);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    while (lines->len <= table->rows)
        g_ptr_array_add(lines, g_string_new(NULL));
    EACH (const Column, column, table->columns)
        if (!column_is_empty(column))
            append_column(lines, column);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *line = g_strchomp(g_string_free(lines->pdata[i], FALSE));
        if (*line || i > 0)
            g_string_append_printf(text, "\n%s", line);
    }
    EACH (const char, note, table->notes)
        g_string_append_printf(text, "\n  - %s", note);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
