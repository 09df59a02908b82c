// Reads a function's types from its signature, and a struct's fields from its initializer, in C++14 and
// without the standard library, which NVRTC lacks.
#pragma once
#include "abi.h"

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

namespace wm {

// What a memory operation works on: `addresses` cells, `stride` cells apart.
template <class T> struct Table {
    T *base;
    unsigned addresses, stride;
    bool shared; // known at compile time
};

template <bool Condition, class Then, class Else> struct Choose { using type = Then; };
template <class Then, class Else> struct Choose<false, Then, Else> { using type = Else; };
template <bool Condition, class Then, class Else> using If = typename Choose<Condition, Then, Else>::type;

// NVRTC makes a device variable of every static constexpr member, used or not, and variables make a module slow
// to load. So the constants of these headers are enumerators.
template <bool B> struct Bool {
    enum : bool { value = B };
};
template <class A, class B> struct Same : Bool<false> {};
template <class A> struct Same<A, A> : Bool<true> {};

template <class T> struct Strip { using type = T; };
template <class T> struct Strip<const T> : Strip<T> {};
template <class T> struct Strip<const T &> : Strip<T> {};
template <class T> using Plain = typename Strip<T>::type;

template <int... I> struct Indices {};
template <int N, int... I> struct CountTo : CountTo<N - 1, N - 1, I...> {};
template <int... I> struct CountTo<0, I...> { using type = Indices<I...>; };
template <int N> using Upto = typename CountTo<N>::type;

// Evaluates a pack of expressions from left to right.
#define WM_EACH(...)                                                                                           \
    {                                                                                                          \
        int wm_in_order[] = {0, ((__VA_ARGS__), 0)...};                                                        \
        (void)wm_in_order;                                                                                     \
    }

template <class... T> struct Operands {
    enum : int { count = 0 };
};
template <class Head, class... Tail> struct Operands<Head, Tail...> {
    enum : int { count = 1 + sizeof...(Tail) };
    Head head;
    Operands<Tail...> tail;
};

template <int I, class Tuple> struct At;
template <class Head, class... Tail> struct At<0, Operands<Head, Tail...>> {
    using type = Head;
    static WM_INLINE Head &of(Operands<Head, Tail...> &tuple) { return tuple.head; }
};
template <int I, class Head, class... Tail> struct At<I, Operands<Head, Tail...>> {
    using type = typename At<I - 1, Operands<Tail...>>::type;
    static WM_INLINE type &of(Operands<Head, Tail...> &tuple) {
        return At<I - 1, Operands<Tail...>>::of(tuple.tail);
    }
};
template <int I, class Tuple> using TypeAt = typename At<I, Tuple>::type;
template <int I, class Tuple> WM_INLINE TypeAt<I, Tuple> &get(Tuple &tuple) { return At<I, Tuple>::of(tuple); }

WM_INLINE Operands<> operands() { return {}; }
template <class Head, class... Tail> WM_INLINE Operands<Head, Tail...> operands(Head head, Tail... tail) {
    return {head, operands(tail...)};
}

template <class T> struct Scalar {
    enum : int { lanes = 0 };
};
#define WM_SCALAR(T, KIND, LANES)                                                                              \
    template <> struct Scalar<T> {                                                                             \
        enum : int { kind = KIND, lanes = LANES };                                                             \
        using is_scalar = void;                                                                                \
    };
#define WM_INTEGERS(T) WM_SCALAR(signed T, WM_SIGNED, 1) WM_SCALAR(unsigned T, WM_UNSIGNED, 1)
// clang-format off
WM_INTEGERS(char) WM_INTEGERS(short) WM_INTEGERS(int) WM_INTEGERS(long) WM_INTEGERS(long long)
WM_SCALAR(char, char(-1) < 0 ? WM_SIGNED : WM_UNSIGNED, 1) WM_SCALAR(bool, WM_BOOL, 1)
WM_SCALAR(float, WM_FLOAT, 1) WM_SCALAR(double, WM_DOUBLE, 1)
WM_SCALAR(__half, WM_HALF, 1) WM_SCALAR(__half2, WM_HALF, 2)
WM_SCALAR(__nv_bfloat16, WM_BFLOAT16, 1) WM_SCALAR(__nv_bfloat162, WM_BFLOAT16, 2)
#if defined(__CUDACC_RTC_INT128__) || (!defined(__CUDACC_RTC__) && defined(__SIZEOF_INT128__))
#define WM_HAS_INT128 1
WM_INTEGERS(__int128)
#endif
    // clang-format on

    // Collects the scalars of a type in declaration order, each at its natural alignment.
    struct Layout {
    WmType type;
    int end, scalars;
    bool all_limbs;

    template <class S> constexpr __device__ void add() {
        end = (end + alignof(S) - 1) / alignof(S) * alignof(S);
        all_limbs =
            all_limbs && Scalar<S>::kind == WM_UNSIGNED && (scalars == 0 || type.field[0].size == sizeof(S));
        for (int lane = 0, size = sizeof(S) / Scalar<S>::lanes; lane < Scalar<S>::lanes; lane++, end += size) {
            if (scalars < WM_MAX_FIELDS)
                type.field[scalars] = {wm_u16(Scalar<S>::kind), wm_u16(end), wm_u16(size)};
            scalars++;
            type.size += size;
        }
    }
};

// Converts to any scalar and notes which. Brace elision walks T{Probe, Probe, ...} through nested arrays.
struct Probe {
    Layout *layout;
    template <class S, class = typename Scalar<S>::is_scalar> constexpr __device__ operator S() const {
        return layout->add<S>(), S();
    }
};

template <class T, int... I, class = decltype(T{Probe{(void(I), nullptr)}...})>
__device__ Bool<true> takes(Indices<I...>, int);
template <class T, class Any> __device__ Bool<false> takes(Any, long);

template <class T, int Low, int High, int Middle = (Low + High + 1) / 2>
struct CountScalars : If<decltype(takes<T>(Upto<Middle>(), 0))::value, CountScalars<T, Middle, High>,
                         CountScalars<T, Low, Middle - 1>> {};
template <class T, int N> struct CountScalars<T, N, N, N> { using type = Upto<N>; };

template <class T, int... I> constexpr __device__ void walk(Layout &layout, Indices<I...>) {
    (void)T{Probe{(void(I), &layout)}...};
}
template <class T> constexpr __device__ void walk(Layout &, Indices<>) {}
template <class T> constexpr __device__ void walk(Layout &layout, Bool<true>) { layout.add<T>(); }

#if __CUDACC_VER_MAJOR__ >= 11
#define WM_IS_AGGREGATE(T) __is_aggregate(T)
#else
#define WM_IS_AGGREGATE(T) __is_pod(T)
#endif

template <class T, bool = (Scalar<T>::lanes > 0)> struct Walk { using type = Bool<true>; };
template <class T>
struct Walk<T, false>
    : CountScalars<T, 0,
                   (WM_IS_AGGREGATE(T) && __is_literal_type(T) && sizeof(T) <= 4 * WM_MAX_FIELDS
                        ? (sizeof(T) < WM_MAX_FIELDS ? sizeof(T) : WM_MAX_FIELDS)
                        : 0)> {};

// A type whose fields cannot be told apart counts as one unsigned number.
template <class T> constexpr __device__ WmType type_of() {
    static_assert(sizeof(T) <= WM_MAX_BYTES, "warpmark takes operands and results of at most 256 bytes");
    Layout layout = {{}, 0, 0, true};
    walk<T>(layout, typename Walk<T>::type());
    bool complete = (layout.end + alignof(T) - 1) / alignof(T) * alignof(T) == sizeof(T);
    if (!complete || layout.scalars > WM_MAX_FIELDS || (layout.all_limbs && layout.type.size == sizeof(T)))
        return {sizeof(T),
                alignof(T),
                1,
                wm_u8(complete && layout.all_limbs && layout.scalars > 1 ? layout.type.field[0].size : 0),
                {{WM_UNSIGNED, 0, sizeof(T)}}};
    layout.type.size = sizeof(T);
    layout.type.align = alignof(T);
    layout.type.fields = wm_u8(layout.scalars);
    return layout.type;
}

template <class R, class Tuple> struct Typed;
template <class R, class... A> struct Typed<R, Operands<A...>> {
    static_assert(sizeof...(A) >= 1 && sizeof...(A) <= WM_MAX_OPERANDS, "a variant takes one to four operands");
    static_assert(!Same<R, void>::value, "a variant returns its result: put several results in a struct");
    using Result = R;
    using Tuple = Operands<A...>;
    static constexpr __device__ WmSignature signature(bool takes_pointer, bool returns_old) {
        return {sizeof...(A), takes_pointer, returns_old, type_of<R>(), {type_of<A>()...}};
    }
};

template <class Pointer> struct Function;
template <class R, class... A> struct Function<R (*)(A...)> {
    using Result = Plain<R>;
    using Tuple = Operands<Plain<A>...>;
    enum : bool { takes_pointer = false, returns_old = false };
};
template <class R, class T, class V, class... Rest> struct Function<R (*)(T *, V, Rest...)> {
    static_assert(Same<R, T>::value || Same<R, void>::value,
                  "a memory operation returns the old value or void");
    static_assert(sizeof(T) <= 8, "a memory operation works on cells of at most 8 bytes");
    using Result = T;
    using Tuple = Operands<T, Plain<V>>;
    enum : bool { takes_pointer = true, returns_old = !Same<R, void>::value, takes_table = sizeof...(Rest) };
};

template <class Pointer> constexpr __device__ WmSignature signature_of() {
    using F = Function<Pointer>;
    return Typed<typename F::Result, typename F::Tuple>::signature(F::takes_pointer, F::returns_old);
}

// A function's operands alone, for a step whose result is no value of its own.
template <class Pointer> struct Retyped;
template <class R, class... A> struct Retyped<R (*)(A...)> { using type = int (*)(A...); };

} // namespace wm
