// The tree's files and who includes whom, from their bytes. Only the files that are asked for are
// lexed, so that the includes in their branches can be told apart.
#pragma once

#include "reader/headers.h"
#include "reader/vendors.h"

typedef struct {
  Source *source; // with tokens only if `uses` is set
  BranchUse *uses;
  GArray *includes;  // of Edge; NULL until graph_includes is asked
  GArray *includers; // of Edge, from those whose includes were read
  guint marks;       // the caller's
} Node;

typedef struct {
  Node *includer, *header;
  guint offset; // in the includer
} Edge;

typedef struct {
  const TreeIndex *tree;
  const HeaderSearch *search;
  const Table *table;
  GHashTable *by_path;
  GPtrArray *nodes;
  bool is_complete;
} Graph;

Graph graph_start(const TreeIndex *tree, const HeaderSearch *search, const Table *table);
void graph_clear(Graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_clear)

// A file that cannot be read is empty.
Node *graph_node(Graph *graph, const char *path);

const GArray *graph_includes(Graph *graph, Node *node);

// Reads the includes of every node, and of all that they reach.
void graph_complete(Graph *graph);

// Lexes those that are not lexed yet, and judges their branches.
void graph_lex(const Graph *graph, const GPtrArray *nodes, const Settings *settings,
               Assumptions given);

// The use of the branch that an include stands in; NULL if the includer is not lexed.
const BranchUse *edge_use(const Edge *edge);
