/* Users' files and command lines, good and bad. */
#include "support.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#define POPC "__device__ int f(int x) { return __popc(x); }\nWM_VARIANT(f)\n"
#define HOMELESS "XDG_CACHE_HOME=/proc/none sass --arch sm_90 popc"

typedef struct {
    const char *name, *words, *file, *message;
} Refusal;

static const Refusal REFUSALS[] = {
    {"command", "rnu", NULL, "nearest is 'run'"},
    {"option", "run --fastmath on", NULL, "nearest is '--fast-math'"},
    {"option-elsewhere", "list --exhaustive", NULL, "not an option of `list`"},
    {"option-value", "run --opt", NULL, "--opt takes"},
    {"benchmark", "list cary", NULL, "nearest is 'carry'"},
    {"parameter", "list atomics/add --set adresses=4", NULL, "nearest is 'addresses'"},
    {"parameter-range", "list carry --set warps=33", NULL, "from 1 to 32"},
    {"too-many-cases",
     "list atomics/add --set addresses=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30 "
     "--set stride=4,8,12,16,20,24,28,32,36,40,44,48,52,56,60,64,68,72,76,80,84,88,92,96,100,104,108,112,116,120 "
     "--set threads=32,64,96,128,160,192,224,256 --set space=global,shared --set result=used,unused",
     NULL, "limit of 50000"},
    {"level", "sass --opt 4", NULL, "unknown optimisation level '4'"},
    {"arch", "sass --arch hopper", NULL, "not like sm_90"},
    {"timeout", "run --timeout soon", NULL, "--timeout"},
    {"expression-alone", "sass -e x", NULL, "--args and -e go together"},
    {"five-arguments", "sass --args 'int a, int b, int c, int d, int e' -e a", NULL, "limit is 4"},
    {"nameless-argument", "sass --args 'unsigned int' -e 1", NULL, "not a type and a name"},
    {"pointer-argument", "sass --args 'int *p' -e '*p'", NULL, "memory operation"},
    {"unknown-type", "sass --args 'flaot x' -e x", NULL, "--args(1): error"},
    {"expression-error", "sass --args 'float x' -e x -e 'rnd(x)'", NULL,
     "expression 2(1): error: identifier \"rnd\" is undefined"},
    {"expression-cut-short", "sass --args 'float x' -e 'x +'", NULL, "expected an expression\n  x +"},
    {"domain-operand", "sass --args 'float x' -e '-x' --domain y=1..2", NULL, "nearest is 'x'"},
    {"domain-order", "sass --args 'float x' -e '-x' --domain x=2..1", NULL, "2 is above 1"},
    {"domain-range", "sass --args 'uint8_t x' -e '-x' --domain x=0..256", NULL, "256 does not fit"},
    {"missing-file", "sass nowhere.cu", NULL, "nowhere.cu"},
    {"compile-error", "sass bad.cu", "#include <warpmark.cuh>\n\n__device__ int f(int x) { return y; }\n",
     "bad.cu(3): error"},
    {"no-variant", "sass bad.cu", "__device__ int f(int x) { return x; }\n", "has no variant"},
    {"mixed-types", "sass bad.cu", POPC "__device__ float g(int x) { return x; }\nWM_VARIANT(g)\n",
     "f and g differ in the types"},
    {"unknown-variant", "sass bad.cu", POPC "WM_KNOWN_WRONG(ff, \"why\")\n", "bad.cu:3: unknown variant 'ff'"},
    {"bad-vector", "sass bad.cu", POPC "WM_VECTOR(\"1 -> one\")\n", "bad.cu:3: 'one' is not an integer"},
    {"bad-asm", "sass bad.cu",
     "__device__ int f(int x) { asm(\"ad.s32 %0, %0, 1;\" : \"+r\"(x)); return x; }\nWM_VARIANT(f)\n", "ad"},
    {"bound-alone", "sass bad.cu", POPC "WM_BOUND(f, \"1 ULP\", wm::ulps<1>)\n",
     "bad.cu:3: WM_BOUND does not apply to a pure function; it is for a function with a WM_EXACT_VALUE"},
    {"exact-value-of-integers", "sass bad.cu", POPC "WM_EXACT_VALUE(f)\n", "functions from floats"},
    {"exact-value-alone", "sass bad.cu",
     "__device__ float f(float x) { return x; }\nWM_VARIANT(f)\nWM_EXACT_VALUE(f)\n", "needs a WM_REFERENCE"},
    {"gpu-reference-types", "sass bad.cu",
     POPC "__device__ float g(int x) { return x; }\nWM_GPU_REFERENCE(g)\n", "variants' own types"},
    {"out-of-range", "sass bad.cu", POPC "WM_OUT_OF_RANGE(\"1; 2, 3\")\n", "is not 1 inputs"},
    {"metric-without-counters", "run --metric x --no-counters", NULL, "cannot go with --no-counters"},
    {"cache-limit", "WARPMARK_CACHE_MB=2GB list", NULL, "megabytes, not '2GB'"},
    {"toolkit", "sass --toolkit .", NULL, "no CUDA toolkit"},
    {"output-folder", "sass bad.cu -o nowhere/out.json", POPC, "cannot write nowhere/out.json"},
    {"output-is-source", "sass bad.cu -o bad.cu", POPC, "not a result file"},
};

static void test_refusal(gconstpointer data) {
    const Refusal *refusal = data;
    if (refusal->file)
        put_file("bad.cu", refusal->file);
    g_autoptr(Outcome) run = warpmark("%s", refusal->words);
    assert_exit(run, 2);
    assert_holds(run->err, refusal->message);
    g_assert_cmpstr(run->out, ==, "");
    g_autofree char *kept = refusal->file ? get_file("bad.cu") : NULL;
    g_assert_cmpstr(kept, ==, refusal->file);
}

static void test_argument_types(void) {
    if (lacks(NEED_NVDISASM))
        return;
    g_autoptr(Outcome) integers = warpmark(
        "sass --arch sm_90 --args 'int8_t a, unsigned short b, long long int c, unsigned __int128 d' -e 'a * b + c * d;' -e 'c < a' -o out.json");
    assert_exit(integers, 0);
    assert_status(result_of(integers, "a * b + c * d;"), "ok");
    g_autoptr(Outcome) reals = warpmark(
        "sass --arch sm_90 --args 'half h, bfloat16 b, const double d' -e 'h * h' -e 'b + b' -e 'std::sqrt(d) * M_PI' -o out.json");
    assert_exit(reals, 0);
    g_assert_cmpfloat(number_at(result_of(reals, "h * h"), "instructions_per_op"), ==, 1);
}

static void test_files_as_people_save_them(void) {
    if (lacks(NEED_NVDISASM))
        return;
    put_file("clean.cu", "#include <warpmark.cuh>\nWM_BENCHMARK(\"Count\")\n" POPC);
    put_file(
        "it's \"my\" $(folder)/a b.cu",
        "\xef\xbb\xbf#include <warpmark.cuh>\r\n#include \"own.h\"\r\n// caf\xe9 \xe8\xbf\x9b\xe4\xbd\x8d\r\nWM_BENCHMARK(\"Count\")\r\n"
        "__device__ int f(int x) { return __popc(x); }\r\nWM_VARIANT(f) // no newline follows");
    put_file("it's \"my\" $(folder)/own.h", "\xef\xbb\xbf#pragma once\r\n");
    g_autofree char *here = g_get_current_dir();
    g_autoptr(Outcome) clean = warpmark("sass --arch sm_90 clean.cu -o out.json");
    for (int nvcc = 0; nvcc <= 1 && !(nvcc && lacks(NEED_NVCC)); nvcc++) {
        g_autoptr(Outcome) messy =
            warpmark("sass --arch sm_90 \"%s/it's \\\"my\\\" \\$(folder)/a b.cu\" --compiler %s -o out.json",
                     here, nvcc ? "nvcc" : "nvrtc");
        assert_exit(messy, 0);
        g_assert_cmpstr(sass_of(messy, result_of(messy, "f")), ==, sass_of(clean, result_of(clean, "f")));
        g_assert_cmpstr(text_at(result_of(messy, "f"), "benchmark"), ==, "a b");
        g_autofree char *saved = get_file("out.json");
        g_assert_null(strstr(saved, here));
        g_assert_null(strstr(saved, "\\r"));
    }
}

static char *opcode_from(const char *options) {
    g_autoptr(Outcome) run = warpmark("sass --arch sm_90 uses.cu %s -o out.json", options);
    assert_exit(run, 0);
    return g_strndup(sass_of(run, result_of(run, "f")), 4);
}

static void test_cache_notices_headers(void) {
    if (lacks(NEED_NVDISASM))
        return;
    put_file("uses.cu", "#include <outer.h>\n__device__ T f(T x) { return OP(x); }\nWM_VARIANT(f)\n");
    put_file("inc/outer.h", "#ifdef PICK\n#include PICK\n#else\n#include \"deep/inner.h\"\n#endif\n");
    put_file("plain/outer.h", "#include \"../inc/deep/inner.h\"\n");
    const char *const options[] = {"-Iplain -DT=unsigned", "-I inc -D T=unsigned -D 'PICK=\"deep/inner.h\"'"};
    for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
        put_file("inc/deep/inner.h", "#define OP __popc\n");
        g_autofree char *before = opcode_from(options[i]);
        put_file("inc/deep/inner.h", "#define OP __brev\n");
        g_autofree char *after = opcode_from(options[i]);
        g_assert_cmpstr(before, ==, "POPC");
        g_assert_cmpstr(after, ==, "BREV");
    }
}

static void test_cache_serves_and_survives_damage(void) {
    if (lacks(NEED_NVDISASM))
        return;
    g_autofree char *here = g_get_current_dir(),
                    *words = g_strdup_printf("XDG_CACHE_HOME=%s/cache sass --arch sm_90 popc", here);
    g_autoptr(Outcome) cold = warpmark("%s", words), warm = warpmark("G_MESSAGES_DEBUG=all %s", words);
    g_autoptr(Outcome) uncached = warpmark("G_MESSAGES_DEBUG=all " HOMELESS);
    const char *disassembled = "[1-9][0-9]* runs of nvdisasm";
    assert_exit(cold, 0);
    assert_exit(warm, 0);
    g_assert_true(g_regex_match_simple(disassembled, uncached->out, 0, 0));
    g_assert_false(g_regex_match_simple(disassembled, warm->out, 0, 0));
    g_autoptr(GPtrArray) entries = folder_names("cache/warpmark");
    g_assert_cmpuint(entries->len, >, 4);
    EACH (const char, entry, entries) {
        g_autofree char *path = g_build_filename("cache/warpmark", entry, NULL);
        put_file(path, "0123456789abcdef0123456789abcdef and then rubbish");
    }
    g_autoptr(Outcome) damaged = warpmark("%s", words), homeless = warpmark(HOMELESS);
    g_assert_cmpstr(damaged->out, ==, cold->out);
    g_assert_cmpstr(homeless->out, ==, cold->out);
}

static void test_parameters(void) {
    if (lacks(NEED_NVDISASM))
        return;
    g_autoptr(Outcome) run =
        warpmark("sass --arch sm_90 @/tests/cases/structs.cu --set shift=1,3 --set Real=double -o out.json");
    assert_exit(run, 0);
    g_assert_cmpint(cJSON_GetArraySize(results_of(run)), ==, 6);
    assert_holds(sass_of(run, result_with(run, "plain", "shift=3", "Real=double", NULL)), "DMUL");
}

static void test_standard_headers(void) {
    put_file(
        "headers.cu",
        "#include <stdint.h>\n#include <cooperative_groups.h>\n#include <cuda_fp16.h>\n#include <cuda_runtime.h>\n"
        "#include <cstdint>\n#include <math.h>\n#include <stdio.h>\n#include <stddef.h>\n#include <string.h>\n#include <assert.h>\n"
        "__device__ std::uint64_t f(half h) { return cooperative_groups::this_thread_block().thread_rank() + uint64_t(M_PI * float(h)); }\n"
        "WM_VARIANT(f)\n");
    g_autoptr(Outcome) run = warpmark("list headers.cu");
    assert_exit(run, 0);
    assert_holds(run->out, "  f\n");
}

static void test_guide(void) {
    if (lacks(NEED_NVDISASM))
        return;
    g_autoptr(GPtrArray) examples = extract_guide();
    EACH (const char, example, examples) {
        g_autoptr(Outcome) run = warpmark("sass --arch sm_90 %s", example);
        assert_exit(run, 0);
        assert_holds(run->out, " status\n");
        g_assert_null(strstr(run->out, "folded"));
    }
}

/* A compile worker that inherited the pipe to nvcc would hold it open, and the run would never end. */
static void test_pipes_are_not_inherited(void) {
    const char *script =
        "exec 3>&1; for fd in /proc/$PPID/fd/*; do [ $fd -ef /dev/fd/3 ] && grep flags /proc/$PPID/fdinfo/${fd##*/}; done; true";
    g_autofree char *output = NULL;
    g_assert_true(run_program(NULL, (const char *[]){"sh", "-c", script, NULL}, &output, NULL));
    g_assert_true(g_str_has_prefix(output, "flags:"));
    g_assert_cmpuint(strtoul(output + strlen("flags:"), NULL, 8) & O_CLOEXEC, ==, O_CLOEXEC);
}

static void test_list(void) {
    g_autoptr(Outcome) run = warpmark("list carry 'calibration/fp*'");
    assert_exit(run, 0);
    g_assert_true(
        g_regex_match_simple("carry/add.*compare.*ptx32.*fp32_fma.*fp64_fma", run->out, G_REGEX_DOTALL, 0));
    g_assert_null(strstr(run->out, "popc"));
}

/* uint64_t is another type under nvcc, which template deduction can notice. */
static void test_catalog_suits_nvcc(void) {
    if (lacks(NEED_NVCC))
        return;
    g_autoptr(Outcome) run =
        warpmark("list calibration carry multiply rintf directed_sqrt sincos --compiler nvcc");
    assert_exit(run, 0);
    assert_holds(run->out, "shoup");
}

static void test_metrics_of_a_chip(void) {
    if (lacks(NEED_CUPTI))
        return;
    g_autoptr(Outcome) run = warpmark("list --metrics --chip gh100 'sm__inst_executed_pipe_*'");
    assert_exit(run, 0);
    assert_holds(run->out, "sm__inst_executed_pipe_xu\t");
    g_assert_null(strstr(run->out, "lts__"));
    g_autoptr(Outcome) unknown = warpmark("list --metrics --chip GH10");
    assert_exit(unknown, 2);
    assert_holds(unknown->err, "nearest is 'GH100'");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(REFUSALS); i++) {
        g_autofree char *name = g_strconcat("/refuses/", REFUSALS[i].name, NULL);
        g_test_add_data_func(name, &REFUSALS[i], test_refusal);
    }
    g_test_add_func("/expressions/argument-types", test_argument_types);
    g_test_add_func("/files/as-people-save-them", test_files_as_people_save_them);
    g_test_add_func("/files/parameters", test_parameters);
    g_test_add_func("/files/standard-headers", test_standard_headers);
    g_test_add_func("/files/guide", test_guide);
    g_test_add_func("/cache/notices-headers", test_cache_notices_headers);
    g_test_add_func("/cache/serves-and-survives-damage", test_cache_serves_and_survives_damage);
    g_test_add_func("/programs/pipes-are-not-inherited", test_pipes_are_not_inherited);
    g_test_add_func("/list/patterns", test_list);
    g_test_add_func("/list/catalog-suits-nvcc", test_catalog_suits_nvcc);
    g_test_add_func("/list/metrics-of-a-chip", test_metrics_of_a_chip);
    return support_run();
}
