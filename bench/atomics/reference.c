/* What one atomic leaves in a cell. The parameters op, type and space say which; the type may be left unsigned.
 */
#include <stdbool.h>
#include <stdint.h>
#include <warpmark/reals.h>
#include <warpmark_reference.h>

static bool is(const char *text, const char *word) { return text[0] == word[0] && strcmp(text, word) == 0; }

/* A half2 is two such fields. */
static WmField field_of(const char *type) {
    if (is(type, "float") || is(type, "double"))
        return is(type, "float") ? (WmField){WM_FLOAT, 0, 4} : (WmField){WM_DOUBLE, 0, 8};
    if (is(type, "half2"))
        return (WmField){WM_HALF, 0, 2};
    return (WmField){type[0] == 'i' ? WM_SIGNED : WM_UNSIGNED, 0, strstr(type, "64") ? 8 : 4};
}

static wm_u64 flushed(WmField field, wm_u64 bits) {
    return bits & wm_infinity(field) ? bits : bits & wm_sign_bit(field);
}

/* A double holds the sum of two narrower floats well enough that rounding twice does no harm. A float atomic
 * flushes subnormal operands and results to zero in global memory, and not in shared. */
static wm_u64 real_sum(WmField field, wm_u64 a, wm_u64 b, const WmParams *params) {
    if (field.kind != WM_FLOAT || is(wm_param(params, "space"), "shared"))
        return real_bits(field, wm_real(field, a) + wm_real(field, b));
    return flushed(field,
                   real_bits(field, wm_real(field, flushed(field, a)) + wm_real(field, flushed(field, b))));
}

static wm_u64 applied(const char *op, WmField field, wm_u64 old, wm_u64 value, const WmParams *params) {
    if (is(op, "Add"))
        return wm_is_floating(field.kind) ? real_sum(field, old, value, params) : old + value;
    if (is(op, "Min") || is(op, "Max"))
        return (wm_ordinal(field, value) > wm_ordinal(field, old)) == is(op, "Max") ? value : old;
    if (is(op, "Inc"))
        return old >= value ? 0 : old + 1;
    if (is(op, "Dec"))
        return old == 0 || old > value ? value : old - 1;
    if (is(op, "Cas"))
        return old == value ? (value + 1) % 4 : old;
    if (is(op, "Sub") || is(op, "Exch"))
        return is(op, "Sub") ? old - value : value;
    return is(op, "And") ? old & value : is(op, "Or") ? old | value : old ^ value;
}

static void apply(const char *op, uint8_t *next, const uint8_t *old, const uint8_t *value,
                  const WmParams *params) {
    WmField field = field_of(wm_param(params, "type"));
    for (size_t at = 0; at < (field.kind == WM_HALF ? 4U : field.size); at += field.size) {
        wm_u64 a = 0, b = 0;
        memcpy(&a, old + at, field.size);
        memcpy(&b, value + at, field.size);
        a = applied(op, field, a, b, params);
        memcpy(next + at, &a, field.size);
    }
}

void atomics_operation(uint8_t *next, const uint8_t *old, const uint8_t *value, const WmParams *params) {
    apply(wm_param(params, "op"), next, old, value, params);
}

void atomics_add(uint8_t *next, const uint8_t *old, const uint8_t *value, const WmParams *params) {
    apply("Add", next, old, value, params);
}

void atomics_any(int32_t *vote, const uint32_t *lanes) { *vote = *lanes != 0; }
void atomics_all(int32_t *vote, const uint32_t *lanes) { *vote = *lanes == UINT32_MAX; }
