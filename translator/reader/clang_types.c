#include "reader/clang_types.h"

#include "reader/clang_unit.h"

typedef struct {
  const TypeRequest *request;
  GHashTable *known; // from a canonical type to its Type
  guint first_range; // of this parse
  bool is_settled;   // the last range has its own type
} Typer;

static const Type unknown;

void type_free(void *type) {
  g_clear_pointer(&((Type *)type)->members, g_ptr_array_unref);
  g_free(type);
}

static guint file_offset(CXSourceLocation location) {
  unsigned offset;
  clang_getFileLocation(location, NULL, NULL, NULL, &offset);
  return offset;
}

static const Type *convert(Typer *typer, CXType type);

static enum CXChildVisitResult find_non_aggregate(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                                  void *found) {
  enum CXCursorKind kind = clang_getCursorKind(cursor);
  *(bool *)found |= kind == CXCursor_Constructor || kind == CXCursor_CXXBaseSpecifier ||
                    (kind == CXCursor_FunctionTemplate &&
                     clang_getTemplateCursorKind(cursor) == CXCursor_Constructor);
  return CXChildVisit_Continue;
}

// libclang shows the members of a template, and not those of its instances.
static bool is_plain_aggregate(CXCursor record) {
  CXCursor pattern = clang_getSpecializedCursorTemplate(record);
  bool found = clang_getCursorKind(record) == CXCursor_UnionDecl;
  clang_visitChildren(record, find_non_aggregate, &found);
  if (!clang_Cursor_isNull(pattern))
    clang_visitChildren(pattern, find_non_aggregate, &found);
  return !found;
}

typedef struct {
  Typer *typer;
  GPtrArray *members;
} Fields;

static enum CXVisitorResult add_field(CXCursor field, void *data) {
  const Fields *fields = data;
  g_ptr_array_add(fields->members,
                  (Type *)(clang_isInvalidDeclaration(field)
                               ? &unknown
                               : convert(fields->typer, clang_getCursorType(field))));
  return CXVisit_Continue;
}

static void read_record(Typer *typer, CXType type, Type *record) {
  CXCursor declaration = clang_getTypeDeclaration(type);
  record->kind = TYPE_RECORD;
  if (file_offset(clang_getCursorLocation(declaration)) < typer->request->prelude_size &&
      clang_Type_getNumTemplateArguments(type) <= 0) {
    CXString name = clang_getCursorSpelling(declaration);
    *record = (Type){.kind = TYPE_TOOLKIT, .name = g_intern_string(clang_getCString(name))};
    clang_disposeString(name);
  } else if (is_plain_aggregate(declaration)) {
    record->members = g_ptr_array_new();
    clang_Type_visitFields(type, add_field, &(Fields){typer, record->members});
  }
}

// libclang has no kind for these types, so their spelling tells.
static void read_unexposed(CXType type, Type *result) {
  CXString spelling = clang_getTypeSpelling(type);
  const char *text = clang_getCString(spelling);
  static const char handle[] = "unsigned _BitInt(";
  if (g_str_has_prefix(text, handle))
    *result =
        (Type){.kind = TYPE_TOOLKIT, .count = g_ascii_strtoull(text + strlen(handle), NULL, 10)};
  else if (g_str_has_prefix(text, "type-parameter-") || g_str_has_prefix(text, "typename "))
    *result = (Type){.kind = TYPE_DEPENDENT, .name = g_intern_string(text)};
  clang_disposeString(spelling);
}

// Recovery takes an alias of a type that it does not know for an alias of int.
static bool is_invented(CXType type) {
  for (CXCursor alias; type.kind == CXType_Typedef || type.kind == CXType_Elaborated;
       type = clang_getTypedefDeclUnderlyingType(alias))
    if (clang_isInvalidDeclaration(alias = clang_getTypeDeclaration(type)))
      return true;
  return false;
}

static const Type *convert(Typer *typer, CXType written) {
  if (written.kind == CXType_Invalid || is_invented(written))
    return &unknown;
  CXType type =
      clang_getUnqualifiedType(clang_getCanonicalType(clang_getNonReferenceType(written)));
  Type *result = g_hash_table_lookup(typer->known, type.data[0]);
  if (result)
    return result;
  g_ptr_array_add(typer->request->types, result = g_new0(Type, 1));
  g_hash_table_insert(typer->known, type.data[0], result);
  CXType element = clang_getArrayElementType(type);
  if (element.kind != CXType_Invalid)
    *result = (Type){TYPE_ARRAY, .count = MAX(clang_getArraySize(type), 0),
                     .element = convert(typer, element)};
  else if (type.kind >= CXType_Char_U && type.kind <= CXType_Int128)
    result->kind = TYPE_INTEGER;
  else if ((type.kind >= CXType_Bool && type.kind <= CXType_NullPtr) ||
           type.kind == CXType_Pointer || type.kind == CXType_Enum)
    result->kind = TYPE_SCALAR;
  else if (type.kind == CXType_Record)
    read_record(typer, type, result);
  else
    read_unexposed(type, result);
  if (result->kind > TYPE_DEPENDENT &&
      (type.kind != CXType_Record || !clang_isInvalidDeclaration(clang_getTypeDeclaration(type))))
    result->bytes = MAX(clang_Type_getSizeOf(type), 0);
  return result;
}

static bool comes_from_macro(CXSourceLocation location) {
  unsigned spelt;
  clang_getSpellingLocation(location, NULL, NULL, NULL, &spelt);
  return spelt != file_offset(location);
}

// The conversions of an expression are nodes around it, with its extent. All that a macro's text
// holds has the extent of the macro's use, so there the first node that is no conversion counts.
static void add_expression(Typer *typer, CXCursor cursor) {
  CXSourceRange extent = clang_getCursorExtent(cursor);
  Range range = {file_offset(clang_getRangeStart(extent)), file_offset(clang_getRangeEnd(extent))};
  GArray *ranges = typer->request->ranges;
  TypedRange *last =
      ranges->len > typer->first_range ? &g_array_index(ranges, TypedRange, ranges->len - 1) : NULL;
  const Type *type = convert(typer, clang_getCursorType(cursor));
  if (!last || last->range.begin != range.begin || last->range.end != range.end) {
    g_array_append_val(ranges, ((TypedRange){range, type, type}));
    typer->is_settled = false;
  } else if (!typer->is_settled) {
    last->own = type;
  }
  typer->is_settled |= clang_getCursorKind(cursor) != CXCursor_UnexposedExpr &&
                       comes_from_macro(clang_getRangeStart(extent));
}

static void add_name(Typer *typer, CXCursor cursor, CXType written) {
  CXString name = clang_getCursorSpelling(cursor);
  guint begin = file_offset(clang_getCursorLocation(cursor));
  const Type *type = clang_isInvalidDeclaration(cursor) ? &unknown : convert(typer, written);
  g_array_append_val(typer->request->ranges,
                     ((TypedRange){{begin, begin + strlen(clang_getCString(name))}, type, type}));
  clang_disposeString(name);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, void *data) {
  Typer *typer = data;
  enum CXCursorKind kind = clang_getCursorKind(cursor);
  if (clang_isTranslationUnit(clang_getCursorKind(parent)) &&
      file_offset(clang_getRangeEnd(clang_getCursorExtent(cursor))) < typer->request->first_asked)
    return CXChildVisit_Continue;
  if (clang_isExpression(kind))
    add_expression(typer, cursor);
  else if (kind == CXCursor_VarDecl || kind == CXCursor_FieldDecl || kind == CXCursor_MemberRef)
    add_name(typer, cursor, clang_getCursorType(cursor));
  else if (kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod ||
           kind == CXCursor_FunctionTemplate)
    add_name(typer, cursor, clang_getCursorResultType(cursor));
  return CXChildVisit_Recurse;
}

// libclang does not show the instances of templates, but it does warn of them.
static void add_partial_list(const TypeRequest *request, CXDiagnostic warning) {
  CXString text = clang_getDiagnosticSpelling(warning);
  const char *message = clang_getCString(text);
  if (g_pattern_match_simple("missing field '?' init*", message) &&
      strchr("yzw", strchr(message, '\'')[1])) {
    guint close = file_offset(clang_getDiagnosticLocation(warning));
    PartialList list = {close, close};
    CXDiagnosticSet notes = clang_getChildDiagnostics(warning);
    for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++)
      list.origin = file_offset(clang_getDiagnosticLocation(clang_getDiagnosticInSet(notes, i)));
    g_array_append_val(request->partial_lists, list);
  }
  clang_disposeString(text);
}

void libclang_types(const TypeRequest *request) {
  CXTranslationUnit unit = libclang_parse(request->text, request->size, PARSE_TYPES);
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  clang_visitChildren(clang_getTranslationUnitCursor(unit), visit,
                      &(Typer){request, known, request->ranges->len, false});
  CXDiagnosticSet diagnostics = clang_getDiagnosticSetFromTU(unit);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(diagnostics); i++)
    if (clang_getDiagnosticSeverity(clang_getDiagnosticInSet(diagnostics, i)) ==
        CXDiagnostic_Warning)
      add_partial_list(request, clang_getDiagnosticInSet(diagnostics, i));
}
