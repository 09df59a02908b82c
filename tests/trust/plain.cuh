// Each atomic as a plain load and store, for the mutants that lose their atomicity.
#define PLAIN(name, next)                                                                                      \
    template <class T, class V> __device__ T name(T *cell, V operand) {                                        \
        const T old = *cell, value = operand;                                                                  \
        *cell = next;                                                                                          \
        return old;                                                                                            \
    }
// clang-format off
PLAIN(plainAdd, old + value)
PLAIN(plainAnd, old & value)
PLAIN(plainOr, old | value)
PLAIN(plainMin, min(old, value))
PLAIN(plainMax, max(old, value))
PLAIN(plainExch, value)
// clang-format on

template <class T, class A, class V> __device__ T plainCAS(T *cell, A assumed, V value) {
    const T old = *cell;
    if (old == T(assumed))
        *cell = value;
    return old;
}
