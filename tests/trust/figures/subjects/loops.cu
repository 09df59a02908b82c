// Loops whose length depends on the operands, so that a warp waits for its slowest lane.
#include <math.h>
#include <stdint.h>

WM_BENCHMARK("gcd")
WM_TIMED_DOMAIN("a=1..2^32-1, b=1..2^32-1")
__device__ uint32_t euclid(uint32_t a, uint32_t b) {
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}
WM_VARIANT(euclid)
__device__ uint32_t binary(uint32_t a, uint32_t b) {
    int twos = __ffs(a | b) - 1;
    a >>= __ffs(a) - 1;
    while (b) {
        b >>= __ffs(b) - 1;
        uint32_t least = min(a, b);
        b = max(a, b) - least;
        a = least;
    }
    return a << twos;
}
WM_VARIANT(binary)

WM_BENCHMARK("collatz")
WM_TIMED_DOMAIN("n=1..10000")
__device__ uint32_t steps(uint32_t n) {
    uint32_t count = 0;
    for (; n > 1; count++)
        n = n & 1 ? 3 * n + 1 : n / 2;
    return count;
}
WM_VARIANT(steps)

WM_BENCHMARK("mandelbrot")
WM_TIMED_DOMAIN("x=-2..1, y=-1..1")
__device__ int escape(float x, float y) {
    int count = 0;
    for (float re = 0, im = 0; count < 64 && re * re + im * im < 4; count++) {
        float next = re * re - im * im + x;
        im = 2 * re * im + y;
        re = next;
    }
    return count;
}
WM_VARIANT(escape)

WM_BENCHMARK("count_bits")
WM_TIMED_DOMAIN("x=0..2^32-1")
__device__ int clearing(uint32_t x) {
    int count = 0;
    for (; x; x &= x - 1)
        count++;
    return count;
}
WM_VARIANT(clearing)
__device__ int shifting(uint32_t x) {
    int count = 0;
    for (; x; x >>= 1)
        count += x & 1;
    return count;
}
WM_VARIANT(shifting)
__device__ int in_parallel(uint32_t x) {
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}
WM_VARIANT(in_parallel)

WM_BENCHMARK("count_digits")
WM_TIMED_DOMAIN("n=0..999999")
__device__ int dividing(uint32_t n) {
    int count = 1;
    for (; n > 9; n /= 10)
        count++;
    return count;
}
WM_VARIANT(dividing)
__device__ int comparing(uint32_t n) { return 1 + (n > 9) + (n > 99) + (n > 999) + (n > 9999) + (n > 99999); }
WM_VARIANT(comparing)

WM_BENCHMARK("digit_sum")
WM_TIMED_DOMAIN("n=0..2^64-1")
__device__ uint32_t decimal(uint64_t n) {
    uint32_t sum = 0;
    for (; n; n /= 10)
        sum += n % 10;
    return sum;
}
WM_VARIANT(decimal)

WM_BENCHMARK("integer_root")
WM_TIMED_DOMAIN("n=1..2^30")
__device__ uint32_t newton(uint32_t n) {
    uint32_t root = n;
    for (uint32_t next = (n + 1) / 2; next < root; next = (root + n / root) / 2)
        root = next;
    return root;
}
WM_VARIANT(newton)
__device__ uint32_t by_bits(uint32_t n) {
    uint32_t root = 0;
    for (uint32_t bit = 1u << (31 - __clz(n)) / 2; bit; bit >>= 1)
        if ((root | bit) * (root | bit) <= n)
            root |= bit;
    return root;
}
WM_VARIANT(by_bits)

WM_BENCHMARK("modular_power")
WM_TIMED_DOMAIN("base=2..998244352, exponent=0..65535")
__device__ uint32_t squaring(uint32_t base, uint32_t exponent) {
    uint32_t result = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1)
            result = uint64_t(result) * base % 998244353;
        base = uint64_t(base) * base % 998244353;
    }
    return result;
}
WM_VARIANT(squaring)

WM_BENCHMARK("whole_power")
WM_TIMED_DOMAIN("x=0.5..1.5, n=0..40")
__device__ float one_by_one(float x, int n) {
    float result = 1;
    for (int i = 0; i < n; i++)
        result *= x;
    return result;
}
WM_VARIANT(one_by_one)
__device__ float squaring(float x, int n) {
    float result = 1;
    for (; n; n >>= 1, x *= x)
        if (n & 1)
            result *= x;
    return result;
}
WM_VARIANT(squaring)

WM_BENCHMARK("least_factor")
WM_TIMED_DOMAIN("n=2..10000")
__device__ uint32_t trial(uint32_t n) {
    for (uint32_t d = 2; d * d <= n; d++)
        if (n % d == 0)
            return d;
    return n;
}
WM_VARIANT(trial)

WM_BENCHMARK("kepler")
WM_TIMED_DOMAIN("mean=0..3.14, eccentricity=0..0.8")
__device__ float newton(float mean, float eccentricity) {
    float anomaly = mean, step = 1;
    for (int i = 0; i < 20 && fabsf(step) > 1e-4f; i++) {
        step = (anomaly - eccentricity * __sinf(anomaly) - mean) / (1 - eccentricity * __cosf(anomaly));
        anomaly -= step;
    }
    return anomaly;
}
WM_VARIANT(newton)

WM_BENCHMARK("poisson")
WM_TIMED_DOMAIN("u=0..0.999, mean=1..20")
__device__ int by_inversion(float u, float mean) {
    int k = 0;
    for (float term = __expf(-mean), sum = term; sum < u && k < 100; sum += term)
        term *= __fdividef(mean, ++k);
    return k;
}
WM_VARIANT(by_inversion)

WM_BENCHMARK("geometric_mean")
WM_TIMED_DOMAIN("a=1..1000, b=0.001..1")
__device__ double arithmetic_geometric(double a, double b) {
    for (int i = 0; i < 20 && a - b > 1e-9 * a; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return a;
}
WM_VARIANT(arithmetic_geometric)

WM_BENCHMARK("halton")
WM_TIMED_DOMAIN("index=1..100000")
__device__ float base_three(uint32_t index) {
    float sum = 0;
    for (float weight = 1.0f / 3; index; index /= 3, weight *= 1.0f / 3)
        sum += weight * (index % 3);
    return sum;
}
WM_VARIANT(base_three)

WM_BENCHMARK("extract_bits")
WM_TIMED_DOMAIN("x=0..2^32-1, mask=0..2^32-1")
__device__ uint32_t under_mask(uint32_t x, uint32_t mask) {
    uint32_t packed = 0;
    for (uint32_t bit = 1; mask; mask &= mask - 1, bit <<= 1)
        if (x & mask & -mask)
            packed |= bit;
    return packed;
}
WM_VARIANT(under_mask)

WM_BENCHMARK("longest_run")
WM_TIMED_DOMAIN("x=0..2^64-1")
__device__ int of_ones(uint64_t x) {
    int length = 0;
    for (; x; x &= x << 1)
        length++;
    return length;
}
WM_VARIANT(of_ones)

WM_BENCHMARK("rejection")
WM_TIMED_DOMAIN("seed=0..2^32-1")
__device__ uint32_t in_disc(uint32_t seed) {
    for (int i = 0; i < 32; i++) {
        seed = seed * 1664525 + 1013904223;
        uint32_t x = seed >> 22, y = seed >> 12 & 1023;
        if (x * x + y * y < 1 << 20)
            break;
    }
    return seed;
}
WM_VARIANT(in_disc)
