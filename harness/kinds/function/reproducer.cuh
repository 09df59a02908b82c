// ---- Calls the function out of line, with its result stored over each operand, and with literal operands.
#include <cstdio>
#include <cstring>

constexpr unsigned long long wm_input[] = {WM_INPUT}, wm_right[] = {WM_RIGHT};

__global__ void wm_call(unsigned long long rows, unsigned long long results, unsigned form, unsigned one) {
#ifdef __CUDA_ARCH__
    WmCheckArgs args = {rows, results, form, one};
    if (form < WM_FORMS)
        wm::check<WM_FUNCTION>(args);
    else
        wm::check_literal<WM_FUNCTION, WM_INPUT>(args, 0);
#endif
}

int main() {
    char *rows = nullptr, *results = nullptr;
    cudaMalloc(&rows, 32 * sizeof wm_input);
    cudaMalloc(&results, 32 * sizeof wm_right);
    for (int lane = 0; lane < 32; lane++)
        cudaMemcpy(rows + lane * sizeof wm_input, wm_input, sizeof wm_input, cudaMemcpyHostToDevice);
    bool wrong = false;
    for (unsigned form = 0; form <= WM_FORMS; form++) {
        unsigned long long got[sizeof wm_right / sizeof *wm_right];
        wm_call<<<1, 32>>>((unsigned long long)rows, (unsigned long long)results, form, 1);
        cudaMemcpy(got, results, sizeof got, cudaMemcpyDeviceToHost);
        if (cudaError_t error = cudaGetLastError())
            return puts(cudaGetErrorString(error)), 2;
        for (unsigned word = 0; word < sizeof got / sizeof *got; word++)
            printf("%-8s word %u: got %016llx, right %016llx\n",
                   form == 0         ? "loaded"
                   : form < WM_FORMS ? "in place"
                                     : "literal",
                   word, got[word], wm_right[word]);
        wrong |= memcmp(got, wm_right, sizeof got) != 0;
    }
    return wrong;
}
