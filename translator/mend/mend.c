#include "mend/mend.h"

#include "compiler/compiler.h"
#include "compiler/user_cache.h"
#include "mend/configured_headers.h"
#include "mend/leftovers.h"
#include "mend/trials.h"

#include <stdio.h>

// A header that only unjudged sources reach, or none, was never seen by the compiler.
static GPtrArray *unjudged_drafts(const Drafts *drafts, const GPtrArray *compilations) {
  g_autoptr(GHashTable) judged = g_hash_table_new(NULL, NULL);
  FOR_EACH_POINTER (const Compilation, compilation, compilations)
    if (compilation_is_judged(compilation))
      FOR_EACH_POINTER (Draft, draft, compilation->read)
        g_hash_table_add(judged, draft);
  GPtrArray *unjudged = g_ptr_array_new();
  FOR_EACH_POINTER (Draft, draft, drafts->all)
    if (draft->is_written && (draft->edits->len || draft->is_compiled) &&
        !g_hash_table_contains(judged, draft))
      g_ptr_array_add(unjudged, draft);
  return unjudged;
}

static void summarise(const Judge *judge, const GPtrArray *compilations, const GPtrArray *mends) {
  g_autoptr(GString) text = g_string_new("");
  g_autoptr(GPtrArray) unjudged = unjudged_drafts(judge->drafts, compilations);
  FOR_EACH_POINTER (const Draft, draft, unjudged) {
    g_string_append(text, "cuport: not judged: ");
    append_printable(text, draft->item->path);
    g_string_append_c(text, '\n');
  }
  guint accepted = 0;
  FOR_EACH_POINTER (const Compilation, compilation, compilations)
    accepted += !compilation->failure && compilation->errors->len == 0;
  g_autofree char *gpus = g_strjoinv(", ", judge->toolchain->gpus);
  fprintf(stderr, "%scuport: %u of %u translation units compile for %s, after %u mend%s\n",
          text->str, accepted, compilations->len, gpus, mends->len, mends->len == 1 ? "" : "s");
}

static Amendments *mend_in(const char *scratch, const Job *job, const MendRequest *request,
                           GError **error) {
  g_auto(Toolchain) toolchain = {0};
  if (!toolchain_find(&toolchain, request->command, job->settings->architectures, error))
    return NULL;
  g_autoptr(Drafts) drafts = drafts_new(job, request->excludes, scratch, error);
  if (!drafts)
    return NULL;
  g_autoptr(GPtrArray) compilations = compilations_choose(drafts, job, request);
  if (!request->command && !configured_headers_offer(drafts, job->plan, compilations, error))
    return NULL;
  g_autoptr(Cache) cache = cache_open(drafts, toolchain.identity, scratch);
  Judge judge = {&toolchain, drafts, cache, scratch, job->workers, request->quiet};
  g_autoptr(GPtrArray) mends = trials_run(&judge, compilations, error);
  if (!mends)
    return NULL;
  if (!request->quiet)
    summarise(&judge, compilations, mends);
  return amendments_from(drafts, mends, compilations);
}

Amendments *mend(const Job *job, const MendRequest *request, GError **error) {
  g_autofree char *scratch = scratch_new(error);
  if (!scratch)
    return NULL;
  Amendments *amendments = mend_in(scratch, job, request, error);
  scratch_remove(scratch);
  return amendments;
}

static char *mark_of(const char *source) {
  g_autofree char *folder = user_cache_path(CACHE_NAME), *real = path_real(source);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, real, -1);
  return g_strdup_printf("%s/%s.mended", folder, digest);
}

// Without the mark a build is only slower, so a failure is no error.
void mend_remember(const char *source) {
  g_autofree char *mark = mark_of(source);
  g_file_set_contents(mark, "", 0, NULL);
}

bool mend_is_remembered(const char *source) {
  g_autofree char *mark = mark_of(source);
  return g_file_test(mark, G_FILE_TEST_EXISTS);
}
