/* The command line. One table drives parsing and help for every command. */
#pragma once

#include "run/run.h"

typedef enum {
    COMMAND_RUN = 1 << 0,
    COMMAND_VERIFY = 1 << 1,
    COMMAND_SASS = 1 << 2,
    COMMAND_LIST = 1 << 3,
    COMMAND_REPORT = 1 << 4,
    COMMAND_DOCTOR = 1 << 5,
    COMMAND_BENCH = 1 << 6,
    COMMAND_COMPARE = 1 << 7
} CommandId;

/* As typed; NULL where an option was not given. */
typedef struct {
    GStrv operands, expressions, domains, includes, defines, settings, metrics, flags, compilers, opts,
        fast_maths, archs, toolkits, labels, exclusions;
    char *output, *arguments, *tolerance, *device, *timeout, *budget, *seed, *chip, *baseline, *threshold,
        *contended_threshold;
    gboolean exhaustive, quick, no_counters, side_by_side, list_metrics, pdf, markdown, all;
} Options;

typedef struct {
    const char *name, *operands, *summary;
    CommandId id;
    /* Returns the exit status, unless it sets the error. */
    int (*run)(const Options *options, GError **error);
} Command;

/* `argv` begins with the command's name. Prints help and exits if that is asked for. */
bool options_parse(Options *options, const Command *command, char **argv, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
