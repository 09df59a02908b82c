#include "compile/jit.h"

#include "base/library.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* From NVIDIA's PTX Compiler API manual; its header comes only with nvcc. Each returns 0 for success. */
typedef struct nvPTXCompiler *JitHandle;
int nvPTXCompilerCreate(JitHandle *compiler, size_t length, const char *ptx);
int nvPTXCompilerDestroy(JitHandle *compiler);
int nvPTXCompilerCompile(JitHandle compiler, int count, const char *const *options);
int nvPTXCompilerGetCompiledProgramSize(JitHandle compiler, size_t *size);
int nvPTXCompilerGetCompiledProgram(JitHandle compiler, char *image);
int nvPTXCompilerGetErrorLogSize(JitHandle compiler, size_t *size);
int nvPTXCompilerGetErrorLog(JitHandle compiler, char *log);
int nvPTXCompilerGetInfoLogSize(JitHandle compiler, size_t *size);
int nvPTXCompilerGetInfoLog(JitHandle compiler, char *log);

// clang-format off
#define JIT(X) \
    X(nvPTXCompilerCreate) X(nvPTXCompilerDestroy) X(nvPTXCompilerCompile) \
    X(nvPTXCompilerGetCompiledProgramSize) X(nvPTXCompilerGetCompiledProgram) X(nvPTXCompilerGetErrorLogSize) \
    X(nvPTXCompilerGetErrorLog) X(nvPTXCompilerGetInfoLogSize) X(nvPTXCompilerGetInfoLog)
// clang-format on
#define ENTRY(function) SYMBOL(jit, function)

static struct { JIT(SYMBOL_FIELD) } jit;

static GString *fetch(JitHandle handle, int (*get_size)(JitHandle, size_t *), int (*get)(JitHandle, char *)) {
    size_t size = 0;
    get_size(handle, &size);
    GString *bytes = g_string_set_size(g_string_new(NULL), size);
    if (size)
        get(handle, bytes->str);
    return bytes;
}

GBytes *jit_assemble(const char *ptx, const char *const *options, GString *log) {
    JitHandle handle = NULL;
    if (!library_load("libnvidia-ptxjitcompiler.so.1", (Symbol[]){JIT(ENTRY){0}}, NULL) ||
        jit.nvPTXCompilerCreate(&handle, strlen(ptx), ptx) != 0) {
        g_string_append(log, "the driver's assembler did not start");
        return NULL;
    }
    bool assembled = jit.nvPTXCompilerCompile(handle, (int)g_strv_length((char **)options), options) == 0;
    g_autoptr(GString) errors = fetch(handle, jit.nvPTXCompilerGetErrorLogSize, jit.nvPTXCompilerGetErrorLog),
                       report = fetch(handle, jit.nvPTXCompilerGetInfoLogSize, jit.nvPTXCompilerGetInfoLog);
    g_string_append_printf(log, "%s\n%s", errors->str, report->str);
    GBytes *cubin = assembled ? g_string_free_to_bytes(fetch(handle, jit.nvPTXCompilerGetCompiledProgramSize,
                                                             jit.nvPTXCompilerGetCompiledProgram))
                              : NULL;
    jit.nvPTXCompilerDestroy(&handle);
    return cubin;
}

char *jit_library(int arch) {
    static const char EMPTY[] = ".version 6.5\n.target sm_30\n.address_size 64\n.entry empty() { ret; }\n";
    g_autofree char *target = g_strdup_printf("--gpu-name=sm_%d", arch);
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(GBytes) cubin = jit_assemble(EMPTY, (const char *[]){target, NULL}, log);
    Dl_info library;
    return cubin && dladdr((void *)jit.nvPTXCompilerCreate, &library) ? realpath(library.dli_fname, NULL)
                                                                      : NULL;
}
