/* Static compilation of the text that NVRTC would get. */
#include "compile/compiler.h"

#include <errno.h>
#include <unistd.h>

static char *read_output(const Scratch *scratch, const char *name, gsize *size) {
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    char *bytes = NULL;
    *size = 0;
    return g_file_get_contents(path, &bytes, size, NULL) ? bytes : g_strdup("");
}

/* nvcc hands paths to a shell without quoting them safely, so it sees only links with plain names. */
static bool link_folders(const Scratch *scratch, const Source *source, GStrvBuilder *command, GError **error) {
    for (guint i = 0; i < source->folders->len; i++) {
        g_autofree char *option = g_strdup_printf("-Iinclude%u", i),
                        *link = g_build_filename(scratch, option + 2, NULL);
        if (symlink(source->folders->pdata[i], link) != 0)
            return FAIL(error, ERROR_MACHINE, "cannot make %s: %s", link, g_strerror(errno));
        g_strv_builder_add(command, option);
    }
    return true;
}

GVariant *nvcc_compile(const char *nvcc, const Source *source, const char *text, const GPtrArray *options,
                       bool ptx_only, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *unit = scratch ? g_build_filename(scratch, "unit.cu", NULL) : NULL;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, nvcc, ptx_only ? "-ptx" : "-cubin", "--keep", "unit.cu", NULL);
    if (!unit || !write_file(unit, text, -1, error) || !link_folders(scratch, source, command, error))
        return NULL;
    EACH (const char, option, options)
        g_strv_builder_add(command, option);

    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_autoptr(GError) cause = NULL;
    g_autofree char *log = NULL;
    if (!run_program(scratch, (const char *const *)argv, &log, &cause) && cause->code == ERROR_MACHINE) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    gsize size = 0;
    g_autofree char *ptx = read_output(scratch, "unit.ptx", &size);
    g_autofree char *cubin = read_output(scratch, "unit.cubin", &size);
    return compiler_output_new(!cause, cause ? cause->message : log, ptx, cubin, size);
}
