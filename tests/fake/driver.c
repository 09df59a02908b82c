/* A stand-in for libcuda.so.1 that runs no GPU code. It plays a card with four SMs at 1 GHz, on which every
 * variant adds one to a 32-bit operand, and every trip of a loop takes 20,000 cycles. A variant's name can ask
 * for trouble: `faults`, `hangs`, `dies` or `lies`, or in its timed loop `lingers` or `stalls`. So can
 * FAKE_CUDA: `broken`, `stub`, `two`, `shared` for a card that something else has half the time, `drifting` for
 * loops whose first three trips are a tenth faster, `uneven` or `starved` for a first SM that is 0.4% or 40%
 * slower, or `stumbling` for one launch that is interrupted. FAKE_CARD, such as `52 12080`, sets the
 * architecture and the driver's version. */
#include "fake.h"
#include "kinds/function/abi.h"

#include <cuda.h>
#include <elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#undef cuEventElapsedTime
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum { LAUNCH_CYCLES = 7000, TRIP_CYCLES = 20000 };

struct CUmod_st {
    char trouble[8];
};

struct CUfunc_st {
    struct CUmod_st module;
    char name[32];
};

struct CUevent_st {
    wm_u64 cycle;
};

static wm_u64 now = 1;
static CUresult sticky;

double fake_warp_trips, fake_cycles;

static int card(int field) {
    const char *chosen = getenv("FAKE_CARD");
    char *rest = NULL;
    long arch = strtol(chosen ? chosen : "75 13000", &rest, 10);
    return (int)(field ? strtol(rest, NULL, 10) : arch);
}

bool mode(const char *name) {
    const char *chosen = getenv("FAKE_CUDA");
    return chosen && strcmp(chosen, name) == 0;
}

CUresult cuInit(unsigned Flags) {
    return mode("broken") ? CUDA_ERROR_UNKNOWN : mode("stub") ? CUDA_ERROR_STUB_LIBRARY : CUDA_SUCCESS;
}
CUresult cuDriverGetVersion(int *driverVersion) { return *driverVersion = card(1), CUDA_SUCCESS; }
CUresult cuGetErrorName(CUresult error, const char **pStr) {
    return *pStr = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS" : "CUDA_ERROR_UNKNOWN",
           CUDA_SUCCESS;
}
CUresult cuGetErrorString(CUresult error, const char **pStr) {
    return *pStr = "a staged failure", CUDA_SUCCESS;
}
CUresult cuDeviceGetCount(int *count) { return *count = mode("two") ? 2 : 1, CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { return *device = ordinal, CUDA_SUCCESS; }
CUresult cuDeviceGetName(char *name, int len, CUdevice dev) {
    return snprintf(name, (size_t)len, "Fake %d", dev), CUDA_SUCCESS;
}
CUresult cuDeviceGetPCIBusId(char *pciBusId, int len, CUdevice dev) {
    return snprintf(pciBusId, (size_t)len, "ffff:ff:1f.0"), CUDA_SUCCESS;
}
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev) { return *bytes = 1 << 30, CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev) { return CUDA_SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext ctx) { return CUDA_SUCCESS; }
CUresult cuCtxSynchronize(void) { return sticky; }
CUresult cuModuleUnload(CUmodule hmod) { return CUDA_SUCCESS; }
CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value) { return CUDA_SUCCESS; }
CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize) {
    return *dptr = (CUdeviceptr)calloc(1, bytesize), sticky;
}
CUresult cuMemFree(CUdeviceptr dptr) { return free((void *)dptr), sticky; }
CUresult cuMemAllocHost(void **pp, size_t bytesize) { return *pp = malloc(bytesize), sticky; }
CUresult cuMemFreeHost(void *p) { return free(p), sticky; }
CUresult cuMemsetD8(CUdeviceptr dstDevice, unsigned char uc, size_t N) {
    return memset((void *)dstDevice, uc, N), sticky;
}
CUresult cuMemcpyHtoD(CUdeviceptr dstDevice, const void *srcHost, size_t ByteCount) {
    return memcpy((void *)dstDevice, srcHost, ByteCount), sticky;
}
CUresult cuMemcpyDtoH(void *dstHost, CUdeviceptr srcDevice, size_t ByteCount) {
    return memcpy(dstHost, (void *)srcDevice, ByteCount), sticky;
}
CUresult cuEventCreate(CUevent *phEvent, unsigned Flags) {
    return *phEvent = calloc(1, sizeof **phEvent), sticky;
}
CUresult cuEventRecord(CUevent hEvent, CUstream hStream) { return hEvent->cycle = now, sticky; }
CUresult cuEventElapsedTime(float *pMilliseconds, CUevent hStart, CUevent hEnd) {
    return *pMilliseconds = (float)(hEnd->cycle - hStart->cycle) / 1e6F, sticky;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
    switch (attrib) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *pi = card(0) / 10; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *pi = card(0) % 10; break;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *pi = SMS; break;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: *pi = 1024; break;
    case CU_DEVICE_ATTRIBUTE_CLOCK_RATE: *pi = 600000; break; /* the card boosts well past this */
    default: *pi = 65536;
    }
    return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
    static const char *const troubles[] = {"faults", "hangs", "dies", "lies", "lingers", "stalls"};
    const Elf64_Ehdr *header = image;
    *module = calloc(1, sizeof **module);
    for (size_t i = 0; i < sizeof troubles / sizeof *troubles; i++) {
        char symbol[32];
        int length = snprintf(symbol, sizeof symbol, "wm_variant_%s", troubles[i]);
        bool is_cubin = memcmp(image, ELFMAG, SELFMAG) == 0;
        if (memmem(image, is_cubin ? header->e_shoff : strlen(image), symbol, (size_t)length))
            snprintf((*module)->trouble, sizeof(*module)->trouble, "%s", troubles[i]);
    }
    return sticky;
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name) {
    *hfunc = calloc(1, sizeof **hfunc);
    (*hfunc)->module = *hmod;
    snprintf((*hfunc)->name, sizeof(*hfunc)->name, "%s", name);
    return sticky;
}

static void check(const char *trouble, const WmCheckArgs *args, unsigned threads) {
    if (strcmp(trouble, "faults") == 0)
        sticky = CUDA_ERROR_ILLEGAL_ADDRESS;
    if (strcmp(trouble, "hangs") == 0)
        sleep(8);
    if (strcmp(trouble, "dies") == 0)
        _exit(1);
    for (unsigned i = 0; i < threads; i++) {
        wm_u64 x = ((const wm_u64 *)args->rows)[i];
        ((wm_u64 *)args->results)[i] = strcmp(trouble, "lies") == 0 && x == 7 ? 0 : (wm_u32)(x + 1);
    }
}

static void leave(const char *name) {
    FILE *file = fopen("leaving", "w");
    fprintf(file, "%d", getpid());
    fclose(file);
    rename("leaving", name);
}

static void delay(const char *trouble) {
    static bool has_lingered;
    if (strcmp(trouble, "lingers") == 0 && !has_lingered)
        has_lingered = sleep(1) == 0;
    if (strcmp(trouble, "stalls") == 0) {
        leave("stalled");
        sleep(20);
        leave("outlived");
    }
}

static void loop(const char *trouble, const WmLoopArgs *args, unsigned blocks, unsigned warps) {
    delay(trouble);
    wm_u64 start = now + LAUNCH_CYCLES;
    wm_u64 cycles = 500 + (wm_u64)args->trips * TRIP_CYCLES;
    cycles -= mode("drifting") ? (args->trips < 3 ? args->trips : 3) * TRIP_CYCLES / 10 : 0;
    static bool clock_known, has_stumbled;
    if (mode("stumbling") && clock_known && !has_stumbled && args->trips > 1) {
        has_stumbled = true;
        cycles += 100000;
    }
    now = start + cycles + cycles * (mode("uneven") ? 4 : mode("starved") ? 400 : 0) / 1000;
    for (unsigned i = 0; i < blocks * warps; i++)
        ((WmStamp *)args->stamps)[i] = (WmStamp){start, i < warps ? now : start + cycles, i / warps};
    fake_warp_trips = (double)args->trips * blocks * warps;
    fake_cycles = (double)(now - start);
    /* Trouble begins after the long launches that find the clock, with the next loop's first trip. */
    static bool saw_long;
    saw_long |= fake_cycles > 5e6;
    clock_known |= saw_long && args->trips == 1;
    now += mode("shared") && clock_known ? now - start : 0;
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ, unsigned sharedMemBytes,
                        CUstream hStream, void **kernelParams, void **extra) {
    if (strcmp(f->name, "wm_check") == 0)
        check(f->module.trouble, kernelParams[0], gridDimX * blockDimX);
    else if (strcmp(f->name, "wm_long") == 0 || strcmp(f->name, "wm_short") == 0)
        loop(f->module.trouble, kernelParams[0], gridDimX, blockDimX / WM_WARP);
    return CUDA_SUCCESS;
}
