/* The plan of one timed loop: a plain record, from which its kernels are written and launched. */
#pragma once

#include "catalog/subject.h"

typedef enum {
    FORM_FIRST,    /* the result replaces the first operand, and the others stay: fewer register reads */
    FORM_FEEDBACK, /* results become the next operands */
    FORM_WIDE,     /* as FORM_FIRST, in many chains of one step a trip, which leaves nothing to merge */
    FORM_HELD,     /* operands keep their values, at the cost of a logic instruction for each word */
    FORM_MEMORY
} LoopForm;

enum { THROUGHPUT = -1, MOST_RIVALS = 3, LOOP_CONTROL = 3 /* count, compare and branch */ };

typedef struct {
    guint chains, steps;
} Unroll;

typedef struct {
    LoopForm form;
    int lead; /* THROUGHPUT, or the operand through which a latency loop runs */
    guint varying, word_bytes, state_words, result_words;
    guint glue;  /* logic instructions that the loop adds to each call */
    WmWait wait; /* of a memory operation */
    bool roams;  /* it is one warp, whose small table in global memory moves each trip */
    bool roomy;  /* its registers are not cut to fill the SM with blocks */
    guint threads;
    Unroll few, many; /* of the kernels wm_short and wm_long */
    bool time_few;    /* two copies of the operation would overflow the instruction cache */
    bool guarded; /* barriers double the compile time, so floats get them only if NVVM merged copies without */
} Loop;

/* What the lone operation costs, and the user's choices, which are 0 where there are none. */
typedef struct {
    guint instructions, registers, warps, chains;
    guint most_chains;    /* or 0 for four */
    guint most_registers; /* that the architecture gives a thread */
} Budget;

/* False if this form cannot serve the subject. */
bool loop_plan(Loop *loop, const Subject *subject, LoopForm form, int lead, Budget budget);

/* Gives each chain more registers, unless the user's choices forbid it. */
bool loop_make_room(Loop *loop, Budget budget);

/* Plans again with fewer copies, if the timed kernel came out too large for the instruction cache. */
bool loop_resize(Loop *loop, const Subject *subject, Budget budget, int kernel_instructions);

Unroll loop_timed(const Loop *loop);
gsize loop_sink_bytes(const Loop *loop, Unroll unroll); /* of what a block stores at the end */
guint unroll_copies(Unroll unroll);
const char *loop_form_name(LoopForm form);

/* The loads, and the loads and stores together, that wm::lone adds for one more copy of the operation. */
guint lone_loads(const Subject *subject);
guint lone_accesses(const Subject *subject);
guint subject_varying(const Subject *subject);
