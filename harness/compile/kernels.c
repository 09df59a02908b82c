#include "compile/kernels.h"

#include "values/inputs.h"

#include <string.h>

enum { FEW_LITERALS = 4 };

#define KERNEL "extern \"C\" __global__ void "

static const char *truth(bool value) { return value ? "true" : "false"; }

static Binary *request(Compiler *compiler, const Case *c, const char *header, const GString *kernels) {
    const Benchmark *benchmark = c->benchmark;
    g_autofree char *before =
        g_strdup_printf("#include <warpmark/%s.cuh>\n%s", c->variant->subject.own.is_memory ? "memory" : header,
                        benchmark->settings);
    g_autofree char *after =
        g_strdup_printf("using WmVariant = wm_variant_%s;\n%s", c->variant->symbol, kernels->str);
    Build build = c->variant->build;
    Binary *binary = compiler_request(compiler, benchmark->source, &build, before, after, false);
    if (!build.stand_in)
        return binary;
    /* The card's own code is still compiled, so that an error in it shows. */
    build.arch = STAND_IN_ARCH;
    build.toolchain = build.stand_in;
    return compiler_request(compiler, benchmark->source, &build, before, after, false);
}

static void append_contend(GString *text, const Case *c, const char *name, bool used, bool record, Loop loop) {
    g_string_append_printf(text,
                           KERNEL "__launch_bounds__(WM_BLOCK%s) %s(WmMemoryArgs wm_args) {\n"
                                  "wm::contend<WmVariant, %s, %s, %u, %s, WmWait(%d), %s>(wm_args); }\n",
                           loop.roomy ? ", 1" : ", 8", name, truth(c->placement.contention.shared), truth(used),
                           loop.many.steps, truth(record), loop.wait, truth(loop.roams));
}

static void append_literals(GString *text, const Case *c) {
    gsize size = row_size(&c->variant->subject.signature.types);
    g_string_append(text, KERNEL "wm_literal(WmCheckArgs wm_args) {\n");
    for (gsize row = 0; row < c->literals->len / size; row++) {
        g_autofree char *words = words_format(c->literals->data + row * size, size);
        g_string_append_printf(text, "wm::check_literal<WmVariant, %s>(wm_args, %zu);\n", words, row);
    }
    g_string_append(text, "}\n");
}

static void append_sweeps(GString *text, const Subject *subject) {
    if (subject->approximate)
        g_string_append_printf(
            text,
            KERNEL
            "wm_standards(WmCheckArgs wm_args) { wm::standards<WmVariant, %s>(wm_args); }\n" KERNEL
            "__launch_bounds__(WM_BLOCK) wm_accuracy(WmAccuracyArgs wm_args) { wm::accuracy<WmVariant, %s>(wm_args); }\n",
            truth(subject->has_bound), truth(subject->has_bound));
    else if (domain_sweep(&subject->domain, &subject->signature.types, &(WmSweepArgs){0}))
        g_string_append(text, KERNEL "wm_sweep(WmSweepArgs wm_args) { wm::sweep<WmVariant>(wm_args); }\n");
    if (subject->has_gpu_reference)
        g_string_append(
            text,
            KERNEL "wm_sweep_reference(WmSweepArgs wm_args) { wm::sweep<wm::GpuReference<void>>(wm_args); }\n");
}

void kernels_request_checks(Compiler *compiler, Case *c, guint most_literals) {
    const Subject *subject = &c->variant->subject;
    g_autoptr(GString) text = g_string_new(NULL);
    /* Each literal is one more copy to compile, which is slow for a wide operation and in a debug build. */
    guint literals = subject->signature.types.operand[0].size > 16 || build_is_debug(c->benchmark->build)
                         ? FEW_LITERALS
                         : most_literals;
    g_autoptr(GByteArray) edges =
        inputs_edges(&subject->signature.types, &subject->domain, subject->own.is_memory ? 0 : literals);
    c->literals = g_byte_array_new();
    g_byte_array_append(c->literals, c->variant->vector_rows->data, c->variant->vector_rows->len);
    g_byte_array_append(c->literals, edges->data, edges->len);
    if (subject->own.is_memory) {
        g_string_append_printf(
            text, KERNEL "wm_check(WmCheckArgs wm_args) { wm::check_cells<WmVariant, %s>(wm_args); }\n",
            truth(c->placement.contention.shared));
        append_contend(text, c, "wm_record", true, true, (Loop){.many.steps = WM_MEMORY_COPIES, .roomy = true});
        append_contend(text, c, "wm_contend", false, false,
                       (Loop){.many.steps = WM_MEMORY_COPIES, .roomy = true});
    } else {
        g_string_append(
            text, KERNEL
            "__launch_bounds__(WM_BLOCK) wm_check(WmCheckArgs wm_args) { wm::check<WmVariant>(wm_args); }\n" KERNEL
            "wm_prepare(WmCheckArgs wm_args) { wm::prepare_rows<WmVariant>(wm_args); }\n");
        append_literals(text, c);
        append_sweeps(text, subject);
    }
    if (subject->constrained)
        g_string_append(text, KERNEL
                        "wm_constrain(WmCheckArgs wm_args) { wm::constrain_rows<WmVariant>(wm_args); }\n");
    c->check = request(compiler, c, subject->approximate ? "accuracy" : "check", text);
}

Binary *kernels_request_lone(Compiler *compiler, const Case *c) {
    const Subject *subject = &c->variant->subject;
    g_autoptr(GString) text = g_string_new(NULL);
    if (subject->own.is_memory)
        g_string_append_printf(
            text, KERNEL "wm_lone(WmMemoryArgs wm_args) { wm::lone_operation<WmVariant, %s, %s>(wm_args); }\n",
            truth(c->placement.contention.shared), truth(c->placement.contention.result_used));
    for (guint copies = 1; copies <= 2 && !subject->own.is_memory; copies++)
        g_string_append_printf(text, KERNEL "%s() { wm::lone<WmVariant, %u, %u>(); }\n",
                               copies == 1 ? "wm_lone" : "wm_pair", subject_varying(subject), copies);
    return request(compiler, c, "loop", text);
}

static void append_loop(GString *text, const Case *c, const Loop *loop, const char *name, Unroll unroll,
                        bool replay) {
    if (loop->form == FORM_MEMORY) {
        bool used =
            loop->wait == WM_NO_WAIT ? c->placement.contention.result_used : loop->wait == WM_ROUND_TRIP;
        append_contend(text, c, name, used, false,
                       (Loop){.many = unroll, .wait = loop->wait, .roomy = loop->roomy, .roams = loop->roams});
        return;
    }
    g_string_append_printf(
        text,
        KERNEL
        "__launch_bounds__(%u, 1) %s(WmLoopArgs wm_args) { wm::loop<%s, wm_u%u, %u, %s, %d, %u, %u, %u, %s>(wm_args); }\n",
        loop->threads, name, replay ? "wm::OutOfLine<WmVariant>" : "WmVariant", 8 * loop->word_bytes,
        loop->varying,
        loop->form == FORM_HELD ? "WM_HOLD"
        : loop->guarded         ? "WM_ROTATE_GUARDED"
                                : "WM_ROTATE",
        loop->lead, loop->threads, unroll.chains, unroll.steps, truth(replay));
}

Binary *kernels_request_loop(Compiler *compiler, const Case *c, const Loop *loop) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_loop(text, c, loop, "wm_short", loop->few, false);
    append_loop(text, c, loop, "wm_long", loop->many, false);
    if (loop->form != FORM_MEMORY)
        append_loop(text, c, loop, "wm_replay", (Unroll){1, 1}, true);
    if (loop->wait == WM_THEN_LOAD)
        append_contend(text, c, "wm_load", false, false,
                       (Loop){.many = loop->many, .wait = WM_LOAD_ONLY, .roams = loop->roams});
    return request(compiler, c, "loop", text);
}
