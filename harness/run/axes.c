#include "run/axes.h"

#include "values/value.h"

#include <string.h>

static void axis_free(ParamAxis *axis) {
    g_free(axis->name);
    g_strfreev(axis->values);
    g_free(axis);
}

GPtrArray *axes_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)axis_free); }

static ParamAxis *axes_find(const GPtrArray *axes, const char *name) {
    EACH (ParamAxis, axis, axes)
        if (g_str_equal(axis->name, name))
            return axis;
    return NULL;
}

static void axes_add(GPtrArray *axes, const char *name, GStrv values, const Statement *statement) {
    g_ptr_array_add(axes, g_memdup2(&(ParamAxis){g_strdup(name), values, statement}, sizeof(ParamAxis)));
}

/* On the command line 2^20 is a power, and the compiler would read it as an exclusive or. */
static void spell_out_powers(GStrv values) {
    for (gint64 number = 0; *values; values++)
        if (strchr(*values, '^') &&
            field_parse((WmField){WM_SIGNED, 0, sizeof number}, *values, (guint8 *)&number, NULL)) {
            g_free(*values);
            *values = g_strdup_printf("%" G_GINT64_FORMAT, number);
        }
}

bool axes_parse(GPtrArray *axes, char *const *settings, GError **error) {
    for (; settings && *settings; settings++) {
        g_auto(GStrv) sides = g_strsplit(*settings, "=", 2);
        g_auto(GStrv) values = g_strv_length(sides) == 2 ? split_list(sides[1]) : NULL;
        if (!values || g_strv_contains((const char *const *)values, "") || strpbrk(*settings, "\r\n"))
            return FAIL(error, ERROR_INPUT, "--set '%s' is not like name=value or name=v1,v2", *settings);
        if (axes_find(axes, g_strstrip(sides[0])))
            return FAIL(error, ERROR_INPUT, "--set names %s twice: list its values with commas", sides[0]);
        spell_out_powers(values);
        axes_add(axes, sides[0], g_steal_pointer(&values), NULL);
    }
    return true;
}

/* `statement` and `usual` may be NULL. */
static void add_overridden(GPtrArray *axes, const char *name, const Statement *statement, const char *usual,
                           const GPtrArray *set, GPtrArray *known) {
    ParamAxis *given = axes_find(set, name);
    g_ptr_array_add(known, (gpointer)g_intern_string(name));
    if (given)
        axes_add(axes, name, g_strdupv(given->values), NULL);
    else if (statement || usual)
        axes_add(axes, name, split_list(statement ? statement->text : usual), statement);
}

GPtrArray *axes_compiled(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known) {
    GPtrArray *axes = axes_new();
    EACH (const Statement, statement, benchmark->statements)
        if (statement_is(statement, &PARAM_RULE, NULL))
            add_overridden(axes, statement->owner, statement, NULL, set, known);
    return axes;
}

GPtrArray *axes_launched(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known) {
    GPtrArray *axes = axes_new();
    for (const ParamSpec *spec = benchmark->kind->results->params; spec && spec->name; spec++) {
        const Statement *swept = benchmark_statement(benchmark, &SWEEP_RULE, spec->name);
        bool implied = spec->always_unless && axes_find(axes, spec->always_unless);
        if (launch_param(benchmark, spec->name))
            add_overridden(axes, spec->name, swept, implied ? NULL : spec->always, set, known);
    }
    return axes;
}

bool axis_blame(const ParamAxis *axis, GError **error) {
    return axis->statement && statement_blame(axis->statement, error);
}

double axes_points(const GPtrArray *axes) {
    double points = 1;
    EACH (const ParamAxis, axis, axes)
        points *= g_strv_length(axis->values);
    return points;
}

bool axes_point(const GPtrArray *axes, guint index, WmParams *params, GError **error) {
    if (params->count + axes->len > G_N_ELEMENTS(params->param))
        return FAIL(error, ERROR_INPUT, "a benchmark may have at most %zu parameters",
                    G_N_ELEMENTS(params->param)) ||
               axis_blame(axes->pdata[axes->len - 1], error);
    for (guint i = axes->len; i-- > 0;) {
        const ParamAxis *axis = axes->pdata[i];
        WmParam *param = &params->param[params->count + i];
        guint count = g_strv_length(axis->values);
        if (COPY_TEXT(param->name, axis->name) >= sizeof param->name ||
            COPY_TEXT(param->value, axis->values[index % count]) >= sizeof param->value)
            return FAIL(error, ERROR_INPUT,
                        "the parameter %s is too long: names have up to %zu bytes, and values %zu", axis->name,
                        sizeof param->name - 1, sizeof param->value - 1) ||
                   axis_blame(axis, error);
        index /= count;
    }
    params->count += axes->len;
    return true;
}
