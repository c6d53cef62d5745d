// SPDX-License-Identifier: MIT
// 3D copies between devices, which ROCm 6.4 lacks. An address tells HIP which device it is on, so
// they are plain 3D copies.
#ifndef CUPORT_PEER_COPY_H
#define CUPORT_PEER_COPY_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

typedef struct cuportMemcpy3DPeerParms {
  hipArray_t srcArray;
  hipPos srcPos;
  hipPitchedPtr srcPtr;
  int srcDevice;
  hipArray_t dstArray;
  hipPos dstPos;
  hipPitchedPtr dstPtr;
  int dstDevice;
  hipExtent extent;
} cuportMemcpy3DPeerParms;

static inline hipMemcpy3DParms cuportPlainCopy(const cuportMemcpy3DPeerParms *peer) {
  hipMemcpy3DParms copy = {peer->srcArray, peer->srcPos, peer->srcPtr, peer->dstArray,
                           peer->dstPos,   peer->dstPtr, peer->extent, hipMemcpyDeviceToDevice};
  return copy;
}

static inline hipError_t cuportMemcpy3DPeer(const cuportMemcpy3DPeerParms *peer) {
  hipMemcpy3DParms copy = cuportPlainCopy(peer);
  return hipMemcpy3D(&copy);
}

static inline hipError_t cuportMemcpy3DPeerAsync(const cuportMemcpy3DPeerParms *peer,
                                                 hipStream_t stream CUPORT_DEFAULT(nullptr)) {
  hipMemcpy3DParms copy = cuportPlainCopy(peer);
  return hipMemcpy3DAsync(&copy, stream);
}

#else

#define cuportMemcpy3DPeerParms cudaMemcpy3DPeerParms
#define cuportMemcpy3DPeer cudaMemcpy3DPeer
#define cuportMemcpy3DPeerAsync cudaMemcpy3DPeerAsync

#endif
#endif
