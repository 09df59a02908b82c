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

template <class T, int F> struct FieldOf {
    enum : wm_u16 {
        kind = type_of<T>().field[F].kind,
        offset = type_of<T>().field[F].offset,
        size = type_of<T>().field[F].size
    };
    // The sweep skips operands that are wider than a word, and compares such results bit for bit.
    static WM_INLINE WmField narrow() { return {kind, offset, size < 8 ? size : wm_u16(8)}; }
};

struct Difference {
    bool any;
    float ulps;
};

template <class T, int F>
WM_INLINE void compare_field(const T &got, const T &want, WmTolerance tolerance, Difference &difference) {
    using Field = FieldOf<T, F>;
    constexpr int words = WM_SLOT(Field::size) / 8;
    wm_u64 a[words] = {}, b[words] = {};
    memcpy(a, reinterpret_cast<const char *>(&got) + Field::offset, Field::size);
    memcpy(b, reinterpret_cast<const char *>(&want) + Field::offset, Field::size);
#pragma unroll
    for (int i = 0; i < words; i++)
        if (a[i] != b[i]) {
            difference.any |= words > 1 || !wm_agrees(Field::narrow(), a[i], b[i], tolerance);
            difference.ulps = fmaxf(difference.ulps, float(wm_ulps_apart(Field::narrow(), a[i], b[i])));
        }
}

// 64-bit atomicMax arrived after the GTX 680.
WM_INLINE void raise(wm_u64 *best, wm_u64 value, wm_u64 flip) {
    for (wm_u64 seen = *static_cast<volatile wm_u64 *>(best), was = ~seen;
         (seen ^ flip) < (value ^ flip) && seen != was;)
        seen = atomicCAS(best, was = seen, value);
}

template <class V, int... K, int... F>
WM_INLINE void sweep(const WmSweepArgs &args, Indices<K...>, Indices<F...>) {
    using Input = InputOf<V>;
    using Output = OutputOf<V>;
    Output *expected = global<Output>(args.expected);
    WmSweepTally mine = {0, ~0ull, 0};
    for (wm_u32 i = thread_index(); i < args.count; i += gridDim.x * blockDim.x) {
        wm_u32 index = args.first + i, digits = index;
        wm_u64 bits[] = {wm_sweep_operand(&args.ranges, K, FieldOf<TypeAt<K, Input>, 0>::narrow(), &digits)...};
        wm_u64 row[Before<wm_u64, Input>::words] = {};
        WM_EACH(row[Before<wm_u64, Input, K>::words] = bits[K])
        Input input = load_row<Input>(row, 0);
        run_hook<Constrain<void>>(input);
        Output got = evaluate<V>(input);
        if (!args.compare) {
            expected[i] = got;
            continue;
        }
        Output want = expected[i];
        Difference difference = {false, 0};
        WM_EACH(compare_field<Output, F>(got, want, args.tolerance, difference))
        if (difference.any) {
            wm_u64 complexity = 0;
            WM_EACH(complexity += wm_complexity(FieldOf<TypeAt<K, Input>, 0>::narrow(), bits[K]))
            mine.mismatches++;
            mine.simplest = min(mine.simplest, complexity << 32 | index);
        }
        if (__float_as_uint(difference.ulps))
            mine.worst = max(mine.worst, wm_u64(__float_as_uint(difference.ulps)) << 32 | index);
    }
    WmSweepTally *tally = global<WmSweepTally>(args.tally);
    if (mine.mismatches) {
        atomicAdd(&tally->mismatches, mine.mismatches);
        raise(&tally->simplest, mine.simplest, ~0ull);
    }
    if (mine.worst)
        raise(&tally->worst, mine.worst, 0);
}

// Kernel: a stretch of a whole domain. The first variant's launch writes, and another's compares, so the two
// may come from different builds and the compiler cannot share work between them.
template <class V> WM_INLINE void sweep(WmSweepArgs args) {
    sweep<V>(args, Upto<InputOf<V>::count>(), Upto<type_of<OutputOf<V>>().fields>());
}

} // namespace wm
