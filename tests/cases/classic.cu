// The classic check: every thread applies all eleven operations, each to a word of its own.
extern "C" __global__ void classic(int *word) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&word[0], 10);
    atomicSub(&word[1], 10);
    atomicExch(&word[2], thread);
    atomicMin(&word[3], thread);
    atomicMax(&word[4], thread);
    atomicInc(reinterpret_cast<unsigned *>(&word[5]), 17);
    atomicDec(reinterpret_cast<unsigned *>(&word[6]), 137);
    atomicCAS(&word[7], thread - 1, thread);
    atomicAnd(&word[8], 2 * thread + 7);
    atomicOr(&word[9], 1 << thread % 32);
    atomicXor(&word[10], thread + 1);
}
