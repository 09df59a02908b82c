#include "kinds/function/lively.h"

#include "kinds/operation/rows.h"
#include "values/bands.h"

#include <math.h>

static const Band OTHER_RANGES[] = {{0, 1}, {-1, 1}, {-100, -1}, {0, 0.001}, {1e3, 6e4}};

/* The share of dull results that is borne, and by how much another range must better a greater one. */
static const double BORNE = 0.5, BETTER = 0.1;

static bool is_finite(const WmType *type, const guint8 *value) {
    for (const WmField *field = type->field; field < type->field + type->fields; field++)
        if (wm_is_floating(field->kind) && !isfinite(wm_real(*field, field_bits(*field, value))))
            return false;
    return true;
}

/* Of the results that are not finite, or else of the commonest one. */
static double dull_share(Gpu *gpu, const OperationJob *job, const Witness *witness) {
    const gsize size = WM_SLOT((gsize)witness->result.size);
    g_autoptr(GByteArray) rows = rows_timed(gpu, job);
    g_autofree guint8 *results = rows_run(gpu, gpu_function(gpu, &witness->checks, WM_CHECK_KERNEL), rows,
                                          row_size(&job->operation.signature.types), 0, size);
    g_autoptr(GHashTable) counts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    guint most = 0;
    for (const guint8 *result = results; result < results + WM_TIMED_ROWS * size; result += size) {
        GBytes *key = g_bytes_new_static(result, is_finite(&witness->result, result) ? size : 0);
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1;
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count));
        most = MAX(most, count);
    }
    return (double)most / WM_TIMED_ROWS;
}

void choose_lively_domain(Gpu *gpu, OperationJob *job, const Witness *witness) {
    Operation *operation = &job->operation;
    Domain best = operation->timed_domain;
    double least = *witness->checks.key ? dull_share(gpu, job, witness) : 0;
    for (gsize i = 0; i < G_N_ELEMENTS(OTHER_RANGES) && least > BORNE; i++) {
        const double share = band_apply(OTHER_RANGES[i], &operation->signature, operation->timed_by_default,
                                        &operation->domain, &operation->timed_domain)
                                 ? dull_share(gpu, job, witness)
                                 : 1;
        if (share < least - BETTER) {
            least = share;
            best = operation->timed_domain;
        }
    }
    operation->timed_domain = best;
}
