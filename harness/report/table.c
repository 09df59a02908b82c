#include "report/table.h"

#include "report/text.h"

static void column_free(Column *column) {
    g_free(column->name);
    g_ptr_array_unref(column->cells);
    g_free(column);
}

Table *table_new(const char *heading) {
    return g_memdup2(&(Table){plain_text(heading), g_ptr_array_new_with_free_func((GDestroyNotify)column_free),
                              texts_new(), g_hash_table_new(g_str_hash, g_str_equal), 0},
                     sizeof(Table));
}

void table_free(Table *table) {
    g_free(table->heading);
    g_ptr_array_unref(table->columns);
    g_hash_table_unref(table->noted);
    g_ptr_array_unref(table->notes);
    g_free(table);
}

Column *table_new_column(Table *table, const char *name, bool numeric) {
    Column *column = g_memdup2(&(Column){plain_text(name), numeric, texts_new()}, sizeof(Column));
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

void table_put(Table *table, const char *column, bool numeric, guint row, char *text) {
    table_set(table, table_column(table, column, numeric), row, text);
    g_free(text);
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
    if (g_hash_table_contains(table->noted, note))
        return;
    g_hash_table_add(table->noted, note);
    g_ptr_array_add(table->notes, g_steal_pointer(&note));
}

/* A longer cell overflows its column, so that it cannot pad every other row. */
enum { WIDEST_COLUMN = 200 };

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += g_unichar_iszerowidth(g_utf8_get_char(text)) ? 0 : 1 + g_unichar_iswide(g_utf8_get_char(text));
    return width;
}

static void append_column(GPtrArray *lines, const Column *column) {
    int width = width_of(column->name);
    for (guint row = 0; row < column->cells->len; row++)
        width = MAX(width, MIN(width_of(table_cell(column, row)), WIDEST_COLUMN));
    for (guint line = 0; line < lines->len; line++) {
        const char *text = line ? table_cell(column, line - 1) : column->name;
        int gap = MAX(width - width_of(text), 0);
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

typedef struct {
    char *(*escape)(const char *text);
    const char *start, *cell[2], *end; /* what precedes a cell of text, and one that is numeric */
} RowSyntax;

static void append_row(GString *text, const Table *table, guint line, const RowSyntax *syntax) {
    g_string_append(text, syntax->start);
    EACH (const Column, column, table->columns)
        if (!column_is_empty(column)) {
            g_autofree char *cell = syntax->escape(line ? table_cell(column, line - 1) : column->name);
            g_string_append(g_string_append(text, syntax->cell[column->numeric]), cell);
        }
    g_string_append(text, syntax->end);
}

static char *nothing(const char *text) { return g_strndup(text, 0); }

static void append_notes(GString *text, const Table *table, char *(*escape)(const char *), const char *bullet) {
    EACH (const char, note, table->notes) {
        g_autofree char *escaped = escape(note);
        g_string_append_printf(text, "%s%s\n", bullet, escaped);
    }
}

char *table_markdown(const Table *table) {
    static const RowSyntax row = {markdown_text, "", {" | ", " | "}, " |\n"},
                           rule = {nothing, "", {" | ---", " | --:"}, " |\n"};
    GString *text = g_string_new(NULL);
    for (guint line = 0; table->rows && line <= table->rows; line++) {
        append_row(text, table, line, &row);
        if (line == 0)
            append_row(text, table, line, &rule);
    }
    append_notes(g_string_append(text, table->rows && table->notes->len ? "\n" : ""), table, markdown_text,
                 "- ");
    return g_string_free(text, FALSE);
}

char *table_html(const Table *table) {
    static const RowSyntax head = {html_text,
                                   "<div class=\"table\"><table><thead><tr>",
                                   {"<th>", "<th class=\"n\">"},
                                   "</thead><tbody>\n"},
                           row = {html_text, "<tr>", {"<td>", "<td class=\"n\">"}, "\n"};
    GString *text = g_string_new(NULL);
    for (guint line = 0; table->rows && line <= table->rows; line++)
        append_row(text, table, line, line ? &row : &head);
    g_string_append(text, table->rows ? "</tbody></table></div>\n" : "");
    append_notes(g_string_append(text, table->notes->len ? "<ul class=\"notes\">\n" : ""), table, html_text,
                 "<li>");
    return g_string_free(g_string_append(text, table->notes->len ? "</ul>\n" : ""), FALSE);
}
