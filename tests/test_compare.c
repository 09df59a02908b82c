/* The command compare: what is a regression, and what is noise. */
#include "cases/made_up.h"

#define SAMPLES(...) "'throughput': {'samples_ops_per_clock_per_sm': [" #__VA_ARGS__ "]}"
#define GLOBAL "'kind': 'memory', 'cas_loop': false, 'params': {'space': 'global', 'threads': 64}"
#define SHARED "'kind': 'memory', 'cas_loop': false, 'params': {'space': 'shared'}"
#define RETRYING "'kind': 'memory', 'cas_loop': true, 'params': {'space': 'global'}"

typedef struct {
    const char *name;
    double old_rate;
    const char *old_keys;
    double new_rate;
    const char *new_keys, *options;
    int status;
    const char *said;
} Story;

static const Story STORIES[] = {
    {"noise", 100, "", 99, "", "", 0, "No regression: 1 same"},
    {"slower", 100, "", 97, "", "", 1, "-3.0%"},
    {"faster", 100, "", 103, "", "", 0, "1 faster"},
    {"threshold", 100, "", 97, "", "--threshold 5", 0, "1 same"},
    {"tight-threshold", 100, "", 99, "", "--threshold 0.5%", 1, "1 slower"},
    {"scattered", 100, SAMPLES(90, 95, 100, 105, 110), 97, SAMPLES(97, 97, 97), "", 0, "within their noise"},
    {"one-outlier", 100, SAMPLES(80, 100, 100, 100, 100), 97, SAMPLES(97, 97, 97), "", 1, "1 slower"},
    {"clock-drift", 100, "", 100, "'ops_per_second': 1.5e11", "", 0, "1 same"},
    {"latency", 100, "'latency_cycles': 100", 110, "'latency_cycles': 103", "", 1, "latency"},
    {"beyond-load", 0, "'latency_beyond_load_cycles': -1, 'latency': {'load_cycles': 200}", 0,
     "'latency_beyond_load_cycles': 1, 'latency': {'load_cycles': 200}", "", 0, "1 same"},
    {"contended-noise", 100, GLOBAL, 80, GLOBAL, "", 0, "within their noise"},
    {"contended-slower", 100, GLOBAL, 50, GLOBAL, "", 1, "1 slower"},
    {"contended-threshold", 100, GLOBAL, 80, GLOBAL, "--contended-threshold 10", 1, "1 slower"},
    {"shared-memory", 100, SHARED, 97, SHARED, "", 1, "1 slower"},
    {"cas-loop", 100, RETRYING, 30, RETRYING, "", 0, "1 same"},
    {"other-threads", 100, GLOBAL, 10, "'kind': 'memory', 'params': {'space': 'global', 'threads': 32}", "", 0,
     "the threads differ; threads 64 -> 32"},
    {"other-build", 100, "'params': {'toolkit': '12.9'}", 90, "'params': {'toolkit': '13.0'}", "", 1,
     "toolkit 12.9 -> 13.0"},
    {"shared-gpu", 100, "", 60, "'throughput': {'shared_gpu': true}", "", 0, "another process used the GPU"},
    {"shared-gpu-before", 100, "'throughput': {'shared_gpu': true}", 60, "", "", 1,
     "shared GPU in the old run"},
    {"newly-wrong", 100, "", 0, "'status': 'wrong', 'reason': 'why'", "", 1, "ok -> wrong: why"},
    {"newly-differs", 100, "", 100, "'status': 'differs', 'reason': 'why'", "", 1, "1 newly wrong"},
    {"still-wrong", 0, "'status': 'wrong'", 0, "'status': 'wrong'", "", 0, "speed was not compared"},
    {"now-skipped", 100, "", 0, "'status': 'skipped', 'reason': 'why'", "", 0, "ok -> skipped"},
    {"untimed", 100, "", 0, "", "", 0, "only one run has its figure"},
    {"sass", 100, "'sass_digest': 'a', 'instructions_per_op': 4", 100,
     "'sass_digest': 'b', 'instructions_per_op': 6", "", 0, "changed, 4 -> 6 instr"},
    {"markdown", 100, "'variant': 'a|b <i> @me'", 50, "'variant': 'a|b <i> @me'", "--markdown", 1,
     "| slower | b | a\\|b \\<i\\> @&#8203;me | op/clk/SM | 100.0 | 50.0 |"}};

static void test_story(gconstpointer data) {
    const Story *story = data;
    cJSON *before = card("Card"), *after = card("Card");
    add(before, "b", "v", story->old_rate, story->old_keys);
    add(after, "b", "v", story->new_rate, story->new_keys);
    save(before, "old.json");
    save(after, "new.json");
    g_autoptr(Outcome) run = warpmark("compare old.json new.json %s", story->options);
    assert_exit(run, story->status);
    assert_holds(run->out, story->said);
}

static void save_sweep(const char *path, double per_clock, double per_second) {
    cJSON *file = card("Card");
    for (int i = 1; i <= 21; i++) {
        g_autofree char *keys = g_strdup_printf(
            "'kind': 'memory', 'params': {'addresses': %d}, 'ops_per_second': %f", i, per_second * i);
        add(file, "b", "v", per_clock * i, keys);
    }
    save(file, path);
}

static void test_contended_as_a_group(void) {
    save_sweep("old.json", 100, 100);
    save_sweep("slower.json", 97, 97);
    save_sweep("clock.json", 97, 100);
    g_autoptr(Outcome) slower = warpmark("compare old.json slower.json");
    assert_exit(slower, 1);
    assert_holds(slower->out, "the median contended figure moved by -3.0%");
    expect_exit(0, "compare old.json clock.json");
}

static void test_added_and_lost(void) {
    cJSON *before = card("Card"), *after = card("Other");
    add(before, "f/kept", "v", 1, "'params': {'opt': '0'}");
    add(before, "f/kept", "v", 9, "'params': {'opt': '3'}");
    add(before, "f/gone", "v", 1, "");
    add(after, "f/kept", "v", 9, "'params': {'opt': '3'}");
    add(after, "f/kept", "v", 1, "'params': {'opt': '0'}");
    add(after, "f/fresh", "v", 1, "");
    add(after, "g/broken", "v", 0, "'status': 'failed', 'reason': 'why'");
    cJSON_AddTrueToObject(after, "partial");
    save(before, "old.json");
    save(after, "new.json");
    g_autoptr(Outcome) whole = warpmark("compare old.json new.json"),
                       part = warpmark("compare old.json new.json f");
    assert_exit(whole, 1);
    assert_holds(whole->out, "1 newly wrong, 1 lost, 1 added, 2 same");
    assert_holds(whole->out, "the run was cut short");
    assert_holds(whole->out, "different cards");
    assert_exit(part, 0);
    assert_holds(part->out, "No regression: 1 lost, 1 added, 2 same");
}

static void test_bad_usage(void) {
    const char *const cases[][2] = {{"", "usage"},
                                    {"missing.json", "missing.json"},
                                    {"@/results/published/gtx680.json", "no case in common"},
                                    {"@/tests/cases/released.json --threshold fast", "takes a percentage"},
                                    {"@/tests/cases/released.json cary", "the nearest is 'carry'"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) run = warpmark("compare @/tests/cases/released.json %s", cases[i][0]);
        assert_exit(run, 2);
        assert_holds(run->err, cases[i][1]);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (const Story *story = STORIES; story < STORIES + G_N_ELEMENTS(STORIES); story++) {
        g_autofree char *path = g_strconcat("/compare/", story->name, NULL);
        g_test_add_data_func(path, story, test_story);
    }
    g_test_add_func("/compare/contended-as-a-group", test_contended_as_a_group);
    g_test_add_func("/compare/added-and-lost", test_added_and_lost);
    g_test_add_func("/compare/bad-usage", test_bad_usage);
    return support_run();
}
