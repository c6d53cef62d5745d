#include "build_files/make_inputs.h"

#include "files/read.h"

typedef struct {
  bool first_is_c, first_is_source, has_sources, has_objects;
} Prerequisites;

static Prerequisites read_prerequisites(const Porter *porter, const Flow *flow, Range range) {
  Prerequisites found = {0};
  g_autoptr(GPtrArray) lists = make_commands(porter->changes->source, range);
  for (guint i = 0; lists->len && i < ((GArray *)lists->pdata[0])->len; i++) {
    g_autofree char *word = porter_text(porter, g_array_index((GArray *)lists->pdata[0], Range, i));
    found.has_sources |= flow_names_sources(flow, word);
    found.has_objects |= flow_names_objects(flow, word);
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
static void hide_standard(Porter *porter, const Flow *flow, const GArray *words) {
  FOR_EACH (const Range, range, words) {
    g_autofree char *word = porter_text(porter, *range), *name = variable_named(word);
    if (name && g_hash_table_contains(flow->standards, name))
      edit(porter->changes, *range, EDIT_ADAPTED, "$(filter-out -std=c++%%,%s)", word);
  }
}

// hipcc would compile an object that follows a source, since it puts -x hip before that.
static void end_sources(Porter *porter, const Flow *flow, Prerequisites given,
                        const GArray *words) {
  const Range *first_object = NULL;
  bool after_source = false;
  for (guint i = 0; i < words->len; i++) {
    const Range *range = &g_array_index(words, Range, i);
    g_autofree char *word = porter_text(porter, *range);
    bool is_all = in_list(word, "$^ $+");
    if (in_list(word, "-c -dc"))
      return;
    if (g_str_equal(word, "-o")) {
      i++;
    } else if (is_all && given.has_sources && given.has_objects) {
      edit(porter->changes, *range, EDIT_ADAPTED,
           "$(filter-out %%.o %%.a,%s) -x none $(filter %%.o %%.a,%s)", word, word);
      return;
    } else if (flow_names_sources(flow, word) || (is_all && given.has_sources) ||
               (g_str_equal(word, "$<") && given.first_is_source)) {
      after_source = true;
      first_object = NULL;
    } else if (after_source && !first_object && flow_names_objects(flow, word)) {
      first_object = range;
    }
  }
  if (first_object)
    edit(porter->changes, range_at(first_object->begin), EDIT_ADAPTED, "-x none ");
}

void adapt_to_inputs(Porter *porter, const Flow *flow, const Statement *statement,
                     const GArray *words) {
  Prerequisites given = read_prerequisites(porter, flow, statement->prerequisites);
  if (compiles_c(porter, given, words) && !flow->sets_language)
    hide_standard(porter, flow, words);
  if (!statement->variable)
    end_sources(porter, flow, given, words);
}
