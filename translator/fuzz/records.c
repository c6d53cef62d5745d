// The files that cuport writes and reads back: the manifest, the journal and the baseline.
#include "files/journal.h"
#include "files/read.h"
#include "fuzz/targets.h"
#include "review/baseline.h"
#include "twins/deletions.h"

#include <unistd.h>

// What is saved must read back as it was saved.
void fuzz_manifest(GBytes *input) {
  input_save(input, MANIFEST_NAME);
  g_autoptr(GError) error = NULL;
  g_autoptr(Manifest) manifest = manifest_read(MANIFEST_NAME, &error);
  g_assert(manifest ? !error : g_str_has_prefix(error->message, MANIFEST_NAME ": "));
  if (!manifest)
    return;
  g_autofree char *name = input_text(input), *digest = manifest_digest(input);
  manifest_set(manifest, name, digest);
  unlink(MANIFEST_NAME); // Replacing it would wait for the disk.
  g_assert(manifest_save(manifest, NULL));
  g_autoptr(Manifest) again = manifest_read(MANIFEST_NAME, NULL);
  g_assert(again && manifest_lists(again, name, digest));
  g_autoptr(GPtrArray) paths = manifest_paths(manifest);
  FOR_EACH_POINTER (const char, path, paths)
    g_assert(!*path || manifest_has(again, path));
}

static void save_text(const char *text, const char *name) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  input_save(bytes, name);
}

// In the input, @ stands for the tree's folder, and ^ for the mark of a move from gone.cu.
static void save_journal(GBytes *input, const char *home) {
  g_autofree char *text = input_text(input), *origin = g_build_filename(home, "gone.cu", NULL);
  g_autofree char *mark = g_compute_checksum_for_string(G_CHECKSUM_MD5, origin, -1);
  g_autoptr(GString) journal = g_string_new(text);
  g_string_replace(journal, "^", mark, 0);
  g_string_replace(journal, "@", home, 0);
  save_text(journal->str, "tree/" JOURNAL_NAME);
}

// No journal may lead a run to a file outside what it was given.
void fuzz_journal(GBytes *input) {
  g_assert(g_mkdir_with_parents("tree/sub", 0777) == 0);
  for (const char **name = (const char *[]){"tree/a.cu", "tree/sub/b.hip", "outside.cu", NULL};
       *name; name++)
    save_text("", *name);
  g_auto(GStrv) operands = g_strsplit("tree/a.cu tree/gone.cu", " ", -1);
  g_autofree char *home = journal_home(operands);
  save_journal(input, home);
  journal_follow(home, operands);
  Renames *renames = renames_parse(NULL, (char *[]){"cu=hip", NULL}, NULL);
  bool is_file = !g_file_test(operands[1], G_FILE_TEST_IS_DIR); // A folder would start git.
  Plan *plan = is_file ? plan_make((PlanRequest){operands, NULL, NULL, renames}, NULL) : NULL;
  if (plan) {
    journal_adopt(plan, home);
    g_assert(g_str_equal(plan->root, home));
    plan_free(plan);
  }
  renames_free(renames);
  deletions_resume("tree", (char *[]){"tree/a.cu", NULL}, &(Console){0});
  g_assert(access("outside.cu", F_OK) == 0 && access("tree/sub/b.hip", F_OK) == 0);
}

void fuzz_baseline(GBytes *input) {
  input_save(input, "baseline");
  g_autoptr(GError) error = NULL;
  Baseline *baseline = baseline_read("baseline", &error);
  g_assert(baseline ? !error : g_str_has_prefix(error->message, "baseline:"));
  g_clear_pointer(&baseline, baseline_free);
}
