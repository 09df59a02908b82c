#include "kinds/operation/checks.h"

#include "kinds/operation/abi.h"
#include "values/inputs.h"

static void checks_clear(StageRecord *record) {
    OperationChecks *checks = (OperationChecks *)record;
    checked_code_clear(&checks->own);
    checked_code_clear(&checks->gpu_reference);
    g_byte_array_unref(checks->literals);
}

OperationChecks *checks_new(const Case *c, guint edge_rows) {
    const OperationVariant *variant = operation_variant(c);
    g_autoptr(GByteArray) edges =
        inputs_edges(&variant->operation.signature.types, &variant->operation.domain, edge_rows);
    OperationChecks checks = {{.clear = checks_clear}, .literals = g_byte_array_new()};
    g_byte_array_append(checks.literals, variant->vector_rows->data, variant->vector_rows->len);
    g_byte_array_append(checks.literals, edges->data, edges->len);
    return g_memdup2(&checks, sizeof checks);
}

StageRecord *checks_compile(OperationChecks *checks, const Services *services, const Case *c,
                            const char *header, const char *kernels, const char *probe) {
    g_autofree char *type = g_strconcat("wm_variant_", c->variant->symbol, NULL);
    checks->own = checked_code_new(services->compiler, c, &c->variant->build, type, header, kernels, probe);
    return &checks->record;
}

MachineCode checks_machine_code(const CaseRecords *records) {
    const Binary *binary = checks_of(records) ? checks_of(records)->own.kernels : NULL;
    return (MachineCode){NULL, binary, binary ? binary_kernel(binary, WM_CHECK_KERNEL) : NULL};
}
