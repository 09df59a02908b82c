/* Runs nvdisasm, behind the cache. */
#pragma once

#include "compile/binary.h"

/* Gives a Listing to each audited kernel of the binaries. nvdisasm costs the same few tenths of a second for
 * one kernel or a hundred, so their code is laid end to end and read as raw instructions. `absent` says if an
 * architecture has no disassembler, or if one failed, and only that is false. */
bool disassemble_all(const GPtrArray *binaries, GError **absent);
