// Random operands, uniform by value.
#pragma once
#include <stdint.h>
#include <string.h>
#include <type_traits>

namespace plain {

// A linear congruential generator, with a stream for each thread. Only its high bits are good.
class Random {
    uint32_t state, increment;

    static __device__ uint32_t scramble(uint32_t x) {
        for (int round = 0; round < 3; round++)
            x = (x ^ x >> 15) * 0x9e3779b1;
        return x ^ x >> 15;
    }

  public:
    __device__ Random(uint32_t seed, uint32_t thread)
        : state(scramble(scramble(seed) + thread)), increment(scramble(~thread) | 1) {
        asm volatile("" : "+r"(increment)); // or the compiler works it out again in every round
    }

    __device__ uint32_t high_bits() { return state = state * 747796405 + increment; }
    __device__ uint32_t word() {
        uint32_t x = high_bits();
        return x ^ x >> 16;
    }
    __device__ uint64_t long_word() {
        uint64_t high = word();
        return high << 32 | word();
    }

    // From 0 to `most`, which is included.
    __device__ uint32_t up_to(uint32_t most) {
        return most == UINT32_MAX ? word() : uint64_t(high_bits()) * (most + 1) >> 32;
    }
    __device__ uint64_t up_to(uint64_t most) {
        return most == UINT64_MAX ? long_word() : __umul64hi(long_word(), most + 1);
    }
};

// For the ends of ranges, such as 2^64-1.
constexpr __device__ __int128 two_to(int power) { return __int128(1) << power; }

// All fields of a struct have the type of its member x, which may be an array.
template <class T, class = void> struct FieldOf { using type = T; };
template <class T> struct FieldOf<T, std::void_t<decltype(T::x)>> {
    using type = std::remove_all_extents_t<decltype(T::x)>;
};
template <class T> using Field = typename FieldOf<T>::type;

template <class T, class Low, class High>
__forceinline__ __device__ T draw_field(Random &random, Low low, High high) {
    if constexpr (std::is_integral_v<T>) {
        using Unsigned = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
        return T(Unsigned(T(low)) + random.up_to(Unsigned(T(high)) - Unsigned(T(low))));
    } else if constexpr (std::is_same_v<T, double>) {
        double fraction = __longlong_as_double(random.long_word() >> 12 | 0x3ff0000000000000) - 1;
        return fma(fraction, double(high) - double(low), double(low));
    } else {
        float fraction = __uint_as_float(random.high_bits() >> 9 | 0x3f800000) - 1;
        return T(fmaf(fraction, float(high) - float(low), float(low)));
    }
}

template <class T, class Low, class High>
__forceinline__ __device__ T draw(Random &random, Low low, High high) {
    constexpr int count = sizeof(T) / sizeof(Field<T>);
    Field<T> fields[count];
#pragma unroll
    for (int i = 0; i < count; i++)
        fields[i] = draw_field<Field<T>>(random, low, high);
    T value;
    memcpy(&value, fields, sizeof value);
    return value;
}

} // namespace plain
