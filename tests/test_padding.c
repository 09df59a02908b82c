/* The NOPs that Maxwell and Pascal put before an EXIT are no part of an operation. */
#include "audit/sass.h"
#include "support.h"

static void test_not_counted(void) {
    g_autoptr(Listing) listing =
        listing_parse("0028  LDS R0, [R2]\n0030  NOP\n0038  POPC R0, R0\n0048  STS [R2], R0\n"
                      "0050  NOP\n0058  NOP\n0068  EXIT\n0070  BRA 0x70\n",
                      true);
    g_assert_cmpint(listing->loaded.total, ==, 5);
    g_assert_cmpint(tally_count(&listing->whole, "NOP"), ==, 1);
    assert_holds(listing->text, "0058  NOP\n");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/sass/padding-is-not-counted", test_not_counted);
    return support_run();
}
