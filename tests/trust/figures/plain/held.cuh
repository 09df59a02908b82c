// Operands and results in registers, as whole words: the form in which a load gives them and a store takes
// them.
#pragma once
#include "draw.cuh"

#include <utility>

namespace plain {

template <class T> struct Held {
    using Word = std::conditional_t<sizeof(Field<T>) == 8, uint64_t, uint32_t>;
    static_assert(sizeof(T) % sizeof(Word) == 0, "what a part of a word costs depends on how it is packed");
    static constexpr int count = sizeof(T) / sizeof(Word);
    Word words[count];

    __forceinline__ __device__ void fill(uint32_t unknown) {
#pragma unroll
        for (Word &word : words)
            word = Word(unknown) * Word(0x100000001);
    }
    __forceinline__ __device__ void set(T value) { memcpy(words, &value, sizeof value); }
    __forceinline__ __device__ T get() const {
        T value;
        memcpy(&value, words, sizeof value);
        return value;
    }
    __forceinline__ __device__ uint32_t folded() const {
        Word sum = 0;
#pragma unroll
        for (Word word : words)
            sum ^= word;
        return sizeof(Word) == 8 ? uint32_t(sum ^ uint64_t(sum) >> 32) : uint32_t(sum);
    }
};

template <size_t Index, class T> struct Slot : Held<T> {};

template <class Indices, class... T> struct Slots;
template <size_t... I, class... T> struct Slots<std::index_sequence<I...>, T...> : Slot<I, T>... {
    __forceinline__ __device__ void fill(uint32_t unknown) { (Slot<I, T>::fill(unknown), ...); }
    __forceinline__ __device__ uint32_t folded() const { return (Slot<I, T>::folded() ^ ...); }
    template <class Domain> __forceinline__ __device__ void draw(Random &random) {
        static_assert(Domain::operands == sizeof...(T), "the timed domain has a range for each operand");
        (Slot<I, T>::set(Domain::template draw<I, T>(random)), ...);
    }
    template <class Call> __forceinline__ __device__ auto pass_to() const {
        return Call::call(Slot<I, T>::get()...);
    }
};

template <class... T> using Operands = Slots<std::index_sequence_for<T...>, T...>;

} // namespace plain
