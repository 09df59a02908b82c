// The kernel that times a function.
//
// Operands are drawn, and results are summed, under a condition inside one loop. So the compiler can neither
// hoist a call nor sink it, as it would from two nested loops, and a trip that reuses operands holds nothing
// but the calls. Every warp works until a deadline, which keeps the SM full to the end.
#pragma once
#include "held.cuh"
#include "subject.h"

namespace plain {

// A Call of void leaves the call out.
template <class Call, class Domain, int Calls, class Result, class... Operand>
__global__ __launch_bounds__(BLOCK_THREADS) void time_function(FunctionLaunch launch) {
    uint32_t thread = blockIdx.x * BLOCK_THREADS + threadIdx.x, sum = 0, trips = 0;
    Random random(launch.loop.seed, thread);
    Operands<Operand...> operands[Calls];
    Held<Result> results[Calls];
#pragma unroll
    for (int i = 0; i < Calls; i++) {
        operands[i].fill(thread * launch.loop.seed);
        results[i].fill(thread * launch.loop.seed);
    }

    uint64_t start = clock64();
#pragma unroll 1
    for (uint32_t next_round = launch.loop.zero;; trips++) {
        if (trips == next_round) {
#pragma unroll
            for (int i = 0; i < Calls; i++)
                sum ^= std::is_void_v<Call> ? operands[i].folded() : results[i].folded();
            if (__any_sync(ALL_LANES, uint32_t(clock()) - uint32_t(start) > launch.cycles))
                break;
#pragma unroll
            for (int i = 0; i < Calls; i++)
                operands[i].template draw<Domain>(random);
            next_round += launch.loop.reuse;
        }
        if constexpr (std::is_void_v<Call>) {
            asm volatile("");
        } else {
#pragma unroll
            for (int i = 0; i < Calls; i++)
                results[i].set(operands[i].template pass_to<Call>());
        }
    }

    launch.loop.sums[thread] = sum;
    uint32_t sm;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    if (thread % WARP_THREADS == 0)
        launch.records[thread / WARP_THREADS] = {start, uint64_t(clock64()), trips, sm};
}

template <class Call, class Domain, class Signature = typename Call::Signature> struct Forms;
template <class Call, class Domain, class Result, class... Operand>
struct Forms<Call, Domain, Result(Operand...)> {
    template <int Calls> static Pair<FunctionLaunch> with_calls() {
        return {time_function<Call, Domain, Calls, Result, Operand...>,
                time_function<void, Domain, Calls, Result, Operand...>, Calls};
    }

    // The widest form holds 40 registers of operands and results, which leaves room for 32 warps on an SM.
    static constexpr int fitting = 40 * sizeof(uint32_t) / (sizeof(Result) + (sizeof(Operand) + ...));
    static constexpr int most = fitting < 2 ? 2 : fitting > 16 ? 16 : fitting, some = most > 4 ? 4 : 2;
};

template <class Call, class Domain>
bool enrol_function(const char *benchmark, const char *variant, bool may_reuse) {
    using F = Forms<Call, Domain>;
    return enrol(Function{
        benchmark,
        variant,
        may_reuse,
        {F::template with_calls<1>(), F::template with_calls<F::some>(), F::template with_calls<F::most>()}});
}

} // namespace plain
