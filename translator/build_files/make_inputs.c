#include "build_files/make_inputs.h"

#include "base/file_kinds.h"
#include "nvcc/flags.h"

#define OBJECTS_REASON "hipcc would compile an object that follows a source."

typedef struct {
  bool first_is_c, first_is_source, has_sources, has_objects;
} Prerequisites;

static Prerequisites read_prerequisites(const Porter *porter, Range range) {
  Prerequisites found = {0};
  g_autoptr(GPtrArray) lists = make_commands(porter->changes->source, range);
  for (guint i = 0; lists->len && i < ((GArray *)lists->pdata[0])->len; i++) {
    g_autofree char *word = porter_text(porter, g_array_index((GArray *)lists->pdata[0], Range, i));
    found.has_sources |= (word_contents(porter, word) & HOLDS_SOURCES);
    found.has_objects |= (word_contents(porter, word) & HOLDS_OBJECTS);
    found.first_is_source |= i == 0 && found.has_sources;
    found.first_is_c |= i == 0 && g_str_has_suffix(word, ".c");
  }
  return found;
}

static bool compiles_c(const Porter *porter, Prerequisites given, const GArray *words) {
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(porter, *range);
    if (has_suffix_in(word, "c cu cc cpp cxx"))
      return g_str_has_suffix(word, ".c");
  }
  return given.first_is_c;
}

// nvcc keeps a C++ standard from its C compiles; clang refuses it.
static void hide_standard(Porter *porter, const GArray *words) {
  for (guint i = 0; i < words->len; i++) {
    const Range *range = &g_array_index(words, Range, i);
    g_autofree char *word = porter_text(porter, *range);
    if (flag_takes_next(word))
      i++;
    else if (word_traits(porter, word) & HOLDS_STANDARD)
      adapt(porter, *range, "clang refuses a C++ standard for a C file.",
            "$(filter-out -std=c++%%,%s)", word);
  }
}

// hipcc would compile an object that follows a source, since it puts -x hip before that.
static void end_sources(Porter *porter, Prerequisites given, const GArray *words) {
  const Range *first_object = NULL;
  bool after_source = false;
  for (guint i = 0; i < words->len; i++) {
    const Range *range = &g_array_index(words, Range, i);
    g_autofree char *word = porter_text(porter, *range);
    bool is_all = in_list(word, "$^ $+");
    const BuildRow *flag = flag_row(word, NULL);
    bool is_ended =
        g_str_equal(word, "-x") && i + 1 < words->len && porter_mentions(porter, range[1], "none");
    if (is_ended || (flag && flag->role == ROLE_COMPILE))
      return;
    if (flag_takes_next(word)) {
      i++;
    } else if (is_all && given.has_sources && given.has_objects) {
      adapt(porter, *range, OBJECTS_REASON,
            "$(filter-out %%.o %%.a,%s) -x none $(filter %%.o %%.a,%s)", word, word);
      return;
    } else if ((word_contents(porter, word) & HOLDS_SOURCES) || (is_all && given.has_sources) ||
               (g_str_equal(word, "$<") && given.first_is_source)) {
      after_source = true;
      first_object = NULL;
    } else if (after_source && !first_object && (word_contents(porter, word) & HOLDS_OBJECTS)) {
      first_object = range;
    }
  }
  if (first_object)
    adapt(porter, range_at(first_object->begin), OBJECTS_REASON, "-x none ");
}

bool adapt_to_inputs(Porter *porter, Flow flow, const Statement *statement, const GArray *words) {
  Prerequisites given = read_prerequisites(porter, statement->prerequisites);
  bool is_c = compiles_c(porter, given, words) && !flow.sets_language;
  if (is_c)
    hide_standard(porter, words);
  if (!statement->variable)
    end_sources(porter, given, words);
  return is_c;
}

bool compiles_sources(const Porter *porter, const Statement *statement, const GArray *words) {
  Prerequisites given = read_prerequisites(porter, statement->prerequisites);
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(porter, *range);
    if (in_list(word, "-c -E -M -MM") || word_contents(porter, word) & HOLDS_SOURCES ||
        (in_list(word, "$< $^ $+") && given.has_sources))
      return true;
  }
  return false;
}
