#include "../../bench/atomics/reference.c" // NOLINT(bugprone-suspicious-include)
