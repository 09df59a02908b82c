#include "base/library.h"

#include <dlfcn.h>

bool library_load(const char *path, const Symbol *symbols, GError **error) {
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return FAIL(error, ERROR_MACHINE, "%s", dlerror());
    for (const Symbol *symbol = symbols; symbol->name; symbol++) {
        *symbol->address = dlsym(library, symbol->name);
        if (!*symbol->address && !symbol->optional)
            return FAIL(error, ERROR_MACHINE, "%s has no function %s", path, symbol->name);
    }
    return true;
}
