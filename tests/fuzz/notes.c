/* PTX, and the benchmark that its notes describe. */
#include "catalog/benchmark.h"
#include "targets.h"
#include "values/inputs.h"

static void check_variant(const Variant *variant) {
    const Subject *subject = &variant->subject;
    const WmSignature *types = &subject->signature.types;
    g_autoptr(GByteArray) rows = inputs_edges(types, &subject->domain, 4);
    g_assert_cmpuint(rows->len, >, 0);
    for (gsize at = 0; at < rows->len; at += row_size(types)) {
        g_autofree char *shown = row_format(&subject->signature, rows->data + at);
        g_assert_cmpstr(shown, !=, "");
        g_assert_true(domain_holds(&subject->domain, types, rows->data + at));
    }
}

gboolean fuzz_notes(const char *text) {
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
