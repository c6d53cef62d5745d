#include "mend/errors.h"

#include "reader/diagnostics.h"

const Token *place_token(const Drafts *drafts, Place place) {
  const File *file = place.draft ? draft_file(drafts, place.draft) : NULL;
  if (file)
    FOR_EACH_TOKEN (token, file->source)
      if (token->offset <= place.offset && place.offset < token->end)
        return token;
  return NULL;
}

static void note_clear(void *data) {
  Note *note = data;
  g_free(note->path);
  g_free(note->text);
}

static void error_free(void *data) {
  Error *error = data;
  g_array_unref(error->notes);
  g_free(error->key);
  g_free(error->fix);
  g_free(error);
}

GPtrArray *errors_new(void) { return g_ptr_array_new_with_free_func(error_free); }

static Error *error_new(Pass pass) {
  Error *error = g_new0(Error, 1);
  error->notes = NEW_ARRAY(Note);
  g_array_set_clear_func(error->notes, note_clear);
  error->passes = pass;
  return error;
}

static void add_note(Error *error, const Drafts *drafts, const Message *message) {
  Draft *draft = message->path ? drafts_find(drafts, message->path) : NULL;
  Note note = {{draft, draft ? draft_source_offset(draft, message->offset) : 0},
               g_strdup(message->path ? message->path : ""),
               message->line,
               g_strdup(message->text)};
  g_array_append_val(error->notes, note);
}

// The first note in a written file that is, or is not, about an #include; or NULL.
static const Place *own_place(const Error *error, bool of_include) {
  const Place *found = NULL;
  FOR_EACH (const Note, note, error->notes)
    if (note->place.draft && note->place.draft->is_written && is_inclusion(note) == of_include &&
        (!found || of_include))
      found = &note->place;
  return found;
}

// A message may hold a lambda's line, which a mend can move.
static char *key_of(const Error *error) {
  GString *key = g_string_new("");
  const Note *head = error_head(error);
  g_string_printf(key, "%s:%u:", error->place.draft->path, error->place.offset);
  for (const char *at = head->text; *at; at++)
    if (!g_ascii_isdigit(*at))
      g_string_append_c(key, *at);
  return g_string_free(key, FALSE);
}

static void add_error(GPtrArray *errors, Error *error) {
  error->key = key_of(error);
  bool is_new = true;
  FOR_EACH_POINTER (Error, other, errors)
    if (other->place.draft == error->place.draft && other->place.offset == error->place.offset) {
      error->passes = other->passes |= error->passes;
      is_new &= !g_str_equal(other->key, error->key);
    }
  if (is_new)
    g_ptr_array_add(errors, error);
  else
    error_free(error);
}

void errors_load(GPtrArray *errors, const Drafts *drafts, Draft *unit, Pass pass,
                 const char *path) {
  g_autoptr(GArray) diagnostics = diagnostics_load(path);
  // clang does not repeat the notes of an include or an instantiation for its further errors.
  Place latest = {unit, 0};
  bool is_instantiating = false;
  FOR_EACH (const Diagnostic, diagnostic, diagnostics) {
    Error *error = error_new(pass);
    FOR_EACH (const Message, message, diagnostic->messages)
      add_note(error, drafts, message);
    const Note *head = error_head(error);
    // The driver's own "command failed", and the stop after too many errors.
    if (!*head->path && (strstr(head->text, "command failed") || strstr(head->text, "too many"))) {
      error_free(error);
      continue;
    }
    const Place *place = own_place(error, false);
    bool follows_instantiation = !place && is_instantiating && !error_is_missing_header(error);
    is_instantiating = follows_instantiation || (place && place != &head->place);
    if (!place && !follows_instantiation)
      place = own_place(error, true);
    error->place = latest = place ? *place : latest;
    if (diagnostic->fix && head->place.draft) {
      error->fix = g_strdup(diagnostic->fix);
      error->fix_range =
          (Range){draft_source_offset(head->place.draft, diagnostic->fix_range.begin),
                  draft_source_offset(head->place.draft, diagnostic->fix_range.end)};
    }
    add_error(errors, error);
  }
}

void errors_add(GPtrArray *errors, Place place, Pass pass, const char *text) {
  Error *error = error_new(pass);
  Note note = {place, g_strdup(place.draft->path), 0, g_strdup(text)};
  g_array_append_val(error->notes, note);
  error->place = place;
  add_error(errors, error);
}

bool error_is_missing_header(const Error *error) {
  return strstr(error_head(error)->text, "' file not found") != NULL;
}
