#include "catalog/benchmark.h"

#include "catalog/checks.h"

#include <string.h>

static void variant_free(Variant *variant) {
    g_free(variant->excerpt);
    g_byte_array_unref(variant->vector_rows);
    g_byte_array_unref(variant->vector_results);
    g_byte_array_unref(variant->out_of_range);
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

const Note *benchmark_note(const Benchmark *benchmark, const char *key, const char *owner) {
    const Note *found = NULL;
    EACH (const Note, note, benchmark->notes)
        if (note_is(note, key, owner))
            found = note;
    return found;
}

const char *benchmark_text(const Benchmark *benchmark, const char *key, const char *owner) {
    const Note *note = benchmark_note(benchmark, key, owner);
    return note ? note->text : NULL;
}

bool benchmark_is_memory(const Benchmark *benchmark) {
    const Note *note = benchmark_note(benchmark, "variant", NULL);
    return note && note->signature.is_memory;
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
    if ((subject->prepared = prepare != NULL))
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
            return note_blame(note, error);
        subject->fixed |= 1U << operand;
    }
    return subject->fixed + 1 != 1U << subject->own.operands ||
           FAIL(error, ERROR_INPUT, "WM_FIXED must leave one operand free");
}

static bool add_variant(Benchmark *benchmark, const Note *note, const Overrides *overrides, GError **error) {
    char *const *expressions = benchmark->source->expressions;
    Variant *variant = g_new0(Variant, 1);
    variant->symbol = note->owner;
    variant->label = expressions ? expressions[benchmark->variants->len] : note->owner;
    variant->excerpt = expressions ? g_strdup(variant->label) : excerpt_of(benchmark, note);
    variant->vector_rows = g_byte_array_new();
    variant->vector_results = g_byte_array_new();
    variant->out_of_range = g_byte_array_new();
    variant->build = *benchmark->build;
    variant->build.own_flags = benchmark_text(benchmark, "flags", note->owner);
    variant->known_wrong = benchmark_text(benchmark, "known_wrong", note->owner);
    variant->skip =
        g_str_equal(note->key, "skipped") ? note->text : benchmark_text(benchmark, "skip", note->owner);
    g_ptr_array_add(benchmark->variants, variant);
    if (variant->skip)
        return true;

    const Note *ops = benchmark_note(benchmark, "ops_per_call", ""),
               *most = benchmark_note(benchmark, "max_addresses", note->owner);
    Subject *subject = &variant->subject;
    subject->ops_per_call = ops ? (guint)CLAMP(ops->number, 1, 1e6) : 1;
    subject->max_addresses = most ? (guint)CLAMP(most->number, 1, G_MAXUINT) : G_MAXUINT;
    subject->constrained = benchmark_note(benchmark, "constrain", "") != NULL;
    subject->misfolded = benchmark_note(benchmark, "misfolded", note->owner) != NULL;
    subject->collects = benchmark_note(benchmark, "collect", note->owner) != NULL;
    subject->has_steps = subject->collects || benchmark_note(benchmark, "begin", note->owner) ||
                         benchmark_note(benchmark, "flush", note->owner);
    if (!read_signature(benchmark, note, subject, error))
        return note_blame(note, error);
    return read_fixed(benchmark, subject, error) && checks_read(benchmark, overrides, variant, error);
}

static bool check_variants(const Benchmark *benchmark, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const Variant *first = NULL;
    EACH (const Variant, variant, benchmark->variants) {
        g_ptr_array_add(names, (gpointer)variant->symbol);
        first = first || variant->skip ? first : variant;
        if (!variant->skip &&
            !signature_equal(&first->subject.signature.types, &variant->subject.signature.types))
            return FAIL(error, ERROR_INPUT, "%s: %s and %s differ in the types of their operands or results",
                        benchmark->source->path, first->symbol, variant->symbol);
    }
    EACH (const Note, note, benchmark->notes) {
        bool about_variant =
            *note->owner && !g_str_equal(note->key, "param") && !g_str_equal(note->key, "sweep");
        if (about_variant && !g_ptr_array_find_with_equal_func(names, note->owner, g_str_equal, NULL))
            return fail_unknown(error, "variant", note->owner, names) || note_blame(note, error);
    }
    return names->len > 0 ||
           FAIL(error, ERROR_INPUT, "%s has no variant: name each function in a WM_VARIANT(function)",
                benchmark->source->path);
}

bool benchmark_describe(Benchmark *benchmark, const char *ptx, const Overrides *overrides, GError **error) {
    benchmark->notes = notes_parse(ptx);
    benchmark->title = benchmark_text(benchmark, "title", "");
    benchmark->documented_row = benchmark_text(benchmark, "documented_rate", "");
    EACH (const Note, note, benchmark->notes)
        if ((note_is(note, "variant", NULL) || note_is(note, "skipped", NULL)) &&
            !add_variant(benchmark, note, overrides, error))
            return false;
    return check_variants(benchmark, error);
}
