// Calls each adapter of the host API, as C and as C++, and checks what reaches the mock HIP.
// In a record, objects are their numbers and enumerators their values.
#include "mock_hip.h"

#include <cuport/driver.h>
#include <cuport/errors.h>
#include <cuport/gl_interop.h>
#include <cuport/peer_copy.h>
#include <cuport/profiler.h>
#include <stdio.h>

#define AS(type, number) ((type)mock_object(number))
#define AT(number) mock_object(number)
#define STREAM AS(hipStream_t, 8)
#define GRAPH AS(hipGraph_t, 7)
#define NODES(number) AS(hipGraphNode_t *, number)

#define CHECK(condition) check(condition, __LINE__, #condition)
#define ANSWERS(call, status, record) answers(call, status, record, __LINE__)
// The call must hand on HIP's status, whatever that is.
#define CALLS(call, record)                                                                        \
  (mock_status = hipErrorNotReady, ANSWERS(call, hipErrorNotReady, record))

static int failures;

static void check(int holds, int line, const char *text) {
  if (!holds) {
    printf("adapters.c:%d: %s\n", line, text);
    ++failures;
  }
}

static void answers(hipError_t status, hipError_t expected, const char *record, int line) {
  const char *calls = mock_take_calls();
  check(status == expected, line, "another status");
  check(strcmp(calls, record) == 0, line, calls);
  mock_status = hipSuccess;
}

static void locations(void) {
  hipMemLocation device = {hipMemLocationTypeDevice, 3};
  hipMemLocation host = {cuportMemLocationTypeHost, 3};
  hipMemLocation blank = {hipMemLocationTypeInvalid, 0};
  CALLS(cuportMemPrefetchAsync(AT(1), 64, 3, STREAM), "hipMemPrefetchAsync 1 64 3 8");
  CALLS(cuportMemPrefetchAsync(AT(1), 64, device, 0, STREAM), "hipMemPrefetchAsync 1 64 3 8");
  CALLS(cuportDrvMemPrefetchAsync(AT(1), 64, host, 0, STREAM), "hipMemPrefetchAsync 1 64 -1 8");
  ANSWERS(cuportMemPrefetchAsync_v2(AT(1), 64, host, 1, STREAM), hipErrorInvalidValue, "");
  CALLS(cuportMemAdvise(AT(1), 64, hipMemAdviseSetAccessedBy, 3), "hipMemAdvise 1 64 5 3");
  CALLS(cuportMemAdvise(AT(1), 64, hipMemAdviseSetAccessedBy, device), "hipMemAdvise 1 64 5 3");
  CALLS(cuportMemAdvise(AT(1), 64, hipMemAdviseSetAccessedBy, host), "hipMemAdvise 1 64 5 -1");
  CALLS(cuportMemAdvise(AT(1), 64, hipMemAdviseSetAccessedBy, blank), "hipMemAdvise 1 64 5 -2");
  CALLS(cuportMemAdvise(AT(1), 64, hipMemAdviseSetReadMostly, blank), "hipMemAdvise 1 64 1 0");
}

static void copies(void) {
  const void *source = AT(2);
  cuportMemcpy3DPeerParms peer = {AS(hipArray_t, 1), {10, 0, 0}, {AT(2), 0, 0, 0}, 0,
                                  AS(hipArray_t, 3), {20, 0, 0}, {AT(4), 0, 0, 0}, 1,
                                  {1, 1, 30}};
  CALLS(cuportMemcpy3DPeer(&peer), "hipMemcpy3D 1 10 2 3 20 4 30 3 0");
  CALLS(cuportMemcpy3DPeerAsync(&peer, STREAM), "hipMemcpy3DAsync 1 10 2 3 20 4 30 3 8");
  CALLS(cuportMallocHost(AS(void **, 1), 64), "hipHostMalloc 1 64 0");
  CALLS(cuportDrvMemAllocHost(AS(void **, 1), 64), "hipHostMalloc 1 64 0");
  CALLS(cuportHostGetDevicePointer(AS(void **, 1), AT(2), 0), "hipHostGetDevicePointer 1 2 0");
  CALLS(cuportDrvMemcpy(AT(1), AT(2), 64), "hipMemcpy 1 2 64 4");
  CALLS(cuportDrvMemcpyAsync(AT(1), AT(2), 64, STREAM), "hipMemcpyAsync 1 2 64 4 8");
  CALLS(cuportDrvMemcpyPeer(AT(1), NULL, AT(2), NULL, 64), "hipMemcpyDtoD 1 2 64");
  CALLS(cuportDrvMemcpyPeerAsync(AT(1), NULL, AT(2), NULL, 64, STREAM),
        "hipMemcpyDtoDAsync 1 2 64 8");
  CALLS(cuportDrvMemcpyHtoD(AT(1), source, 64), "hipMemcpyHtoD 1 2 64");
  CALLS(cuportDrvMemcpyHtoDAsync(AT(1), source, 64, STREAM), "hipMemcpyHtoDAsync 1 2 64 8");
}

static void graphs(void) {
  cuportGraphExecUpdateResultInfo info = {hipGraphExecUpdateSuccess, NULL, AS(hipGraphNode_t, 1)};
  CALLS(cuportGraphCreate(AS(hipGraph_t *, 1)), "hipGraphCreate 1 0");
  CALLS(cuportGraphInstantiate(AS(hipGraphExec_t *, 1), GRAPH),
        "hipGraphInstantiateWithFlags 1 7 0");
  CALLS(cuportGraphExecUpdate(AS(hipGraphExec_t, 1), GRAPH, &info), "hipGraphExecUpdate 1 7");
  CHECK(info.result == hipGraphExecUpdateErrorTopologyChanged);
  CHECK(info.errorNode == AT(9) && !info.errorFromNode);
  ANSWERS(cuportGraphExecUpdate(AS(hipGraphExec_t, 1), GRAPH, NULL), hipErrorInvalidValue, "");
  CALLS(cuportDrvGraphAddMemsetNode(NODES(1), GRAPH, NODES(2), 5, AS(hipMemsetParams *, 3), NULL),
        "hipGraphAddMemsetNode 1 7 2 5 3");
  CALLS(cuportDrvGraphExecMemsetNodeSetParams(AS(hipGraphExec_t, 1), AS(hipGraphNode_t, 2),
                                              AS(hipMemsetParams *, 3), NULL),
        "hipGraphExecMemsetNodeSetParams 1 2 3");
}

static void adding_edges(void) {
  hipGraphEdgeData edges[2];
  hipGraphNodeParams *parameters = AS(hipGraphNodeParams *, 3);
  memset(edges, 0, sizeof edges);
  CALLS(cuportGraphAddDependencies(GRAPH, NODES(1), NODES(2), NULL, 2),
        "hipGraphAddDependencies 7 1 2 2");
  CALLS(cuportGraphRemoveDependencies(GRAPH, NODES(1), NODES(2), edges, 2),
        "hipGraphRemoveDependencies 7 1 2 2");
  CALLS(cuportGraphAddNode(NODES(1), GRAPH, NODES(2), edges, 2, parameters),
        "hipGraphAddNode 1 7 2 2 3");
  CALLS(cuportStreamUpdateCaptureDependencies(STREAM, NODES(1), edges, 2, 1),
        "hipStreamUpdateCaptureDependencies 8 1 2 1");
  edges[1].from_port = hipGraphKernelNodePortProgrammatic;
  ANSWERS(cuportGraphAddDependencies(GRAPH, NODES(1), NODES(2), edges, 2), hipErrorNotSupported,
          "");
  ANSWERS(cuportGraphRemoveDependencies(GRAPH, NODES(1), NODES(2), edges, 2), hipErrorNotSupported,
          "");
  ANSWERS(cuportGraphAddNode(NODES(1), GRAPH, NODES(2), edges, 2, parameters), hipErrorNotSupported,
          "");
  ANSWERS(cuportStreamUpdateCaptureDependencies(STREAM, NODES(1), edges, 2, 1),
          hipErrorNotSupported, "");
}

static void reading_edges(void) {
  hipGraphNode_t node = AS(hipGraphNode_t, 3);
  hipGraphEdgeData edges[3];
  size_t count = 3;
  memset(edges, 1, sizeof edges);
  CALLS(cuportGraphNodeGetDependencies(node, NODES(1), edges, &count),
        "hipGraphNodeGetDependencies 3 1");
  CALLS(cuportGraphNodeGetDependentNodes(node, NODES(1), edges, &count),
        "hipGraphNodeGetDependentNodes 3 1");
  ANSWERS(cuportGraphGetEdges(GRAPH, NULL, NULL, NULL, &count), hipSuccess,
          "hipGraphGetEdges 7 0 0");
  ANSWERS(cuportGraphGetEdges(GRAPH, NULL, NULL, edges, &count), hipErrorInvalidValue,
          "hipGraphGetEdges 7 0 0");
  CHECK(count == 2 && edges[0].type == 1);
  ANSWERS(cuportGraphGetEdges(GRAPH, NODES(1), NODES(2), edges, &count), hipSuccess,
          "hipGraphGetEdges 7 1 2");
  CHECK(edges[0].type == 0 && edges[1].from_port == 0 && edges[2].type == 1);
}

static hipError_t capture_info(const hipGraphNode_t **after, const hipGraphEdgeData **edges,
                               size_t *count) {
  return cuportStreamGetCaptureInfo(STREAM, AS(hipStreamCaptureStatus *, 1),
                                    AS(unsigned long long *, 2), AS(hipGraph_t *, 3), after, edges,
                                    count);
}

static void capturing(void) {
  const hipGraphNode_t **after = AS(const hipGraphNode_t **, 4);
  const char *record = "hipStreamGetCaptureInfo_v2 8 1 2 3 4";
  const hipGraphEdgeData *edges = NULL;
  size_t count = 0;
  CALLS(capture_info(after, &edges, &count), record);
  ANSWERS(capture_info(after, &edges, &count), hipSuccess, record);
  CHECK(count == 2 && edges && edges[1].type == 0);
  ANSWERS(capture_info(NULL, &edges, NULL), hipErrorInvalidValue,
          "hipStreamGetCaptureInfo_v2 8 1 2 3 0");
  mock_node_count = 5000;
  ANSWERS(capture_info(after, NULL, &count), hipSuccess, record);
  ANSWERS(capture_info(after, &edges, NULL), hipErrorNotSupported, record);
}

static size_t shared_bytes_of(int block_size) { return (size_t)block_size; }

static void driver_calls(void) {
  cuportDrvCtxCreateParams parameters = {NULL, 0, NULL};
  hipFunction_t function = AS(hipFunction_t, 3);
  int *grid = AS(int *, 1);
  int *block = AS(int *, 2);
  CALLS(cuportDrvCtxCreate(AS(hipCtx_t *, 1), NULL, 4, 2), "hipCtxCreate 1 4 2");
  CALLS(cuportDrvCtxCreate(AS(hipCtx_t *, 1), &parameters, 4, 2), "hipCtxCreate 1 4 2");
  parameters.numExecAffinityParams = 1;
  ANSWERS(cuportDrvCtxCreate(AS(hipCtx_t *, 1), &parameters, 4, 2), hipErrorNotSupported, "");
  CALLS(cuportDrvOccupancyMaxPotentialBlockSize(grid, block, function, NULL, 64, 256),
        "hipModuleOccupancyMaxPotentialBlockSizeWithFlags 1 2 3 64 256 0");
  ANSWERS(cuportDrvOccupancyMaxPotentialBlockSize(grid, block, function, shared_bytes_of, 0, 0),
          hipErrorNotSupported, "");
}

static void hints(void) {
  hipGraphicsResource_t resource = AS(hipGraphicsResource_t, 1);
  ANSWERS(cuportProfilerStart(), hipSuccess, "");
  ANSWERS(cuportDrvProfilerStop(), hipSuccess, "");
  ANSWERS(cuportGraphicsResourceSetMapFlags(resource, 2), hipSuccess, "");
  ANSWERS(cuportGraphicsResourceSetMapFlags(resource, 3), hipErrorInvalidValue, "");
  ANSWERS(cuportGraphicsResourceSetMapFlags(NULL, 0), hipErrorInvalidHandle, "");
}

#ifdef __cplusplus
static void overloads_and_defaults(void) {
  float *&symbol = *AS(float **, 1); // A symbol that is a pointer is passed by its address too.
  hipMemLocation device = {hipMemLocationTypeDevice, 3};
  CALLS(cuportMallocHost(&symbol, 64), "hipHostMalloc 1 64 0");
  CALLS(cuportMallocHost(AS(void **, 1), 64, hipHostMallocMapped), "hipHostMalloc 1 64 2");
  CALLS(cuportHostGetDevicePointer(&symbol, AT(2), 0), "hipHostGetDevicePointer 1 2 0");
  CALLS(cuportMemPrefetchAsync(AT(1), 64, 3), "hipMemPrefetchAsync 1 64 3 0");
  CALLS(cuportMemPrefetchAsync(AT(1), 64, device, 0), "hipMemPrefetchAsync 1 64 3 0");
  CALLS(cuportMemcpyToSymbolAsync(symbol, AT(2), 64), "hipMemcpyToSymbolAsync 1 2 64 0 1 0");
  CALLS(cuportMemcpyFromSymbolAsync(AT(2), symbol, 64, 16),
        "hipMemcpyFromSymbolAsync 2 1 64 16 2 0");
  CALLS(cuportMalloc3DArray(AS(hipArray_t *, 1), AS(hipChannelFormatDesc *, 2), {1, 1, 30}),
        "hipMalloc3DArray 1 2 30 0");
  CALLS(cuportMemcpy2DArrayToArray(AS(hipArray_t, 1), 10, 11, AS(hipArray_t, 2), 20, 21, 30, 31),
        "hipMemcpy2DArrayToArray 1 10 11 2 20 21 30 31 3");
  CALLS(cuportLaunchCooperativeKernel(AT(1), 10, 20, AS(void **, 2), 64),
        "hipLaunchCooperativeKernel 1 10 20 2 64 0");
  CALLS(cuportSignalExternalSemaphoresAsync(AS(void **, 1),
                                            AS(hipExternalSemaphoreSignalParams *, 2), 5),
        "hipSignalExternalSemaphoresAsync 1 2 5 0");
  CALLS(
      cuportWaitExternalSemaphoresAsync(AS(void **, 1), AS(hipExternalSemaphoreWaitParams *, 2), 5),
      "hipWaitExternalSemaphoresAsync 1 2 5 0");
}
#endif

int main(void) {
  locations();
  copies();
  graphs();
  adding_edges();
  reading_edges();
  capturing();
  driver_calls();
  hints();
#ifdef __cplusplus
  overloads_and_defaults();
#endif
  return failures != 0;
}
