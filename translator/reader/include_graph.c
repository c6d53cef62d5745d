#include "reader/include_graph.h"

#include "files/include_scan.h"

static void node_free(void *data) {
  Node *node = data;
  source_free(node->source);
  g_free(node->uses);
  g_clear_pointer(&node->includes, g_array_unref);
  g_array_unref(node->includers);
  g_free(node);
}

Graph graph_start(const TreeIndex *tree, const HeaderSearch *search, const Table *table) {
  return (Graph){tree,
                 search,
                 table,
                 g_hash_table_new(g_str_hash, g_str_equal),
                 g_ptr_array_new_with_free_func(node_free),
                 false};
}

void graph_clear(Graph *graph) {
  g_hash_table_unref(graph->by_path);
  g_ptr_array_unref(graph->nodes);
}

Node *graph_node(Graph *graph, const char *path) {
  Node *node = g_hash_table_lookup(graph->by_path, path);
  if (node)
    return node;
  g_autoptr(GBytes) bytes = tree_index_text(graph->tree, path), empty = g_bytes_new_static("", 0);
  node = g_new(Node, 1);
  *node = (Node){.source = source_new(path, bytes ? bytes : empty), .includers = NEW_ARRAY(Edge)};
  g_hash_table_insert(graph->by_path, node->source->path, node);
  g_ptr_array_add(graph->nodes, node);
  return node;
}

const GArray *graph_includes(Graph *graph, Node *node) {
  if (node->includes)
    return node->includes;
  const Source *source = node->source;
  node->includes = NEW_ARRAY(Edge);
  for (IncludeScan scan = {.rest = source->text, .end = source->text + source->size};
       include_scan_next(&scan);) {
    g_autofree char *path = header_search_own(
        graph->search, source->path, (HeaderName){.name = scan.name, .angled = scan.angled});
    if (!path)
      continue;
    Edge edge = {node, graph_node(graph, path), scan.rest - source->text};
    g_array_append_val(node->includes, edge);
    g_array_append_val(edge.header->includers, edge);
  }
  return node->includes;
}

void graph_complete(Graph *graph) {
  graph->is_complete = true;
  for (guint i = 0; i < graph->nodes->len; i++)
    graph_includes(graph, graph->nodes->pdata[i]);
}

void graph_lex(const Graph *graph, const GPtrArray *nodes, const Settings *settings,
               Assumptions given) {
  g_autoptr(GArray) requests = NEW_ARRAY(LexRequest);
  g_autoptr(GPtrArray) asked = g_ptr_array_new();
  FOR_EACH_POINTER (Node, node, nodes) {
    const Source *source = node->source;
    if (source->tokens || memchr(source->text, '\0', source->size))
      continue;
    g_array_append_val(
        requests, ((LexRequest){source->text + source->start, source->size - source->start, NULL}));
    g_ptr_array_add(asked, node);
  }
  libclang_lex((LexRequest *)(void *)requests->data, requests->len);
  for (guint i = 0; i < asked->len; i++) {
    Node *node = asked->pdata[i];
    g_autoptr(GArray) lexemes = g_array_index(requests, LexRequest, i).lexemes;
    if (!node->source->tokens && source_build(node->source, lexemes, graph->table, NULL))
      node->uses = vendors_decide(node->source, settings, given);
  }
}

const BranchUse *edge_use(const Edge *edge) {
  const Node *includer = edge->includer;
  return includer->uses ? &includer->uses[source_branch_at(includer->source, edge->offset)->index]
                        : NULL;
}
