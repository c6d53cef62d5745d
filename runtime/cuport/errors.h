// SPDX-License-Identifier: MIT
// The error codes that CUDA has and HIP lacks. A switch over all codes still compiles, and has no
// two equal labels. They keep CUDA's numbers, but for three that HIP uses or cannot hold.
#ifndef CUPORT_ERRORS_H
#define CUPORT_ERRORS_H

#include "detail/host_api.h"

#define CUPORT_ABSENT_ERROR(native, number) CUPORT_HIP_OR_CUDA(((hipError_t)number), native)

#define cuportErrorInvalidHostPointer CUPORT_ABSENT_ERROR(cudaErrorInvalidHostPointer, 16)
#define cuportErrorInvalidTextureBinding CUPORT_ABSENT_ERROR(cudaErrorInvalidTextureBinding, 19)
#define cuportErrorAddressOfConstant CUPORT_ABSENT_ERROR(cudaErrorAddressOfConstant, 22)
#define cuportErrorTextureFetchFailed CUPORT_ABSENT_ERROR(cudaErrorTextureFetchFailed, 23)
#define cuportErrorTextureNotBound CUPORT_ABSENT_ERROR(cudaErrorTextureNotBound, 24)
#define cuportErrorSynchronizationError CUPORT_ABSENT_ERROR(cudaErrorSynchronizationError, 25)
#define cuportErrorInvalidFilterSetting CUPORT_ABSENT_ERROR(cudaErrorInvalidFilterSetting, 26)
#define cuportErrorInvalidNormSetting CUPORT_ABSENT_ERROR(cudaErrorInvalidNormSetting, 27)
#define cuportErrorMixedDeviceExecution CUPORT_ABSENT_ERROR(cudaErrorMixedDeviceExecution, 28)
#define cuportErrorNotYetImplemented CUPORT_ABSENT_ERROR(cudaErrorNotYetImplemented, 31)
#define cuportErrorMemoryValueTooLarge CUPORT_ABSENT_ERROR(cudaErrorMemoryValueTooLarge, 32)
#define cuportErrorStubLibrary CUPORT_ABSENT_ERROR(cudaErrorStubLibrary, 34)
#define cuportErrorCallRequiresNewerDriver CUPORT_ABSENT_ERROR(cudaErrorCallRequiresNewerDriver, 36)
#define cuportErrorInvalidSurface CUPORT_ABSENT_ERROR(cudaErrorInvalidSurface, 37)
#define cuportErrorDuplicateVariableName CUPORT_ABSENT_ERROR(cudaErrorDuplicateVariableName, 43)
#define cuportErrorDuplicateTextureName CUPORT_ABSENT_ERROR(cudaErrorDuplicateTextureName, 44)
#define cuportErrorDuplicateSurfaceName CUPORT_ABSENT_ERROR(cudaErrorDuplicateSurfaceName, 45)
#define cuportErrorDevicesUnavailable CUPORT_ABSENT_ERROR(cudaErrorDevicesUnavailable, 46)
#define cuportErrorIncompatibleDriverContext                                                       \
  CUPORT_ABSENT_ERROR(cudaErrorIncompatibleDriverContext, 49)
#define cuportErrorLaunchMaxDepthExceeded CUPORT_ABSENT_ERROR(cudaErrorLaunchMaxDepthExceeded, 65)
#define cuportErrorLaunchFileScopedTex CUPORT_ABSENT_ERROR(cudaErrorLaunchFileScopedTex, 66)
#define cuportErrorLaunchFileScopedSurf CUPORT_ABSENT_ERROR(cudaErrorLaunchFileScopedSurf, 67)
#define cuportErrorSyncDepthExceeded CUPORT_ABSENT_ERROR(cudaErrorSyncDepthExceeded, 68)
#define cuportErrorLaunchPendingCountExceeded                                                      \
  CUPORT_ABSENT_ERROR(cudaErrorLaunchPendingCountExceeded, 69)
#define cuportErrorDeviceNotLicensed CUPORT_ABSENT_ERROR(cudaErrorDeviceNotLicensed, 102)
#define cuportErrorSoftwareValidityNotEstablished                                                  \
  CUPORT_ABSENT_ERROR(cudaErrorSoftwareValidityNotEstablished, 103)
#define cuportErrorStartupFailure CUPORT_ABSENT_ERROR(cudaErrorStartupFailure, 127)
#define cuportErrorNvlinkUncorrectable CUPORT_ABSENT_ERROR(cudaErrorNvlinkUncorrectable, 220)
#define cuportErrorJitCompilerNotFound CUPORT_ABSENT_ERROR(cudaErrorJitCompilerNotFound, 221)
#define cuportErrorUnsupportedPtxVersion CUPORT_ABSENT_ERROR(cudaErrorUnsupportedPtxVersion, 222)
#define cuportErrorJitCompilationDisabled CUPORT_ABSENT_ERROR(cudaErrorJitCompilationDisabled, 223)
#define cuportErrorUnsupportedExecAffinity                                                         \
  CUPORT_ABSENT_ERROR(cudaErrorUnsupportedExecAffinity, 224)
#define cuportErrorUnsupportedDevSideSync CUPORT_ABSENT_ERROR(cudaErrorUnsupportedDevSideSync, 225)
#define cuportErrorContained CUPORT_ABSENT_ERROR(cudaErrorContained, 226)
#define cuportErrorLossyQuery CUPORT_ABSENT_ERROR(cudaErrorLossyQuery, 402)
#define cuportErrorLaunchIncompatibleTexturing                                                     \
  CUPORT_ABSENT_ERROR(cudaErrorLaunchIncompatibleTexturing, 703)
#define cuportErrorTooManyPeers CUPORT_ABSENT_ERROR(cudaErrorTooManyPeers, 711)
#define cuportErrorHardwareStackError CUPORT_ABSENT_ERROR(cudaErrorHardwareStackError, 714)
#define cuportErrorIllegalInstruction CUPORT_ABSENT_ERROR(cudaErrorIllegalInstruction, 715)
#define cuportErrorMisalignedAddress CUPORT_ABSENT_ERROR(cudaErrorMisalignedAddress, 716)
#define cuportErrorInvalidAddressSpace CUPORT_ABSENT_ERROR(cudaErrorInvalidAddressSpace, 717)
#define cuportErrorInvalidPc CUPORT_ABSENT_ERROR(cudaErrorInvalidPc, 718)
#define cuportErrorTensorMemoryLeak CUPORT_ABSENT_ERROR(cudaErrorTensorMemoryLeak, 721)
#define cuportErrorNotPermitted CUPORT_ABSENT_ERROR(cudaErrorNotPermitted, 800)
#define cuportErrorSystemNotReady CUPORT_ABSENT_ERROR(cudaErrorSystemNotReady, 802)
#define cuportErrorSystemDriverMismatch CUPORT_ABSENT_ERROR(cudaErrorSystemDriverMismatch, 803)
#define cuportErrorCompatNotSupportedOnDevice                                                      \
  CUPORT_ABSENT_ERROR(cudaErrorCompatNotSupportedOnDevice, 804)
#define cuportErrorMpsConnectionFailed CUPORT_ABSENT_ERROR(cudaErrorMpsConnectionFailed, 805)
#define cuportErrorMpsRpcFailure CUPORT_ABSENT_ERROR(cudaErrorMpsRpcFailure, 806)
#define cuportErrorMpsServerNotReady CUPORT_ABSENT_ERROR(cudaErrorMpsServerNotReady, 807)
#define cuportErrorMpsMaxClientsReached CUPORT_ABSENT_ERROR(cudaErrorMpsMaxClientsReached, 808)
#define cuportErrorMpsMaxConnectionsReached                                                        \
  CUPORT_ABSENT_ERROR(cudaErrorMpsMaxConnectionsReached, 809)
#define cuportErrorMpsClientTerminated CUPORT_ABSENT_ERROR(cudaErrorMpsClientTerminated, 810)
#define cuportErrorCdpNotSupported CUPORT_ABSENT_ERROR(cudaErrorCdpNotSupported, 811)
#define cuportErrorCdpVersionMismatch CUPORT_ABSENT_ERROR(cudaErrorCdpVersionMismatch, 812)
#define cuportErrorTimeout CUPORT_ABSENT_ERROR(cudaErrorTimeout, 909)
#define cuportErrorExternalDevice CUPORT_ABSENT_ERROR(cudaErrorExternalDevice, 1911)
#define cuportErrorInvalidClusterSize CUPORT_ABSENT_ERROR(cudaErrorInvalidClusterSize, 1912)
#define cuportErrorFunctionNotLoaded CUPORT_ABSENT_ERROR(cudaErrorFunctionNotLoaded, 913)
#define cuportErrorInvalidResourceType CUPORT_ABSENT_ERROR(cudaErrorInvalidResourceType, 914)
#define cuportErrorInvalidResourceConfiguration                                                    \
  CUPORT_ABSENT_ERROR(cudaErrorInvalidResourceConfiguration, 915)
#define cuportErrorApiFailureBase CUPORT_ABSENT_ERROR(cudaErrorApiFailureBase, 2000)
#define cuportErrorVersionTranslation CUPORT_ABSENT_ERROR(cudaErrorVersionTranslation, 10)
#define cuportErrorStreamDetached CUPORT_ABSENT_ERROR(cudaErrorStreamDetached, 917)
#define CUPORT_ERROR_STUB_LIBRARY CUPORT_ABSENT_ERROR(CUDA_ERROR_STUB_LIBRARY, 34)
#define CUPORT_ERROR_CALL_REQUIRES_NEWER_DRIVER                                                    \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER, 36)
#define CUPORT_ERROR_DEVICE_UNAVAILABLE CUPORT_ABSENT_ERROR(CUDA_ERROR_DEVICE_UNAVAILABLE, 46)
#define CUPORT_ERROR_DEVICE_NOT_LICENSED CUPORT_ABSENT_ERROR(CUDA_ERROR_DEVICE_NOT_LICENSED, 102)
#define CUPORT_ERROR_NVLINK_UNCORRECTABLE CUPORT_ABSENT_ERROR(CUDA_ERROR_NVLINK_UNCORRECTABLE, 220)
#define CUPORT_ERROR_JIT_COMPILER_NOT_FOUND                                                        \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_JIT_COMPILER_NOT_FOUND, 221)
#define CUPORT_ERROR_UNSUPPORTED_PTX_VERSION                                                       \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)
#define CUPORT_ERROR_JIT_COMPILATION_DISABLED                                                      \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_JIT_COMPILATION_DISABLED, 223)
#define CUPORT_ERROR_UNSUPPORTED_EXEC_AFFINITY                                                     \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, 224)
#define CUPORT_ERROR_UNSUPPORTED_DEVSIDE_SYNC                                                      \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC, 225)
#define CUPORT_ERROR_CONTAINED CUPORT_ABSENT_ERROR(CUDA_ERROR_CONTAINED, 226)
#define CUPORT_ERROR_LOSSY_QUERY CUPORT_ABSENT_ERROR(CUDA_ERROR_LOSSY_QUERY, 402)
#define CUPORT_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING                                                 \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING, 703)
#define CUPORT_ERROR_TOO_MANY_PEERS CUPORT_ABSENT_ERROR(CUDA_ERROR_TOO_MANY_PEERS, 711)
#define CUPORT_ERROR_HARDWARE_STACK_ERROR CUPORT_ABSENT_ERROR(CUDA_ERROR_HARDWARE_STACK_ERROR, 714)
#define CUPORT_ERROR_ILLEGAL_INSTRUCTION CUPORT_ABSENT_ERROR(CUDA_ERROR_ILLEGAL_INSTRUCTION, 715)
#define CUPORT_ERROR_MISALIGNED_ADDRESS CUPORT_ABSENT_ERROR(CUDA_ERROR_MISALIGNED_ADDRESS, 716)
#define CUPORT_ERROR_INVALID_ADDRESS_SPACE                                                         \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_INVALID_ADDRESS_SPACE, 717)
#define CUPORT_ERROR_INVALID_PC CUPORT_ABSENT_ERROR(CUDA_ERROR_INVALID_PC, 718)
#define CUPORT_ERROR_TENSOR_MEMORY_LEAK CUPORT_ABSENT_ERROR(CUDA_ERROR_TENSOR_MEMORY_LEAK, 721)
#define CUPORT_ERROR_NOT_PERMITTED CUPORT_ABSENT_ERROR(CUDA_ERROR_NOT_PERMITTED, 800)
#define CUPORT_ERROR_SYSTEM_NOT_READY CUPORT_ABSENT_ERROR(CUDA_ERROR_SYSTEM_NOT_READY, 802)
#define CUPORT_ERROR_SYSTEM_DRIVER_MISMATCH                                                        \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, 803)
#define CUPORT_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE                                                \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, 804)
#define CUPORT_ERROR_MPS_CONNECTION_FAILED                                                         \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_MPS_CONNECTION_FAILED, 805)
#define CUPORT_ERROR_MPS_RPC_FAILURE CUPORT_ABSENT_ERROR(CUDA_ERROR_MPS_RPC_FAILURE, 806)
#define CUPORT_ERROR_MPS_SERVER_NOT_READY CUPORT_ABSENT_ERROR(CUDA_ERROR_MPS_SERVER_NOT_READY, 807)
#define CUPORT_ERROR_MPS_MAX_CLIENTS_REACHED                                                       \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_MPS_MAX_CLIENTS_REACHED, 808)
#define CUPORT_ERROR_MPS_MAX_CONNECTIONS_REACHED                                                   \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED, 809)
#define CUPORT_ERROR_MPS_CLIENT_TERMINATED                                                         \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_MPS_CLIENT_TERMINATED, 810)
#define CUPORT_ERROR_CDP_NOT_SUPPORTED CUPORT_ABSENT_ERROR(CUDA_ERROR_CDP_NOT_SUPPORTED, 811)
#define CUPORT_ERROR_CDP_VERSION_MISMATCH CUPORT_ABSENT_ERROR(CUDA_ERROR_CDP_VERSION_MISMATCH, 812)
#define CUPORT_ERROR_TIMEOUT CUPORT_ABSENT_ERROR(CUDA_ERROR_TIMEOUT, 909)
#define CUPORT_ERROR_EXTERNAL_DEVICE CUPORT_ABSENT_ERROR(CUDA_ERROR_EXTERNAL_DEVICE, 1911)
#define CUPORT_ERROR_INVALID_CLUSTER_SIZE CUPORT_ABSENT_ERROR(CUDA_ERROR_INVALID_CLUSTER_SIZE, 1912)
#define CUPORT_ERROR_FUNCTION_NOT_LOADED CUPORT_ABSENT_ERROR(CUDA_ERROR_FUNCTION_NOT_LOADED, 913)
#define CUPORT_ERROR_INVALID_RESOURCE_TYPE                                                         \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_INVALID_RESOURCE_TYPE, 914)
#define CUPORT_ERROR_INVALID_RESOURCE_CONFIGURATION                                                \
  CUPORT_ABSENT_ERROR(CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, 915)
#define CUPORT_ERROR_KEY_ROTATION CUPORT_ABSENT_ERROR(CUDA_ERROR_KEY_ROTATION, 916)
#define CUPORT_ERROR_STREAM_DETACHED CUPORT_ABSENT_ERROR(CUDA_ERROR_STREAM_DETACHED, 917)

#endif
