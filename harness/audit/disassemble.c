#include "audit/disassemble.h"

#include "base/interrupt.h"
#include "base/progress.h"
#include "compile/build.h"
#include "compile/cache.h"

#include <string.h>

/* Below the first size another process saves nothing; above the second the text grows unwieldy. */
enum { SMALLEST_BATCH = 32 << 10, LARGEST_BATCH = 2 << 20 };

typedef struct {
    Kernel *kernel;
    int arch;
    char *key;
} Wanted;

typedef struct {
    guint first, count;
    GError *error;
} Batch;

typedef struct {
    GArray *wanted, *batches;
} Plan;

static bool is_lone(const Kernel *kernel) {
    return g_str_equal(kernel->name, "wm_lone") || kernel_is_users(kernel);
}

static bool is_audited(const Kernel *kernel) {
    return is_lone(kernel) || g_str_equal(kernel->name, "wm_pair") || g_str_equal(kernel->name, "wm_short") ||
           g_str_equal(kernel->name, "wm_long");
}

static void read_cached(guint index, gpointer context) {
    const Wanted *wanted = &g_array_index(((Plan *)context)->wanted, Wanted, index);
    g_autoptr(GBytes) text = cache_read(wanted->key);
    if (text)
        wanted->kernel->listing = listing_parse(g_bytes_get_data(text, NULL), is_lone(wanted->kernel));
}

static void run_batch(guint index, gpointer context) {
    const Plan *plan = context;
    Batch *batch = &g_array_index(plan->batches, Batch, index);
    const Wanted *wanted = &g_array_index(plan->wanted, Wanted, batch->first);
    if (!interrupt_check(&batch->error))
        return;
    g_autoptr(GString) code = g_string_new(NULL);
    g_autofree gsize *sizes = g_new0(gsize, batch->count);
    for (guint i = 0; i < batch->count; i++) {
        const char *bytes = g_bytes_get_data(wanted[i].kernel->code, &sizes[i]);
        g_string_append_len(code, bytes, (gssize)sizes[i]);
    }
    g_autoptr(Scratch) scratch = scratch_new(&batch->error);
    g_autofree char *path = scratch ? g_build_filename(scratch, "code", NULL) : NULL;
    g_autofree char *arch = g_strdup_printf("SM%d", wanted->arch), *output = NULL;
    if (!path || !write_file(path, code->str, (gssize)code->len, &batch->error) ||
        !run_program(NULL, (const char *[]){toolkit_nvdisasm(wanted->arch), "--binary", arch, path, NULL},
                     &output, &batch->error))
        return;
    g_autoptr(GPtrArray) texts = sass_split(output, sizes, batch->count);
    for (guint i = 0; i < batch->count; i++) {
        const char *text = texts->pdata[i];
        if (!*text) {
            g_set_error(&batch->error, WM_ERROR, ERROR_MACHINE, "it printed no instructions");
            return;
        }
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text) + 1);
        wanted[i].kernel->listing = listing_parse(text, is_lone(wanted[i].kernel));
        cache_write(wanted[i].key, bytes);
    }
    progress_step();
}

static void wanted_clear(gpointer data) { g_free(((Wanted *)data)->key); }

static int by_arch(gconstpointer a, gconstpointer b) {
    return ((const Wanted *)a)->arch - ((const Wanted *)b)->arch;
}

static GArray *find_wanted(const GPtrArray *binaries, GError **missing) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Wanted));
    g_array_set_clear_func(all, wanted_clear);
    EACH (Binary, binary, binaries) {
        const char *nvdisasm = toolkit_nvdisasm(binary->arch);
        if (!nvdisasm && !*missing && binary->kernels->len && binary->arch >= STAND_IN_ARCH)
            g_set_error(missing, WM_ERROR, ERROR_MACHINE, "nvdisasm was not found for sm_%d: %s", binary->arch,
                        toolkit_remedy(binary->arch));
        if (!nvdisasm || binary->disassembled)
            continue;
        g_autofree char *identity = toolkit_identity(nvdisasm), *arch = g_strdup_printf("%d", binary->arch);
        EACH (Kernel, kernel, binary->kernels) {
            if (!is_audited(kernel) || (kernel_is_users(kernel) && !binary_kernel(binary, "wm_lone")))
                continue;
            g_autofree char *code = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, kernel->code);
            Wanted wanted = {kernel, binary->arch,
                             cache_key((const char *[]){PACKAGE_VERSION, identity, arch, code, NULL})};
            g_array_append_val(all, wanted);
        }
        binary->disassembled = true;
    }
    return all;
}

static void make_batches(Plan *plan) {
    gsize total = 0, filled = 0;
    for (guint i = plan->wanted->len; i-- > 0;) {
        const Kernel *kernel = g_array_index(plan->wanted, Wanted, i).kernel;
        if (kernel->listing)
            g_array_remove_index_fast(plan->wanted, i);
        else
            total += g_bytes_get_size(kernel->code);
    }
    g_array_sort(plan->wanted, by_arch);
    gsize limit = CLAMP(total / core_count(), SMALLEST_BATCH, LARGEST_BATCH);
    for (guint i = 0; i < plan->wanted->len; i++) {
        const Wanted *wanted = &g_array_index(plan->wanted, Wanted, i);
        if (i == 0 || filled > limit || wanted->arch != wanted[-1].arch) {
            g_array_append_val(plan->batches, ((Batch){.first = i}));
            filled = 0;
        }
        g_array_index(plan->batches, Batch, plan->batches->len - 1).count++;
        filled += g_bytes_get_size(wanted->kernel->code);
    }
}

bool disassemble_all(const GPtrArray *binaries, GError **absent) {
    g_autoptr(GArray) wanted = find_wanted(binaries, absent);
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));
    Plan plan = {wanted, batches};
    parallel_for(wanted->len, read_cached, &plan);
    make_batches(&plan);
    progress_expect(batches->len);
    parallel_for(batches->len, run_batch, &plan);
    g_debug("%u runs of nvdisasm done", batches->len);
    bool read = true;
    for (guint i = 0; i < batches->len; i++) {
        g_autoptr(GError) cause = g_array_index(batches, Batch, i).error;
        if (cause && read) {
            g_clear_error(absent);
            read = FAIL(absent, ERROR_MACHINE, "nvdisasm failed (%s); a newer one may do", cause->message);
        }
    }
    return read;
}
