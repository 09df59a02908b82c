// The kernel that makes hostile rows, for operands of any type.
#pragma once
#include "../../values/hostile_abi.h"
#include "../operation/call.cuh"
#include "abi.h"

namespace wm {

// Kernel: a row for each thread.
template <bool Constrained> WM_INLINE void generate(WmGenerateArgs args) {
    const WmHostilePlan *plan = global<WmHostilePlan>(args.plan);
    wm_u64 *row = global<wm_u64>(args.rows) + wm_u64(thread_index()) * plan->row_words;
    if (Constrained && args.again)
        wm_hostile_again(plan, args.seed, args.first + thread_index(), row);
    else
        wm_hostile_row(plan, args.seed, args.first + thread_index(), row);
}

} // namespace wm
