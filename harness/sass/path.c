#include "sass/path.h"

#include <math.h>

enum { FILES = REGISTER_CARRY + 1, NUMBERS = 260, SETTLING_TRIPS = 6, MEASURED_TRIPS = 6 };

/* The length of the chain that leads to each register. */
typedef struct {
    double of[FILES][NUMBERS];
} Depths;

static double *depth_of(Depths *depths, Register named) {
    return &depths->of[named.file][named.number % NUMBERS];
}

static double length_of(const Instruction *instruction) {
    return instruction->is_move && !instruction->predicated ? 0 : instruction_is(instruction, OP_SLOW) ? 4 : 1;
}

/* Returns the depth of its operands. An instruction that may be skipped leaves the old value as a source too.
 */
static double follow(Depths *depths, const Instruction *instruction, const RegisterUse *use, double least) {
    double ready = least;
    for (guint i = 0; i < use->read.count; i++)
        ready = MAX(ready, *depth_of(depths, use->read.at[i]));
    for (guint i = 0; i < use->written.count; i++) {
        double *depth = depth_of(depths, use->written.at[i]);
        *depth = MAX(ready + length_of(instruction), instruction->predicated ? *depth : -INFINITY);
    }
    return ready;
}

static bool is_slot(const Instruction *instruction, OpcodeTrait way) {
    return instruction_is(instruction, OP_SHARED) && instruction_is(instruction, way);
}

double path_to_stores(const Listing *listing, int arch, guint loads) {
    Depths depths;
    for (gsize i = 0; i < (gsize)FILES * NUMBERS; i++)
        depths.of[i / NUMBERS][i % NUMBERS] = -INFINITY;
    guint to_come = 0;
    EACH_IN (const Instruction, at, listing->code)
        to_come += is_slot(at, OP_LOAD);
    double longest = 0;
    EACH_IN (const Instruction, at, listing->code) {
        const RegisterUse use = instruction_registers(at, arch);
        if (!use.known)
            return NAN;
        const bool is_source = is_slot(at, OP_LOAD) && to_come-- <= loads;
        const double ready = follow(&depths, at, &use, is_source ? -length_of(at) : -INFINITY);
        longest = is_slot(at, OP_STORE) ? MAX(longest, ready) : longest;
    }
    return longest;
}

double path_round_loop(const Listing *listing, int arch) {
    const Instruction *body = &g_array_index(listing->code, Instruction, listing->loop_start);
    const guint count = (guint)listing->loop.total;
    g_autofree RegisterUse *uses = g_new(RegisterUse, count);
    for (guint i = 0; i < count; i++)
        if (!(uses[i] = instruction_registers(&body[i], arch)).known)
            return NAN;
    Depths depths = {0};
    double longest = 0, settled = 0;
    for (guint trip = 0; trip < SETTLING_TRIPS + MEASURED_TRIPS; trip++) {
        settled = trip == SETTLING_TRIPS ? longest : settled;
        for (guint i = 0; i < count; i++)
            longest = fmax(longest, follow(&depths, &body[i], &uses[i], 0));
    }
    return (longest - settled) / MEASURED_TRIPS;
}
