/* Every statement is held to its kind's table, and one that is refused is named by the user's file and line. */
#include "support.h"

/* Each of these takes two lines. */
#define FUNCTION "__device__ int f(int x, int y) { return x * y; }\nWM_VARIANT(f)\n"
#define REAL "__device__ float f(float x) { return x * x; }\nWM_VARIANT(f)\n"
#define MEMORY "__device__ int f(int *p, int v) { return atomicAdd(p, v); }\nWM_VARIANT(f)\n"
#define APPROXIMATION                                                                                          \
    "__device__ float f(float x) { return x * x; } __device__ double exact(double x) { return x * x; }\n"      \
    "WM_VARIANT(f) WM_EXACT_VALUE(exact) WM_REFERENCE(reference)\n"
#define OF_TYPES(types) "WM_TYPE_PARAM(T, " types ")\n__device__ T f(T x) { return x * x; } WM_VARIANT(f)\n"

typedef struct {
    const char *name, *text;
    const char *message; /* what follows the file's name; NULL if it must be accepted */
    const char *command; /* NULL for `list` */
} Example;

static const Example EXAMPLES[] = {
    {"capped",
     "#include <warpmark.cuh>\n\nWM_VECTOR(\"2 -> 6\")\n\n__device__ unsigned triple(unsigned x) { return x + 1; }\n"
     "WM_VARIANT(triple)\nWM_MAX_ADDRESSES(triple, 16)\n",
     "7: WM_MAX_ADDRESSES does not apply to a pure function; it is for a memory operation"},
    {"shared-table",
     "#include <warpmark.cuh>\n__shared__ unsigned t[256];\n"
     "__device__ void fill() { for (int i = threadIdx.x; i < 256; i += blockDim.x) t[i] = i * i; __syncthreads(); }\n"
     "__device__ unsigned lut(unsigned x) { return t[x & 255]; }\nWM_VARIANT(lut)\nWM_BEGIN(lut, fill)\n"
     "WM_VECTOR(\"3 -> 9\")\n",
     "6: WM_BEGIN does not apply to a pure function"},

    {"kind/mixed", FUNCTION "__device__ void g(int *p, int v) { *p = v; }\nWM_VARIANT(g)",
     "4: g is a memory operation, and f is a pure function"},
    {"kind/false-condition", FUNCTION "WM_STATE_IF(WM_OWN, , false, \"\")",
     "3: WM_OWN does not apply to a pure function\n"},
    {"kind/all-skipped", "WM_SKIPPED(f, \"why\")\nWM_SWEEP(addresses, 1, 2)\nWM_MAX_ADDRESSES(f, 2)"},
    {"kind/all-skipped-bad-number", "WM_SKIPPED(f, \"why\")\nWM_MAX_ADDRESSES(f, 0)",
     "2: WM_MAX_ADDRESSES takes"},

    {"variant/none", "WM_KNOWN_WRONG(f, \"why\")", " has no variant"},
    {"variant/false-condition", FUNCTION "WM_SKIP_IF(ff, false, \"why\")",
     "3: unknown variant 'ff'; the nearest is 'f'"},
    {"variant/all-skipped", "WM_SKIPPED(f, \"why\")\nWM_MAX_ADDRESSES(ff, 2)", "2: unknown variant 'ff'"},
    {"variant/skipped-too", FUNCTION "WM_SKIPPED(f, \"why\")", "3: f is a variant here"},
    {"variant/of-a-skipped-one", FUNCTION "WM_SKIPPED(g, \"why\")\nWM_WITHIN(g, \"1 ulp\")"},
    {"variant/stated-later", "WM_KNOWN_WRONG(f, \"why\")\n" FUNCTION},
    {"variant/no-function", "WM_STATE(WM_VARIANT, f, \"\")", "1: WM_VARIANT names no function"},
    {"variant/other-types", FUNCTION "__device__ int g(int x) { return x; }\nWM_VARIANT(g)",
     "4: f and g differ in the types"},

    {"idle/own-vector", FUNCTION "WM_EXACT_ON(f, \"a=1..2\")\nWM_OWN_VECTOR(f, \"5, 5 -> 25\")",
     "4: the vector '5, 5 -> 25' lies outside the variant's domain"},
    {"idle/out-of-range", FUNCTION "WM_EXACT_ON(f, \"a=1..2\")\nWM_OUT_OF_RANGE(\"junk\")",
     "4: 'junk' is not 2 inputs"},
    {"idle/first-range", FUNCTION "WM_DOMAIN(\"a=1..2, a=5..6\")",
     "3: in the domain 'a=1..2, a=5..6': a has two ranges"},

    {"repeated/title", FUNCTION "WM_BENCHMARK(\"a\")\nWM_BENCHMARK(\"b\")",
     "4: WM_BENCHMARK is stated already, at own.cu:3"},
    {"repeated/for-another-variant",
     FUNCTION "WM_VARIANT_AS(g, f)\nWM_WITHIN(f, \"1 ulp\")\nWM_WITHIN(g, \"2 ulp\")"},
    {"repeated/skipped", "WM_SKIPPED(f, \"a\")\nWM_SKIPPED(f, \"b\")", "2: WM_SKIPPED for f is stated already"},

    {"param/opt", FUNCTION "WM_PARAM(opt, 1, 2)", "3: results already have a parameter 'opt'"},
    {"param/arch", FUNCTION "WM_TYPE_PARAM(arch, int)", "3: results already have a parameter 'arch'"},
    {"param/chosen-by-the-harness", MEMORY "WM_PARAM(threads, 1)",
     "3: results already have a parameter 'threads'"},
    {"param/of-another-kind", FUNCTION "WM_PARAM(threads, 1)"},
    {"param/hides-a-launch-parameter", FUNCTION "WM_PARAM(warps, 64)"},
    {"param/empty-value", FUNCTION "WM_PARAM(n, 1, )", "3: n has an empty value"},
    {"param/value-twice", FUNCTION "WM_PARAM(n, 1, 2, 1)", "3: n has an empty value, or the same one twice"},
    {"param/long-name", FUNCTION "WM_PARAM(a_name_of_more_than_thirty_one_bytes, 1)",
     "3: the parameter a_name_of_more_than_thirty_one_bytes is too long"},

    {"sweep/unknown", MEMORY "WM_SWEEP(adresses, 1)",
     "3: unknown parameter 'adresses'; the nearest is 'addresses'"},
    {"sweep/of-another-kind", FUNCTION "WM_SWEEP(addresses, 1)", "3: unknown parameter 'addresses'"},
    {"sweep/own-parameter", FUNCTION "WM_PARAM(n, 1)\nWM_SWEEP(n, 2)", "4: n is the benchmark's own parameter"},
    {"sweep/no-value", FUNCTION "WM_SWEEP(warps)", "3: warps has an empty value"},
    {"sweep/zero", FUNCTION "WM_SWEEP(warps, 1, 0)", "3: warps is a number from 1 to 32, not '0'"},
    {"sweep/too-large", FUNCTION "WM_SWEEP(warps, 33)", "3: warps is a number from 1 to 32, not '33'"},
    {"sweep/displaced", FUNCTION "WM_SWEEP(warps, 33)", "3: warps is a number", "list --set warps=1"},
    {"sweep/word", MEMORY "WM_SWEEP(space, local)", "3: space is one of global, shared, not 'local'"},
    {"sweep/part-of-a-warp", MEMORY "WM_SWEEP(addresses, 2)\nWM_SWEEP(threads, 32, 33)",
     "4: threads fill whole warps"},
    {"sweep/part-of-a-cell", MEMORY "WM_SWEEP(stride, 6)\nWM_SWEEP(addresses, 2)", "3: stride is in bytes"},
    {"sweep/contradiction", MEMORY "WM_SWEEP(threads, 32)\nWM_SWEEP(sms, 2)",
     "4: sms runs 256 threads on each SM"},

    {"number/fraction-of-ops", FUNCTION "WM_OPS_PER_CALL(2.5)",
     "3: WM_OPS_PER_CALL takes a whole number from 1 to 1000000, not 2.5"},
    {"number/no-ops", FUNCTION "WM_OPS_PER_CALL(0)",
     "3: WM_OPS_PER_CALL takes a whole number from 1 to 1000000, not 0"},
    {"number/too-many-ops", FUNCTION "WM_OPS_PER_CALL(1e7)", "3: WM_OPS_PER_CALL takes"},
    {"number/for-one-parameter", FUNCTION "WM_PARAM(n, 2, 1)\nWM_OPS_PER_CALL(n / 2)",
     "4: WM_OPS_PER_CALL takes"},
    {"number/negative-turns", FUNCTION "WM_PEAK(\"imad\", -1)", "3: WM_PEAK takes a number above 0"},
    {"number/fraction-of-turns", FUNCTION "WM_PEAK(\"imad\", 0.5)"},
    {"number/no-addresses", MEMORY "WM_MAX_ADDRESSES(f, 0)", "3: WM_MAX_ADDRESSES takes a whole number"},
    {"unit/peak", FUNCTION "WM_PEAK(\"imadd\", 8)", "3: unknown unit 'imadd'; the nearest is 'imad'"},
    {"unit/documented", FUNCTION "WM_DOCUMENTED_RATE(\"pop\")", "3: unknown unit 'pop'; the nearest is 'popc'"},

    {"operands/count", FUNCTION "WM_OPERANDS(\"x\")", "3: WM_OPERANDS names 1 operands, and f takes 2"},
    {"operands/same", FUNCTION "WM_OPERANDS(\"x, x\")", "3: the operand 'x' needs a name of its own"},
    {"operands/empty", FUNCTION "WM_OPERANDS(\"x,\")", "3: the operand '' needs a name of its own"},
    {"domain/operand", MEMORY "WM_DOMAIN(\"valeu=1..2\")",
     "3: in the domain 'valeu=1..2': unknown operand 'valeu'; the nearest is 'value'"},
    {"domain/backwards", FUNCTION "WM_TIMED_DOMAIN(\"a=2..1\")", "3: in the domain 'a=2..1': 2 is above 1"},
    {"domain/timed-outside", FUNCTION "WM_DOMAIN(\"a=1..2\")\nWM_TIMED_DOMAIN(\"a=3..4\")",
     "4: WM_TIMED_DOMAIN lies outside"},
    {"domain/exact-outside", FUNCTION "WM_DOMAIN(\"a=1..2\")\nWM_EXACT_ON(f, \"a=3..4\")",
     "4: WM_EXACT_ON lies outside"},
    {"domain/exact-outside-the-option", FUNCTION "WM_EXACT_ON(f, \"a=3..4\")", NULL, "verify --domain a=1..2"},
    {"fixed/operand", FUNCTION "WM_FIXED(\"c\")", "3: unknown operand 'c'"},
    {"fixed/all", FUNCTION "WM_FIXED(\"a, b\")", "3: WM_FIXED must leave one operand free"},

    {"tolerance/no-unit", REAL "WM_TOLERANCE(\"2\")", "3: the tolerance '2'"},
    {"tolerance/displaced", REAL "WM_TOLERANCE(\"2\")\nWM_WITHIN(f, \"1 ulp\")", "3: the tolerance '2'"},
    {"tolerance/relative-on-integers", FUNCTION "WM_TOLERANCE(\"1e-3 relative\")",
     "3: in '1e-3 relative', a relative tolerance does not apply to integers"},
    {"tolerance/own-relative-on-integers", FUNCTION "WM_WITHIN(f, \"1 absolute or 0.1 relative\")",
     "3: in '1 absolute or 0.1 relative'"},
    {"tolerance/every-type-is-whole", OF_TYPES("int, long") "WM_TOLERANCE(\"1e-3 relative\")",
     "3: in '1e-3 relative'"},
    {"tolerance/one-type-has-a-use", OF_TYPES("int, float") "WM_TOLERANCE(\"1e-3 relative\")"},
    {"tolerance/that-type-is-left-out", OF_TYPES("int, float") "WM_TOLERANCE(\"1e-3 relative\")", NULL,
     "list --set T=int"},
    {"tolerance/launch-is-set", FUNCTION "WM_TOLERANCE(\"1e-3 relative\")", "3: in '1e-3 relative'",
     "list --set warps=1"},
    {"tolerance/wide",
     "struct Wide { unsigned limb[4]; };\n__device__ Wide f(Wide x) { return x; } WM_VARIANT(f)\nWM_TOLERANCE(\"1 ulp\")",
     "3: the tolerance '1 ulp' does not apply"},
    {"tolerance/option-serves-other-files", "__device__ int f(int x) { return x + 1; }\nWM_VARIANT(f)", NULL,
     "verify --tolerance '0.1 relative'"},

    {"vector/no-result", FUNCTION "WM_VECTOR(\"1, 2\")",
     "3: the vector '1, 2' is not inputs, '->' and a result"},
    {"vector/count", FUNCTION "WM_VECTOR(\"1 -> 2\")", "3: '1 ' is not 2 inputs"},
    {"vector/value", FUNCTION "WM_OWN_VECTOR(f, \"1, 2 -> 2.5\")", "3: '2.5' is not an integer"},
    {"vector/outside", FUNCTION "WM_DOMAIN(\"a=1..2\")\nWM_VECTOR(\"3, 1 -> 3\")",
     "4: the vector '3, 1 -> 3' lies outside the benchmark's domain"},
    {"vector/outside-one-variant",
     FUNCTION "WM_VARIANT_AS(g, f)\nWM_EXACT_ON(g, \"a=1..2\")\nWM_VECTOR(\"3, 1 -> 3\")"},
    {"vector/outside-the-option",
     "__device__ int f(int x) { return x + 1; }\nWM_VARIANT(f)\nWM_VECTOR(\"3 -> 4\")", NULL,
     "verify --domain a=1..2"},
    {"vector/for-another-type", OF_TYPES("int, float") "WM_VECTOR_IF(T(0.5) > 0, \"0.5 -> 0.25\")"},
    {"out-of-range/count", FUNCTION "WM_OUT_OF_RANGE(\"1, 2; 3\")", "3: ' 3' is not 2 inputs"},
    {"out-of-range/limit", REAL "WM_OUT_OF_RANGE(\"1; 2; 3; 4; 5; 6; 7; 8; 9\")", "3: the limit is 8 inputs"},

    {"steps/prepare", FUNCTION "__device__ auto g(int x) { return wm::operands(x, x); }\nWM_PREPARE(f, g)",
     "4: the prepare step of f must take as many operands"},
    {"gpu-reference/types", FUNCTION "__device__ float g(int x, int y) { return x; }\nWM_GPU_REFERENCE(g)",
     "4: WM_GPU_REFERENCE takes a pure function of the variants' own types"},
    {"exact-value/integers", FUNCTION "WM_EXACT_VALUE(f)", "3: WM_EXACT_VALUE is for functions from floats"},
    {"exact-value/no-reference", REAL "WM_EXACT_VALUE(f)", "3: WM_EXACT_VALUE needs a WM_REFERENCE"},
    {"exact-value/own-reference", APPROXIMATION "WM_OWN_REFERENCE(f, other)\nWM_BOUND(f, \"1\", wm::ulps<1>)",
     "4: WM_BOUND does not apply to a variant with a reference of its own"}};

static void expect(const char *text, const char *message, const char *command) {
    put_file("own.cu", text);
    g_autoptr(Outcome) run = warpmark("%s own.cu", command ? command : "list");
    assert_exit(run, message ? 2 : 0);
    if (!message) {
        assert_holds(run->out, "  f");
        return;
    }
    g_autofree char *placed = g_strconcat("warpmark: own.cu", *message == ' ' ? "" : ":", message, NULL);
    assert_holds(run->err, placed);
    g_assert_cmpstr(run->out, ==, "");
}

static void test_example(gconstpointer data) {
    const Example *example = data;
    expect(example->text, example->message, example->command);
}

enum {
    FUNCTIONS = 1,
    APPROXIMATIONS = 2,
    MEMORY_OPERATIONS = 4,
    PURE = FUNCTIONS | APPROXIMATIONS,
    EVERY = PURE | MEMORY_OPERATIONS
};

/* Lines 1 and 2 of a benchmark of each kind. The operands are always `a` and `b`, or `old` and `value`. */
#define PARTS                                                                                                               \
    "__device__ float g(float a, float b) { return a * b; } __device__ double exact(double a, double b) { return a * b; } " \
    "__device__ void valid(float &, float &) {} __device__ auto same(float a, float b) { return wm::operands(a, b); } "     \
    "__device__ float last(float r, float, float) { return r; } __device__ void step(wm::Table<float>) {} "                 \
    "__device__ float h(float *p, float v) { return atomicAdd(p, v); }\n"
static const struct {
    guint kind;
    const char *description, *text, *operand;
} KINDS[] = {{FUNCTIONS, "a pure function", PARTS "WM_VARIANT_AS(f, g)\n", "b"},
             {APPROXIMATIONS, "a function with a WM_EXACT_VALUE",
              PARTS "WM_VARIANT_AS(f, g) WM_EXACT_VALUE(exact) WM_REFERENCE(r)\n", "b"},
             {MEMORY_OPERATIONS, "a memory operation", PARTS "WM_VARIANT_AS(f, h)\n", "value"}};

/* What comes of stating it twice. */
typedef enum { REFUSED, ALLOWED, REDEFINED /* so the compiler refuses */ } Twice;

/* In its arguments, @ stands for a variant and $ for an operand. */
typedef struct {
    const char *macro, *arguments;
    guint kinds;
    Twice twice;
} Use;

static const Use USES[] = {{"WM_BENCHMARK", "\"title\"", EVERY},
                           {"WM_OPERANDS", "\"x, y\"", EVERY},
                           {"WM_DOMAIN", "\"$=1..2\"", EVERY, ALLOWED},
                           {"WM_TIMED_DOMAIN", "\"$=1..2\"", EVERY, ALLOWED},
                           {"WM_TIMED_DOMAIN_IF", "true, \"$=1..2\"", EVERY, ALLOWED},
                           {"WM_TOLERANCE", "\"2 ulp\"", EVERY},
                           {"WM_VECTOR", "\"2, 2 -> 4\"", EVERY, ALLOWED},
                           {"WM_VECTOR_IF", "true, \"2, 2 -> 4\"", EVERY, ALLOWED},
                           {"WM_REFERENCE", "r, \"-lm\"", EVERY},
                           {"WM_GPU_REFERENCE", "g", FUNCTIONS, REDEFINED},
                           {"WM_EXACT_VALUE", "exact", PURE, REDEFINED},
                           {"WM_OUT_OF_RANGE", "\"nan, 1\"", PURE},
                           {"WM_PARAM", "n, 1, 2", EVERY, REDEFINED},
                           {"WM_TYPE_PARAM", "T, int, float", EVERY},
                           {"WM_CONSTRAIN", "valid", EVERY, REDEFINED},
                           {"WM_FIXED", "\"$\"", PURE},
                           {"WM_PEAK", "\"imad\", 8", EVERY},
                           {"WM_DOCUMENTED_RATE", "\"imad\"", EVERY},
                           {"WM_OPS_PER_CALL", "2", EVERY},
                           {"WM_KNOWN_WRONG", "@, \"why\"", EVERY},
                           {"WM_EXACT_ON", "@, \"$=1..2\"", EVERY, ALLOWED},
                           {"WM_WITHIN", "@, \"2 ulp\"", EVERY},
                           {"WM_BOUND", "@, \"2 ULP\", wm::ulps<2>", APPROXIMATIONS, REDEFINED},
                           {"WM_FLAGS", "@, \"--use_fast_math\"", EVERY},
                           {"WM_MISFOLDED", "@, \"why\"", PURE},
                           {"WM_OWN_REFERENCE", "@, other", EVERY},
                           {"WM_OWN_VECTOR", "@, \"2, 2 -> 4\"", EVERY, ALLOWED},
                           {"WM_SKIP_IF", "@, true, \"why\"", EVERY, ALLOWED},
                           {"WM_PREPARE", "@, same", PURE, REDEFINED},
                           {"WM_FINISH", "@, last", PURE, REDEFINED},
                           {"WM_BEGIN", "@, step", MEMORY_OPERATIONS, REDEFINED},
                           {"WM_FLUSH", "@, step", MEMORY_OPERATIONS, REDEFINED},
                           {"WM_COLLECT", "@, step", MEMORY_OPERATIONS, REDEFINED},
                           {"WM_MAX_ADDRESSES", "@, 16", MEMORY_OPERATIONS}};

static char *benchmark_with(const Use *use, gsize kind, const char *variant, int times) {
    GString *text = g_string_new(KINDS[kind].text);
    while (times-- > 0)
        g_string_append_printf(text, "%s(%s)\n", use->macro, use->arguments);
    g_string_replace(text, "@", variant, 0);
    g_string_replace(text, "$", KINDS[kind].operand, 0);
    return g_string_free(text, FALSE);
}

static void check_misuses(const Use *use, gsize kind) {
    g_autofree char *twice = benchmark_with(use, kind, "f", 2), *misspelt = benchmark_with(use, kind, "ff", 1);
    if (strchr(use->arguments, '@'))
        expect(misspelt, "3: unknown variant 'ff'; the nearest is 'f'", NULL);
    put_file("own.cu", twice);
    g_autoptr(Outcome) run = warpmark("list own.cu");
    assert_exit(run, use->twice == ALLOWED ? 0 : 2);
    if (use->twice == REDEFINED)
        assert_holds(run->err, "own.cu(4): error");
    if (use->twice == REFUSED)
        g_assert_true(g_regex_match_simple("own.cu:4: WM_.* is stated already, at own.cu:3\n", run->err, 0, 0));
}

static void test_use(gconstpointer data) {
    const Use *use = data;
    for (gsize kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        /* The approximation has these already, and the first makes one of a function. */
        if (strstr(KINDS[kind].text, use->macro) ||
            (KINDS[kind].kind == FUNCTIONS && g_str_equal(use->macro, "WM_EXACT_VALUE")))
            continue;
        g_autofree char *text = benchmark_with(use, kind, "f", 1),
                        *refusal = g_strdup_printf("3: %s does not apply to %s; it is for ", use->macro,
                                                   KINDS[kind].description);
        expect(text, use->kinds & KINDS[kind].kind ? NULL : refusal, NULL);
        if (use->kinds & KINDS[kind].kind)
            check_misuses(use, kind);
    }
}

static void test_in_a_header(void) {
    put_file("shared.cuh", "\nWM_OPS_PER_CALL(0)\n");
    put_file("own.cu", "#include \"shared.cuh\"\n" FUNCTION);
    for (int nvcc = 0; nvcc <= 1 && !(nvcc && lacks(NEED_NVCC)); nvcc++) {
        g_autoptr(Outcome) run = warpmark("list own.cu --compiler %s", nvcc ? "nvcc" : "nvrtc");
        assert_exit(run, 2);
        assert_holds(run->err, "shared.cuh:2: WM_OPS_PER_CALL takes");
    }
}

static void test_option_is_not_blamed_on_the_file(void) {
    put_file("own.cu", MEMORY "WM_SWEEP(threads, 32)\nWM_SWEEP(addresses, 2)\n");
    g_autoptr(Outcome) run = warpmark("list own.cu --set threads=33");
    assert_exit(run, 2);
    assert_holds(run->err, "warpmark: threads fill whole warps");
}

static void assert_16_and_32(const char *values, const char *options) {
    g_autofree char *text = g_strdup_printf(
        "WM_PARAM(n, %s)\n__device__ unsigned f(unsigned x) { return __popc(x ^ n); }\nWM_VARIANT(f)\n",
        values);
    put_file("own.cu", text);
    g_autoptr(Outcome) run = warpmark("sass --arch sm_90 own.cu %s -o out.json", options);
    assert_exit(run, 0);
    g_assert_cmpint(cJSON_GetArraySize(results_of(run)), ==, 2);
    g_assert_cmpfloat(named_number(run->file, "results.0.params", "n"), ==, 16);
    g_assert_cmpfloat(named_number(run->file, "results.1.params", "n"), ==, 32);
    assert_holds(sass_of(run, result_with(run, "f", "n=16", NULL)), " 0x10,");
    assert_holds(sass_of(run, result_with(run, "f", "n=32", NULL)), " 0x20,");
}

static void test_values_are_evaluated(void) {
    if (lacks(NEED_NVDISASM))
        return;
    assert_16_and_32("1 << 4, 1 << 5", "");
    assert_16_and_32("1", "--set 'n=1<<4,2^5'");
    assert_16_and_32("16, 1 << 5, 4 * 4, 32", "");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    use_fakes();
    for (const Example *example = EXAMPLES; example < EXAMPLES + G_N_ELEMENTS(EXAMPLES); example++) {
        g_autofree char *path = g_strconcat("/statements/", example->name, NULL);
        g_test_add_data_func(path, example, test_example);
    }
    for (const Use *use = USES; use < USES + G_N_ELEMENTS(USES); use++) {
        g_autofree char *path = g_strconcat("/statements/in-each-kind/", use->macro, NULL);
        g_test_add_data_func(path, use, test_use);
    }
    g_test_add_func("/statements/in-a-header", test_in_a_header);
    g_test_add_func("/statements/option-is-not-blamed-on-the-file", test_option_is_not_blamed_on_the_file);
    g_test_add_func("/statements/values-are-evaluated", test_values_are_evaluated);
    return support_run();
}
