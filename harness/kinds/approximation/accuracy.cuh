// The kernels that measure the error of an approximate function of floats, against its WM_EXACT_VALUE.
#pragma once
#include "../function/check.cuh"
#include "abi.h"

namespace wm {

template <class V, class... Real>
WM_INLINE WmTolerance bound_of(WmTolerance, Bool<true>, Real... exact_and_operands) {
    return Bound<V>::call(exact_and_operands...);
}
template <class V, class... Real> WM_INLINE WmTolerance bound_of(WmTolerance tolerance, Bool<false>, Real...) {
    return tolerance;
}

// Inlined into the sweep, a bound with branches sends NVVM 13.0 into a loop without end.
template <class V, bool Bounded, class... Real>
__device__ __noinline__ WmStandard standard_of(WmTolerance tolerance, Real... operands) {
    auto exact = ExactValue<If<Has<V>::value, void, V>>::call(operands...);
    static_assert(sizeof exact == 2 * sizeof(OutputOf<V>), "WM_EXACT_VALUE gives a double for each float");
    WmStandard standard = {bound_of<V>(tolerance, Bool<Bounded>(), exact, operands...)};
    memcpy(standard.exact, &exact, sizeof exact);
    return standard;
}

// The operands are widened by hand, since a fast-math build would flush them.
template <class V, bool Bounded, int... K>
WM_INLINE WmStandard standard_at(const wm_u64 *row, WmTolerance tolerance, Indices<K...>) {
    return standard_of<V, Bounded>(tolerance, wm_real(wm_float_field(), row[K])...);
}

// Kernel: a WmStandard for each row. The harness fills in the tolerance of a variant that has no bound.
template <class V, bool Bounded> WM_INLINE void standards(WmCheckArgs args) {
    constexpr int operands = InputOf<V>::count;
    global<WmStandard>(args.results)[thread_index()] =
        standard_at<V, Bounded>(global<wm_u64>(args.rows) + thread_index() * operands, {}, Upto<operands>());
}

// 64-bit atomicMax arrived after the GTX 680.
WM_INLINE void raise(wm_u64 *best, wm_u64 value) {
    for (wm_u64 seen = *static_cast<volatile wm_u64 *>(best), was = ~seen; seen < value && seen != was;)
        seen = atomicCAS(best, was = seen, value);
}

// Doubles of one sign sort as their bits do.
WM_INLINE void nominate(wm_u64 &best, double key, wm_u32 index) {
    best = max(best, wm_u64(__double_as_longlong(key)) >> 31 << 32 | index);
}

WM_INLINE void nominate(WmWorst &worst, const WmDeviation &deviation, wm_u32 index) {
    worst.ulps = max(worst.ulps, wm_u64(__double2uint_rz(deviation.ulps)) << 32 | index);
    nominate(worst.absolute, deviation.absolute, index);
}

WM_INLINE void publish(WmWorst *shared, WmWorst mine) {
    raise(&shared->ulps, mine.ulps);
    raise(&shared->absolute, mine.absolute);
}

// One thread's part of a WmAccuracyTally. Its inputs lie near each other, so it stays in a binade for several.
struct ThreadTally {
    WmAccuracyTally *all;
    wm_u32 binade, over, non_finite[WM_REGIONS];
    WmWorst in_binade, bounded, timed;
    wm_u64 share, simplest_over, simplest_non_finite;

    WM_INLINE void enter(wm_u32 next) {
        publish(&all->nominees.binade[binade], in_binade);
        binade = next;
        in_binade = {};
    }

    WM_INLINE void add(const WmDeviation &deviation, wm_u32 index, wm_u64 first, bool is_bounded,
                       bool is_timed) {
        if (wm_binade(first) != binade)
            enter(wm_binade(first));
        nominate(in_binade, deviation, index);
        if (is_bounded)
            nominate(bounded, deviation, index);
        if (is_timed)
            nominate(timed, deviation, index);
        nominate(share, deviation.share, index);
        if (!deviation.non_finite && !(deviation.share > 1))
            return;
        wm_u64 simplicity = wm_u64(~wm_complexity(wm_float_field(), first)) << 32 | index;
        if (deviation.share > 1) {
            over++;
            simplest_over = max(simplest_over, simplicity);
        }
        if (deviation.non_finite) {
            non_finite[WM_EVERYWHERE]++;
            non_finite[WM_WHERE_BOUNDED] += is_bounded;
            non_finite[WM_WHERE_TIMED] += is_timed;
            simplest_non_finite = max(simplest_non_finite, simplicity);
        }
    }

    WM_INLINE void finish() {
        enter(0);
        publish(&all->nominees.region[WM_WHERE_BOUNDED], bounded);
        publish(&all->nominees.region[WM_WHERE_TIMED], timed);
        raise(&all->nominees.share, share);
        raise(&all->nominees.simplest_over, simplest_over);
        raise(&all->nominees.simplest_non_finite, simplest_non_finite);
        if (over)
            atomicAdd(&all->over, wm_u64(over));
#pragma unroll
        for (int region = 0; region < WM_REGIONS; region++)
            if (non_finite[region])
                atomicAdd(&all->non_finite[region], wm_u64(non_finite[region]));
    }
};

template <class V, bool Bounded, int... K> WM_INLINE void accuracy(const WmAccuracyArgs &args, Indices<K...>) {
    const WmStretch &stretch = args.stretch;
    const wm_u32 share = (stretch.count - 1) / gridDim.x + 1,
                 end = min(stretch.count, (blockIdx.x + 1) * share);
    ThreadTally mine = {global<WmAccuracyTally>(args.tally)};
    wm_u32 i = blockIdx.x * share + threadIdx.x,
           index = wm_sweep_index(&stretch.ranges, wm_u64(stretch.first) + i);
    for (; i < end; i += blockDim.x, index = wm_sweep_on(&stretch.ranges, index, stretch.step)) {
        wm_u32 digits = index;
        wm_u64 row[] = {wm_accuracy_operand(&args, K, index, &digits)...};
        auto input = load_row<InputOf<V>>(row, 0);
        run_hook<Constrain<void>>(input);
        store_row(row, 0, input, Indices<K...>());

        wm_u32 got[words_in<wm_u32, OutputOf<V>>()];
        put(got, evaluate<V>(input));
        WmStandard standard = standard_at<V, Bounded>(row, args.tolerance, Indices<K...>());
        WmDeviation deviation = {};
#pragma unroll
        for (int f = 0; f < words_in<wm_u32, OutputOf<V>>(); f++)
            wm_deviate(&deviation, got[f], standard.exact[f], standard.bound);
        bool timed = true;
        WM_EACH(timed &= wm_ordinal(wm_float_field(), row[K]) - args.timed.low[K] <= args.timed.last_digit[K])
        mine.add(deviation, index, row[0], wm_is_bound(standard.bound), timed);
    }
    mine.finish();
}

// Kernel: a stretch of the domain, or of a random sample of it.
template <class V, bool Bounded> WM_INLINE void accuracy(const WmAccuracyArgs &args) {
    accuracy<V, Bounded>(args, Upto<InputOf<V>::count>());
}

} // namespace wm
