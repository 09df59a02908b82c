#include "report/page/document.h"

#include <string.h>

static void append_both(Document *document, const char *text, const char *html_after,
                        const char *markdown_after) {
    g_autofree char *plain = plain_text(text), *html = html_text(plain), *markdown = markdown_text(plain);
    g_string_append_printf(document->html, "%s%s", html, html_after);
    g_string_append_printf(document->markdown, "%s%s", markdown, markdown_after);
}

void document_heading(Document *document, int level, const char *anchor, const char *text) {
    g_autofree char *close = g_strdup_printf("</a></h%d>\n", level);
    g_string_append_printf(document->html, "<h%d id=\"%s\"><a href=\"#%s\">", level, anchor, anchor);
    g_string_append_printf(document->markdown, "%.*s ", level, "######");
    append_both(document, text, close, "\n\n");
}

void document_paragraph(Document *document, const char *text) {
    g_string_append(document->html, "<p>");
    append_both(document, text, "</p>\n", "\n\n");
}

void document_item(Document *document, const char *anchor, const char *link, const char *text) {
    g_string_append(document->html, "<li>");
    g_string_append(document->markdown, "- ");
    if (anchor) {
        g_string_append_printf(document->html, "<a href=\"#%s\">", anchor);
        append_both(document, link, "</a>: ", ": ");
    }
    append_both(document, text, ".\n", ".\n");
}

void document_list_begin(Document *document, const char *class_name) {
    g_string_append_printf(document->html, "<ul class=\"%s\">\n", class_name);
}

void document_list_end(Document *document) {
    g_string_append(document->html, "</ul>\n");
    g_string_append(document->markdown, "\n");
}

void document_fold_begin(Document *document, const char *summary, bool open) {
    g_string_append_printf(document->html, "<details%s><summary>", open ? " open" : "");
    g_string_append(document->markdown, "**");
    append_both(document, summary, "</summary>\n", "**\n\n");
}

void document_fold_end(Document *document) { g_string_append(document->html, "</details>\n"); }

void document_table(Document *document, const Table *table) {
    g_autofree char *html = table_html(table), *markdown = table_markdown(table);
    g_string_append(document->html, html);
    g_string_append_printf(document->markdown, "%s\n", markdown);
}

void document_chart(Document *document, const Chart *chart) {
    static const char *const files[][2] = {
        {"png", "PNG"}, {"svg", "SVG"}, {"dat", "data"}, {"gp", "script"}, {"pdf", "PDF"}};
    g_autofree char *path = document->pictures ? g_strconcat(document->pictures, "/", chart->name, ".svg", NULL)
                                               : NULL,
                    *svg = path ? read_text(path, G_MAXINT, NULL) : NULL;
    if (!svg)
        return;
    g_autofree char *encoded = g_base64_encode((const guchar *)svg, strlen(svg)),
                    *target = g_strdup_printf("](%s.png)\n\n", chart->name);
    g_string_append_printf(
        document->html,
        "<figure id=\"%s\"><img width=\"%.0f\" height=\"%.0f\" loading=\"lazy\" src=\"data:image/svg+xml;base64,",
        chart->name, chart->width, chart->height);
    g_string_append(g_string_append(document->html, encoded), "\" alt=\"");
    g_string_append(document->markdown, "![");
    append_both(document, chart->description, "\">\n", target);
    g_string_append_printf(document->html, "<figcaption><a href=\"#%s\">link</a>", chart->name);
    for (gsize i = 0; i < G_N_ELEMENTS(files) - !document->pdf; i++)
        g_string_append_printf(document->html, " <a href=\"%s.%s\">%s</a>", chart->name, files[i][0],
                               files[i][1]);
    g_string_append(document->html, "</figcaption></figure>\n");
}
