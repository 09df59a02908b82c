/* Under the name libcupti.so.13, the fake library refuses everything as it would an ordinary user. */
#if __has_include(<cupti_range_profiler.h>)
#include "device/cupti.h"

CUptiResult refuse(void) { return CUPTI_ERROR_INSUFFICIENT_PRIVILEGES; }

#define ALIAS(function)                                                                                        \
    __asm__(".globl " #function "\n.type " #function ", %function\n.set " #function ", refuse");
CUPTI(ALIAS)
#endif
