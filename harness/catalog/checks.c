#include "catalog/checks.h"

#include "gpu/records.h"

/* An unbounded float is timed on ordinary values: random bits would be mostly huge or tiny. */
#define ORDINARY_FLOATS "1..100"

static bool read_domain(const Benchmark *benchmark, const char *key, const char *owner,
                        const Signature *signature, Domain *domain, GError **error) {
    EACH (const Note, note, benchmark->notes)
        if (note_is(note, key, owner) && !domain_parse(domain, signature, note->text, error))
            return note_blame(note, error);
    return true;
}

static bool read_domains(const Benchmark *benchmark, const Overrides *overrides, Variant *variant,
                         GError **error) {
    Subject *subject = &variant->subject;
    const Signature *signature = &subject->signature;
    Domain asked = {0}, exact = {0};
    for (char *const *text = overrides->domains; text && *text; text++)
        if (!domain_parse(&asked, signature, *text, error))
            return false;
    if (!read_domain(benchmark, "domain", "", signature, &subject->domain, error) ||
        !read_domain(benchmark, "timed_domain", "", signature, &subject->timed_domain, error) ||
        !read_domain(benchmark, "domain", variant->symbol, signature, &exact, error))
        return false;
    if (!domain_narrow(&subject->domain, &asked, &signature->types))
        return FAIL(error, ERROR_INPUT, "--domain lies outside the domain of %s", benchmark->source->name);
    for (guint i = 0; i < signature->types.operands; i++) {
        Range *timed = &subject->timed_domain.range[i];
        if (asked.range[i].bounded || !timed->bounded)
            *timed = subject->domain.range[i];
        g_autofree char *ordinary = g_strconcat(signature->name[i], "=" ORDINARY_FLOATS, NULL);
        if (!timed->bounded && wm_is_floating(signature->types.operand[i].field[0].kind))
            domain_parse(&subject->timed_domain, signature, ordinary, NULL);
    }
    variant->narrower = benchmark_note(benchmark, "domain", variant->symbol) != NULL;
    if (!domain_narrow(&subject->domain, &exact, &signature->types))
        variant->skip = "it is exact on no part of this domain";
    else if (!domain_narrow(&subject->timed_domain, &subject->domain, &signature->types))
        subject->timed_domain = subject->domain;
    return true;
}

static bool read_row(const char *text, const WmSignature *types, guint8 *row, GError **error) {
    g_auto(GStrv) inputs = split_list(text);
    if (g_strv_length(inputs) != types->operands)
        return FAIL(error, ERROR_INPUT, "'%s' is not %d inputs", text, types->operands);
    for (guint i = 0; i < types->operands; i++)
        if (!value_parse(&types->operand[i], inputs[i], row + row_offset(types, i), error))
            return false;
    return true;
}

static bool read_vector(const char *text, Variant *variant, GError **error) {
    const WmSignature *types = &variant->subject.signature.types;
    g_auto(GStrv) sides = g_strsplit(text, "->", 0);
    if (g_strv_length(sides) != 2)
        return FAIL(error, ERROR_INPUT, "the vector '%s' is not inputs, '->' and a result", text);
    guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES] = {0}, result[WM_MAX_BYTES] = {0};
    if (!read_row(sides[0], types, row, error))
        return false;
    if (!value_parse(&types->result, g_strstrip(sides[1]), result, error))
        return false;
    if (domain_holds(&variant->subject.domain, types, row)) {
        g_byte_array_append(variant->vector_rows, row, (guint)row_size(types));
        g_byte_array_append(variant->vector_results, result, (guint)result_size(types));
    }
    return true;
}

static bool read_expectations(const Benchmark *benchmark, const Overrides *overrides, Variant *variant,
                              GError **error) {
    const char *tolerance =
        overrides->tolerance ? overrides->tolerance : benchmark_text(benchmark, "tolerance", variant->symbol);
    tolerance = tolerance ? tolerance : benchmark_text(benchmark, "tolerance", "");
    if (tolerance && !tolerance_parse(tolerance, &variant->subject.tolerance, error))
        return false;
    variant->bound = tolerance ? tolerance : "correctly rounded";
    variant->reference = benchmark_text(benchmark, "reference", variant->symbol);
    variant->own_reference = variant->reference != NULL;
    if (!variant->reference)
        variant->reference = benchmark_text(benchmark, "reference", "");
    EACH (const Note, note, benchmark->notes)
        if ((note_is(note, "vector", "") || note_is(note, "vector", variant->symbol)) &&
            !read_vector(note->text, variant, error))
            return note_blame(note, error);
    return true;
}

static bool read_out_of_range(const Benchmark *benchmark, Variant *variant, GError **error) {
    const WmSignature *types = &variant->subject.signature.types;
    const Note *note = benchmark_note(benchmark, "out_of_range", "");
    g_auto(GStrv) inputs = g_strsplit(note && !variant->narrower ? note->text : "", ";", 0);
    if (types->is_memory && note)
        return FAIL(error, ERROR_INPUT, "a memory operation has no WM_OUT_OF_RANGE") || note_blame(note, error);
    if (g_strv_length(inputs) > MOST_OUT_OF_RANGE)
        return FAIL(error, ERROR_INPUT, "the limit is %d inputs", MOST_OUT_OF_RANGE) || note_blame(note, error);
    for (char **input = inputs; *input; input++) {
        guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES] = {0};
        if (!read_row(*input, types, row, error))
            return note_blame(note, error);
        g_byte_array_append(variant->out_of_range, row, (guint)row_size(types));
    }
    return true;
}

static bool holds_floats(const WmType *type, guint most) {
    bool floats = type->fields <= most && type->size == type->fields * sizeof(float);
    for (guint f = 0; f < type->fields; f++)
        floats = floats && type->field[f].kind == WM_FLOAT;
    return floats;
}

static bool read_exact_value(const Benchmark *benchmark, const Overrides *overrides, Variant *variant,
                             GError **error) {
    Subject *subject = &variant->subject;
    const WmSignature *types = &subject->signature.types;
    const Note *exact = benchmark_note(benchmark, "exact_value", ""),
               *bound = benchmark_note(benchmark, "bound", variant->symbol);
    subject->approximate = exact && !variant->own_reference;
    if (!subject->approximate)
        return !bound || FAIL(error, ERROR_INPUT, "WM_BOUND needs a WM_EXACT_VALUE") ||
               note_blame(bound, error);
    subject->has_bound = bound && !overrides->tolerance;
    if (subject->has_bound)
        variant->bound = bound->text;
    bool floats = !types->is_memory && holds_floats(&types->result, WM_MAX_APPROXIMATE);
    for (guint i = 0; i < types->operands; i++)
        floats = floats && holds_floats(&types->operand[i], 1);
    if (!floats)
        return FAIL(error, ERROR_INPUT, "WM_EXACT_VALUE is for functions from floats to at most %d floats",
                    WM_MAX_APPROXIMATE) ||
               note_blame(exact, error);
    return variant->reference ||
           FAIL(error, ERROR_INPUT, "WM_EXACT_VALUE needs a WM_REFERENCE, to confirm its findings") ||
           note_blame(exact, error);
}

static bool read_gpu_reference(const Benchmark *benchmark, Variant *variant, GError **error) {
    Subject *subject = &variant->subject;
    const Note *note = benchmark_note(benchmark, "gpu_reference", "");
    if (!note || variant->own_reference || subject->approximate)
        return true;
    if (note->signature.is_memory || !signature_equal(&note->signature, &subject->signature.types))
        return FAIL(error, ERROR_INPUT, "WM_GPU_REFERENCE takes a pure function of the variants' own types") ||
               note_blame(note, error);
    subject->has_gpu_reference =
        domain_sweep(&subject->domain, &subject->signature.types, &(WmSweepArgs){0}) > 0;
    return true;
}

bool checks_read(const Benchmark *benchmark, const Overrides *overrides, Variant *variant, GError **error) {
    return read_domains(benchmark, overrides, variant, error) &&
           read_expectations(benchmark, overrides, variant, error) &&
           read_out_of_range(benchmark, variant, error) &&
           read_exact_value(benchmark, overrides, variant, error) &&
           read_gpu_reference(benchmark, variant, error);
}
