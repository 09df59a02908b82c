/* The card's own report of its clock, temperature and throttling, through NVML. It only reads. */
#pragma once

#include "gpu/records.h"

/* Finds the card by its PCI address, since NVML ignores CUDA_VISIBLE_DEVICES. Fills in the driver's version. */
bool sensors_open(const char *bus, char *driver, guint driver_size, GError **error);

/* `read` stays false unless sensors_open succeeded. */
Sensors sensors_read(void);
