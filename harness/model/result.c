#include "model/schema.h"

#include <math.h>

static void param_clear(Param *param) {
    g_free(param->name);
    g_free(param->text);
}

static void figure_clear(Figure *figure) { g_array_unref(figure->samples); }

static void result_free(Result *result) {
    record_clear(&RESULT_HEAD_SCHEMA, result);
    record_clear(&RESULT_SCHEMA, result);
    g_array_unref(result->params);
    g_array_unref(result->figures);
    g_free(result);
}

ResultFile *result_file_new(void) {
    ResultFile *file = g_new0(ResultFile, 1);
    record_init(&FILE_SCHEMA, file);
    file->results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    return file;
}

void result_file_free(ResultFile *file) {
    record_clear(&FILE_SCHEMA, file);
    g_ptr_array_unref(file->results);
    g_free(file);
}

Result *result_new(ResultFile *file, const ResultKind *kind) {
    Result *result = g_new0(Result, 1);
    record_init(&RESULT_HEAD_SCHEMA, result);
    record_init(&RESULT_SCHEMA, result);
    result->kind = kind;
    result->params = g_array_new(FALSE, FALSE, sizeof(Param));
    result->figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    g_array_set_clear_func(result->params, (GDestroyNotify)param_clear);
    g_array_set_clear_func(result->figures, (GDestroyNotify)figure_clear);
    g_ptr_array_add(file->results, result);
    return result;
}

void result_round(Result *result) {
    record_round(&RESULT_SCHEMA, result);
    EACH_IN (Figure, figure, result->figures)
        figure->value = figure_rounded(figure->value);
}

void named_number_add(GArray *numbers, const char *name, double value) {
    if (isfinite(value))
        g_array_append_val(numbers, ((NamedNumber){g_utf8_make_valid(name, -1), value}));
}

void result_add_param(Result *result, const ParamSpec *spec, const char *name, const char *word,
                      double number) {
    Param param = {g_utf8_make_valid(name, -1),
                   isnan(number) ? g_utf8_make_valid(word, -1) : g_strdup_printf("%.15g", number), number,
                   spec};
    g_array_append_val(result->params, param);
}

const Param *result_param(const Result *result, const char *name) {
    EACH_IN (const Param, param, result->params)
        if (g_str_equal(param->name, name))
            return param;
    return NULL;
}

void result_add_figure(Result *result, const Metric *metric, double value, const double *samples, guint count) {
    if (!isfinite(value))
        return;
    Figure figure = {metric, value, g_array_new(FALSE, FALSE, sizeof(double))};
    for (guint i = 0; i < count; i++)
        if (isfinite(samples[i]))
            g_array_append_val(figure.samples, samples[i]);
    g_array_append_val(result->figures, figure);
}

const Figure *result_figure(const Result *result, const Metric *metric) {
    EACH_IN (const Figure, figure, result->figures)
        if (figure->metric == metric)
            return figure;
    return NULL;
}

double result_value(const Result *result, const Metric *metric) {
    const Figure *figure = result_figure(result, metric);
    return figure ? figure->value : NAN;
}

const LoopRecord *result_loop(const Result *result, const Metric *metric) {
    static LoopRecord none;
    if (!none.loop)
        record_init(&LOOP_SCHEMA, &none);
    return metric->loop == FROM_THROUGHPUT_LOOP ? &result->throughput
           : metric->loop == FROM_LATENCY_LOOP  ? &result->latency
                                                : &none;
}

double result_speed(const Result *result) {
    double value = result_value(result, result->kind->speed);
    return result->kind->speed->lower_is_better ? 1 / value : value;
}

Steadiness result_steadiness(const Result *result) {
    return result->kind->steadiness ? result->kind->steadiness(result) : STEADY;
}

const CodeRecord *result_code(const Result *result, const ResultFile *file) {
    return result->code >= 0 && result->code < file->code->len
               ? &g_array_index(file->code, CodeRecord, (guint)result->code)
               : NULL;
}
