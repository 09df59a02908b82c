/* A wrong result as a program of its own, for a bug report. */
#include "base/paths.h"
#include "kinds/function/verify.h"

#include <string.h>

typedef struct {
    const Source *source;
    GRegex *directive;
    GHashTable *seen; /* headers that say #pragma once */
    const char *folder;
    guint depth;
} Flattening;

static char *flattened(Flattening flattening, const char *text);

/* The toolkit's and the C library's headers are left for nvcc to find. */
static gboolean paste_header(const GMatchInfo *match, GString *output, gpointer data) {
    Flattening inner = *(const Flattening *)data;
    g_autofree char *name = g_match_info_fetch(match, 1), *line = g_match_info_fetch(match, 0), *path = NULL,
                    *text = NULL;
    for (guint i = 0; i <= inner.source->folders->len && !text && inner.depth < 32; i++) {
        g_free(path);
        path = g_canonicalize_filename(name, i ? inner.source->folders->pdata[i - 1] : inner.folder);
        text = read_text(path, G_MAXINT, NULL);
    }
    if (!text) {
        g_string_append(output, line);
    } else if (!strstr(text, "#pragma once") || g_hash_table_add(inner.seen, g_strdup(path))) {
        g_autofree char *folder = g_path_get_dirname(path);
        inner.folder = folder;
        inner.depth++;
        g_autofree char *pasted = flattened(inner, text);
        g_string_append_printf(output, "// ---- %s\n%s", name, pasted);
    }
    return FALSE;
}

static char *flattened(Flattening flattening, const char *text) {
    g_auto(GStrv) pieces = g_strsplit(text, "#pragma once", 0);
    g_autofree char *bare = g_strjoinv("", pieces);
    return g_regex_replace_eval(flattening.directive, bare, -1, 0, 0, paste_header, &flattening, NULL);
}

static void append_comment(GString *text, const char *label, const char *value) {
    g_autofree char *line = g_strdelimit(g_strdup(value), "\r\n\\", ' ');
    g_string_append_printf(text, "// %-10s %s\n", label, line);
}

static void append_heading(GString *text, const CaseRecords *records, const char *right_in) {
    const Case *c = records->c;
    const Build *build = &c->variant->build;
    g_autoptr(GPtrArray) options = build_options(build, false);
    g_ptr_array_add(options, NULL);
    g_autofree char *flags = g_strjoinv(" ", (char **)options->pdata),
                    *command = g_strconcat("nvcc ", flags, " THIS.cu -o wrong && ./wrong", NULL);
    g_autofree char *compiler =
        g_strconcat(build_uses_nvcc(build) ? "nvcc " : "NVRTC ", c->benchmark->compiler_version, NULL);
    append_comment(text, "Function:", c->variant->label);
    append_comment(text, "Fault:", case_conclusion(records).reason);
    append_comment(text, "Seen with:", compiler);
    append_comment(text, "Right in:", right_in);
    append_comment(text, "To run:", command);
    g_string_append(text,
                    "//\n// The function is near the end. What comes before it only passes it its operands.\n");
}

char *function_reproducer(const CaseRecords *records, const char *right_in) {
    const Case *c = records->c;
    const WmSignature *types = &operation_of(c)->signature.types;
    const CheckReport *report = report_of(records);
    const Mismatch *mismatch = report ? report_fault(report) : NULL;
    if (!mismatch)
        return NULL;
    g_autofree char *main_path = g_build_filename(paths_harness(), "kinds", "function", "reproducer.cuh", NULL),
                    *program = read_text(main_path, G_MAXINT, NULL);
    g_autofree char *row = words_format(mismatch->row, row_size(types)),
                    *expected = words_format(mismatch->right, result_size(types));
    g_autoptr(GRegex) directive = g_regex_new("^[ \t]*#[ \t]*include[ \t]*[<\"]([^>\"\n]+)[>\"].*$",
                                              G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) device = g_string_new("#include <kinds/function/check.cuh>\n");
    g_string_append(device, c->benchmark->settings);
    build_append_defines(device, c->benchmark->build);
    g_string_append_printf(device, "// ---- the benchmark\n%s\n", c->benchmark->source->text);
    g_autofree char *whole = flattened(
        (Flattening){c->benchmark->source, directive, seen, c->benchmark->source->folder, 0}, device->str);

    GString *text = g_string_new(NULL);
    append_heading(text, records, right_in);
    g_string_append_printf(
        text,
        "#ifdef __CUDA_ARCH__\n%s\n#endif\n\n#define WM_FUNCTION wm_variant_%s\n#define WM_INPUT %s\n#define WM_RIGHT %s\n#define WM_FORMS %d\n\n%s",
        whole, c->variant->symbol, row, expected, types->operands + 1, program ? program : "");
    return g_string_free(text, FALSE);
}
