// What the generated units tell the plain program's host about each subject, and what it tells their kernels.
#pragma once
#include <stdint.h>

namespace plain {

enum : uint32_t { BLOCK_THREADS = 256, WARP_THREADS = 32, ALL_LANES = 0xffffffff, ATOMIC_CALLS = 8 };

// A kernel draws operands, and makes `reuse` trips with them. That is a round.
struct Loop {
    uint32_t seed, reuse;
    uint32_t zero;  // which the compiler cannot know
    uint32_t *sums; // a word for each thread, which keeps the results alive
};

struct WarpRecord {
    uint64_t start, end; // by its SM's cycle counter
    uint32_t trips, sm;
};

struct FunctionLaunch {
    Loop loop;
    uint32_t cycles; // no round starts after so many
    WarpRecord *records;
};

struct Addressing {
    uint32_t addresses, stride_bytes, lanes;
};

struct AtomicLaunch {
    Loop loop;
    uint32_t trips; // whole rounds
    Addressing addressing;
    char *table;
};

// One kernel with the call, and the same without it.
template <class Launch> struct Pair {
    void (*with)(Launch), (*without)(Launch);
    uint32_t calls; // in a trip
};

enum { FORMS = 3 };

struct Function {
    const char *benchmark, *variant;
    bool may_reuse;
    Pair<FunctionLaunch> forms[FORMS];
};

struct Atomic {
    const char *benchmark, *variant;
    bool in_shared;
    uint32_t threads;
    Addressing addressing;
    Pair<AtomicLaunch> kernels;
};

// For the initialisers of a unit's globals.
bool enrol(const Function &function);
bool enrol(const Atomic &atomic);

} // namespace plain
