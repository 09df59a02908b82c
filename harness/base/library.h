/* Loads one of NVIDIA's libraries at run time, from a list of its symbols:
 *
 *     #define SYMBOLS(X) X(cuInit) X(cuLaunchKernel)
 *     struct { SYMBOLS(SYMBOL_FIELD) } table;
 *     library_load(path, (Symbol[]){SYMBOLS(ENTRY) {0}}, error);   where ENTRY(f) is SYMBOL(table, f)
 *
 * Each pointer has the type that the library's own header gives it. The library stays loaded. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *name;
    void **address;
    bool optional;
} Symbol;

#define SYMBOL_FIELD(function) __typeof__(function) *function;
#define SYMBOL(table, function) {G_STRINGIFY(function), (void **)&(table).function, false},
#define OPTIONAL_SYMBOL(table, function) {G_STRINGIFY(function), (void **)&(table).function, true},

bool library_load(const char *path, const Symbol *symbols, GError **error);
