/* Writes result files for the tests of reports. Their figures are made up. */
#pragma once

#include "../support.h"

/* JSON with ' for ", to spare the backslashes. */
G_GNUC_PRINTF(1, 2) static inline cJSON *parse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
    va_end(arguments);
    cJSON *item = cJSON_Parse(text);
    if (!item)
        g_error("not JSON: %s", text);
    return item;
}

static inline cJSON *card(const char *name) {
    return parse(
        "{'format': 1, 'device': {'name': '%s', 'arch': 'sm_90', 'sms': 2, 'clock_hz': 1e9, 'driver_cuda': '13.0'}, 'results': []}",
        name);
}

/* A measured result, unless `more` says otherwise: its members replace the usual ones. A rate of 0 is none. */
static inline void add(cJSON *file, const char *benchmark, const char *variant, double rate, const char *more) {
    cJSON *result = parse("{%s}", more);
    g_autoptr(cJSON) usual = parse(
        "{'benchmark': '%s', 'variant': '%s', 'params': {}, 'source': 'measured', 'status': 'ok', 'audited': true}",
        benchmark, variant);
    if (rate > 0) {
        cJSON_AddNumberToObject(usual, "ops_per_clock_per_sm", rate);
        cJSON_AddNumberToObject(usual, "ops_per_second", rate * 2e9);
    }
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, usual)
        if (!cJSON_HasObjectItem(result, member->string))
            cJSON_AddItemToObject(result, member->string, cJSON_Duplicate(member, TRUE));
    cJSON_AddItemToArray(cJSON_GetObjectItem(file, "results"), result);
}

/* Frees the file. */
static inline void save(cJSON *file, const char *path) {
    json_save(file, path);
    cJSON_Delete(file);
}

static inline void assert_file_holds(const char *path, const char *part) {
    g_autofree char *text = get_file(path);
    assert_holds(text, part);
}

static inline void assert_file_lacks(const char *path, const char *part) {
    g_autofree char *text = get_file(path);
    if (strstr(text, part))
        g_error("'%s' is in %s", part, path);
}

#define assert_exists(path) g_assert_true(g_file_test(path, G_FILE_TEST_EXISTS))
#define assert_absent(path) g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS))

/* Runs the program and checks its exit status. */
#define expect_exit(status, ...)                                                                               \
    do {                                                                                                       \
        g_autoptr(Outcome) outcome = warpmark(__VA_ARGS__);                                                    \
        assert_exit(outcome, status);                                                                          \
    } while (0)
