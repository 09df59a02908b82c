/* Planted slips in reading a result, each of which must fail the test that makes it. */
#include "json.h"

static const char RESULT[] =
    "{\"status\": \"ok\", \"reason\": \"\", \"audited\": false, \"cas_loop\": 1, \"ops_per_second\": 1e999,"
    " \"params\": {\"bits\": 64, \"op\": \"Add\"}, \"atomic_instructions\": [], \"metrics\": {},"
    " \"throughput\": {\"shared_gpu\": true, \"samples_cycles\": [3, 5]},"
    " \"loop_instructions_per_op_by_opcode\": {\"STL.64\": 2}}";

#define MIX "loop_instructions_per_op_by_opcode"

static cJSON *result;

static void test_reading(void) {
    g_assert_cmpstr(text_at(result, "status"), ==, "ok");
    g_assert_cmpfloat(number_at(result, "throughput.samples_cycles.1"), ==, 5);
    g_assert_false(truth_at(result, "audited"));
    g_assert_true(has_key(result, "audited") && !has_key(result, "estimate"));
    g_assert_true(flag_at(result, "throughput.shared_gpu") && !flag_at(result, "throughput.disturbed"));
    g_assert_cmpfloat(named_number(result, MIX, "STL.64"), ==, 2);
    g_assert_true(has_name_like(result, MIX, "STL*") && !has_name_like(result, MIX, "STL"));
    g_assert_true(has_param(result, "bits=64") && has_param(result, "op=Add") && !has_param(result, "bits=6"));
}

static void read_object(const char *path) { object_at(result, path); }
static void read_items(const char *path) { items_at(result, path); }
static void read_number(const char *path) { number_at(result, path); }
static void read_text(const char *path) { text_at(result, path); }
static void read_truth(const char *path) { truth_at(result, path); }
static void read_flag(const char *path) { flag_at(result, path); }
static void read_opcode(const char *name) { named_number(result, MIX, name); }
static void seek_key(const char *path) { has_key(result, path); }
static void seek_name(const char *path) { has_name_like(result, path, "*"); }

typedef struct {
    const char *name;
    void (*read)(const char *path);
    const char *path, *said;
} Slip;

static const Slip SLIPS[] = {
    {"/slips/absent-object", read_object, "estimate", "*'estimate' is absent*"},
    {"/slips/empty-array", read_items, "atomic_instructions", "*'atomic_instructions' is absent, empty*"},
    {"/slips/misspelt-number", read_number, "latency_cycle", "*'latency_cycle' is absent*"},
    {"/slips/text-as-number", read_number, "status", "*'status' *no number*"},
    {"/slips/infinite-number", read_number, "ops_per_second", "*'ops_per_second' *no number*"},
    {"/slips/beyond-an-array", read_number, "throughput.samples_cycles.2", "*cycles.2' is absent*"},
    {"/slips/absent-text", read_text, "title", "*'title' is absent*"},
    {"/slips/empty-text", read_text, "reason", "*'reason' is absent, empty*"},
    {"/slips/absent-truth", read_truth, "counted", "*'counted' is absent*"},
    {"/slips/misspelt-flag", read_flag, "throughput.disturbd", "*'throughput.disturbd' is not in docs*"},
    {"/slips/flag-at-the-wrong-depth", read_flag, "disturbed", "*'disturbed' is not in docs*"},
    {"/slips/flag-of-an-absent-object", read_flag, "latency.disturbed", "*'latency' is absent*"},
    {"/slips/number-as-flag", read_flag, "cas_loop", "*'cas_loop' *neither true nor false*"},
    {"/slips/absent-opcode", read_opcode, "FADD", "*'FADD' is absent*"},
    {"/slips/misspelt-key", seek_key, "estimat", "*'estimat' is not in docs*"},
    {"/slips/free-name-as-key", seek_key, "params.arch", "*'params.arch' is not in docs*"},
    {"/slips/no-names", seek_name, "metrics", "*'metrics' is empty*"}};

static void test_slip(gconstpointer data) {
    const Slip *slip = data;
    if (g_test_subprocess()) {
        slip->read(slip->path);
        return;
    }
    g_test_trap_subprocess(NULL, 0, 0);
    g_test_trap_assert_failed();
    g_test_trap_assert_stderr(slip->said);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    result = cJSON_Parse(RESULT);
    g_test_add_func("/json/reading", test_reading);
    for (const Slip *slip = SLIPS; slip < SLIPS + G_N_ELEMENTS(SLIPS); slip++)
        g_test_add_data_func(slip->name, slip, test_slip);
    return g_test_run();
}
