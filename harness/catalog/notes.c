#include "catalog/notes.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "wm_note_"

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
static Note *note_parse(const char *at) {
    char *end = strpbrk(at, "[\n");
    gsize size = end && *end == '[' ? strtoul(end + 1, &end, 10) : 0;
    if (size < sizeof(Head) || strncmp(end, "] = {", 5) != 0)
        return NULL;
    Note *note = g_new0(Note, 1);
    note->bytes = g_byte_array_new_take(g_malloc0(size), size);
    end += 4;
    for (gsize i = 0; i < size && *end != '}'; i++)
        note->bytes->data[i] = (guint8)strtoul(end + 1, &end, 10);

    Head head;
    memcpy(&head, note->bytes->data, sizeof head);
    note->number = head.number;
    note->line = head.line;
    if (head.detail_size == sizeof(WmSignature))
        memcpy(&note->signature, note->bytes->data + sizeof head, sizeof(WmSignature));
    note->key = (const char *)note->bytes->data + sizeof head + head.detail_size + strlen(PREFIX);
    note->owner = note->key + strlen(note->key) + 1;
    note->text = note->owner + strlen(note->owner) + 1;
    note->file = note->text + strlen(note->text) + 1;
    return note;
}

GPtrArray *notes_parse(const char *ptx) {
    static const char MARK[] = ".b8 " PREFIX;
    GPtrArray *notes = g_ptr_array_new_with_free_func((GDestroyNotify)note_free);
    for (const char *at = ptx; (at = strstr(at, MARK));) {
        Note *note = note_parse(at += strlen(MARK));
        if (note)
            g_ptr_array_add(notes, note);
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
