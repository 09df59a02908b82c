/* Runs nvdisasm, behind the cache. */
#pragma once

#include "compile/binary.h"

/* Kernels that are to get a Listing. */
typedef struct Disassembly Disassembly;

Disassembly *disassembly_new(void);
void disassembly_free(Disassembly *disassembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Disassembly, disassembly_free)

/* `kernel` may be NULL, or one that was added before. `keep_code` is as for listing_parse. */
void disassembly_add(Disassembly *disassembly, Kernel *kernel, bool keep_code);

/* The same for a kernel whose listing is to have its `loop_path`, and no code. */
void disassembly_add_traced(Disassembly *disassembly, Kernel *kernel);

/* nvdisasm costs the same few tenths of a second for one kernel or a hundred, so their code is laid end to end
 * and read as raw instructions. `absent` says if an architecture has no disassembler, or if one failed, and
 * only that is false. */
bool disassembly_run(Disassembly *disassembly, GError **absent);
