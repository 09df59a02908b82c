#include "kinds/statement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "wm_statement_"

/* The ends of four strings, and the struct's padding. */
enum { MOST_TRAILING_ZEROS = 4 + 7 };

/* The start of wm::Statement. */
typedef struct {
    double number;
    wm_u32 line;
    wm_u16 holds, detail_size;
} StatementHead;

static void statement_free(Statement *statement) {
    g_byte_array_unref(statement->bytes);
    g_free(statement);
}

/* `at` is within `wm_statement_WM_DOMAIN__7[96] = {0, 0, 240, 63};`, where trailing zeros may be left out. */
static GByteArray *read_bytes(const char *at) {
    char *end = strpbrk(at, "[\n");
    gsize size = end && *end == '[' ? strtoul(end + 1, &end, 10) : 0;
    if (size < sizeof(StatementHead) || !g_str_has_prefix(end, "] = {"))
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
    bool sound = type->size <= WM_MAX_BYTES && type->fields >= 1 && type->fields <= WM_MAX_FIELDS &&
                 (!type->limb || (type->fields == 1 && type->limb <= 16 && type->size % type->limb == 0 &&
                                  type->size / type->limb <= WM_MAX_FIELDS));
    for (guint f = 0; sound && f < type->fields; f++)
        sound = field_is_sound(type->field[f], type) &&
                (f == 0 || type->field[f].offset >= type->field[f - 1].offset + type->field[f - 1].size);
    return sound;
}

/* The rest of the harness indexes its buffers by these numbers. */
static bool signature_is_sound(const WmSignature *types) {
    bool sound = types->operands >= 1 && types->operands <= WM_MAX_OPERANDS && type_is_sound(&types->result) &&
                 (!types->takes_pointer || types->operands == 2);
    for (guint i = 0; sound && i < types->operands; i++)
        sound = type_is_sound(&types->operand[i]);
    return sound;
}

static bool read_strings(Statement *statement, gsize offset) {
    const char **strings[] = {&statement->name, &statement->owner, &statement->text, &statement->file};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++) {
        if (offset >= statement->bytes->len ||
            !memchr(statement->bytes->data + offset, 0, statement->bytes->len - offset))
            return false;
        *strings[i] = (const char *)statement->bytes->data + offset;
        offset += strlen(*strings[i]) + 1;
    }
    return true;
}

/* False if the bytes are no statement that warpmark.cuh could have made. */
static bool statement_read(Statement *statement) {
    StatementHead head;
    memcpy(&head, statement->bytes->data, sizeof head);
    statement->number = head.number;
    statement->line = head.line;
    statement->holds = head.holds;
    if (!read_strings(statement, sizeof head + head.detail_size))
        return false;
    if (head.detail_size == sizeof(WmInteger))
        memcpy(&statement->integer, statement->bytes->data + sizeof head, sizeof(WmInteger));
    if (head.detail_size != sizeof(WmSignature))
        return true;
    memcpy(&statement->signature, statement->bytes->data + sizeof head, sizeof(WmSignature));
    return signature_is_sound(&statement->signature);
}

GPtrArray *statements_parse(const char *ptx) {
    static const char MARK[] = ".b8 " PREFIX;
    GPtrArray *statements = g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
    for (const char *at = ptx; (at = strstr(at, MARK));) {
        GByteArray *bytes = read_bytes(at += strlen(MARK));
        Statement *statement = bytes ? g_memdup2(&(Statement){.bytes = bytes}, sizeof(Statement)) : NULL;
        if (statement)
            g_ptr_array_add(statements, statement);
        /* Without one of its statements it would be another benchmark. */
        if (!statement || !statement_read(statement)) {
            g_ptr_array_set_size(statements, 0);
            break;
        }
    }
    return statements;
}

bool statement_is(const Statement *statement, const StatementRule *rule, const char *owner) {
    return statement->holds && g_str_equal(statement->name, rule->name) &&
           (!owner || g_str_equal(statement->owner, owner));
}

bool statement_blame(const Statement *statement, GError **error) {
    g_prefix_error(error, "%s:%u: ", statement->file, statement->line);
    return false;
}

bool statement_fail(const Statement *statement, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(WM_ERROR, ERROR_INPUT, format, arguments));
    va_end(arguments);
    return statement_blame(statement, error);
}

bool statement_check(const Statement *statement, const StatementRule *rule, const GPtrArray *all,
                     GError **error) {
    double number = statement->number;
    if (rule->has_signature && !statement->signature.operands)
        return statement_fail(statement, error, "%s names no function", rule->name);
    if (rule->most > 0 && !(number > 0 && number <= rule->most && (!rule->whole || number == floor(number))))
        return statement_fail(statement, error, "%s takes a %s %.0f, not %g", rule->name,
                              rule->whole ? "whole number from 1 to" : "number above 0 and up to", rule->most,
                              number);
    EACH (const Statement, earlier, all) {
        if (earlier == statement || rule->repeats)
            break;
        if (statement_is(earlier, rule, statement->owner))
            return statement_fail(statement, error, "%s%s%s is stated already, at %s:%u", rule->name,
                                  *statement->owner ? " for " : "", statement->owner, earlier->file,
                                  earlier->line);
    }
    return true;
}
