#include "mend/drafts.h"

#include "base/words.h"
#include "files/write.h"

static void draft_free(void *data) {
  Draft *draft = data;
  g_free(draft->path);
  result_free(draft->port);
  g_array_unref(draft->edits);
  g_clear_pointer(&draft->text, g_bytes_unref);
  g_free(draft->digest);
  g_free(draft->copy);
  g_free(draft);
}

static void take_port(const Item *item, Result *result, void *context) {
  Drafts *drafts = context;
  if (item->kind != ITEM_SOURCE || result->error || !result->original)
    return;
  Draft *draft = g_new(Draft, 1);
  g_autoptr(GBytes) packed = result_pack(result, true);
  *draft = (Draft){item, path_real(item->absolute), result_unpack(packed), NEW_ARRAY(Edit),
                   .is_written = !drafts->outside};
  draft_reset(draft);
  g_ptr_array_add(drafts->all, draft);
  g_hash_table_insert(drafts->by_path, g_strdup(draft->path), draft);
}

static void port_plan(Drafts *drafts, const Job *job, const Plan *plan) {
  job_run(&(Job){.table = job->table,
                 .lists_headers = true,
                 .settings = &drafts->settings,
                 .plan = plan,
                 .workers = job->workers,
                 .whole_results = true,
                 .in_order = take_port,
                 .context = drafts});
}

// A build that ports file by file ports the headers too, so the compiler must see them ported.
static bool port_outside(Drafts *drafts, const Job *job, char *const *excludes, GError **error) {
  g_autoptr(GHashTable) lacking = string_set_new();
  FOR_EACH_POINTER (const Draft, draft, drafts->all)
    FOR_EACH_POINTER (const char, header, draft->port->headers)
      if (!g_hash_table_contains(drafts->by_path, header))
        g_hash_table_add(lacking, g_strdup(header));
  if (g_hash_table_size(lacking) == 0)
    return true;
  g_autoptr(GPtrArray) paths = sorted_keys(lacking);
  g_auto(GStrv) listed = words_to_strv(paths);
  if (!(drafts->outside = plan_make((PlanRequest){.paths = listed, .excludes = excludes}, error)))
    return false;
  port_plan(drafts, job, drafts->outside);
  return true;
}

Drafts *drafts_new(const Job *job, char *const *excludes, const char *scratch, GError **error) {
  g_autoptr(Drafts) drafts = g_new0(Drafts, 1);
  drafts->all = g_ptr_array_new_with_free_func(draft_free);
  drafts->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  drafts->scratch = scratch;
  drafts->settings = *job->settings;
  drafts->written = job->settings;
  drafts->settings.renames = NULL;
  drafts->settings.neutral = NULL;
  drafts->settings.line_directives = LINES_NONE;
  drafts->project = project_new(job->table, &drafts->settings, job->plan->tree);
  port_plan(drafts, job, job->plan);
  if (!port_outside(drafts, job, excludes, error))
    return NULL;
  FOR_EACH_POINTER (Draft, draft, drafts->all) {
    if (!draft_write(drafts, draft, error))
      return NULL;
    FOR_EACH_POINTER (const char, path, draft->port->headers) {
      Draft *header = drafts_find(drafts, path);
      if (header && header != draft)
        header->is_included = true;
    }
  }
  return g_steal_pointer(&drafts);
}

void drafts_free(Drafts *drafts) {
  g_ptr_array_unref(drafts->all);
  g_hash_table_unref(drafts->by_path);
  project_free(drafts->project);
  g_clear_pointer(&drafts->outside, plan_free);
  g_free(drafts);
}

Draft *drafts_find(const Drafts *drafts, const char *path) {
  void *draft;
  if (!g_hash_table_lookup_extended(drafts->by_path, path, NULL, &draft)) {
    g_autofree char *real = path_real(path);
    draft = g_hash_table_lookup(drafts->by_path, real);
    g_hash_table_insert(drafts->by_path, g_strdup(path), draft);
  }
  return draft;
}

const File *draft_file(const Drafts *drafts, const Draft *draft) {
  File *file = project_open(drafts->project, draft->path, draft->item->content);
  project_lex(drafts->project, &file, 1);
  return !file->error && g_bytes_equal(file->source->bytes, draft->port->original) ? file : NULL;
}

bool draft_add(Draft *draft, const Edit *edit) {
  FOR_EACH (const Edit, each, draft->edits)
    if (each->range.begin == edit->range.begin && each->range.end == edit->range.end &&
        g_str_equal(each->text, edit->text))
      return true;
  return edits_insert(draft->edits, edit);
}

void draft_reset(Draft *draft) {
  g_array_set_size(draft->edits, 0);
  g_array_append_vals(draft->edits, draft->port->edits->data, draft->port->edits->len);
}

bool draft_write(const Drafts *drafts, Draft *draft, GError **error) {
  g_clear_pointer(&draft->text, g_bytes_unref);
  g_clear_pointer(&draft->copy, g_free);
  g_free(draft->digest);
  draft->text = edits_apply(draft->port->original, draft->edits);
  draft->digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, draft->text);
  if (draft->edits->len == 0 && !draft->item->content)
    return true;
  draft->copy = g_build_filename(drafts->scratch, draft->digest, NULL);
  return write_if_changed(draft->copy, draft->text, 0600, error);
}

guint draft_source_offset(const Draft *draft, guint offset) {
  guint done = 0; // of the source; `offset` counts from there
  FOR_EACH (const Edit, edit, draft->edits) {
    guint kept = edit->range.begin - done, added = strlen(edit->text);
    if (offset < kept + added)
      return done + MIN(offset, kept);
    offset -= kept + added;
    done = edit->range.end;
  }
  return MIN(done + offset, g_bytes_get_size(draft->port->original));
}
