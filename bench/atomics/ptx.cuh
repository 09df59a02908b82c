// Every atomic as the PTX that atomicAdd and its kin compile to, so that scope and ordering can be parameters.
#pragma once
#include <stdint.h>
#include <warpmark.cuh>

#if __CUDA_ARCH__ >= 600
#include <cuda_fp16.h>
#else
struct half2 {
    uint32_t bits;
};
#endif

enum Op { Add, Sub, Exch, Min, Max, Inc, Dec, Cas, And, Or, Xor };
enum Scope { Block, Device, System };
enum Order { Relaxed, AcqRel };

template <class T> struct Traits {
    enum : bool {
        is_float = wm::Same<T, float>::value,
        is_half2 = wm::Same<T, half2>::value,
        is_real = is_float || is_half2 || wm::Same<T, double>::value,
        is_wide = sizeof(T) == 8,
        is_signed = wm::Same<T, int>::value || wm::Same<T, int64_t>::value
    };
};

// Whether CUDA C++ has an atomic function for this operation and type.
template <class T> constexpr __device__ bool exists(Op op) {
    using Is = Traits<T>;
    if (op == Add || op == Exch || op == Cas)
        return Is::is_real ? op == Add || (op == Exch && Is::is_float) : !(Is::is_wide && Is::is_signed);
    if (op == Sub || op == Inc || op == Dec)
        return !Is::is_real && !Is::is_wide && (op == Sub || !Is::is_signed);
    return !Is::is_real;
}

// An instruction must be one string literal, so each choice is a branch that the compiler then removes.
// clang-format off
#define ATOM_IN(text, r) asm volatile("atom" text : "=" r(old) : "l"(address), r(value), r(swap) : "memory");
#define ATOM_AS(how, rest, r) { if (shared) ATOM_IN(how ".shared" rest, r) else ATOM_IN(how ".global" rest, r) }
#define ATOM_TO(order, rest, r) { \
    if (S == Block) ATOM_AS(order ".cta", rest, r) \
    else if (S == System) ATOM_AS(order ".sys", rest, r) \
    else ATOM_AS(order ".gpu", rest, r) }
#define ATOM(rest, r) { \
    if (M == AcqRel) ATOM_TO(".acq_rel", rest, r) \
    else if (S != Device) ATOM_TO("", rest, r) \
    else ATOM_AS("", rest, r) }
#define WHEN(condition, operation, r) if (condition) ATOM(operation " %0, [%1], %2;", r)

// A compare-and-swap steps the cell through 0, 1, 2 and 3, so that some succeed and some fail.
template <Op O, Scope S, Order M, class Is>
__device__ __forceinline__ uint32_t atom(uint64_t address, uint32_t value, bool shared) {
    uint32_t old, swap = (value + 1) % 4;
    value = O == Sub ? -value : value;
    WHEN((O == Add || O == Sub) && !Is::is_real, ".add.u32", "r")
    WHEN(O == Add && Is::is_float, ".add.f32", "r")
    WHEN(O == Add && Is::is_half2, ".add.noftz.f16x2", "r")
    WHEN(O == Exch, ".exch.b32", "r")
    WHEN(O == Min && Is::is_signed, ".min.s32", "r")
    WHEN(O == Min && !Is::is_signed, ".min.u32", "r")
    WHEN(O == Max && Is::is_signed, ".max.s32", "r")
    WHEN(O == Max && !Is::is_signed, ".max.u32", "r")
    WHEN(O == Inc, ".inc.u32", "r")
    WHEN(O == Dec, ".dec.u32", "r")
    WHEN(O == And, ".and.b32", "r")
    WHEN(O == Or, ".or.b32", "r")
    WHEN(O == Xor, ".xor.b32", "r")
    if (O == Cas) ATOM(".cas.b32 %0, [%1], %2, %3;", "r")
    return old;
}

template <Op O, Scope S, Order M, class Is>
__device__ __forceinline__ uint64_t atom(uint64_t address, uint64_t value, bool shared) {
    uint64_t old, swap = (value + 1) % 4;
    WHEN(O == Add && !Is::is_real, ".add.u64", "l")
    WHEN(O == Add && Is::is_real, ".add.f64", "l")
    WHEN(O == Exch, ".exch.b64", "l")
    WHEN(O == Min && Is::is_signed, ".min.s64", "l")
    WHEN(O == Min && !Is::is_signed, ".min.u64", "l")
    WHEN(O == Max && Is::is_signed, ".max.s64", "l")
    WHEN(O == Max && !Is::is_signed, ".max.u64", "l")
    WHEN(O == And, ".and.b64", "l")
    WHEN(O == Or, ".or.b64", "l")
    WHEN(O == Xor, ".xor.b64", "l")
    if (O == Cas) ATOM(".cas.b64 %0, [%1], %2, %3;", "l")
    return old;
}
// clang-format on

template <Op O, Scope S, Order M, class T>
__device__ __forceinline__ T atomic_as(T *cell, T value, bool shared) {
    uint64_t address;
    if (shared)
        asm("cvta.to.shared.u64 %0, %1;" : "=l"(address) : "l"(cell));
    else
        asm("cvta.to.global.u64 %0, %1;" : "=l"(address) : "l"(cell));
    wm::If<sizeof(T) == 8, uint64_t, uint32_t> bits;
    memcpy(&bits, &value, sizeof bits);
    bits = atom<O, S, M, Traits<T>>(address, bits, shared);
    memcpy(static_cast<void *>(&value), &bits, sizeof bits);
    return value;
}
