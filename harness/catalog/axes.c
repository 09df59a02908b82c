#include "catalog/axes.h"

#include <string.h>

typedef struct {
    const char *name;
    bool memory;
    gsize offset; /* in Placement, of a guint, or of a bool if there are two words */
    guint most;
    const char *no, *yes;
} Knob;

static const Knob KNOBS[] = {
    {"space", true, offsetof(Placement, contention.shared), 0, "global", "shared"},
    {"result", true, offsetof(Placement, contention.result_used), 0, "unused", "used"},
    {"threads", true, offsetof(Placement, contention.threads), 1U << 22, NULL, NULL},
    {"stride", true, offsetof(Placement, contention.stride_bytes), 1U << 16, NULL, NULL},
    {"addresses", true, offsetof(Placement, contention.addresses), 1U << 24, NULL, NULL},
    {"chains", false, offsetof(Placement, chains), 64, NULL, NULL},
    {"warps", false, offsetof(Placement, warps), 32, NULL, NULL},
};

static void axis_free(Axis *axis) {
    g_free(axis->name);
    g_strfreev(axis->values);
    g_free(axis);
}

GPtrArray *axes_new(void) { return g_ptr_array_new_with_free_func((GDestroyNotify)axis_free); }

static Axis *axes_find(const GPtrArray *axes, const char *name) {
    EACH (Axis, axis, axes)
        if (g_str_equal(axis->name, name))
            return axis;
    return NULL;
}

static void axes_add(GPtrArray *axes, const char *name, GStrv values) {
    g_ptr_array_add(axes, g_memdup2(&(Axis){g_strdup(name), values, false}, sizeof(Axis)));
}

bool axes_parse(GPtrArray *axes, char *const *settings, GError **error) {
    for (; settings && *settings; settings++) {
        g_auto(GStrv) sides = g_strsplit(*settings, "=", 2);
        g_auto(GStrv) values = g_strv_length(sides) == 2 ? split_list(sides[1]) : NULL;
        if (!values || g_strv_contains((const char *const *)values, "") || strpbrk(*settings, "\r\n"))
            return FAIL(error, ERROR_INPUT, "--set '%s' is not like name=value or name=v1,v2", *settings);
        if (axes_find(axes, g_strstrip(sides[0])))
            return FAIL(error, ERROR_INPUT, "--set names %s twice: list its values with commas", sides[0]);
        axes_add(axes, sides[0], g_steal_pointer(&values));
    }
    return true;
}

static void add_overridden(GPtrArray *axes, const char *name, const char *own, const GPtrArray *set,
                           GPtrArray *known) {
    Axis *given = axes_find(set, name);
    g_ptr_array_add(known, (gpointer)g_intern_string(name));
    if (given)
        given->used = true;
    if (given || own)
        axes_add(axes, name, given ? g_strdupv(given->values) : split_list(own));
}

GPtrArray *axes_compiled(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known) {
    GPtrArray *axes = axes_new();
    EACH (const Note, note, benchmark->notes)
        if (g_str_equal(note->key, "param"))
            add_overridden(axes, note->owner, note->text, set, known);
    return axes;
}

/* A benchmark's own parameter hides the harness's of the same name. */
static bool applies(const Knob *knob, const Benchmark *benchmark) {
    return knob->memory == benchmark_is_memory(benchmark) && !benchmark_note(benchmark, "param", knob->name);
}

GPtrArray *axes_launched(const Benchmark *benchmark, const GPtrArray *set, GPtrArray *known, GError **error) {
    g_autoptr(GPtrArray) axes = axes_new(), names = g_ptr_array_new();
    for (const Knob *knob = KNOBS; knob < KNOBS + G_N_ELEMENTS(KNOBS); knob++) {
        const Note *sweep = benchmark_note(benchmark, "sweep", knob->name);
        if (!applies(knob, benchmark))
            continue;
        g_ptr_array_add(names, (gpointer)knob->name);
        add_overridden(axes, knob->name,
                       sweep                                  ? sweep->text
                       : g_str_equal(knob->name, "addresses") ? "1"
                                                              : knob->no,
                       set, known);
    }
    EACH (const Note, note, benchmark->notes)
        if (g_str_equal(note->key, "sweep") && benchmark_note(benchmark, "variant", NULL) &&
            !g_ptr_array_find_with_equal_func(names, note->owner, g_str_equal, NULL)) {
            fail_unknown(error, "parameter", note->owner, names);
            g_prefix_error(error, "%s:%u: ", note->file, note->line);
            return NULL;
        }
    return g_steal_pointer(&axes);
}

double axes_points(const GPtrArray *axes) {
    double points = 1;
    EACH (const Axis, axis, axes)
        points *= g_strv_length(axis->values);
    return points;
}

bool axes_point(const GPtrArray *axes, guint index, WmParams *params, GError **error) {
    if (params->count + axes->len > G_N_ELEMENTS(params->param))
        return FAIL(error, ERROR_INPUT, "a benchmark may have at most %zu parameters",
                    G_N_ELEMENTS(params->param));
    for (guint i = axes->len; i-- > 0;) {
        const Axis *axis = axes->pdata[i];
        WmParam *param = &params->param[params->count + i];
        guint count = g_strv_length(axis->values);
        if (COPY_TEXT(param->name, axis->name) >= sizeof param->name ||
            COPY_TEXT(param->value, axis->values[index % count]) >= sizeof param->value)
            return FAIL(error, ERROR_INPUT,
                        "the parameter %s is too long: names have up to %zu bytes, and values %zu", axis->name,
                        sizeof param->name - 1, sizeof param->value - 1);
        index /= count;
    }
    params->count += axes->len;
    return true;
}

static bool knob_read(const Knob *knob, const char *text, Placement *placement, GError **error) {
    char *slot = (char *)placement + knob->offset;
    if (knob->yes) {
        *(bool *)slot = g_str_equal(text, knob->yes);
        return *(bool *)slot || g_str_equal(text, knob->no) ||
               FAIL(error, ERROR_INPUT, "%s is %s or %s, not '%s'", knob->name, knob->no, knob->yes, text);
    }
    guint number = 0;
    if (!field_parse((WmField){WM_UNSIGNED, 0, sizeof number}, text, (guint8 *)&number, NULL) || number < 1 ||
        number > knob->most)
        return FAIL(error, ERROR_INPUT, "%s is a number from 1 to %u, not '%s'", knob->name, knob->most, text);
    memcpy(slot, &number, sizeof number);
    return true;
}

bool placement_read(Placement *placement, const WmParams *params, const Benchmark *benchmark, GError **error) {
    *placement = (Placement){.contention.addresses = 1};
    for (const Knob *knob = KNOBS; knob < KNOBS + G_N_ELEMENTS(KNOBS); knob++) {
        const char *text = wm_param(params, knob->name);
        if (*text && applies(knob, benchmark) && !knob_read(knob, text, placement, error))
            return false;
    }
    guint threads = placement->contention.threads;
    return threads % WM_BLOCK == 0 || (threads < WM_BLOCK && threads % 32 == 0) ||
           FAIL(error, ERROR_INPUT, "threads is a multiple of 32 up to %d, and of %d beyond, not %u", WM_BLOCK,
                WM_BLOCK, threads);
}
