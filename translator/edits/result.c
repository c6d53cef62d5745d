// Both ends of a message are the same program, so structs travel as their bytes, followed by the
// strings that they point to. One function lists the fields, for packing and unpacking alike.
#include "edits/result.h"

Result *result_new(void) {
  Result *result = g_new0(Result, 1);
  result->edits = NEW_ARRAY(Edit);
  result->findings = NEW_ARRAY(Finding);
  result->names = NEW_ARRAY(NameUse);
  result->rows = NEW_ARRAY(guint);
  result->ranges = NEW_ARRAY(Range);
  result->comments = NEW_ARRAY(Range);
  result->parts = g_ptr_array_new_with_free_func(g_free);
  result->headers = g_ptr_array_new_with_free_func(g_free);
  result->words = g_ptr_array_new_with_free_func(g_free);
  return result;
}

void result_free(Result *result) {
  g_free(result->error);
  g_free(result->digest);
  g_free(result->own_port);
  g_clear_pointer(&result->original, g_bytes_unref);
  g_array_unref(result->edits);
  g_array_unref(result->findings);
  g_array_unref(result->names);
  g_array_unref(result->rows);
  g_array_unref(result->comments);
  g_array_unref(result->ranges);
  g_ptr_array_unref(result->parts);
  g_ptr_array_unref(result->headers);
  g_ptr_array_unref(result->words);
  g_clear_pointer(&result->strings, g_string_chunk_free);
  g_free(result);
}

void result_take_changes(Result *result, Changes *changes) {
  g_array_append_vals(result->edits, changes->edits->data, changes->edits->len);
  g_array_append_vals(result->findings, changes->findings->data, changes->findings->len);
  result->strings = g_steal_pointer(&changes->strings);
  result->edit_count = result->edits->len;
  append_keys(result->parts, changes->parts);
}

typedef struct {
  GString *out;   // when packing
  const char *in; // when unpacking
  Result *result;
} Wire;

static guint move_number(Wire *wire, guint number) {
  if (wire->out) {
    g_string_append_len(wire->out, (const char *)&number, sizeof number);
  } else {
    memcpy(&number, wire->in, sizeof number);
    wire->in += sizeof number;
  }
  return number;
}

// Returns the bytes: those given, or those in the message.
static const char *move_bytes(Wire *wire, const char *bytes, size_t size) {
  if (wire->out)
    return g_string_append_len(wire->out, bytes, (gssize)size), bytes;
  wire->in += size;
  return wire->in - size;
}

static const char *move_text(Wire *wire, const char *text) {
  return move_bytes(wire, text, strlen(wire->out ? text : wire->in) + 1);
}

static void move_shared_string(Wire *wire, const char **string) {
  const char *text = move_text(wire, *string);
  if (!wire->out)
    *string = g_string_chunk_insert_const(wire->result->strings, text);
}

// It may be NULL.
static void move_own_string(Wire *wire, char **string) {
  const char *text = move_number(wire, *string != NULL) ? move_text(wire, *string) : NULL;
  if (!wire->out)
    *string = g_strdup(text);
}

static void move_strings(Wire *wire, GPtrArray *strings) {
  g_ptr_array_set_size(strings, (int)move_number(wire, strings->len));
  for (guint i = 0; i < strings->len; i++)
    move_own_string(wire, (char **)&strings->pdata[i]);
}

static void move_array(Wire *wire, GArray *array) {
  guint count = move_number(wire, array->len);
  const char *data = move_bytes(wire, array->data, (size_t)count * g_array_get_element_size(array));
  if (!wire->out)
    g_array_append_vals(array, data, count);
}

static void move_original(Wire *wire, GBytes **original) {
  if (!move_number(wire, *original != NULL))
    return;
  size_t size = 0;
  const char *text = *original ? g_bytes_get_data(*original, &size) : NULL;
  size = move_number(wire, size);
  text = move_bytes(wire, text, size);
  if (!wire->out)
    *original = g_bytes_new(text, size);
}

static void move_result(Wire *wire, bool whole) {
  Result *result = wire->result;
  move_own_string(wire, &result->error);
  move_own_string(wire, &result->digest);
  move_own_string(wire, &result->own_port);
  result->edit_count = move_number(wire, result->edit_count);
  result->outcome = (int)move_number(wire, result->outcome);
  move_array(wire, result->rows);
  move_array(wire, result->ranges);
  move_strings(wire, result->parts);
  move_strings(wire, result->headers);
  move_strings(wire, result->words);
  move_array(wire, result->findings);
  FOR_EACH (Finding, finding, result->findings) {
    move_shared_string(wire, &finding->rule);
    move_shared_string(wire, &finding->message);
    move_shared_string(wire, &finding->advice);
    move_shared_string(wire, &finding->excerpt);
    finding->condition = finding->condition ? finding->condition : "";
    move_shared_string(wire, &finding->condition);
  }
  if (!move_number(wire, whole))
    return;
  move_original(wire, &result->original);
  move_array(wire, result->names);
  move_array(wire, result->comments);
  move_array(wire, result->edits);
  FOR_EACH (Edit, each, result->edits) {
    move_shared_string(wire, &each->text);
    move_shared_string(wire, &each->rule);
    move_shared_string(wire, &each->reason);
  }
}

GBytes *result_pack(const Result *result, bool whole) {
  Wire wire = {.out = g_string_new(""), .result = (Result *)result};
  move_result(&wire, whole);
  return g_string_free_to_bytes(wire.out);
}

Result *result_unpack(GBytes *packed) {
  Wire wire = {.in = g_bytes_get_data(packed, NULL), .result = result_new()};
  wire.result->strings = g_string_chunk_new(1024);
  move_result(&wire, false);
  return wire.result;
}
