/* Under the name libnvidia-ml.so.1, the fake library reports a card that is too hot and has a second process.
 */
#ifdef HAVE_NVML_H
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nvml.h>
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

nvmlReturn_t nvmlInit_v2(void) { return NVML_SUCCESS; }
const char *nvmlErrorString(nvmlReturn_t result) { return "a staged failure"; }
nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned length) {
    return snprintf(version, length, "0.0"), NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *pciBusId, nvmlDevice_t *device) {
    return *device = (nvmlDevice_t)device, NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *clock) {
    return *clock = 1000, NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensorType,
                                      unsigned *temp) {
    return *temp = 95, NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device,
                                                       unsigned long long *clocksThrottleReasons) {
    return *clocksThrottleReasons = nvmlClocksThrottleReasonSwThermalSlowdown, NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceGetComputeRunningProcesses(nvmlDevice_t device, unsigned *infoCount,
                                                  nvmlProcessInfo_v1_t *infos) {
    return *infoCount = 2, NVML_ERROR_INSUFFICIENT_SIZE;
}
#endif
