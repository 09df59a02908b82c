/* Puts a finished report in its folder, without harm to anything else there. A manifest holds the name and the
 * checksum of each file that a report wrote, and only such a file, unchanged, is ever replaced or deleted. */
#pragma once

#include "base/base.h"

/* Makes the folder if need be, and a private one inside it to write the report in. */
Scratch *folder_stage(const char *folder, GError **error);

bool stage_put(const Scratch *stage, const char *name, const char *text, GError **error);

/* A file of plots/: the scripts that charts share, and the page's style and behaviour. */
char *read_asset(const char *name, GError **error);

/* Moves all the staged files into the folder, or none if any would replace a stranger. An earlier report's
 * other files go, so that no stale chart lies among the new. */
bool folder_publish(const char *folder, const Scratch *stage, GError **error);
