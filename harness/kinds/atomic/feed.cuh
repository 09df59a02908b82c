// The kernels that run between a memory operation's timed launches.
#pragma once
#include "feed_abi.h"
#include "kernels.cuh"

namespace wm {

// Kernel. The buffer has room for a whole last block.
template <class V> WM_INLINE void draw(const WmDrawArgs &args) {
    const wm_u32 index = thread_index();
    auto *value = global<typename MemoryCall<V>::Value>(args.values) + index;
    auto row = load_row<TupleOf<V>>(global<wm_u64>(args.rows), index % WM_TIMED_ROWS);
    *value = get<1>(row);
    wm_draw_value(&args, index, reinterpret_cast<wm_u8 *>(value));
    if (Has<Constrain<void>>::value) {
        take(get<0>(row), &args.fresh);
        get<1>(row) = *value;
        run_hook<Constrain<void>>(row);
        *value = get<1>(row);
    }
}

// Kernel. Reading a cell first brings its whole sector into L2, which the first operation would otherwise
// await.
template <class V> WM_INLINE void reset(WmResetArgs args) {
    using Cell = typename MemoryCall<V>::Cell;
    for (wm_u32 i = thread_index(); i < args.cells; i += gridDim.x * blockDim.x) {
        Cell *cell = global<Cell>(args.table) + i * args.stride, fresh;
        const wm_u8 before = *reinterpret_cast<volatile wm_u8 *>(cell);
        static_cast<void>(before);
        take(fresh, &args.fresh);
        *cell = fresh;
    }
}

// Kernel.
WM_INLINE void hold(wm_u64 cycles) {
    for (const wm_u64 start = clock64(); clock64() - start < cycles;) {
    }
}

} // namespace wm
