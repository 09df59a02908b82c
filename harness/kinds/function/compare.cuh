// Holds a pure function against another on the GPU, over a stretch of its domain or over generated rows.
#pragma once
#include "check.cuh"

namespace wm {

template <class T, int F> struct FieldOf {
    enum : wm_u16 {
        kind = type_of<T>().field[F].kind,
        offset = type_of<T>().field[F].offset,
        size = type_of<T>().field[F].size
    };
    // A sweep takes no operand that is wider than a word, and such results are compared bit for bit.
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
            if (wm_is_floating(Field::kind))
                difference.ulps = fmaxf(difference.ulps, float(wm_ulps_apart(Field::narrow(), a[i], b[i])));
        }
}

template <class T, int... F>
WM_INLINE Difference compare_alike(const T &got, wm_u64 *wanted, const WmCompareArgs &args, wm_u32 i,
                                   Indices<F...>) {
    const T want = global<T>(args.expected)[i];
    Difference difference = {false, 0};
    bool has_float = false;
    WM_EACH(has_float |= wm_is_floating(FieldOf<T, F>::kind))
    WM_EACH(compare_field<T, F>(
        got, want, wm_field_tolerance(FieldOf<T, F>::narrow(), has_float, args.tolerance), difference))
    put(wanted, want);
    return difference;
}

template <class T>
WM_INLINE Difference compare_numbers(const T &got, wm_u64 *wanted, const WmCompareArgs &args, wm_u32 i) {
    const wm_u32 size = args.other_number.size;
    const wm_u64 at = wm_u64(i) * size, *words = global<wm_u64>(args.expected) + at / 8;
    wanted[0] = size < 8 ? words[0] >> 8 * (at % 8) & ~(~0ull << 8 * size) : words[0];
    wanted[1] = size > 8 ? words[1] : 0;
    wm_u64 own[WM_WANTED_BYTES(sizeof(T)) / 8] = {};
    put(own, got);
    const WmNumber mine = wm_number({FieldOf<T, 0>::kind, 0, sizeof(T)}, own[0], own[1]);
    return {!wm_numbers_agree(mine, wm_number(args.other_number, wanted[0], wanted[1]), args.tolerance), 0};
}

template <class Input, int... K>
WM_INLINE Input swept_input(const WmSweepRanges &ranges, wm_u32 digits, Indices<K...>) {
    wm_u64 row[Before<wm_u64, Input>::words] = {};
    WM_EACH(row[Before<wm_u64, Input, K>::words] =
                wm_sweep_operand(&ranges, K, FieldOf<TypeAt<K, Input>, 0>::narrow(), &digits))
    Input input = load_row<Input>(row, 0);
    run_hook<Constrain<void>>(input);
    return input;
}

// Returns whether there was room.
template <class Input, class Output>
WM_INLINE bool list(const WmCompareArgs &args, const Input &input, const Output &got, const wm_u64 *wanted) {
    constexpr int in = Before<wm_u64, Input>::words, out = words_in<wm_u64, Output>(),
                  want = WM_WANTED_BYTES(sizeof(Output)) / 8;
    WmCompareTally *tally = global<WmCompareTally>(args.tally);
    if (*static_cast<volatile wm_u32 *>(&tally->listed) > args.capacity)
        return false;
    const wm_u32 place = atomicAdd(&tally->listed, 1);
    if (place >= args.capacity)
        return false;
    wm_u64 *entry = reinterpret_cast<wm_u64 *>(tally + 1) + place * (in + out + want);
    store_row(entry, 0, input, Upto<Input::count>());
    put(entry + in, got);
#pragma unroll
    for (int i = 0; i < want; i++)
        entry[in + out + i] = wanted[i];
    return true;
}

// Kernel: the rival's launch writes its results, and the variant's compares, so the two may come from different
// builds and the compiler cannot share work between them. With Mixed, the rival's may be numbers of another
// type. Whole blocks take each step, since a function may work across lanes.
template <class V, bool Sweeps, bool Mixed> WM_INLINE void compare(const WmCompareArgs &args) {
    using Input = InputOf<V>;
    using Output = OutputOf<V>;
    WmCompareTally *tally = global<WmCompareTally>(args.tally);
    const WmStretch &stretch = args.stretch;
    wm_u32 index =
        Sweeps && !args.rows ? wm_sweep_index(&stretch.ranges, wm_u64(stretch.first) + thread_index()) : 0;
    wm_u32 mismatches = 0, worst = args.tally ? tally->worst : 0;
    bool has_room = true;
#pragma unroll 1
    for (wm_u32 i = thread_index(); i - threadIdx.x < stretch.count; i += gridDim.x * blockDim.x) {
        const Input input = Sweeps && !args.rows
                                ? swept_input<Input>(stretch.ranges, index, Upto<Input::count>())
                                : load_row<Input>(global<wm_u64>(args.rows), i);
        index = wm_sweep_on(&stretch.ranges, index, stretch.step);
        const Output got = evaluate<V>(input);
        if (!args.tally) {
            global<Output>(args.expected)[i] = got;
            continue;
        }
        wm_u64 wanted[WM_WANTED_BYTES(sizeof(Output)) / 8] = {};
        const Difference difference =
            Mixed && args.other_number.size
                ? compare_numbers(got, wanted, args, i)
                : compare_alike(got, wanted, args, i, Upto<type_of<Output>().fields>());
        const wm_u32 error = __float_as_uint(difference.ulps);
        if (i >= stretch.count || !(difference.any || error > worst))
            continue;
        const bool is_worst = error > worst && (worst = atomicMax(&tally->worst, error)) < error;
        mismatches += difference.any;
        if (has_room && (difference.any || is_worst))
            has_room = list(args, input, got, wanted);
    }
    if (mismatches)
        atomicAdd(&tally->mismatches, wm_u64(mismatches));
}

} // namespace wm
