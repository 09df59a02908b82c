#include "kinds/operation/samples.h"

#include "values/inputs.h"

enum { KEPT_SETS = 16, KEPT_BYTES = 64 << 20, HOSTILE = 0 };

/* `count` is that of timed rows, or HOSTILE. */
static GByteArray *samples(const OperationJob *job, guint count) {
    static GHashTable *kept;
    static gsize kept_bytes;
    const Operation *operation = &job->operation;
    const WmSignature *types = &operation->signature.types;
    const Domain *domain = count ? &operation->timed_domain : &operation->domain;
    g_autofree char *ranges =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)domain, sizeof *domain);
    g_autofree char *operands =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)types->operand, sizeof types->operand);
    g_autofree char *key =
        g_strdup_printf("%u %u %u %s %s", count, count ? operation->fixed : 0, job->seed, operands, ranges);
    if (!kept)
        kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_byte_array_unref);
    GByteArray *rows = g_hash_table_lookup(kept, key);
    if (rows)
        return rows;
    if (g_hash_table_size(kept) >= KEPT_SETS || kept_bytes > KEPT_BYTES) {
        g_hash_table_remove_all(kept);
        kept_bytes = 0;
    }
    rows = count ? inputs_drawn(types, domain, operation->fixed, job->seed, count)
                 : inputs_hostile(types, domain, job->seed);
    kept_bytes += rows->len;
    g_hash_table_insert(kept, g_steal_pointer(&key), rows);
    return rows;
}

const GByteArray *samples_hostile(const OperationJob *job) { return samples(job, HOSTILE); }
const GByteArray *samples_timed(const OperationJob *job) { return samples(job, WM_TIMED_ROWS); }
GByteArray *samples_streamed(const OperationJob *job, guint count) {
    return g_byte_array_ref(samples(job, count));
}

GByteArray *samples_copy(const GByteArray *rows) {
    return g_byte_array_append(g_byte_array_new(), rows->data, rows->len);
}
