#include "device/variables.h"

#include <elf.h>
#include <string.h>

static gsize in_cubin(const guint8 *file) {
    CubinSection section;
    gsize bytes = 0;
    for (gsize i = 0; (section = cubin_section(file, i)).name; i++)
        bytes += g_str_has_prefix(section.name, ".nv.global") ? section.size : 0;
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
