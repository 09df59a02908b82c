/* The kernels that verify one function, and what its PTX says of it. */
#pragma once

#include "kinds/operation/operation.h"

#define UNFUSED_HEADER "kinds/operation/unfused_abi.h"

typedef enum {
    FUSING_AS_BUILT,
    FUSING_OFF,  /* the compiler contracts no multiply and add */
    FUSING_SPLIT /* and those that the code fuses by name are parted */
} Fusing;

typedef struct {
    const Benchmark *benchmark;
    Build build;
    const char *header;
    char *kernels_text, *probe_text;
    Binary *kernels, *probe; /* NULL in a CheckedCode that stands for none */
} CheckedCode;

/* Queues the compiles of `kernels`, of the benchmark's WM_CONSTRAIN step, and of a probe that calls `probe`.
 * All know the function as the type WmVariant. */
CheckedCode checked_code_new(Compiler *compiler, const Case *c, const Build *build, const char *type,
                             const char *header, const char *kernels, const char *probe);
void checked_code_clear(CheckedCode *code);

/* Queues its compiles again. The copy borrows its texts. */
CheckedCode checked_code_unfused(const CheckedCode *code, Compiler *compiler, Fusing fusing);

typedef struct {
    guint fused, products, sums; /* instructions on floats */
    bool collective;             /* it works across the lanes of a warp, or across a block */
    bool adds_floats_atomically;
    guint recoveries; /* fused instructions that take a product's own rounding from it */
} CodeFacts;

CodeFacts code_facts(const CheckedCode *code);

static inline bool facts_may_fuse(CodeFacts facts) { return facts.fused || (facts.products && facts.sums); }

/* A WmHostilePlan with the constants of both. */
GBytes *code_plan(const Operation *operation, const CheckedCode *own, const CheckedCode *rival);
