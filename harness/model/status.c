#include "model/status.h"

const char *const STATUS_NAMES[] = {
    [STATUS_OK] = "ok",         [STATUS_DIFFERS] = "differs", [STATUS_KNOWN_WRONG] = "known_wrong",
    [STATUS_FOLDED] = "folded", [STATUS_SKIPPED] = "skipped", [STATUS_FAILED] = "failed",
    [STATUS_WRONG] = "wrong",   [STATUS_WRONG + 1] = NULL};

const char *const ORIGIN_NAMES[] = {
    [ORIGIN_MEASURED] = "measured", [ORIGIN_COMPILED] = "compiled", [ORIGIN_PUBLISHED] = "published", NULL};

void conclude(Conclusion *conclusion, Status status, const char *format, ...) {
    if (status <= conclusion->status)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_free(conclusion->reason);
    *conclusion = (Conclusion){status, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
}

void conclusion_clear(Conclusion *conclusion) {
    g_free(conclusion->reason);
    *conclusion = (Conclusion){STATUS_OK};
}
