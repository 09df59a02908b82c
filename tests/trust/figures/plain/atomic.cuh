// The kernel that times an atomic. Its loop is that of function.cuh, but makes a set number of rounds: atomics
// are still queued when a warp ends, so only the host can tell how long they took.
#pragma once
#include "held.cuh"
#include "subject.h"

namespace plain {

// A benchmark's WM_SWEEP statements hide these, and add `space`, `addresses` and `threads`.
struct DefaultPoint {
    enum Space { global, shared };
    enum Keys { cyclic, uniform };
    enum Use { unused, used };
    static constexpr Keys keys = cyclic;
    static constexpr Use result = unused;
    static constexpr uint32_t lanes = 1, stride = 0; // 0 is the cell's size
};

// A Call of void leaves the call out.
template <class Call, class Domain, class Point, class Cell, class Value>
__global__ __launch_bounds__(BLOCK_THREADS) void time_atomic(AtomicLaunch launch) {
    constexpr bool in_shared = Point::space == Point::shared, used = Point::result == Point::used;
    extern __shared__ uint32_t block_table[];
    const Addressing &addressing = launch.addressing;
    if constexpr (in_shared) {
        for (uint32_t i = threadIdx.x; i * sizeof(uint32_t) < addressing.addresses * addressing.stride_bytes;
             i += BLOCK_THREADS)
            block_table[i] = 0;
        __syncthreads();
    }
    char *table = in_shared ? reinterpret_cast<char *>(block_table) : launch.table;
    uint32_t thread = blockIdx.x * BLOCK_THREADS + threadIdx.x, sum = 0,
             own_key = (in_shared ? threadIdx.x : thread) / addressing.lanes % addressing.addresses;
    Random random(launch.loop.seed, thread);
    Cell *cells[ATOMIC_CALLS];
    Held<Value> values[ATOMIC_CALLS];
    Held<Cell> results[ATOMIC_CALLS];
#pragma unroll
    for (int i = 0; i < ATOMIC_CALLS; i++) {
        cells[i] = reinterpret_cast<Cell *>(table + own_key * addressing.stride_bytes);
        values[i].fill(thread * launch.loop.seed);
        results[i].fill(0);
    }

#pragma unroll 1
    for (uint32_t trips = 0, next_round = launch.loop.zero;; trips++) {
        if (trips == next_round) {
#pragma unroll
            for (int i = 0; i < ATOMIC_CALLS; i++)
                sum ^= std::is_void_v<Call> ? values[i].folded() + uint32_t(uintptr_t(cells[i]))
                                            : results[i].folded();
            if (trips >= launch.trips)
                break;
#pragma unroll
            for (int i = 0; i < ATOMIC_CALLS; i++) {
                values[i].set(Domain::template draw<0, Value>(random));
                if constexpr (Point::keys == Point::uniform)
                    cells[i] = reinterpret_cast<Cell *>(
                        table + __umulhi(random.high_bits(), addressing.addresses) * addressing.stride_bytes);
            }
            next_round += launch.loop.reuse;
        }
#pragma unroll
        for (int i = 0; i < ATOMIC_CALLS; i++) {
            if constexpr (std::is_void_v<Call>)
                asm volatile("");
            else if constexpr (used)
                results[i].set(Call::call(cells[i], values[i].get()));
            else
                Call::call(cells[i], values[i].get());
        }
    }

    if constexpr (in_shared) {
        __syncthreads();
        sum ^= block_table[0];
    }
    launch.loop.sums[thread] = sum;
}

template <class Signature> struct AtomicTypes;
template <class Result, class C, class V> struct AtomicTypes<Result(C *, V)> {
    using Cell = C;
    using Value = V;
};

template <class Call, class Domain, class Point> bool enrol_atomic(const char *benchmark, const char *variant) {
    using Cell = typename AtomicTypes<typename Call::Signature>::Cell;
    using Value = typename AtomicTypes<typename Call::Signature>::Value;
    static_assert(Domain::operands == 1, "the timed domain bounds the value alone, and cells start at zero");
    static_assert(Point::threads % BLOCK_THREADS == 0, "threads come in whole blocks");
    static_assert(Point::keys == Point::cyclic || Point::lanes == 1, "lanes share only cyclic keys");
    static_assert(Point::keys == Point::uniform ||
                      Point::addresses * Point::lanes <=
                          (Point::space == Point::shared ? BLOCK_THREADS : Point::threads),
                  "with cyclic keys, each address needs a thread");
    Addressing addressing = {Point::addresses, Point::stride ? Point::stride : uint32_t(sizeof(Cell)),
                             Point::lanes};
    return enrol(Atomic{benchmark,
                        variant,
                        Point::space == Point::shared,
                        Point::threads,
                        addressing,
                        {time_atomic<Call, Domain, Point, Cell, Value>,
                         time_atomic<void, Domain, Point, Cell, Value>, ATOMIC_CALLS}});
}

} // namespace plain
