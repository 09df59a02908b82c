/* Writes the same text as HTML and as Markdown. It escapes all that it is given. */
#pragma once

#include "report/chart/chart.h"
#include "report/table.h"

typedef struct {
    GString *html, *markdown;
    const char *pictures; /* the folder that holds the drawn charts; NULL if there are none */
    bool pdf;
} Document;

/* `anchor` is from unique_name. */
void document_heading(Document *document, int level, const char *anchor, const char *text);
void document_paragraph(Document *document, const char *text);

/* An item of a list, which opens with a link unless `anchor` is NULL. */
void document_item(Document *document, const char *anchor, const char *link, const char *text);
void document_list_begin(Document *document, const char *class_name);
void document_list_end(Document *document);

/* A part that the page can fold away. */
void document_fold_begin(Document *document, const char *summary, bool open);
void document_fold_end(Document *document);

void document_table(Document *document, const Table *table);

/* The page holds the picture itself, and so needs no file beside it. */
void document_chart(Document *document, const Chart *chart);
