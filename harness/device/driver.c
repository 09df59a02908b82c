#include "device/driver.h"

#include "base/child.h"
#include "base/library.h"
#include "device/variables.h"

#include <string.h>

/* CUDA 13's header renames this to a symbol that older drivers lack. */
#undef cuEventElapsedTime
CUresult CUDAAPI cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);

// clang-format off
#define DRIVER(X) \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorName) X(cuGetErrorString) X(cuDeviceGetCount) X(cuDeviceGet) \
    X(cuDeviceGetName) X(cuDeviceGetAttribute) X(cuDeviceTotalMem) X(cuDeviceGetPCIBusId) \
    X(cuDevicePrimaryCtxRetain) X(cuCtxSetCurrent) X(cuCtxSynchronize) X(cuModuleLoadData) X(cuModuleUnload) \
    X(cuModuleGetFunction) X(cuFuncSetAttribute) X(cuMemAlloc) X(cuMemFree) X(cuMemsetD8) X(cuMemcpyHtoD) \
    X(cuMemAllocHost) X(cuMemFreeHost) X(cuMemcpyDtoH) X(cuLaunchKernel) X(cuEventCreate) X(cuEventRecord) X(cuEventElapsedTime)
// clang-format on
#define ENTRY(function) SYMBOL(cu, function)

static struct { DRIVER(SYMBOL_FIELD) } cu;

/* The driver holds about four times a module's size. */
enum { MODULE_BYTES = 24 << 20 };

enum { MOST_COPIES = 256, COPIES_BYTES = 512 << 20 };

static void note_failure(Gpu *gpu, CUresult result, const char *call) {
    if (result == CUDA_SUCCESS)
        return;
    const char *name = NULL, *text = NULL;
    cu.cuGetErrorName(result, &name);
    cu.cuGetErrorString(result, &text);
    g_set_error(&gpu->error, WM_ERROR, ERROR_FAILED, "%s (%s, from %s)", text ? text : "unknown error",
                name ? name : "?", call);
    /* After a kernel's fault no call brings the process back, and a fresh one costs little. */
    gpu->lost = true;
}

#define CALL(gpu, function, ...)                                                                               \
    note_failure(gpu, (gpu)->error ? CUDA_SUCCESS : cu.function(__VA_ARGS__), #function)

static int attribute(Gpu *gpu, CUdevice_attribute which) {
    int value = 0;
    CALL(gpu, cuDeviceGetAttribute, &value, which, gpu->device);
    return value;
}

static void describe(Gpu *gpu) {
    DeviceInfo *info = &gpu->info;
    size_t memory = 0;
    CALL(gpu, cuDriverGetVersion, &info->driver_api);
    CALL(gpu, cuDeviceGetName, info->name, sizeof info->name, gpu->device);
    CALL(gpu, cuDeviceGetPCIBusId, gpu->bus, sizeof gpu->bus, gpu->device);
    CALL(gpu, cuDeviceTotalMem, &memory, gpu->device);
    info->memory_bytes = (double)memory;
    info->arch = 10 * attribute(gpu, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                 attribute(gpu, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    info->sms = attribute(gpu, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    info->threads_per_sm = attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
    info->shared_per_sm = attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
    info->shared_per_block =
        attribute(gpu, info->arch >= 70 ? CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
                                        : CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
    info->nominal_clock_hz = 1e3 * attribute(gpu, CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
}

void gpu_open(Gpu *gpu, int index) {
    g_autoptr(GError) cause = NULL;
    gpu->index = index;
    bool loaded = library_load("libcuda.so.1", (Symbol[]){DRIVER(ENTRY){0}}, &cause);
    CUresult started = loaded ? cu.cuInit(0) : CUDA_SUCCESS;
    if ((!loaded && g_str_has_prefix(cause->message, "libcuda.so.1: cannot open")) ||
        started == CUDA_ERROR_STUB_LIBRARY) {
        g_set_error(&gpu->error, WM_ERROR, ERROR_NO_DRIVER,
                    "no NVIDIA driver is installed (libcuda.so.1); `warpmark sass` needs none");
        return;
    }
    gpu->error = g_steal_pointer(&cause);
    note_failure(gpu, started, "cuInit");
    CALL(gpu, cuDeviceGetCount, &gpu->info.count);
    if (!gpu->error && index >= gpu->info.count)
        g_set_error(&gpu->error, WM_ERROR, ERROR_INPUT,
                    "there is no device %d: the %d visible are numbered from 0", index, gpu->info.count);
    CALL(gpu, cuDeviceGet, &gpu->device, index);
    describe(gpu);
}

static void unload(gpointer module) { cu.cuModuleUnload(module); }

void gpu_activate(Gpu *gpu) {
    gpu->modules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unload);
    CALL(gpu, cuDevicePrimaryCtxRetain, &gpu->context, gpu->device);
    CALL(gpu, cuCtxSetCurrent, gpu->context);
    for (guint i = 0; i < EVENTS; i++)
        CALL(gpu, cuEventCreate, &gpu->event[i], CU_EVENT_DEFAULT);
    if (gpu->error) {
        gpu->error->code = ERROR_MACHINE;
        g_prefix_error(&gpu->error, "the NVIDIA driver failed: ");
    }
}

void gpu_still_busy(Gpu *gpu) {
    if (g_get_monotonic_time() - gpu->last_word < G_USEC_PER_SEC / 20)
        return;
    gpu->last_word = g_get_monotonic_time();
    frame_send(PARENT_SOCKET, &(Reply){.busy = true}, sizeof(Reply));
}

void gpu_fail(Gpu *gpu, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gpu->error = gpu->error ? gpu->error : g_error_new_valist(WM_ERROR, (gint)code, format, arguments);
    va_end(arguments);
}

static CUfunction function_in(Gpu *gpu, const Module *module, const char *name, guint copy) {
    g_autofree char *key = g_strdup_printf("%s %u", module->key, copy);
    CUmodule loaded = g_hash_table_lookup(gpu->modules, key);
    if (!loaded) {
        CALL(gpu, cuModuleLoadData, &loaded, module->image.data);
        gpu->module_bytes += module->image.size;
        gpu->variable_bytes += module_variable_bytes(module);
        if (loaded)
            g_hash_table_insert(gpu->modules, g_steal_pointer(&key), loaded);
    }
    CUfunction function = NULL;
    CALL(gpu, cuModuleGetFunction, &function, loaded, name);
    return function;
}

CUfunction gpu_function(Gpu *gpu, const Module *module, const char *name) {
    return function_in(gpu, module, name, 0);
}

static gsize room_for_copies(const Gpu *gpu) { return MIN(COPIES_BYTES, (gsize)gpu->info.memory_bytes / 16); }

CUfunction gpu_function_copy(Gpu *gpu, const Module *module, const char *name, guint number) {
    const gsize bytes = module_variable_bytes(module);
    return function_in(gpu, module, name,
                       bytes ? number % (guint)CLAMP(room_for_copies(gpu) / bytes, 1, MOST_COPIES) : 0);
}

void gpu_trim_modules(Gpu *gpu) {
    if ((double)gpu->module_bytes <= MIN(MODULE_BYTES, gpu->info.memory_bytes / 32) &&
        gpu->variable_bytes <= 2 * room_for_copies(gpu))
        return;
    g_hash_table_remove_all(gpu->modules);
    gpu->module_bytes = gpu->variable_bytes = 0;
}

void gpu_allow_shared(Gpu *gpu, CUfunction function, guint bytes) {
    if (gpu->info.arch >= 70)
        CALL(gpu, cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)bytes);
}

CUdeviceptr gpu_buffer(Gpu *gpu, BufferId id, gsize size) {
    if (size > gpu->buffer[id].size) {
        if (gpu->buffer[id].size)
            CALL(gpu, cuMemFree, gpu->buffer[id].address);
        gpu->buffer[id].size = MAX(size, 2 << 20);
        CALL(gpu, cuMemAlloc, &gpu->buffer[id].address, gpu->buffer[id].size);
    }
    return gpu->buffer[id].address;
}

CUdeviceptr gpu_filled(Gpu *gpu, BufferId id, gsize size, guint8 byte) {
    CUdeviceptr address = gpu_buffer(gpu, id, size);
    CALL(gpu, cuMemsetD8, address, byte, size);
    return address;
}

CUdeviceptr gpu_upload(Gpu *gpu, BufferId id, gconstpointer data, gsize size) {
    CUdeviceptr address = gpu_buffer(gpu, id, size);
    CALL(gpu, cuMemcpyHtoD, address, data, size);
    return address;
}

void gpu_download(Gpu *gpu, gpointer data, BufferId id, gsize size) {
    CALL(gpu, cuMemcpyDtoH, data, gpu->buffer[id].address, size);
    if (gpu->error)
        memset(data, 0, size);
}

/* A set of samples leaves a megabyte of stamps, which comes several times as fast into pinned memory. */
const WmStamp *gpu_stamps(Gpu *gpu, gsize count) {
    gsize size = gpu->buffer[BUFFER_STAMPS].size;
    if (size > gpu->pinned_size) {
        if (gpu->pinned_size)
            CALL(gpu, cuMemFreeHost, gpu->pinned);
        CALL(gpu, cuMemAllocHost, (void **)&gpu->pinned, gpu->pinned_size = size);
    }
    CALL(gpu, cuMemcpyDtoH, gpu->pinned, gpu->buffer[BUFFER_STAMPS].address, count * sizeof(WmStamp));
    return gpu->error ? NULL : gpu->pinned;
}

void gpu_launch(Gpu *gpu, Grid grid, gpointer arguments) {
    CALL(gpu, cuLaunchKernel, grid.function, grid.blocks, 1, 1, grid.threads, 1, 1, grid.shared_bytes, NULL,
         &arguments, NULL);
}

void gpu_wait(Gpu *gpu) { note_failure(gpu, gpu->error ? CUDA_SUCCESS : cu.cuCtxSynchronize(), "a kernel"); }
void gpu_mark(Gpu *gpu, guint event) { CALL(gpu, cuEventRecord, gpu->event[event], NULL); }

double gpu_seconds(Gpu *gpu, guint from_event, guint to_event) {
    float milliseconds = 0;
    CALL(gpu, cuEventElapsedTime, &milliseconds, gpu->event[from_event], gpu->event[to_event]);
    return 1e-3 * milliseconds;
}
