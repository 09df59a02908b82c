#include "report/page/report.h"

#include "base/interrupt.h"
#include "base/texts.h"
#include "report/chart/choose.h"
#include "report/chart/render.h"
#include "report/folder.h"
#include "report/page/csv.h"
#include "report/page/page.h"

static bool write_texts(const Collection *collection, const Gallery *gallery, const Scratch *stage,
                        const GError *absent, GError **error) {
    g_autofree char *style = read_asset("page.css", error),
                    *script = style ? read_asset("page.js", error) : NULL,
                    *notice = absent ? without_paths(absent->message) : NULL, *csv = csv_of(collection);
    if (!script)
        return false;
    g_autoptr(GString) html = g_string_new(NULL), markdown = g_string_new(NULL);
    g_string_printf(
        html,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>warpmark</title>\n<style>\n%s</style>\n",
        style);
    page_write(&(Document){html, markdown, absent ? NULL : stage, gallery->pdf}, collection, gallery, notice);
    g_string_append_printf(html, "<script>\n%s</script>\n</html>\n", script);
    return stage_put(stage, "index.html", html->str, error) &&
           stage_put(stage, "report.md", markdown->str, error) && stage_put(stage, "results.csv", csv, error);
}

bool report_write(const Collection *collection, const char *folder, bool pdf, GError **absent, GError **error) {
    g_autoptr(Gallery) gallery = gallery_new(pdf);
    charts_choose(gallery, collection);
    g_autoptr(Scratch) stage = folder_stage(folder, error);
    if (!stage || !gallery_render(gallery, stage, absent, error) ||
        !write_texts(collection, gallery, stage, *absent, error))
        return false;
    return interrupt_check(error) && folder_publish(folder, stage, error);
}
