#include "kinds/kinds.h"

GBytes *case_call(const Services *services, CaseRecords *records, const Job *job, const Job *next,
                  GError **error) {
    g_autoptr(GError) cause = NULL;
    GBytes *answer = client_call(services->client, job, next, &cause);
    if (cause && cause->code == ERROR_FAILED)
        conclude(&records->failure, STATUS_FAILED, "%s", cause->message);
    else if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    return answer;
}

Binary *case_compile(Compiler *compiler, const Case *c, const char *header, const char *kernels) {
    return case_compile_as(compiler, c, c->variant->build, header, kernels);
}

Binary *case_compile_as(Compiler *compiler, const Case *c, Build build, const char *header,
                        const char *kernels) {
    g_autofree char *after =
        g_strdup_printf("using WmVariant = wm_variant_%s;\n%s", c->variant->symbol, kernels);
    Wrapping wrapping = {header, c->benchmark->settings, after};
    Binary *binary = compiler_request(compiler, c->benchmark->source, &build, wrapping);
    if (!build.stand_in)
        return binary;
    /* The card's own code is still compiled, so that an error in it shows. */
    build.arch = STAND_IN_ARCH;
    build.toolchain = build.stand_in;
    return compiler_request(compiler, c->benchmark->source, &build, wrapping);
}

void kinds_register(void) {
    for (const Kind *const *kind = KINDS; *kind; kind++)
        result_kind_register((*kind)->results);
}

GPtrArray *kinds_jobs(void) {
    GPtrArray *types = g_ptr_array_new();
    for (const Kind *const *kind = KINDS; *kind; kind++)
        for (const JobType *const *type = (*kind)->jobs; type && *type; type++)
            g_ptr_array_add(types, (gpointer)*type);
    return types;
}
