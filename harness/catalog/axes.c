#include "catalog/axes.h"

#include <string.h>

typedef struct {
    const char *name;
    bool memory;
    gsize offset;         /* of a guint in Placement */
    guint most;           /* of a number */
    const char *words[4]; /* or the words that stand for 0, 1 and 2 */
    const char *always;   /* a default that every result states */
} Knob;

#define CONTENTION(field) true, offsetof(Placement, contention.field)

static const Knob KNOBS[] = {
    {"space", CONTENTION(shared), 0, {"global", "shared"}, "global"},
    {"result", CONTENTION(result_used), 0, {"unused", "used"}, "unused"},
    {"latency", CONTENTION(wait), 0, {"none", "round_trip", "then_load"}},
    {"keys", CONTENTION(spread.keys), 0, {"cyclic", "uniform", "zipf"}},
    {"threads", CONTENTION(threads), 1U << 22},
    {"sms", CONTENTION(sms), 1024},
    {"stride", CONTENTION(stride_bytes), 1U << 16},
    {"lanes", CONTENTION(spread.lanes), WM_WARP},
    {"addresses", CONTENTION(spread.addresses), 1U << 24, {NULL}, "1"},
    {"chains", false, offsetof(Placement, chains), 64},
    {"warps", false, offsetof(Placement, warps), 32},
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
        /* With lanes, and no word on addresses, each run of lanes has an address to itself. */
        bool implied = g_str_equal(knob->name, "addresses") && axes_find(axes, "lanes");
        add_overridden(axes, knob->name, sweep ? sweep->text : implied ? NULL : knob->always, set, known);
    }
    EACH (const Note, note, benchmark->notes)
        if (g_str_equal(note->key, "sweep") && benchmark_note(benchmark, "variant", NULL) &&
            !g_ptr_array_find_with_equal_func(names, note->owner, g_str_equal, NULL)) {
            fail_unknown(error, "parameter", note->owner, names);
            note_blame(note, error);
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
    guint *slot = &G_STRUCT_MEMBER(guint, placement, knob->offset);
    for (*slot = 0; knob->words[*slot]; ++*slot)
        if (g_str_equal(text, knob->words[*slot]))
            return true;
    g_autofree char *words = g_strjoinv(", ", (char **)knob->words);
    if (*words)
        return FAIL(error, ERROR_INPUT, "%s is one of %s, not '%s'", knob->name, words, text);
    return (field_parse((WmField){WM_UNSIGNED, 0, sizeof *slot}, text, (guint8 *)slot, NULL) && *slot >= 1 &&
            *slot <= knob->most) ||
           FAIL(error, ERROR_INPUT, "%s is a number from 1 to %u, not '%s'", knob->name, knob->most, text);
}

bool placement_read(Placement *placement, const WmParams *params, const Benchmark *benchmark, GError **error) {
    *placement = (Placement){.contention.spread.lanes = 1};
    for (const Knob *knob = KNOBS; knob < KNOBS + G_N_ELEMENTS(KNOBS); knob++) {
        const char *text = wm_param(params, knob->name);
        if (*text && applies(knob, benchmark) && !knob_read(knob, text, placement, error))
            return false;
    }
    guint threads = placement->contention.threads;
    if (threads && placement->contention.sms)
        return FAIL(error, ERROR_INPUT, "sms runs %d threads on each SM, so it cannot go with threads",
                    WM_BLOCK);
    return threads % (threads > WM_BLOCK  ? WM_BLOCK
                      : threads > WM_WARP ? WM_WARP
                                          : 1) ==
               0 ||
           FAIL(error, ERROR_INPUT,
                "threads fill whole warps beyond %d, and whole blocks beyond %d; %u does not", WM_WARP,
                WM_BLOCK, threads);
}
