/* The card's own report of its clock, temperature and throttling, through NVML. It only reads. */
#pragma once

#include "device/records.h"

/* Finds the card by its PCI address, since NVML ignores CUDA_VISIBLE_DEVICES. That is slow, so it goes on in a
 * thread of its own, which the other two wait for. */
void sensors_start(const char *bus);

const Conditions *sensors_conditions(void);

/* `read` stays false if there is no NVML. */
Sensors sensors_read(void);
