#include "cli/hunt.h"

#include "cli/commands.h"
#include "report/ranking.h"

#include <errno.h>
#include <stdio.h>

static bool write_new(const char *stem, const char *text, GError **error) {
    for (int n = 1;; n++) {
        g_autofree char *name = g_strdup_printf("%s-%d.cu", stem, n);
        FILE *stream = fopen(name, "wx");
        if (!stream && errno == EEXIST)
            continue;
        bool written = stream && fputs(text, stream) >= 0;
        if (!stream || fclose(stream) != 0 || !written)
            return FAIL(error, ERROR_INPUT, "cannot write %s: %s", name, g_strerror(errno));
        say("wrote %s, a program that shows the fault by itself", name);
        return true;
    }
}

bool hunt_report(const Run *run, const ResultFile *file, GError **error) {
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sections = sections_of(file);
    for (guint i = 0; i < file->results->len; i++)
        g_hash_table_insert(cases, file->results->pdata[i], run->cases->pdata[i]);
    EACH (const Section, section, sections)
        EACH (const Result, result, section->results) {
            g_autofree char *right_in = builds_that_are_right(section, result);
            const CaseRecords *records = g_hash_table_lookup(cases, result);
            const Kind *kind = records->c->benchmark->kind;
            g_autofree char *text = right_in && kind->reproducer ? kind->reproducer(records, right_in) : NULL,
                            *stem = g_strconcat("wrong-", records->c->variant->symbol, NULL);
            if (text && !write_new(stem, text, error))
                return false;
        }
    return true;
}
