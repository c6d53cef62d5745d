// SPDX-License-Identifier: MIT
// The rest of NVTX on ROCTX, which has marks and ranges with a plain message and nothing else. The
// names stay NVTX's. A message reaches the profiler; colours, categories, payloads, domains and the
// names of threads and streams have no place there. A registered string is a copy of its text.
#ifndef CUPORT_NVTX_H
#define CUPORT_NVTX_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
#if __has_include(<roctracer/roctx.h>)
#include <roctracer/roctx.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

// The members' names and order are NVTX's interface.
typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

typedef struct {
  char text[256];
} cuportNvtxBuffer;

// In the program's locale, and cut to the buffer's size.
static inline const char *cuportNvtxNarrow(const wchar_t *message, cuportNvtxBuffer *buffer) {
  const int failed = snprintf(buffer->text, sizeof buffer->text, "%.255ls", message) < 0;
  return failed ? "?" : buffer->text;
}

static inline const char *cuportNvtxMessage(const nvtxEventAttributes_t *event,
                                            cuportNvtxBuffer *buffer) {
  switch (event->messageType) {
  case NVTX_MESSAGE_TYPE_ASCII:
    return event->message.ascii;
  case NVTX_MESSAGE_TYPE_UNICODE:
    return cuportNvtxNarrow(event->message.unicode, buffer);
  case NVTX_MESSAGE_TYPE_REGISTERED:
    return (const char *)event->message.registered;
  default:
    return "";
  }
}

// `give` is `return`, or nothing for a function without a result.
#define CUPORT_NVTX_FORMS(Result, give, event_kind)                                                \
  static inline Result nvtx##event_kind##W(const wchar_t *message) {                               \
    cuportNvtxBuffer buffer;                                                                       \
    give roctx##event_kind##A(cuportNvtxNarrow(message, &buffer));                                 \
  }                                                                                                \
  static inline Result nvtx##event_kind##Ex(const nvtxEventAttributes_t *event) {                  \
    cuportNvtxBuffer buffer;                                                                       \
    give roctx##event_kind##A(cuportNvtxMessage(event, &buffer));                                  \
  }                                                                                                \
  static inline Result nvtxDomain##event_kind##Ex(nvtxDomainHandle_t domain,                       \
                                                  const nvtxEventAttributes_t *event) {            \
    (void)domain;                                                                                  \
    give nvtx##event_kind##Ex(event);                                                              \
  }
CUPORT_NVTX_FORMS(void, , Mark)
CUPORT_NVTX_FORMS(int, return, RangePush)
CUPORT_NVTX_FORMS(roctx_range_id_t, return, RangeStart)
#undef CUPORT_NVTX_FORMS

static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) {
  (void)domain;
  return roctxRangePop();
}

static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, roctx_range_id_t range) {
  (void)domain;
  roctxRangeStop(range);
}

// Every domain is the default one, whose handle is null.
static inline nvtxDomainHandle_t nvtxDomainCreateA(const char *name) {
  (void)name;
  return 0;
}

// NVTX too keeps a registered string until the program ends.
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain,
                                                           const char *text) {
  (void)domain;
  const size_t bytes = strlen(text) + 1;
  void *copy = malloc(bytes);
  return (nvtxStringHandle_t)(copy ? memcpy(copy, text, bytes) : 0);
}

#define nvtxInitialize(reserved) ((void)(reserved))
#define nvtxDomainDestroy(domain) ((void)(domain))
#define nvtxDomainNameCategoryA(domain, category, name)                                            \
  ((void)(domain), CUPORT_NVTX_NAME(category, name))
#define CUPORT_NVTX_NAME(object, name) ((void)(object), (void)(name))
#define nvtxNameCategoryA CUPORT_NVTX_NAME
#define nvtxNameOsThreadA CUPORT_NVTX_NAME
#define nvtxNameCuDeviceA CUPORT_NVTX_NAME
#define nvtxNameCuStreamA CUPORT_NVTX_NAME
#define nvtxNameCuEventA CUPORT_NVTX_NAME
#define nvtxNameCudaDeviceA CUPORT_NVTX_NAME
#define nvtxNameCudaStreamA CUPORT_NVTX_NAME
#define nvtxNameCudaEventA CUPORT_NVTX_NAME
#define nvtxNameCuContextA CUPORT_NVTX_NAME
#define nvtxNameCategory CUPORT_NVTX_NAME
#define nvtxNameOsThread CUPORT_NVTX_NAME
#endif
#endif

#endif
