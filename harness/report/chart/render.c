#include "report/chart/render.h"

#include "base/interrupt.h"
#include "report/folder.h"

#include <glib/gstdio.h>
#include <string.h>

static const char *const PLOTS[] = {"save.gp", "style.gp", "bars.gp", "heat.gp", "panels.gp"};

/* gnuplot takes as long to start and load its fonts as to draw a small chart. */
enum { CHARTS_A_PROCESS = 6 };

typedef struct {
    const char *folder;
    const GPtrArray *charts;
    guint batches;
    GError **failures; /* by batch */
} GnuplotBatches;

static void draw_batch(guint index, gpointer context) {
    const GnuplotBatches *work = context;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "gnuplot", "-d", NULL);
    for (guint i = index; i < work->charts->len; i += work->batches) {
        g_autofree char *script = g_strconcat("./", ((const Chart *)work->charts->pdata[i])->name, ".gp", NULL);
        g_strv_builder_add(words, script);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words);
    if (!interrupted())
        run_program(work->folder, (const char *const *)argv, NULL, &work->failures[index]);
}

/* gnuplot repeats the command before it says what was wrong with it. */
static char *cause_of(const GError *failure) {
    const char *last_line = strrchr(failure->message, '\n');
    return g_strstrip(plain_text(failure->code == ERROR_MACHINE ? "gnuplot was not found"
                                 : last_line                    ? last_line
                                                                : failure->message));
}

static void draw_all(const GPtrArray *charts, const char *folder, GError **absent) {
    guint batches = MIN(charts->len, MAX(core_count(), charts->len / CHARTS_A_PROCESS));
    g_autofree GError **failures = g_new0(GError *, batches);
    parallel_for(batches, draw_batch, &(GnuplotBatches){folder, charts, batches, failures});
    for (guint i = 0; i < batches; i++) {
        g_autoptr(GError) failure = failures[i];
        g_autofree char *why = failure ? cause_of(failure) : NULL;
        if (why && !*absent)
            g_set_error(
                absent, WM_ERROR, ERROR_MACHINE,
                "No charts: %s. They need gnuplot 5.4 or later with cairo, such as Debian's gnuplot-nox", why);
    }
}

/* After a failure any of them may be half drawn. */
static void remove_pictures(const char *folder) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_str_has_suffix(name, ".gp") && !g_str_has_suffix(name, ".dat"))
            g_unlink(path);
    }
}

bool gallery_render(const Gallery *gallery, const Scratch *folder, GError **absent, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(PLOTS); i++) {
        g_autofree char *text = read_asset(PLOTS[i], error);
        if (!text || !stage_put(folder, PLOTS[i], text, error))
            return false;
    }
    EACH (const Chart, chart, gallery->charts) {
        g_autofree char *script = g_strconcat(chart->name, ".gp", NULL),
                        *data = g_strconcat(chart->name, ".dat", NULL);
        if (!stage_put(folder, script, chart->script->str, error) ||
            !stage_put(folder, data, chart->data->str, error))
            return false;
    }
    draw_all(gallery->charts, folder, absent);
    if (*absent)
        remove_pictures(folder);
    return true;
}
