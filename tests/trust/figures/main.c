/* Holds warpmark's figures against those of plain kernels. docs/trust-figures.md describes it. */
#include "../command.h"
#include "figures.h"

static const char USAGE[] = "prepare DIR [PATTERN...] | judge DIR [PATTERN...] [-- FLAG FOR WARPMARK...]";

/* The one on the path, or else in a folder where configure found CUDA. */
static char *find_nvcc(void) {
    char *found = g_find_program_in_path("nvcc");
    g_auto(GStrv) roots = g_strsplit(CUDA_ROOTS, ":", 0);
    for (char **root = roots; *root && !found; root++) {
        g_autofree char *path = g_build_filename(*root, "bin", "nvcc", NULL);
        found = g_find_program_in_path(path);
    }
    return found;
}

static char *run(Options *options, char **words, bool *passed, GError **error) {
    if (g_strv_length(words) >= 2) {
        options->folder = words[1];
        options->patterns = words + 2;
        if (g_str_equal(words[0], "judge"))
            return judge(options, passed, error);
        if (g_str_equal(words[0], "prepare"))
            return options->nvcc ? prepare(options, error)
                                 : FAIL_NULL(error, ERROR_MACHINE, "nvcc was not found: give --nvcc");
    }
    return FAIL_NULL(error, ERROR_INPUT, "usage: figures [OPTION...] %s", USAGE);
}

int main(int argc, char **argv) {
    g_autofree char *program = NULL, *nvcc = NULL, *arch = NULL, *tree = NULL;
    Options options = {0};
    const GOptionEntry entries[] = {
        {"nvcc", 0, 0, G_OPTION_ARG_FILENAME, &nvcc, "prepare: the plain program's compiler", "FILE"},
        {"arch", 0, 0, G_OPTION_ARG_STRING, &arch, "prepare: its architecture (native)", "sm_NN"},
        {"tree", 0, 0, G_OPTION_ARG_FILENAME, &tree,
         "prepare: the source tree (the one that this was built from)", "DIR"},
        {"warpmark", 0, 0, G_OPTION_ARG_FILENAME, &program, "judge: the program under test (./warpmark)",
         "FILE"},
        {"saved", 0, 0, G_OPTION_ARG_NONE, &options.saved, "judge: read the saved figures, and run nothing",
         NULL},
        {0}};
    g_autoptr(GError) error = NULL;
    bool parsed = command_parse(argc, argv, USAGE, entries, &options.flags, &error), passed = true;
    /* Programs run in the folder, so their paths are absolute. */
    g_autofree char *warpmark = g_canonicalize_filename(program ? program : "warpmark", NULL),
                    *compiler = nvcc ? g_find_program_in_path(nvcc) : find_nvcc(),
                    *sources = g_canonicalize_filename(tree ? tree : SOURCE_DIR, NULL);
    options.warpmark = warpmark;
    options.nvcc = compiler;
    options.tree = sources;
    options.arch = arch ? arch : "native";
    g_autofree char *text = parsed ? run(&options, argv + 1, &passed, &error) : NULL;
    return command_end("figures", text, passed, error);
}
