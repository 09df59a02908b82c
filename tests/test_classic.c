/* All eleven atomics in one kernel of 64 blocks of 256 threads, against closed forms, by each compiler. */
#include "compile/compiler.h"
#include "device/driver.h"
#include "run/workers.h"
#include "support.h"

enum { BLOCKS = 64, THREADS = BLOCKS * 256 };

static void test_classic(gconstpointer compiler_name) {
    static Gpu gpu;
    if (lacks(NEED_GPU) || (g_str_equal(compiler_name, "nvcc") && lacks(NEED_NVCC)))
        return;
    if (!gpu.context) {
        gpu_open(&gpu, 0);
        gpu_activate(&gpu);
    }
    g_assert_no_error(gpu.error);
    g_autofree char *path = g_build_filename(g_getenv("G_TEST_SRCDIR"), "tests", "cases", "classic.cu", NULL);
    g_autoptr(Source) source = source_read("classic", path, NULL, NULL);
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(Compiler) compiler = compiler_new(pool);
    const Binary *binary = compiler_request(
        compiler, source,
        &(Build){gpu.info.arch, compiler_name, .toolchain = toolchain_for(gpu.info.arch, gpu.info.driver_api)},
        (Wrapping){"warpmark.cuh"});
    g_assert_true(compiler_finish(compiler, NULL));

    Module module = {.image = {g_bytes_get_data(binary->image, NULL), g_bytes_get_size(binary->image)}};
    COPY_TEXT(module.key, binary->key);
    int word[11] = {[2] = -1, [3] = G_MAXINT, [4] = G_MININT, [7] = -1, [8] = -1};
    CUdeviceptr words = gpu_upload(&gpu, BUFFER_TABLE, word, sizeof word);
    gpu_launch(&gpu, (Grid){gpu_function(&gpu, &module, "classic"), BLOCKS, THREADS / BLOCKS, 0}, &words);
    gpu_download(&gpu, word, BUFFER_TABLE, sizeof word);
    g_assert_no_error(gpu.error);

    g_assert_cmpint(word[0], ==, 10 * THREADS);
    g_assert_cmpint(word[1], ==, -10 * THREADS);
    g_assert_cmpint(word[3], ==, 0);
    g_assert_cmpint(word[4], ==, THREADS - 1);
    g_assert_cmpint(word[5], ==, THREADS % 18);
    g_assert_cmpint(word[6], ==, 138 - THREADS % 138);
    g_assert_cmpint(word[8], ==, 1);
    g_assert_cmpint(word[9], ==, -1);
    g_assert_cmpint(word[10], ==, THREADS); /* the XOR of 1..n is n when 4 divides n */
    /* These two depend on the order, but must be some thread's. */
    g_assert_true(word[2] >= 0 && word[2] < THREADS && word[7] >= 0 && word[7] < THREADS);
}

int main(int argc, char **argv) {
    if (is_worker(argc, argv))
        return worker_main(argc, argv);
    support_init(&argc, &argv);
    g_test_add_data_func("/classic/nvrtc", "nvrtc", test_classic);
    g_test_add_data_func("/classic/nvcc", "nvcc", test_classic);
    return support_run();
}
