#include "build_files/make_inputs.h"

#include "base/file_kinds.h"
#include "nvcc/flags.h"

#define OBJECTS_REASON "hipcc would compile an object that follows a source."

// The traits of the files.
typedef struct {
  guint first, all;
} Prerequisites;

static Prerequisites read_prerequisites(const Porter *porter, Range range) {
  Prerequisites found = {0};
  g_autoptr(GPtrArray) lists = make_commands(porter->changes->source, range);
  for (guint i = 0; lists->len && i < ((GArray *)lists->pdata[0])->len; i++) {
    g_autofree char *word = porter_text(porter, g_array_index((GArray *)lists->pdata[0], Range, i));
    found.all |= word_contents(porter, word);
    found.first = i == 0 ? found.all : found.first;
  }
  return found;
}

// HOLDS_C, HOLDS_CUDA_OR_CPP, both or neither.
static guint sources_of(const Porter *porter, const Statement *statement, const GArray *words) {
  Prerequisites given = read_prerequisites(porter, statement->prerequisites);
  guint traits = 0;
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(porter, *range);
    traits |= in_list(word, "$^ $+")    ? given.all
              : g_str_equal(word, "$<") ? given.first
                                        : word_contents(porter, word);
  }
  return (traits & HOLDS_SOURCES ? traits : given.first) & HOLDS_SOURCES;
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
    } else if (is_all && given.all & HOLDS_SOURCES && given.all & HOLDS_OBJECTS) {
      adapt(porter, *range, OBJECTS_REASON,
            "$(filter-out %%.o %%.a,%s) -x none $(filter %%.o %%.a,%s)", word, word);
      return;
    } else if ((word_contents(porter, word) & HOLDS_SOURCES) ||
               (is_all && given.all & HOLDS_SOURCES) ||
               (g_str_equal(word, "$<") && given.first & HOLDS_SOURCES)) {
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
  bool is_c = sources_of(porter, statement, words) == HOLDS_C && !flow.sets_language;
  if (is_c)
    hide_standard(porter, words);
  if (!statement->variable)
    end_sources(porter, given, words);
  return is_c;
}

bool mixes_languages(const Porter *porter, Flow flow, const Statement *statement,
                     const GArray *words) {
  return !flow.sets_language && sources_of(porter, statement, words) == HOLDS_SOURCES;
}

bool compiles_sources(const Porter *porter, const Statement *statement, const GArray *words) {
  Prerequisites given = read_prerequisites(porter, statement->prerequisites);
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(porter, *range);
    if (in_list(word, "-c -E -M -MM") || word_contents(porter, word) & HOLDS_SOURCES ||
        (in_list(word, "$< $^ $+") && given.all & HOLDS_SOURCES))
      return true;
  }
  return false;
}
