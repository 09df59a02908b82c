/* Chooses a timed loop's values and threads, by launching it and looking at the cells that it leaves. */
#pragma once

#include "kinds/atomic/launch.h"

/* In the course of one launch from fresh cells. */
typedef enum {
    CELLS_CHANGE,
    CELLS_SETTLE, /* as those of a maximum must */
    CELLS_STALL   /* they saturate or absorb, and no values that may be used prevent it */
} CellFate;

typedef struct {
    CellFate cells;
    double launch_seconds; /* of WHOLE_LAUNCH */
    guint sms;             /* that it ran on */
} Workload;

/* Gives the contender one of the feeds, and its threads, and loads it. */
Workload workload_choose(const Serial *serial, const GArray *feeds, Contender *contender);

/* Whether the cells that the last launch left at placement 0 have mostly stopped changing. */
bool workload_has_stalled(const Serial *serial, const Contender *contender);
