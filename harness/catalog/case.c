#include "catalog/case.h"

#include <math.h>

const char *status_name(Status status) {
    static const char *const names[] = {"ok", "differs", "known_wrong", "wrong", "folded", "skipped", "failed"};
    return names[status];
}

void case_set_status(Case *c, Status status, const char *format, ...) {
    /* A wrong answer stays in sight, whatever else befalls the case. */
    static const int gravity[] = {
        [STATUS_OK] = 0,      [STATUS_DIFFERS] = 1, [STATUS_KNOWN_WRONG] = 2, [STATUS_FOLDED] = 3,
        [STATUS_SKIPPED] = 4, [STATUS_FAILED] = 5,  [STATUS_WRONG] = 6};
    if (gravity[status] <= gravity[c->status])
        return;
    va_list arguments;
    va_start(arguments, format);
    g_free(c->reason);
    c->reason = g_strdup_vprintf(format, arguments);
    c->status = status;
    va_end(arguments);
}

bool case_is_live(const Case *c) { return c->status <= STATUS_KNOWN_WRONG; }

double case_lanes(const Case *c) { return MIN(c->throughput->threads, WM_WARP); }

/* The first count is of instructions issued. */
double case_executed(const Case *c) {
    return c->counts ? case_lanes(c) * g_array_index(c->counts, Count, 0).per_call : NAN;
}

bool case_counts_disagree(const Case *c) {
    if (!c->counts || !c->audit.audited || c->audit.value_dependent)
        return false;
    LoopCost cost = audit_cost(&c->audit, c->audit.throughput);
    return !(fabs(case_executed(c) / (cost.own + cost.overhead) - 1) <= 0.01);
}

void case_free(Case *c) {
    g_free(c->reason);
    g_clear_pointer(&c->literals, g_byte_array_unref);
    audit_clear(&c->audit);
    g_free(c->verdict);
    g_free(c->throughput);
    g_free(c->latency);
    g_clear_pointer(&c->counts, g_array_unref);
    g_free(c);
}
