#include "mend/trials.h"

#include "mend/kinds/table.h"

// No mend is proposed after this many rounds. Those that are still on trial are then settled.
enum { MOST_ROUNDS = 24 };

typedef struct {
  const Judge *judge;
  const GPtrArray *compilations;
  Patterns *patterns;
  GPtrArray *mends;        // all that were tried, in order
  GHashTable *by_identity; // the same
  GHashTable *native;      // the keys of the errors that the port has with no mend
  GHashTable *accepted;    // the Compilations that once had no error
  GHashTable *touched;     // the Drafts whose mends changed in this round
} Trials;

// Fails if an edit would overlap another.
static bool apply(const Mend *mend) {
  bool fits = true;
  FOR_EACH (const DraftEdit, each, mend->edits)
    fits &= draft_add(each->draft, &each->edit);
  return fits;
}

static void touch(const Trials *trials, const Mend *mend) {
  FOR_EACH (const DraftEdit, each, mend->edits)
    g_hash_table_add(trials->touched, each->draft);
}

static void reject(const Trials *trials, Mend *mend) {
  mend->is_rejected = true;
  touch(trials, mend);
  FOR_EACH_POINTER (Mend, other, trials->mends)
    if (other->cause == mend && !other->is_rejected)
      reject(trials, other);
}

static void apply_all(const Trials *trials) {
  FOR_EACH_POINTER (Draft, draft, trials->judge->drafts->all)
    draft_reset(draft);
  FOR_EACH_POINTER (const Mend, mend, trials->mends)
    if (!mend->is_rejected)
      apply(mend);
}

static bool has_note(const Error *error, const char *text) {
  FOR_EACH (const Note, note, error->notes)
    if (g_str_equal(note->text, text))
      return true;
  return false;
}

// A mend may remove only the first of a candidate's faults, which shows in the notes.
static void reject_useless(const Trials *trials) {
  g_autoptr(GHashTable) errors = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (const Compilation, compilation, trials->compilations)
    FOR_EACH_POINTER (Error, error, compilation->errors)
      g_hash_table_insert(errors, error->key, error);
  FOR_EACH_POINTER (Mend, mend, trials->mends) {
    bool removes_error = false, removes_note = false;
    GHashTableIter targets;
    g_hash_table_iter_init(&targets, mend->targets);
    for (void *key, *note; g_hash_table_iter_next(&targets, &key, &note);) {
      const Error *left = g_hash_table_lookup(errors, key);
      removes_error |= !left;
      removes_note |= !left || !has_note(left, note);
    }
    if (!removes_note && !mend->is_rejected)
      reject(trials, mend);
    mend->is_partial = removes_note && !removes_error;
    mend->is_tested = true;
  }
}

static bool answers_for(const Mend *mend, Place place) {
  FOR_EACH (const Extent, extent, mend->extents)
    if (extent->draft == place.draft && extent->range.begin <= place.offset &&
        place.offset <= extent->range.end)
      return true;
  return false;
}

static bool reads_mend(const Compilation *compilation, const Mend *mend) {
  FOR_EACH (const DraftEdit, each, mend->edits)
    if (g_ptr_array_find(compilation->read, each->draft, NULL))
      return true;
  return false;
}

// The latest mend that may have brought the error, or left it half mended. One error can hide
// others, so a new one elsewhere is no mend's doing, unless its translation unit once compiled.
static Mend *blame(const Trials *trials, const Compilation *compilation, const Error *error) {
  Mend *partial = NULL, *near = NULL, *any = NULL;
  FOR_EACH_POINTER (Mend, mend, trials->mends) {
    if (!mend->is_drafted)
      continue;
    if (mend->is_partial && g_hash_table_contains(mend->targets, error->key))
      partial = mend;
    if (answers_for(mend, error->place))
      near = mend;
    if (reads_mend(compilation, mend))
      any = mend;
  }
  if (partial || g_hash_table_contains(trials->native, error->key))
    return partial;
  return near ? near : g_hash_table_contains(trials->accepted, compilation) ? any : NULL;
}

typedef struct {
  Trials *trials;
  const Mend *cause;
} Offer;

// Returns whether the error now has a mend on trial.
static bool consider(const Proposal *proposal, void *context) {
  Mend *mend = proposal->mend;
  const Offer *offer = context;
  Trials *trials = offer->trials;
  Mend *known = g_hash_table_lookup(trials->by_identity, mend->identity->str);
  if (known) {
    mend_free(mend);
    mend = known;
  } else {
    g_ptr_array_add(trials->mends, mend);
    g_hash_table_insert(trials->by_identity, mend->identity->str, mend);
    mend->cause = offer->cause;
    mend->is_rejected = !apply(mend);
    if (mend->is_rejected)
      apply_all(trials);
    touch(trials, mend);
  }
  if (mend->is_rejected || mend->is_tested)
    return false;
  g_hash_table_insert(mend->targets, g_strdup(proposal->error->key),
                      g_strdup(proposal->note->text));
  return true;
}

static void deal_with(Trials *trials, const Compilation *compilation, const Error *error,
                      bool may_propose) {
  Mend *cause = blame(trials, compilation, error);
  if (cause && cause->is_rejected)
    return;
  Proposal proposal = {.drafts = trials->judge->drafts, .compilation = compilation, .error = error};
  bool is_on_trial =
      may_propose && table_propose(trials->patterns, proposal, consider, &(Offer){trials, cause});
  if (!is_on_trial && cause)
    reject(trials, cause);
}

static bool redraft(const Trials *trials, GError **error) {
  apply_all(trials);
  FOR_EACH_POINTER (Mend, mend, trials->mends)
    mend->is_drafted = !mend->is_rejected;
  FOR_EACH_POINTER (Draft, draft, trials->judge->drafts->all) {
    if (!g_hash_table_contains(trials->touched, draft))
      continue;
    if (!draft_write(trials->judge->drafts, draft, error))
      return false;
    FOR_EACH_POINTER (Compilation, compilation, trials->compilations)
      compilation->is_stale |= g_ptr_array_find(compilation->read, draft, NULL);
  }
  g_hash_table_remove_all(trials->touched);
  return true;
}

static void note_verdicts(const Trials *trials, bool is_first) {
  FOR_EACH_POINTER (Compilation, compilation, trials->compilations) {
    if (compilation->errors->len == 0 && !compilation->failure)
      g_hash_table_add(trials->accepted, compilation);
    if (is_first)
      FOR_EACH_POINTER (const Error, error, compilation->errors)
        g_hash_table_add(trials->native, g_strdup(error->key));
  }
}

GPtrArray *trials_run(const Judge *judge, const GPtrArray *compilations, GError **error) {
  g_autoptr(GPtrArray) mends = g_ptr_array_new_with_free_func(mend_free);
  g_autoptr(GHashTable) by_identity = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) native = string_set_new(), accepted = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
  g_autoptr(Patterns) patterns = patterns_new();
  Trials trials = {judge, compilations, patterns, mends, by_identity, native, accepted, touched};
  for (int round = 0;; round++) {
    if (!judge_all(judge, compilations, error))
      return NULL;
    note_verdicts(&trials, round == 0);
    reject_useless(&trials);
    apply_all(&trials);
    FOR_EACH_POINTER (const Compilation, compilation, compilations)
      FOR_EACH_POINTER (const Error, each, compilation->errors)
        deal_with(&trials, compilation, each, round < MOST_ROUNDS);
    if (g_hash_table_size(touched) == 0)
      break;
    if (!redraft(&trials, error))
      return NULL;
  }
  for (guint i = mends->len; i-- > 0;)
    if (((const Mend *)mends->pdata[i])->is_rejected)
      g_ptr_array_remove_index(mends, i);
  return g_steal_pointer(&mends);
}
