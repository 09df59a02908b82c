/* The fuzz targets. Each takes any text, and aborts if a parser's answer breaks a promise. libFuzzer drives
 * them through main.c, and test_fuzz.c replays corpus/NAME/ through them. Some write in the working folder. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    /* True if the parser took the text. */
    gboolean (*run)(const char *text);
} Target;

/* Ends with a NULL name. */
extern const Target TARGETS[];

gboolean fuzz_arguments(const char *text);
gboolean fuzz_results(const char *text);
gboolean fuzz_sass(const char *text);
gboolean fuzz_statements(const char *text);
gboolean fuzz_values(const char *text);

/* A parser either succeeds, or says why not as bad input. Frees the error, and returns `parsed`. */
gboolean check_verdict(gboolean parsed, GError **error);
