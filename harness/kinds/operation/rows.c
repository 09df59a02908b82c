#include "kinds/operation/rows.h"

#include "kinds/operation/samples.h"

#include <string.h>

guint8 *rows_run(Gpu *gpu, CUfunction function, const GByteArray *rows, gsize row_bytes, guint form,
                 gsize output_bytes) {
    gsize count = rows->len / row_bytes, padded = (gsize)whole_blocks(count) * WM_BLOCK;
    /* Spare threads repeat the last row: anything else might lie outside the domain, and never end. */
    g_autofree guint8 *copy =
        padded > count ? memcpy(g_malloc(padded * row_bytes), rows->data, rows->len) : NULL;
    for (gsize i = count; i < padded; i++)
        memcpy(copy + i * row_bytes, rows->data + rows->len - row_bytes, row_bytes);
    WmCheckArgs args = {gpu_upload(gpu, BUFFER_ROWS, copy ? copy : rows->data, padded * row_bytes),
                        gpu_filled(gpu, BUFFER_RESULTS, padded * output_bytes, POISON), form, 1};
    gpu_launch(gpu, (Grid){function, whole_blocks(count), WM_BLOCK}, &args);
    gpu_wait(gpu);
    guint8 *output = g_malloc(count * output_bytes);
    gpu_download(gpu, output, BUFFER_RESULTS, count * output_bytes);
    return output;
}

void rows_constrain(Gpu *gpu, const OperationJob *job, GByteArray *rows) {
    gsize size = row_size(&job->operation.signature.types);
    if (!job->operation.constrained || !rows->len)
        return;
    g_autofree guint8 *valid =
        rows_run(gpu, gpu_function(gpu, &job->checks, WM_CONSTRAIN_KERNEL), rows, size, 0, size);
    if (!gpu->error)
        memcpy(rows->data, valid, rows->len);
}

GByteArray *rows_timed(Gpu *gpu, const OperationJob *job) {
    GByteArray *rows = samples_copy(samples_timed(job));
    rows_constrain(gpu, job, rows);
    return rows;
}

GByteArray *rows_for_warps(const guint8 *rows, gsize size, gsize row_bytes) {
    GByteArray *repeated = g_byte_array_sized_new((guint)size * WM_WARP);
    for (gsize i = 0; i < size / row_bytes * WM_WARP; i++)
        g_byte_array_append(repeated, rows + i / WM_WARP * row_bytes, (guint)row_bytes);
    return repeated;
}
