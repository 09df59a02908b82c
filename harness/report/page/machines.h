/* The end of a report: what the figures were taken on, and how. */
#pragma once

#include "report/page/document.h"

void machines_write(Document *document, const Collection *collection);
