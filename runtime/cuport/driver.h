// SPDX-License-Identifier: MIT
// Calls of the driver API whose HIP twin is missing or takes other arguments. HIP has one API, so
// most of these are the runtime's adapters under a second name.
#ifndef CUPORT_DRIVER_H
#define CUPORT_DRIVER_H

#include "api.h"
#include "graph.h"

#define cuportDrvMemLocationTypeHost                                                               \
  CUPORT_HIP_OR_CUDA(cuportMemLocationTypeHost, CU_MEM_LOCATION_TYPE_HOST)
#define cuportDrvStreamWriteValueDefault CUPORT_HIP_OR_CUDA(0U, CU_STREAM_WRITE_VALUE_DEFAULT)

#ifdef CUPORT_HIP_API

#define cuportDrvMemAllocHost cuportMallocHost
#define cuportDrvMemAdvise cuportMemAdvise
#define cuportDrvMemAdvise_v2 cuportMemAdvise_v2
#define cuportDrvMemPrefetchAsync cuportMemPrefetchAsync
#define cuportDrvMemPrefetchAsync_v2 cuportMemPrefetchAsync_v2
#define cuportDrvGraphExecUpdateResultInfo cuportGraphExecUpdateResultInfo
#define cuportDrvGraphExecUpdate cuportGraphExecUpdate
#define cuportDrvGraphGetEdges cuportGraphGetEdges
#define cuportDrvGraphNodeGetDependencies cuportGraphNodeGetDependencies
#define cuportDrvGraphNodeGetDependentNodes cuportGraphNodeGetDependentNodes
#define cuportDrvGraphAddDependencies cuportGraphAddDependencies
#define cuportDrvGraphRemoveDependencies cuportGraphRemoveDependencies
#define cuportDrvGraphAddNode cuportGraphAddNode
#define cuportDrvStreamUpdateCaptureDependencies cuportStreamUpdateCaptureDependencies
#define cuportDrvStreamGetCaptureInfo cuportStreamGetCaptureInfo

typedef size_t (*cuportDrvOccupancyB2DSize)(int block_size);

typedef struct cuportDrvCtxCreateParams {
  void *execAffinityParams;
  int numExecAffinityParams;
  void *cigParams;
} cuportDrvCtxCreateParams;

// HIP has deprecated all its context calls, and has no other way to make one.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline hipError_t cuportDrvCtxCreate(hipCtx_t *context, cuportDrvCtxCreateParams *parameters,
                                            unsigned flags, hipDevice_t device) {
  if (parameters && (parameters->numExecAffinityParams || parameters->cigParams)) {
    return hipErrorNotSupported;
  }
  return hipCtxCreate(context, flags, device);
}
#pragma GCC diagnostic pop
#define cuportDrvCtxCreate_v4 cuportDrvCtxCreate

static inline hipError_t cuportDrvMemcpy(hipDeviceptr_t to, hipDeviceptr_t from, size_t size) {
  return hipMemcpy((void *)to, (const void *)from, size, hipMemcpyDefault);
}

static inline hipError_t cuportDrvMemcpyAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t size,
                                              hipStream_t stream) {
  return hipMemcpyAsync((void *)to, (const void *)from, size, hipMemcpyDefault, stream);
}

// An address tells HIP which device it is on, so the contexts add nothing.
static inline hipError_t cuportDrvMemcpyPeer(hipDeviceptr_t to, hipCtx_t to_context,
                                             hipDeviceptr_t from, hipCtx_t from_context,
                                             size_t size) {
  (void)to_context, (void)from_context;
  return hipMemcpyDtoD(to, from, size);
}

static inline hipError_t cuportDrvMemcpyPeerAsync(hipDeviceptr_t to, hipCtx_t to_context,
                                                  hipDeviceptr_t from, hipCtx_t from_context,
                                                  size_t size, hipStream_t stream) {
  (void)to_context, (void)from_context;
  return hipMemcpyDtoDAsync(to, from, size, stream);
}

static inline hipError_t cuportDrvGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph,
                                                     const hipGraphNode_t *after, size_t count,
                                                     const hipMemsetParams *parameters,
                                                     hipCtx_t context) {
  (void)context;
  return hipGraphAddMemsetNode(node, graph, after, count, parameters);
}

static inline hipError_t cuportDrvGraphExecMemsetNodeSetParams(hipGraphExec_t executable,
                                                               hipGraphNode_t node,
                                                               const hipMemsetParams *parameters,
                                                               hipCtx_t context) {
  (void)context;
  return hipGraphExecMemsetNodeSetParams(executable, node, parameters);
}

static inline hipError_t cuportDrvMemcpyHtoD(hipDeviceptr_t to, const void *from, size_t size) {
  return hipMemcpyHtoD(to, (void *)from, size);
}

static inline hipError_t cuportDrvMemcpyHtoDAsync(hipDeviceptr_t to, const void *from, size_t size,
                                                  hipStream_t stream) {
  return hipMemcpyHtoDAsync(to, (void *)from, size, stream);
}

static inline hipError_t cuportDrvOccupancyMaxPotentialBlockSizeWithFlags(
    int *grid_size, int *block_size, hipFunction_t function,
    cuportDrvOccupancyB2DSize shared_bytes_of, size_t shared_bytes, int block_limit,
    unsigned flags) {
  if (shared_bytes_of) {
    return hipErrorNotSupported;
  }
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function,
                                                          shared_bytes, block_limit, flags);
}

static inline hipError_t
cuportDrvOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size, hipFunction_t function,
                                        cuportDrvOccupancyB2DSize shared_bytes_of,
                                        size_t shared_bytes, int block_limit) {
  return cuportDrvOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, function,
                                                          shared_bytes_of, shared_bytes,
                                                          block_limit, hipOccupancyDefault);
}

#else

#ifdef CUPORT_NVIDIA
#include <cuda.h>
#endif

#define cuportDrvOccupancyB2DSize CUoccupancyB2DSize
#define cuportDrvCtxCreateParams CUctxCreateParams
#define cuportDrvGraphExecUpdateResultInfo CUgraphExecUpdateResultInfo
#define cuportDrvMemAllocHost cuMemAllocHost
#define cuportDrvMemAdvise cuMemAdvise
#define cuportDrvMemAdvise_v2 cuMemAdvise_v2
#define cuportDrvMemPrefetchAsync cuMemPrefetchAsync
#define cuportDrvMemPrefetchAsync_v2 cuMemPrefetchAsync_v2
#define cuportDrvGraphExecUpdate cuGraphExecUpdate
#define cuportDrvGraphGetEdges cuGraphGetEdges
#define cuportDrvGraphNodeGetDependencies cuGraphNodeGetDependencies
#define cuportDrvGraphNodeGetDependentNodes cuGraphNodeGetDependentNodes
#define cuportDrvGraphAddDependencies cuGraphAddDependencies
#define cuportDrvGraphRemoveDependencies cuGraphRemoveDependencies
#define cuportDrvGraphAddNode cuGraphAddNode
#define cuportDrvStreamUpdateCaptureDependencies cuStreamUpdateCaptureDependencies
#define cuportDrvStreamGetCaptureInfo cuStreamGetCaptureInfo
#define cuportDrvGraphAddMemsetNode cuGraphAddMemsetNode
#define cuportDrvGraphExecMemsetNodeSetParams cuGraphExecMemsetNodeSetParams
#define cuportDrvCtxCreate cuCtxCreate
#define cuportDrvCtxCreate_v4 cuCtxCreate_v4
#define cuportDrvMemcpy cuMemcpy
#define cuportDrvMemcpyAsync cuMemcpyAsync
#define cuportDrvMemcpyPeer cuMemcpyPeer
#define cuportDrvMemcpyPeerAsync cuMemcpyPeerAsync
#define cuportDrvMemcpyHtoD cuMemcpyHtoD
#define cuportDrvMemcpyHtoDAsync cuMemcpyHtoDAsync
#define cuportDrvOccupancyMaxPotentialBlockSize cuOccupancyMaxPotentialBlockSize
#define cuportDrvOccupancyMaxPotentialBlockSizeWithFlags cuOccupancyMaxPotentialBlockSizeWithFlags

#endif
#endif
