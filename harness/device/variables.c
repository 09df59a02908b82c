#include "device/variables.h"

#include <elf.h>
#include <string.h>

static gsize in_cubin(const guint8 *file) {
    Elf64_Ehdr header;
    Elf64_Shdr names, section;
    gsize bytes = 0;
    memcpy(&header, file, sizeof header);
    memcpy(&names, file + header.e_shoff + header.e_shstrndx * sizeof names, sizeof names);
    for (gsize i = 0; i < header.e_shnum; i++) {
        memcpy(&section, file + header.e_shoff + i * sizeof section, sizeof section);
        if (g_str_has_prefix((const char *)file + names.sh_offset + section.sh_name, ".nv.global"))
            bytes += section.sh_size;
    }
    return bytes;
}

/* A declaration reads `.global .align 4 .b8 name[4096];`, or `.global .align 4 .u32 name;`. */
static gsize in_ptx(const char *text) {
    gsize bytes = 0;
    for (const char *at = text; (at = strstr(at, ".global .align "));) {
        at += strcspn(at, "[=;");
        bytes += *at == '[' ? g_ascii_strtoull(at + 1, NULL, 10) : sizeof(guint64);
    }
    return bytes;
}

gsize module_variable_bytes(const Module *module) {
    const Attachment *image = &module->image;
    if (image->size < SELFMAG)
        return 0;
    return memcmp(image->data, ELFMAG, SELFMAG) == 0 ? in_cubin(image->data)
                                                     : in_ptx((const char *)image->data);
}
