#include "reader/syntax.h"
#include "tests/unit_tests.h"

// Each token's bytes, by its offsets, with `$` where a run ends.
static char *runs_of(const Source *source) {
  GString *runs = g_string_new("");
  for (const Token *token = source->tokens + 1; token < source->tokens + source->token_count;
       token++)
    g_string_append_printf(runs, "%s%.*s ", token->kind == TOKEN_END ? "$" : "",
                           (int)(token->end - token->offset), source->text + token->offset);
  return g_strchomp(g_string_free(runs, FALSE));
}

static const struct {
  const char *text, *runs;
} lexed[] = {
    {"", "$"},
    {"\xEF\xBB\xBFint a;", "int a ; $"},
    {"a /* \xB5 */ b\r\n#if 0\r\nc\r\n#endif", "a b c $ # if 0 $ # endif $"},
    {"#endif\nx", "x $ # endif $"},
    {"#define A \\\n  b\nc", "c $ # define A b $"},
    {"#define A /* one\ntwo */ b\nc # d", "c # d $ # define A b $"},
    {"x = R\"(\n#if \")\";", "x = R\"(\n#if \")\" ; $"},
    {"a /* never closed", "a $"},
    {"f(\\\nname)", "f ( name ) $"},
};

START_TEST(tokens_have_exact_offsets) {
  g_autoptr(Source) source = test_source(lexed[_i].text);
  g_autofree char *runs = runs_of(source);
  ck_assert_str_eq(runs, lexed[_i].runs);
}

START_TEST(a_broken_text_does_not_spill_into_the_next) {
  LexRequest requests[] = {
      {"a /* open", 9, NULL}, {"R\"x(open", 8, NULL}, {"b \\", 3, NULL}, {"c d", 3, NULL}};
  libclang_lex(requests, G_N_ELEMENTS(requests));
  ck_assert_uint_eq(requests[3].lexemes->len, 2);
  ck_assert_uint_eq(g_array_index(requests[3].lexemes, Lexeme, 1).offset, 2);
  ck_assert_uint_eq(g_array_index(requests[1].lexemes, Lexeme, 0).length, 8);
  for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
    g_array_unref(requests[i].lexemes);
}

// Pieces end inside words, strings and comments.
START_TEST(a_long_text_is_lexed_as_a_whole) {
  static const char period[] = "name \"a b\" /* c */ ";
  static const guint offsets[] = {0, 5, 11}, lengths[] = {4, 5, 7};
  enum { PERIODS = 10000 };
  g_autoptr(GString) text = g_string_new("");
  for (int i = 0; i < PERIODS; i++)
    g_string_append(text, period);
  LexRequest request = {text->str, text->len, NULL};
  libclang_lex(&request, 1);
  g_autoptr(GArray) lexemes = request.lexemes;
  guint right = 0;
  for (guint i = 0; i < lexemes->len; i++) {
    Lexeme lexeme = g_array_index(lexemes, Lexeme, i);
    right +=
        lexeme.offset == i / 3 * strlen(period) + offsets[i % 3] && lexeme.length == lengths[i % 3];
  }
  ck_assert_uint_eq(lexemes->len, PERIODS * G_N_ELEMENTS(offsets));
  ck_assert_uint_eq(right, lexemes->len);
}

START_TEST(a_later_text_does_not_close_a_string) {
  LexRequest alone = {"R\"x(open", 8, NULL};
  LexRequest together[] = {alone, {")x\"", 3, NULL}};
  libclang_lex(&alone, 1);
  libclang_lex(together, G_N_ELEMENTS(together));
  ck_assert_mem_eq(alone.lexemes->data, together[0].lexemes->data, sizeof(Lexeme));
  g_array_unref(alone.lexemes);
  g_array_unref(together[0].lexemes);
  g_array_unref(together[1].lexemes);
}

START_TEST(a_look_past_either_end_finds_an_end) {
  g_autoptr(Source) source = test_source("a");
  ck_assert_str_eq(source->tokens[1 - TOKEN_MARGIN].text, "");
  ck_assert_str_eq(source->tokens[1 + TOKEN_MARGIN].text, "");
}

START_TEST(header_names_come_from_the_bytes) {
  g_autoptr(Source) source = test_source("#  include <a//b.h>\n#include \"c d.h\"\n#include X\n");
  ck_assert_str_eq(source->directives[0].header.name, "a//b.h");
  ck_assert_str_eq(source->directives[1].header.name, "c d.h");
  ck_assert_ptr_null(source->directives[2].header.name);
}

START_TEST(alternatives_open_one_brace) {
  g_autoptr(Source) source = test_source("#if A\nf() {\n#else\ng() {\n#endif\n}\nlast");
  const Token *last = source->directives[2].next_code + 1;
  ck_assert_str_eq(last->text, "last");
  ck_assert_ptr_null(last->parent);
}

START_TEST(a_guard_encloses_the_whole_file) {
  g_autoptr(Source) guarded = test_source("// c\n#if !defined(G)\n#define G\nx;\n#endif\n");
  g_autoptr(Source) open = test_source("#ifndef G\n#define G\n#endif\nx;\n");
  ck_assert_uint_eq(guarded->top->index, 1);
  ck_assert_uint_eq(open->top->index, 0);
}

static const struct {
  const char *text;
  guint count;
} calls[] = {{"f()", 0},
             {"f(a, g(b, c), {d, e})", 3},
             {"f<A, B>(k<C, D>, e)", 2},
             {"f(a < b, c > d)", 2},
             {"f(T<1, 2>::size)", 1}};

START_TEST(arguments_are_counted_through_templates) {
  g_autoptr(Source) source = test_source(calls[_i].text);
  g_autoptr(GArray) arguments = call_arguments(source->tokens + 1);
  ck_assert_uint_eq(arguments->len, calls[_i].count);
}

TCase *source_tests(void) {
  TCase *tests = tcase_create("source");
  tcase_add_loop_test(tests, tokens_have_exact_offsets, 0, G_N_ELEMENTS(lexed));
  tcase_add_test(tests, a_broken_text_does_not_spill_into_the_next);
  tcase_add_test(tests, a_long_text_is_lexed_as_a_whole);
  tcase_add_test(tests, a_later_text_does_not_close_a_string);
  tcase_add_test(tests, a_look_past_either_end_finds_an_end);
  tcase_add_test(tests, header_names_come_from_the_bytes);
  tcase_add_test(tests, alternatives_open_one_brace);
  tcase_add_test(tests, a_guard_encloses_the_whole_file);
  tcase_add_loop_test(tests, arguments_are_counted_through_templates, 0, G_N_ELEMENTS(calls));
  return tests;
}
