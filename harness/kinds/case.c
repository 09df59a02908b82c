#include "kinds/kind.h"

#include "values/value.h"

const ParamSpec *launch_param(const Benchmark *benchmark, const char *name) {
    return benchmark_statement(benchmark, &PARAM_RULE, name)
               ? NULL
               : param_spec_find(benchmark->kind->results->params, name);
}

bool launch_param_read(const ParamSpec *spec, const char *text, guint *value, GError **error) {
    for (*value = 0; spec->words[*value]; ++*value)
        if (g_str_equal(text, spec->words[*value]))
            return true;
    g_autofree char *words = g_strjoinv(", ", (char **)spec->words);
    if (*words)
        return FAIL(error, ERROR_INPUT, "%s is one of %s, not '%s'", spec->name, words, text);
    return (field_parse((WmField){WM_UNSIGNED, 0, sizeof *value}, text, (guint8 *)value, NULL) && *value >= 1 &&
            *value <= spec->most) ||
           FAIL(error, ERROR_INPUT, "%s is a number from 1 to %u, not '%s'", spec->name, spec->most, text);
}

Case *case_new(const Benchmark *benchmark, const Variant *variant, const WmParams *params, GError **error) {
    const Kind *kind = benchmark->kind;
    Case c = {benchmark, variant, *params};
    for (const WmParam *param = params->param; param < params->param + params->count; param++) {
        const ParamSpec *spec = launch_param(benchmark, param->name);
        if (spec && !launch_param_read(spec, param->value, &c.launch[spec - kind->results->params], error))
            return NULL;
    }
    if (variant->skip)
        c.skip = g_strdup(variant->skip);
    else if (kind->check_launch && !kind->check_launch(&c, &c.skip, error))
        return NULL;
    return g_memdup2(&c, sizeof c);
}

void case_free(Case *c) {
    g_free(c->skip);
    g_free(c);
}

bool case_same_point(const Case *a, const Case *b) {
    bool same = a->benchmark->source == b->benchmark->source && a->params.count == b->params.count;
    for (guint i = 0; same && i < a->params.count; i++)
        same = g_str_equal(a->params.param[i].value, b->params.param[i].value);
    return same;
}

void stage_record_free(StageRecord *record) {
    if (record->clear)
        record->clear(record);
    conclusion_clear(&record->conclusion);
    g_free(record);
}

CaseRecords *case_records_new(const Case *c) { return g_memdup2(&(CaseRecords){c}, sizeof(CaseRecords)); }

void case_records_free(CaseRecords *records) {
    for (Stage stage = 0; stage < STAGES; stage++)
        g_clear_pointer(&records->stage[stage], stage_record_free);
    conclusion_clear(&records->failure);
    g_free(records);
}

Conclusion case_conclusion(const CaseRecords *records) {
    Conclusion gravest = records->c->skip ? (Conclusion){STATUS_SKIPPED, records->c->skip} : records->failure;
    for (Stage stage = 0; stage < STAGES; stage++)
        if (records->stage[stage] && records->stage[stage]->conclusion.status > gravest.status)
            gravest = records->stage[stage]->conclusion;
    return gravest;
}

bool case_is_live(const CaseRecords *records) { return status_is_timed(case_conclusion(records).status); }

const GArray *case_counts(const CaseRecords *records) {
    const CountsRecord *counted = (const CountsRecord *)records->stage[STAGE_COUNTS];
    return counted ? counted->counts : NULL;
}
