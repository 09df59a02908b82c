#include "emit.h"
#include "rules.h"
#include "sample.h"
#include "trust.h"

#include <glib/gstdio.h>

/* The rest go to the catalog, most of whose variants are a single call. */
static const double CORPUS_SHARE = 0.75;

/* One benchmark file. */
typedef struct {
    const Origin *origin;
    const GPtrArray *subjects;
    GPtrArray *edits;
    char *stem;
    guint weeded;
    GError *error;
} Sheet;

typedef struct {
    const Options *options;
    const char *plain;
    GPtrArray *sheets;
} Press;

static void sheet_free(Sheet *sheet) {
    g_ptr_array_unref(sheet->edits);
    g_free(sheet->stem);
    g_clear_error(&sheet->error);
    g_free(sheet);
}

/* warpmark names a benchmark by its file alone, so that name says it all. */
static Sheet *sheet_add(GPtrArray *sheets, const Origin *origin, const GPtrArray *subjects, guint lone_number) {
    Sheet *sheet = g_new0(Sheet, 1);
    char *stem =
        lone_number ? g_strdup_printf("%s-alone%u", origin->name, lone_number) : g_strdup(origin->name);
    *sheet = (Sheet){origin, subjects, g_ptr_array_new(), g_strdelimit(stem, "/", '-')};
    g_ptr_array_add(sheets, sheet);
    return sheet;
}

static void add_sheets(GPtrArray *sheets, const Origin *origin, const GPtrArray *subjects,
                       const GPtrArray *chosen) {
    Sheet *shared = NULL;
    guint lone = 0;
    EACH (Edit, edit, chosen) {
        if (edit->subject->origin != origin)
            continue;
        if (!shared)
            shared = sheet_add(sheets, origin, subjects, 0);
        g_ptr_array_add((edit->alone ? sheet_add(sheets, origin, subjects, ++lone) : shared)->edits, edit);
    }
}

static char *sheet_path(const Sheet *sheet) {
    return g_strdup_printf("%s/%s.cu", sheet->origin->family, sheet->stem);
}

static bool save(const Options *options, const char *path, const char *text, GError **error) {
    g_autofree char *whole = g_build_filename(options->folder, path, NULL), *folder = g_path_get_dirname(whole);
    g_mkdir_with_parents(folder, 0777);
    return write_file(whole, text, -1, error);
}

static bool compiles(const Press *press, const Sheet *sheet, const GPtrArray *edits, GError **error) {
    const Options *options = press->options;
    g_autofree char *path = sheet_path(sheet), *text = emit(sheet->origin, edits, press->plain);
    return save(options, path, text, error) &&
           run_program(options->folder,
                       (const char *[]){options->warpmark, "list", "-D", PROBE_MACRO, path, NULL}, NULL, error);
}

/* Adds to `kept` those of `count` edits that compile, by halving. */
static void weed(const Press *press, const Sheet *sheet, guint first, guint count, GPtrArray *kept) {
    g_autoptr(GPtrArray) some = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(some, sheet->edits->pdata[first + i]);
    if (compiles(press, sheet, some, NULL)) {
        g_ptr_array_extend(kept, some, NULL, NULL);
    } else if (count > 1) {
        weed(press, sheet, first, count / 2, kept);
        weed(press, sheet, first + count / 2, count - count / 2, kept);
    }
}

static void print_sheet(guint index, gpointer data) {
    const Press *press = data;
    Sheet *sheet = press->sheets->pdata[index];
    if (compiles(press, sheet, sheet->edits, NULL))
        return;
    GPtrArray *kept = g_ptr_array_new();
    weed(press, sheet, 0, sheet->edits->len, kept);
    sheet->weeded = sheet->edits->len - kept->len;
    g_ptr_array_unref(sheet->edits);
    sheet->edits = kept;
    compiles(press, sheet, kept, &sheet->error);
}

static cJSON *add_variant(cJSON *variants, const Subject *subject, const char *name, const char *role,
                          const char *kind) {
    const Origin *origin = subject->origin;
    g_autofree char *full = origin->in_corpus
                                ? g_strdup(origin->name)
                                : g_strconcat(origin->name, "/", subject->variant, origin->point, NULL);
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "name", name);
    cJSON_AddStringToObject(entry, "subject", full);
    cJSON_AddStringToObject(entry, "role", role);
    cJSON_AddStringToObject(entry, "kind", kind);
    cJSON_AddItemToArray(variants, entry);
    return entry;
}

static cJSON *describe(const Sheet *sheet) {
    g_autofree char *path = sheet_path(sheet);
    cJSON *file = cJSON_CreateObject();
    cJSON_AddStringToObject(file, "name", sheet->origin->name);
    cJSON_AddStringToObject(file, "path", path);
    cJSON_AddStringToObject(file, "benchmark", sheet->stem);
    cJSON *variants = cJSON_AddArrayToObject(file, "variants");
    EACH (const Subject, subject, sheet->subjects)
        if (!lone_edit(sheet->edits))
            add_variant(variants, subject, subject->variant, "original", "original");
    for (guint i = 0; i < sheet->edits->len; i++) {
        const Edit *edit = sheet->edits->pdata[i];
        g_autofree char *name = emitted_name(sheet->edits, i), *before = edit_line_before(edit),
                        *after = edit_line_after(edit);
        cJSON *entry =
            add_variant(variants, edit->subject, name, edit->is_mutation ? "mutant" : "rewrite", edit->kind);
        cJSON_AddStringToObject(entry, "original", edit->subject->variant);
        cJSON_AddStringToObject(entry, "before", before);
        cJSON_AddStringToObject(entry, "after", after);
        cJSON_AddBoolToObject(entry, "shows_in_code", subject_shows_in_code(edit->subject, edit->part));
    }
    return file;
}

static char *save_manifest(const Options *options, const GPtrArray *sheets, GError **error) {
    g_autoptr(cJSON) manifest = cJSON_CreateObject();
    cJSON_AddNumberToObject(manifest, "seed", options->seed);
    cJSON *files = cJSON_AddArrayToObject(manifest, "files");
    guint mutants = 0, rewrites = 0, weeded = 0;
    EACH (const Sheet, sheet, sheets) {
        if (sheet->error)
            return FAIL_NULL(error, ERROR_INPUT, "%s: %s", sheet->origin->name, sheet->error->message);
        cJSON_AddItemToArray(files, describe(sheet));
        EACH (const Edit, edit, sheet->edits)
            ++*(edit->is_mutation ? &mutants : &rewrites);
        weeded += sheet->weeded;
    }
    g_autofree char *text = cJSON_Print(manifest);
    return save(options, MANIFEST, text, error)
               ? g_strdup_printf("%u mutants and %u rewrites in %u files; %u more did not compile\n", mutants,
                                 rewrites, sheets->len, weeded)
               : NULL;
}

static bool save_references(const Options *options, const GPtrArray *origins, GError **error) {
    const char *family = "";
    EACH (const Origin, origin, origins) {
        if (g_str_equal(family, origin->family))
            continue;
        family = origin->family;
        g_autofree char *path = g_build_filename(family, "reference.c", NULL),
                        *text = origin_reference(origin, options->tree, error);
        if (!text || !save(options, path, text, error))
            return false;
    }
    return true;
}

/* `edits` takes those of the corpus or of the catalog, and `chosen` its share of them. */
static void choose(const GPtrArray *by_origin, bool in_corpus, const Rule *rules, int count, GRand *random,
                   GPtrArray *edits, GPtrArray *chosen) {
    GPtrArray *found = edits_new();
    EACH (const GPtrArray, subjects, by_origin)
        EACH (const Subject, subject, subjects)
            if (subject->origin->in_corpus == in_corpus)
                edits_find(subject, rules, rules == MUTATIONS, found);
    guint share = (guint)(CORPUS_SHARE * count);
    g_ptr_array_extend_and_steal(chosen, sample(found, in_corpus ? share : (guint)count - share, random));
    g_ptr_array_extend_and_steal(edits, found);
}

/* Results for other variants of the same names would mislead. */
static void forget_results(const Options *options) {
    g_autofree char *report = g_build_filename(options->folder, REPORT, NULL);
    g_unlink(report);
    scratch_free(g_build_filename(options->folder, RESULTS, NULL));
}

char *prepare(const Options *options, GError **error) {
    g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
    g_autoptr(GPtrArray) origins = origins_read(options->tree, random, error);
    g_autofree char *plain = origins ? read_flat(options->tree, "tests/trust/plain.cuh", error) : NULL;
    if (!plain || !run_program(NULL, (const char *[]){options->warpmark, "--version", NULL}, NULL, error) ||
        !save_references(options, origins, error))
        return NULL;
    forget_results(options);

    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                         edits = edits_new(), chosen = g_ptr_array_new(),
                         sheets = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_free);
    EACH (const Origin, origin, origins)
        g_ptr_array_add(subjects, subjects_of(origin));
    for (int in_corpus = 0; in_corpus < 2; in_corpus++) {
        choose(subjects, in_corpus, MUTATIONS, options->mutants, random, edits, chosen);
        choose(subjects, in_corpus, REWRITES, options->rewrites, random, edits, chosen);
    }
    for (guint i = 0; i < origins->len; i++)
        add_sheets(sheets, origins->pdata[i], subjects->pdata[i], chosen);
    parallel_for(sheets->len, print_sheet, &(Press){options, plain, sheets});
    return save_manifest(options, sheets, error);
}
