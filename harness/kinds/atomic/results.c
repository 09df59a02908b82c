#include "kinds/atomic/results.h"

#include "base/texts.h"
#include "kinds/atomic/abi.h"
#include "sass/opcode.h"

#include <math.h>

static const ParamSpec PARAMS[] = {
    [ATOMIC_SPACE] = {"space", ROLE_LAUNCH, .words = {"global", "shared"}, .always = "global",
                      .changes_code = true},
    [ATOMIC_RESULT] = {"result", ROLE_LAUNCH, .words = {"unused", "used"}, .always = "unused",
                       .changes_code = true},
    [ATOMIC_LATENCY] = {"latency", ROLE_LAUNCH, .words = {"none", "round_trip", "then_load"},
                        .changes_code = true},
    [ATOMIC_KEYS] = {"keys", ROLE_LAUNCH, .words = {"cyclic", "uniform", "zipf"}},
    [ATOMIC_ORDER] = {"values", ROLE_LAUNCH, .words = {"random", "rising", "settled"}},
    [ATOMIC_THREADS] = {"threads", ROLE_CHOSEN, .most = 1U << 22},
    [ATOMIC_SMS] = {"sms", ROLE_LAUNCH, .most = 1024},
    [ATOMIC_STRIDE] = {"stride", ROLE_LAUNCH, .most = 1U << 16},
    [ATOMIC_LANES] = {"lanes", ROLE_LAUNCH, .most = WM_WARP},
    [ATOMIC_ADDRESSES] = {"addresses", ROLE_LAUNCH, .spreads_contention = true, .most = 1U << 24, .always = "1",
                          .always_unless = "lanes"},
    {NULL}};

static char *instructions_text(const Result *result) {
    GString *text = g_string_new(NULL);
    for (char **opcode = result->atomic_instructions; opcode && *opcode; opcode++) {
        g_autofree char *brief = mnemonic_brief(*opcode);
        list_append(text, " ", "%s", brief);
    }
    return g_string_free(g_string_append(text, result->cas_loop == STATED_TRUE ? " loop" : ""), FALSE);
}

static double unless_zero(double count) { return count > 1e-6 ? count : NAN; }

/* The counters' proof: a merged warp makes a 32nd of the traffic, and a CAS loop more. */
static double l2_sectors(const Result *result) {
    return unless_zero(result->counters.l2_reduction_sectors_per_op +
                       result->counters.l2_atomic_sectors_per_op);
}

static double shared_passes(const Result *result) {
    return unless_zero(result->counters.shared_wavefronts_per_op);
}

static char *old_value_text(const Result *result) {
    static const char *const words[] = {[UNSTATED] = "", [STATED_FALSE] = "no", [STATED_TRUE] = "yes"};
    return g_strdup(words[result->returns_old_value]);
}

static const KindColumn COLUMNS[] = {{"atomic", instructions_text},
                                     {"L2/op", .figure = l2_sectors},
                                     {"smem/op", .figure = shared_passes},
                                     {"old value", old_value_text},
                                     {NULL}};

static bool swaps_in_shared_memory(const Result *result) {
    for (char **opcode = result->atomic_instructions; opcode && *opcode; opcode++)
        if (opcode_of(*opcode)->traits & OP_SHARED && mnemonic_is_compare_and_swap(*opcode))
            return true;
    return false;
}

/* What stays inside an SM repeats, unless it retries. What goes to L2 depends on where its addresses happen to
 * land, and threads that retry there settle into a different rhythm in each run. */
static Steadiness steadiness(const Result *result) {
    const Param *space = result_param(result, PARAMS[ATOMIC_SPACE].name);
    bool shared = space && g_str_equal(space->text, PARAMS[ATOMIC_SPACE].words[true]);
    if (shared && result->cas_loop == STATED_FALSE)
        return STEADY;
    return result->cas_loop == STATED_TRUE && !shared && !swaps_in_shared_memory(result) ? ERRATIC : CONTENDED;
}

/* Its speed is the whole GPU's, since it may have run on a few SMs only. */
const ResultKind ATOMIC_RESULTS = {
    .name = "memory", .speed = &PER_SECOND, .params = PARAMS, .columns = COLUMNS, .steadiness = steadiness};
