// Calls each adapter of the host API, as C and as C++, and checks what reaches the mock HIP.
// In a record, objects are their numbers and enumerators their values.
#include "mock_hip.h"

#include <cuport/allocation.h>
#include <cuport/driver.h>
#include <cuport/errors.h>
#include <cuport/gl_interop.h>
#include <cuport/graph_symbols.h>
#include <cuport/handles.h>
#include <cuport/launch_config.h>
#include <cuport/module_launch.h>
#include <cuport/pageable_copy.h>
#include <cuport/peer_copy.h>
#include <cuport/profiler.h>
#include <cuport/texture_reference.h>
#include <cuport/warp_size.h>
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
#define SUCCEEDS(call, record) ANSWERS(call, hipSuccess, record)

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
  CALLS(cuportGraphMemcpyNodeSetParamsToSymbol(AS(hipGraphNode_t, 1), AS(const void *, 2), AT(3),
                                               64, 4, hipMemcpyDefault),
        "hipGraphMemcpyNodeSetParamsToSymbol 1 2 3 64 4 4");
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
  hipFunction_t function = AS(hipFunction_t, 3);
  int *grid = AS(int *, 1);
  int *block = AS(int *, 2);
  CALLS(cuportDrvOccupancyMaxPotentialBlockSize(grid, block, function, NULL, 64, 256),
        "hipModuleOccupancyMaxPotentialBlockSizeWithFlags 1 2 3 64 256 0");
  ANSWERS(cuportDrvOccupancyMaxPotentialBlockSize(grid, block, function, shared_bytes_of, 0, 0),
          hipErrorNotSupported, "");
}

static void pageable_copies(void) {
  static char pageable[64];
  hipMemcpy3DParms volume;
  hip_Memcpy2D plane;
  HIP_MEMCPY3D driver_volume;
  memset(&volume, 0, sizeof volume);
  memset(&plane, 0, sizeof plane);
  memset(&driver_volume, 0, sizeof driver_volume);
  plane.srcHost = driver_volume.srcHost = volume.srcPtr.ptr = pageable;
  plane.srcMemoryType = driver_volume.srcMemoryType = hipMemoryTypeHost;
#define COPY_ROWS(from) cuportMemcpy2DAsync(AT(1), 10, from, 20, 30, 40, hipMemcpyDefault, STREAM)
  CALLS(COPY_ROWS(pageable), "hipMemcpy2DAsync 1 10 ? 20 30 40 4 8");
  SUCCEEDS(COPY_ROWS(AT(2)), "hipMemcpy2DAsync 1 10 2 20 30 40 4 8");
  SUCCEEDS(COPY_ROWS(pageable), "hipMemcpy2DAsync 1 10 ? 20 30 40 4 8, hipStreamSynchronize 8");
  SUCCEEDS(cuportMemcpy2DToArrayAsync(AS(hipArray_t, 1), 5, 6, pageable, 20, 30, 40,
                                      hipMemcpyDefault, STREAM),
           "hipMemcpy2DToArrayAsync 1 5 6 ? 20 30 40 4 8, hipStreamSynchronize 8");
  SUCCEEDS(cuportMemcpy3DAsync(&volume, STREAM),
           "hipMemcpy3DAsync 0 0 ? 0 0 0 0 0 8, hipStreamSynchronize 8");
  SUCCEEDS(cuportDrvMemcpy2DAsync(&plane, STREAM),
           "hipMemcpyParam2DAsync ? 8, hipStreamSynchronize 8");
  SUCCEEDS(cuportDrvMemcpy3DAsync(&driver_volume, STREAM),
           "hipDrvMemcpy3DAsync ? 8, hipStreamSynchronize 8");
  SUCCEEDS(cuportDrvMemcpyHtoAAsync(AS(hipArray_t, 1), 5, pageable, 64, STREAM),
           "hipMemcpyHtoAAsync 1 5 ? 64 8, hipStreamSynchronize 8");
  plane.srcMemoryType = hipMemoryTypeDevice;
  SUCCEEDS(cuportDrvMemcpy2DAsync(&plane, STREAM), "hipMemcpyParam2DAsync ? 8");
  mock_capture = hipStreamCaptureStatusActive;
  SUCCEEDS(COPY_ROWS(pageable), "hipMemcpy2DAsync 1 10 ? 20 30 40 4 8");
}

static void allocations(void) {
  hipPointerAttribute_t attributes;
  SUCCEEDS(cuportFreeAsync(NULL, STREAM), "");
  SUCCEEDS(cuportFreeArray(NULL), "");
  CALLS(cuportFreeArray(AS(hipArray_t, 1)), "hipFreeArray 1");
  CALLS(cuportDrvMemFreeAsync(AT(1), STREAM), "hipFreeAsync 1 8");
  CALLS(cuportHostAlloc(AS(void **, 1), 64, hipHostMallocPortable),
        "hipHostMalloc 1 64 1073741825");
  SUCCEEDS(cuportPointerGetAttributes(&attributes, NULL), "");
  CHECK(attributes.type == hipMemoryTypeUnregistered);
}

static void properties(void) {
  int blocks = 0;
  SUCCEEDS(cuportDeviceGetAttribute(&blocks, hipDeviceAttributeMaxBlocksPerMultiProcessor, 0), "");
  CHECK(blocks == 16 && cuportMaxBlocksPerMultiprocessor(32) == 32 && cuportUnifiedAddressing(0));
}

static void contexts(void) {
  cuportDrvCtxCreateParams parameters = {NULL, 0, NULL};
  hipCtx_t second = NULL, third = NULL, popped = NULL;
  int round;
  mock_device = 1;
  SUCCEEDS(cuportDrvCtxCreate_v2(&second, 4, 2), "hipCtxCreate 4 2");
  CHECK(mock_device == 2);
  SUCCEEDS(cuportDrvCtxCreate(&third, &parameters, 0, 3), "hipCtxCreate 0 3");
  SUCCEEDS(cuportDrvCtxEnablePeerAccess(second, 0), "hipDeviceEnablePeerAccess 2 0");
  SUCCEEDS(cuportDrvCtxDisablePeerAccess(second), "hipDeviceDisablePeerAccess 2");
  CALLS(cuportDrvDevicePrimaryCtxSetFlags(5, 4), "hipSetDeviceFlags 4 5");
  CHECK(mock_device == 3);
  SUCCEEDS(cuportDrvCtxPopCurrent(&popped), "");
  CHECK(popped == third && mock_device == 2);
  SUCCEEDS(cuportDrvCtxDestroy(third), "hipCtxDestroy 3");
  CHECK(mock_device == 2);
  SUCCEEDS(cuportDrvCtxDestroy(second), "hipCtxDestroy 2");
  CHECK(mock_device == 1);
  for (round = 0; round < 100; ++round) {
    SUCCEEDS(cuportDrvCtxPushCurrent(round % 2 ? third : second), "");
  }
  SUCCEEDS(cuportDrvCtxPopCurrent(NULL), "");
  CHECK(mock_device == 2);
  ANSWERS(cuportDrvCtxPushCurrent(NULL), hipErrorInvalidContext, "");
  parameters.numExecAffinityParams = 1;
  ANSWERS(cuportDrvCtxCreate(&third, &parameters, 4, 2), hipErrorNotSupported, "");
}

// The mock shows a launch's arguments as 32-bit words.
static void first_launch_interface(void) {
  hipFunction_t function = AS(hipFunction_t, 1), other = AS(hipFunction_t, 2);
  const unsigned words[] = {5, 6};
  SUCCEEDS(cuportDrvFuncSetBlockShape(function, 16, 8, 2), "");
  SUCCEEDS(cuportDrvFuncSetBlockShape(other, 64, 1, 1), "");
  SUCCEEDS(cuportDrvFuncSetSharedSize(function, 128), "");
  SUCCEEDS(cuportDrvParamSetSize(function, 16), "");
  SUCCEEDS(cuportDrvParamSetv(function, 0, words, sizeof words), "");
  SUCCEEDS(cuportDrvParamSetf(function, 12, 1), "");
  SUCCEEDS(cuportDrvParamSeti(function, 8, 7), "");
  CALLS(cuportDrvLaunchGridAsync(function, 30, 20, STREAM),
        "hipModuleLaunchKernel 1 30 20 1 16 8 2 128 8 5 6 7 1065353216");
  CALLS(cuportDrvLaunch(other), "hipModuleLaunchKernel 2 1 1 1 64 1 1 0 0");
  ANSWERS(cuportDrvParamSeti(function, 4093, 7), hipErrorInvalidValue, "");
  ANSWERS(cuportDrvParamSeti(function, -1, 7), hipErrorInvalidValue, "");
  ANSWERS(cuportDrvParamSetSize(function, 4097), hipErrorInvalidValue, "");
  ANSWERS(cuportDrvLaunchGrid(NULL, 1, 1), hipErrorInvalidValue, "");
  SUCCEEDS(cuportDrvFuncSetCacheConfig(function, hipFuncCachePreferL1), "");
  SUCCEEDS(
      cuportDrvFuncSetAttribute(function, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 65536),
      "");
  ANSWERS(
      cuportDrvFuncSetAttribute(function, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 65537),
      hipErrorInvalidValue, "");
}

static void texture_references(void) {
  textureReference *reference = AS(textureReference *, 1);
  hipChannelFormatDesc *format = AS(hipChannelFormatDesc *, 3);
  HIPaddress_mode mode = HIP_TR_ADDRESS_MODE_WRAP;
  CALLS(cuportBindTexture(NULL, reference, AT(2), format, 64), "hipBindTexture 1 2 3 64");
  CALLS(cuportBindTexture(NULL, reference, AS(char *, 2) + 56, format, ~0U),
        "hipBindTexture 1 ? 3 200");
  CALLS(cuportDrvTexRefSetAddressMode(reference, 1, HIP_TR_ADDRESS_MODE_BORDER),
        "hipTexRefSetAddressMode 1 1 3");
  reference->addressMode[1] = hipAddressModeMirror;
  SUCCEEDS(cuportDrvTexRefGetAddressMode(&mode, reference, 1), "");
  CHECK(mode == HIP_TR_ADDRESS_MODE_MIRROR);
  ANSWERS(cuportDrvTexRefGetAddressMode(&mode, reference, 3), hipErrorInvalidValue, "");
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
static void kernel(long long) {}

// The mock shows the first argument of a plain launch.
static void configured_launches(void) {
  cuportLaunchAttribute attributes[2] = {};
  const cuportLaunchConfig_t launch = {10, 20, 64, STREAM, attributes, 2};
  attributes[0].id = hipLaunchAttributePriority;
  attributes[0].val.priority = 1;
  attributes[1].id = hipLaunchAttributeCooperative;
  CALLS(cuportLaunchKernelEx(&launch, kernel, -5), "hipLaunchKernel ? 10 20 -5 64 8");
  attributes[1].val.cooperative = 1;
  CALLS(cuportLaunchKernelExC(&launch, AT(1), AS(void **, 2)),
        "hipLaunchCooperativeKernel 1 10 20 2 64 8");
}

static void overloads_and_defaults(void) {
  float *&symbol = *AS(float **, 1); // A symbol that is a pointer is passed by its address too.
  hipMemLocation device = {hipMemLocationTypeDevice, 3};
  CALLS(cuportGraphAddMemcpyNodeFromSymbol(NODES(2), GRAPH, NODES(3), 5, AT(4), symbol, 64, 16,
                                           hipMemcpyDefault),
        "hipGraphAddMemcpyNodeFromSymbol 2 7 3 5 4 1 64 16 4");
  CALLS(cuportStreamUpdateCaptureDependencies(STREAM, NODES(1), 2, 1),
        "hipStreamUpdateCaptureDependencies 8 1 2 1");
  CALLS(cuportStreamUpdateCaptureDependencies(STREAM, NODES(1), nullptr, 2),
        "hipStreamUpdateCaptureDependencies 8 1 2 0");
  CALLS(cuportUserObjectCreate(AS(hipUserObject_t *, 1), new int, 2, 1),
        "hipUserObjectCreate 1 2 1");
  CALLS(cuportBindTexture(nullptr, *AS(textureReference *, 1), AT(2)), "hipBindTexture 1 2 ? 256");
  CALLS(cuportHostAlloc(&symbol, 64, 0), "hipHostMalloc 1 64 1073741824");
  CALLS(hipDestroyTextureObject(AS(hipSurfaceObject_t, 1)), "hipDestroyTextureObject 1");
  CALLS(hipDestroyTextureObject(0), "hipDestroyTextureObject 0");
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
  pageable_copies();
  allocations();
  properties();
  contexts();
  first_launch_interface();
  texture_references();
  hints();
#ifdef __cplusplus
  configured_launches();
  overloads_and_defaults();
#endif
  return failures != 0;
}
