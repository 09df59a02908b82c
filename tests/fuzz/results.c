/* A result file, or a JSON array of them, and all that is made from such files short of running gnuplot. */
#include "kinds/kinds.h"
#include "model/file.h"
#include "report/chart/choose.h"
#include "report/compare/comparison.h"
#include "report/listing.h"
#include "report/page/csv.h"
#include "report/page/page.h"
#include "report/ranking.h"
#include "targets.h"

#include <cJSON.h>
#include <glib/gstdio.h>
#include <math.h>

/* Takes the text. */
static void check_printable(char *text) {
    g_assert_true(g_utf8_validate(text, -1, NULL));
    g_assert_null(strchr(text, '\033'));
    g_free(text);
}

static void check_tables(const ResultFile *file) {
    check_printable(provenance(file));
    g_autoptr(GPtrArray) sections = sections_of(file);
    EACH (const Section, section, sections) {
        g_autoptr(Table) table = ranking_table(section);
        check_printable(table_text(table));
        check_printable(listing_columns(file, section, false));
        check_printable(listing_columns(file, section, true));
    }
}

static void check_comparison(const ResultFile *old_file, const ResultFile *new_file) {
    const Thresholds thresholds = {0};
    Comparison comparison;
    GError *error = NULL;
    if (!check_verdict(comparison_make(&comparison, old_file, new_file, &thresholds, true, &error), &error))
        return;
    g_autoptr(Table) table = comparison.table;
    g_assert_false(old_file == new_file && comparison.regressed);
    check_printable(table_text(table));
    check_printable(table_markdown(table));
}

static void check_report(const GPtrArray *files) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    while (paths->len < files->len)
        g_ptr_array_add(paths, g_strdup_printf("%u.json", paths->len));
    GError *error = NULL;
    g_autoptr(Collection) collection = collection_new(files, paths, NULL, NULL, &error);
    if (!check_verdict(collection != NULL, &error))
        return;
    g_autoptr(Gallery) gallery = gallery_new(false);
    charts_choose(gallery, collection);
    EACH (const Chart, chart, gallery->charts) {
        g_assert_null(strchr(chart->name, '/'));
        g_assert_null(strchr(chart->script->str, '`'));
        g_assert_true(chart->width > 0 && chart->height > 0 && isfinite(chart->width * chart->height));
    }
    Document document = {g_string_new(NULL), g_string_new(NULL)};
    page_write(&document, collection, gallery, NULL);
    g_assert_null(strstr(document.html->str, "<script"));
    check_printable(g_string_free(document.html, FALSE));
    check_printable(g_string_free(document.markdown, FALSE));
    check_printable(csv_of(collection));
}

static bool load(GPtrArray *files, const char *text) {
    GError *error = NULL;
    /* Replacing a file would wait for the disk. */
    g_unlink("fuzzed.json");
    g_assert_true(write_file("fuzzed.json", text, -1, NULL));
    ResultFile *file = result_file_load("fuzzed.json", &error);
    if (file)
        g_ptr_array_add(files, file);
    return check_verdict(file != NULL, &error);
}

gboolean fuzz_results(const char *text) {
    kinds_register();
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)result_file_free);
    cJSON *several = *text == '[' ? cJSON_Parse(text) : NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, several) {
        g_autofree char *one = cJSON_PrintUnformatted(item);
        load(files, one);
    }
    cJSON_Delete(several);
    if (files->len == 0 && !load(files, text))
        return FALSE;
    EACH (const ResultFile, file, files) {
        check_tables(file);
        check_comparison(files->pdata[0], file);
    }
    check_report(files);
    return TRUE;
}
