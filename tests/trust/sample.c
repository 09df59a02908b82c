#include "sample.h"

typedef struct {
    Edit *edit;
    guint turn;
} Entry;

static int by_turn(gconstpointer a, gconstpointer b) {
    guint first = ((const Entry *)a)->turn, second = ((const Entry *)b)->turn;
    return (first > second) - (first < second);
}

/* Moves the first of every group ahead of the second of any, and so on. GLib's sort is stable. */
static void take_turns(GArray *entries, bool by_subject) {
    g_autoptr(GHashTable) turns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH_IN (Entry, entry, entries) {
        char *group =
            g_strdup_printf("%s %p", entry->edit->kind, by_subject ? (const void *)entry->edit->subject : NULL);
        entry->turn = GPOINTER_TO_UINT(g_hash_table_lookup(turns, group));
        g_hash_table_insert(turns, group, GUINT_TO_POINTER(entry->turn + 1));
    }
    g_array_sort(entries, by_turn);
}

GPtrArray *sample(const GPtrArray *edits, guint count, GRand *random) {
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    EACH (Edit, edit, edits)
        g_array_append_val(entries, ((Entry){edit, g_rand_int(random)}));
    g_array_sort(entries, by_turn);
    take_turns(entries, true);
    take_turns(entries, false);
    GPtrArray *chosen = g_ptr_array_new();
    EACH_IN (const Entry, entry, entries)
        if (chosen->len < count)
            g_ptr_array_add(chosen, entry->edit);
    return chosen;
}
