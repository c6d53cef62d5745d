// SPDX-License-Identifier: MIT
// The graph calls as CUDA 12 and 13 have them, over HIP's, which follow CUDA 11. HIP's edges carry
// no data: every edge reads as the default one, all zero, and any other is refused.
#ifndef CUPORT_GRAPH_H
#define CUPORT_GRAPH_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

typedef struct cuportGraphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode; // HIP does not say, so this is null.
} cuportGraphExecUpdateResultInfo;

static inline hipError_t cuportGraphCreate(hipGraph_t *graph) { return hipGraphCreate(graph, 0); }

static inline hipError_t cuportGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

static inline hipError_t cuportGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                               cuportGraphExecUpdateResultInfo *info) {
  if (!info) {
    return hipErrorInvalidValue;
  }
  info->errorNode = info->errorFromNode = NULL;
  return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}

static inline int cuportHasEdgeData(const hipGraphEdgeData *edges, size_t count) {
  size_t index;
  for (index = 0; edges && index < count; ++index) {
    if (edges[index].from_port || edges[index].to_port || edges[index].type) {
      return 1;
    }
  }
  return 0;
}

// Ends a query that has filled `nodes`, or with none has only counted them.
static inline hipError_t cuportClearEdgeData(hipError_t status, const hipGraphNode_t *nodes,
                                             hipGraphEdgeData *edges, const size_t *count) {
  if (status != hipSuccess || !edges) {
    return status;
  }
  if (!nodes) {
    return hipErrorInvalidValue;
  }
  memset(edges, 0, *count * sizeof *edges);
  return hipSuccess;
}

static inline hipError_t cuportGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from,
                                             hipGraphNode_t *to, hipGraphEdgeData *edges,
                                             size_t *count) {
  return cuportClearEdgeData(hipGraphGetEdges(graph, from, to, count), from, edges, count);
}

static inline hipError_t cuportGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes,
                                                        hipGraphEdgeData *edges, size_t *count) {
  return cuportClearEdgeData(hipGraphNodeGetDependencies(node, nodes, count), nodes, edges, count);
}

static inline hipError_t cuportGraphNodeGetDependentNodes(hipGraphNode_t node,
                                                          hipGraphNode_t *nodes,
                                                          hipGraphEdgeData *edges, size_t *count) {
  return cuportClearEdgeData(hipGraphNodeGetDependentNodes(node, nodes, count), nodes, edges,
                             count);
}

static inline hipError_t cuportGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                                    const hipGraphNode_t *to,
                                                    const hipGraphEdgeData *edges, size_t count) {
  return cuportHasEdgeData(edges, count) ? hipErrorNotSupported
                                         : hipGraphAddDependencies(graph, from, to, count);
}

static inline hipError_t cuportGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                                       const hipGraphNode_t *to,
                                                       const hipGraphEdgeData *edges,
                                                       size_t count) {
  return cuportHasEdgeData(edges, count) ? hipErrorNotSupported
                                         : hipGraphRemoveDependencies(graph, from, to, count);
}

static inline hipError_t cuportGraphAddNode(hipGraphNode_t *node, hipGraph_t graph,
                                            const hipGraphNode_t *after,
                                            const hipGraphEdgeData *edges, size_t count,
                                            hipGraphNodeParams *parameters) {
  return cuportHasEdgeData(edges, count) ? hipErrorNotSupported
                                         : hipGraphAddNode(node, graph, after, count, parameters);
}

static inline hipError_t cuportStreamUpdateCaptureDependencies(hipStream_t stream,
                                                               hipGraphNode_t *after,
                                                               const hipGraphEdgeData *edges,
                                                               size_t count, unsigned flags) {
  return cuportHasEdgeData(edges, count)
             ? hipErrorNotSupported
             : hipStreamUpdateCaptureDependencies(stream, after, count, flags);
}

// The edge data belongs to the runtime, so it comes from a fixed stock of default edges.
static inline hipError_t cuportStreamGetCaptureInfo(hipStream_t stream,
                                                    hipStreamCaptureStatus *capturing,
                                                    unsigned long long *id, hipGraph_t *graph,
                                                    const hipGraphNode_t **after,
                                                    const hipGraphEdgeData **edges, size_t *count) {
  static hipGraphEdgeData stock[1024];
  size_t found = 0;
  hipError_t status =
      hipStreamGetCaptureInfo_v2(stream, capturing, id, graph, after, after ? &found : count);
  if (status != hipSuccess || !after) {
    return status == hipSuccess && edges ? hipErrorInvalidValue : status;
  }
  if (count) {
    *count = found;
  }
  if (edges) {
    *edges = stock;
  }
  return edges && found > sizeof stock / sizeof *stock ? hipErrorNotSupported : hipSuccess;
}

static inline hipError_t cuportGraphExecMemcpyNodeSetParams(hipGraphExec_t executable,
                                                            hipGraphNode_t node,
                                                            const hipMemcpy3DParms *copy) {
  return hipGraphExecMemcpyNodeSetParams(executable, node, (hipMemcpy3DParms *)copy);
}

#ifdef __cplusplus
extern "C++" {

// CUDA 13 put the edge data before the last parameters of these two, so a call with default
// arguments may follow either release. Each release's form is an overload; a tie goes to 12's.
static inline hipError_t cuportStreamGetCaptureInfo(hipStream_t stream,
                                                    hipStreamCaptureStatus *capturing,
                                                    unsigned long long *id, hipGraph_t *graph,
                                                    const hipGraphNode_t **after, size_t *count) {
  return hipStreamGetCaptureInfo_v2(stream, capturing, id, graph, after, count);
}

template <void * = nullptr>
hipError_t cuportStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *capturing,
                                      unsigned long long *id, hipGraph_t *graph,
                                      const hipGraphNode_t **after,
                                      const hipGraphEdgeData **edges) {
  return cuportStreamGetCaptureInfo(stream, capturing, id, graph, after, edges, nullptr);
}

static inline hipError_t cuportStreamUpdateCaptureDependencies(hipStream_t stream,
                                                               hipGraphNode_t *after, size_t count,
                                                               unsigned flags) {
  return hipStreamUpdateCaptureDependencies(stream, after, count, flags);
}

template <void * = nullptr>
hipError_t cuportStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *after,
                                                 const hipGraphEdgeData *edges, size_t count) {
  return cuportStreamUpdateCaptureDependencies(stream, after, edges, count, 0);
}

template <class Object>
hipError_t cuportUserObjectCreate(hipUserObject_t *made, Object *owned, unsigned references,
                                  unsigned flags) {
  return hipUserObjectCreate(
      made, owned, [](void *object) { delete static_cast<Object *>(object); }, references, flags);
}
}
#endif

#else

#define cuportUserObjectCreate cudaUserObjectCreate
#define cuportGraphExecMemcpyNodeSetParams cudaGraphExecMemcpyNodeSetParams
#define cuportGraphExecUpdateResultInfo cudaGraphExecUpdateResultInfo
#define cuportGraphCreate cudaGraphCreate
#define cuportGraphInstantiate cudaGraphInstantiate
#define cuportGraphExecUpdate cudaGraphExecUpdate
#define cuportGraphGetEdges cudaGraphGetEdges
#define cuportGraphNodeGetDependencies cudaGraphNodeGetDependencies
#define cuportGraphNodeGetDependentNodes cudaGraphNodeGetDependentNodes
#define cuportGraphAddDependencies cudaGraphAddDependencies
#define cuportGraphRemoveDependencies cudaGraphRemoveDependencies
#define cuportGraphAddNode cudaGraphAddNode
#define cuportStreamUpdateCaptureDependencies cudaStreamUpdateCaptureDependencies
#define cuportStreamGetCaptureInfo cudaStreamGetCaptureInfo

#endif
#endif
