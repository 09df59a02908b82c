/* In the worker: takes many inputs through the GPU in brief launches, for as long as a budget allows. */
#pragma once

#include "device/driver.h"
#include "kinds/function/abi.h"

typedef struct {
    guint64 inputs;
    guint most_at_once;
    double seconds;
} Course;

typedef enum {
    STRETCH_DONE,
    STRETCH_LAST,    /* it is done, and there is no more to learn */
    STRETCH_TOO_LONG /* it is to be taken again in parts */
} StretchEnd;

/* Returns how many inputs were done. Each stretch but the last is whole blocks. */
guint64 in_stretches(Gpu *gpu, Course course, StretchEnd (*take)(gpointer context, guint64 first, guint count),
                     gpointer context);

/* Threads that fill the GPU, or that give one to each input. */
Grid stretch_grid(const Gpu *gpu, CUfunction function, guint count);
