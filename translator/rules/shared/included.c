#include "rules/shared/included.h"

#include "reader/facts.h"

bool includes_wanted(HeaderQuestion *question) {
  if (question->asked)
    return question->found;
  question->asked = true;
  FOR_EACH_FILE_WHERE (file, question->unit->files, file_includes_outside)
    FOR_EACH_DIRECTIVE (directive, file->source) {
      const Row *header = file_toolkit_include(file, question->unit->table, directive);
      question->found = question->found || (header && question->wanted(header));
    }
  return question->found;
}

bool is_system_header(const char *name) {
  return !strpbrk(name, "./") || g_str_has_prefix(name, "sys/") ||
         in_list(name, "assert.h ctype.h errno.h fcntl.h float.h getopt.h inttypes.h limits.h "
                       "malloc.h math.h omp.h pthread.h stdarg.h stdbool.h stddef.h stdint.h "
                       "stdio.h stdlib.h string.h time.h unistd.h");
}
