#include "reader/project.h"

#include "base/generated.h"
#include "files/read.h"
#include "reader/mentions.h"
#include "reader/port_evidence.h"
#include "reader/tree_words.h"
#include "reader/unport.h"

enum { CACHED_BYTES = 1 << 20 };

struct Project {
  const Table *table;
  const Settings *settings;
  const TreeIndex *tree;
  HeaderSearch *search;
  GHashTable *files; // by path
  Unporter *unporter;
  size_t bytes;      // of their text
  guint walk, batch; // counts
};

static void file_free(void *data) {
  File *file = data;
  for (guint i = 0; file->own_includes && i < file->source->directive_count; i++)
    g_free(file->own_includes[i]);
  g_free(file->own_includes);
  g_free(file->macros);
  g_clear_pointer(&file->includes, g_ptr_array_unref);
  g_datalist_clear(&file->indexes);
  g_clear_pointer(&file->definitions, definitions_free);
  g_clear_pointer(&file->as_cuda, file_free);
  g_free(file->branch_uses);
  g_clear_pointer(&file->lexemes, g_array_unref);
  g_clear_pointer(&file->declarations, g_array_unref);
  g_clear_pointer(&file->source, source_free);
  g_clear_error(&file->error);
  g_free((char *)file->path);
  g_free(file);
}

Project *project_new(const Table *table, const Settings *settings, const TreeIndex *tree) {
  Project *project = g_new(Project, 1);
  *project = (Project){table,
                       settings,
                       tree,
                       header_search_new(table, settings, tree),
                       g_hash_table_new_full(g_str_hash, g_str_equal, NULL, file_free),
                       unporter_new(table, settings),
                       0,
                       0,
                       0};
  return project;
}

void project_free(Project *project) {
  header_search_free(project->search);
  g_hash_table_unref(project->files);
  unporter_free(project->unporter);
  g_free(project);
}

const Table *project_table(const Project *project) { return project->table; }
const Settings *project_settings(const Project *project) { return project->settings; }

bool project_tree_mentions(Project *project, const char *name) {
  const Entry *entry = table_entry(project->table, name);
  bool found = tree_has_word(project->tree, project->table, name);
  for (const Row *row = entry ? entry->name : NULL; row && !found; row = row->next)
    found = row->hip && tree_has_word(project->tree, project->table, row->hip);
  return found;
}

bool project_tree_defines(Project *project, const char *name) {
  g_autofree char *word = g_strconcat("#", name, NULL);
  return tree_has_word(project->tree, project->table, word);
}

const OwnPort *project_own_port(Project *project) {
  return own_port_of(project->tree, project->search, project->table, project->settings);
}

bool project_own_port_omits(Project *project, const File *file) {
  return project_own_port(project)->main_switch &&
         is_optional_source(project->tree, file->source->path);
}

bool project_is_separable(const Project *project, const File *file) {
  return project->settings->separable ||
         (project->tree && builds_are_separable(project->tree, file->source->path));
}

bool project_is_pytorch_extension(const Project *project, const File *file) {
  return project->tree && builds_mention(project->tree, file->source->path, "CUDAExtension");
}

Assumptions project_assumptions(Project *project, const File *file) {
  const OwnPort *port = project_own_port(project);
  if (file->role < FILE_HAND_PORTED)
    return (Assumptions){0};
  return (Assumptions){.switches = port->switches,
                       .nvidia_macros = port->nvidia_macros,
                       .is_hand_ported = true,
                       .is_amd_only = file->role == FILE_AMD_ONLY};
}

// Before the lexer has found the comments they count too, so this is asked again after it.
static void weigh_mentions(const Project *project, File *file) {
  const Source *source = file->source;
  Mentions mentions = {.cuda =
                           file->is_cuda_source || has_suffix_in(source->path, "cuh") ||
                           renames_concern(project->settings->renames, source->text, source->size)};
  guint done = 0;
  FOR_EACH (const Range, comment, source->comments) {
    mentions_scan(source->text + done, comment->begin - done, project->table, &mentions);
    done = comment->end;
  }
  mentions_scan(source->text + done, source->size - done, project->table, &mentions);
  file->mentions_cuda = mentions.cuda;
  file->matters = mentions.cuda || mentions.common_names || mentions.includes ||
                  memmem(source->text, source->size, "template", strlen("template")) ||
                  may_be_ported(source, project->settings);
}

static bool wide_text_mentions_cuda(const Source *source, const Table *table) {
  g_autoptr(GString) narrow = g_string_new("");
  for (guint i = 0; i < source->size; i++)
    if (source->text[i])
      g_string_append_c(narrow, source->text[i]);
  Mentions mentions = {0};
  mentions_scan(narrow->str, narrow->len, table, &mentions);
  return mentions.cuda;
}

static void take_bytes(Project *project, File *file, const char *path, GBytes *bytes) {
  file->source = source_new(path, bytes);
  file->source->file = file;
  const Source *source = file->source;
  project->bytes += source->size;
  if (memchr(source->text, '\0', source->size)) {
    bool utf16 = source->size >= 2 && (!source->text[0] || !source->text[1] ||
                                       (guchar)source->text[0] + (guchar)source->text[1] == 0x1FD);
    // Windows' tools write headers of resource numbers so, which no GPU code reads.
    if (utf16 && has_suffix_in(path, "h") && !wide_text_mentions_cuda(source, project->table))
      return;
    fail(&file->error, "%s: %s", path,
         utf16 ? "is UTF-16 or UTF-32; convert it to UTF-8 (iconv -f UTF-16 -t UTF-8)"
               : "holds NUL bytes, so it is binary and no source");
    return;
  }
  if (!is_generated(source->text, source->size))
    weigh_mentions(project, file);
}

void *file_index(const File *file, const char *name) {
  return g_datalist_get_data(&((File *)file)->indexes, name);
}

void *file_keep_index(const File *file, const char *name, void *index, GDestroyNotify destroy) {
  g_datalist_set_data_full(&((File *)file)->indexes, name, index, destroy);
  return index;
}

File *project_open(Project *project, const char *path, GBytes *content) {
  File *file = g_hash_table_lookup(project->files, path);
  if (file) {
    file->batch = project->batch;
    return file;
  }
  file = g_new0(File, 1);
  file->path = g_strdup(path);
  file->batch = project->batch;
  file->is_cuda_source = content || has_suffix_in(path, "cu hip");
  g_hash_table_insert(project->files, (char *)file->path, file);
  // Not the index's copy, which was read before an in-place run got its lock.
  g_autoptr(GBytes) bytes = content ? g_bytes_ref(content) : read_file(path, &file->error);
  if (bytes)
    take_bytes(project, file, path, bytes);
  return file;
}

// A shim's forwarding header has the name of one of the toolkit's, and stands for it.
static char *find_own(Project *project, const Source *source, HeaderName header) {
  g_autofree char *path = header_search_own(project->search, source->path, header);
  const Source *found = path && toolkit_header_row(project->table, header.name)
                            ? project_open(project, path, NULL)->source
                            : NULL;
  return found && is_generated(found->text, found->size) ? NULL : g_steal_pointer(&path);
}

// The own header at that path, which may be NULL, if it is worth lexing.
static File *open_header(Project *project, const char *path) {
  File *header = path ? project_open(project, path, NULL) : NULL;
  if (header)
    header->is_included = true;
  return header && header->matters ? header : NULL;
}

static bool leads_to_cuda(Project *project, File *file, GPtrArray *met, int depth) {
  if (file->mentions_cuda || file->reaches_cuda)
    return true;
  if (!file->matters || file->reaches_none || file->walk == project->walk || depth > LIMIT_NESTING)
    return false;
  file->walk = project->walk;
  g_ptr_array_add(met, file);
  const Source *source = file->source;
  for (IncludeScan scan = {.rest = source->text, .end = source->text + source->size};
       !file->reaches_cuda && include_scan_next(&scan);) {
    g_autofree char *path =
        find_own(project, source, (HeaderName){.name = scan.name, .angled = scan.angled});
    File *header = open_header(project, path);
    // A header that was ported first lends the same names.
    file->reaches_cuda = header && (may_be_ported(header->source, project->settings) ||
                                    leads_to_cuda(project, header, met, depth + 1));
  }
  return file->reaches_cuda;
}

bool project_reaches_cuda(Project *project, File *file) {
  g_autoptr(GPtrArray) met = g_ptr_array_new();
  project->walk++;
  if (leads_to_cuda(project, file, met, 0))
    return true;
  FOR_EACH_POINTER (File, each, met)
    each->reaches_none = true;
  return false;
}

static bool awaits_lexing(File *file) {
  if (!file || file->error || file->lexemes || file->declarations)
    return false;
  return file->source->size <= LIMIT_SOURCE_MEGABYTES << 20 ||
         fail(&file->error, "%s: is larger than %d MB, which is the limit for a source",
              file->source->path, LIMIT_SOURCE_MEGABYTES);
}

static void enlist(GPtrArray *list, GHashTable *listed, File *file) {
  if (awaits_lexing(file) && g_hash_table_add(listed, file))
    g_ptr_array_add(list, file);
}

void project_lex_ahead(Project *project, File *const *files, size_t count) {
  g_autoptr(GPtrArray) list = g_ptr_array_new();
  g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) requests = NEW_ARRAY(LexRequest);
  for (size_t i = 0; i < count; i++)
    enlist(list, listed, files[i]);
  for (guint i = 0; i < list->len; i++) {
    const Source *source = ((const File *)list->pdata[i])->source;
    LexRequest request = {source->text + source->start, source->size - source->start, NULL};
    g_array_append_val(requests, request);
    for (IncludeScan scan = {.rest = source->text, .end = source->text + source->size};
         include_scan_next(&scan);) {
      g_autofree char *path =
          find_own(project, source, (HeaderName){.name = scan.name, .angled = scan.angled});
      enlist(list, listed, open_header(project, path));
    }
  }
  libclang_lex((LexRequest *)(void *)requests->data, requests->len);
  for (guint i = 0; i < list->len; i++)
    ((File *)list->pdata[i])->lexemes = g_array_index(requests, LexRequest, i).lexemes;
}

// Adds the file's headers to `pending`.
static void build(Project *project, File *file, GPtrArray *pending) {
  Source *source = file->source;
  g_autoptr(GArray) lexemes = g_steal_pointer(&file->lexemes);
  if (!source_build(source, lexemes, project->table, &file->error))
    return;
  if (file->mentions_cuda && source->comments->len)
    weigh_mentions(project, file);
  file->is_left_out = project->tree && project->tree->is_whole &&
                      !g_hash_table_contains(project->tree->sources, source->path);
  file->role = own_port_role(project_own_port(project), source->path);
  file->branch_uses = vendors_decide(source, project->settings, project_assumptions(project, file));
  file->declarations = declarations_find(source, file->branch_uses, project->table);
  file->own_includes = g_new0(char *, source->directive_count + 1);
  FOR_EACH_DIRECTIVE (directive, source) {
    char *path = directive->header.name ? find_own(project, source, directive->header) : NULL;
    File *header = open_header(project, path);
    file->own_includes[directive - source->directives] = path;
    if (header)
      g_ptr_array_add(pending, header);
  }
}

void project_lex(Project *project, File *const *files, size_t count) {
  g_autoptr(GPtrArray) level = g_ptr_array_new();
  for (size_t i = 0; i < count; i++)
    g_ptr_array_add(level, files[i]);
  while (level->len) {
    g_autoptr(GPtrArray) current = level;
    level = g_ptr_array_new();
    project_lex_ahead(project, (File **)current->pdata, current->len);
    FOR_EACH_POINTER (File, file, current)
      if (file->lexemes)
        build(project, file, level);
  }
}

// Its includes are the header's, so they are lexed already.
static File *as_cuda(Project *project, File *header) {
  if (header->is_unported || header->role >= FILE_HAND_PORTED)
    return header->as_cuda ? header->as_cuda : header;
  header->is_unported = true;
  g_autoptr(GBytes) text = may_be_ported(header->source, project->settings)
                               ? unport(project->unporter, header->source, header->branch_uses)
                               : NULL;
  if (!text)
    return header;
  File *twin = g_new0(File, 1);
  twin->is_cuda_source = header->is_cuda_source;
  take_bytes(project, twin, header->source->path, text);
  project->bytes -= twin->source->size; // it is dropped with the header, uncounted
  project_lex(project, &twin, 1);
  if (twin->error)
    file_free(twin);
  else
    header->as_cuda = twin;
  return as_cuda(project, header);
}

// The header that AMD's build reaches through the directive, or NULL.
static File *included_by(Project *project, const File *file, const Directive *directive) {
  const char *path = file->own_includes[directive - file->source->directives];
  return path && !file->branch_uses[directive->branch->index].nvidia_only
             ? project_open(project, path, NULL)
             : NULL;
}

static const GPtrArray *includes_of(Project *project, File *file) {
  if (file->includes)
    return file->includes;
  file->includes = g_ptr_array_new();
  FOR_EACH_DIRECTIVE (directive, file->source) {
    File *header = included_by(project, file, directive);
    if (header)
      g_ptr_array_add(file->includes, header);
  }
  return file->includes;
}

typedef struct {
  Project *project;
  GPtrArray *met;     // every header, also those that do not matter or cannot be read
  GPtrArray *headers; // the others, as CUDA
} Walk;

static void walk_includes(const Walk *walk, File *const *includes, guint count, int depth) {
  Project *project = walk->project;
  guint first = walk->met->len;
  for (guint i = 0; i < count; i++)
    if (includes[i]->walk != project->walk) {
      includes[i]->walk = project->walk;
      includes[i]->batch = project->batch;
      g_ptr_array_add(walk->met, includes[i]);
    }
  for (guint i = first, end = walk->met->len; i < end && depth <= LIMIT_NESTING; i++) {
    File *header = walk->met->pdata[i];
    if (!header->matters || header->error)
      continue;
    File *read = as_cuda(project, header);
    const GPtrArray *next = includes_of(project, read);
    walk_includes(walk, (File **)next->pdata, next->len, depth + 1);
    g_ptr_array_add(walk->headers, read);
  }
}

static void walk_from(const Walk *walk, const File *file, const Directive *through) {
  ((File *)file)->walk = ++walk->project->walk;
  if (through) {
    File *header = included_by(walk->project, file, through);
    walk_includes(walk, &header, header != NULL, 0);
  } else {
    const GPtrArray *all = includes_of(walk->project, (File *)file);
    walk_includes(walk, (File **)all->pdata, all->len, 0);
  }
}

GPtrArray *project_headers(Project *project, const File *file, const Directive *through) {
  g_autoptr(GPtrArray) met = g_ptr_array_new();
  Walk walk = {project, met, g_ptr_array_new()};
  walk_from(&walk, file, through);
  return walk.headers;
}

void project_list_headers(Project *project, const File *file, GPtrArray *paths) {
  g_autoptr(GPtrArray) met = g_ptr_array_new(), headers = g_ptr_array_new();
  walk_from(&(Walk){project, met, headers}, file, NULL);
  g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (const File, header, met)
    g_hash_table_add(set, (char *)header->path);
  append_keys(paths, set);
}

void project_close(Project *project, const char *path) {
  const File *file = g_hash_table_lookup(project->files, path);
  if (file->is_included)
    return;
  project->bytes -= file->source ? file->source->size : 0;
  g_hash_table_remove(project->files, path);
}

// A lexed file counts on its headers being lexed, whichever branch they are in.
static void keep_headers(Project *project, const File *file, GPtrArray *kept) {
  for (guint i = 0; file->own_includes && i < file->source->directive_count; i++) {
    File *header =
        file->own_includes[i] ? g_hash_table_lookup(project->files, file->own_includes[i]) : NULL;
    if (header && header->batch != project->batch) {
      header->batch = project->batch;
      g_ptr_array_add(kept, header);
    }
  }
}

static gboolean is_idle(G_GNUC_UNUSED void *path, void *data, void *context) {
  const File *file = data;
  Project *project = context;
  if (file->batch != project->batch && file->source)
    project->bytes -= file->source->size;
  return file->batch != project->batch;
}

void project_trim(Project *project) {
  if (project->bytes > CACHED_BYTES) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    GHashTableIter files;
    g_hash_table_iter_init(&files, project->files);
    for (void *file; g_hash_table_iter_next(&files, NULL, &file);)
      if (((File *)file)->batch == project->batch)
        g_ptr_array_add(kept, file);
    for (guint i = 0; i < kept->len; i++) {
      const File *file = kept->pdata[i];
      keep_headers(project, file, kept);
      if (file->as_cuda)
        keep_headers(project, file->as_cuda, kept);
    }
    g_hash_table_foreach_remove(project->files, is_idle, project);
  }
  project->batch++;
}
