#include "reader/views.h"

#include "reader/launch.h"

static void view_clear(void *data) {
  View *view = data;
  g_free(view->chosen);
  g_array_unref(view->bodies);
}

GArray *views_new(void) {
  GArray *views = NEW_ARRAY(View);
  g_array_set_clear_func(views, view_clear);
  return views;
}

View *views_add(GArray *views, const File *file) {
  View view = {file, 0, g_new0(const Branch *, file->source->branch_count), NEW_ARRAY(Tokens)};
  g_array_append_val(views, view);
  return &g_array_index(views, View, views->len - 1);
}

void views_place(GArray *views, GString *buffer) {
  FOR_EACH (View, view, views) {
    view->base = buffer->len;
    g_string_set_size(buffer, buffer->len + view->file->source->size + 1);
  }
}

void views_declared(const GArray *views, GHashTable *entries) {
  FOR_EACH (const View, view, views)
    FOR_EACH (const Declaration, own, view->file->declarations)
      if (own->certainty == YES && own->kind >= DECLARES_SCOPE && !own->name->parent &&
          !token_in(own->name + 1, ", >"))
        g_hash_table_add(entries, (Entry *)own->name->entry);
}

void views_forget_choices(GArray *views) {
  FOR_EACH (View, view, views)
    memset(view->chosen, 0, view->file->source->branch_count * sizeof(Branch *));
}

bool view_choose(View *view, const Branch *branch) {
  for (const Branch *each = branch; each->parent; each = each->parent)
    if (view->chosen[each->first->index] && view->chosen[each->first->index] != each)
      return false;
  for (; branch->parent; branch = branch->parent)
    view->chosen[branch->first->index] = branch;
  return true;
}

void view_choose_the_rest(View *view, bool takes_last) {
  const Source *source = view->file->source;
  for (const Branch *chain = source->branches + 1; chain < source->branches + source->branch_count;
       chain++) {
    if (chain != chain->first || view->chosen[chain->index] || !view_holds(view, chain->parent))
      continue;
    for (const Branch *branch = chain; branch; branch = branch->next)
      if (view->file->branch_uses[branch->index].taken[BUILD_AMD_DEVICE] != NO &&
          (takes_last || !view->chosen[chain->index]))
        view->chosen[chain->index] = branch;
  }
}

void view_copy(const View *view, GString *buffer) {
  char *out = buffer->str + view->base;
  const Source *source = view->file->source;
  memset(out, '\n', source->size + 1);
  for (const Token *token = source->tokens + 1; token->kind != TOKEN_END; token++)
    if (view_holds(view, token->branch))
      memcpy(out + token->offset, source->text + token->offset, token->end - token->offset);
  FOR_EACH (const Tokens, body, view->bodies)
    memset(out + body->first->offset, '\n', body->end->offset - body->first->offset);
  FOR_EACH_DIRECTIVE (directive, source)
    if ((directive->body || directive->kind == DIRECTIVE_UNDEF) &&
        view_holds(view, directive->branch))
      memcpy(out + directive->hash->offset, source->text + directive->hash->offset,
             directive->end - directive->hash->offset);
  // To C++ a launch is then two calls in a row, whose arguments error recovery keeps.
  Launch launch;
  FOR_EACH_TOKEN (token, source)
    if (out[token->offset] == '<' && launch_at(token, &launch)) {
      for (const Token *open = token; open < launch.open.end; open++)
        memset(out + open->offset, ' ', open->end - open->offset);
      memset(out + launch.close.begin, ' ', launch.close.end - launch.close.begin);
      out[token->offset] = '(';
      out[launch.close.begin] = ')';
    }
}

void prelude_add_keyword(GString *prelude, const Token *keyword) {
  g_string_append_printf(prelude, "#define %s%s\n", keyword->text,
                         token_is(keyword + 1, "(") ? "(...)" : "");
}
