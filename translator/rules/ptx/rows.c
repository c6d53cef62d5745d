// An opcode is a mnemonic and its suffixes. A mnemonic has rows for each family of types, and a
// row lists every suffix that it takes, so one that nobody thought of is never passed over.
#include "rules/ptx/rows.h"

#include <fnmatch.h>

const Row *ptx_suffix_row(const Table *table, const char *suffix) {
  g_autofree char *dotted = g_strconcat(".", suffix, NULL);
  return table_row(table, dotted, KIND_PTX);
}

static bool takes_suffix(const Row *row, const char *suffix) {
  g_auto(GStrv) patterns = g_strsplit(ROW_GET(row, TAKES) ? ROW_GET(row, TAKES) : "", ",", 0);
  for (char **pattern = patterns; *pattern; pattern++)
    if (fnmatch(*pattern, suffix, 0) == 0)
      return true;
  return false;
}

static guint suffixes_taken(const Row *row, char **words) {
  guint count = 0;
  for (char **suffix = words + 1; *suffix; suffix++)
    count += takes_suffix(row, *suffix);
  return count;
}

static const Row *mnemonic_rows(const Table *table, char **words) {
  return words[0] && g_ascii_islower(*words[0]) ? table_row(table, words[0], KIND_PTX) : NULL;
}

const Row *ptx_instruction_row(const Table *table, const PtxStatement *statement) {
  g_auto(GStrv) words = g_strsplit(statement->opcode, ".", 0);
  const Row *found = NULL;
  // Rows are linked newest first: the last file wins, and within it the first row.
  for (const Row *row = mnemonic_rows(table, words); row; row = row->next)
    if (row->kind == KIND_PTX && (!found || found->file == row->file) &&
        (!row->hip || (suffixes_taken(row, words) == g_strv_length(words + 1) &&
                       row_takes(row, (int)statement->operands->len))))
      found = row;
  return found;
}

// Other processors share mnemonics with PTX, but not its suffixes, apart from ARM's vadd.u32 and
// its kin. Those name one type, where PTX's video instructions name two or three.
static bool is_ptx(const Table *table, const PtxStatement *statement) {
  if (in_list(statement->opcode, ".reg .pragma"))
    return statement->terminated;
  g_auto(GStrv) words = g_strsplit(statement->opcode, ".", 0);
  const Row *first = mnemonic_rows(table, words);
  if (first && !words[1])
    return statement->terminated && statement->operands->len == 0;
  for (const Row *row = first; row; row = row->next)
    if (row->kind == KIND_PTX &&
        (!row->hip || suffixes_taken(row, words) > (*words[0] == 'v' ? 1U : 0U)))
      return true;
  return false;
}

bool ptx_recognised(const Table *table, const GPtrArray *statements) {
  FOR_EACH_POINTER (PtxStatement, statement, statements)
    if (is_ptx(table, statement))
      return true;
  return false;
}
