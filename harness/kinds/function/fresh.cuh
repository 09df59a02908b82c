// The plain timed loop of a pure function: every call, in every lane, gets operands of its own from a stream.
#pragma once
#include "loop.cuh"

namespace wm {

template <class Word, int Count> struct alignas(sizeof(Word) * Count) Words { Word at[Count]; };

// The rows that one lane takes from Chains groups of the stream. WmStream has the layout.
template <class Word, int Size, int Chains> struct Batch {
    enum : int {
        row_bytes = WM_STREAM_ROW(Size * sizeof(Word)),
        row_words = row_bytes / sizeof(Word),
        load_bytes = Chains * row_bytes < WM_STREAM_LOAD ? Chains * row_bytes : WM_STREAM_LOAD,
        loads = Chains * row_bytes / load_bytes
    };
    using Load = Words<Word, load_bytes / sizeof(Word)>;

    Word words[Chains * row_words];

    WM_INLINE void fetch(const Load *own) {
#pragma unroll
        for (int i = 0; i < loads; i++) {
            const Load load = own[i * WM_WARP];
#pragma unroll
            for (int w = 0; w < load_bytes / int(sizeof(Word)); w++)
                words[i * load_bytes / sizeof(Word) + w] = load.at[w];
        }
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

// Kernel: `trips` times Steps batches of Chains calls. With Empty it makes no call, and shows what the stream
// costs. The sink gets the results of the last batch, and then what all results fold to.
template <class V, class Word, int Varying, WmSteady Steady, int Threads, int Chains, int Steps, bool Empty>
WM_INLINE void fresh(const WmLoopArgs &args) {
    using Tuple = TupleOf<V>;
    constexpr int size = Before<Word, Tuple, Tuple::count, Varying>::words,
                  produced = words_in<Word, ResultOf<V>>();
    using Rows = Batch<Word, size, Chains>;
    const WmStream &stream = args.stream;
    const Tuple steady = steady_operands<Tuple, Steady>(args);
    wm_u64 own = args.stream.rows + threadIdx.x % WM_WARP * Rows::load_bytes;
    opaque(own);
    const char *lane = global<char>(own);
    wm_u32 group = stream.first + blockIdx.x * stream.blocks_apart + threadIdx.x / WM_WARP * stream.warps_apart;
    Word last[Chains][produced] = {}, folded = 0;

    const wm_u64 start = start_clock();
    wm_u32 trips = args.trips;
#pragma unroll 1
    do {
        const auto *window = reinterpret_cast<const typename Rows::Load *>(
            lane + wm_u64(group & stream.last_group) * (WM_WARP * Rows::row_bytes));
        group += stream.advance;
#pragma unroll
        for (int s = 0; s < Steps; s++) {
            Rows rows;
            rows.fetch(window + s * Rows::loads * WM_WARP);
#pragma unroll
            for (int c = 0; c < Chains; c++) {
                Word *row = rows.words + c * Rows::row_words;
                if (!Empty)
                    call_on_row<V, Varying>(steady, row, last[c], Upto<Tuple::count>());
#pragma unroll
                for (int i = 0; i < (Empty ? size : produced); i++) {
                    Word &word = Empty ? row[i] : last[c][i];
                    opaque(word);
                    folded ^= word;
                }
            }
        }
    } while (--trips);
    stamp(args.stamps, start);

    if (!args.sink)
        return;
    Word *sink = global<Word>(args.sink) + threadIdx.x * produced;
#pragma unroll
    for (int i = 0; i < Chains * produced; i++)
        sink[i / produced * Threads * produced + i % produced] = last[i / produced][i % produced];
    global<Word>(args.sink)[Chains * Threads * produced + threadIdx.x] = folded;
}

} // namespace wm
