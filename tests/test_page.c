/* A report's page in a browser. */
#include "cases/made_up.h"

/* The page, followed by a script that uses it, after Chromium has run both. */
static char *page_after_use(const char *path) {
    g_autofree char *page = get_file(path), *here = g_get_current_dir(), *dom = NULL,
                    *script_path =
                        g_build_filename(g_getenv("G_TEST_SRCDIR"), "tests", "cases", "use_page.js", NULL),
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
    g_autofree char *browser = g_find_program_in_path("chromium");
    if (!browser) {
        g_test_skip("this machine has no chromium");
        return;
    }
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
    g_autofree char *dom = page_after_use("page/index.html");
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

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/page/filter-and-sorting", test_filter_and_sorting);
    return support_run();
}
