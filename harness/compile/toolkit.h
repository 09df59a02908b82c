/* Finds the parts of the CUDA Toolkit, which may lie in different folders. Loads none of them. Paths live as
 * long as the process; NULL means that the part was not found. */
#pragma once

#include "base/base.h"

/* Searches these folders, if there are any, before all others. */
bool toolkit_prefer(char *const *folders, GError **error);

/* The first NVRTC that can compile for an architecture (90 for sm_90), or for any if that is 0. */
const char *toolkit_nvrtc(int arch);
int toolkit_nvrtc_major(const char *library);

/* The headers, such as cuda_fp16.h, that belong with an NVRTC. */
const char *toolkit_include(const char *library);

const char *toolkit_nvcc(void);
const char *toolkit_nvdisasm(void);
const char *toolkit_cupti(void);

/* Changes when the file does, for cache keys. */
char *toolkit_identity(const char *path);

#define NVRTC_REMEDY "install the CUDA Toolkit, or run ./bootstrap; --toolkit DIR names one"
#define NVDISASM_REMEDY "it comes with the CUDA Toolkit, or conda-forge's cuda-nvdisasm"
#define CUPTI_REMEDY "CUPTI 12.6 or later comes with the CUDA Toolkit, or conda-forge's cuda-cupti-dev"
#define NVML_REMEDY                                                                                            \
    "the library comes with the driver, and nvml.h with the CUDA Toolkit or conda-forge's cuda-nvml-dev"
