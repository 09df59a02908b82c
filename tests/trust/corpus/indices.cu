#include <stdint.h>
#include <warpmark.cuh>

WM_BENCHMARK("The offset of a voxel in a large volume")
WM_OPERANDS("at, width, height")
WM_DOMAIN("at=0..99999, width=1..100000, height=1..100000")
__device__ int64_t voxel_offset(int3 at, int width, int height) {
    return (int64_t(at.z) * height + at.y) * width + at.x;
}
WM_VARIANT(voxel_offset)

WM_BENCHMARK("The coordinates of an offset")
WM_OPERANDS("offset, width, height")
WM_DOMAIN("offset=0..2^31-1, width=1..100000, height=1..100000")
__device__ int3 unravel(int offset, int width, int height) {
    int row = offset / width;
    return make_int3(offset - row * width, row % height, row / height);
}
WM_VARIANT(unravel)

WM_BENCHMARK("The blocks of a launch, up to the limit of a grid")
WM_OPERANDS("items, threads")
WM_DOMAIN("items=0..2^48, threads=1..1024")
WM_REFERENCE(grid_size)
__device__ uint32_t grid_size(uint64_t items, uint32_t threads) {
    uint64_t blocks = (items + threads - 1) / threads;
    return blocks < 2147483647 ? blocks : 2147483647;
}
WM_VARIANT(grid_size)

WM_BENCHMARK("Reflect a coordinate at an image's borders")
WM_OPERANDS("i, size")
WM_DOMAIN("i=-1000000..1000000, size=2..65536")
__device__ int reflect(int i, int size) {
    int period = 2 * size - 2;
    int phase = abs(i) % period;
    return phase < size ? phase : period - phase;
}
WM_VARIANT(reflect)

WM_BENCHMARK("Whether a pixel lies inside an image's halo")
WM_OPERANDS("at, size, halo")
WM_DOMAIN("at=-100000..100000, size=1..100000, halo=0..16")
__device__ bool is_interior(int2 at, int2 size, int halo) {
    return at.x >= halo && at.y >= halo && at.x < size.x - halo && at.y < size.y - halo;
}
WM_VARIANT(is_interior)

WM_BENCHMARK("The place of an element in a packed symmetric matrix")
WM_DOMAIN("a=0..2^31, b=0..2^31")
__device__ uint64_t packed_index(uint32_t i, uint32_t j) {
    uint64_t row = max(i, j);
    return row * (row + 1) / 2 + min(i, j);
}
WM_VARIANT(packed_index)

WM_BENCHMARK("The length of a convolution's output")
WM_OPERANDS("length, kernel, stride, padding")
WM_DOMAIN("length=1..2^24, kernel=1..31, stride=1..8, padding=0..15")
__device__ int convolved_length(int length, int kernel, int stride, int padding) {
    int room = length + 2 * padding - kernel;
    return room < 0 ? 0 : room / stride + 1;
}
WM_VARIANT(convolved_length)

WM_BENCHMARK("The offset of an element in tiles whose columns are swizzled")
WM_OPERANDS("row, column, tiles_across")
WM_DOMAIN("row=0..2^20, column=0..2^20, tiles_across=1..2^16")
__device__ uint64_t swizzled(uint32_t row, uint32_t column, uint32_t tiles_across) {
    uint64_t tile = uint64_t(row / 32) * tiles_across + column / 32;
    return tile * 1024 + row % 32 * 32 + ((column ^ row) & 31);
}
WM_VARIANT(swizzled)

WM_BENCHMARK("Where a worker's share begins, if the first ones take an item more")
WM_OPERANDS("items, workers, worker")
WM_DOMAIN("items=0..2^40, workers=1..2^20")
__device__ void among_workers(uint64_t &items, uint32_t &workers, uint32_t &worker) { worker %= workers; }
WM_CONSTRAIN(among_workers)
__device__ uint64_t share_start(uint64_t items, uint32_t workers, uint32_t worker) {
    uint64_t each = items / workers;
    uint32_t spare = items % workers;
    return each * worker + min(worker, spare);
}
WM_VARIANT(share_start)

WM_BENCHMARK("Whether two ranges of bytes overlap")
WM_OPERANDS("first, first_size, second, second_size")
WM_DOMAIN("first=0..2^48, second=0..2^48")
__device__ bool overlaps(uint64_t first, uint32_t first_size, uint64_t second, uint32_t second_size) {
    return first < second + second_size && second < first + first_size;
}
WM_VARIANT(overlaps)
