#include "review/json.h"

json_t *json_text(const char *bytes, gssize size) {
  g_autofree char *valid = g_utf8_make_valid(bytes, size);
  return json_string_nocheck(valid);
}

long number_at(const json_t *object, const char *key) {
  return (long)json_integer_value(json_object_get(object, key));
}

const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

void add_to(json_t *object, const char *key, long amount) {
  json_object_set_new(object, key, json_integer(number_at(object, key) + amount));
}

static json_t *member(json_t *object, const char *key, json_t *(*make)(void)) {
  if (!json_object_get(object, key))
    json_object_set_new(object, key, make());
  return json_object_get(object, key);
}

json_t *object_at(json_t *object, const char *key) { return member(object, key, json_object); }
json_t *array_at(json_t *object, const char *key) { return member(object, key, json_array); }

json_t *json_counters(const char *const *keys) {
  json_t *counters = json_object();
  for (; *keys; keys++)
    add_to(counters, *keys, 0);
  return counters;
}

void json_sort(json_t *array, GCompareFunc compare) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  FOR_EACH_JSON (item, array)
    g_ptr_array_add(items, json_incref(item));
  g_ptr_array_sort(items, compare);
  json_array_clear(array);
  FOR_EACH_POINTER (json_t, item, items)
    json_array_append_new(array, item);
}

static int append_piece(const char *piece, size_t size, void *text) {
  g_string_append_len(text, piece, (gssize)size);
  return 0;
}

void json_append(GString *text, const json_t *value, size_t flags) {
  json_dump_callback(value, append_piece, text, flags);
  g_string_append_c(text, '\n');
}
