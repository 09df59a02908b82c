/* The benchmarks to be changed, each as one text that includes no header of the tree but warpmark's own. */
#pragma once

#include "syntax.h"

typedef struct {
    char *name;   /* such as corpus/bits/morton or catalog/carry/add */
    char *point;  /* the value of each parameter that had several, as " op=Add bits=64" */
    char *family; /* the folder that it shares with its reference.c */
    Unit *unit;
    GPtrArray *left_out; /* the names of variants that are known to be wrong */
    bool in_corpus;
} Origin;

/* Of Origin: the corpus, then the catalog at points drawn from `random`. `tree` is the source tree. */
GPtrArray *origins_read(const char *tree, GRand *random, GError **error);

/* The reference.c that goes with it. */
char *origin_reference(const Origin *origin, const char *tree, GError **error);

/* A file of the tree, with the headers that it includes in quotes written out. */
char *read_flat(const char *tree, const char *path, GError **error);
