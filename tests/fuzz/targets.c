#include "targets.h"

#include "base/base.h"

const Target TARGETS[] = {{"arguments", fuzz_arguments},   {"results", fuzz_results}, {"sass", fuzz_sass},
                          {"statements", fuzz_statements}, {"values", fuzz_values},   {NULL}};

gboolean check_verdict(gboolean parsed, GError **error) {
    if (parsed) {
        g_assert_no_error(*error);
    } else {
        g_assert_error(*error, WM_ERROR, ERROR_INPUT);
        g_assert_cmpstr((*error)->message, !=, "");
    }
    g_clear_error(error);
    return parsed;
}
