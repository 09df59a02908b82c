#include "kinds/atomic/audit.h"

#include <string.h>

const LoopSize ATOMIC_LOOP_SIZE = {{1, WM_MEMORY_COPIES / 2}, {1, WM_MEMORY_COPIES}};

static AtomicLoop plan_loop(const Contention *contention, WmWait wait) {
    guint addresses = contention->spread.addresses ? contention->spread.addresses : WM_WARP;
    bool result_used = wait == WM_NO_WAIT ? contention->result_used : wait == WM_ROUND_TRIP;
    /* Atomics that nothing waits for would overlap from place to place, and contend less. */
    bool roams = (wait != WM_NO_WAIT || result_used) && !contention->shared && contention->threads > 0 &&
                 contention->threads <= WM_WARP && addresses * contention->stride_bytes <= WM_PAGE;
    return (AtomicLoop){wait, result_used, roams};
}

static StageRecord *begin(Compiler *compiler, const Case *c) {
    Contention contention = contention_of(c);
    g_autofree char *text =
        g_strdup_printf(KERNEL WM_SINGLE_KERNEL
                        "(WmMemoryArgs wm_args) { wm::single_operation<WmVariant, %s, %s>(wm_args); }\n",
                        truth(contention.shared), truth(contention.result_used));
    AtomicAudit audit = {{.c = c, .single = case_compile(compiler, c, ATOMIC_HEADER, text)},
                         {plan_loop(&contention, WM_NO_WAIT)},
                         {plan_loop(&contention, contention.wait)}};
    return g_memdup2(&audit, sizeof audit);
}

static Binary *compile_loop(Compiler *compiler, const Case *c, AtomicLoop loop) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_contend(text, c, WM_SHORT_KERNEL, loop, ATOMIC_LOOP_SIZE.few.steps);
    append_contend(text, c, WM_LONG_KERNEL, loop, ATOMIC_LOOP_SIZE.many.steps);
    if (loop.wait == WM_NO_WAIT)
        append_fresh(text, c, loop);
    if (loop.wait == WM_THEN_LOAD)
        append_contend(text, c, WM_LOAD_KERNEL, (AtomicLoop){WM_LOAD_ONLY, .roams = loop.roams},
                       WM_MEMORY_COPIES);
    return case_compile(compiler, c, ATOMIC_HEADER, text->str);
}

/* False, having queued a compile, if the loop cannot be judged yet. One that spills gets more registers. */
static bool is_ready(Compiler *compiler, const OperationAudit *audit, AuditedLoop *own, bool needs_sass) {
    if (loop_is_ready(own->binary, needs_sass)) {
        if (own->loop.roomy || !loop_spills(audit, own->binary, &ATOMIC_LOOP_SIZE))
            return true;
        own->loop.roomy = true;
    }
    own->binary = compile_loop(compiler, audit->c, own->loop);
    return false;
}

static bool are_ready(Compiler *compiler, AtomicAudit *audit, bool needs_sass) {
    bool ready = is_ready(compiler, &audit->base, &audit->throughput, needs_sass);
    return (audit->latency.loop.wait == WM_NO_WAIT ||
            is_ready(compiler, &audit->base, &audit->latency, needs_sass)) &&
           ready;
}

static bool plan(Compiler *compiler, StageRecord *audit, G_GNUC_UNUSED bool cores_to_spare) {
    return !are_ready(compiler, (AtomicAudit *)audit, false);
}

static void want_sass(StageRecord *record, Disassembly *disassembly) {
    const AtomicAudit *audit = (const AtomicAudit *)record;
    single_want_sass(&audit->base, disassembly);
    loop_want_sass(audit->throughput.binary, disassembly);
    loop_want_sass(audit->latency.binary, disassembly);
}

static double writes_kept(const OperationAudit *audit, const AuditedLoop *own) {
    return audit->audited ? loop_growth(own->binary, &ATOMIC_LOOP_SIZE, false).writes : 1;
}

static bool holds(const OperationAudit *audit, const AuditedLoop *own, double slack) {
    return own->binary && !loop_spills(audit, own->binary, &ATOMIC_LOOP_SIZE) &&
           work_is_kept(writes_kept(audit, own), 1, slack);
}

static bool may_skip_memory(const Listing *single) {
    EACH_IN (const Instruction, at, single->code)
        if (at->predicated && instruction_is(at, OP_LOAD | OP_STORE | OP_ATOMIC))
            return true;
    return false;
}

/* A variable that is used is named again after its declaration. */
static bool names_a_variable(const char *ptx) {
    g_autoptr(GRegex) declaration =
        g_regex_new("\\.global \\.align \\d+ \\.\\w+ ([\\w$]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(declaration, ptx, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        int end = 0;
        g_match_info_fetch_pos(match, 1, NULL, &end);
        if (strstr(ptx + end, name))
            return true;
    }
    return false;
}

/* The single operation has no steps, and a long PTX is not kept. */
static bool may_have_tables(const OperationAudit *audit) {
    const char *ptx = audit->single->ptx;
    return needs_of(audit->c)->has_steps || !strstr(ptx, WM_SINGLE_KERNEL) || names_a_variable(ptx);
}

static bool review(Compiler *compiler, StageRecord *record, bool have_sass, G_GNUC_UNUSED bool cores_to_spare) {
    AtomicAudit *audit = (AtomicAudit *)record;
    OperationAudit *base = &audit->base;
    const Listing *single = listing_of(base->single, WM_SINGLE_KERNEL);
    base->audited = have_sass && single && !build_is_debug(base->c->benchmark->build);
    base->value_dependent = base->audited && (single->value_dependent || needs_of(base->c)->has_steps);
    audit->fixed_work = base->audited && !base->value_dependent && !may_skip_memory(single);
    if (!are_ready(compiler, audit, base->audited))
        return false;
    audit->has_tables = may_have_tables(base);
    audit->throughput.holds = holds(base, &audit->throughput, THROUGHPUT_SLACK);
    audit->latency.holds = holds(base, &audit->latency, LATENCY_SLACK);
    if (!audit->throughput.holds)
        audit_object(base, loop_spills(base, audit->throughput.binary, &ATOMIC_LOOP_SIZE),
                     writes_kept(base, &audit->throughput), 1);
    return true;
}

const AuditSteps ATOMIC_AUDIT = {begin, plan, want_sass, review};
