// Reports the uses that a `hazard` row describes: a name with a certain argument, or in a tree that
// also uses some other name. mappings/hazards.map has the rows.
#include "reader/scopes.h"
#include "rules/hazards/use_criteria.h"
#include "rules/rule.h"
#include "tables/gpus.h"

// As in `sampler.maxAnisotropy`, for a VkSamplerCreateInfo.
static bool has_foreign_object(const Unit *unit, const Token *member) {
  const Definition *object = object_of(member) ? lookup(unit, object_of(member)) : NULL;
  const Token *type = object && object->type ? lookup_type(unit, object->type) : NULL;
  return type && !type->entry && !token_is(type, "auto") && !template_parameter(type) &&
         !token_is(type + 1, "<");
}

// For `Class::name`: after that class and `::`, or as a member that the project does not declare.
static bool is_member_use(const Unit *unit, const Token *token, const char *qualified) {
  const Token *qualifier;
  if (!match(token, "@ $name <...>? :: ^", &qualifier))
    return token_in(token - 1, ". ->") && !resolve(unit, token).definition &&
           !has_foreign_object(unit, token);
  g_autofree char *tail =
      g_strconcat("::", lookup_type(unit, qualifier)->text, "::", token->text, NULL);
  return g_str_has_suffix(qualified, tail) || g_str_equal(qualified, tail + strlen("::"));
}

static bool is_toolkit_use(const Unit *unit, const Token *token, const Row *row) {
  const Use *use = unit_use_at(unit, token);
  if (use && g_str_equal(use->row->cuda, row->cuda))
    return use->binding == BOUND_TO_TOOLKIT;
  if (strchr(row->cuda, ':'))
    return is_member_use(unit, token, row->cuda);
  return !token->entry->name && !token_in(token - 1, ". ->") && !resolve(unit, token).definition;
}

static bool tree_mentions_any(const Unit *unit, const char *list) {
  g_auto(GStrv) names = g_strsplit(list, ",", -1);
  for (char **name = names; *name; name++) {
    if (project_tree_mentions(unit->project, *name))
      return true;
  }
  return false;
}

// The tree is asked last, since that reads all of it.
static bool applies(UseJudge *judge, const Token *token, const Row *row) {
  const Unit *unit = judge->unit;
  const char *with = ROW_GET(row, WITH), *without = ROW_GET(row, WITHOUT);
  return gpus_may_include(unit->settings->architectures, ROW_GET(row, GPUS)) &&
         is_toolkit_use(unit, token, row) && use_meets_criteria(judge, token, row) &&
         (!with || tree_mentions_any(unit, with)) && !(without && tree_mentions_any(unit, without));
}

// The note's first sentence goes on from the name, and the rest is the advice.
static void report_hazard(Changes *changes, const Token *token, const Row *row) {
  const char *error = ROW_GET(row, ERROR), *stop = strstr(row->note, ". ");
  int length = stop ? (int)(stop - row->note) : (int)strlen(row->note);
  report(changes, range_of(token, token), error ? SEVERITY_ERROR : SEVERITY_WARNING,
         error ? error : ROW_GET(row, WARN), stop ? stop + 2 : "", "'%s' %.*s", token->text, length,
         row->note);
  if (ROW_GET(row, ONCE) && (ROW_GET(row, WITH) || ROW_GET(row, WITHOUT)))
    report_only_once(changes, range_of(token, token));
}

void rule_hazard_rows(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda)
    return;
  g_auto(UseJudge) judge = use_judge(unit);
  g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_KNOWN (token, unit->source) {
    if (!token->entry->hazard || !is_ported_code(unit, token) ||
        changes_is_closed(changes, token->offset))
      continue;
    for (const Row *row = token->entry->hazard; row; row = row->next) {
      const char *once = ROW_GET(row, ONCE);
      if ((once && g_hash_table_contains(said, once)) || !applies(&judge, token, row))
        continue;
      report_hazard(changes, token, row);
      if (once)
        g_hash_table_add(said, (char *)once);
      break;
    }
  }
}
