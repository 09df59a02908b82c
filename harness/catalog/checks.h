/* Reads how a variant is to be verified: its domains, tolerance or bound, references and vectors. */
#pragma once

#include "catalog/benchmark.h"

/* The variant's signature must have been read. */
bool checks_read(const Benchmark *benchmark, const Overrides *overrides, Variant *variant, GError **error);
