#include "results/record.h"

#include "results/figures.h"
#include "results/limits.h"
#include "results/verification.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Run *run;
    cJSON *code;
    GHashTable *code_index; /* by an entry's JSON text: its index, plus one */
} Recorder;

static void put_public(cJSON *object, const char *key, const char *text) {
    g_autofree char *clean = text ? without_paths(text) : NULL;
    json_put_text(object, key, clean);
}

static char *joined(const char *prefix, char *const *words) {
    GString *text = g_string_new(NULL);
    for (; words && *words; words++)
        g_string_append_printf(text, "%s%s%s", text->len ? " " : "", prefix, *words);
    return g_string_free(text, FALSE);
}

static void put_params(cJSON *params, const Run *run, const Case *c) {
    const Build *build = c->benchmark->build;
    bool memory = benchmark_is_memory(c->benchmark);
    for (const WmParam *param = c->params.param; param < c->params.param + c->params.count; param++) {
        static const char *const placements[] = {"addresses", "stride", "threads", "sms",
                                                 "lanes",     "keys",   NULL};
        gint64 number = 0;
        if (memory && !run->client && g_strv_contains(placements, param->name))
            continue;
        bool launches = !benchmark_note(c->benchmark, "param", param->name);
        if (launches
                ? field_parse((WmField){WM_SIGNED, 0, sizeof number}, param->value, (guint8 *)&number, NULL)
                : g_ascii_string_to_signed(param->value, 10, -(1LL << 49), 1LL << 49, &number, NULL))
            cJSON_AddNumberToObject(params, param->name, (double)number);
        else
            json_put_text(params, param->name, param->value);
    }
    /* What ran, which is less than what was asked for if a launch would have been long, or the GPU is small. */
    if (memory && c->throughput) {
        const char *name = c->placement.contention.sms ? "sms" : "threads";
        cJSON_DeleteItemFromObjectCaseSensitive(params, name);
        cJSON_AddNumberToObject(params, name,
                                c->placement.contention.sms ? c->throughput->sms : c->throughput->threads);
    }
    g_autofree char *arch = g_strdup_printf("sm_%d", build->arch), *flags = joined("", build->flags),
                    *defines = joined("", build->defines);
    json_put_text(params, "arch", run->client ? NULL : arch);
    json_put_text(params, "toolkit", build->toolchain_is_axis ? build->toolchain->name : NULL);
    json_put_text(params, "compiler", build->compiler);
    json_put_text(params, "opt", build->opt);
    json_put_text(params, "fast_math", build->fast_math);
    put_public(params, "flags", flags);
    put_public(params, "defines", defines);
}

static char *sass_of(const Case *c) {
    const Kernel *lone = c->audit.lone ? binary_kernel(c->audit.lone, "wm_lone") : NULL;
    if (!lone || !lone->listing)
        return NULL;
    GString *text = g_string_new(NULL);
    EACH (const Kernel, kernel, c->audit.lone->kernels)
        if (kernel_is_users(kernel) && kernel->listing)
            g_string_append_printf(text, "%s:\n%s", kernel->name, kernel->listing->text);
    g_autofree char *own =
        c->variant->subject.own.is_memory ? g_strdup(lone->listing->text) : listing_operation(lone->listing);
    return g_string_free(g_string_append(text, text->len ? "" : own), FALSE);
}

/* Of the first kernel that was timed, or else of the one that was verified. A debug build keeps every variant
 * in a function of its own, and links the one that it calls by name. */
static char *sass_digest(const Case *c) {
    const Attempt *timed = c->audit.throughput ? c->audit.rivals[0] : NULL;
    const Binary *binary = timed ? timed->binary : c->audit.lone ? NULL : c->check;
    const Kernel *entry = timed    ? attempt_timed_kernel(timed)
                          : binary ? binary_kernel(binary, "wm_check")
                                   : NULL;
    if (!entry)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    EACH (const Kernel, kernel, binary->kernels)
        if (kernel == entry || kernel_is_users(kernel))
            g_checksum_update(sum, g_bytes_get_data(kernel->code, NULL),
                              (gssize)g_bytes_get_size(kernel->code));
    if (build_is_debug(c->benchmark->build))
        g_checksum_update(sum, (const guchar *)c->variant->symbol, -1);
    return g_strndup(g_checksum_get_string(sum), 16);
}

/* A sweep's results share one entry. */
static guint code_entry(Recorder *recorder, const Case *c) {
    const Build *build = &c->variant->build;
    g_autoptr(cJSON) entry = cJSON_CreateObject();
    g_autoptr(GPtrArray) options = build_options(build, false);
    g_ptr_array_add(options, NULL);
    g_autofree char *flags = joined("", (char **)options->pdata), *sass = sass_of(c);
    g_autofree char *compiler =
        g_strdup_printf("%s %s", build_uses_nvcc(build) ? "nvcc" : "NVRTC", c->benchmark->compiler_version);
    json_put_text(entry, "compiler", compiler);
    put_public(entry, "flags", flags);
    put_public(entry, "assembler", build_uses_nvcc(build) ? NULL : build->assembler);
    json_put_text(entry, "sass_arch", build->stand_in ? "sm_35" : NULL);
    json_put_text(entry, "source_text", c->variant->excerpt);
    json_put_text(entry, "sass", sass);

    char *text = cJSON_PrintUnformatted(entry);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(recorder->code_index, text));
    guint number = known ? known : g_hash_table_size(recorder->code_index) + 1;
    g_hash_table_insert(recorder->code_index, text, GUINT_TO_POINTER(number));
    if (!known)
        cJSON_AddItemToArray(recorder->code, g_steal_pointer(&entry));
    return number - 1;
}

static cJSON *record_case(Recorder *recorder, const Case *c) {
    const Subject *subject = &c->variant->subject;
    bool unverified_wrong = c->status == STATUS_OK && c->variant->known_wrong;
    cJSON *result = cJSON_CreateObject();
    json_put_text(result, "benchmark", c->benchmark->source->name);
    json_put_text(result, "variant", c->variant->label);
    put_params(cJSON_AddObjectToObject(result, "params"), recorder->run, c);
    json_put_text(result, "source", recorder->run->client ? "measured" : "compiled");
    json_put_text(result, "status", status_name(unverified_wrong ? STATUS_KNOWN_WRONG : c->status));
    put_public(result, "reason", unverified_wrong ? c->variant->known_wrong : c->reason);
    json_put_text(result, "title", c->benchmark->title);
    if (case_is_live(c) && c->audit.throughput) {
        g_autofree char *timed = domain_format(&subject->timed_domain, &subject->signature);
        json_put_text(result, "kind", subject->own.is_memory ? "memory" : "function");
        json_put_figure(result, "ops_per_call", subject->ops_per_call);
        json_put_text(result, "timed_domain", c->throughput ? timed : NULL);
        figures_put(result, c);
    }
    limits_put(result, c);
    if (c->verdict)
        verification_put(result, c);
    g_autofree char *digest = sass_digest(c);
    json_put_text(result, "sass_digest", digest);
    cJSON_AddNumberToObject(result, "code", code_entry(recorder, c));
    return result;
}

static void put_device(cJSON *device, const Run *run) {
    g_autoptr(GString) archs = g_string_new(NULL);
    int last = 0;
    EACH (const Build, build, run->builds) {
        if (build->arch != last)
            g_string_append_printf(archs, "%ssm_%d", last ? "," : "", build->arch);
        last = build->arch;
    }
    const DeviceInfo *info = run->client ? &run->client->info : NULL;
    json_put_text(device, "name", info ? info->name : "no GPU");
    json_put_text(device, "arch", archs->str);
    if (!info)
        return;
    g_autofree char *api = g_strdup_printf("%d.%d", info->driver_api / 1000, info->driver_api % 1000 / 10);
    json_put_figure(device, "sms", info->sms);
    cJSON_AddNumberToObject(device, "memory_bytes", info->memory_bytes);
    json_put_figure(device, "nominal_clock_hz", info->nominal_clock_hz);
    json_put_figure(device, "clock_hz", run->clock_hz > 0 ? run->clock_hz : NAN);
    json_put_text(device, "driver", run->conditions.driver);
    json_put_text(device, "driver_cuda", api);
}

cJSON *record_run(const Run *run) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%FT%TZ");
    g_autoptr(GHashTable) code_index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    cJSON *file = cJSON_CreateObject();
    cJSON_AddNumberToObject(file, "format", RESULTS_FORMAT);
    json_put_text(file, "warpmark", PACKAGE_VERSION);
    json_put_text(file, "date", date);
    cJSON_AddNumberToObject(file, "seed", run->order->seed);
    if (!run->whole)
        cJSON_AddTrueToObject(file, "partial");
    if (run->order->quick)
        cJSON_AddTrueToObject(file, "quick");
    if (run->whole && run->order->goal == GOAL_RUN) {
        cJSON *seconds = cJSON_AddObjectToObject(file, "stage_seconds");
        json_put_figure(seconds, "prepare", run->seconds.prepare);
        json_put_figure(seconds, "time", run->seconds.time);
        json_put_figure(seconds, "count", run->no_counters ? NAN : run->seconds.count);
    }
    put_device(cJSON_AddObjectToObject(file, "device"), run);
    cJSON *absent = cJSON_AddArrayToObject(file, "absent"), *results = cJSON_AddArrayToObject(file, "results");
    EACH (const char, sentence, run->absent) {
        g_autofree char *clean = without_paths(sentence), *valid = g_utf8_make_valid(clean, -1);
        cJSON_AddItemToArray(absent, cJSON_CreateString(valid));
    }
    Recorder recorder = {run, cJSON_AddArrayToObject(file, "code"), code_index};
    EACH (const Case, c, run->plan->cases)
        if (run->whole || c->finished || c->status == STATUS_WRONG || c->status == STATUS_FAILED)
            cJSON_AddItemToArray(results, record_case(&recorder, c));
    return file;
}
