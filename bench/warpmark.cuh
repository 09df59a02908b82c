// The authoring header: all that a benchmark file includes. docs/writing.md describes each statement.
//
// A statement becomes a constant that the harness reads back from the compiler's PTX. Outside the
// harness there are no such constants, so a benchmark file also compiles as part of an ordinary program.
#pragma once
#include "warpmark/types.cuh"

namespace wm {

template <class Detail, unsigned Length> struct Statement {
    double number;
    wm_u32 line;
    wm_u16 holds, detail_size;
    Detail detail;
    char text[Length]; // name, owner, text and file, each ending in a NUL
};

struct Absent {};
template <class Variant> struct Prepare : Absent {};
template <class Variant> struct Finish : Absent {};
template <class Variant> struct Begin : Absent {};
template <class Variant> struct Flush : Absent {};
template <class Variant> struct Collect : Absent {};
template <class Variant> struct Bound : Absent {};
template <class AnyVariant> struct Constrain : Absent {};
template <class AnyVariant> struct GpuReference : Absent {};
template <class AnyVariant> struct ExactValue : Absent {};

// For WM_BOUND, whatever the operands.
template <int Count, class... Any> __device__ WmTolerance ulps(Any...) { return {Count}; }
template <class... Any> __device__ WmTolerance no_bound(Any...) { return {wm_unlimited()}; }

// For WM_CONSTRAIN.
template <class T> struct IsWritable : Bool<false> {};
template <class T> struct IsWritable<T &> : Bool<!Same<T, const T>::value> {};
template <class R, class... A> constexpr __device__ bool can_change_an_operand(R (*)(A...)) {
    bool any = false;
    WM_EACH(any = any || IsWritable<A>::value)
    return any;
}

// For WM_PARAM.
constexpr __device__ int values_in(const char *list) {
    int values = 1;
    for (int depth = 0; *list; list++)
        values += (depth += (*list == '(') - (*list == ')')) == 0 && *list == ',';
    return values;
}
template <class T> constexpr __device__ WmInteger as_integer(T) { return {}; }
#define WM_AS_INTEGER(T)                                                                                       \
    constexpr __device__ WmInteger as_integer(T x) {                                                           \
        return {x < 0 ? 0 - wm_u64(x) : wm_u64(x), x < 0 ? -1 : 1};                                            \
    }                                                                                                          \
    constexpr __device__ WmInteger as_integer(unsigned T x) { return {x, 1}; }
// clang-format off
WM_AS_INTEGER(int) WM_AS_INTEGER(long) WM_AS_INTEGER(long long)
// clang-format on

} // namespace wm

#define WM_JOIN_(a, b) a##b
#define WM_JOIN(a, b) WM_JOIN_(a, b)
#define WM_TEXT(...) #__VA_ARGS__
#define WM_SECOND_(first, second, ...) second
#define WM_SECOND(...) WM_SECOND_(__VA_ARGS__, ~)

// NVRTC has no __COUNTER__, so a statement's constant is named by its macro, its owner and its line.
#ifdef WM_DESCRIBE
#define WM_REQUIRE(...) static_assert(__VA_ARGS__);
#define WM_STATE_IN_FULL(macro, owner, condition, number, text, ...)                                           \
    extern "C" __device__ const wm::Statement<decltype(__VA_ARGS__), sizeof(#macro #owner text __FILE__) + 3>  \
        WM_JOIN(wm_statement_##macro##_##owner##_,                                                             \
                __LINE__) = {double(number),      __LINE__,    bool(condition),                                \
                             sizeof(__VA_ARGS__), __VA_ARGS__, #macro "\0" #owner "\0" text "\0" __FILE__};
#else
#define WM_REQUIRE(...)
#define WM_STATE_IN_FULL(...)
#endif
#define WM_STATE(macro, owner, text) WM_STATE_IF(macro, owner, true, text)
#define WM_STATE_IF(macro, owner, condition, text) WM_STATE_IN_FULL(macro, owner, condition, 0, text, char(0))
#define WM_STATE_NUMBER(macro, owner, number, text) WM_STATE_IN_FULL(macro, owner, true, number, text, char(0))
#define WM_STATE_SIGNATURE(macro, owner, ...) WM_STATE_SIGNATURE_IF(macro, owner, true, __VA_ARGS__)
#define WM_STATE_SIGNATURE_IF(macro, owner, condition, ...)                                                    \
    WM_STATE_IN_FULL(macro, owner, condition, 0, "", wm::signature_of<__VA_ARGS__>())

// The call is a template, so a variant that is skipped is never instantiated.
#define WM_CALL(...)                                                                                           \
    template <class... WmArgs> static WM_INLINE auto call(WmArgs &&...wm_args) {                               \
        return ::__VA_ARGS__(wm_args...);                                                                      \
    }
#define WM_CALLS(...)                                                                                          \
    {                                                                                                          \
        using Pointer = decltype(&::__VA_ARGS__);                                                              \
        WM_CALL(__VA_ARGS__)                                                                                   \
    };

// Declaring the variant lets the harness, and not the compiler, say that there is none of that name.
#define WM_STEP(Step, name)                                                                                    \
    struct wm_variant_##name;                                                                                  \
    template <> struct wm::Step<wm_variant_##name>

// About the whole benchmark.
#define WM_BENCHMARK(title) WM_STATE(WM_BENCHMARK, , title)
#define WM_OPERANDS(names) WM_STATE(WM_OPERANDS, , names)
#define WM_DOMAIN(ranges) WM_STATE(WM_DOMAIN, , ranges)
#define WM_TIMED_DOMAIN(ranges) WM_TIMED_DOMAIN_IF(true, ranges)
#define WM_TIMED_DOMAIN_IF(condition, ranges) WM_STATE_IF(WM_TIMED_DOMAIN, , condition, ranges)
#define WM_FIXED(names) WM_STATE(WM_FIXED, , names)
#define WM_TOLERANCE(bound) WM_STATE(WM_TOLERANCE, , bound)
#define WM_VECTOR(text) WM_VECTOR_IF(true, text)
#define WM_VECTOR_IF(condition, text) WM_STATE_IF(WM_VECTOR, , condition, text)
#define WM_REFERENCE(function, ...) WM_STATE(WM_REFERENCE, , #function " " __VA_ARGS__)
#define WM_GPU_REFERENCE(...) WM_GPU_REFERENCE_IF(true, __VA_ARGS__)
#define WM_GPU_REFERENCE_IF(condition, ...)                                                                    \
    template <>                                                                                                \
    struct wm::GpuReference<void> WM_CALLS(__VA_ARGS__)                                                        \
        WM_STATE_SIGNATURE_IF(WM_GPU_REFERENCE, , condition, wm::GpuReference<void>::Pointer)
#define WM_EXACT_VALUE(...)                                                                                    \
    template <> struct wm::ExactValue<void> WM_CALLS(__VA_ARGS__) WM_STATE(WM_EXACT_VALUE, , "")
#define WM_OUT_OF_RANGE(inputs) WM_STATE(WM_OUT_OF_RANGE, , inputs)
#define WM_OPS_PER_CALL(count) WM_STATE_NUMBER(WM_OPS_PER_CALL, , (count), "")
#define WM_DOCUMENTED_RATE(row) WM_STATE(WM_DOCUMENTED_RATE, , row)
#define WM_PEAK(row, turns) WM_STATE_NUMBER(WM_PEAK, , (turns), row)
#define WM_CONSTRAIN(...)                                                                                      \
    template <>                                                                                                \
    struct wm::Constrain<void> WM_CALLS(__VA_ARGS__) WM_STATE(WM_CONSTRAIN, , "")                              \
        WM_REQUIRE(wm::can_change_an_operand(wm::Constrain<void>::Pointer()),                                  \
                   "WM_CONSTRAIN takes the operands by reference")

// The harness picks a value by defining WM_SET_name as "~, value", which displaces the first one listed.
#define WM_PARAM(name, ...)                                                                                    \
    constexpr auto name = WM_SECOND(WM_SET_##name, __VA_ARGS__);                                               \
    WM_REQUIRE(wm::values_in(#__VA_ARGS__) == wm::values_in(WM_TEXT(__VA_ARGS__)),                             \
               "list the values in WM_PARAM itself, not in a macro")                                           \
    WM_STATE_IN_FULL(WM_PARAM, name, true, 0, #__VA_ARGS__, wm::as_integer(name))
#define WM_TYPE_PARAM(name, ...)                                                                               \
    using name = WM_SECOND(WM_SET_##name, __VA_ARGS__);                                                        \
    WM_STATE(WM_PARAM, name, #__VA_ARGS__)
#define WM_SWEEP(name, ...) WM_STATE(WM_SWEEP, name, #__VA_ARGS__)

// About one variant.
#define WM_VARIANT(function) WM_VARIANT_AS(function, function)
#define WM_VARIANT_AS(name, ...)                                                                               \
    struct wm_variant_##name WM_CALLS(__VA_ARGS__)                                                             \
        WM_STATE_SIGNATURE(WM_VARIANT, name, wm_variant_##name::Pointer)
#define WM_SKIPPED(name, reason) WM_STATE(WM_SKIPPED, name, reason)
#define WM_SKIP_IF(name, condition, reason) WM_STATE_IF(WM_SKIP_IF, name, condition, reason)
#define WM_KNOWN_WRONG(name, reason) WM_STATE(WM_KNOWN_WRONG, name, reason)
#define WM_EXACT_ON(name, ranges) WM_STATE(WM_EXACT_ON, name, ranges)
#define WM_WITHIN(name, bound) WM_STATE(WM_WITHIN, name, bound)
#define WM_BOUND(name, text, ...)                                                                              \
    WM_STEP(Bound, name){WM_CALL(__VA_ARGS__)};                                                                \
    WM_STATE(WM_BOUND, name, text)
#define WM_MISFOLDED(name, reason) WM_STATE(WM_MISFOLDED, name, reason)
#define WM_FLAGS(name, flags) WM_STATE(WM_FLAGS, name, flags)
#define WM_OWN_REFERENCE(name, function, ...) WM_STATE(WM_OWN_REFERENCE, name, #function " " __VA_ARGS__)
#define WM_OWN_VECTOR(name, text) WM_STATE(WM_OWN_VECTOR, name, text)
#define WM_MAX_ADDRESSES(name, count) WM_STATE_NUMBER(WM_MAX_ADDRESSES, name, (count), "")
#define WM_PREPARE(name, ...)                                                                                  \
    WM_STEP(Prepare, name)                                                                                     \
    WM_CALLS(__VA_ARGS__) WM_STATE_SIGNATURE(WM_PREPARE, name, wm::Retyped<decltype(&::__VA_ARGS__)>::type)
#define WM_FINISH(name, ...)                                                                                   \
    WM_STEP(Finish, name)                                                                                      \
    WM_CALLS(__VA_ARGS__)                                                                                      \
    WM_STATE_SIGNATURE(WM_FINISH, name, wm::Function<decltype(&::__VA_ARGS__)>::Result (*)(int))
#define WM_BEGIN(name, ...) WM_STEP(Begin, name) WM_CALLS(__VA_ARGS__) WM_STATE(WM_BEGIN, name, "")
#define WM_FLUSH(name, ...) WM_STEP(Flush, name) WM_CALLS(__VA_ARGS__) WM_STATE(WM_FLUSH, name, "")
#define WM_COLLECT(name, ...) WM_STEP(Collect, name) WM_CALLS(__VA_ARGS__) WM_STATE(WM_COLLECT, name, "")
