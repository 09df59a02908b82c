/* The file that -o names. While a run goes on, what it has finished is kept there, marked partial; but an
 * earlier file gives way only to a whole run, so beside one that is NAME.partial.json. */
#pragma once

#include "model/file.h"
#include "run/run.h"

typedef struct {
    char *path, *partial_path;
    bool wrote_partial;
} Output;

/* Fails, before the long work, if the file cannot be written or is not ours to replace. */
Output *output_open(const char *path, GError **error);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* A Checkpoint, whose context is the Output. */
void output_checkpoint(const Run *run, gpointer context);

bool output_save(Output *output, const ResultFile *file, GError **error);

/* The path with a mark before its .json. */
char *path_marked(const char *path, const char *mark);
