// The plain timed loop of a pure function: every call, in every lane, gets operands of its own from a stream.
#pragma once
#include "loop.cuh"

namespace wm {

// Loads that are skipped unless `wanted`. The compiler must take the words for new, whether they are or not.
#define WM_LOAD_IF(load, ...)                                                                                  \
    asm volatile("{ .reg .pred p; setp.ne.u32 p, " load "; }" : __VA_ARGS__ : "r"(wm_u32(wanted)), "l"(address))

WM_INLINE void load_if(bool wanted, wm_u64 address, wm_u32 *w, Indices<0>) {
    WM_LOAD_IF("%1, 0; @p ld.global.u32 %0, [%2]", "+r"(w[0]));
}
WM_INLINE void load_if(bool wanted, wm_u64 address, wm_u32 *w, Indices<0, 1>) {
    WM_LOAD_IF("%2, 0; @p ld.global.v2.u32 {%0, %1}, [%3]", "+r"(w[0]), "+r"(w[1]));
}
WM_INLINE void load_if(bool wanted, wm_u64 address, wm_u32 *w, Indices<0, 1, 2, 3>) {
    WM_LOAD_IF("%4, 0; @p ld.global.v4.u32 {%0, %1, %2, %3}, [%5]", "+r"(w[0]), "+r"(w[1]), "+r"(w[2]),
               "+r"(w[3]));
}
WM_INLINE void load_if(bool wanted, wm_u64 address, wm_u64 *w, Indices<0>) {
    WM_LOAD_IF("%1, 0; @p ld.global.u64 %0, [%2]", "+l"(w[0]));
}
WM_INLINE void load_if(bool wanted, wm_u64 address, wm_u64 *w, Indices<0, 1>) {
    WM_LOAD_IF("%2, 0; @p ld.global.v2.u64 {%0, %1}, [%3]", "+l"(w[0]), "+l"(w[1]));
}

// The rows that one lane takes from Chains groups of the stream. WmStream has the layout.
template <class Word, int Size, int Chains> struct Batch {
    enum : int {
        row_bytes = WM_STREAM_ROW(Size * sizeof(Word)),
        row_words = row_bytes / sizeof(Word),
        load_bytes = Chains * row_bytes < WM_STREAM_LOAD ? Chains * row_bytes : WM_STREAM_LOAD,
        loads = Chains * row_bytes / load_bytes
    };

    Word words[Chains * row_words];

    WM_INLINE void fetch_if(bool wanted, wm_u64 own) {
#pragma unroll
        for (int i = 0; i < loads; i++)
            load_if(wanted, own + i * WM_WARP * load_bytes, words + i * load_bytes / sizeof(Word),
                    Upto<load_bytes / sizeof(Word)>());
    }
};

template <int Varying, int I, class Tuple, class Word>
WM_INLINE void take_operand(Tuple &tuple, const Word *row) {
    if (Varying >> I & 1)
        take(get<I>(tuple), row + Before<Word, Tuple, I, Varying>::words);
}

template <class V, int Varying, class Word, int... I>
WM_INLINE void call_on_row(TupleOf<V> tuple, const Word *row, Word *result, Indices<I...>) {
    WM_EACH(take_operand<Varying, I>(tuple, row))
    put(result, call<V>(tuple));
}

// Kernel: `trips` times Steps batches of Chains calls, for each warp. With Empty it makes no call, and shows
// what the stream costs. The sink gets the last call's result, and then what all results fold to.
//
// The scheduler is unfair, so with equal shares the last warps would finish on a nearly empty SM. Instead they
// draw the block's trips by ticket. Each lane has a counter in a bank of its own, and all move in step.
template <class V, class Word, int Varying, WmSteady Steady, int Threads, int Chains, int Steps, bool Empty>
WM_INLINE void fresh(const WmLoopArgs &args) {
    using Tuple = TupleOf<V>;
    constexpr int size = Before<Word, Tuple, Tuple::count, Varying>::words,
                  produced = words_in<Word, ResultOf<V>>();
    using Rows = Batch<Word, size, Chains>;
    constexpr wm_u32 group_bytes = WM_WARP * Rows::row_bytes;
    const WmStream &stream = args.stream;
    const Tuple steady = steady_operands<Tuple, Steady>(args);
    wm_u64 lane = stream.rows + threadIdx.x % WM_WARP * Rows::load_bytes;
    opaque(lane);
    const wm_u32 warps = blockDim.x / WM_WARP, all_tickets = args.trips * warps,
                 first = stream.first + blockIdx.x % stream.sms * stream.sms_apart +
                         blockIdx.x / stream.sms * (stream.last_group / 2);
    __shared__ wm_u32 tickets[WM_WARP];
    wm_u32 ticket = threadIdx.x / WM_WARP, *counter = tickets + threadIdx.x % WM_WARP;
    *counter = warps;
    Rows rows = {};
    rows.fetch_if(true, lane + wm_u64((first + ticket * stream.advance) & stream.last_group) * group_bytes);
    Word last[produced] = {}, folded = 0;

    const wm_u64 start = start_clock();
#pragma unroll 1
    do {
        const wm_u64 window =
            lane + wm_u64((first + ticket * stream.advance) & stream.last_group) * group_bytes;
        const bool loads = __any_sync(~0u, !(ticket & stream.resting));
        ticket = atomicAdd(counter, 1);
#pragma unroll
        for (int s = 0; s < Steps; s++) {
            rows.fetch_if(loads, window + s * Chains * group_bytes);
#pragma unroll
            for (int c = 0; c < Chains; c++) {
                const Word *row = rows.words + c * Rows::row_words;
                if (!Empty)
                    call_on_row<V, Varying>(steady, row, last, Upto<Tuple::count>());
#pragma unroll
                for (int i = 0; i < (Empty ? size : produced); i++) {
                    Word word = Empty ? row[i] : last[i];
                    opaque(word);
                    folded ^= word;
                }
            }
        }
    } while (__any_sync(~0u, ticket < all_tickets));
    stamp(args.stamps, start);

    if (!args.sink)
        return;
#pragma unroll
    for (int i = 0; i < produced; i++)
        global<Word>(args.sink)[threadIdx.x * produced + i] = last[i];
    global<Word>(args.sink)[Threads * produced + threadIdx.x] = folded;
}

} // namespace wm
