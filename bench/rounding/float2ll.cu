#include "directed.cuh"

WM_BENCHMARK("Convert a float to long long, in each direction")
WM_OPERANDS("x")
WM_DOMAIN("x=-2^63..0x1.fffffep62")
WM_OUT_OF_RANGE("nan; 1e19; -1e19")
WM_REFERENCE(rounding_float2ll)
WM_GPU_REFERENCE(integer_by_bits<mode, long long>)
WM_VECTOR_IF(mode == rn, "-2.5 -> -2")
WM_VECTOR_IF(mode == rz, "-2.5 -> -2")
WM_VECTOR_IF(mode == ru, "-2.5 -> -2")
WM_VECTOR_IF(mode == rd, "-2.5 -> -3")

__device__ long long builtin(float x) { return DIRECTED(__float2ll, x); }
WM_VARIANT(builtin)
