/* Checks the options, and turns them into a Request. */
#pragma once

#include "cli/options.h"

/* The request borrows from the options. `sass` asks the workers for the architecture of the GPU. */
bool request_read(Request *request, Goal goal, const Options *options, Workers *workers, GError **error);
void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

enum { ALL_DEVICES = -1 };
bool device_read(const Options *options, int *device, GError **error);
