// SPDX-License-Identifier: MIT
// Calls of the driver API whose HIP twin is missing or takes other arguments. HIP has one API, so
// most of these are the runtime's adapters under a second name.
#ifndef CUPORT_DRIVER_H
#define CUPORT_DRIVER_H

#include "api.h"
#include "contexts.h"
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

typedef size_t (*cuportDrvOccupancyB2DSize)(int block_size);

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

// The driver's 64-bit integer is uint64_t, and HIP's unsigned long long.
static inline hipError_t
cuportDrvStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *capturing, uint64_t *id,
                              hipGraph_t *graph, const hipGraphNode_t **after,
                              const hipGraphEdgeData **edges, size_t *count) {
  return cuportStreamGetCaptureInfo(stream, capturing, (unsigned long long *)id, graph, after,
                                    edges, count);
}

static inline hipError_t cuportDrvStreamGetCaptureInfo_v2(hipStream_t stream,
                                                          hipStreamCaptureStatus *capturing,
                                                          uint64_t *id, hipGraph_t *graph,
                                                          const hipGraphNode_t **after,
                                                          size_t *count) {
  return cuportDrvStreamGetCaptureInfo(stream, capturing, id, graph, after, NULL, count);
}

static inline hipError_t cuportDrvStreamGetCaptureInfo_v1(hipStream_t stream,
                                                          hipStreamCaptureStatus *capturing,
                                                          uint64_t *id) {
  return cuportDrvStreamGetCaptureInfo_v2(stream, capturing, id, NULL, NULL, NULL);
}

static inline hipError_t cuportDrvGraphExecGetFlags(hipGraphExec_t executable, uint64_t *flags) {
  return hipGraphExecGetFlags(executable, (unsigned long long *)flags);
}

// The flags of these two must be 0, and HIP has room for only half of their bits.
static inline hipError_t cuportDrvMemPoolExportToShareableHandle(void *handle, hipMemPool_t pool,
                                                                 hipMemAllocationHandleType type,
                                                                 unsigned long long flags) {
  return flags ? hipErrorInvalidValue : hipMemPoolExportToShareableHandle(handle, pool, type, 0);
}

static inline hipError_t cuportDrvMemPoolImportFromShareableHandle(hipMemPool_t *pool, void *handle,
                                                                   hipMemAllocationHandleType type,
                                                                   unsigned long long flags) {
  return flags ? hipErrorInvalidValue : hipMemPoolImportFromShareableHandle(pool, handle, type, 0);
}

// HIP only reads through the pointers of the next calls, but does not declare them const.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline hipError_t cuportDrvMipmappedArrayCreate(hipMipmappedArray_t *array,
                                                       const HIP_ARRAY3D_DESCRIPTOR *shape,
                                                       unsigned levels) {
  return hipMipmappedArrayCreate(array, (HIP_ARRAY3D_DESCRIPTOR *)shape, levels);
}
#pragma GCC diagnostic pop

static inline hipError_t
cuportDrvGraphBatchMemOpNodeSetParams(hipGraphNode_t node,
                                      const hipBatchMemOpNodeParams *parameters) {
  return hipGraphBatchMemOpNodeSetParams(node, (hipBatchMemOpNodeParams *)parameters);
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
#define cuportDrvStreamGetCaptureInfo_v1 cuStreamGetCaptureInfo
#define cuportDrvStreamGetCaptureInfo_v2 cuStreamGetCaptureInfo_v2
#define cuportDrvGraphExecGetFlags cuGraphExecGetFlags
#define cuportDrvMemPoolExportToShareableHandle cuMemPoolExportToShareableHandle
#define cuportDrvMemPoolImportFromShareableHandle cuMemPoolImportFromShareableHandle
#define cuportDrvMipmappedArrayCreate cuMipmappedArrayCreate
#define cuportDrvGraphBatchMemOpNodeSetParams cuGraphBatchMemOpNodeSetParams
#define cuportDrvGraphAddMemsetNode cuGraphAddMemsetNode
#define cuportDrvGraphExecMemsetNodeSetParams cuGraphExecMemsetNodeSetParams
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
