// The functions are defined against ROCm's own declarations, so their types are the real ones.
#include "mock_hip.h"

#include <initializer_list>
#include <string>
#include <type_traits>

hipError_t mock_status = hipSuccess;
size_t mock_node_count = 2;

namespace {

struct alignas(64) Object {
  char bytes[256];
} objects[10];
std::string calls;

using HostSource = std::conditional_t<(HIP_VERSION_MAJOR < 7), void *, const void *>;

std::string spell(const void *pointer) {
  for (int number = 1; number < 10; ++number) {
    if (pointer == &objects[number]) {
      return std::to_string(number);
    }
  }
  return pointer ? "?" : "0";
}

std::string spell(long long number) { return std::to_string(number); }

template <class... Arguments> hipError_t record(const char *name, Arguments... arguments) {
  calls += name;
  for (const std::string &word : {spell(arguments)...}) {
    calls += " " + word;
  }
  return mock_status;
}

hipError_t counted(hipError_t status, size_t *count) {
  if (count) {
    *count = mock_node_count;
  }
  return status;
}

hipError_t record_copy(const char *name, const hipMemcpy3DParms *copy, hipStream_t stream) {
  return record(name, copy->srcArray, copy->srcPos.x, copy->srcPtr.ptr, copy->dstArray,
                copy->dstPos.x, copy->dstPtr.ptr, copy->extent.depth, copy->kind, stream);
}

} // namespace

void *mock_object(int number) { return &objects[number]; }

const char *mock_take_calls() {
  static std::string taken;
  taken = calls;
  calls.clear();
  return taken.c_str();
}

#define MOCK(name, parameters, ...)                                                                \
  hipError_t name parameters { return record(#name, __VA_ARGS__); }
#define MOCK_QUERY(name, parameters, ...)                                                          \
  hipError_t name parameters { return counted(record(#name, __VA_ARGS__), count); }

// clang-format off
MOCK(hipHostMalloc, (void **a, size_t b, unsigned c), a, b, c)
MOCK(hipHostGetDevicePointer, (void **a, void *b, unsigned c), a, b, c)
MOCK(hipMemAdvise, (const void *a, size_t b, hipMemoryAdvise c, int d), a, b, c, d)
MOCK(hipMemPrefetchAsync, (const void *a, size_t b, int c, hipStream_t d), a, b, c, d)
MOCK(hipMalloc3DArray, (hipArray_t *a, const hipChannelFormatDesc *b, hipExtent c, unsigned d),
     a, b, c.depth, d)
MOCK(hipMemcpy2DArrayToArray,
     (hipArray_t a, size_t b, size_t c, hipArray_const_t d, size_t e, size_t f, size_t g, size_t h,
      hipMemcpyKind i), a, b, c, d, e, f, g, h, i)
MOCK(hipMemcpyToSymbolAsync,
     (const void *a, const void *b, size_t c, size_t d, hipMemcpyKind e, hipStream_t f),
     a, b, c, d, e, f)
MOCK(hipMemcpyFromSymbolAsync,
     (void *a, const void *b, size_t c, size_t d, hipMemcpyKind e, hipStream_t f), a, b, c, d, e, f)
MOCK(hipLaunchCooperativeKernel,
     (const void *a, dim3 b, dim3 c, void **d, unsigned e, hipStream_t f), a, b.x, c.x, d, e, f)
MOCK(hipSignalExternalSemaphoresAsync,
     (const hipExternalSemaphore_t *a, const hipExternalSemaphoreSignalParams *b, unsigned c,
      hipStream_t d), a, b, c, d)
MOCK(hipWaitExternalSemaphoresAsync,
     (const hipExternalSemaphore_t *a, const hipExternalSemaphoreWaitParams *b, unsigned c,
      hipStream_t d), a, b, c, d)
MOCK(hipGraphCreate, (hipGraph_t *a, unsigned b), a, b)
MOCK(hipGraphInstantiateWithFlags, (hipGraphExec_t *a, hipGraph_t b, unsigned long long c), a, b, c)
MOCK(hipGraphAddDependencies,
     (hipGraph_t a, const hipGraphNode_t *b, const hipGraphNode_t *c, size_t d), a, b, c, d)
MOCK(hipGraphRemoveDependencies,
     (hipGraph_t a, const hipGraphNode_t *b, const hipGraphNode_t *c, size_t d), a, b, c, d)
MOCK(hipGraphAddNode,
     (hipGraphNode_t *a, hipGraph_t b, const hipGraphNode_t *c, size_t d, hipGraphNodeParams *e),
     a, b, c, d, e)
MOCK(hipGraphAddMemsetNode,
     (hipGraphNode_t *a, hipGraph_t b, const hipGraphNode_t *c, size_t d, const hipMemsetParams *e),
     a, b, c, d, e)
MOCK(hipGraphExecMemsetNodeSetParams,
     (hipGraphExec_t a, hipGraphNode_t b, const hipMemsetParams *c), a, b, c)
MOCK(hipStreamUpdateCaptureDependencies, (hipStream_t a, hipGraphNode_t *b, size_t c, unsigned d),
     a, b, c, d)
MOCK_QUERY(hipGraphGetEdges, (hipGraph_t a, hipGraphNode_t *b, hipGraphNode_t *c, size_t *count),
           a, b, c)
MOCK_QUERY(hipGraphNodeGetDependencies, (hipGraphNode_t a, hipGraphNode_t *b, size_t *count), a, b)
MOCK_QUERY(hipGraphNodeGetDependentNodes, (hipGraphNode_t a, hipGraphNode_t *b, size_t *count),
           a, b)
MOCK_QUERY(hipStreamGetCaptureInfo_v2,
           (hipStream_t a, hipStreamCaptureStatus *b, unsigned long long *c, hipGraph_t *d,
            const hipGraphNode_t **e, size_t *count), a, b, c, d, e)
MOCK(hipCtxCreate, (hipCtx_t *a, unsigned b, hipDevice_t c), a, b, c)
MOCK(hipMemcpy, (void *a, const void *b, size_t c, hipMemcpyKind d), a, b, c, d)
MOCK(hipMemcpyAsync, (void *a, const void *b, size_t c, hipMemcpyKind d, hipStream_t e),
     a, b, c, d, e)
MOCK(hipMemcpyDtoD, (void *a, void *b, size_t c), a, b, c)
MOCK(hipMemcpyDtoDAsync, (void *a, void *b, size_t c, hipStream_t d), a, b, c, d)
MOCK(hipMemcpyHtoD, (void *a, HostSource b, size_t c), a, b, c)
MOCK(hipMemcpyHtoDAsync, (void *a, HostSource b, size_t c, hipStream_t d), a, b, c, d)
MOCK(hipModuleOccupancyMaxPotentialBlockSizeWithFlags,
     (int *a, int *b, hipFunction_t c, size_t d, int e, unsigned f), a, b, c, d, e, f)
// clang-format on

hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy) {
  return record_copy("hipMemcpy3D", copy, nullptr);
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t stream) {
  return record_copy("hipMemcpy3DAsync", copy, stream);
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *node,
                              hipGraphExecUpdateResult *result) {
  *node = static_cast<hipGraphNode_t>(mock_object(9));
  *result = hipGraphExecUpdateErrorTopologyChanged;
  return record("hipGraphExecUpdate", executable, graph);
}
