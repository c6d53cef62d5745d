// Expected: a port that compiles, or a finding; the row's note says to put & before the symbol.
#include <cuda_runtime.h>
__device__ float gain;
cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graph, const float *from) {
  return cudaGraphAddMemcpyNodeToSymbol(node, graph, nullptr, 0, gain, from, sizeof *from, 0,
                                        cudaMemcpyHostToDevice);
}
