#include "reader/port_evidence.h"

#include "files/read.h"
#include "reader/declarations.h"
#include "reader/mentions.h"
#include "reader/own_port.h"
#include "reader/switches.h"

static bool is_rocm_header(const char *name) {
  return g_str_has_prefix(name, "hip") || g_str_has_prefix(name, "roc");
}

static bool includes_rocm(const Source *source, Range range) {
  for (IncludeScan scan = {.rest = source->text + range.begin, .end = source->text + range.end};
       include_scan_next(&scan);)
    if (is_rocm_header(scan.name) && !strstr(scan.name, "cuport/"))
      return true;
  return false;
}

// The first macro in the chain's conditions that asks about AMD.
static const Token *amd_test(const Branch *branch) {
  for (branch = branch->first; branch; branch = branch->next)
    for (const Token *token = branch->opener->operand; token->kind != TOKEN_END; token++) {
      const Row *row = token->entry ? token->entry->name : NULL;
      if (row ? g_strcmp0(ROW_GET(row, VENDOR), "amd") == 0
              : token->kind == TOKEN_WORD && is_amd_switch(token))
        return token;
    }
  return NULL;
}

// Returns whether one of them is a name that HIP spells otherwise, or is defined as a macro.
static bool add_defined_names(const Node *node, const Branch *branch, const Table *table,
                              GHashTable *covered, bool counts_intrinsics) {
  g_autoptr(GArray) declarations = declarations_find(node->source, node->uses, table);
  bool found = false;
  FOR_EACH (const Declaration, each, declarations) {
    const Row *row = each->name->entry->name;
    if (row && branch_within(each->name->branch, branch) &&
        !node->uses[each->name->branch->index].nvidia_only &&
        (each->kind == DECLARES_MACRO || is_at_file_scope(each->name))) {
      g_hash_table_add(covered, g_strdup(each->name->text));
      found |= row_renames(row) && row->kind != KIND_NAMESPACE && !ROW_GET(row, COMMON) &&
               (counts_intrinsics || row->kind != KIND_DEVICE);
    }
  }
  return found;
}

// `#define hipMalloc cudaMalloc`, in a project that is written in HIP.
static bool nvidia_defines_hip(const Node *node) {
  FOR_EACH_DIRECTIVE (directive, node->source)
    if (directive->body && node->uses[directive->branch->index].nvidia_only &&
        g_str_has_prefix(directive->operand->text, "hip") && directive->body->entry)
      return true;
  return false;
}

static void weigh_headers(Graph *graph, Split *split, const Branch *branch, GHashTable *covered) {
  FOR_EACH (const Edge, edge, graph_includes(graph, split->node)) {
    Node *header = edge->header;
    if (edge->offset < branch->begin || edge->offset > branch->end ||
        !includes_rocm(header->source, (Range){0, header->source->size}))
      continue;
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, header);
    graph_lex(graph, one, NULL, (Assumptions){.sets_switches = true});
    split->brings_hip = true;
    split->is_shim |= header->uses && add_defined_names(header, header->source->branches,
                                                        graph->table, covered, true);
  }
}

void splits_find(Graph *graph, Node *node, GArray *splits, GHashTable *covered) {
  const Source *source = node->source;
  for (const Branch *branch = source->branches + 1;
       node->uses && branch < source->branches + source->branch_count; branch++) {
    if (!node->uses[branch->index].amd_only || node->uses[branch->parent->index].amd_only)
      continue;
    Split split = {node, amd_test(branch),
                   includes_rocm(source, (Range){branch->begin, branch->end}), false};
    if (!split.name)
      continue;
    // An empty __syncwarp under `#ifdef __HIPCC__`, and no more, makes no program build.
    bool counts_intrinsics = split.brings_hip || !split.name->entry;
    split.is_shim = add_defined_names(node, branch, graph->table, covered, counts_intrinsics) ||
                    (split.brings_hip && nvidia_defines_hip(node));
    weigh_headers(graph, &split, branch, covered);
    g_array_append_val(splits, split);
  }
}

// The outermost folder above the source that has a build file. A tree may hold several projects,
// and the build of one says nothing of another's. "/" if there is none.
static char *project_folder(const TreeIndex *tree, const char *source) {
  char *outermost = NULL;
  FOR_EACH_POINTER (const char, path, tree->build_files) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (path_below(source, folder) && (!outermost || strlen(folder) < strlen(outermost))) {
      g_free(outermost);
      outermost = g_steal_pointer(&folder);
    }
  }
  return outermost ? outermost : g_strdup("/");
}

static bool file_passes(const char *path, bool (*test)(const char *text, const char *word),
                        const char *word) {
  g_autoptr(GBytes) bytes = read_file(path, NULL);
  return bytes && g_bytes_get_size(bytes) && test(g_bytes_get_data(bytes, NULL), word);
}

// The answer is kept under `word`.
static bool any_build(const TreeIndex *tree, const char *source,
                      bool (*test)(const char *text, const char *word), const char *word) {
  g_autofree char *folder = source ? project_folder(tree, source) : g_strdup("/");
  g_autofree char *key = g_strconcat("builds mention ", word, " in ", folder, NULL);
  GData **facts = &((TreeIndex *)tree)->facts;
  int known = GPOINTER_TO_INT(g_datalist_get_data(facts, key));
  for (guint i = 0; !known && i < tree->build_files->len; i++) {
    const char *path = tree->build_files->pdata[i];
    known = path_below(path, folder) && file_passes(path, test, word);
  }
  g_datalist_set_data(facts, key, GINT_TO_POINTER(known ? known : -1));
  return known > 0;
}

static bool holds(const char *text, const char *word) { return strstr(text, word); }

static bool matches(const char *text, const char *pattern) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

bool builds_mention(const TreeIndex *tree, const char *source, const char *word) {
  return any_build(tree, source, holds, word);
}

bool builds_are_separable(const TreeIndex *tree, const char *source) {
  return any_build(tree, source, matches, SEPARABLE_PATTERN);
}

bool builds_for_hip(const TreeIndex *tree, const char *source) {
  FOR_EACH_POINTER (const char, path, tree->build_files) {
    g_autofree char *folder = g_path_get_dirname(path), *text = NULL;
    if (path_below(source, folder) && g_file_get_contents(path, &text, NULL, NULL) &&
        (strstr(text, "hipcc") || strstr(text, "HIP")) && !strcasestr(text, "cuport"))
      return true;
  }
  return false;
}

// Counts the lines that list the name, and those of them that a build for AMD may well take.
static void count_listings(const char *cmake, const char *name, guint *all, guint *for_amd) {
  g_autoptr(GRegex) flow = g_regex_new("^\\s*(if|elseif|else|endif)\\s*\\((.*(?:HIP|ROCM|AMD))?",
                                       G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr(GByteArray) names_amd = g_byte_array_new(); // for each open conditional
  g_auto(GStrv) lines = g_strsplit(cmake, "\n", -1);
  for (char **line = lines; *line; line++) {
    *strchrnul(*line, '#') = '\0';
    g_autoptr(GMatchInfo) found = NULL;
    const char *at = strstr(*line, name);
    if (g_regex_match(flow, *line, 0, &found)) {
      g_autofree char *command = g_match_info_fetch(found, 1);
      if (g_ascii_strcasecmp(command, "if") != 0 && names_amd->len)
        g_byte_array_set_size(names_amd, names_amd->len - 1);
      if (g_ascii_strcasecmp(command, "endif") != 0)
        g_byte_array_append(names_amd, &(guint8){g_match_info_get_match_count(found) > 2}, 1);
    } else if (at && (at == *line || !is_word_byte(at[-1])) && !is_word_byte(at[strlen(name)])) {
      ++*all;
      *for_amd += !names_amd->len || memchr(names_amd->data, true, names_amd->len);
    }
  }
}

bool is_optional_source(const TreeIndex *tree, const char *source) {
  guint all = 0, for_amd = 0;
  FOR_EACH_POINTER (const char, path, tree->build_files) {
    g_autofree char *folder = g_path_get_dirname(path), *text = NULL;
    if (g_str_has_suffix(path, "/CMakeLists.txt") && path_below(source, folder) &&
        g_file_get_contents(path, &text, NULL, NULL))
      count_listings(text, strrchr(source, '/') + 1, &all, &for_amd);
  }
  return all && !for_amd;
}

bool split_is_on(const Split *split, const TreeIndex *tree, const Settings *settings) {
  const char *name = split->name->text;
  if (flags_name(settings->undefines, name))
    return false;
  if (split->name->entry || flags_name(settings->defines, name))
    return true;
  FOR_EACH_DIRECTIVE (directive, split->node->source)
    if (directive->body && token_is(directive->operand, name))
      return true;
  const char *source = split->node->source->path;
  // A ROCm PyTorch defines this one for every extension.
  bool is_from_pytorch =
      g_str_equal(name, "USE_ROCM") && builds_mention(tree, source, "CUDAExtension");
  return !settings->knows_all_macros &&
         (is_from_pytorch || (tree->build_files->len == 0 && split->brings_hip) ||
          builds_mention(tree, source, name));
}

static bool is_of_one_vendor(const Table *table, const char *word) {
  const Entry *entry = table_entry(table, word);
  const Row *row = entry ? entry->name : NULL;
  if (!row)
    return g_str_has_prefix(word, "cuport") ||
           (g_str_has_prefix(word, "hip") && g_ascii_isupper(word[3]));
  return !ROW_GET(row, COMMON) && row->kind != KIND_MACRO && (!row->hip || row_renames(row)) &&
         (!hip_declares(word));
}

bool names_one_vendor(const Node *node, const Table *table) {
  if (node->uses) {
    FOR_EACH_TOKEN (token, node->source) {
      const BranchUse *use = &node->uses[token->branch->index];
      if (token->kind == TOKEN_WORD && is_code(token) && !use->amd_only && !use->nvidia_only &&
          !use->dead && is_of_one_vendor(table, token->text))
        return true;
    }
    return false;
  }
  g_autoptr(GHashTable) names = string_set_new();
  mentions_collect(node->source->text, node->source->size, table, names);
  g_autoptr(GPtrArray) words = sorted_keys(names);
  FOR_EACH_POINTER (const char, word, words)
    if (is_of_one_vendor(table, word))
      return true;
  return false;
}
