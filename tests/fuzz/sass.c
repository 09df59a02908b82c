/* nvdisasm's text, and the text of one kernel as the cache holds it. */
#include "audit/sass.h"
#include "targets.h"

static void check_tally(const Tally *tally, const Tally *whole) {
    g_autoptr(GList) opcodes = g_hash_table_get_keys(tally->mix);
    int total = 0;
    for (const GList *opcode = opcodes; opcode; opcode = opcode->next) {
        total += tally_count(tally, opcode->data);
        g_assert_cmpint(tally_count(tally, opcode->data), <=, tally_count(whole, opcode->data));
    }
    g_assert_cmpint(total, ==, tally->total);
    g_assert_cmpint(tally->loads + tally->writes, <=, tally->work);
    g_assert_cmpint(tally->work, <=, tally->total);
    g_auto(GStrv) atomics = tally_atomics(tally);
    g_assert_cmpint(g_strv_length(atomics), <=, tally->writes);
}

static int check_kernel(const char *text) {
    g_autoptr(Listing) listing = listing_parse(text, true), again = listing_parse(listing->text, true);
    check_tally(&listing->whole, &listing->whole);
    check_tally(&listing->loaded, &listing->whole);
    check_tally(&listing->loop, &listing->whole);
    g_assert_cmpstr(again->text, ==, listing->text);
    g_autofree char *operation = listing_operation(listing);
    g_assert_cmpuint(strlen(operation), <=, strlen(listing->text));
    return listing->whole.total;
}

gboolean fuzz_sass(const char *text) {
    static const gsize sizes[] = {0x80, 0x100, 0x1000};
    g_autoptr(GPtrArray) kernels = sass_split(text, sizes, G_N_ELEMENTS(sizes));
    g_assert_cmpuint(kernels->len, ==, G_N_ELEMENTS(sizes));
    int instructions = 0;
    for (guint i = 0; i < kernels->len; i++) {
        g_auto(GStrv) lines = g_strsplit(kernels->pdata[i], "\n", 0);
        for (char **line = lines; *line && **line; line++)
            g_assert_cmpuint(g_ascii_strtoull(*line, NULL, 16), <, sizes[i]);
        instructions += check_kernel(kernels->pdata[i]);
    }
    check_kernel(text);
    return instructions > 0;
}
