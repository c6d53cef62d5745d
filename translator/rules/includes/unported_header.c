// Names the project's headers that hold CUDA and that the run leaves out: those outside the folder
// or behind a link, those that git ignores, and those that are excluded.
#include "reader/lookup.h"
#include "rules/rule.h"

static bool needs_port(const Unit *unit, const File *header) {
  if (header->role != FILE_IN_CUDA || !header->mentions_cuda)
    return false;
  FOR_EACH_DIRECTIVE (directive, header->source) {
    const Row *row = file_toolkit_include(header, unit->table, directive);
    if (row && (!row->hip || row_renames(row)) &&
        !header->branch_uses[directive->branch->index].nvidia_only)
      return true;
  }
  FOR_EACH_KNOWN (token, header->source) {
    const Row *row = token->entry->name;
    const BranchUse *use = &header->branch_uses[token->branch->index];
    if (row && (!row->hip || row_renames(row)) && !ROW_GET(row, COMMON) &&
        row->kind != KIND_NAMESPACE && !use->nvidia_only && !use->amd_only && !use->dead &&
        !token_in(token - 1, ". -> ::") &&
        !(token->directive && token->directive->opens && use->as_written))
      return true;
  }
  return false;
}

void rule_unported_header(const Unit *unit, Changes *changes) {
  FOR_EACH_POINTER (const File, read, unit->files) {
    const char *path = read->source->path;
    if (read == unit->file || !read->is_left_out ||
        !needs_port(unit, project_open(unit->project, path, NULL)))
      continue;
    const Token *hash = unit_token_for(unit, read->source->tokens);
    g_autofree char *folder = g_path_get_dirname(unit->source->path),
                    *name = path_relative(folder, path);
    Range place = range_of(hash, hash + 1);
    report(changes, place, SEVERITY_WARNING, "unported-header",
           "Port it too: name it, or add --follow-includes. Left as it is, it fails to compile or "
           "sees 64 lanes.",
           "'%s' holds CUDA, and this run does not port it", name);
    report_only_once(changes, place);
  }
}
