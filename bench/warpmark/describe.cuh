// The authoring header, with each statement leaving its constant in the PTX.
#define WM_DESCRIBE
#include <warpmark.cuh>
