/* What one compile produced: the image that the driver loads, and each kernel's machine code. */
#pragma once

#include "base/base.h"
#include "sass/listing.h"

typedef struct {
    char *name;
    GBytes *code;
    int registers, spilled_bytes;
    int arch;
    bool submitted;   /* to the disassembler */
    Listing *listing; /* NULL until it is disassembled */
} Kernel;

typedef struct {
    char *key;
    int arch;
    bool cacheable;
    char *log;
    char *ptx;     /* cut short if it is long and there is a cubin */
    char *version; /* the compiler's, such as 13.0.88 */
    GBytes *image; /* a cubin, or else PTX */
    GPtrArray *kernels;
    gsize table_bytes; /* of its __device__ and __constant__ variables; 0 without a cubin */
    GError *error;     /* set if the compile failed */
} Binary;

/* Whether it compiled, the log, the PTX and the cubin: the form in which a worker and the cache hold them. */
#define OUTPUT_TYPE "(bayayay)"
GVariant *compiler_output_new(bool compiled, const char *log, const char *ptx, const char *cubin,
                              gsize cubin_size);

Binary *binary_new(const char *key, int arch);
void binary_fill(Binary *binary, GBytes *output);
void binary_free(Binary *binary);

/* A cubin is an ELF file. The name is NULL past its last section. */
typedef struct {
    const char *name;
    gsize offset, size;
} CubinSection;

CubinSection cubin_section(const guint8 *cubin, gsize index);

/* NULL if there is no such kernel, or no machine code. */
Kernel *binary_kernel(const Binary *binary, const char *name);

/* A function of the benchmark's own, which only a debug build leaves standing. */
bool kernel_is_users(const Kernel *kernel);

/* The instructions in a kernel, to within one or two, from its size alone. */
int kernel_instructions(const Kernel *kernel);
