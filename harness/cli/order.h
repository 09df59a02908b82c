/* Checks the options, and turns them into an Order. */
#pragma once

#include "cli/options.h"

/* The order borrows from the options. */
bool order_read(Order *order, Goal goal, const Options *options, GError **error);
void order_clear(Order *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, order_clear)

enum { ALL_DEVICES = -1 };
bool device_read(const Options *options, int *device, GError **error);
