/* Makes adversaries for warpmark's checks, and judges its verdicts on them. docs/trust.md describes it. */
#include "command.h"
#include "trust.h"

static const char USAGE[] = "prepare SEED DIR | judge DIR [PATTERN...] [-- FLAG FOR WARPMARK...]";

static char *run(Options *options, char **words, bool *passed, GError **error) {
    guint count = g_strv_length(words);
    guint64 seed = 0;
    if (options->mutants < 0 || options->rewrites < 0 || options->seconds < 0 || options->jobs < 1)
        return FAIL_NULL(error, ERROR_INPUT, "a count cannot be negative, and there is at least one job");
    if (count == 3 && g_str_equal(words[0], "prepare")) {
        if (!g_ascii_string_to_unsigned(words[1], 10, 0, G_MAXUINT32, &seed, error))
            return NULL;
        options->seed = (guint32)seed;
        options->folder = words[2];
        return prepare(options, error);
    }
    if (count >= 2 && g_str_equal(words[0], "judge")) {
        options->folder = words[1];
        options->patterns = words + 2;
        return judge(options, passed, error);
    }
    return FAIL_NULL(error, ERROR_INPUT, "usage: trust [OPTION...] %s", USAGE);
}

int main(int argc, char **argv) {
    g_autofree char *program = NULL, *tree = NULL;
    Options options = {.mutants = 1800, .rewrites = 400, .jobs = 3};
    const GOptionEntry entries[] = {
        {"warpmark", 0, 0, G_OPTION_ARG_FILENAME, &program, "The program under test (./warpmark)", "FILE"},
        {"tree", 0, 0, G_OPTION_ARG_FILENAME, &tree, "The source tree (the one that this was built from)",
         "DIR"},
        {"mutants", 0, 0, G_OPTION_ARG_INT, &options.mutants, "prepare: so many mutants (1800)", "N"},
        {"rewrites", 0, 0, G_OPTION_ARG_INT, &options.rewrites, "prepare: so many rewrites (400)", "N"},
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options.jobs, "judge: so many warpmarks side by side (3)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &options.seconds, "judge: start no batch after this long", "N"},
        {"saved", 0, 0, G_OPTION_ARG_NONE, &options.saved, "judge: read the saved results, and run nothing",
         NULL},
        {0}};
    g_autoptr(GError) error = NULL;
    bool parsed = command_parse(argc, argv, USAGE, entries, &options.flags, &error), passed = true;
    /* It runs in the prepared folder. */
    g_autofree char *absolute = g_canonicalize_filename(program ? program : "warpmark", NULL);
    options.warpmark = absolute;
    options.tree = tree ? tree : SOURCE_DIR;
    g_autofree char *text = parsed ? run(&options, argv + 1, &passed, &error) : NULL;
    return command_end("trust", text, passed, error);
}
