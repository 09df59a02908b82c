/* build-aux/check-structure passes this tree, and finds each fault that is planted in a small one. */
#include "support.h"

/* It has all that looks like a fault and is none. */
static const char *const SOUND[][2] = {
    {"base/base.h",
     "#include <glib.h>\ntypedef struct {\n    int size;\n} Buffer;\ntypedef void (*Task)(int index);\n"},
    {"values/value.h", "#include \"base/base.h\"\ntypedef enum { LOW, HIGH } End;\ntypedef char Name[SIZE];\n"},
    {"model/file.h",
     "#include <cJSON.h>\ntypedef struct Kind Kind;\nconst ResultKind UNKNOWN_KIND = {.name = \"\"};\n"},
    {"kinds/kind.h",
     "#include \"model/file.h\"\ntypedef struct Kind Kind;\nstruct Kind {\n    int size;\n};\n"},
    {"kinds/table.c", "#include \"kinds/kind.h\"\nROW(ROUND_KIND)\n"},
    {"kinds/common/abi.h", "#include \"kinds/kind.h\"\n"},
    {"kinds/round/round.h", "#include \"../common/abi.h\"\nconst Kind ROUND_KIND = {&ROUND_RESULTS};\n"
                            "const ResultKind ROUND_RESULTS = {\n    .name = \"round\"};\n"},
    {"run/run.h",
     "#include \"kinds/kind.h\"\n/* typedef int Buffer;\n#include \"cli/main.h\" */\n"
     "char quote = '\"', *text = \"typedef int End;\"; // ROUND_KIND\nKind *kind = &UNKNOWN_KIND;\n"},
    {"report/table.h", "#include \"model/file.h\"\n"},
    {"report/chart/chart.h", "#include \"report/table.h\"\n"},
    {"report/page/page.h", "#include \"report/chart/chart.h\"\n"},
    {"cli/main.h", "#include \"report/page/page.h\"\n#include \"run/run.h\"\n"}};

typedef struct {
    const char *name, *file, *text, *complaint;
} Fault;

static const Fault FAULTS[] = {
    {"cycle-of-two", "report/a.c", "#include \"report/chart/chart.h\"",
     "report/ includes report/chart/, which leads back"},
    {"cycle-of-three", "report/a.c", "#include \"page/page.h\"",
     "report/ includes report/page/, which leads back"},
    {"cycle-of-kinds", "kinds/common/a.cuh", "#include \"../round/round.h\"",
     "kinds/common/ includes kinds/round/, which"},
    {"order", "values/a.c", "#include \"model/file.h\"", "values/ includes model/file.h, against the order"},
    {"order-in-brackets", "values/a.c", " # include <model/file.h>",
     "values/ includes model/file.h, against the order"},
    {"order-by-dots", "values/a.c", "#include \"../model/file.h\"",
     "values/ includes model/file.h, against the order"},
    {"folder-without-a-place", "misc/a.c", "int a;", "it is in none of the folders"},
    {"report-reads-a-run", "report/page/a.c", "#include \"run/run.h\"", "report/ includes run/run.h"},
    {"report-reads-values", "report/a.c", "#include \"values/value.h\"", "report/ includes values/value.h"},
    {"json", "cli/a.c", "cJSON *tree;", "only model/ may name cJSON"},
    {"header-of-a-kind", "run/a.c", "#include \"kinds/round/round.h\"", "it includes kinds/round/round.h"},
    {"header-of-a-kind-in-kinds", "kinds/a.c", "#include \"common/abi.h\"", "it includes kinds/common/abi.h"},
    {"descriptor", "run/a.c", "bool is = kind == &ROUND_KIND;", "it names ROUND_KIND"},
    {"descriptor-in-kinds", "kinds/a.c", "bool is = kind == &ROUND_KIND;", "it names ROUND_KIND"},
    {"result-kind", "report/a.c", "bool is = kind == &ROUND_RESULTS;", "it names ROUND_RESULTS"},
    {"name-of-a-kind", "report/a.c", "bool is = g_str_equal(kind->name, \"round\");", "it names \"round\""},
    {"struct-twice", "run/a.c", "typedef struct {\n    void (*free)(void);\n} Buffer;",
     "the type Buffer is defined already"},
    {"enum-twice", "values/z.c", "typedef int End;", "the type End is defined already"},
    {"array-twice", "values/z.c", "typedef union Both { int a; } Name;", "the type Name is defined already"},
    {"function-twice", "run/a.c", "typedef Buffer *(*Task)(End end);", "the type Task is defined already"},
    {"tag-twice", "run/a.c", "typedef struct { int a; } Kind;", "the type Kind is defined already"}};

static bool is_sound(const char *tree, GError **error) {
    g_autofree char *script = g_build_filename(g_getenv("G_TEST_SRCDIR"), "build-aux", "check-structure", NULL);
    return run_program(NULL, (const char *[]){script, tree, NULL}, NULL, error);
}

static void put_source(const char *tree, const char *file, const char *text) {
    g_autofree char *path = g_build_filename(tree, "harness", file, NULL);
    put_file(path, text);
}

static void test_fault(gconstpointer data) {
    const Fault *fault = data;
    g_autoptr(GError) error = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(SOUND); i++)
        put_source(fault->name, SOUND[i][0], SOUND[i][1]);
    is_sound(fault->name, &error);
    g_assert_no_error(error);
    put_source(fault->name, fault->file, fault->text);
    g_assert_false(is_sound(fault->name, &error));
    g_autofree char *line = g_strdup_printf("harness/%s:1: %s", fault->file, fault->complaint);
    assert_holds(error->message, line);
}

static void test_this_tree(void) {
    g_autoptr(GError) error = NULL;
    is_sound(NULL, &error);
    g_assert_no_error(error);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/structure/this-tree", test_this_tree);
    for (const Fault *fault = FAULTS; fault < FAULTS + G_N_ELEMENTS(FAULTS); fault++) {
        g_autofree char *path = g_strconcat("/structure/planted/", fault->name, NULL);
        g_test_add_data_func(path, fault, test_fault);
    }
    return support_run();
}
