#include "base/texts.h"
#include "kinds/kind.h"

const StatementRule BENCHMARK_RULE = {"WM_BENCHMARK"}, PARAM_RULE = {"WM_PARAM", ABOUT_PARAM},
                    SWEEP_RULE = {"WM_SWEEP", ABOUT_PARAM},
                    VARIANT_RULE = {"WM_VARIANT", ABOUT_VARIANT, .has_signature = true},
                    SKIPPED_RULE = {"WM_SKIPPED", ABOUT_VARIANT},
                    SKIP_IF_RULE = {"WM_SKIP_IF", ABOUT_VARIANT, .repeats = true},
                    KNOWN_WRONG_RULE = {"WM_KNOWN_WRONG", ABOUT_VARIANT},
                    FLAGS_RULE = {"WM_FLAGS", ABOUT_VARIANT};

Benchmark *benchmark_new(const Source *source, const Build *build) {
    return g_memdup2(
        &(Benchmark){.source = source, .build = build, .variants = g_ptr_array_new(), .unused = texts_new()},
        sizeof(Benchmark));
}

void benchmark_free(Benchmark *benchmark) {
    EACH (Variant, variant, benchmark->variants) {
        if (benchmark->kind->clear_variant)
            benchmark->kind->clear_variant(variant);
        g_free(variant->excerpt);
        g_free(variant);
    }
    g_free(benchmark->settings);
    g_clear_pointer(&benchmark->statements, g_ptr_array_unref);
    g_ptr_array_unref(benchmark->variants);
    g_ptr_array_unref(benchmark->unused);
    g_free(benchmark);
}

const Statement *benchmark_statement(const Benchmark *benchmark, const StatementRule *rule, const char *owner) {
    EACH (const Statement, statement, benchmark->statements)
        if (statement_is(statement, rule, owner))
            return statement;
    return NULL;
}

const char *benchmark_text(const Benchmark *benchmark, const StatementRule *rule, const char *owner) {
    const Statement *statement = benchmark_statement(benchmark, rule, owner);
    return statement ? statement->text : NULL;
}

void benchmark_unused(Benchmark *benchmark, const Statement *statement, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GError) error = g_error_new_valist(WM_ERROR, ERROR_INPUT, format, arguments);
    va_end(arguments);
    if (statement)
        statement_blame(statement, &error);
    texts_place(benchmark->unused, g_strdup(error->message));
}
