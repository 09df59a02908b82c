#include "kinds/function/kernels.h"

#include "kinds/function/abi.h"

#define HEADER "kinds/function/loop.cuh"

Binary *compile_single(Compiler *compiler, const Case *c) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint copies = 1; copies <= 2; copies++)
        g_string_append_printf(text, KERNEL "%s() { wm::single<WmVariant, %u, %u>(); }\n",
                               copies == 1 ? WM_SINGLE_KERNEL : WM_PAIR_KERNEL,
                               varying_operands(operation_of(c)), copies);
    return case_compile(compiler, c, HEADER, text->str);
}

static void append_loop(GString *text, const Loop *loop, const char *name, const char *function, Unroll unroll,
                        bool replay) {
    g_string_append_printf(
        text,
        KERNEL
        "__launch_bounds__(%u, 1) %s(WmLoopArgs wm_args) { wm::loop<%s, wm_u%u, %u, %s, %d, %u, %u, %u, %s>(wm_args); }\n",
        loop->threads, name, function, 8 * loop->word_bytes, loop->varying,
        loop->form == FORM_UNCHANGED ? "WM_HOLD"
        : loop->guarded              ? "WM_ROTATE_GUARDED"
                                     : "WM_ROTATE",
        loop->lead, loop->threads, unroll.chains, unroll.steps, truth(replay));
}

static Binary *compile_loop_as(Compiler *compiler, const Case *c, const Loop *loop, bool unfused) {
    Build build = c->variant->build;
    build.unfused = unfused;
    g_autoptr(GString) text = g_string_new(NULL);
    append_loop(text, loop, WM_SHORT_KERNEL, "WmVariant", loop->size.few, false);
    append_loop(text, loop, WM_LONG_KERNEL, "WmVariant", loop->size.many, false);
    append_loop(text, loop, WM_REPLAY_KERNEL, "wm::OutOfLine<WmVariant>", (Unroll){1, 1}, true);
    return case_compile_as(compiler, c, build, HEADER, text->str);
}

Binary *compile_loop(Compiler *compiler, const Case *c, const Loop *loop) {
    return compile_loop_as(compiler, c, loop, false);
}
Binary *compile_unfused_loop(Compiler *compiler, const Case *c, const Loop *loop) {
    return compile_loop_as(compiler, c, loop, true);
}
