// NVVM 13.0 never ends on this, in a kernel that takes its addresses straight from a large argument.
#include <warpmark.cuh>

struct Candidate {
    float score;
    int index;
};

__device__ Candidate better(Candidate a, Candidate b) {
    return a.score > b.score || (a.score == b.score && a.index < b.index) ? a : b;
}
WM_VARIANT(better)
