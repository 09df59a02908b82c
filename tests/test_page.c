/* A report's page in a browser. */
#include "cases/made_up.h"

/* The page, followed by a script that uses it, after Chromium has run both. */
static char *page_after_use(const char *path, const char *script_name) {
    g_autofree char *page = get_file(path), *here = g_get_current_dir(), *dom = NULL,
                    *script_path =
                        g_build_filename(g_getenv("G_TEST_SRCDIR"), "tests", "cases", script_name, NULL),
                    *script = get_file(script_path),
                    *both = g_strconcat(page, "<script>", script, "</script>", NULL),
                    *profile = g_strconcat("--user-data-dir=", here, "/profile", NULL);
    put_file("used.html", both);
    g_autoptr(GError) error = NULL;
    /* Its sandbox refuses to start as root, which CI often is. */
    run_program(NULL,
                (const char *[]){"chromium", "--headless", "--no-sandbox", "--disable-gpu",
                                 "--disable-background-networking", profile, "--dump-dom", "used.html", NULL},
                &dom, &error);
    g_assert_no_error(error);
    return g_steal_pointer(&dom);
}

static void test_filter_and_sorting(void) {
    if (lacks(NEED_CHROMIUM))
        return;
    cJSON *file = card("Card");
    add(file, "f/first", "ten", 10, "'throughput_is_lower_bound': true, 'code': 0");
    add(file, "f/first", "none", 0, "'status': 'folded', 'reason': 'why'");
    add(file, "f/first", "nine", 9, "");
    add(file, "f/first", "hundred", 100, "");
    add(file, "g/second", "v", 1, "'params': {'bits': 64}");
    add(file, "g/second", "v", 2, "'params': {'bits': 128}");
    cJSON_AddItemToObject(
        file, "code",
        parse("[{'source_text': 'int ten(int a_name_that_is_long_enough_to_be_wider_than_a_phone);'}]"));
    save(file, "page.json");
    g_autoptr(Outcome) run = warpmark("report page.json -o page");
    g_assert_cmpint(run->status, !=, 2);
    g_autofree char *dom = page_after_use("page/index.html", "use_page.js");
    const char *const seen[] = {"op/clk/SM ascending: nine ten hundred none;",
                                "op/clk/SM descending: hundred ten nine none;",
                                "variant ascending: hundred nine none ten;",
                                "'SECOND': g/second ();",
                                "'first nine': f/first (nine);",
                                "'bits=128': g/second ();",
                                "'nothing':  ();",
                                "'': f/first,g/second (hundred nine none ten);",
                                "overflow: false;",
                                "selected: int ten("};
    for (gsize i = 0; i < G_N_ELEMENTS(seen); i++)
        assert_holds(dom, seen[i]);
}

static void save_crowd(int gpu) {
    cJSON *file = card("A GPU with a long name");
    for (int v = 0; v < 40; v++) {
        g_autofree char *variant = g_strdup_printf(
            "%s%d",
            v % 7 ? "v" : "__fmaf_rn(x, 1.4426950408889634f, WWW) * exp2f(fminf(fmaxf(x, -126.0f), 127.0f)) + ",
            v);
        add(file, "forty", variant, 0.001 * (v + 1) * (gpu + 1),
            "'instructions_per_op': 123, 'peak_ops_per_clock_per_sm': 0.3");
        for (int n = 1; n <= 1 << 20; n <<= 10) {
            g_autofree char *keys = g_strdup_printf("'params': {'n': %d}", n);
            add(file, "swept", variant, (double)n * (v + gpu + 1), keys);
        }
    }
    add(file, "two", "a", 1,
        "'title': 'A title that is much too long for one line of a narrow chart, and so must be broken, WITH SOME WIDE LETTERS'");
    add(file, "two", "b", 12345, "'status': 'known_wrong'");
    g_autofree char *path = g_strdup_printf("%d.json", gpu);
    save(file, path);
}

static void test_labels_are_clear(void) {
    if (lacks(NEED_CHROMIUM) || lacks(NEED_GNUPLOT))
        return;
    g_autoptr(GString) dozen = g_string_new(NULL);
    for (int gpu = 0; gpu < 12; gpu++) {
        save_crowd(gpu);
        g_string_append_printf(dozen, " %d.json", gpu);
    }
    const char *const operands[] = {"0.json", dozen->str,
                                    "@/tests/cases/released.json @/results/published/gtx680.json"};
    for (gsize i = 0; i < G_N_ELEMENTS(operands); i++) {
        expect_exit(0, "report %s -o crowd", operands[i]);
        g_autofree char *dom = page_after_use("crowd/index.html", "check_labels.js");
        assert_holds(dom, "faults: none");
        g_assert_null(strstr(dom, "labels: 0;"));
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/page/filter-and-sorting", test_filter_and_sorting);
    g_test_add_func("/page/labels-are-clear", test_labels_are_clear);
    return support_run();
}
