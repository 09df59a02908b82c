#include "audit/audit.h"

#include "audit/disassemble.h"
#include "catalog/case.h"
#include "compile/kernels.h"
#include "compile/toolkit.h"

#include <math.h>
#include <string.h>

/* A loop may need a little less than the lone operation; more than this is lost work. The fastest throughput
 * loop is kept and the slowest latency loop, so only the first rewards a loss. */
static const double THROUGHPUT_SLACK = 0.01, LATENCY_SLACK = 0.03;

/* Held copies share no operand, so what such a loop saves is real. Below this, the glue swallowed the work. */
static const double HELD_SHARE = 0.7;

typedef struct {
    Compiler *compiler;
    Case *c;
    double expected; /* instructions of work for each copy */
    bool guessing;   /* there is no SASS yet, and the choice only decides what to compile */
    bool eager;      /* there are cores to spare: once one form is rejected, all the rest are compiled */
    bool rejected;
    bool waiting; /* for a compile */
} Review;

void audit_clear(Audit *audit) {
    g_clear_pointer(&audit->attempts, g_ptr_array_unref);
    g_free(audit->objection);
}

const Kernel *attempt_timed_kernel(const Attempt *attempt) {
    return binary_kernel(attempt->binary, attempt->loop.time_few ? "wm_short" : "wm_long");
}

static const Listing *listing_of(const Binary *binary, const char *name) {
    const Kernel *kernel = binary_kernel(binary, name);
    return kernel ? kernel->listing : NULL;
}

typedef struct {
    double total, work, writes;
} Growth;

/* What each further copy adds. ptxas may move a branch's rare side out of the loop, so then the whole kernel
 * is counted; otherwise only the loop is, so that hoisted work does not count. */
static Growth growth(const Audit *audit, const Attempt *attempt) {
    const Listing *few = listing_of(attempt->binary, "wm_short"),
                  *many = listing_of(attempt->binary, "wm_long");
    bool whole = audit->value_dependent && attempt->loop.form != FORM_MEMORY;
    const Tally *a = whole ? &few->whole : &few->loop, *b = whole ? &many->whole : &many->loop;
    double copies = unroll_copies(attempt->loop.many) - unroll_copies(attempt->loop.few);
    return (Growth){(b->total - a->total) / copies, (b->work - a->work) / copies,
                    (many->whole.writes - few->whole.writes) / copies};
}

static double kept_work(const Audit *audit, const Attempt *attempt) {
    Growth each = growth(audit, attempt);
    return attempt->loop.form == FORM_MEMORY ? each.writes : each.work - attempt->loop.glue;
}

LoopCost audit_cost(const Audit *audit, const Attempt *attempt) {
    const Loop *loop = &attempt->loop;
    double copies = unroll_copies(loop_timed(loop)), control = LOOP_CONTROL / copies;
    double all = audit->value_dependent ? growth(audit, attempt).total + control
                                        : attempt_timed_kernel(attempt)->listing->loop.total / copies;
    double own = all - control - loop->glue;
    if (loop->form != FORM_MEMORY && !audit->value_dependent)
        own = MIN(own, audit->instructions);
    /* A few moves at the loop's edge are not the operation's. */
    own = own - floor(own) < 0.1 ? floor(own) : own;
    return (LoopCost){own, all - own};
}

static Loop *add_attempt(Case *c, LoopForm form, int lead, Budget budget) {
    Attempt attempt = {.budget = budget};
    if (!loop_plan(&attempt.loop, &c->variant->subject, form, lead, budget))
        return NULL;
    Attempt *kept = g_memdup2(&attempt, sizeof attempt);
    g_ptr_array_add(c->audit.attempts, kept);
    return &kept->loop;
}

/* A single instruction leaves the compiler no choices to get wrong. */
static void add_rivals(Case *c, LoopForm form) {
    Budget budget = c->audit.budget;
    const Loop *first = add_attempt(c, form, THROUGHPUT, budget);
    if (!first || form == FORM_WIDE || budget.chains || budget.instructions + first->glue == 1)
        return;
    for (budget.most_chains = first->many.chains / 2; budget.most_chains > 0; budget.most_chains /= 2)
        add_attempt(c, form, THROUGHPUT, budget);
}

static void plan_attempts(Case *c) {
    Audit *audit = &c->audit;
    const Subject *subject = &c->variant->subject;
    const Kernel *lone = binary_kernel(audit->lone, "wm_lone"), *pair = binary_kernel(audit->lone, "wm_pair");
    int arch = c->benchmark->build->arch;
    /* With PTX alone the size is unknown, and a debug build unrolls nothing. */
    int size =
        !pair ? 16
        : build_is_debug(c->benchmark->build)
            ? G_MAXUINT16
            : kernel_instructions(pair, arch) - kernel_instructions(lone, arch) - (int)lone_accesses(subject);
    audit->budget = (Budget){(guint)MAX(size, 1), lone ? (guint)lone->registers : 32, c->placement.warps,
                             c->placement.chains, .most_registers = arch < 32 ? 63 : 255};
    audit->attempts = g_ptr_array_new_with_free_func(g_free);
    if (subject->own.is_memory) {
        const Contention *contention = &c->placement.contention;
        guint addresses = contention->spread.addresses ? contention->spread.addresses : WM_WARP;
        for (int lead = THROUGHPUT; lead <= (contention->wait == WM_NO_WAIT ? THROUGHPUT : 0); lead++) {
            Loop *loop = add_attempt(c, FORM_MEMORY, lead, audit->budget);
            loop->wait = lead == THROUGHPUT ? WM_NO_WAIT : contention->wait;
            /* Atomics that nothing waits for would overlap from place to place, and contend less. */
            loop->roams = (lead != THROUGHPUT || contention->result_used) && !contention->shared &&
                          contention->threads > 0 && contention->threads <= WM_WARP &&
                          addresses * contention->stride_bytes <= WM_PAGE;
        }
        return;
    }
    for (LoopForm form = FORM_FIRST; form <= FORM_HELD; form++)
        add_rivals(c, form);
    guint before = audit->attempts->len, leads = 0;
    for (int lead = 0; lead < subject->own.operands; lead++)
        if (subject_varying(subject) >> lead & 1) {
            add_attempt(c, FORM_FEEDBACK, lead, audit->budget);
            leads++;
        }
    /* The longest path is known only if every operand's can be timed. */
    if (audit->attempts->len < before + leads)
        g_ptr_array_set_size(audit->attempts, (gint)before);
    add_attempt(c, FORM_HELD, g_bit_nth_lsf(subject_varying(subject), -1), audit->budget);
}

static bool spills(const Audit *audit, const Attempt *attempt) {
    const Kernel *timed = attempt_timed_kernel(attempt), *lone = binary_kernel(audit->lone, "wm_lone");
    return timed && timed->spilled_bytes > 0 && lone->spilled_bytes == 0;
}

/* The growth in size, which is all there is to go by before the disassembly. */
static double guessed_work(const Attempt *attempt) {
    const Binary *binary = attempt->binary;
    int added = kernel_instructions(binary_kernel(binary, "wm_long"), binary->arch) -
                kernel_instructions(binary_kernel(binary, "wm_short"), binary->arch);
    return added / (double)(unroll_copies(attempt->loop.many) - unroll_copies(attempt->loop.few)) -
           attempt->loop.glue;
}

/* Sizes alone show a loop that spills, that NVVM folded, or that outgrew the instruction cache because the
 * compiler inlined more in it than in the lone operation. True if the loop was planned anew. */
static bool replan(const Case *c, Attempt *attempt) {
    const Kernel *timed = attempt_timed_kernel(attempt);
    if (timed && !attempt->resized &&
        loop_resize(&attempt->loop, &c->variant->subject, attempt->budget,
                    kernel_instructions(timed, attempt->binary->arch)))
        return attempt->resized = true;
    if (timed && attempt->loop.form <= FORM_FEEDBACK && !attempt->loop.guarded &&
        guessed_work(attempt) < 0.6 * attempt->budget.instructions)
        return attempt->loop.guarded = true;
    return spills(&c->audit, attempt) && loop_make_room(&attempt->loop, attempt->budget);
}

/* False, having queued a compile, if the attempt cannot be judged yet. */
static bool is_ready(Review *review, Attempt *attempt) {
    const Binary *binary = attempt->binary;
    bool compiled =
        binary && binary->image && (binary->disassembled || !review->c->audit.audited || review->guessing);
    if (compiled && !replan(review->c, attempt))
        return true;
    attempt->binary = kernels_request_loop(review->compiler, review->c, &attempt->loop);
    review->waiting = true;
    return false;
}

static bool holds(const Review *review, const Attempt *attempt, double expected) {
    const Audit *audit = &review->c->audit;
    if (spills(audit, attempt))
        return false;
    if (review->guessing)
        return attempt->loop.form >= FORM_HELD || guessed_work(attempt) >= expected;
    return !audit->audited ||
           kept_work(audit, attempt) >=
               expected * (1 - (attempt->loop.lead == THROUGHPUT ? THROUGHPUT_SLACK : LATENCY_SLACK)) - 0.02;
}

/* With more carries than predicates, ptxas packs them into a register by logic instructions. A loop may do
 * without. */
static int predicate_traffic(const Tally *tally) {
    return tally_count(tally, "P2R")
               ? tally_count(tally, "P2R") + tally_count(tally, "ISETP.NE.AND") + tally_count(tally, "LOP3.LUT")
               : 0;
}

/* Of three instructions, one may merge with the glue. */
static double least_held(const Review *review) {
    const Listing *lone = listing_of(review->c->audit.lone, "wm_lone");
    double work =
        lone ? MIN(review->expected, lone->loaded.work - predicate_traffic(&lone->loaded)) : review->expected;
    return MAX(work == 3 ? 2 : HELD_SHARE * work, 1);
}

/* Feedback lets operands wander out of their domain, so it needs proof that their values do not matter. */
static bool is_safe(const Audit *audit, const Attempt *attempt) {
    return attempt->loop.form >= FORM_HELD || (audit->audited && !audit->value_dependent);
}

/* Collects the loops that hold, of the first form that has any. */
static const Attempt *first_holding(Review *review) {
    Audit *audit = &review->c->audit;
    audit->rival_count = 0;
    for (LoopForm form = FORM_FIRST; form <= FORM_MEMORY && !audit->rival_count; form++) {
        if (review->waiting && !(review->eager && review->rejected))
            break;
        EACH (Attempt, attempt, audit->attempts) {
            if (attempt->loop.form != form || attempt->loop.lead != THROUGHPUT || !is_safe(audit, attempt) ||
                !is_ready(review, attempt))
                continue;
            if (holds(review, attempt, review->expected))
                audit->rivals[audit->rival_count++] = attempt;
            else
                review->rejected = true;
        }
    }
    return audit->rival_count ? audit->rivals[0] : NULL;
}

static void choose_throughput(Review *review) {
    Audit *audit = &review->c->audit;
    if ((audit->throughput = first_holding(review)) || review->waiting)
        return;
    const Attempt *last = NULL;
    EACH (const Attempt, attempt, audit->attempts)
        last = attempt->loop.lead == THROUGHPUT ? attempt : last;
    g_assert(last);
    if (review->guessing)
        return;
    if (audit->audited && last->loop.form == FORM_HELD && holds(review, last, least_held(review))) {
        review->expected = kept_work(audit, last);
        audit->throughput = first_holding(review);
    } else if ((audit->spills = spills(audit, last))) {
        audit->objection = g_strdup("so many warps and chains do not fit in the registers");
    } else {
        audit->objection = g_strdup_printf(
            "the compiler merges or drops its work in a loop: %.2g instructions a copy are left of %.3g",
            MAX(kept_work(audit, last), 0), review->expected);
    }
}

static void choose_latency(Review *review) {
    Audit *audit = &review->c->audit;
    bool all_hold = true, all_ready = true;
    audit->latencies = 0;
    EACH (Attempt, attempt, audit->attempts) {
        if (attempt->loop.lead == THROUGHPUT || !is_safe(audit, attempt))
            continue;
        if (attempt->loop.form == FORM_FEEDBACK) {
            all_ready = is_ready(review, attempt) && all_ready;
            all_hold = all_hold && all_ready && holds(review, attempt, review->expected);
            audit->latency[audit->latencies++] = attempt;
        } else if (all_ready && (!all_hold || audit->latencies == 0)) {
            audit->latency[0] = attempt;
            audit->latencies = is_ready(review, attempt) && holds(review, attempt, least_held(review));
        }
    }
}

/* Maxwell and Pascal fill the group before an EXIT with no-ops. */
static int unpadded(const Tally *tally) { return tally->total - tally_count(tally, "NOP"); }

/* Returns the work that each copy must hold. */
static double read_lone(Case *c, bool have_sass) {
    Audit *audit = &c->audit;
    const Subject *subject = &c->variant->subject;
    const Listing *lone = listing_of(audit->lone, "wm_lone"), *pair = listing_of(audit->lone, "wm_pair");
    audit->throughput = NULL;
    audit->latencies = 0;
    audit->value_dependent = false;
    audit->audited = have_sass && lone && !build_is_debug(c->benchmark->build);
    if (!audit->audited)
        return 1;
    audit->value_dependent = lone->value_dependent || subject->has_steps;
    if (subject->own.is_memory)
        return 1;
    audit->value_dependent |= pair->whole.loads - lone->whole.loads > (int)lone_loads(subject);
    /* A second copy cannot need more than the first, whose count includes its EXIT. */
    int once = unpadded(&lone->loaded), twice = unpadded(&pair->loaded);
    double work =
        MIN(pair->loaded.work - lone->loaded.work, lone->loaded.work - 1) - (int)lone_accesses(subject);
    /* A slow path is specialised for one caller and not for two, and its growth is no copy's work. */
    if (lone->called_work > 0 && pair->called_work > lone->called_work)
        work = MIN(work, MAX(pair->loaded.work - pair->called_work - (lone->loaded.work - lone->called_work) -
                                 (int)lone_accesses(subject),
                             1));
    audit->instructions = MAX(MIN(twice - once, once - 1) - (int)lone_accesses(subject), work);
    return work;
}

static void review_case(Compiler *compiler, Case *c, bool have_sass, bool eager) {
    Audit *audit = &c->audit;
    Review review = {compiler, c, read_lone(c, have_sass), false, eager};
    g_clear_pointer(&audit->objection, g_free);
    if (review.expected < 1) {
        audit->objection =
            g_strdup("it compiles to no work: its result is a constant, or a copy of an operand");
    } else {
        choose_throughput(&review);
        choose_latency(&review);
    }
    audit->settled = !review.waiting;
}

void audit_request(Compiler *compiler, const GPtrArray *cases) {
    EACH (Case, c, cases)
        if (case_is_live(c))
            c->audit.lone = kernels_request_lone(compiler, c);
}

static GPtrArray *all_binaries(const GPtrArray *cases) {
    GPtrArray *binaries = g_ptr_array_new();
    EACH (const Case, c, cases) {
        g_ptr_array_add(binaries, c->audit.lone);
        EACH (const Attempt, attempt, c->audit.attempts)
            if (attempt->binary)
                g_ptr_array_add(binaries, attempt->binary);
    }
    return binaries;
}

static GPtrArray *requested(const GPtrArray *cases) {
    GPtrArray *open = g_ptr_array_new();
    EACH (Case, c, cases)
        if (c->audit.lone)
            g_ptr_array_add(open, c);
    return open;
}

static bool are_few(const GPtrArray *cases) { return cases->len <= core_count(); }

/* Whether ptxas is likely to give the lone operation a branch or a table. */
static bool looks_value_dependent(const Binary *lone) {
    return !strstr(lone->ptx, ".entry") ||
           g_regex_match_simple(
               "\\b(bra|call|ld\\.(global|const|local)|(div|sqrt|rcp)\\.r[nzmp]|(div|rem)\\.[su]64)\\b",
               lone->ptx, G_REGEX_RAW, 0);
}

double audit_sized_cost(const Audit *audit) {
    const Attempt *attempt = audit->throughput;
    if (attempt->binary->kernels->len == 0 || attempt->loop.form == FORM_MEMORY ||
        looks_value_dependent(audit->lone))
        return NAN;
    return guessed_work(attempt) + attempt->loop.glue +
           (double)LOOP_CONTROL / unroll_copies(loop_timed(&attempt->loop));
}

/* Each round of the audit waits for nvdisasm to start. With cores to spare, the loops that it will probably
 * ask for are built beforehand, so that one round does. The audit's choice does not depend on these guesses.
 * True if a compile was queued. */
static bool guess(Compiler *compiler, const GPtrArray *cases) {
    bool waiting = false;
    EACH (Case, c, cases) {
        Audit *audit = &c->audit;
        if (!are_few(cases) || audit->lone->kernels->len == 0)
            continue;
        audit->audited = toolkit_nvdisasm(audit->lone->arch) && !build_is_debug(c->benchmark->build);
        audit->value_dependent = looks_value_dependent(audit->lone);
        Review review = {compiler, c, audit->budget.instructions * (1 - LATENCY_SLACK) - 0.1, true, true};
        choose_throughput(&review);
        choose_latency(&review);
        waiting |= review.waiting;
    }
    return waiting;
}

void audit_plan(Compiler *compiler, const GPtrArray *cases) {
    g_autoptr(GPtrArray) open = requested(cases);
    EACH (Case, c, open)
        plan_attempts(c);
    guess(compiler, open);
}

bool audit_settle(Compiler *compiler, const GPtrArray *cases, GError **absent, GError **error) {
    g_autoptr(GPtrArray) open = requested(cases);
    while (guess(compiler, open))
        if (!compiler_finish(compiler, error))
            return false;
    for (bool settled = open->len == 0, have_sass = true; !settled;) {
        if (!compiler_finish(compiler, error))
            return false;
        g_autoptr(GPtrArray) binaries = all_binaries(open);
        have_sass = have_sass && disassemble_all(binaries, absent);
        settled = true;
        EACH (Case, c, open) {
            if (!c->audit.settled)
                review_case(compiler, c, have_sass, are_few(open));
            settled = settled && c->audit.settled;
        }
    }
    return true;
}
