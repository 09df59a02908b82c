/* A chart is a data file, and a gnuplot script that holds its words and sizes and loads one of plots/ to draw
 * them. This module gives each its name, title and footer. */
#pragma once

#include "report/chart/script.h"
#include "report/collection.h"

typedef struct {
    const char *name; /* of its files */
    char *description;
    GString *script, *data;
    double width, height;
    GPtrArray *shown; /* the results whose figures it has */
    GPtrArray *notes;
} Chart;

typedef struct {
    GPtrArray *charts;
    GHashTable *names;
    GHashTable *by_heading; /* for charts_under */
    bool pdf;
} Gallery;

Gallery *gallery_new(bool pdf);
void gallery_free(Gallery *gallery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gallery, gallery_free)

/* The charts of a topic, or if that is NULL, those of the family as a whole. NULL if there are none. */
const GPtrArray *charts_under(const Gallery *gallery, const Family *family, const Topic *topic);

/* What is to be drawn. */
typedef struct {
    Gallery *gallery;
    const Collection *collection;
    const Family *family;
    const Topic *topic; /* NULL for an overview of the family */
    const Section *section;
    const Metric *metric;
    const char *title;  /* in place of the section's, unless it is NULL */
    const char *part;   /* which part of the section it shows; may be empty */
    const Series *only; /* if each series has a chart of its own */
    guint page, pages;  /* of a chart that is too long for one picture; the first is 0 */
} ChartSpec;

/* `what` and `axis` say what it shows, in its name and in words. The gallery owns it. */
Chart *chart_begin(const ChartSpec *spec, const char *what, const char *axis);

/* Notes that the chart shows a result's figure, so that its footer says all that goes with it. */
void chart_shows(Chart *chart, const Result *result, Reading reading);
void chart_note(Chart *chart, const char *note);

/* Sets the title above a body of this size, which the script `plot` draws, and the footer below. */
void chart_finish(Chart *chart, const ChartSpec *spec, const char *plot, double width, double height);

/* A figure with its mark, as "≥ 2.50". */
char *marked_figure(Reading reading);

/* How a figure is drawn, so that none can pass for another in greyscale; as plots/ numbers them. */
typedef enum { LOOK_PLAIN, LOOK_QUALIFIED, LOOK_NOT_OK, LOOK_ESTIMATED, LOOK_PUBLISHED } FigureLook;
FigureLook look_of(const Result *result, Reading reading);
