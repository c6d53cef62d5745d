// Inline PTX becomes calls to the runtime, or is reported. Other processors' assembly and empty
// barriers are left alone.
#include "rules/ptx/cpp.h"
#include "rules/ptx/layout.h"
#include "rules/ptx/matrix_speed.h"
#include "rules/rule.h"
#include "rules/shared/one_vendor.h"

static bool has_qualifier(const Token *brace, const char *qualifiers) {
  for (const Token *token = statement_start(brace); token < brace; token++)
    if (token_in(token, qualifiers))
      return true;
  return false;
}

static bool is_in_device_function(const Token *token) {
  for (const Token *open = token->parent; open; open = open->parent)
    if (token_is(open, "{") && has_qualifier(open, "__device__ __global__"))
      return !has_qualifier(open, "__host__");
  return false;
}

// Where the text does not tell, its place may. AMD's mnemonics all hold an underscore.
static bool is_ptx_text(const Unit *unit, const AsmStatement *statement, const char *text) {
  g_autoptr(GPtrArray) instructions = ptx_statements(text);
  if (ptx_recognised(unit->table, instructions))
    return true;
  if (statement->text_is_partial &&
      g_regex_match_simple("\\.[usbf](16|32|64) .*;", text, G_REGEX_RAW, 0))
    return true;
  const PtxStatement *first = instructions->len ? instructions->pdata[0] : NULL;
  return (first ? !strchr(first->opcode, '_') : statement->text_is_partial) &&
         is_in_device_function(statement->keyword);
}

static bool is_ptx(const Unit *unit, const AsmStatement *statement) {
  FOR_EACH (const AsmText, each, statement->texts)
    if (is_ptx_text(unit, statement, each->text))
      return true;
  return false;
}

static bool is_partly_closed(const Changes *changes, const AsmStatement *statement) {
  for (const Token *token = statement->keyword; token <= statement->close; token++)
    if (changes_is_closed(changes, token->offset))
      return true;
  return false;
}

static void report_ptx(Changes *changes, const Token *keyword, const char *cause,
                       const char *note) {
  report(changes, range_of(keyword, keyword), SEVERITY_ERROR, "inline-ptx",
         note ? note : "Write it in C++, or keep it for NVIDIA under #ifndef __HIP_PLATFORM_AMD__.",
         "this inline PTX cannot be ported, because of %s", cause);
}

static guint first_comment_from(const GArray *comments, guint offset) {
  guint low = 0;
  for (guint high = comments->len; low < high;) {
    guint middle = (low + high) / 2;
    if (g_array_index(comments, Range, middle).begin < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Those in the text that is replaced go before the statement.
static void keep_comments(Changes *changes, const Token *keyword, const GArray *gaps) {
  const Source *source = changes->source;
  const char *line = source->text + source_line_start(source, keyword->offset);
  FOR_EACH (const Gap, gap, gaps)
    for (guint i = first_comment_from(source->comments, gap->begin); i < source->comments->len;
         i++) {
      Range comment = g_array_index(source->comments, Range, i);
      if (comment.begin >= gap->end)
        break;
      const char *text = source->text + comment.begin;
      bool ends_line = text[1] == '/';
      edit(changes, range_at(keyword->offset), EDIT_ADAPTED, "%.*s%s%.*s",
           (int)(comment.end - comment.begin), text, ends_line ? source->newline : " ",
           ends_line ? (int)strspn(line, " \t") : 0, line);
    }
}

// A PtxTranslation for each of the statement's texts; or NULL, with the obstacle reported.
static GPtrArray *translate_texts(const Unit *unit, Changes *changes,
                                  const AsmStatement *statement) {
  g_autoptr(GPtrArray) translations =
      g_ptr_array_new_with_free_func((GDestroyNotify)ptx_translation_free);
  FOR_EACH (const AsmText, each, statement->texts) {
    g_autoptr(GPtrArray) instructions = ptx_statements(each->text);
    PtxTranslation *translation =
        ptx_translate(unit->table, unit->settings, statement->operands->len, instructions);
    g_ptr_array_add(translations, translation);
    if (translation->obstacle) {
      report_ptx(changes, statement->keyword, translation->obstacle, translation->advice);
      return NULL;
    }
  }
  return g_steal_pointer(&translations);
}

static void use_rows(const Unit *unit, Changes *changes, const Token *keyword,
                     const GPtrArray *rows) {
  FOR_EACH_POINTER (const Row, row, rows) {
    need(changes, keyword, ROW_GET(row, NEEDS));
    if (g_strcmp0(ROW_GET(row, ONCE), "matrix-product") == 0)
      report_matrix_speed(unit, changes, keyword, ROW_GET(row, WARN) != NULL);
  }
}

static void port_statement(const Unit *unit, Changes *changes, const AsmStatement *statement) {
  if (statement->obstacle) {
    report_ptx(changes, statement->keyword, statement->obstacle, NULL);
    return;
  }
  g_autoptr(GPtrArray) translations = translate_texts(unit, changes, statement);
  if (!translations)
    return;
  g_autoptr(GArray) gaps = ptx_layout(unit->source, statement, translations);
  if (!gaps) {
    report_ptx(changes, statement->keyword, "a parameter of its macro",
               "The C++ for it has a word that is spelt like the parameter. Rename the parameter.");
    return;
  }
  FOR_EACH_POINTER (const PtxTranslation, translation, translations)
    use_rows(unit, changes, statement->keyword, translation->rows);
  changes->reason = "AMD's compiler cannot read PTX, so the runtime does what its instructions do.";
  if (statement->key->len) {
    need(changes, statement->keyword, "cuport/ptx.h");
    changes->reason = "Macros build this PTX, so each text that they give in this file is ported, "
                      "and any other stops the build.";
  }
  amd_rewrite_begin(unit, changes, statement->keyword, statement->close);
  if (!unit->settings->neutral)
    keep_comments(changes, statement->keyword, gaps);
  FOR_EACH (const Gap, gap, gaps)
    edit(changes, (Range){gap->begin, gap->end}, EDIT_ADAPTED, "%s", gap->text);
  amd_rewrite_end(unit, changes, statement->close);
  FOR_EACH (const Gap, gap, gaps)
    changes_close(changes, (Range){gap->begin, gap->end});
}

void rule_inline_ptx(const Unit *unit, Changes *changes) {
  FOR_EACH_TOKEN (token, unit->source) {
    g_autoptr(AsmStatement) statement = asm_statement_at(unit, token);
    if (!statement || unit_branch_use(unit, token)->amd_only ||
        is_partly_closed(changes, statement))
      continue;
    if (is_ptx(unit, statement))
      port_statement(unit, changes, statement);
  }
}
