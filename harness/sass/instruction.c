#include "sass/instruction.h"

#include <stdlib.h>
#include <string.h>

static const char *next_word(const char *text) {
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

Instruction instruction_decode(const char *line) {
    char *rest = NULL, mnemonic[64];
    Instruction decoded = {.line = line, .address = strtoull(line, &rest, 16), .target = NO_ADDRESS};
    decoded.words = rest + strspn(rest, " ");
    decoded.predicated = *decoded.words == '@';
    const char *start = decoded.predicated ? next_word(decoded.words) : decoded.words;
    g_strlcpy(mnemonic, start, MIN(sizeof mnemonic, strcspn(start, " ") + 1));
    decoded.mnemonic = g_intern_string(mnemonic);
    decoded.opcode = opcode_of(mnemonic);
    decoded.operands = next_word(start);
    const char *target = instruction_is(&decoded, OP_JUMP | OP_CALL) ? g_strrstr(start, " 0x") : NULL;
    if (target && !mnemonic_has(mnemonic, "ABS"))
        decoded.target = strtoull(target, NULL, 16);
    decoded.is_move = instruction_is(&decoded, OP_MOVE) || instruction_text_is_move(mnemonic, decoded.operands);
    decoded.indexes_constants = instruction_is(&decoded, OP_CONSTANT_LOAD) && strstr(decoded.operands, "][R") &&
                                !strstr(decoded.operands, "][RZ");
    decoded.reads_clock = strstr(decoded.operands, "SR_CLOCKLO") != NULL;
    return decoded;
}

static const Register CARRY = {REGISTER_CARRY, 0};
enum { PREDICATES = 7 };

static void list_add(RegisterList *list, Register first, guint span) {
    for (guint i = 0; i < span && list->count < MOST_REGISTERS; i++)
        list->at[list->count++] = (Register){first.file, first.number + i};
}

/* Lists each register that an operand names. One that is not a predicate spans `span`, unless the operand says
 * otherwise: .64 and a descriptor are pairs, .U32 is not, and nor is what is added to a .64. */
static void add_operand(RegisterList *list, const char *operand, guint span) {
    static const struct {
        const char *prefix;
        RegisterFile file;
    } FILES[] = {{"R", REGISTER_GENERAL},
                 {"P", REGISTER_PREDICATE},
                 {"UR", REGISTER_UNIFORM},
                 {"UP", REGISTER_UNIFORM_PREDICATE}};
    for (const char *at = operand; *at; at++)
        for (gsize i = 0; i < G_N_ELEMENTS(FILES); i++) {
            if ((at > operand && (g_ascii_isalnum(at[-1]) || at[-1] == '_')) ||
                !g_str_has_prefix(at, FILES[i].prefix) || !g_ascii_isdigit(at[strlen(FILES[i].prefix)]))
                continue;
            char *end = NULL;
            Register found = {FILES[i].file, (guint)strtoul(at + strlen(FILES[i].prefix), &end, 10)};
            bool pair =
                g_str_has_prefix(end, ".64") || (g_str_has_prefix(operand, "desc[") && at == operand + 5);
            bool single =
                strchr(FILES[i].prefix, 'P') || g_str_has_prefix(end, ".U32") || strstr(operand, ".64+");
            list_add(list, found, pair ? 2 : single ? 1 : span);
        }
}

static bool is_predicate(const char *operand) {
    operand += *operand == 'U';
    return *operand == 'P' && (operand[1] == 'T' || g_ascii_isdigit(operand[1]));
}

/* They come first. */
static guint count_written(OperandLayout layout, char *const *operands) {
    guint all = g_strv_length((char **)operands), count = 0;
    switch (layout) {
    case OPERANDS_READ:
    case OPERANDS_TARGET: return 0;
    case OPERANDS_WRITTEN: return all;
    case OPERANDS_FIRST: return MIN(all, 1);
    case OPERANDS_VOTE: return MAX(all, 1) - 1;
    case OPERANDS_MEMORY:
        while (count < all && !strchr(operands[count], '['))
            count++;
        return count;
    case OPERANDS_TEST:
    case OPERANDS_DOUBLE_TEST:
        while (count < MIN(all, 2) && is_predicate(operands[count]))
            count++;
        return count;
    default:
        while (count < all && is_predicate(operands[count]))
            count++;
        count++;
        while (count + 1 < all && is_predicate(operands[count]))
            count++;
        return MIN(count, all);
    }
}

static bool has_64_bit_integer(const char *mnemonic) {
    return mnemonic_has(mnemonic, "U64") || mnemonic_has(mnemonic, "S64");
}

static bool has_64_bits(const char *mnemonic) {
    return mnemonic_has(mnemonic, "64") || mnemonic_has(mnemonic, "F64") || has_64_bit_integer(mnemonic);
}

/* F2F names the type that it gives, and then the type that it takes. */
static bool converts_double(const char *mnemonic, bool written) {
    return g_regex_match_simple(written ? "\\.F64\\.B?F\\d" : "\\.B?F\\d+\\.F64", mnemonic, G_REGEX_RAW, 0);
}

/* A vector's type is such as F32x4, and 256 bits travel as two operands. */
static guint data_span(const char *mnemonic) {
    if (mnemonic_has(mnemonic, "128") || mnemonic_has(mnemonic, "256") || strstr(mnemonic, "32x4") ||
        strstr(mnemonic, "16x8"))
        return 4;
    return has_64_bits(mnemonic) || strstr(mnemonic, "32x2") || strstr(mnemonic, "16x4") ? 2 : 1;
}

/* The registers that an operand spans. `place` is negative if it is written, and else counts those read. */
static guint span_of(const Instruction *instruction, const char *operand, int place, int arch) {
    const char *mnemonic = instruction->mnemonic;
    bool written = place < 0;
    if (strchr(operand, '['))
        return instruction->opcode->layout == OPERANDS_MEMORY && mnemonic_has(mnemonic, "E") ? 2 : 1;
    switch (instruction->opcode->layout) {
    case OPERANDS_PLAIN:
    case OPERANDS_TEST: return has_64_bits(mnemonic) ? 2 : 1;
    case OPERANDS_DOUBLE:
    case OPERANDS_DOUBLE_TEST: return 2;
    case OPERANDS_DOUBLE_SET: return written ? 1 : 2;
    case OPERANDS_MATCH: return !written && has_64_bits(mnemonic) ? 2 : 1;
    case OPERANDS_TARGET: return arch >= 70 ? 2 : 1;
    case OPERANDS_MULTIPLY:
        /* From Volta on, the high half is that of a product plus a pair. */
        return (mnemonic_has(mnemonic, "WIDE") && (written || place == 2)) ||
                       (arch >= 70 && mnemonic_has(mnemonic, "HI") && place == 2)
                   ? 2
                   : 1;
    case OPERANDS_MEMORY: return data_span(mnemonic);
    case OPERANDS_TO_INTEGER:
        return (written ? has_64_bit_integer(mnemonic) : mnemonic_has(mnemonic, "F64")) ? 2 : 1;
    case OPERANDS_TO_FLOAT:
        return (written ? mnemonic_has(mnemonic, "F64") : has_64_bit_integer(mnemonic)) ? 2 : 1;
    case OPERANDS_BETWEEN_FLOATS: return converts_double(mnemonic, written) ? 2 : 1;
    case OPERANDS_SPECIAL_PAIR: return arch >= 70 && !mnemonic_has(mnemonic, "32") ? 2 : 1;
    default: return 1;
    }
}

/* PR stands for the predicates that the last operand, a mask, picks; and CC for the flags that hold the carry.
 */
static void add_flags(RegisterList *list, const char *operand, const char *last) {
    guint64 mask = g_str_has_prefix(last, "0x") ? strtoull(last, NULL, 16) : G_MAXUINT64;
    for (guint i = 0; i < PREDICATES && g_str_equal(operand, "PR"); i++)
        list_add(list, (Register){REGISTER_PREDICATE, i}, mask >> i & 1);
    if (g_str_has_prefix(operand, "CC") || g_str_has_suffix(operand, ".CC"))
        list_add(list, CARRY, 1);
}

/* A 64-bit minimum takes the high words first, and leaves their order in the flags. */
static bool reads_carry(const char *mnemonic, int arch) {
    return arch < 70 &&
           (mnemonic_has(mnemonic, "X") || mnemonic_has(mnemonic, "XLO") || mnemonic_has(mnemonic, "XMED"));
}

RegisterUse instruction_registers(const Instruction *instruction, int arch) {
    RegisterUse use = {.known = instruction->opcode->layout != OPERANDS_UNKNOWN};
    if (!use.known)
        return use;
    g_autofree char *guard =
        g_strndup(instruction->words, instruction->predicated ? strcspn(instruction->words, " ") : 0);
    add_operand(&use.read, guard, 1);
    g_auto(GStrv) operands = g_strsplit(instruction->operands, ", ", 0);
    int count = (int)g_strv_length(operands),
        written = (int)count_written(instruction->opcode->layout, operands);
    for (int i = 0; i < count; i++) {
        RegisterList *list = i < written ? &use.written : &use.read;
        add_operand(list, operands[i], span_of(instruction, operands[i], i - written, arch));
        add_flags(list, operands[i], operands[count - 1]);
    }
    if (reads_carry(instruction->mnemonic, arch))
        list_add(&use.read, CARRY, 1);
    return use;
}
