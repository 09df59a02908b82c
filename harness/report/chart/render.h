/* Writes the charts' scripts and data to a folder, and has gnuplot draw them there. */
#pragma once

#include "report/chart/chart.h"

/* If gnuplot is missing or fails, `absent` says so, and that is no error. */
bool gallery_render(const Gallery *gallery, const Scratch *folder, GError **absent, GError **error);
