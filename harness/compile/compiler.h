/* Compiles on every core, behind the cache. NVRTC runs in worker processes, because it is several times
 * slower in threads. The Compiler owns every Binary, and equal requests share one. */
#pragma once

#include "compile/binary.h"
#include "compile/build.h"

typedef struct Compiler Compiler;

Compiler *compiler_new(void);
void compiler_free(Compiler *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compiler, compiler_free)

/* Starts workers early, so that they load NVRTC while the GPU starts. */
void compiler_warm_up(Compiler *compiler);

/* The driver's assembler, for Build.assembler. */
const char *compiler_assembler(Compiler *compiler, const Toolchain *toolchain, int arch);

/* Queues build_text(build, source, before, after). The Binary is filled by the next compiler_finish. */
Binary *compiler_request(Compiler *compiler, const Source *source, const Build *build, const char *before,
                         const char *after, bool ptx_only);

/* False, with the first error, if anything queued did not compile. */
bool compiler_finish(Compiler *compiler, GError **error);

/* The two ways to compile. Each gives OUTPUT_TYPE, and fails only if the compiler could not be run. */
int nvrtc_worker_main(const char *library);
GVariant *nvcc_compile(const char *nvcc, const Source *source, const char *text, const GPtrArray *options,
                       bool ptx_only, GError **error);
