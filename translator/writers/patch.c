// Prints the port as a patch in git's format. Moves and generated files need no reading, so
// they go with the mechanical edits.
#include "base/embedded.h"
#include "edits/unified.h"
#include "files/read.h"
#include "files/write.h"
#include "writers/neutral_header.h"
#include "writers/writers.h"

#include <stdio.h>
#include <sys/stat.h>

typedef struct {
  const Plan *plan;
  PatchStyle style;
  Console *console;
  char *folder; // the plan's root, as the patch names it
  const Needs *needs;
  GString *text; // not yet printed
} Patch;

static bool takes_mechanical(const Patch *patch) {
  return patch->style.classes & 1 << EDIT_MECHANICAL;
}

static char *name_of(const Patch *patch, const char *prefix, const char *relative) {
  g_autofree char *path = g_build_filename(patch->folder, relative, NULL);
  return unified_path(prefix, path);
}

static void add_change(Patch *patch, const char *from, const char *to, const Delta *delta) {
  g_autofree char *old = name_of(patch, "a/", from), *new = name_of(patch, "b/", to);
  g_autofree char *bare_old = name_of(patch, "", from), *bare_new = name_of(patch, "", to);
  bool moves = !g_str_equal(from, to);
  if (moves || (delta && delta->changes->len))
    g_string_append_printf(patch->text, "diff --git %s %s\n", old, new);
  if (moves)
    g_string_append_printf(patch->text, "rename from %s\nrename to %s\n", bare_old, bare_new);
  if (delta)
    unified_append(patch->text, delta, old, new, patch->style.coloured);
}

// A file that exists on one side only.
static void add_whole(Patch *patch, Side side, const char *relative, const char *content,
                      mode_t mode) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(content, strlen(content));
  g_autoptr(GBytes) none = g_bytes_new_static("", 0);
  g_autoptr(Delta) delta = side == OLD ? delta_new(bytes, none) : delta_new(none, bytes);
  delta_add(delta, (Change){.lines = {{0, delta->text[OLD].count}, {0, delta->text[NEW].count}}});
  g_autofree char *old = name_of(patch, "a/", relative), *new = name_of(patch, "b/", relative);
  g_string_append_printf(patch->text, "diff --git %s %s\n%s file mode %o\n", old, new,
                         side == OLD ? "deleted" : "new", mode);
  unified_append(patch->text, delta, side == OLD ? old : "/dev/null",
                 side == NEW ? new : "/dev/null", patch->style.coloured);
}

static void add_link(Patch *patch, const Item *link) {
  g_autofree char *old = g_file_read_link(link->absolute, NULL);
  g_autofree char *new = plan_link_target(patch->plan, link, NULL);
  if (!old || !new || (g_str_equal(old, new) && g_str_equal(link->relative, link->output)))
    return;
  add_whole(patch, OLD, link->relative, old, S_IFLNK);
  add_whole(patch, NEW, link->output, new, S_IFLNK);
}

static void flush(Patch *patch) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(patch->text->str, patch->text->len);
  g_autoptr(GError) error = NULL;
  if (!ferror(stdout) && !write_standard_output(bytes, &error))
    console_error(patch->console, "%s", error->message);
  g_string_truncate(patch->text, 0);
}

static void add_item(const Item *item, Result *result, void *context) {
  Patch *patch = context;
  console_result(patch->console, item, result);
  needs_add(patch->needs, result);
  g_autoptr(Delta) delta =
      result->edits->len ? delta_from_edits(result->original, result->edits, patch->style.classes)
                         : NULL;
  if (item->kind == ITEM_LINK && takes_mechanical(patch))
    add_link(patch, item);
  else if (item->kind != ITEM_FOLDER)
    add_change(patch, takes_mechanical(patch) ? item->relative : item->output, item->output, delta);
  flush(patch);
}

// The file at the root gets this text, whether it exists or not.
static void add_generated(Patch *patch, const char *name, const char *text) {
  g_autofree char *path = g_build_filename(patch->plan->root, name, NULL);
  g_autoptr(GBytes) present = read_file(path, NULL);
  if (!present) {
    add_whole(patch, NEW, name, text, S_IFREG | 0644);
    return;
  }
  g_autoptr(GArray) edits = NEW_ARRAY(Edit);
  g_array_append_val(edits, ((Edit){.range.end = g_bytes_get_size(present), .text = text}));
  g_autoptr(Delta) delta = delta_from_edits(present, edits, ALL_CLASSES);
  add_change(patch, name, name, delta);
}

static void add_neutral_header(Patch *patch, const Job *job) {
  g_autofree char *text = neutral_header_text(job, patch->plan->root, patch->needs, patch->console);
  if (text)
    add_generated(patch, job->settings->neutral->header, text);
}

// A tree that was ported before keeps its own copy, unless that is an earlier release's.
static void add_runtime(Patch *patch) {
  if (g_hash_table_size(patch->needs->parts) > 0)
    add_outdated_parts(patch->needs->parts, patch->plan->root);
  g_autoptr(GPtrArray) names = sorted_keys(patch->needs->parts);
  FOR_EACH_POINTER (const char, name, names) {
    g_autofree char *path = g_build_filename(patch->plan->root, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) || is_outdated_part(path))
      add_generated(patch, name, embedded_runtime_part(name)->text);
  }
}

void write_patch(Job *job, PatchStyle style, Console *console) {
  g_autoptr(GError) error = NULL;
  if (!check_moves(job->plan, &error)) {
    console_error(console, "%s", error->message);
    return;
  }
  g_autofree char *folder = plan_published_root(job->plan);
  g_auto(Needs) needs = needs_start(job->table);
  g_autoptr(GString) text = g_string_new("");
  Patch patch = {job->plan, style, console, folder, &needs, text};
  job->carries_runtime = job->whole_results = true;
  job->in_order = add_item;
  job->context = &patch;
  job_run(job);
  if (takes_mechanical(&patch) && job->settings->neutral)
    add_neutral_header(&patch, job);
  if (takes_mechanical(&patch))
    add_runtime(&patch);
  flush(&patch);
}
