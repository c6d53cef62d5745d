#include "reader/facts.h"

guint64 fact_bit(void (*test)(void)) {
  static void (*tests[64])(void);
  guint bit = 0;
  while (bit < G_N_ELEMENTS(tests) && tests[bit] && tests[bit] != test)
    bit++;
  g_assert(bit < G_N_ELEMENTS(tests));
  tests[bit] = test;
  return (guint64)1 << bit;
}

const File *files_next_where(const GPtrArray *files, guint *place, FileTest test) {
  guint64 bit = fact_bit((void (*)(void))test);
  for (guint i = *place; i < files->len; i++)
    if (fact_holds(files->pdata[i], bit, test)) {
      *place = i + 1;
      return files->pdata[i];
    }
  return NULL;
}

bool file_includes_outside(const File *file) {
  FOR_EACH_DIRECTIVE (directive, file->source)
    if (directive->header.name && !file->own_includes[directive - file->source->directives])
      return true;
  return false;
}

bool file_has_declarations(const File *file) { return file->declarations->len > 0; }
