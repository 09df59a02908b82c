/* What the harness and the kernels of a pure function agree on. Both compilers read this file. */
#ifndef WARPMARK_FUNCTION_ABI_H
#define WARPMARK_FUNCTION_ABI_H

#include "../operation/abi.h"

#define WM_LITERAL_KERNEL "wm_literal" /* calls it with constants */
#define WM_PREPARE_KERNEL "wm_prepare" /* turns rows of inputs into the variant's own operands */
#define WM_SWEEP_KERNEL "wm_sweep"
#define WM_SWEEP_REFERENCE_KERNEL "wm_sweep_reference"
#define WM_PAIR_KERNEL "wm_pair"     /* as WM_SINGLE_KERNEL, with two operations */
#define WM_REPLAY_KERNEL "wm_replay" /* a timed loop's steps, by calls out of line */

/* How a timed loop turns one result into the next operands. */
typedef enum {
    WM_ROTATE,         /* the result pushes the oldest operand words out */
    WM_ROTATE_GUARDED, /* the same, with a barrier to NVVM after each copy */
    WM_HOLD            /* operand ^= result & zero: dependent, and unchanged */
} WmShape;

typedef struct {
    wm_u64 mismatches;
    wm_u64 simplest; /* complexity << 32 | index, least */
    wm_u64 worst;    /* error as float bits << 32 | index, greatest */
} WmSweepTally;

typedef struct {
    WmSweepRanges ranges;
    wm_u64 expected, tally;
    WmTolerance tolerance;
    wm_u32 first, count, compare;
} WmSweepArgs;

typedef struct {
    wm_u64 rows, sink, stamps, zero;
    wm_u32 trips;
    /* The row that gives the operands which stay fixed. As arguments they need no register reads, of which a
     * three-operand instruction would otherwise run short. */
    wm_u64 steady[WM_MAX_OPERANDS * WM_MAX_BYTES / 8];
} WmLoopArgs;

#endif
