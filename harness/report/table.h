/* A grid of text, and its layout for a terminal, in Markdown and in HTML. */
#pragma once

#include "base/base.h"

typedef struct {
    char *name;
    bool numeric;     /* aligned to the right */
    GPtrArray *cells; /* plain text; may be shorter than the table */
} Column;

typedef struct {
    char *heading;
    GPtrArray *columns, *notes;
    GHashTable *noted;
    guint rows;
} Table;

Table *table_new(const char *heading);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Finds or adds a column. */
Column *table_column(Table *table, const char *name, bool numeric);
Column *table_new_column(Table *table, const char *name, bool numeric);

void table_set(Table *table, Column *column, guint row, const char *text);
/* Sets the cell of a column that it finds or adds, and takes the text over. */
void table_put(Table *table, const char *column, bool numeric, guint row, char *text);
const char *table_cell(const Column *column, guint row);

/* A note that is there already is not repeated. */
void table_note(Table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Columns without any text are left out. */
bool column_is_empty(const Column *column);
char *table_text(const Table *table);

/* These leave the heading to the caller. */
char *table_markdown(const Table *table);
char *table_html(const Table *table);
