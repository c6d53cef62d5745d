#include "reader/unport.h"

#include "base/embedded.h"
#include "reader/match.h"

enum { MOST_PARTS = 4 };

struct Unporter {
  const Table *table;
  const Settings *settings;
  GHashTable *rows; // by ported spelling; NULL until one is looked up
};

Unporter *unporter_new(const Table *table, const Settings *settings) {
  return g_memdup2(&(Unporter){table, settings, NULL}, sizeof(Unporter));
}

void unporter_free(Unporter *unporter) {
  g_clear_pointer(&unporter->rows, g_hash_table_unref);
  g_free(unporter);
}

static bool holds(const Source *source, const char *text) {
  return memmem(source->text, source->size, text, strlen(text)) != NULL;
}

// As in `hipMalloc` or `make_hipComplex`, and not as in "ownership".
static bool holds_hip(const Source *source) {
  const char *text = source->text, *end = text + source->size;
  for (const char *at = text; (at = memmem(at, end - at, "hip", strlen("hip"))); at++)
    if (at == text || !g_ascii_islower(at[-1]))
      return true;
  return false;
}

bool may_be_ported(const Source *source, const Settings *settings) {
  return holds_hip(source) || holds(source, "HIP") || holds(source, "cuport") ||
         (settings->neutral && neutral_concerns(settings->neutral, source->text, source->size));
}

// Of several names with one twin, hipError_t stands for cudaError_t.
static int likeness(const Row *row) {
  const char *tail = strstr(row->cuda, "cuda");
  return 2 * (tail && g_str_has_suffix(row->hip, tail + strlen("cuda"))) +
         g_str_equal(row->library, "runtime") + 4 * (ROW_GET(row, COMPILER) != NULL);
}

static void add(GHashTable *rows, const char *ported, const Row *row) {
  const Row *held = ported ? g_hash_table_lookup(rows, ported) : NULL;
  if (ported && (!held || likeness(row) > likeness(held)))
    g_hash_table_insert(rows, (char *)ported, (Row *)row);
}

static GHashTable *index_rows(const Unporter *unporter) {
  GHashTable *rows = g_hash_table_new(g_str_hash, g_str_equal);
  const Neutral *neutral = unporter->settings->neutral;
  FOR_EACH (const Row, row, table_rows(unporter->table)) {
    if (!row_renames(row) || row->kind == KIND_IMPLIED || row->kind == KIND_PTX ||
        row->kind == KIND_FIELD)
      continue;
    add(rows, row->hip, row);
    if (ROW_GET(row, DEVICE_PASS))
      add(rows, ROW_GET(row, DEFINED), row);
    if (neutral && !strstr(row->cuda, "::"))
      add(rows,
          ROW_GET(row, COMPILER)
              ? neutral_guard(neutral)
              : (row->kind == KIND_HEADER   ? neutral_include
                 : row->kind == KIND_PREFIX ? neutral_start
                                            : neutral_name)(neutral, row->cuda, row->library),
          row);
  }
  return rows;
}

static const Row *row_spelt(Unporter *unporter, const char *ported) {
  if (!unporter->rows)
    unporter->rows = index_rows(unporter);
  return g_hash_table_lookup(unporter->rows, ported);
}

static bool may_be_twin(const Unporter *unporter, const char *word) {
  const Neutral *neutral = unporter->settings->neutral;
  return strcasestr(word, "hip") || g_ascii_strncasecmp(word, "cuport", strlen("cuport")) == 0 ||
         g_str_has_prefix(word, "roc") ||
         (neutral && neutral_concerns(neutral, word, strlen(word)));
}

// The longest name that starts at the token, and its last token.
static const Row *row_at(Unporter *unporter, const Token *token, const Token **last) {
  g_autoptr(GString) name = g_string_new(token->text);
  const Row *found = NULL;
  for (int part = 0; part < MOST_PARTS; part++, token += 2) {
    const Row *row = row_spelt(unporter, name->str);
    if (row && (row->kind == KIND_PREFIX) == token_is(token + 1, "##")) {
      found = row;
      *last = token;
    }
    if (!match(token + 1, ":: $name"))
      break;
    g_string_append(g_string_append(name, "::"), token[2].text);
  }
  return found;
}

static const char *cuda_header(Unporter *unporter, const char *name) {
  const Neutral *neutral = unporter->settings->neutral;
  if (g_str_equal(name, "hip/hip_runtime.h") || (neutral && neutral_is_header(neutral, name)))
    return "cuda_runtime.h";
  const EmbeddedFile *part = embedded_runtime_part(name);
  const Row *row = may_be_twin(unporter, name) || part
                       ? row_spelt(unporter, part ? embedded_part_name(part) : name)
                       : NULL;
  return row && row->kind == KIND_HEADER ? row->cuda : NULL;
}

typedef struct {
  Range range;
  const char *text;
  bool is_header;
} Reversal;

static int compare_reversals(const void *a, const void *b) {
  guint left = ((const Reversal *)a)->range.begin, right = ((const Reversal *)b)->range.begin;
  return (left > right) - (left < right);
}

// Whether its authors wrote it for both vendors. In any other file, `__HIPCC__` was `__CUDACC__`.
static bool is_split_by_hand(const Source *source, const BranchUse *uses, const Table *table) {
  FOR_EACH_DIRECTIVE (directive, source) {
    const BranchUse *use = &uses[directive->branch->index];
    if ((use->nvidia_only && directive->header.name &&
         table_row(table, directive->header.name, KIND_HEADER)) ||
        (use->amd_only && directive->body && directive->operand->entry &&
         directive->operand->entry->name && row_renames(directive->operand->entry->name)))
      return true;
  }
  return false;
}

GBytes *unport(Unporter *unporter, const Source *source, const BranchUse *uses) {
  bool is_split = is_split_by_hand(source, uses, unporter->table);
  g_autoptr(GArray) reversals = NEW_ARRAY(Reversal);
  FOR_EACH_TOKEN (token, source) {
    const Directive *directive = token->directive;
    if (token->kind != TOKEN_WORD ||
        (is_split && (uses[token->branch->index].amd_only || (directive && directive->opens))))
      continue;
    const Token *last = token;
    if (directive && directive->header.name) {
      const char *name =
          token == directive->hash + 1 ? cuda_header(unporter, directive->header.name) : NULL;
      guint offset = directive->header.offset;
      if (name)
        g_array_append_val(
            reversals,
            ((Reversal){{offset - 1, offset + strlen(directive->header.name) + 1}, name, true}));
      continue;
    }
    const Row *row = may_be_twin(unporter, token->text) && !token_in(token - 1, ". ->")
                         ? row_at(unporter, token, &last)
                         : NULL;
    if (row)
      g_array_append_val(
          reversals, ((Reversal){{token->offset, last->end}, row->cuda, row->kind == KIND_HEADER}));
    token = last;
  }
  if (reversals->len == 0)
    return NULL;
  g_array_sort(reversals, compare_reversals);
  GString *text = g_string_sized_new(source->size);
  guint done = 0;
  FOR_EACH (const Reversal, each, reversals) {
    g_string_append_len(text, source->text + done, MAX(each->range.begin, done) - done);
    g_string_append_printf(text, each->is_header ? "<%s>" : "%s", each->text);
    done = MAX(done, each->range.end);
  }
  return g_string_free_to_bytes(
      g_string_append_len(text, source->text + done, source->size - done));
}
