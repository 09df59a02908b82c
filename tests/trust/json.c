#include "json.h"

cJSON *json_read(const char *path, GError **error) {
    g_autofree char *text = read_text(path, LARGEST_FILE, error);
    cJSON *json = text ? cJSON_Parse(text) : NULL;
    return json || !text ? json : FAIL_NULL(error, ERROR_INPUT, "%s is not JSON", path);
}

const cJSON *json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(json_member(object, key));
    return text ? text : "";
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *member = json_member(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : 0;
}

bool json_flag(const cJSON *object, const char *key) { return cJSON_IsTrue(json_member(object, key)); }
