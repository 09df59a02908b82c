/* libFuzzer's way in. FUZZ_TARGET names the target. */
#include "targets.h"

static const Target *target = TARGETS;

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    if (!target->name)
        g_error("FUZZ_TARGET names no target");
    return 0;
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
    /* Cut at any NUL, and exactly as long as its text, so that ASan sees a read past the end. */
    g_autofree char *padded = g_strndup(size ? (const char *)data : "", size), *text = g_strdup(padded);
    target->run(text);
    return 0;
}
