#include "report/provenance.h"

#include "report/section.h"

enum { MOST_COMPILERS = 8 };

const cJSON *result_code(const cJSON *result, const GPtrArray *code) {
    double index = json_number(result, "code");
    return index >= 0 && index < code->len ? code->pdata[(guint)index] : NULL;
}

static void append_compilers(GString *text, const cJSON *file, const GPtrArray *results) {
    g_autoptr(GPtrArray) code = items_of(json_get(file, "code")), compilers = texts_new();
    EACH (const cJSON, result, results) {
        const char *compiler = json_text(result_code(result, code), "compiler");
        if (*compiler && compilers->len < MOST_COMPILERS)
            texts_place(compilers, g_strdup(compiler));
    }
    EACH (const char, compiler, compilers)
        list_append(text, ", ", "%s", compiler);
}

char *provenance_of(const cJSON *file, const GPtrArray *results, const char *arch) {
    const cJSON *device = json_get(file, "device"), *first = results->len ? results->pdata[0] : NULL;
    g_autoptr(GString) text = g_string_new(json_text(device, "name"));
    if (result_is_from(first, "compiled"))
        g_string_printf(text, "Compiled for %s, not measured", arch);
    else if (*arch)
        list_append(text, ", ", "%s", arch);
    if (result_is_from(first, "published"))
        list_append(text, ", ", "published figures");
    if (result_is_from(first, "measured") && json_number(device, "sms") > 0)
        list_append(text, ", ", "%.0f SMs", json_number(device, "sms"));
    if (result_is_from(first, "measured") && json_number(device, "clock_hz") > 0)
        g_string_append_printf(text, " at %.0f MHz", json_number(device, "clock_hz") / 1e6);
    append_compilers(text, file, results);
    g_string_append(text, json_is(file, "partial") ? "; the run was cut short" : "");
    return plain_text(text->str);
}

char *provenance(const cJSON *file) {
    g_autoptr(GPtrArray) results = items_of(json_get(file, "results"));
    return provenance_of(file, results, json_text(json_get(file, "device"), "arch"));
}
