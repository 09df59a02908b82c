/* What the harness and the kernels of every operation agree on. Both compilers read this file. */
#ifndef WARPMARK_OPERATION_ABI_H
#define WARPMARK_OPERATION_ABI_H

#include <warpmark/abi.h>

#define WM_CHECK_KERNEL "wm_check"         /* a result for each row of operands */
#define WM_CONSTRAIN_KERNEL "wm_constrain" /* makes generated rows valid */
#define WM_PROBE_KERNEL "wm_probe"         /* the operation and its steps, whose PTX is read and never run */
#define WM_SINGLE_KERNEL "wm_single"       /* one operation, which is disassembled and never run */
#define WM_SHORT_KERNEL "wm_short"         /* a timed loop with few copies of the operation, */
#define WM_LONG_KERNEL "wm_long"           /* and the same with many */

/* Fields that hold a device address are wm_u64 on both sides. */
typedef struct {
    wm_u64 rows, results;
    wm_u32 form; /* 0: called out of line; 1 + k: inline, with the result stored over operand k */
    wm_u32 one;
} WmCheckArgs;

WM_SHARED wm_u32 wm_value_row(wm_u32 thread, wm_u32 copy) { return (thread + 131 * copy) % WM_TIMED_ROWS; }

#endif
