#include "report/chart/axis.h"

#include <math.h>

enum { PIXELS_A_TIC = 64 };

static ChartAxis axis_new(AxisScale scale, double low, double high) {
    return (ChartAxis){scale, low, high, numbers_new(), texts_new()};
}

void axis_clear(ChartAxis *axis) {
    g_clear_pointer(&axis->tics, g_array_unref);
    g_clear_pointer(&axis->texts, g_ptr_array_unref);
}

static void add_tic(ChartAxis *axis, double at, char *text) {
    numbers_add(axis->tics, at);
    g_ptr_array_add(axis->texts, text);
}

static char *number_text(double value) {
    double power = floor(log10(fabs(value)) + 1e-9);
    if (value == 0 || (power > -5 && power < 5))
        return g_strdup_printf("%g", value);
    return g_strdup_printf("%.6ge%.0f", value / pow(10, power), power);
}

static double room_for(double pixels) { return fmax(2, floor(pixels / PIXELS_A_TIC)); }

/* The least of 1, 2 and 5 times a power of ten that is no less. */
static double round_step(double step) {
    double power = pow(10, floor(log10(step))), lead = step / power;
    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

static ChartAxis stepped(double low, double high, double step) {
    ChartAxis axis = axis_new(LINEAR, low, high);
    for (int i = 0; i < 100 && (ceil(low / step) + i) * step <= high; i++) {
        double at = (ceil(low / step) + i) * step + 0.0;
        add_tic(&axis, at, number_text(at));
    }
    return axis;
}

ChartAxis axis_linear(double least, double most, double pixels) {
    double low = 1.05 * fmin(least, 0), high = most > 0 ? 1.05 * most : 1;
    return stepped(low, high, round_step((high - low) / room_for(pixels)));
}

/* Adds tics at whole powers of the base, from 1 if it is in range. */
static void add_powers(ChartAxis *axis, double base, double least, double most, double pixels) {
    int first = (int)ceil(log(least) / log(base) - 1e-9), last = (int)floor(log(most) / log(base) + 1e-9),
        step = (int)fmax(1, ceil((last - first) / room_for(pixels)));
    for (int power = first; power <= last; power += step)
        add_tic(axis, pow(base, power),
                base == 2 && power >= 17 ? g_strdup_printf("2^%d", power) : number_text(pow(base, power)));
}

ChartAxis axis_of_figures(double least, double most, double pixels) {
    if (!(least > 0) || most < 30 * least)
        return axis_linear(least, most, pixels);
    ChartAxis axis = axis_new(LOGARITHMIC, least / 1.5, most * 1.5);
    double decades = log10(axis.high / axis.low);
    if (1.4 * decades > room_for(pixels))
        add_powers(&axis, 10, axis.low, axis.high, pixels);
    else
        for (int half = 2 * (int)floor(log10(axis.low)); half <= 2 * log10(axis.high) + 1; half++) {
            double at = pow(10, floor(half / 2.0)) * (half % 2 ? 3 : 1);
            if (at >= axis.low && at <= axis.high)
                add_tic(&axis, at, number_text(at));
        }
    return axis;
}

ChartAxis axis_of_counts(double least, double most, double pixels) {
    if (least > 0 && most >= 4 * least) {
        double pad = pow(most / least, 0.04);
        ChartAxis axis = axis_new(LOGARITHMIC, least / pad, most * pad);
        add_powers(&axis, 2, least, most, pixels * 1.15);
        return axis;
    }
    double span = fmax(most - least, fmax(1, 1e-3 * fabs(most)));
    return stepped(least - 0.05 * span, least + 1.05 * span, fmax(1, round_step(span / room_for(pixels))));
}

ChartAxis axis_of_errors(double most, double pixels) {
    double high = pow(1 + fmax(most, 2), 1.08) - 1;
    ChartAxis axis = axis_new(LOGARITHMIC_FROM_ZERO, pow(1 + high, -0.05) - 1, high);
    add_tic(&axis, 0, g_strdup("0"));
    /* The first tic must stand clear of the zero. */
    double clear = pow(1 + high, 0.6 / room_for(pixels)) - 1;
    add_powers(&axis, high < 100 ? 2 : 10, fmax(1, clear), high, pixels * 0.8);
    return axis;
}

/* As scaled() in plots/style.gp has it. */
static double stretched(double exponent) { return asinh(exponent / 4); }

ChartAxis axis_of_exponents(double least, double most, double pixels) {
    ChartAxis axis = axis_new(STRETCHED, fmin(1.1 * least, 0) - 1, fmax(1.1 * most, 0) + 1);
    double apart = 0.85 * (stretched(axis.high) - stretched(axis.low)) / fmax(room_for(pixels), 4), last = 0;
    add_tic(&axis, 0, g_strdup("1"));
    for (int exponent = 1; exponent <= fmax(axis.high, -axis.low); exponent *= 2) {
        if (stretched(exponent) - last < apart)
            continue;
        last = stretched(exponent);
        for (int sign = -1; sign <= 1; sign += 2)
            if (sign * exponent >= axis.low && sign * exponent <= axis.high)
                add_tic(&axis, sign * exponent, g_strdup_printf("2^%d", sign * exponent));
    }
    return axis;
}

ChartAxis axis_of_words(const GPtrArray *words, double pixels) {
    ChartAxis axis = axis_new(LINEAR, 0.5, words->len + 0.5);
    for (guint i = 0; i < words->len; i++) {
        numbers_add(axis.tics, i + 1);
        text_wrap(axis.texts, words->pdata[i], FONT_SMALL, pixels / words->len - 4, 1);
    }
    return axis;
}

void script_axes(GString *script, char letter, const ChartAxis *axes, guint count) {
    g_autoptr(GArray) scale = numbers_new(), low = numbers_new(), high = numbers_new(), first = numbers_new(),
                      tics = numbers_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (const ChartAxis *axis = axes; axis < axes + count; axis++) {
        numbers_add(scale, axis->scale);
        numbers_add(low, axis->low);
        numbers_add(high, axis->high);
        numbers_add(first, tics->len + 1);
        g_array_append_vals(tics, axis->tics->data, axis->tics->len);
        g_ptr_array_extend(texts, axis->texts, NULL, NULL);
    }
    numbers_add(first, tics->len + 1);
    const struct {
        const char *name;
        const GArray *numbers;
    } arrays[] = {{"scale", scale}, {"low", low},   {"high", high},
                  {"first", first}, {"tics", tics}, {"texts", NULL}};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++) {
        g_autofree char *name = g_strdup_printf("%c_%s", letter, arrays[i].name);
        if (arrays[i].numbers)
            script_numbers(script, name, arrays[i].numbers);
        else
            script_texts(script, name, texts);
    }
}
