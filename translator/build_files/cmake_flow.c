// Follows a CMake file's variables, to learn which compilers read the flags that they hold.
#include "build_files/cmake_file.h"
#include "build_files/variables.h"
#include "nvcc/flags.h"

#define WRAPPING_COMMAND "^cuda_(?:add_(?:library|executable)|compile(?:_\\w+)?|wrap_srcs)$"

// find_program(COMPILER NAMES nvcc), set(COMPILER ${TOP}/bin/nvcc)
#define HOLDS_NVCC "\\G\\w+\\s*\\(\\s*\\w+\\s+(?:NAMES\\s+)?\"?(?:\\S*/)?nvcc\"?[\\s)]"

enum { MOST_ROUNDS = 8 };

char *variable_set(const Porter *porter, const Command *command) {
  return in_list(command->name, "set list string")
             ? command_argument(porter, command, !g_str_equal(command->name, "set"))
             : NULL;
}

// cuda_add_library(name sources... OPTIONS flags...)
guint options_start(const Porter *porter, const Command *command) {
  guint at = text_matches(command->name, WRAPPING_COMMAND) ? 0 : command->arguments->len;
  while (at < command->arguments->len && !argument_in(porter, command, at, "OPTIONS"))
    at++;
  return at;
}

// CMAKE_CXX_FLAGS is often copied into nvcc's, and stays the host compiler's.
static bool learn_readers(Porter *porter, const Command *command, guint first, guint readers) {
  bool has_learnt = false;
  g_autoptr(GArray) words = NEW_ARRAY(Range);
  for (guint i = first; i < command->arguments->len; i++) {
    Range inner = inside_quotes(porter, argument_at(command, i));
    guint here =
        porter_find(porter, inner, FOR_CUDA_ONLY).end ? GOES_TO_NVCC | GOES_TO_OPTIONS : readers;
    guint start = words->len;
    add_flag_words(porter, inner, words);
    for (guint at = start; here && at < words->len; at++) {
      g_autofree char *word = porter_text(porter, g_array_index(words, Range, at));
      g_autofree char *before =
          at ? porter_text(porter, g_array_index(words, Range, at - 1)) : NULL;
      g_autofree char *name = variable_named(word);
      Flag flag = flag_read((char *[]){before && !strchr(word, '=') ? before : word, word, NULL});
      g_autofree char *passed =
          flag.value && flag.row->role == ROLE_HOST ? variable_named(flag.value) : NULL;
      has_learnt |= variable_learn(porter, passed, GOES_THROUGH_NVCC | (here & GOES_TO_OPTIONS));
      if (name && !g_str_has_prefix(name, "CMAKE_") &&
          !(before && flag_read((char *[]){before, word, NULL}).count == 2))
        has_learnt |= variable_learn(porter, name, here);
    }
  }
  return has_learnt;
}

static bool follow_command(Porter *porter, const Command *command) {
  g_autofree char *variable = variable_set(porter, command);
  guint options = options_start(porter, command);
  if (in_list(command->name, "set find_program") &&
      porter_find(porter, command->range, HOLDS_NVCC).end) {
    g_autofree char *holder = command_argument(porter, command, 0);
    return variable_learn(porter, holder, IS_NVCC);
  }
  if (options < command->arguments->len)
    return learn_readers(porter, command, options, GOES_TO_NVCC);
  if (!variable)
    return strstr(command->name, "options") &&
           learn_readers(porter, command, 0, GOES_TO_HOST | GOES_TO_OPTIONS);
  guint readers =
      variable_traits(porter, variable) & (GOES_TO_NVCC | GOES_TO_HOST | GOES_TO_OPTIONS);
  readers |= is_named_for_nvcc(variable) ? GOES_TO_NVCC : 0;
  readers |= text_matches(variable, "^CMAKE_C(?:XX)?_FLAGS") ? GOES_TO_HOST : 0;
  g_autofree char *value = command_argument(porter, command, 1);
  bool is_own = g_str_equal(command->name, "set") &&
                text_matches(value, "^\\$\\{\\w*(?:SOURCE|BINARY|LIST)_DIR\\}");
  return learn_readers(porter, command, 1, readers) ||
         variable_learn(porter, variable, is_own ? IS_OWN_FOLDER : 0);
}

void follow_cmake_flags(Porter *porter, const GArray *commands) {
  bool has_learnt = true;
  for (guint round = 0; has_learnt && round < MOST_ROUNDS; round++) {
    has_learnt = false;
    FOR_EACH (const Command, command, commands)
      has_learnt |= follow_command(porter, command);
  }
}
