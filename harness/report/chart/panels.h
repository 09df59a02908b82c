/* Curves in a grid of panels, over one key. Sweeps and the charts of errors are made of these. */
#pragma once

#include "report/chart/axis.h"
#include "report/chart/chart.h"

enum { MOST_PANELS = 24, CLEAR_CURVES = 9 };

/* What a curve's colour stands for; as plots/panels.gp numbers them. */
typedef enum { CURVE_SERIES, CURVE_VARIANT, CURVE_LIMIT, CURVE_BACKDROP } CurveRole;

typedef struct {
    CurveRole role;
    guint number; /* picks the colour and the marker */
    FigureLook look;
} CurveStyle;

typedef enum { X_COUNTS, X_WORDS, X_ERRORS, X_EXPONENTS } XAxisKind;

typedef struct {
    const char *along; /* the name of the x axis */
    XAxisKind x_kind;
    const GPtrArray *words; /* for X_WORDS */
    bool y_errors;          /* and not figures */
    bool shared;            /* every panel has the same ranges */
} PanelAxes;

typedef struct Panels Panels;
Panels *panels_new(Chart *chart);

/* Each begins a new panel, a new curve in the last panel, or a new point of the last curve. Curves with the
 * same `key` share an entry in the key. There may be MOST_PANELS. A point whose value is NaN breaks its curve.
 */
void panels_add(Panels *panels, const char *title);
void panels_curve(Panels *panels, const char *key, CurveStyle style);
void panels_point(Panels *panels, double x, Reading y);

/* Finishes the chart, and frees `panels`. */
void panels_finish(Panels *panels, const ChartSpec *spec, PanelAxes axes);
