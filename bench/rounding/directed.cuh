// The four directions of IEEE 754, as a parameter.
#pragma once
#include "by_bits.cuh"

constexpr Way rn = Even, rz = ToZero, ru = Up, rd = Down;
WM_PARAM(mode, rn, rz, ru, rd)

// DIRECTED(__fadd, a, b) is __fadd_rz(a, b) when the mode is rz.
#define DIRECTED(name, ...)                                                                                    \
    (mode == rn   ? name##_rn(__VA_ARGS__)                                                                     \
     : mode == rz ? name##_rz(__VA_ARGS__)                                                                     \
     : mode == ru ? name##_ru(__VA_ARGS__)                                                                     \
                  : name##_rd(__VA_ARGS__))
