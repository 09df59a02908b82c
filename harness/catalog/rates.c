#include "catalog/rates.h"

#include "base/paths.h"

double documented_rate(const char *row, int arch, char **citation) {
    g_autoptr(GKeyFile) rates = g_key_file_new();
    g_autofree char *path = g_build_filename(paths_bench(), "rates.ini", NULL),
                    *column = g_strdup_printf("%d", arch);
    g_key_file_load_from_file(rates, path, G_KEY_FILE_NONE, NULL);
    /* A citation holds from its architecture up to the next one's. */
    *citation = NULL;
    for (int since = arch; since > 0 && !*citation; since--) {
        g_autofree char *key = g_strdup_printf("%d", since);
        *citation = g_key_file_get_string(rates, "citations", key, NULL);
    }
    return g_key_file_get_double(rates, row, column, NULL);
}
