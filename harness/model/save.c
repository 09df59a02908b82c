#include "model/file.h"
#include "model/schema.h"

#include <cJSON.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

static cJSON *figure_item(double value) {
    return isfinite(value) ? cJSON_CreateNumber(figure_rounded(value)) : cJSON_CreateNull();
}

static cJSON *numbers_item(const GArray *numbers) {
    cJSON *array = cJSON_CreateArray();
    EACH_IN (const double, number, numbers)
        cJSON_AddItemToArray(array, figure_item(*number));
    return array;
}

static cJSON *write_members(cJSON *object, const Member *members, gconstpointer record);

static cJSON *array_item(const Member *member, const GArray *array) {
    if (array->len == 0 && !member->always)
        return NULL;
    if (member->type == MEMBER_NUMBERS)
        return numbers_item(array);
    cJSON *item = member->type == MEMBER_RECORDS ? cJSON_CreateArray() : cJSON_CreateObject();
    if (member->type == MEMBER_NAMED_NUMBERS) {
        EACH_IN (const NamedNumber, number, array)
            cJSON_AddItemToObject(item, number->name, figure_item(number->value));
        return item;
    }
    const Member *members = member->schema->members;
    for (guint i = 0; i < array->len; i++) {
        gconstpointer record = array->data + i * member->schema->size;
        if (member->type == MEMBER_RECORDS)
            cJSON_AddItemToArray(item, write_members(cJSON_CreateObject(), members, record));
        else
            write_members(cJSON_AddObjectToObject(item, MEMBER_OF(const char *, record, members)), members + 1,
                          record);
    }
    return item;
}

static cJSON *text_item(const char *text) { return *text ? cJSON_CreateString(text) : NULL; }

/* NULL if it is absent. */
static cJSON *member_item(const Member *member, gconstpointer record) {
    switch (member->type) {
    case MEMBER_FIGURE:
    case MEMBER_COUNT: {
        double value = MEMBER_OF(double, record, member);
        return !isfinite(value) ? NULL
                                : (member->type == MEMBER_COUNT ? cJSON_CreateNumber : figure_item)(value);
    }
    case MEMBER_TEXT: return text_item(MEMBER_OF(const char *, record, member));
    case MEMBER_NAME: return text_item(member->names[MEMBER_OF(unsigned, record, member)]);
    case MEMBER_FLAG: return MEMBER_OF(bool, record, member) ? cJSON_CreateTrue() : NULL;
    case MEMBER_STATED: {
        Stated truth = MEMBER_OF(Stated, record, member);
        return truth == UNSTATED ? NULL : cJSON_CreateBool(truth == STATED_TRUE);
    }
    case MEMBER_TEXTS: {
        GStrv texts = MEMBER_OF(GStrv, record, member);
        return texts ? cJSON_CreateStringArray((const char *const *)texts, (int)g_strv_length(texts)) : NULL;
    }
    case MEMBER_RECORD:
        return MEMBER_OF(bool, record, member) ? write_members(cJSON_CreateObject(), member->schema->members,
                                                               G_STRUCT_MEMBER_P(record, member->offset))
                                               : NULL;
    default: return array_item(member, MEMBER_OF(GArray *, record, member));
    }
}

static cJSON *write_members(cJSON *object, const Member *members, gconstpointer record) {
    for (const Member *member = members; member->key; member++) {
        cJSON *item = member_item(member, record);
        if (item)
            cJSON_AddItemToObjectCS(object, member->key, item);
    }
    return object;
}

static cJSON *result_item(const Result *result) {
    cJSON *object = write_members(cJSON_CreateObject(), RESULT_HEAD_SCHEMA.members, result),
          *params = cJSON_AddObjectToObject(object, "params");
    EACH_IN (const Param, param, result->params)
        cJSON_AddItemToObject(params, param->name,
                              isnan(param->number) ? cJSON_CreateString(param->text)
                                                   : cJSON_CreateNumber(param->number));
    if (*result->kind->name)
        cJSON_AddStringToObject(object, "kind", result->kind->name);
    EACH_IN (const Figure, figure, result->figures)
        cJSON_AddItemToObjectCS(object, figure->metric->key, figure_item(figure->value));
    write_members(object, RESULT_SCHEMA.members, result);
    EACH_IN (const Figure, figure, result->figures) {
        cJSON *loop = cJSON_GetObjectItemCaseSensitive(object, metric_loop_key(figure->metric));
        if (loop && figure->samples->len)
            cJSON_AddItemToObjectCS(loop, figure->metric->samples_key, numbers_item(figure->samples));
    }
    return object;
}

static void append_json(GString *text, const cJSON *item) {
    g_autofree char *line = cJSON_PrintUnformatted(item);
    g_string_append(text, line);
}

/* A result a line: small, and still fit for diff and grep. */
static void append_member(GString *text, const cJSON *member) {
    g_string_append_printf(text, "\n\"%s\": ", member->string);
    if (!cJSON_IsArray(member) || !member->child)
        append_json(text, member);
    else
        for (const cJSON *item = member->child; item; item = item->next) {
            append_json(g_string_append(text, item == member->child ? "[\n" : "\n"), item);
            g_string_append(text, item->next ? "," : "\n]");
        }
    g_string_append(text, member->next ? "," : "\n}\n");
}

bool result_file_save(const ResultFile *file, const char *path, GError **error) {
    g_autoptr(cJSON) object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "format", RESULTS_FORMAT);
    write_members(object, FILE_SCHEMA.members, file);
    /* The code is the bulk of a file, and comes last. */
    cJSON *code = cJSON_DetachItemViaPointer(object, object->child->prev),
          *results = cJSON_AddArrayToObject(object, "results");
    cJSON_AddItemToArray(object, code);
    EACH (const Result, result, file->results)
        cJSON_AddItemToArray(results, result_item(result));
    g_autoptr(GString) text = g_string_new("{");
    for (const cJSON *member = object->child; member; member = member->next)
        append_member(text, member);
    return write_file(path, text->str, (gssize)text->len, error);
}
