#include "compile/compiler.h"

#include "base/child.h"
#include "base/paths.h"
#include "base/progress.h"
#include "compile/cache.h"
#include "compile/toolkit.h"

#include <string.h>

enum { COMPILE_SECONDS = 600 };

typedef struct {
    const char *library;
    Child *child;
} Worker;

typedef struct {
    Binary *binary;
    const Source *source;
    const char *tool;
    bool nvcc, ptx_only;
    char *text;
    GPtrArray *options;
} Request;

struct Compiler {
    GHashTable *binaries; /* by key */
    GPtrArray *queue;     /* of Request */
    GArray *idle;         /* of Worker */
    GMutex lock;
    gint failed;
};

static void request_free(Request *request) {
    g_free(request->text);
    g_clear_pointer(&request->options, g_ptr_array_unref);
    g_free(request);
}

Compiler *compiler_new(void) {
    Compiler *compiler = g_new0(Compiler, 1);
    compiler->binaries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)binary_free);
    compiler->queue = g_ptr_array_new_with_free_func((GDestroyNotify)request_free);
    compiler->idle = g_array_new(FALSE, FALSE, sizeof(Worker));
    return compiler;
}

void compiler_free(Compiler *compiler) {
    for (guint i = 0; i < compiler->idle->len; i++)
        child_abandon(g_array_index(compiler->idle, Worker, i).child);
    g_array_unref(compiler->idle);
    g_ptr_array_unref(compiler->queue);
    g_hash_table_unref(compiler->binaries);
    g_free(compiler);
}

/* NVRTC 10 and 11 find their builtins library only on the library path. */
static Child *start_worker(const char *library, GError **error) {
    g_autofree char *folder = g_path_get_dirname(library);
    return child_start("nvrtc", library, folder, error);
}

static void release_worker(Compiler *compiler, const char *library, Child *child) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&compiler->lock);
    g_array_append_val(compiler->idle, ((Worker){library, child}));
}

static Child *idle_worker(Compiler *compiler, const char *library) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&compiler->lock);
    for (guint i = 0; i < compiler->idle->len; i++) {
        Worker worker = g_array_index(compiler->idle, Worker, i);
        if (g_str_equal(worker.library, library)) {
            g_array_remove_index(compiler->idle, i);
            return worker.child;
        }
    }
    return NULL;
}

void compiler_warm_up(Compiler *compiler) {
    const char *library = toolkit_nvrtc(0);
    for (guint i = 0; library && i < MIN(g_get_num_processors(), 16); i++) {
        Child *child = start_worker(library, NULL);
        if (child)
            release_worker(compiler, library, child);
    }
}

static bool names_a_header(const GPtrArray *options) {
    EACH (const char, option, options)
        if (g_str_has_prefix(option, "-I") || strstr(option, "include") || strstr(option, "isystem") ||
            strstr(option, "optf") || strstr(option, "options-file"))
            return true;
    return false;
}

static char *request_key(const Request *request) {
    g_autofree char *tool = toolkit_identity(request->tool);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const char *fixed[] = {PACKAGE_VERSION, tool, request->source->digest ? request->source->digest : "",
                           request->text};
    for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_ptr_array_add(parts, (gpointer)fixed[i]);
    g_ptr_array_extend(parts, request->options, NULL, NULL);
    g_ptr_array_add(parts, NULL);
    return cache_key((const char *const *)parts->pdata);
}

Binary *compiler_request(Compiler *compiler, const Source *source, const Build *build, const char *before,
                         const char *after, bool ptx_only) {
    Request *request = g_new0(Request, 1);
    *request = (Request){.source = source,
                         .tool = build_tool(build, NULL),
                         .nvcc = build_uses_nvcc(build),
                         .ptx_only = ptx_only,
                         .text = build_text(build, source, before, after),
                         .options = build_options(build, ptx_only)};
    g_autofree char *key = request_key(request);
    Binary *binary = g_hash_table_lookup(compiler->binaries, key);
    if (binary) {
        request_free(request);
        return binary;
    }
    request->binary = binary = binary_new(key, build->arch);
    /* A header that comes in by a passed-through flag is one that the key knows nothing of. */
    binary->cacheable = source->digest && !names_a_header(request->options);
    g_hash_table_insert(compiler->binaries, binary->key, binary);
    g_ptr_array_add(compiler->queue, request);
    return binary;
}

static GVariant *nvrtc_request(const Request *request) {
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    EACH (const char, folder, request->source->folders)
        g_ptr_array_add(folders, g_strdup(folder));
    const char *include = toolkit_include(request->tool);
    g_ptr_array_add(folders, g_build_filename(paths_bench(), "warpmark", "std", NULL));
    if (include) {
        g_ptr_array_add(folders, g_strdup(include));
        g_ptr_array_add(folders, g_build_filename(include, "cccl", NULL));
    }
    EACH (const char, folder, folders) {
        g_autofree char *option = g_strconcat("--include-path=", folder, NULL);
        g_strv_builder_add(options, option);
    }
    EACH (const char, option, request->options)
        g_strv_builder_add(options, option);
    g_auto(GStrv) all = g_strv_builder_end(options);
    return g_variant_ref_sink(g_variant_new("(^ay^aay^aay^aay)", request->text, all,
                                            request->source->unmarked_names, request->source->unmarked_texts));
}

static GBytes *compile(Compiler *compiler, const Request *request, GError **error) {
    if (request->nvcc) {
        g_autoptr(GVariant) output = nvcc_compile(request->tool, request->source, request->text,
                                                  request->options, request->ptx_only, error);
        return output ? g_variant_get_data_as_bytes(output) : NULL;
    }
    g_autoptr(Child) child = idle_worker(compiler, request->tool);
    if (!child && !(child = start_worker(request->tool, error)))
        return NULL;
    g_autoptr(GVariant) message = nvrtc_request(request);
    frame_send(child->socket, g_variant_get_data(message), g_variant_get_size(message));
    g_autoptr(GError) cause = NULL;
    GBytes *output = frame_receive(child->socket, COMPILE_SECONDS, &cause);
    if (!output)
        return FAIL_NULL(error, ERROR_MACHINE, "NVRTC failed on %s: %s", request->source->path, cause->message);
    release_worker(compiler, request->tool, g_steal_pointer(&child));
    return output;
}

static void serve(guint index, gpointer context) {
    Compiler *compiler = context;
    const Request *request = compiler->queue->pdata[index];
    Binary *binary = request->binary;
    if (g_atomic_int_get(&compiler->failed))
        return;
    g_autoptr(GBytes) cached = binary->cacheable ? cache_read(binary->key) : NULL;
    g_autoptr(GBytes) fresh = cached ? NULL : compile(compiler, request, &binary->error);
    if (cached || fresh)
        binary_fill(binary, cached ? cached : fresh);
    if (fresh)
        binary->cacheable = binary->cacheable && source_is_current(request->source);
    if (binary->error)
        g_atomic_int_set(&compiler->failed, TRUE);
    else if (fresh && binary->cacheable)
        cache_write(binary->key, fresh);
    progress_step();
}

bool compiler_finish(Compiler *compiler, GError **error) {
    progress_expect(compiler->queue->len);
    parallel_for(compiler->queue->len, serve, compiler);
    g_debug("%u compiles done", compiler->queue->len);
    EACH (const Request, request, compiler->queue)
        if (request->binary->error) {
            g_propagate_error(error, g_error_copy(request->binary->error));
            break;
        }
    g_ptr_array_set_size(compiler->queue, 0);
    return !compiler->failed;
}
