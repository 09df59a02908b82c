// The kernels of a memory operation. With Shared, each block works on its own copy of the table.
#pragma once
#include "call.cuh"

namespace wm {

extern __shared__ wm_u64 shared_cells[];

template <class V> struct Operation {
    using F = Function<typename V::Pointer>;
    using Cell = typename F::Result;
    using Value = TypeAt<1, typename F::Tuple>;

    static WM_INLINE auto call(Cell *address, Value value, Table<Cell> table, Bool<true>) {
        return V::call(address, value, table);
    }
    static WM_INLINE auto call(Cell *address, Value value, Table<Cell>, Bool<false>) {
        return V::call(address, value);
    }

    // The old value's bits, or 0 where they are not wanted.
    static WM_INLINE wm_u64 run(Cell *address, Value value, Table<Cell> table, Bool<true>) {
        wm_u64 old;
        put(&old, call(address, value, table, Bool<F::takes_table>()));
        return old;
    }
    static WM_INLINE wm_u64 run(Cell *address, Value value, Table<Cell> table, Bool<false>) {
        call(address, value, table, Bool<F::takes_table>());
        return 0;
    }

    template <class Hook> static WM_INLINE void block_step(Table<Cell> table) {
        if (Has<Hook>::value) {
            auto tuple = operands(table);
            __syncthreads();
            run_hook<Hook>(tuple);
            __syncthreads();
        }
    }
};

// Kernel: each thread applies one value to a cell of its own, and stores what the cell then holds.
template <class V, bool Shared> WM_INLINE void check_cells(WmCheckArgs args) {
    using Op = Operation<V>;
    using Cell = typename Op::Cell;
    auto input = load_row<TupleOf<V>>(global<wm_u64>(args.rows), thread_index());
    Cell *base =
        Shared ? reinterpret_cast<Cell *>(shared_cells) : global<Cell>(args.cells) + blockIdx.x * blockDim.x;
    Table<Cell> table = {base, blockDim.x, 1};
    base[threadIdx.x] = get<0>(input);
    __syncthreads();
    Op::template block_step<Begin<V>>(table);
    Op::run(base + threadIdx.x, get<1>(input), table, Bool<false>());
    Op::template block_step<Flush<V>>(table);
    __threadfence();
    __syncthreads();
    store_result(args.results, thread_index(), base[threadIdx.x]);
}

// Kernel: `trips` times Copies operations by every thread. With Record it keeps each returned value.
// The addresses are computed at run time, so the compiler cannot see that a warp's are the same and merge them.
template <class V, bool Shared, bool Used, int Copies, bool Record> WM_INLINE void contend(WmMemoryArgs args) {
    using Op = Operation<V>;
    using Cell = typename Op::Cell;
    Cell *home = global<Cell>(args.table) + (Shared ? blockIdx.x * args.addresses : 0);
    const Table<Cell> table = {Shared ? reinterpret_cast<Cell *>(shared_cells) : home, args.addresses,
                               args.stride};
    const wm_u32 thread = thread_index();

    Cell *address[Copies];
    typename Op::Value value[Copies];
#pragma unroll
    for (int c = 0; c < Copies; c++) {
        wm_u32 key = Shared ? wm_address(threadIdx.x, blockDim.x, c, args.addresses)
                            : wm_address(thread, gridDim.x * blockDim.x, c, args.addresses);
        auto row = load_row<TupleOf<V>>(global<wm_u64>(args.values), wm_value_row(thread, c));
        address[c] = table.base + key * args.stride;
        value[c] = get<1>(row);
    }
    for (wm_u32 i = threadIdx.x; Shared && i < args.addresses; i += blockDim.x)
        table.base[i * args.stride] = home[i];

    wm_u64 seen = 0;
    const wm_u64 start = start_clock();
#pragma unroll 1
    for (wm_u32 trip = 0; trip < args.trips; trip++) {
        Op::template block_step<Begin<V>>(table);
#pragma unroll
        for (int c = 0; c < Copies; c++) {
            wm_u64 old = Op::run(address[c], value[c], table, Bool < Used && Op::F::returns_old > ());
            seen ^= old;
            if (Record)
                global<wm_u64>(args.returned)[thread * Copies + c] = old;
        }
        Op::template block_step<Flush<V>>(table);
    }
    stamp(args.stamps, start);

    if (Used && !Record && Op::F::returns_old)
        global<wm_u64>(args.returned)[thread] = seen;
    __syncthreads();
    for (wm_u32 i = threadIdx.x; Shared && i < args.addresses; i += blockDim.x)
        home[i] = table.base[i * args.stride];
}

// Kernel, disassembled and never run: one operation, on an address and a value that the compiler cannot see.
template <class V, bool Shared, bool Used> WM_INLINE void lone_operation(WmMemoryArgs args) {
    using Op = Operation<V>;
    using Cell = typename Op::Cell;
    Cell *base = Shared ? reinterpret_cast<Cell *>(shared_cells) : global<Cell>(args.table);
    auto value = global<typename Op::Value>(args.values)[threadIdx.x];
    wm_u64 old = Op::run(base + threadIdx.x, value, {base, args.addresses, args.stride},
                         Bool < Used && Op::F::returns_old > ());
    if (Used && Op::F::returns_old)
        global<wm_u64>(args.returned)[threadIdx.x] = old;
}

} // namespace wm
