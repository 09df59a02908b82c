// The kernels that verify a memory operation.
#pragma once
#include "feed.cuh"

namespace wm {

template <class V> WM_INLINE typename MemoryCall<V>::Value value_in(wm_u64 rows, wm_u32 row) {
    auto input = load_row<TupleOf<V>>(global<wm_u64>(rows), row);
    return get<1>(input);
}

// Kernel: each chain's operations one after another, by a thread that has the cell to itself.
template <class V, bool Shared> WM_INLINE void serial(const WmSerialArgs &args) {
    using Op = MemoryCall<V>;
    using Cell = typename Op::Cell;
    const bool in_step = args.spares_work || Has<Begin<V>>::value || Has<Flush<V>>::value;
    const Table<Cell> table = {Shared ? reinterpret_cast<Cell *>(shared_cells)
                                      : global<Cell>(args.table) + blockIdx.x * WM_BLOCK * args.stride,
                               args.addresses, args.stride, Shared};
    Cell *own = table.base + threadIdx.x * args.stride, *last = table.base + (args.addresses - 1) * args.stride;
    const wm_u32 *starts = global<wm_u32>(args.starts);
#pragma unroll 1
    for (wm_u32 chain = blockIdx.x * args.owners + threadIdx.x; chain - threadIdx.x < args.chains;
         chain += gridDim.x * args.owners) {
        const bool owns = threadIdx.x < args.owners && chain < args.chains;
        if (threadIdx.x < args.addresses)
            take(*own, global<wm_u64>(args.initial) + (owns ? chain : 0));
        __threadfence();
        __syncthreads();
#pragma unroll 1
        for (wm_u32 at = owns ? starts[chain] : 0, end = owns ? starts[chain + 1] : 0;
             in_step ? __syncthreads_or(at < end) : at < end; at++) {
            typename Op::Value value;
            take(value, args.filler);
            if (at < end)
                value = value_in<V>(args.values, global<wm_u32>(args.order)[at]);
            Op::template block_step<Begin<V>>(table);
            if (at < end || args.spares_work)
                Op::run(at < end ? own : last, value, table, Bool<false>());
            Op::template block_step<Flush<V>>(table);
        }
        Op::template block_step<Collect<V>>(table);
        __threadfence();
        __syncthreads();
        if (owns)
            store_result(args.final, chain, *own);
    }
}

// Kernel: every thread takes its steps at once, and keeps what each returns.
template <class V, bool Shared> WM_INLINE void race(WmRaceArgs args) {
    using Op = MemoryCall<V>;
    using Cell = typename Op::Cell;
    Cell *home = global<Cell>(args.table) + (Shared ? blockIdx.x * args.addresses : 0);
    const Table<Cell> table = {Shared ? reinterpret_cast<Cell *>(shared_cells) : home, args.addresses,
                               args.stride, Shared};
    const wm_u32 threads = Shared ? WM_BLOCK : gridDim.x * WM_BLOCK,
                 first = Shared ? blockIdx.x * WM_BLOCK * args.copies + threadIdx.x : thread_index();
    for (wm_u32 i = threadIdx.x; Shared && i < args.addresses; i += WM_BLOCK)
        table.base[i * args.stride] = home[i];
    __syncthreads();
    Op::template block_step<Begin<V>>(table);
#pragma unroll 1
    for (wm_u32 i = first; i < first + args.copies * threads; i += threads) {
        const WmRaceStep step = global<WmRaceStep>(args.steps)[i];
        global<wm_u64>(args.returned)[i] =
            Op::run(table.base + step.address * args.stride, value_in<V>(args.values, step.row), table,
                    Bool<Op::F::returns_old>());
    }
    Op::template block_step<Flush<V>>(table);
    Op::template block_step<Collect<V>>(table);
    __syncthreads();
    for (wm_u32 i = threadIdx.x; Shared && i < args.addresses; i += WM_BLOCK)
        home[i] = table.base[i * args.stride];
}

// Kernel, read and never run: the operation alone, without the steps that a whole block takes.
template <class V, bool Shared> WM_INLINE void probe(WmCheckArgs args) {
    using Op = MemoryCall<V>;
    using Cell = typename Op::Cell;
    auto input = load_row<TupleOf<V>>(global<wm_u64>(args.rows), 0);
    Cell *base = Shared ? reinterpret_cast<Cell *>(shared_cells) : global<Cell>(args.results);
    run_hook<Constrain<void>>(input);
    store_result(args.results, 1, get<0>(input));
    store_result(args.results, 0,
                 Op::run(base + args.form, get<1>(input), {base, args.form, args.one, Shared},
                         Bool<Op::F::returns_old>()));
}

} // namespace wm
