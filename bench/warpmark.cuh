// The authoring header: all that a benchmark file includes. docs/writing.md describes each statement.
//
// A statement becomes a constant, a "note", that the harness reads back from the compiler's PTX. Outside the
// harness there are no notes, so a benchmark file also compiles as part of an ordinary program.
#pragma once
#include "warpmark/types.cuh"

namespace wm {

template <class Detail, unsigned Length> struct Note {
    double number;
    wm_u32 line, detail_size;
    Detail detail;
    char text[Length]; // key, owner, text and file, each ending in a NUL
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

} // namespace wm

#define WM_JOIN_(a, b) a##b
#define WM_JOIN(a, b) WM_JOIN_(a, b)
#define WM_SECOND_(first, second, ...) second
#define WM_SECOND(...) WM_SECOND_(__VA_ARGS__, ~)

// NVRTC has no __COUNTER__, so a note's name is made from its line, its key and its owner.
#ifdef WM_DESCRIBE
#define WM_DETAILED_NOTE(key, owner, number, text, ...)                                                        \
    extern "C" __device__ const wm::Note<decltype(__VA_ARGS__), sizeof(#key #owner text __FILE__) + 3>         \
        WM_JOIN(key##_##owner##_, __LINE__) = {double(number), __LINE__, sizeof(__VA_ARGS__), __VA_ARGS__,     \
                                               #key "\0" #owner "\0" text "\0" __FILE__};
#else
#define WM_DETAILED_NOTE(...)
#endif
#define WM_NOTE(key, owner, number, text) WM_DETAILED_NOTE(key, owner, number, text, char(0))
#define WM_TYPED_NOTE(key, owner, ...) WM_DETAILED_NOTE(key, owner, 1, "", wm::signature_of<__VA_ARGS__>())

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

// About the whole benchmark.
#define WM_BENCHMARK(title) WM_NOTE(wm_note_title, , 1, title)
#define WM_OPERANDS(names) WM_NOTE(wm_note_operands, , 1, names)
#define WM_DOMAIN(ranges) WM_NOTE(wm_note_domain, , 1, ranges)
#define WM_TIMED_DOMAIN(ranges) WM_TIMED_DOMAIN_IF(true, ranges)
#define WM_TIMED_DOMAIN_IF(condition, ranges) WM_NOTE(wm_note_timed_domain, , condition, ranges)
#define WM_FIXED(names) WM_NOTE(wm_note_fixed, , 1, names)
#define WM_TOLERANCE(bound) WM_NOTE(wm_note_tolerance, , 1, bound)
#define WM_VECTOR(text) WM_VECTOR_IF(true, text)
#define WM_VECTOR_IF(condition, text) WM_NOTE(wm_note_vector, , condition, text)
#define WM_REFERENCE(function, ...) WM_NOTE(wm_note_reference, , 1, #function " " __VA_ARGS__)
#define WM_GPU_REFERENCE(...)                                                                                  \
    template <>                                                                                                \
    struct wm::GpuReference<void> WM_CALLS(__VA_ARGS__)                                                        \
        WM_TYPED_NOTE(wm_note_gpu_reference, , wm::GpuReference<void>::Pointer)
#define WM_EXACT_VALUE(...)                                                                                    \
    template <> struct wm::ExactValue<void> WM_CALLS(__VA_ARGS__) WM_NOTE(wm_note_exact_value, , 1, "")
#define WM_OUT_OF_RANGE(inputs) WM_NOTE(wm_note_out_of_range, , 1, inputs)
#define WM_OPS_PER_CALL(count) WM_NOTE(wm_note_ops_per_call, , count, "")
#define WM_DOCUMENTED_RATE(row) WM_NOTE(wm_note_documented_rate, , 1, row)
#define WM_PEAK(row, turns) WM_NOTE(wm_note_peak, , (turns), row)
#define WM_CONSTRAIN(...)                                                                                      \
    template <> struct wm::Constrain<void> WM_CALLS(__VA_ARGS__) WM_NOTE(wm_note_constrain, , 1, "")

// The harness picks a value by defining WM_SET_name as "~, value", which displaces the first one listed.
#define WM_PARAM(name, ...)                                                                                    \
    constexpr auto name = WM_SECOND(WM_SET_##name, __VA_ARGS__);                                               \
    WM_NOTE(wm_note_param, name, 1, #__VA_ARGS__)
#define WM_TYPE_PARAM(name, ...)                                                                               \
    using name = WM_SECOND(WM_SET_##name, __VA_ARGS__);                                                        \
    WM_NOTE(wm_note_param, name, 1, #__VA_ARGS__)
#define WM_SWEEP(name, ...) WM_NOTE(wm_note_sweep, name, 1, #__VA_ARGS__)

// About one variant.
#define WM_VARIANT(function) WM_VARIANT_AS(function, function)
#define WM_VARIANT_AS(name, ...)                                                                               \
    struct wm_variant_##name WM_CALLS(__VA_ARGS__)                                                             \
        WM_TYPED_NOTE(wm_note_variant, name, wm_variant_##name::Pointer)
#define WM_SKIPPED(name, reason) WM_NOTE(wm_note_skipped, name, 1, reason)
#define WM_SKIP_IF(name, condition, reason) WM_NOTE(wm_note_skip, name, condition, reason)
#define WM_KNOWN_WRONG(name, reason) WM_NOTE(wm_note_known_wrong, name, 1, reason)
#define WM_EXACT_ON(name, ranges) WM_NOTE(wm_note_domain, name, 1, ranges)
#define WM_WITHIN(name, bound) WM_NOTE(wm_note_tolerance, name, 1, bound)
#define WM_BOUND(name, text, ...)                                                                              \
    template <> struct wm::Bound<wm_variant_##name> { WM_CALL(__VA_ARGS__) };                                  \
    WM_NOTE(wm_note_bound, name, 1, text)
#define WM_MISFOLDED(name, reason) WM_NOTE(wm_note_misfolded, name, 1, reason)
#define WM_FLAGS(name, flags) WM_NOTE(wm_note_flags, name, 1, flags)
#define WM_OWN_REFERENCE(name, function, ...) WM_NOTE(wm_note_reference, name, 1, #function " " __VA_ARGS__)
#define WM_OWN_VECTOR(name, text) WM_NOTE(wm_note_vector, name, 1, text)
#define WM_MAX_ADDRESSES(name, count) WM_NOTE(wm_note_max_addresses, name, count, "")
#define WM_PREPARE(name, ...)                                                                                  \
    template <>                                                                                                \
    struct wm::Prepare<wm_variant_##name> WM_CALLS(__VA_ARGS__)                                                \
        WM_TYPED_NOTE(wm_note_prepare, name, wm::Retyped<decltype(&::__VA_ARGS__)>::type)
#define WM_FINISH(name, ...)                                                                                   \
    template <>                                                                                                \
    struct wm::Finish<wm_variant_##name> WM_CALLS(__VA_ARGS__)                                                 \
        WM_TYPED_NOTE(wm_note_finish, name, wm::Function<decltype(&::__VA_ARGS__)>::Result (*)(int))
#define WM_BEGIN(name, ...)                                                                                    \
    template <> struct wm::Begin<wm_variant_##name> WM_CALLS(__VA_ARGS__) WM_NOTE(wm_note_begin, name, 1, "")
#define WM_FLUSH(name, ...)                                                                                    \
    template <> struct wm::Flush<wm_variant_##name> WM_CALLS(__VA_ARGS__) WM_NOTE(wm_note_flush, name, 1, "")
#define WM_COLLECT(name, ...)                                                                                  \
    template <>                                                                                                \
    struct wm::Collect<wm_variant_##name> WM_CALLS(__VA_ARGS__) WM_NOTE(wm_note_collect, name, 1, "")
