#include "reader/own_port.h"

#include "base/embedded.h"
#include "base/file_kinds.h"
#include "base/generated.h"
#include "reader/port_evidence.h"

enum { REACHES_PORT = 1, IN_PORT = 2, ON_AMD_SIDE = 4, ON_NVIDIA_SIDE = 8, HAS_CUDA = 16 };

typedef struct {
  OwnPort *port;
  Graph *graph;
  const TreeIndex *tree;
  const Settings *settings;
} Finder;

// Marks what the nodes include, or are included by, and adds it to them.
static void spread(GPtrArray *nodes, guint mark, bool upwards) {
  for (guint i = 0; i < nodes->len; i++) {
    const Node *node = nodes->pdata[i];
    for (guint k = 0; k < (upwards ? node->includers->len : node->includes->len); k++) {
      const Edge *edge = &g_array_index(upwards ? node->includers : node->includes, Edge, k);
      const BranchUse *use = edge_use(edge);
      Node *next = upwards ? edge->includer : edge->header;
      bool is_off = use && (mark == ON_NVIDIA_SIDE ? use->amd_only : use->nvidia_only);
      if (!is_off && !(next->marks & mark)) {
        next->marks |= mark;
        g_ptr_array_add(nodes, next);
      }
    }
  }
}

static void complete(const Finder *finder) {
  if (finder->graph->is_complete)
    return;
  FOR_EACH_POINTER (const char, path, finder->tree->paths)
    graph_node(finder->graph, path);
  graph_complete(finder->graph);
}

// The translation units that reach the node, with all their headers.
static GPtrArray *units_around(Node *node) {
  GPtrArray *nodes = g_ptr_array_new();
  g_ptr_array_add(nodes, node);
  node->marks |= REACHES_PORT;
  spread(nodes, REACHES_PORT, true);
  spread(nodes, REACHES_PORT, false);
  FOR_EACH_POINTER (Node, each, nodes)
    each->marks &= ~REACHES_PORT;
  return nodes;
}

// With neither a shim nor a renamer, a translation unit builds for AMD only if no CUDA is left in
// it. Unless the tree has a HIP build, that must hold for all the units around the split.
static void drop_units_with_cuda(const Finder *finder, const Split *split, GPtrArray *nodes) {
  g_autoptr(GPtrArray) with_cuda = g_ptr_array_new();
  FOR_EACH_POINTER (Node, node, nodes)
    if (!(node->marks & (IN_PORT | HAS_CUDA)) && names_one_vendor(node, finder->graph->table)) {
      node->marks |= HAS_CUDA;
      g_ptr_array_add(with_cuda, node);
    }
  spread(with_cuda, HAS_CUDA, true);
  bool is_mixed = false;
  for (guint i = nodes->len; i-- > 0;) {
    const Node *node = nodes->pdata[i];
    is_mixed |= node->marks & HAS_CUDA;
    if (node->marks & HAS_CUDA || node->includers->len)
      g_ptr_array_remove_index_fast(nodes, i);
  }
  if (is_mixed && !builds_for_hip(finder->tree, split->node->source->path))
    g_ptr_array_set_size(nodes, 0);
}

// An earlier port turns `#ifdef __CUDACC__` into a split too, but leaves NVIDIA no header.
static bool has_nvidia_side(const Finder *finder, const Node *node) {
  FOR_EACH_DIRECTIVE (directive, node->source)
    if (directive->header.name && node->uses[directive->branch->index].nvidia_only &&
        toolkit_header_row(finder->graph->table, directive->header.name))
      return true;
  return false;
}

static void weigh(const Finder *finder, const Split *split) {
  OwnPort *port = finder->port;
  bool is_own_switch = !split->name->entry;
  const char *source = split->node->source->path;
  bool is_renamed = builds_mention(finder->tree, source, "hipify") ||
                    builds_mention(finder->tree, source, "CUDAExtension");
  bool may_be_port = split->is_shim || (is_renamed && is_own_switch) ||
                     (split->brings_hip && has_nvidia_side(finder, split->node));
  if (!may_be_port || !split_is_on(split, finder->tree, finder->settings))
    return;
  bool is_by_hand = !split->is_shim && !(is_renamed && is_own_switch);
  // Every unit around it would be dropped, so the tree need not be read.
  if (is_by_hand && !(split->node->marks & IN_PORT) &&
      names_one_vendor(split->node, finder->graph->table))
    return;
  complete(finder);
  g_autoptr(GPtrArray) units = units_around(split->node);
  if (is_by_hand)
    drop_units_with_cuda(finder, split, units);
  if (units->len == 0)
    return;
  FOR_EACH_POINTER (Node, node, units)
    node->marks |= IN_PORT;
  spread(units, IN_PORT, false);
  port->renames_in_build |= is_renamed;
  if (is_own_switch)
    g_hash_table_add(port->switches, g_strdup(split->name->text));
  if (!port->main_switch || (is_own_switch && *port->main_switch == '_')) {
    g_free(port->main_switch);
    port->main_switch = g_strdup(split->name->text);
  }
}

// A macro that only NVIDIA's branches define turns off further branches, so this takes some rounds.
static void judge_again(const Finder *finder) {
  OwnPort *port = finder->port;
  for (int round = 0; round < 3; round++) {
    g_autoptr(GHashTable) others = g_hash_table_new(g_str_hash, g_str_equal),
                          found = string_set_new();
    FOR_EACH_POINTER (Node, node, finder->graph->nodes) {
      if (!node->uses || !(node->marks & IN_PORT))
        continue;
      g_free(node->uses);
      node->uses = vendors_decide(node->source, finder->settings,
                                  (Assumptions){.switches = port->switches,
                                                .nvidia_macros = port->nvidia_macros,
                                                .is_hand_ported = true});
      FOR_EACH_DIRECTIVE (directive, node->source)
        if (directive->body && node->uses[directive->branch->index].nvidia_only)
          g_hash_table_add(found, g_strdup(directive->operand->text));
        else if (directive->body)
          g_hash_table_add(others, (char *)directive->operand->text);
    }
    g_autoptr(GPtrArray) names = sorted_keys(found);
    FOR_EACH_POINTER (const char, name, names)
      if (!g_hash_table_contains(others, name) && !builds_mention(finder->tree, NULL, name))
        g_hash_table_add(port->nvidia_macros, g_strdup(name));
  }
}

static void mark_side(const Graph *graph, guint side) {
  g_autoptr(GPtrArray) roots = g_ptr_array_new();
  FOR_EACH_POINTER (Node, node, graph->nodes)
    if (node->includers->len == 0 || has_suffix_in(node->source->path, "cu hip c cc cpp cxx")) {
      node->marks |= side;
      g_ptr_array_add(roots, node);
    }
  spread(roots, side, false);
}

static void give_roles(const Finder *finder) {
  judge_again(finder);
  mark_side(finder->graph, ON_AMD_SIDE);
  mark_side(finder->graph, ON_NVIDIA_SIDE);
  finder->port->roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  FOR_EACH_POINTER (const Node, node, finder->graph->nodes) {
    guint sides = node->marks & (ON_AMD_SIDE | ON_NVIDIA_SIDE);
    FileRole role = sides == ON_AMD_SIDE      ? FILE_AMD_ONLY
                    : sides == ON_NVIDIA_SIDE ? FILE_NVIDIA_ONLY
                    : node->marks & IN_PORT   ? FILE_HAND_PORTED
                                              : FILE_IN_CUDA;
    g_hash_table_insert(finder->port->roles, g_strdup(node->source->path), GINT_TO_POINTER(role));
  }
}

// Where only files were named, their headers are looked at too.
static GPtrArray *testers(const Finder *finder) {
  GPtrArray *nodes = g_ptr_array_new();
  FOR_EACH_POINTER (const char, path, finder->tree->tests_for_amd)
    g_ptr_array_add(nodes, graph_node(finder->graph, path));
  if (finder->tree->is_whole)
    return nodes;
  complete(finder);
  FOR_EACH_POINTER (Node, node, finder->graph->nodes)
    if (seems_to_test_for_amd(node->source->text, node->source->size))
      g_ptr_array_add(nodes, node);
  return nodes;
}

static void find(const Finder *finder) {
  g_autoptr(GPtrArray) nodes = testers(finder);
  g_autoptr(GArray) splits = NEW_ARRAY(Split);
  graph_lex(finder->graph, nodes, finder->settings, (Assumptions){.sets_switches = true});
  FOR_EACH_POINTER (Node, node, nodes)
    if (!is_generated(node->source->text, node->source->size))
      splits_find(finder->graph, node, splits, finder->port->covered);
  // Shims come first, since the files that they serve need no other test.
  for (int shims = 1; shims >= 0; shims--)
    FOR_EACH (const Split, split, splits)
      if (split->is_shim == shims)
        weigh(finder, split);
  if (finder->port->main_switch)
    give_roles(finder);
}

static void own_port_free(void *data) {
  OwnPort *port = data;
  g_free(port->main_switch);
  g_hash_table_unref(port->switches);
  g_hash_table_unref(port->nvidia_macros);
  g_hash_table_unref(port->covered);
  g_clear_pointer(&port->roles, g_hash_table_unref);
  g_free(port);
}

const OwnPort *own_port_of(const TreeIndex *tree, const HeaderSearch *search, const Table *table,
                           const Settings *settings) {
  static const OwnPort none;
  // A shim or a neutral port is asked for in order to replace such a port.
  if (!tree || settings->shim || settings->neutral)
    return &none;
  GData **facts = &((TreeIndex *)tree)->facts;
  OwnPort *port = g_datalist_get_data(facts, "own port");
  if (port)
    return port;
  port = g_new(OwnPort, 1);
  *port = (OwnPort){
      .switches = string_set_new(), .nvidia_macros = string_set_new(), .covered = string_set_new()};
  g_datalist_set_data_full(facts, "own port", port, own_port_free);
  g_auto(Graph) graph = graph_start(tree, search, table);
  find(&(Finder){port, &graph, tree, settings});
  return port;
}

bool hip_declares(const char *name) {
  g_autofree char *line = g_strconcat("\n", name, "\n", NULL);
  return strstr(embedded_find("mappings/hip_spells.list")->text, line) != NULL;
}
