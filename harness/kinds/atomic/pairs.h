/* Times pairs of launches of wm::contend, each from fresh cells, in the worker. */
#pragma once

#include "kinds/atomic/launch.h"

typedef struct {
    guint rounds, trips;
} LaunchLength;

typedef enum { BY_EVENTS, BY_CYCLES, BY_BOTH } PairTimer;

/* What the second launch takes more than the first is the time of the trips that it adds. */
typedef struct {
    LaunchLength brief, full;
    PairTimer timer;
    AtomicForm form;
    double expected_seconds; /* of both; 0 if that is not known */
} PairPlan;

/* An empty launch, and one in which each thread does its operations once. */
#define WHOLE_LAUNCH ((PairPlan){{0, 0}, {1, 1}, BY_EVENTS, FORM_FRESH})

static inline guint pair_trips(const PairPlan *plan) {
    return plan->full.rounds * plan->full.trips - plan->brief.rounds * plan->brief.trips;
}

/* The differences. What the plan's timer does not give follows from the card's clock. */
typedef struct {
    double seconds, cycles;
} PairTime;

/* At up to SAMPLES placements, from number `first` on. */
void pairs_time(const Contender *contender, const PairPlan *plan, guint first, guint count, PairTime *times);

/* The seconds at placement 0. The table stays as the second launch left it. */
double pair_seconds(const Contender *contender, PairPlan plan);

/* The SMs that the last launch ran on, after a call of either. */
guint pairs_sms(const Contender *contender);
