#include "kinds/operation/samples.h"

#include "values/inputs.h"

enum { KEPT_SETS = 16 };

static const GByteArray *samples(const OperationJob *job, bool timed) {
    static GHashTable *kept;
    const Operation *operation = &job->operation;
    const WmSignature *types = &operation->signature.types;
    const Domain *domain = timed ? &operation->timed_domain : &operation->domain;
    g_autofree char *ranges =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)domain, sizeof *domain);
    g_autofree char *operands =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)types->operand, sizeof types->operand);
    g_autofree char *key =
        g_strdup_printf("%d %u %u %s %s", timed, timed ? operation->fixed : 0, job->seed, operands, ranges);
    if (!kept)
        kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_byte_array_unref);
    if (!g_hash_table_contains(kept, key)) {
        if (g_hash_table_size(kept) >= KEPT_SETS)
            g_hash_table_remove_all(kept);
        g_hash_table_insert(kept, g_strdup(key),
                            timed ? inputs_timed(types, domain, operation->fixed, job->seed)
                                  : inputs_hostile(types, domain, job->seed));
    }
    return g_hash_table_lookup(kept, key);
}

const GByteArray *samples_hostile(const OperationJob *job) { return samples(job, false); }
const GByteArray *samples_timed(const OperationJob *job) { return samples(job, true); }

GByteArray *samples_copy(const GByteArray *rows) {
    return g_byte_array_append(g_byte_array_new(), rows->data, rows->len);
}
