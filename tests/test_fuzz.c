/* Replays the kept inputs through the fuzz targets. A file's name starts with `good` if the parser must take
 * it, and with `bad` if it must refuse it. */
#include "fuzz/targets.h"
#include "support.h"

static void test_corpus(gconstpointer data) {
    const Target *target = data;
    g_autofree char *folder =
        g_build_filename(g_getenv("G_TEST_SRCDIR"), "tests", "fuzz", "corpus", target->name, NULL);
    g_autoptr(GPtrArray) names = folder_names(folder);
    g_assert_cmpuint(names->len, >, 0);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *text = get_file(path);
        g_test_message("%s", name);
        g_assert_true(g_str_has_prefix(name, target->run(text) ? "good" : "bad"));
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (const Target *target = TARGETS; target->name; target++) {
        g_autofree char *path = g_strconcat("/fuzz/", target->name, NULL);
        g_test_add_data_func(path, target, test_corpus);
    }
    return support_run();
}
