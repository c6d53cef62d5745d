// The functions are defined against ROCm's own declarations, so their types are the real ones.
#include "mock_hip.h"

#include <initializer_list>
#include <string>
#include <type_traits>

hipError_t mock_status = hipSuccess;
size_t mock_node_count = 2;
int mock_device;
hipStreamCaptureStatus mock_capture = hipStreamCaptureStatusNone;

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
  calls += (calls.empty() ? "" : ", ") + std::string(name);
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
MOCK(hipGraphMemcpyNodeSetParamsToSymbol,
     (hipGraphNode_t a, const void *b, const void *c, size_t d, size_t e, hipMemcpyKind f),
     a, b, c, d, e, f)
MOCK(hipGraphAddMemcpyNodeFromSymbol,
     (hipGraphNode_t *a, hipGraph_t b, const hipGraphNode_t *c, size_t d, void *e, const void *f,
      size_t g, size_t h, hipMemcpyKind i), a, b, c, d, e, f, g, h, i)
MOCK(hipMemcpy2DAsync,
     (void *a, size_t b, const void *c, size_t d, size_t e, size_t f, hipMemcpyKind g,
      hipStream_t h), a, b, c, d, e, f, g, h)
MOCK(hipMemcpy2DToArrayAsync,
     (hipArray_t a, size_t b, size_t c, const void *d, size_t e, size_t f, size_t g,
      hipMemcpyKind h, hipStream_t i), a, b, c, d, e, f, g, h, i)
MOCK(hipMemcpyParam2DAsync, (const hip_Memcpy2D *a, hipStream_t b), a, b)
MOCK(hipDrvMemcpy3DAsync, (const HIP_MEMCPY3D *a, hipStream_t b), a, b)
MOCK(hipMemcpyHtoAAsync, (hipArray_t a, size_t b, const void *c, size_t d, hipStream_t e),
     a, b, c, d, e)
MOCK(hipStreamSynchronize, (hipStream_t a), a)
MOCK(hipLaunchKernel, (const void *a, dim3 b, dim3 c, void **d, size_t e, hipStream_t f),
     a, b.x, c.x, *static_cast<long long *>(*d), e, f)
MOCK(hipFreeArray, (hipArray_t a), a)
MOCK(hipFreeAsync, (void *a, hipStream_t b), a, b)
MOCK(hipCtxDestroy, (hipCtx_t a), a)
MOCK(hipSetDeviceFlags, (unsigned a), a, mock_device)
MOCK(hipDeviceEnablePeerAccess, (int a, unsigned b), a, b)
MOCK(hipDeviceDisablePeerAccess, (int a), a)
MOCK(hipDestroyTextureObject, (hipTextureObject_t a), a)
MOCK(hipBindTexture,
     (size_t *, const textureReference *a, const void *b, const hipChannelFormatDesc *c, size_t d),
     a, b, c, d)
MOCK(hipTexRefSetAddressMode, (textureReference *a, int b, hipTextureAddressMode c), a, b, c)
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

// The rest answer as ROCm 6.4's do, and most leave no record.

hipError_t hipCtxCreate(hipCtx_t *context, unsigned flags, hipDevice_t device) {
  *context = static_cast<hipCtx_t>(mock_object(device));
  return record("hipCtxCreate", flags, device);
}

hipError_t hipCtxGetCurrent(hipCtx_t *context) {
  *context = static_cast<hipCtx_t>(mock_object(mock_device));
  return hipSuccess;
}

hipError_t hipCtxSetCurrent(hipCtx_t context) { return hipSetDevice(std::stoi(spell(context))); }

hipError_t hipSetDevice(int device) {
  mock_device = device;
  return hipSuccess;
}

hipError_t hipGetDevice(int *device) {
  *device = mock_device;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *answer, hipDeviceAttribute_t, int) {
  *answer = 2;
  return hipSuccess;
}

hipError_t hipFuncGetAttribute(int *answer, hipFunction_attribute, hipFunction_t) {
  *answer = 65536;
  return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer) {
  attributes->type = spell(pointer) == "?" ? hipMemoryTypeUnregistered : hipMemoryTypeHost;
  return pointer ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus *status) {
  *status = mock_capture;
  return hipSuccess;
}

hipError_t hipMemGetAddressRange(void **base, size_t *size, void *pointer) {
  *size = sizeof(Object);
  *base = &objects[(static_cast<char *>(pointer) - objects->bytes) / *size];
  return hipSuccess;
}

hipError_t hipUserObjectCreate(hipUserObject_t *made, void *owned, hipHostFn_t destroy,
                               unsigned references, unsigned flags) {
  destroy(owned);
  return record("hipUserObjectCreate", made, references, flags);
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                 unsigned grid_z, unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes, hipStream_t stream,
                                 void **, void **extra) {
  const hipError_t status = record("hipModuleLaunchKernel", function, grid_x, grid_y, grid_z,
                                   block_x, block_y, block_z, shared_bytes, stream);
  for (size_t word = 0; word < *static_cast<size_t *>(extra[3]) / sizeof(unsigned); ++word) {
    calls += " " + spell(static_cast<unsigned *>(extra[1])[word]);
  }
  return status;
}
