#include "values/bands.h"

#include <math.h>

/* The lowest band of each type of float holds its subnormals alone. */
static const double REAL_EDGES[] = {0,   1e-308, 1e-38, 1e-20, 1e-8, 6e-5, 0.01, 0.1,  0.5,  1,     2,    10,
                                    100, 1e3,    1e4,   1e5,   1e6,  1e8,  1e10, 1e20, 1e38, 1e100, 1e308},
                    INTEGER_EDGES[] = {0,      0x1p4,  0x1p7,  0x1p11, 0x1p15, 0x1p19, 0x1p23,
                                       0x1p27, 0x1p31, 0x1p32, 0x1p40, 0x1p48, 0x1p56, 0x1p63};
G_STATIC_ASSERT(2 * G_N_ELEMENTS(REAL_EDGES) <= MOST_BANDS);

static const WmField *leading_field(const WmSignature *types, guint operands) {
    for (guint i = 0; i < types->operands; i++)
        if (operands >> i & 1 && types->operand[i].field[0].size <= sizeof(wm_u64))
            return types->operand[i].field;
    return NULL;
}

static double greatest(WmField field) {
    return wm_is_floating(field.kind) ? wm_real(field, wm_infinity(field) - 1)
                                      : ldexp(1, 8 * field.size - (field.kind == WM_SIGNED));
}

guint bands_for(const WmSignature *types, guint operands, Band *bands) {
    const WmField *field = leading_field(types, operands);
    if (!field)
        return 0;
    const bool real = wm_is_floating(field->kind);
    const double *edges = real ? REAL_EDGES : INTEGER_EDGES, least = real ? wm_real(*field, 1) : 0;
    const gsize edge_count = real ? G_N_ELEMENTS(REAL_EDGES) : G_N_ELEMENTS(INTEGER_EDGES);
    guint count = 0;
    for (int sign = 1; sign >= (real || field->kind == WM_SIGNED ? -1 : 1); sign -= 2)
        for (gsize i = 1; i < edge_count && edges[i] <= greatest(*field); i++)
            if (edges[i] > least) {
                const double inner = edges[i - 1] > least ? sign * edges[i - 1] : 0;
                bands[count++] = sign > 0 ? (Band){inner, edges[i]} : (Band){-edges[i], inner};
            }
    return count;
}

/* An integer's band ends just below its upper edge, which may be past the type's last value. */
static char *range_text(const char *name, Band band, bool real) {
    char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(from, sizeof from, real ? "%g" : "%.0f", band.from);
    if (real || band.to <= 0)
        g_ascii_formatd(to, sizeof to, real ? "%g" : "%.0f", band.to);
    else
        g_snprintf(to, sizeof to, "%" G_GUINT64_FORMAT, (guint64)band.to - 1);
    return g_strdup_printf("%s=%s..%s", name, from, to);
}

bool band_apply(Band band, const Signature *signature, guint operands, const Domain *whole, Domain *domain) {
    const WmSignature *types = &signature->types;
    const WmField *lead = leading_field(types, operands);
    bool applied = false;
    for (guint i = 0; i < types->operands && lead; i++) {
        const WmField field = types->operand[i].field[0];
        const bool real = wm_is_floating(field.kind);
        g_autofree char *text =
            operands >> i & 1 && field.size <= sizeof(wm_u64) && real == !!wm_is_floating(lead->kind)
                ? range_text(signature->name[i], band, real)
                : NULL;
        Domain parsed = {0};
        if (text && domain_parse(&parsed, signature, text, NULL)) {
            domain->range[i] = parsed.range[i];
            applied = true;
        }
    }
    return applied && domain_narrow(domain, whole, types);
}
