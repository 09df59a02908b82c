/* nvdisasm's text, and the text of one kernel as the cache holds it. */
#include "sass/listing.h"
#include "targets.h"

static void check_counts(const InstructionCounts *counts, const InstructionCounts *whole) {
    g_autoptr(GList) mnemonics = mnemonics_in(counts);
    int total = 0;
    for (const GList *mnemonic = mnemonics; mnemonic; mnemonic = mnemonic->next) {
        total += count_of(counts, mnemonic->data);
        g_assert_cmpint(count_of(counts, mnemonic->data), <=, count_of(whole, mnemonic->data));
    }
    g_assert_cmpint(total, ==, counts->total);
    g_assert_cmpint(counts->loads + counts->writes, <=, counts->work);
    g_assert_cmpint(counts->work, <=, counts->total);
    g_assert_cmpint(count_with(counts, OP_ATOMIC), <=, counts->writes);
}

static void check_instruction(const Instruction *instruction) {
    g_assert_true(instruction->line <= instruction->words && instruction->words <= instruction->operands &&
                  instruction->operands <= instruction->line + strlen(instruction->line));
    for (const int *arch = (const int[]){52, 90, 0}; *arch; arch++) {
        RegisterUse use = instruction_registers(instruction, *arch);
        g_assert_cmpuint(MAX(use.read.count, use.written.count), <=, use.known ? MOST_REGISTERS : 0);
    }
}

static int check_kernel(const char *text) {
    g_autoptr(Listing) listing = listing_parse(text, true);
    g_autofree char *kept = listing_text(listing);
    g_autoptr(Listing) again = listing_parse(kept, true);
    g_autofree char *kept_again = listing_text(again);
    check_counts(&listing->whole, &listing->whole);
    check_counts(&listing->from_first_load, &listing->whole);
    check_counts(&listing->loop, &listing->whole);
    g_assert_cmpstr(kept_again, ==, kept);
    EACH_IN (const Instruction, instruction, listing->code)
        check_instruction(instruction);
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
