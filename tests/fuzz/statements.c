/* PTX, and the benchmark that its statements describe. */
#include "kinds/operation/operation.h"
#include "targets.h"
#include "values/inputs.h"

static void check_variant(const Variant *variant) {
    const Operation *operation = &((const OperationVariant *)variant)->operation;
    const WmSignature *types = &operation->signature.types;
    g_autoptr(GByteArray) rows = inputs_edges(types, &operation->domain, 4);
    g_assert_cmpuint(rows->len, >, 0);
    for (gsize at = 0; at < rows->len; at += row_size(types)) {
        g_autofree char *shown = row_format(&operation->signature, rows->data + at);
        g_assert_cmpstr(shown, !=, "");
        g_assert_true(domain_holds(&operation->domain, types, rows->data + at));
    }
}

gboolean fuzz_statements(const char *text) {
    static Source *source;
    if (!source)
        source = source_new("fuzzed", "fuzzed.cu", "one\ntwo\nthree\n", NULL);
    const Build build = {0};
    Benchmark *benchmark = benchmark_new(source, &build);
    GError *error = NULL;
    bool described = check_verdict(benchmark_describe(benchmark, text, &(Overrides){0}, &error), &error);
    EACH (const Variant, variant, benchmark->variants)
        if (described && !variant->skip)
            check_variant(variant);
    benchmark_free(benchmark);
    return described;
}
