#include "catalog/notes.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "wm_note_"

/* The ends of four strings, and the struct's padding. */
enum { MOST_TRAILING_ZEROS = 4 + 7 };

/* The start of wm::Note. */
typedef struct {
    double number;
    wm_u32 line, detail_size;
} Head;

static void note_free(Note *note) {
    g_byte_array_unref(note->bytes);
    g_free(note);
}

/* `at` is within `wm_note_title__7[96] = {0, 0, 240, 63};`, where trailing zeros may be left out. */
static GByteArray *read_bytes(const char *at) {
    char *end = strpbrk(at, "[\n");
    gsize size = end && *end == '[' ? strtoul(end + 1, &end, 10) : 0;
    if (size < sizeof(Head) || !g_str_has_prefix(end, "] = {"))
        return NULL;
    end += strlen("] = ");
    /* With strtoul, these numbers would take a quarter of a `list`. */
    gsize count = 0;
    guint8 *numbers = g_malloc0(strcspn(end, "}"));
    for (; *end == '{' || *end == ','; count++)
        for (end += 1 + (end[1] == ' '); g_ascii_isdigit(*end); end++)
            numbers[count] = (guint8)(10 * numbers[count] + (*end - '0'));
    g_autoptr(GByteArray) bytes = g_byte_array_new_take(numbers, count);
    static const guint8 zeros[MOST_TRAILING_ZEROS];
    if (*end != '}' || bytes->len > size || size - bytes->len > sizeof zeros)
        return NULL;
    g_byte_array_append(bytes, zeros, (guint)(size - bytes->len));
    return g_steal_pointer(&bytes);
}

static bool field_is_sound(WmField field, const WmType *type) {
    static const wm_u16 sizes[] = {
        [WM_BOOL] = 1, [WM_HALF] = 2, [WM_BFLOAT16] = 2, [WM_FLOAT] = 4, [WM_DOUBLE] = 8};
    return field.kind <= WM_DOUBLE && field.size > 0 && field.offset + field.size <= type->size &&
           (!sizes[field.kind] || field.size == sizes[field.kind]);
}

static bool type_is_sound(const WmType *type) {
    bool sound = type->size <= WM_MAX_BYTES && type->fields >= 1 && type->fields <= WM_MAX_FIELDS;
    for (guint f = 0; sound && f < type->fields; f++)
        sound = field_is_sound(type->field[f], type) &&
                (f == 0 || type->field[f].offset >= type->field[f - 1].offset + type->field[f - 1].size);
    return sound;
}

/* The rest of the harness indexes its buffers by these numbers. */
static bool signature_is_sound(const WmSignature *types) {
    bool sound = types->operands >= 1 && types->operands <= WM_MAX_OPERANDS && type_is_sound(&types->result) &&
                 (!types->is_memory || types->operands == 2);
    for (guint i = 0; sound && i < types->operands; i++)
        sound = type_is_sound(&types->operand[i]);
    return sound;
}

static bool read_strings(Note *note, gsize offset) {
    const char **strings[] = {&note->key, &note->owner, &note->text, &note->file};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++) {
        if (offset >= note->bytes->len || !memchr(note->bytes->data + offset, 0, note->bytes->len - offset))
            return false;
        *strings[i] = (const char *)note->bytes->data + offset;
        offset += strlen(*strings[i]) + 1;
    }
    if (!g_str_has_prefix(note->key, PREFIX))
        return false;
    note->key += strlen(PREFIX);
    return true;
}

/* False if the bytes are no note that warpmark.cuh could have made. */
static bool note_read(Note *note) {
    static const char *const typed[] = {"variant", "prepare", "finish", "gpu_reference", NULL};
    Head head;
    memcpy(&head, note->bytes->data, sizeof head);
    note->number = head.number;
    note->line = head.line;
    if (!read_strings(note, sizeof head + head.detail_size))
        return false;
    if (head.detail_size != sizeof(WmSignature))
        return !g_strv_contains(typed, note->key);
    memcpy(&note->signature, note->bytes->data + sizeof head, sizeof(WmSignature));
    return signature_is_sound(&note->signature);
}

GPtrArray *notes_parse(const char *ptx) {
    static const char MARK[] = ".b8 " PREFIX;
    GPtrArray *notes = g_ptr_array_new_with_free_func((GDestroyNotify)note_free);
    for (const char *at = ptx; (at = strstr(at, MARK));) {
        GByteArray *bytes = read_bytes(at += strlen(MARK));
        Note *note = bytes ? g_memdup2(&(Note){.bytes = bytes}, sizeof(Note)) : NULL;
        if (note)
            g_ptr_array_add(notes, note);
        /* Without one of its statements it would be another benchmark. */
        if (!note || !note_read(note)) {
            g_ptr_array_set_size(notes, 0);
            break;
        }
    }
    return notes;
}

bool note_is(const Note *note, const char *key, const char *owner) {
    return note->number != 0 && g_str_equal(note->key, key) && (!owner || g_str_equal(note->owner, owner));
}

bool note_blame(const Note *note, GError **error) {
    g_prefix_error(error, "%s:%u: ", note->file, note->line);
    return false;
}
