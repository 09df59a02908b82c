/* What a report says, in order: findings, each family's charts and tables, then machines and method. */
#pragma once

#include "report/page/document.h"

/* Appends the body. `notice`, unless it is NULL, stands at the top. */
void page_write(Document *document, const Collection *collection, const Gallery *gallery, const char *notice);
