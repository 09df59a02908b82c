#include "compile/binary.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>

GVariant *compiler_output_new(bool compiled, const char *log, const char *ptx, const char *cubin,
                              gsize cubin_size) {
    /* Of a long PTX that has a cubin, only the opening comment is wanted: it names the compiler. */
    g_autofree char *kept = g_strndup(ptx, cubin_size && strlen(ptx) > 32768 ? 200 : strlen(ptx));
    return g_variant_ref_sink(
        g_variant_new("(b^ay^ay@ay)", compiled, log, kept,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, cubin, cubin_size, 1)));
}

static void kernel_free(Kernel *kernel) {
    g_free(kernel->name);
    g_bytes_unref(kernel->code);
    g_clear_pointer(&kernel->listing, listing_free);
    g_free(kernel);
}

Binary *binary_new(const char *key, int arch) {
    Binary *binary = g_new0(Binary, 1);
    binary->key = g_strdup(key);
    binary->arch = arch;
    binary->kernels = g_ptr_array_new_with_free_func((GDestroyNotify)kernel_free);
    return binary;
}

void binary_free(Binary *binary) {
    g_free(binary->key);
    g_free(binary->log);
    g_free(binary->ptx);
    g_free(binary->version);
    g_clear_pointer(&binary->image, g_bytes_unref);
    g_ptr_array_unref(binary->kernels);
    g_clear_error(&binary->error);
    g_free(binary);
}

/* The number that ptxas -v prints before `unit`, in its report on a kernel. */
static int reported(const char *log, const char *kernel, const char *unit) {
    g_autofree char *heading = g_strdup_printf("Function properties for %s\n", kernel);
    const char *report = strstr(log, heading), *at = report ? strstr(report, unit) : NULL;
    while (at && g_ascii_isdigit(at[-1]))
        at--;
    return at ? (int)strtol(at, NULL, 10) : 0;
}

CubinSection cubin_section(const guint8 *cubin, gsize index) {
    Elf64_Ehdr header;
    Elf64_Shdr names, section;
    memcpy(&header, cubin, sizeof header);
    if (index >= header.e_shnum)
        return (CubinSection){0};
    memcpy(&names, cubin + header.e_shoff + header.e_shstrndx * sizeof names, sizeof names);
    memcpy(&section, cubin + header.e_shoff + index * sizeof section, sizeof section);
    return (CubinSection){(const char *)cubin + names.sh_offset + section.sh_name, section.sh_offset,
                          section.sh_size};
}

/* Each kernel has a section .text.NAME. */
static void find_kernels(Binary *binary) {
    CubinSection section;
    for (gsize i = 0; (section = cubin_section(g_bytes_get_data(binary->image, NULL), i)).name; i++) {
        const char *name = section.name;
        if (g_str_has_prefix(name, ".nv.global") || g_str_equal(name, ".nv.constant3"))
            binary->table_bytes += section.size;
        if (!g_str_has_prefix(name, ".text."))
            continue;
        Kernel *kernel = g_new0(Kernel, 1);
        kernel->name = g_strdup(name + strlen(".text."));
        kernel->arch = binary->arch;
        kernel->code = g_bytes_new_from_bytes(binary->image, section.offset, section.size);
        kernel->registers = reported(binary->log, kernel->name, " registers");
        kernel->spilled_bytes = reported(binary->log, kernel->name, " bytes spill stores");
        g_ptr_array_add(binary->kernels, kernel);
    }
}

/* The log without ptxas's resource reports. */
static char *diagnostics(const char *log) {
    g_autoptr(GRegex) reports = g_regex_new("^(ptxas info|ptxas +\\.| +\\d+ bytes stack).*\n?",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_strchomp(g_regex_replace_literal(reports, log, -1, 0, "", 0, NULL));
}

void binary_fill(Binary *binary, GBytes *output) {
    g_autoptr(GVariant) parts =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(OUTPUT_TYPE), output, FALSE));
    g_autoptr(GVariant) cubin = NULL;
    gboolean compiled = FALSE;
    g_variant_get(parts, "(b^ay^ay@ay)", &compiled, &binary->log, &binary->ptx, &cubin);
    if (!compiled) {
        g_autofree char *message = diagnostics(binary->log);
        g_set_error(&binary->error, WM_ERROR, ERROR_INPUT, "the compiler says:\n%s", message);
        return;
    }
    const char *release = strstr(binary->ptx, ", V");
    binary->version =
        release ? g_strndup(release + 3, strspn(release + 3, "0123456789.")) : g_strdup("unknown");
    if (g_variant_get_size(cubin) == 0) {
        binary->image = g_bytes_new_static(binary->ptx, strlen(binary->ptx) + 1);
        return;
    }
    binary->image = g_variant_get_data_as_bytes(cubin);
    find_kernels(binary);
}

Kernel *binary_kernel(const Binary *binary, const char *name) {
    EACH (Kernel, kernel, binary->kernels)
        if (g_str_equal(kernel->name, name))
            return kernel;
    return NULL;
}

bool kernel_is_users(const Kernel *kernel) {
    return !g_regex_match_simple("^(wm_|_Z+NK?2wm|_ZN\\d+_INTERNAL.*2wm|_ZN\\d+wm_variant|memcpy|memset)",
                                 kernel->name, 0, 0);
}

/* Instructions take 16 bytes from Volta on. Before that they take 8, with a scheduling word for every three
 * (Maxwell, Pascal) or seven (Kepler). A kernel is padded with copies of one no-op. */
int kernel_instructions(const Kernel *kernel) {
    int arch = kernel->arch;
    gsize size = 0, width = arch >= 70 ? 16 : 8, group = arch >= 70 ? 0 : arch >= 50 ? 4 : 8;
    const char *code = g_bytes_get_data(kernel->code, &size);
    int count = 0;
    for (gsize i = 0; i < size / width; i++)
        count += (!group || i % group != 0) && memcmp(code + i * width, code + size - width, width) != 0;
    return count;
}
