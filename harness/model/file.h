/* Result files on disk. This folder is the only one that knows JSON. */
#pragma once

#include "model/result.h"

enum { RESULTS_FORMAT = 1 };

bool result_file_save(const ResultFile *file, const char *path, GError **error);

/* Checks what every reader relies on. Beyond that, a member of the wrong type reads as absent, and an unknown
 * one is passed over. Parameters and other named members come sorted, since tools reorder keys. */
ResultFile *result_file_load(const char *path, GError **error);
