#include "catalog/benchmark.h"

#include <string.h>

/* An unbounded float is timed on ordinary values: random bits would be mostly huge or tiny. */
#define ORDINARY_FLOATS "1..100"

static void variant_free(Variant *variant) {
    g_free(variant->excerpt);
    g_byte_array_unref(variant->vector_rows);
    g_byte_array_unref(variant->vector_results);
    g_free(variant);
}

Benchmark *benchmark_new(const Source *source, const Build *build) {
    Benchmark *benchmark = g_new0(Benchmark, 1);
    benchmark->source = source;
    benchmark->build = build;
    benchmark->variants = g_ptr_array_new_with_free_func((GDestroyNotify)variant_free);
    return benchmark;
}

void benchmark_free(Benchmark *benchmark) {
    g_free(benchmark->settings);
    g_clear_pointer(&benchmark->notes, g_ptr_array_unref);
    g_ptr_array_unref(benchmark->variants);
    g_free(benchmark);
}

static bool note_is(const Note *note, const char *key, const char *owner) {
    return note->number != 0 && g_str_equal(note->key, key) && (!owner || g_str_equal(note->owner, owner));
}

const Note *benchmark_note(const Benchmark *benchmark, const char *key, const char *owner) {
    const Note *found = NULL;
    EACH (const Note, note, benchmark->notes)
        if (note_is(note, key, owner))
            found = note;
    return found;
}

static const char *note_text(const Benchmark *benchmark, const char *key, const char *owner) {
    const Note *note = benchmark_note(benchmark, key, owner);
    return note ? note->text : NULL;
}

bool benchmark_is_memory(const Benchmark *benchmark) {
    const Note *note = benchmark_note(benchmark, "variant", NULL);
    return note && note->signature.is_memory;
}

static bool blame(const Note *note, GError **error) {
    g_prefix_error(error, "%s:%u: ", note->file, note->line);
    return false;
}

/* nvcc sees a header under another folder's name, so it is known by its own. */
static char *text_of(const Source *source, const char *file) {
    g_autofree char *name = g_path_get_basename(file), *tail = g_strconcat("/", name, NULL);
    EACH (const char, header, source->headers)
        if (g_str_has_suffix(header, tail))
            return read_text(header, G_MAXINT, NULL);
    return g_strdup(source->text);
}

/* A variant's source is what stands between the statement before it and its own. */
static char *excerpt_of(const Benchmark *benchmark, const Note *own) {
    g_autofree char *whole = text_of(benchmark->source, own->file);
    g_auto(GStrv) lines = g_strsplit(whole ? whole : "", "\n", 0);
    guint first = 0, last = MIN(g_strv_length(lines), own->line - 1);
    EACH (const Note, note, benchmark->notes)
        if (note->line < own->line && g_str_equal(note->file, own->file))
            first = MAX(first, note->line);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = first; i < last; i++)
        g_string_append_printf(text, "%s\n", g_strchomp(lines[i]));
    if (!*g_strstrip(text->str) && last < g_strv_length(lines))
        g_string_assign(text, g_strstrip(lines[last]));
    return g_utf8_make_valid(text->str, -1);
}

static bool read_signature(const Benchmark *benchmark, const Note *note, Subject *subject, GError **error) {
    const Note *prepare = benchmark_note(benchmark, "prepare", note->owner),
               *finish = benchmark_note(benchmark, "finish", note->owner);
    const Note *names = benchmark_note(benchmark, "operands", "");
    WmSignature *types = &subject->signature.types;
    *types = subject->own = note->signature;
    if ((prepare || finish) && types->is_memory)
        return FAIL(error, ERROR_INPUT,
                    "a memory operation has WM_BEGIN and WM_FLUSH, not WM_PREPARE and WM_FINISH");
    if (prepare && prepare->signature.operands != types->operands)
        return FAIL(error, ERROR_INPUT, "the prepare step of %s must take as many operands as the variant",
                    note->owner);
    if (prepare)
        memcpy(types->operand, prepare->signature.operand, sizeof types->operand);
    if (finish)
        types->result = finish->signature.result;

    g_auto(GStrv) name = split_list(names ? names->text : types->is_memory ? "old, value" : "a, b, c, d");
    if (names && g_strv_length(name) != types->operands)
        return FAIL(error, ERROR_INPUT, "WM_OPERANDS names %u operands, and %s takes %d", g_strv_length(name),
                    note->owner, types->operands);
    for (guint i = 0; i < types->operands; i++)
        COPY_TEXT(subject->signature.name[i], name[i]);
    return true;
}

static bool read_fixed(const Benchmark *benchmark, Subject *subject, GError **error) {
    const Note *note = benchmark_note(benchmark, "fixed", "");
    g_auto(GStrv) names = note ? split_list(note->text) : NULL;
    for (char **name = names; name && *name; name++) {
        int operand = signature_find(&subject->signature, *name, error);
        if (operand < 0)
            return blame(note, error);
        subject->fixed |= 1U << operand;
    }
    return subject->fixed + 1 != 1U << subject->own.operands ||
           FAIL(error, ERROR_INPUT, "WM_FIXED must leave one operand free");
}

static bool read_domain(const Benchmark *benchmark, const char *key, const char *owner,
                        const Signature *signature, Domain *domain, GError **error) {
    EACH (const Note, note, benchmark->notes)
        if (note_is(note, key, owner) && !domain_parse(domain, signature, note->text, error))
            return blame(note, error);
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

static bool read_vector(const char *text, Variant *variant, GError **error) {
    const WmSignature *types = &variant->subject.signature.types;
    g_auto(GStrv) sides = g_strsplit(text, "->", 0);
    g_auto(GStrv) inputs = split_list(sides[0] ? sides[0] : "");
    if (g_strv_length(sides) != 2 || g_strv_length(inputs) != types->operands)
        return FAIL(error, ERROR_INPUT, "the vector '%s' is not %d inputs, '->' and a result", text,
                    types->operands);
    guint8 row[WM_MAX_OPERANDS * WM_MAX_BYTES] = {0}, result[WM_MAX_BYTES] = {0};
    for (guint i = 0; i < types->operands; i++)
        if (!value_parse(&types->operand[i], inputs[i], row + row_offset(types, i), error))
            return false;
    if (!value_parse(&types->result, g_strstrip(sides[1]), result, error))
        return false;
    if (domain_holds(&variant->subject.domain, types, row)) {
        g_byte_array_append(variant->vector_rows, row, (guint)row_size(types));
        g_byte_array_append(variant->vector_results, result, (guint)result_size(types));
    }
    return true;
}

static bool read_checks(const Benchmark *benchmark, const Overrides *overrides, Variant *variant,
                        GError **error) {
    const char *tolerance =
        overrides->tolerance ? overrides->tolerance : note_text(benchmark, "tolerance", variant->symbol);
    tolerance = tolerance ? tolerance : note_text(benchmark, "tolerance", "");
    if (tolerance && !tolerance_parse(tolerance, &variant->subject.tolerance, error))
        return false;
    variant->reference = note_text(benchmark, "reference", variant->symbol);
    variant->own_reference = variant->reference != NULL;
    if (!variant->reference)
        variant->reference = note_text(benchmark, "reference", "");
    EACH (const Note, note, benchmark->notes)
        if ((note_is(note, "vector", "") || note_is(note, "vector", variant->symbol)) &&
            !read_vector(note->text, variant, error))
            return blame(note, error);
    return true;
}

static bool add_variant(Benchmark *benchmark, const Note *note, const Overrides *overrides, GError **error) {
    char *const *expressions = benchmark->source->expressions;
    Variant *variant = g_new0(Variant, 1);
    variant->symbol = note->owner;
    variant->label = expressions ? expressions[benchmark->variants->len] : note->owner;
    variant->excerpt = expressions ? g_strdup(variant->label) : excerpt_of(benchmark, note);
    variant->vector_rows = g_byte_array_new();
    variant->vector_results = g_byte_array_new();
    variant->known_wrong = note_text(benchmark, "known_wrong", note->owner);
    variant->skip = g_str_equal(note->key, "skipped") ? note->text : note_text(benchmark, "skip", note->owner);
    g_ptr_array_add(benchmark->variants, variant);
    if (variant->skip)
        return true;

    const Note *ops = benchmark_note(benchmark, "ops_per_call", ""),
               *most = benchmark_note(benchmark, "max_addresses", note->owner);
    Subject *subject = &variant->subject;
    subject->ops_per_call = ops ? (guint)CLAMP(ops->number, 1, 1e6) : 1;
    subject->max_addresses = most ? (guint)CLAMP(most->number, 1, G_MAXUINT) : G_MAXUINT;
    subject->constrained = benchmark_note(benchmark, "constrain", "") != NULL;
    subject->collects = benchmark_note(benchmark, "collect", note->owner) != NULL;
    subject->has_steps = subject->collects || benchmark_note(benchmark, "begin", note->owner) ||
                         benchmark_note(benchmark, "flush", note->owner);
    if (!read_signature(benchmark, note, subject, error))
        return blame(note, error);
    return read_fixed(benchmark, subject, error) && read_domains(benchmark, overrides, variant, error) &&
           read_checks(benchmark, overrides, variant, error);
}

static bool same_types(const WmSignature *a, const WmSignature *b) {
    bool same =
        a->operands == b->operands && a->is_memory == b->is_memory && type_equal(&a->result, &b->result);
    for (guint i = 0; same && i < a->operands; i++)
        same = type_equal(&a->operand[i], &b->operand[i]);
    return same;
}

static bool check_variants(const Benchmark *benchmark, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const Variant *first = NULL;
    EACH (const Variant, variant, benchmark->variants) {
        g_ptr_array_add(names, (gpointer)variant->symbol);
        first = first || variant->skip ? first : variant;
        if (!variant->skip && !same_types(&first->subject.signature.types, &variant->subject.signature.types))
            return FAIL(error, ERROR_INPUT, "%s: %s and %s differ in the types of their operands or results",
                        benchmark->source->path, first->symbol, variant->symbol);
    }
    EACH (const Note, note, benchmark->notes) {
        bool about_variant =
            *note->owner && !g_str_equal(note->key, "param") && !g_str_equal(note->key, "sweep");
        if (about_variant && !g_ptr_array_find_with_equal_func(names, note->owner, g_str_equal, NULL))
            return fail_unknown(error, "variant", note->owner, names) || blame(note, error);
    }
    return names->len > 0 ||
           FAIL(error, ERROR_INPUT, "%s has no variant: name each function in a WM_VARIANT(function)",
                benchmark->source->path);
}

bool benchmark_describe(Benchmark *benchmark, const char *ptx, const Overrides *overrides, GError **error) {
    benchmark->notes = notes_parse(ptx);
    benchmark->title = note_text(benchmark, "title", "");
    benchmark->documented_row = note_text(benchmark, "documented_rate", "");
    EACH (const Note, note, benchmark->notes)
        if ((note_is(note, "variant", NULL) || note_is(note, "skipped", NULL)) &&
            !add_variant(benchmark, note, overrides, error))
            return false;
    return check_variants(benchmark, error);
}
