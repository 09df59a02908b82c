// The kernels that verify a pure function. The harness pads every launch to whole blocks.
#pragma once
#include "../operation/call.cuh"
#include "abi.h"

namespace wm {

// A rolled loop that stores the result over an operand makes the two share registers, which exposes an asm
// block that writes an output before its last read of an input.
template <class V, int K>
WM_INLINE void in_place(TupleOf<V> tuple, ResultOf<V> &result, wm_u32 one, Bool<true>) {
#pragma unroll 1
    for (wm_u32 i = 0; i < one; i++)
        get<K>(tuple) = call<V>(tuple);
    result = get<K>(tuple);
}
template <class V, int K> WM_INLINE void in_place(TupleOf<V>, ResultOf<V> &, wm_u32, Bool<false>) {}

template <class V, int... K> WM_INLINE void check(WmCheckArgs args, Indices<K...>) {
    auto input = load_row<InputOf<V>>(global<wm_u64>(args.rows), thread_index());
    TupleOf<V> tuple = prepare<V>(input);
    ResultOf<V> result = call<OutOfLine<V>>(tuple);
    WM_EACH(args.form == K + 1 ? in_place<V, K>(tuple, result, args.one,
                                                Bool<Same<TypeAt<K, TupleOf<V>>, ResultOf<V>>::value>())
                               : void())
    store_result(args.results, thread_index(), finish<V>(result, input));
}

// Kernel: one result for each row.
template <class V> WM_INLINE void check(WmCheckArgs args) { check<V>(args, Upto<TupleOf<V>::count>()); }

// One call of the kernel that takes the compiler's folding path: the harness writes the row out as literals.
template <class V, wm_u64... Row> WM_INLINE void check_literal(WmCheckArgs args, wm_u32 index) {
    const wm_u64 row[] = {Row...};
    auto input = load_row<InputOf<V>>(row, 0);
    run_hook<Constrain<void>>(input);
    store_result(args.results, index, evaluate<V>(input));
}

// Kernel, read and never run: all the code of the benchmark's own that an input meets.
template <class V> WM_INLINE void probe(WmCheckArgs args) {
    auto input = load_row<InputOf<V>>(global<wm_u64>(args.rows), 0);
    run_hook<Constrain<void>>(input);
    store_result(args.results, 0, evaluate<V>(input));
}

} // namespace wm
