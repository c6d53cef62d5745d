// The project's files as one worker reads them: loaded once, lexed in batches, and linked by
// their includes.
#pragma once

#include "reader/declarations.h"
#include "reader/definitions.h"
#include "reader/headers.h"
#include "reader/own_port.h"

typedef struct Project Project;

typedef struct File {
  guint64 asked, facts; // see facts.h
  const char *path;
  Source *source;                  // NULL if the file could not be read
  GError *error;                   // why it could not be read or lexed
  bool mentions_cuda;              // outside comments, once it is lexed
  bool reaches_cuda, reaches_none; // what project_reaches_cuda has found, if anything
  bool matters;                    // to a file that includes it
  bool is_cuda_source;             // a .cu file: nvcc gives it the runtime's header unasked
  bool is_included;                // by a file that was lexed
  GArray *lexemes;                 // between project_lex_ahead and project_lex
  // The rest is set once the file is lexed.
  FileRole role;
  bool is_left_out;     // the run is meant to hold all of the project, and does not port it
  struct File *as_cuda; // a ported header with its names turned back; see unport.h. Or NULL
  bool is_unported;     // `as_cuda` is worked out
  BranchUse *branch_uses;
  GArray *declarations;
  char **own_includes;      // by directive: the real path of the project's own header, or NULL
  Definitions *definitions; // NULL until file_definitions is asked
  GData *indexes;           // what else the rules' questions have worked out, by name
  GPtrArray *includes;      // the Files of those headers, once a walk has passed; or NULL
  guint walk, batch;        // the last of each that met it
  guint64 *macros;          // see search_is_macro; NULL until it is asked
  NameFilter defined;       // filled with `definitions`
  NameFilter overloaded;    // see namesakes.h
} File;

static inline const File *file_of(const Token *token) { return token->branch->source->file; }

// What was worked out once for a file and kept under that name, or NULL.
void *file_index(const File *file, const char *name);
void *file_keep_index(const File *file, const char *name, void *index, GDestroyNotify destroy);

// Those of a lexed file, found on first use.
static inline const Definitions *file_definitions(const File *file) {
  if (!file->definitions)
    ((File *)file)->definitions = definitions_find(file->source, &((File *)file)->defined);
  return file->definitions;
}

// The file's last definition of the name outside any function, or NULL.
static inline const Definition *file_defines(const File *file, const Token *name) {
  const Definitions *definitions = file_definitions(file);
  return filter_may_hold(&file->defined, name->hash) ? definitions_get(definitions, NULL, name)
                                                     : NULL;
}

// `tree` may be NULL. It, the table and the settings must outlive the project.
Project *project_new(const Table *table, const Settings *settings, const TreeIndex *tree);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

const Table *project_table(const Project *project);
const Settings *project_settings(const Project *project);

// Whether the code of any file of the tree has this name of the tables', or its HIP twin.
bool project_tree_mentions(Project *project, const char *name);

// Whether any file of the tree has a #define of the name.
bool project_tree_defines(Project *project, const char *name);

const OwnPort *project_own_port(Project *project);

// Whether the tree has a HIP port of its own, whose build seems to leave the file out.
bool project_own_port_omits(Project *project, const File *file);

// Whether device code may be linked across files, as by nvcc's -rdc=true.
bool project_is_separable(const Project *project, const File *file);

bool project_is_pytorch_extension(const Project *project, const File *file);

// What is known of a lexed file's conditionals from the rest of the tree.
Assumptions project_assumptions(Project *project, const File *file);

// Reads the file at an absolute path, or takes `content` for it when that is not NULL.
File *project_open(Project *project, const char *path, GBytes *content);

// Whether the file, or an own header that it reaches, may mention CUDA. If not, no rule has
// anything to do in it. Only bytes are looked at.
bool project_reaches_cuda(Project *project, File *file);

// Lexes those of the files that are readable and not yet lexed, and the own headers that they
// reach.
void project_lex(Project *project, File *const *files, size_t count);

// Does libclang's part of that in one call, which costs as much as 30 kB do. The headers are
// guessed from the bytes. Tokens are five times the size, so they wait until they are needed.
void project_lex_ahead(Project *project, File *const *files, size_t count);

// The lexed own headers that `file` reaches, each after those that it includes. With `through`
// set, only those that this directive of the file reaches.
GPtrArray *project_headers(Project *project, const File *file, const Directive *through);

// The paths of all the own headers that a lexed file reaches, sorted.
void project_list_headers(Project *project, const File *file, GPtrArray *paths);

// Drops an open file, unless another includes it.
void project_close(Project *project, const char *path);

// Starts a batch. If the files have come to take much memory, drops those that the last one did not
// use.
void project_trim(Project *project);
