/* The NVRTC worker process. Until its socket closes, it answers (text, options, headers' names, headers' texts,
 * options of the driver's assembler) with OUTPUT_TYPE, and an architecture with that assembler's path. */
#include "base/child.h"
#include "base/library.h"
#include "compile/compiler.h"
#include "compile/jit.h"

#include <nvrtc.h>
#include <stdio.h>
#include <string.h>

// clang-format off
#define REQUIRED(X) \
    X(nvrtcVersion) X(nvrtcCreateProgram) X(nvrtcCompileProgram) X(nvrtcDestroyProgram) \
    X(nvrtcGetProgramLogSize) X(nvrtcGetProgramLog) X(nvrtcGetPTXSize) X(nvrtcGetPTX)
// clang-format on
#define SINCE_11(X) X(nvrtcGetCUBINSize) X(nvrtcGetCUBIN)
#define REQUIRED_ENTRY(function) SYMBOL(nvrtc, function)
#define OPTIONAL_ENTRY(function) OPTIONAL_SYMBOL(nvrtc, function)

static struct { REQUIRED(SYMBOL_FIELD) SINCE_11(SYMBOL_FIELD) } nvrtc;

static char *fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t *),
                   nvrtcResult (*get)(nvrtcProgram, char *), size_t *size) {
    *size = 0;
    if (get_size)
        get_size(program, size);
    char *bytes = g_malloc0(*size + 1);
    if (*size)
        get(program, bytes);
    return bytes;
}

static GVariant *compile(const char *text, const char *const *given, const char **names, const char **headers,
                         const char *const *assembling) {
    int major = 0, minor = 0;
    nvrtc.nvrtcVersion(&major, &minor);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "--device-as-default-execution-space");
    if (major * 100 + minor >= 1105)
        g_strv_builder_add(builder, "--device-int128");
    /* NVRTC's own cache would load the driver, and would swallow the report of ptxas. */
    if (major * 100 + minor >= 1209)
        g_strv_builder_add(builder, "--no-cache");
    g_strv_builder_addv(builder, (const char **)given);
    g_auto(GStrv) options = g_strv_builder_end(builder);

    nvrtcProgram program = NULL;
    nvrtc.nvrtcCreateProgram(&program, text, "warpmark", names ? (int)g_strv_length((char **)names) : 0,
                             headers, names);
    bool compiled = nvrtc.nvrtcCompileProgram(program, (int)g_strv_length(options),
                                              (const char *const *)options) == NVRTC_SUCCESS;
    size_t size = 0;
    g_autofree char *log = fetch(program, nvrtc.nvrtcGetProgramLogSize, nvrtc.nvrtcGetProgramLog, &size);
    g_autofree char *ptx = fetch(program, nvrtc.nvrtcGetPTXSize, nvrtc.nvrtcGetPTX, &size);
    g_autofree char *cubin = fetch(program, nvrtc.nvrtcGetCUBINSize, nvrtc.nvrtcGetCUBIN, &size);
    nvrtc.nvrtcDestroyProgram(&program);
    if (!compiled || !assembling || !*assembling)
        return compiler_output_new(compiled, log, ptx, cubin, size);
    g_autoptr(GString) both = g_string_new(log);
    g_autoptr(GBytes) assembled = jit_assemble(ptx, assembling, both);
    const char *image = assembled ? g_bytes_get_data(assembled, &size) : NULL;
    return compiler_output_new(image != NULL, both->str, ptx, image, size);
}

int nvrtc_worker_main(const char *library) {
    child_begin();
    g_autoptr(GError) error = NULL;
    if (!library_load(library, (Symbol[]){REQUIRED(REQUIRED_ENTRY) SINCE_11(OPTIONAL_ENTRY){0}}, &error)) {
        fprintf(stderr, "warpmark: %s\n", error->message);
        return 1;
    }
    /* The first compile pays for NVRTC's start-up, so it is made before any request comes. */
    g_variant_unref(compile("__global__ void warm(float *x) { *x = sqrtf(*x); }",
                            (const char *[]){"-arch=sm_75", NULL}, NULL, NULL, NULL));
    for (;;) {
        g_autoptr(GBytes) frame = frame_receive(PARENT_SOCKET, -1, NULL);
        if (!frame)
            return 0;
        if (g_bytes_get_size(frame) == sizeof(gint32)) {
            g_autofree char *path = jit_library(*(const gint32 *)g_bytes_get_data(frame, NULL));
            frame_send(PARENT_SOCKET, path, path ? strlen(path) + 1 : 0);
            continue;
        }
        g_autoptr(GVariant) request =
            g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("(ayaayaayaayaay)"), frame, FALSE));
        const char *text = NULL;
        g_autofree const char **options = NULL, **names = NULL, **headers = NULL, **assembling = NULL;
        g_variant_get(request, "(^&ay^a&ay^a&ay^a&ay^a&ay)", &text, &options, &names, &headers, &assembling);
        g_autoptr(GVariant) output = compile(text, options, names, headers, assembling);
        frame_send(PARENT_SOCKET, g_variant_get_data(output), g_variant_get_size(output));
    }
}
