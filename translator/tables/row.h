// One row of a mapping table. docs/mappings.md gives the format and what each attribute means.
#pragma once

#include "tables/roles.h"

#define ROW_KINDS(X)                                                                               \
  X(FUNCTION, "function")                                                                          \
  X(DEVICE, "device")                                                                              \
  X(TYPE, "type")                                                                                  \
  X(CONSTANT, "constant")                                                                          \
  X(VARIABLE, "variable")                                                                          \
  X(KEYWORD, "keyword")                                                                            \
  X(MACRO, "macro")                                                                                \
  X(NAMESPACE, "namespace")                                                                        \
  X(FIELD, "field")                                                                                \
  X(HEADER, "header")                                                                              \
  X(PREFIX, "prefix")                                                                              \
  X(IMPLIED, "implied")                                                                            \
  X(PTX, "ptx")                                                                                    \
  X(MEMBER, "member")                                                                              \
  X(HAZARD, "hazard")

// An attribute that takes a value is spelt with its "=".
#define ROW_ATTRIBUTES(X)                                                                          \
  X(NEEDS, "needs=")                                                                               \
  X(ARGS, "args=")                                                                                 \
  X(WHEN, "when=")                                                                                 \
  X(KERNEL, "kernel=")                                                                             \
  X(UNTYPED, "untyped=")                                                                           \
  X(INTEGER, "integer")                                                                            \
  X(TAKEN, "taken")                                                                                \
  X(WRAP, "wrap=")                                                                                 \
  X(DEFINED, "defined=")                                                                           \
  X(NATIVE, "native=")                                                                             \
  X(COMMON, "common")                                                                              \
  X(TYPEDEF, "typedef")                                                                            \
  X(DIFFERS, "differs")                                                                            \
  X(VALUE, "value")                                                                                \
  X(ORDER, "order")                                                                                \
  X(WARN, "warn=")                                                                                 \
  X(ONCE, "once=")                                                                                 \
  X(LACKS, "lacks=")                                                                               \
  X(CUDA, "cuda=")                                                                                 \
  X(PRESENTS, "presents=")                                                                         \
  X(VENDOR, "vendor=")                                                                             \
  X(TAKES, "takes=")                                                                               \
  X(VOID, "void")                                                                                  \
  X(MODIFIER, "modifier")                                                                          \
  X(COMPILER, "compiler")                                                                          \
  X(DEVICE_PASS, "device-pass")                                                                    \
  X(IS, "is=")                                                                                     \
  X(SHARED_BYTES, "shared-bytes=")                                                                 \
  X(ERROR, "error=")                                                                               \
  X(GPUS, "gpus=")                                                                                 \
  X(IF, "if=")                                                                                     \
  X(WITH, "with=")                                                                                 \
  X(WITHOUT, "without=")

#define AS_KIND(name, spelling) KIND_##name,
typedef enum { ROW_KINDS(AS_KIND) KIND_COUNT } RowKind;
#define AS_ATTRIBUTE(name, spelling) ATTRIBUTE_##name,
typedef enum { ROW_ATTRIBUTES(AS_ATTRIBUTE) ATTRIBUTE_COUNT } Attribute;

typedef struct Row {
  const char *cuda;
  const char *hip; // NULL when there is none
  const char *note;
  const char *library;
  const char *file;
  int line;
  RowKind kind;
  const char *const *attributes; // by Attribute: NULL when absent, "" when it takes no value
  const struct Row *next;        // another row for the same name
} Row;

#define ROW_GET(row, NAME) ((row)->attributes[ATTRIBUTE_##NAME])

// Reads a table's text in place, so the rows point into it. `memory` takes what they need
// besides. An error names the file and the line.
bool rows_parse(const char *file, char *text, GArray *rows, GPtrArray *memory, GError **error);

// The row as a table would spell it, less its note.
char *row_format(const Row *row);

bool row_is_conditional(const Row *row);
bool row_is_callable(const Row *row);
bool row_renames(const Row *row);

// Whether the row's `args`, if any, admits a call with that many arguments.
bool row_takes(const Row *row, int argument_count);
