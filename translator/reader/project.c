#include "reader/project.h"

#include "base/generated.h"
#include "files/read.h"
#include "reader/mentions.h"

enum { CACHED_BYTES = 2 << 20 };

struct Project {
  const Table *table;
  const Settings *settings;
  HeaderSearch *search;
  GHashTable *files; // by path
  size_t bytes;
};

static void file_free(void *data) {
  File *file = data;
  for (guint i = 0; file->own_includes && i < file->source->directive_count; i++)
    g_free(file->own_includes[i]);
  g_free(file->own_includes);
  g_clear_pointer(&file->definitions, definitions_free);
  g_free(file->branch_uses);
  g_clear_pointer(&file->declarations, g_array_unref);
  g_clear_pointer(&file->source, source_free);
  g_clear_error(&file->error);
  g_free(file);
}

Project *project_new(const Table *table, const Settings *settings, const TreeIndex *tree) {
  Project *project = g_new(Project, 1);
  *project = (Project){table, settings, header_search_new(table, settings, tree),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, file_free), 0};
  return project;
}

void project_free(Project *project) {
  header_search_free(project->search);
  g_hash_table_unref(project->files);
  g_free(project);
}

const Table *project_table(const Project *project) { return project->table; }
const Settings *project_settings(const Project *project) { return project->settings; }

static void take_bytes(Project *project, File *file, const char *path, GBytes *bytes) {
  file->source = source_new(path, bytes);
  const Source *source = file->source;
  project->bytes += source->size;
  if (memchr(source->text, '\0', source->size)) {
    bool utf16 = source->size >= 2 && (!source->text[0] || !source->text[1] ||
                                       (guchar)source->text[0] + (guchar)source->text[1] == 0x1FD);
    fail(&file->error, "%s: %s", path,
         utf16 ? "is UTF-16 or UTF-32; convert it to UTF-8 (iconv -f UTF-16 -t UTF-8)"
               : "holds NUL bytes, so it is binary and no source");
    return;
  }
  if (is_generated(source->text, source->size))
    return;
  Mentions mentions = mentions_scan(source->text, source->size, project->table);
  file->mentions_cuda = mentions.cuda || file->is_cuda_source || has_suffix_in(path, "cuh") ||
                        renames_concern(project->settings->renames, source->text, source->size);
  file->matters = file->mentions_cuda || mentions.common_names || mentions.includes;
}

const Definitions *file_definitions(const File *file) {
  if (!file->definitions)
    ((File *)file)->definitions = definitions_find(file->source);
  return file->definitions;
}

File *project_open(Project *project, const char *path, GBytes *content) {
  File *file = g_hash_table_lookup(project->files, path);
  if (file)
    return file;
  file = g_new0(File, 1);
  file->is_cuda_source = content || has_suffix_in(path, "cu hip");
  g_hash_table_insert(project->files, g_strdup(path), file);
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

static void build(Project *project, File *file, const GArray *lexemes) {
  Source *source = file->source;
  if (!source_build(source, lexemes, project->table, &file->error))
    return;
  file->branch_uses = vendors_decide(source, project->settings, NULL);
  file->declarations = declarations_find(source, file->branch_uses, project->table);
  file->own_includes = g_new0(char *, source->directive_count + 1);
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->header.name)
      file->own_includes[directive - source->directives] =
          find_own(project, source, directive->header);
}

static bool awaits_lexing(File *file) {
  if (file->error || file->declarations)
    return false;
  return file->source->size <= LIMIT_SOURCE_MEGABYTES << 20 ||
         fail(&file->error, "%s: is larger than %d MB, which is the limit for a source",
              file->source->path, LIMIT_SOURCE_MEGABYTES);
}

static void lex_together(Project *project, const GPtrArray *files) {
  g_autofree LexRequest *requests = g_new(LexRequest, files->len);
  for (guint i = 0; i < files->len; i++) {
    const Source *source = ((const File *)files->pdata[i])->source;
    requests[i] = (LexRequest){source->text + source->start, source->size - source->start, NULL};
  }
  libclang_lex(requests, files->len);
  for (guint i = 0; i < files->len; i++) {
    build(project, files->pdata[i], requests[i].lexemes);
    g_array_unref(requests[i].lexemes);
  }
}

static void enlist(GPtrArray *level, File *file) {
  if (awaits_lexing(file) && !g_ptr_array_find(level, file, NULL))
    g_ptr_array_add(level, file);
}

static GPtrArray *unlexed_headers(Project *project, const GPtrArray *files) {
  GPtrArray *headers = g_ptr_array_new();
  FOR_EACH_POINTER (const File, file, files)
    for (guint i = 0; file->own_includes && i < file->source->directive_count; i++) {
      File *header =
          file->own_includes[i] ? project_open(project, file->own_includes[i], NULL) : NULL;
      if (header && header->matters)
        enlist(headers, header);
    }
  return headers;
}

// Breadth first, since each call to the lexer costs as much as many kilobytes do.
void project_lex(Project *project, File *const *files, size_t count) {
  g_autoptr(GPtrArray) level = g_ptr_array_new();
  for (size_t i = 0; i < count; i++)
    enlist(level, files[i]);
  while (level->len) {
    lex_together(project, level);
    g_autoptr(GPtrArray) lexed = level;
    level = unlexed_headers(project, lexed);
  }
}

typedef struct {
  Project *project;
  GHashTable *seen, *paths;
  GPtrArray *headers;
} Walk;

static void walk_includes(Walk *walk, const File *file, const Directive *through, int depth) {
  g_autoptr(GPtrArray) found = g_ptr_array_new();
  FOR_EACH_DIRECTIVE (directive, file->source) {
    const char *path = file->own_includes[directive - file->source->directives];
    if (!path || (through && directive != through) ||
        file->branch_uses[directive->branch->index].nvidia_only)
      continue;
    if (walk->paths)
      g_hash_table_add(walk->paths, g_strdup(path));
    File *header = project_open(walk->project, path, NULL);
    if (header->matters && g_hash_table_add(walk->seen, header))
      g_ptr_array_add(found, header);
  }
  FOR_EACH_POINTER (File, header, found) {
    if (header->error || depth > LIMIT_NESTING)
      continue;
    walk_includes(walk, header, NULL, depth + 1);
    g_ptr_array_add(walk->headers, header);
  }
}

GPtrArray *project_headers(Project *project, const File *file, const Directive *through,
                           GHashTable *paths) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_hash_table_add(seen, (File *)file);
  Walk walk = {project, seen, paths, g_ptr_array_new()};
  walk_includes(&walk, file, through, 0);
  return walk.headers;
}

void project_trim(Project *project) {
  if (project->bytes <= CACHED_BYTES)
    return;
  g_hash_table_remove_all(project->files);
  project->bytes = 0;
}
