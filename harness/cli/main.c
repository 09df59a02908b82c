#include "cli/commands.h"
#include "kinds/kinds.h"

#include <locale.h>
#include <stdio.h>

static const Command COMMANDS[] = {
    {"run", "[WHAT...]", "Verify, time and count", COMMAND_RUN, command_run},
    {"verify", "[WHAT...]", "Check results alone", COMMAND_VERIFY, command_verify},
    {"sass", "[WHAT...]", "Show machine code and counts; needs no GPU", COMMAND_SASS, command_sass},
    {"report", "FILE.json... [PATTERN...]", "Write a page and charts; needs no CUDA", COMMAND_REPORT,
     command_report},
    {"compare", "OLD.json NEW.json [PATTERN...]", "Say what changed; needs no CUDA", COMMAND_COMPARE,
     command_compare},
    {"bench", "", "Run the catalog and report, in a new folder", COMMAND_BENCH, command_bench},
    {"list", "[WHAT...]", "List benchmarks, or a chip's metrics", COMMAND_LIST, command_list},
    {"doctor", "", "Say what is missing, and how to get it", COMMAND_DOCTOR, command_doctor},
};

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "warpmark: %s\n", text);
}

static void usage(FILE *stream) {
    fputs("Usage: warpmark COMMAND [OPTION...]\n\n", stream);
    for (const Command *command = COMMANDS; command < COMMANDS + G_N_ELEMENTS(COMMANDS); command++)
        fprintf(stream, "  %-7s %-30s %s\n", command->name, command->operands, command->summary);
    fputs("\nWHAT is a catalog pattern (carry, 'calibration/fp*'), a .cu file, or expressions:\n\n"
          "  warpmark run --args 'float x' -e 'roundf(x)' -e 'rintf(x)'\n\n"
          "`warpmark COMMAND --help` lists a command's options.\n",
          stream);
}

static int dispatch(char **argv, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *command = COMMANDS; command < COMMANDS + G_N_ELEMENTS(COMMANDS); command++) {
        g_auto(Options) options = {0};
        if (g_str_equal(argv[0], command->name))
            return options_parse(&options, command, argv, error) ? command->run(&options, error) : 0;
        g_ptr_array_add(names, (gpointer)command->name);
    }
    return fail_unknown(error, "command", argv[0], names);
}

int main(int argc, char **argv) {
    /* Characters only: numbers keep their decimal point in every locale. */
    setlocale(LC_CTYPE, "");
    if (is_worker(argc, argv))
        return worker_main(argc, argv);
    kinds_register();
    if (argc < 2 || g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1])) {
        usage(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_USAGE : 0;
    }
    if (g_str_equal(argv[1], "--version"))
        return puts(PACKAGE_STRING) < 0;

    /* For the programs that we start: NVRTC and nvdisasm spend a tenth of their time on page faults. */
    g_setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432", FALSE);
    g_autoptr(GError) error = NULL;
    int status = dispatch(argv + 1, &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        g_set_error(&error, WM_ERROR, ERROR_INPUT, "cannot write to standard output");
    if (!error)
        return status;
    say("%s", error->message);
    return error->code == ERROR_FAILED ? EXIT_WRONG : error->code == ERROR_INPUT ? EXIT_USAGE : EXIT_MACHINE;
}
