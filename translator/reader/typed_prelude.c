#include "reader/typed_prelude.h"

#include "reader/clang_types.h"
#include "reader/lookup.h"

static const char coordinates[] =
    "extern __no_type $;\n"
    "struct uint3;\n"
    "struct dim3 { unsigned x, y, z; dim3(unsigned = 1, unsigned = 1, unsigned = 1);\n"
    "  operator uint3() const; };\n"
    "struct uint3 { unsigned x, y, z; operator dim3() const; };\n"
    "uint3 make_uint3(...);\n"
    "struct " BUILT_IN_INDEX " : uint3 {};\n"
    "struct " BUILT_IN_SIZE " : dim3 {};\n";

static const char containers[] =
    "namespace std { using ::size_t;\n"
    "template <class T> struct initializer_list { const T *first; size_t count; };\n"
    "template <class T, size_t N> struct array { typedef T value_type; T items[N];\n"
    "  T &operator[](size_t) const; T &at(size_t) const; T *data() const; void fill(const T &); "
    "};\n"
    "template <class T, class...> struct vector { typedef T value_type;\n"
    "  vector(); vector(initializer_list<T>); explicit vector(size_t); vector(size_t, const T &);\n"
    "  T &operator[](size_t) const; T &at(size_t) const; T &front() const; T &back() const;\n"
    "  T *data() const; T *begin() const; T *end() const; size_t size() const;\n"
    "  void push_back(const T &); void resize(size_t); void resize(size_t, const T &); };\n"
    "template <bool, class A, class B> struct conditional { typedef A type; };\n"
    "template <class A, class B> struct conditional<false, A, B> { typedef B type; };\n"
    "template <bool C, class A, class B> using conditional_t = typename conditional<C, A, "
    "B>::type;\n"
    "template <class A, class B> struct is_same { static const bool value = __is_same(A, B); };\n"
    "template <class A, class B> constexpr bool is_same_v = __is_same(A, B);\n"
    "template <class T> using decay_t = __decay(T);\n"
    "template <class T> using remove_reference_t = __remove_reference_t(T);\n"
    "template <class T> T declval(); }\n"
    "namespace thrust { template <class T> using host_vector = std::vector<T>;\n"
    "  template <class T> using device_vector = std::vector<T>; }\n";

static void declare_vector(GString *prelude, const Token *type) {
  const char *name = type->text;
  static const char *const members[] = {[1] = "char", [2] = "short", [4] = "int", [8] = "long"};
  g_string_append_printf(prelude, "struct %s { %s %.*s; }; %s make_%s(...);\n", name,
                         members[vector_member_size(type)], 2 * (int)vector_length(type) - 1,
                         "x,y,z,w", name, name);
}

static void declare(GString *prelude, const Token *token, GPtrArray *handles) {
  const Row *row = token->entry->name;
  const char *name = token->text;
  if (row->kind == KIND_KEYWORD) {
    prelude_add_keyword(prelude, token);
  } else if (token_in(token, "threadIdx blockIdx blockDim gridDim")) {
    g_string_append_printf(prelude, "extern const %s %s;\n",
                           g_str_has_suffix(name, "Idx") ? BUILT_IN_INDEX : BUILT_IN_SIZE, name);
  } else if (ROW_GET(row, INTEGER)) {
    g_string_append_printf(prelude, "typedef unsigned _BitInt(%u) %s;\n",
                           TYPE_HANDLE_BITS + handles->len, name);
    g_ptr_array_add(handles, (Row *)row);
  } else if (token_in(token, "dim3 uint3")) {
    return;
  } else if (vector_length(token)) {
    declare_vector(prelude, token);
  } else if (row->kind == KIND_TYPE) {
    g_string_append_printf(
        prelude, "struct %s { template <class... A> %s(A...); operator float() const; };\n", name,
        name);
  } else if (row->kind == KIND_CONSTANT) {
    g_string_append_printf(prelude, "extern __no_type %s;\n", name);
  }
}

// `make_int4(...)` gives a vector in a file that never names the type.
static Token type_made_by(const Token *token, const Table *table) {
  const char *name = token->text + strlen("make_");
  return (Token){.text = name, .entry = table_entry(table, name)};
}

GString *typed_prelude(const Table *table, const GArray *views, GPtrArray *handles) {
  GString *prelude = g_string_new(STANDARD_TYPES);
  g_string_append(g_string_append(prelude, coordinates), containers);
  g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
  views_declared(views, declared);
  FOR_EACH (const View, view, views)
    FOR_EACH_KNOWN (token, view->file->source) {
      Token made = g_str_has_prefix(token->text, "make_") ? type_made_by(token, table) : (Token){0};
      const Token *name = made.entry && vector_length(&made) ? &made : token;
      if (name->entry->name && g_hash_table_add(declared, (Entry *)name->entry))
        declare(prelude, name, handles);
    }
  return prelude;
}
