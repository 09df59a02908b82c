#include "audit/sass.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gsize address, target, callee; /* of a branch, and of a call */
    const char *opcode;            /* interned */
    const char *line, *words;      /* with and without the address */
    bool predicated, branches, is_move, indexes_constants;
} Instruction;

/* Each list has a space on both sides of every name. */
static const char MOVES[] = " MOV MOV32I UMOV CS2R LDC LDCU ULDC R2UR ";
static const char MARKS[] = " NOP BSSY BSYNC SSY SYNC PBK WARPSYNC YIELD DEPBAR ";
static const char BRANCHES[] = " BRA BRX BRXU JMP JMX CALL CAL JCAL RET BRK SYNC BPT ";
static const char HAS_TARGET[] = " BRA BSSY SSY PBK PCNT PRET CALL CAL ";
static const char LOADS[] = " LD LDG LDS LDL TEX TEXS TLD TLDS ";
static const char STORES[] = " ST STG STS STL ";
static const char ATOMICS[] = " ATOM ATOMG ATOMS RED REDG STSCUL ";
static const char SLOW[] = " MUFU F2F F2I I2F FRND POPC FLO BREV DADD DMUL DFMA DSETP EXIT ";

static bool is_one_of(const char *opcode, const char *list) {
    char name[24];
    g_snprintf(name, sizeof name, " %.*s ", (int)strcspn(opcode, "."), opcode);
    return strstr(list, name) != NULL;
}

/* Steps over a predicate such as @!P0. */
static const char *opcode_of(const char *instruction) {
    const char *after = *instruction == '@' ? instruction + strcspn(instruction, " ") : instruction;
    return after + strspn(after, " ");
}

/* nvdisasm prints a target as an offset into the whole file; a kernel's own text counts from its start. */
static void append_instruction(GString *text, gsize address, gsize base, char *instruction) {
    g_strstrip(g_strdelimit(instruction, "{};", ' '));
    g_autofree char *opcode = g_strndup(opcode_of(instruction), strcspn(opcode_of(instruction), " "));
    char *target =
        is_one_of(opcode, HAS_TARGET) && !strstr(opcode, ".ABS") ? g_strrstr(instruction, " 0x") : NULL;
    g_string_append_printf(text, "%04zx  ", address - base);
    if (target)
        g_string_append_printf(text, "%.*s 0x%llx\n", (int)(target - instruction), instruction,
                               strtoull(target, NULL, 16) - base);
    else
        g_string_append(g_string_append(text, instruction), "\n");
}

/* An instruction's line starts with its address, in a comment. Returns the rest, or NULL for any other line. */
static char *instruction_on(const char *line, gsize *address) {
    const char *start = line + strspn(line, " \t");
    if (strncmp(start, "/*", 2) != 0 || !g_ascii_isxdigit(start[2]))
        return NULL;
    char *after = NULL;
    *address = strtoull(start + 2, &after, 16);
    return strncmp(after, "*/", 2) == 0 ? g_strndup(after + 2, strcspn(after + 2, "\n")) : NULL;
}

GPtrArray *sass_split(const char *disassembly, const gsize *sizes, guint count) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    const char *line = disassembly;
    bool ascending = true;
    for (gsize i = 0, base = 0, last = 0; i < count; base += sizes[i++]) {
        GString *text = g_string_new(NULL);
        for (; *line && ascending; line += strcspn(line, "\n"), line += *line == '\n') {
            gsize address = last;
            g_autofree char *instruction = instruction_on(line, &address);
            if (!instruction)
                continue;
            if (address >= base + sizes[i])
                break;
            ascending = address >= last;
            append_instruction(text, last = address, base, instruction);
        }
        g_ptr_array_add(texts, g_string_free(text, FALSE));
    }
    for (guint i = 0; i < count && !ascending; i++)
        *(char *)texts->pdata[i] = '\0';
    return texts;
}

static Instruction decode(const char *line) {
    char *rest = NULL;
    Instruction decoded = {.line = line, .address = strtoull(line, &rest, 16)};
    rest += strspn(rest, " ");
    decoded.words = rest;
    char opcode[64];
    g_strlcpy(opcode, opcode_of(rest), MIN(sizeof opcode, strcspn(opcode_of(rest), " ") + 1));
    const char *target = g_strrstr(rest, " 0x");
    decoded.opcode = g_intern_string(opcode);
    decoded.predicated = *rest == '@';
    decoded.branches = is_one_of(opcode, BRANCHES);
    decoded.target = target && is_one_of(opcode, " BRA ") ? strtoull(target, NULL, 16) : G_MAXSIZE;
    decoded.callee = target && is_one_of(opcode, " CALL CAL ") && !strstr(opcode, ".ABS")
                         ? strtoull(target, NULL, 16)
                         : G_MAXSIZE;
    decoded.indexes_constants = is_one_of(opcode, " LDC ") && strstr(rest, "][R") && !strstr(rest, "][RZ");
    /* ptxas also moves by multiplying, and loads a constant as a half-precision 0 * 0 + c. */
    decoded.is_move = is_one_of(opcode, MOVES) || g_str_has_prefix(opcode, "IMAD.MOV") ||
                      (is_one_of(opcode, " HFMA2 ") && strstr(rest, "-RZ, RZ"));
    return decoded;
}

/* Drops the padding, and the branch to itself that follows a kernel's last instruction. */
static GArray *decode_all(GStrv lines) {
    GArray *code = g_array_new(FALSE, FALSE, sizeof(Instruction));
    for (; *lines && **lines; lines++) {
        Instruction instruction = decode(*lines);
        /* Before Volta a target may name the scheduling word just ahead of the instruction. */
        if ((instruction.target == instruction.address || instruction.target + 8 == instruction.address) &&
            instruction.branches && !instruction.predicated)
            break;
        g_array_append_val(code, instruction);
    }
    while (code->len && is_one_of(g_array_index(code, Instruction, code->len - 1).opcode, " NOP "))
        g_array_set_size(code, code->len - 1);
    return code;
}

int tally_count(const Tally *tally, const char *opcode) {
    return GPOINTER_TO_INT(g_hash_table_lookup(tally->mix, opcode));
}

GStrv tally_atomics(const Tally *tally) {
    g_autoptr(GList) opcodes = g_list_sort(g_hash_table_get_keys(tally->mix), (GCompareFunc)g_strcmp0);
    g_autoptr(GStrvBuilder) atomics = g_strv_builder_new();
    for (const GList *opcode = opcodes; opcode; opcode = opcode->next)
        if (is_one_of(opcode->data, ATOMICS))
            g_strv_builder_add(atomics, opcode->data);
    return g_strv_builder_end(atomics);
}

static void tally_add(Tally *tally, const Instruction *instruction) {
    bool selects = instruction->predicated || instruction->indexes_constants;
    tally->total++;
    tally->work += !is_one_of(instruction->opcode, MARKS) && (!instruction->is_move || selects);
    tally->loads += is_one_of(instruction->opcode, LOADS);
    tally->writes += is_one_of(instruction->opcode, STORES) || is_one_of(instruction->opcode, ATOMICS);
    g_hash_table_insert(tally->mix, (gpointer)instruction->opcode,
                        GINT_TO_POINTER(tally_count(tally, instruction->opcode) + 1));
}

Listing *listing_parse(const char *text, bool keep_text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autoptr(GArray) code = decode_all(lines);
    g_autoptr(GString) kept = g_string_new(NULL);
    Listing *listing = g_new0(Listing, 1);
    listing->whole.mix = g_hash_table_new(g_str_hash, g_str_equal);
    listing->loaded.mix = g_hash_table_new(g_str_hash, g_str_equal);
    listing->loop.mix = g_hash_table_new(g_str_hash, g_str_equal);
    /* The timed loop lies between the first reading of the clock and the last. */
    int clock_reads = 0, all_reads = 0;
    for (const char *at = text; (at = strstr(at, "SR_CLOCKLO")); at++)
        all_reads++;
    gsize loop_start = 0, loop_end = 0, last_cas = 0, first_callee = G_MAXSIZE;
    for (guint i = 0; i < code->len; i++) {
        const Instruction *at = &g_array_index(code, Instruction, i);
        int work = listing->whole.work;
        tally_add(&listing->whole, at);
        listing->called_work += at->address >= first_callee ? listing->whole.work - work : 0;
        first_callee = MIN(first_callee, at->callee);
        if (listing->whole.loads > 0)
            tally_add(&listing->loaded, at);
        listing->value_dependent |=
            at->branches || at->indexes_constants || (at->predicated && is_one_of(at->opcode, SLOW));
        clock_reads += strstr(at->line, "SR_CLOCKLO") != NULL;
        if (clock_reads > 0 && clock_reads < all_reads && at->target < at->address &&
            at->address - at->target > loop_end - loop_start) {
            loop_start = at->target;
            loop_end = at->address;
        }
        last_cas = strstr(at->opcode, ".CAS") ? at->address : last_cas;
        listing->retries_cas |= last_cas > 0 && at->target <= last_cas;
        if (keep_text)
            g_string_append_printf(kept, "%s\n", at->line);
    }
    for (guint i = 0; i < code->len && loop_end > 0; i++) {
        const Instruction *at = &g_array_index(code, Instruction, i);
        if (at->address >= loop_start && at->address <= loop_end)
            tally_add(&listing->loop, at);
    }
    listing->text = g_strdup(kept->str);
    return listing;
}

void listing_free(Listing *listing) {
    g_hash_table_unref(listing->whole.mix);
    g_hash_table_unref(listing->loaded.mix);
    g_hash_table_unref(listing->loop.mix);
    g_free(listing->text);
    g_free(listing);
}

/* Before the first load there can be only the slot's address, and constants. Addresses matter only to branches.
 */
char *listing_operation(const Listing *listing) {
    g_auto(GStrv) lines = g_strsplit(listing->text, "\n", 0);
    GString *text = g_string_new(NULL);
    bool loaded = false;
    for (char **line = lines; *line && **line; line++) {
        Instruction at = decode(*line);
        bool slot = is_one_of(at.opcode, " LDS STS "),
             is_constant = at.is_move && !strstr(*line, "c[0x0]") && *at.opcode != 'U';
        loaded |= slot;
        if (!slot && (loaded || is_constant) &&
            (listing->value_dependent || !is_one_of(at.opcode, " EXIT NOP ")))
            g_string_append_printf(text, "%s\n", listing->value_dependent ? *line : at.words);
    }
    return g_string_free(text, FALSE);
}
