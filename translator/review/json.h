// Short forms for building and reading a report's JSON document.
#pragma once

#include "base/common.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

#define FOR_EACH_JSON(item, array)                                                                 \
  for (size_t item##_at = 0; item##_at < json_array_size(array); item##_at++)                      \
    for (json_t * (item) = json_array_get(array, item##_at); item; (item) = NULL)

// Bytes that are not UTF-8 become replacement characters. A negative size means all.
json_t *json_text(const char *bytes, gssize size);

// 0 and "" for a member that is missing.
long number_at(const json_t *object, const char *key);
const char *text_at(const json_t *object, const char *key);

void add_to(json_t *object, const char *key, long amount);

// The member, which is first made as `{}` or, by array_at, as `[]`.
json_t *object_at(json_t *object, const char *key);
json_t *array_at(json_t *object, const char *key);

// An object with a 0 under each of the keys, which end with NULL.
json_t *json_counters(const char *const *keys);

// A stable sort. `compare` gets pointers to the elements' pointers.
void json_sort(json_t *array, GCompareFunc compare);

void json_append(GString *text, const json_t *value, size_t flags);
