// The part of the door to libclang that hands on types.
#pragma once

#include "base/common.h"

typedef enum {
  TYPE_UNKNOWN,   // the parse did not reach it, or lacks a header
  TYPE_DEPENDENT, // `T` or `typename T::item`, or a type that differs from build to build
  TYPE_INTEGER,
  TYPE_SCALAR, // any other number, or a pointer
  TYPE_ARRAY,
  TYPE_RECORD,
  TYPE_TOOLKIT, // a class of the prelude's, or a handle: see TYPE_HANDLE_BITS
} TypeKind;

// The prelude makes each of CUDA's integer handles an integer of its own width, from this one up,
// so that it stays known through templates and sums.
enum { TYPE_HANDLE_BITS = 65 };

typedef struct Type {
  TypeKind kind;
  const char *name; // of a class of the prelude's, or of a dependent type; interned
  bool varies; // other builds have another type here; if it is a vector, one of the same length
  guint bytes; // its size, or 0 if that is unknown
  guint count; // an array's length or 0, or a handle's bits
  const struct Type *element; // of an array
  GPtrArray *members;         // their Types, if the record is a plain aggregate; or else NULL
} Type;

// An expression, or a declared name. That of a function has the type that it returns.
typedef struct {
  Range range;
  const Type *own, *wanted; // before and after the implicit conversions
} TypedRange;

// Braces that leave members of a structure unset, perhaps only in an instance of their template.
typedef struct {
  guint close;  // the offset of the `}`
  guint origin; // of the outermost call that makes the instance; or `close`
} PartialList;

typedef struct {
  const char *text;
  size_t size, prelude_size;
  guint first_asked; // what ends before this offset is passed over
  // These are added to.
  GArray *ranges, *partial_lists;
  GPtrArray *types; // it owns them
} TypeRequest;

// It may crash or hang, so only a worker may call it.
void libclang_types(const TypeRequest *request);

void type_free(void *type);
