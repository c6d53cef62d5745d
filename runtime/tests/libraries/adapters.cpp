// The library adapters that do more than pass their arguments on, against mocks.
#include "mock.h"

#include <cuport/blas_types.h>
#include <hip/hiprtc.h>
#include <hipblaslt/hipblaslt.h>
#include <hipsparse/hipsparse.h>
#include <rccl/rccl.h>
#include <roctracer/roctx.h>
#include <tuple>

using mock::make;
using mock::record;

namespace {
template <class Status, class Handle> Status create(const char *name, Handle *handle) {
  *handle = make<Handle>(7);
  return record<Status>(name);
}

size_t buffer_size;

template <class... Args> hipsparseStatus_t give_size(Args... args) {
  *std::get<sizeof...(args) - 1>(std::tie(args...)) = buffer_size;
  return record<hipsparseStatus_t>("size", args...);
}

hiprtcResult compile(hiprtcProgram, int count, const char **options) {
  for (int at = 0; at < count; at++)
    mock::calls += std::string(options[at]) + " ";
  return HIPRTC_SUCCESS;
}
} // namespace

#undef hipblasGemmEx
#define hipblasGemmEx(...) record<hipblasStatus_t>("gemm", __VA_ARGS__)
#define hipblasCreate(handle) create<hipblasStatus_t>("create", handle)
#define hipblasDestroy(...) record<hipblasStatus_t>("destroy", __VA_ARGS__)
#define hipblasSetStream(...) record<hipblasStatus_t>("stream", __VA_ARGS__)
#define hipblasSetMathMode(...) record<hipblasStatus_t>("mode", __VA_ARGS__)
#define hipblasStpmv(...) record<hipblasStatus_t>("tpmv", __VA_ARGS__)
#define hipblasSasum(handle, size, values, step, sum)                                              \
  (*(sum) = 2.5F, record<hipblasStatus_t>("asum", handle, size, values, step))
#define hipMalloc(...) record<hipError_t>("malloc", __VA_ARGS__)
#define hipFree(...) record<hipError_t>("free", __VA_ARGS__)
#define hipblasLtMatmulDescSetAttribute(...) record<hipblasStatus_t>("product", __VA_ARGS__)
#define hipblasLtMatmulPreferenceSetAttribute(...) record<hipblasStatus_t>("prefer", __VA_ARGS__)
#define hipsparseSpSM_createDescr(plan) create<hipsparseStatus_t>("create", plan)
#define hipsparseSpSM_destroyDescr(...) record<hipsparseStatus_t>("destroy", __VA_ARGS__)
#define hipsparseSpSM_bufferSize(...) record<hipsparseStatus_t>("size", __VA_ARGS__)
#define hipsparseSpSM_analysis(...) record<hipsparseStatus_t>("analyse", __VA_ARGS__)
#define hipsparseSpSM_solve(...) record<hipsparseStatus_t>("solve", __VA_ARGS__)
#define hipsparseGetVersion(...) record<hipsparseStatus_t>("version", __VA_ARGS__)
#define hipsparseDgebsr2gebsc_bufferSize give_size
#define hipsparseCcsr2gebsr_bufferSize give_size
#define hiprtcCompileProgram compile
#define roctxMarkA(...) record<void>("mark", __VA_ARGS__)
#define roctxRangePushA(...) record<int>("push", __VA_ARGS__)
#define roctxRangePop() record<int>("pop")
#define roctxRangeStartA(...) record<roctx_range_id_t>("start", __VA_ARGS__)
#define roctxRangeStop(...) record<void>("stop", __VA_ARGS__)

#include <cuport/blas.h>
#include <cuport/blas_gemm.h>
#include <cuport/blas_legacy.h>
#include <cuport/blaslt.h>
#include <cuport/complex_scaled.h>
#include <cuport/fft.h>
#include <cuport/nvtx.h>
#include <cuport/rccl.h>
#include <cuport/rtc.h>
#include <cuport/sparse.h>

namespace {
void *const handle = make<void *>(1);

void legacy_blas() {
  CHECK(cuportblasSasum(3, make<float *>(4), 5) == 2.5F, "create()asum(7 3 4 5)");
  CHECK(!cuportblasInit() && !cuportblasSetKernelStream(make<hipStream_t>(9)), "stream(7 9)");
  mock::next_status = HIPBLAS_STATUS_INVALID_ENUM;
  CHECK(mock::call(cuportblasStpmv, '?', 'N', 'U', 1, 2, 3, 4), "tpmv(7 0 111 132 1 2 3 4)");
  CHECK(mock::call(cuportblasStpmv, 'u', 't', 'n', 1, 2, 3, 4), "tpmv(7 121 112 131 1 2 3 4)");
  CHECK(cuportblasGetError() == HIPBLAS_STATUS_INVALID_ENUM, "");
  CHECK(cuportblasGetError() == HIPBLAS_STATUS_SUCCESS, "");
  CHECK(!cuportblasShutdown() && !cuportblasShutdown(), "destroy(7)");
  CHECK(!cuportblasAlloc(1 << 30, 8, make<void **>(2)), "malloc(2 8589934592)");
  CHECK(cuportblasAlloc(-1, 8, make<void **>(2)) == HIPBLAS_STATUS_INVALID_VALUE, "");
  CHECK(!cuportblasFree(handle), "free(1)");
}

void versions_and_settings() {
  int version = 0;
  int legacy = 0;
  CHECK(!cuportblasGetVersion(handle, &version) && !cuportblasLegacyGetVersion(&legacy), "");
  CHECK(version == 120001 && legacy == version && cuportblasLtGetVersion() == 120001, "");
  CHECK(!cuportblasGetProperty(HIP_LIBRARY_MAJOR_VERSION, &version) && version == 12, "");
  CHECK(cuportblasGetCudartVersion() == 12000, "");
  CHECK(!cuportfftGetVersion(&version) && version == 11000, "");
  CHECK(!cuportfftGetProperty(HIP_LIBRARY_MAJOR_VERSION, &version) && version == 11, "");
  CHECK(!cuportblasSetMathMode(handle, HIPBLAS_TF32_TENSOR_OP_MATH), "mode(1 0)");
  CHECK(!cuportblasSetWorkspace(handle, handle, 8) && cuportblasSetWorkspace(nullptr, handle, 8),
        "");
  CHECK(
      mock::call(cuportblasLtMatmulDescSetAttribute, 1, CUPORT_BLASLT_MATMUL_DESC_FAST_ACCUM, 3, 4),
      "");
  CHECK(mock::call(cuportblasLtMatmulDescSetAttribute, 1, 2, 3, 4), "product(1 2 3 4)");
  CHECK(mock::call(cuportblasLtMatmulPreferenceSetAttribute, 1,
                   CUPORT_BLASLT_MATMUL_PREF_MAX_WAVES_COUNT, 3, 4),
        "");
  CHECK(mock::call(cuportblasLtMatmulPreferenceSetAttribute, 2, 1, 3, 4), "prefer(2 1 3 4)");
}

void expect_compute(hipDataType type, cuportblasCompute asked, hipblasComputeType_t expected) {
  cuportblasGemmEx(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, 1, 1, 1, handle, handle, type, 1, handle,
                   type, 1, handle, handle, type, 1, asked, HIPBLAS_GEMM_DEFAULT);
  const std::string last = std::exchange(mock::calls, "");
  CHECK(last.find(" " + mock::show(expected) + " 160)") != std::string::npos, "");
}

void compute_types() {
  expect_compute(HIP_R_32F, HIPBLAS_COMPUTE_32F_FAST_TF32, HIPBLAS_COMPUTE_32F);
  expect_compute(HIP_R_32F, HIP_R_32F, HIPBLAS_COMPUTE_32F);
  expect_compute(HIP_R_16F, HIP_R_32F, HIPBLAS_COMPUTE_32F);
  expect_compute(HIP_R_16F, HIP_R_16F, HIPBLAS_COMPUTE_16F);
  expect_compute(HIP_R_16F, HIPBLAS_COMPUTE_16F_PEDANTIC, HIPBLAS_COMPUTE_16F);
  expect_compute(HIP_R_16F, HIPBLAS_COMPUTE_32F, HIPBLAS_COMPUTE_32F);
  expect_compute(HIP_C_64F, HIP_C_64F, HIPBLAS_COMPUTE_64F);
  expect_compute(HIP_R_32I, HIPBLAS_COMPUTE_32I_PEDANTIC, HIPBLAS_COMPUTE_32I);
}

void sparse() {
  cuportsparseSpSMDescr_t solver = nullptr;
  CHECK(!cuportsparseSpSM_createDescr(&solver), "create()");
  const auto own = reinterpret_cast<std::intptr_t>(solver);
  CHECK(mock::call(cuportsparseSpSM_bufferSize, 1, 0, 1, 2, 3, 4, 5, 6, 0, own, 8),
        "size(1 0 1 2 3 4 5 6 0 7 8)");
  CHECK(mock::call(cuportsparseSpSM_analysis, 1, 0, 1, 2, 3, 4, 5, 6, 0, own, 9),
        "analyse(1 0 1 2 3 4 5 6 0 7 9)");
  CHECK(mock::call(cuportsparseSpSM_solve, 1, 0, 1, 2, 3, 4, 5, 6, 0, own),
        "solve(1 0 1 2 3 4 5 6 0 7 9)");
  CHECK(!cuportsparseSpSM_destroyDescr(solver), "destroy(7)");

  int number = 0;
  const auto place = reinterpret_cast<std::intptr_t>(&number);
  CHECK(!cuportsparseGetVersion(handle, &number) && number == 12000, "version(1 0)");
  buffer_size = 500;
  CHECK(mock::call(cuportsparseDgebsr2gebsc_bufferSize, 1, 2, 3, 4, 5, 6, 7, 8, 9, place) &&
            number == 500,
        "size(1 2 3 4 5 6 7 8 9 500)");
  buffer_size = 1ULL << 32;
  CHECK(mock::call(cuportsparseCcsr2gebsr_bufferSize, 1, 0, 2, 3, 4, 5, 6, 7, 8, 9, place) &&
            number == 500,
        "size(1 0 2 3 4 5 6 7 8 9 4294967296)");
}

void compiler_options() {
  const char *const options[] = {"-arch=sm_80", "--include-path=a b", "--std=c++17", "--fmad=false",
                                 "--gpu-architecture=gfx90a"};
  CHECK(!cuportrtcCompileProgram(nullptr, 5, options),
        "-I a b --std=c++17 -ffp-contract=off --gpu-architecture=gfx90a ");
  CHECK(!cuportrtcCompileProgram(nullptr, 0, nullptr), "");
  CHECK(cuportrtcCompileProgram(nullptr, 1, nullptr) == HIPRTC_ERROR_INVALID_INPUT, "");
}

void ranges() {
  nvtxEventAttributes_t event = {};
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = "plain";
  nvtxDomainHandle_t domain = nvtxDomainCreateA("domain");
  mock::next_status = 3;
  CHECK(nvtxDomainRangePushEx(domain, &event) == 3 && !nvtxDomainRangePop(domain),
        "push(plain)pop()");
  char text[] = "kept";
  event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
  event.message.registered = nvtxDomainRegisterStringA(domain, text);
  text[0] = '?';
  mock::next_status = 5;
  CHECK(nvtxRangeStartEx(&event) == 5 && mock::call(nvtxDomainRangeEnd, 0, 6),
        "start(kept)stop(6)");
  free(event.message.registered);
  CHECK(!nvtxRangePushW(L"wide"), "push(wide)");
}

// A newer RCCL has these calls itself.
void collectives() {
#if NCCL_VERSION_CODE < 21400
  CHECK(ncclCommFinalize(make<ncclComm_t>(1)) == ncclSuccess, "");
  CHECK(!ncclMemAlloc(make<void **>(2), 3) && !ncclMemFree(handle), "malloc(2 3)free(1)");
#endif
}

void double_complex() {
  const hipDoubleComplex large = make_hipDoubleComplex(0x3p600, 0x4p600);
  const hipDoubleComplex quotient = cuportCdiv(make_hipDoubleComplex(-0x1p600, 0x7p600), large);
  CHECK(cuportCabs(large) == 0x5p600 && quotient.x == 1 && quotient.y == 1, "");
}
} // namespace

int main() {
  for (auto test : {legacy_blas, versions_and_settings, compute_types, sparse, compiler_options,
                    ranges, collectives, double_complex})
    test();
  return mock::failures;
}
