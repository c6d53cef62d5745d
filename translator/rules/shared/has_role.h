// What the tables say that a word is. Rules ask here, and keep no lists of CUDA names.
#pragma once

#include "reader/match.h"

// Whether the word has one of the roles. After `.` or `->` it is a member, whatever else has its
// name.
static inline bool has_role(const Token *word, Roles roles) {
  const Entry *entry = word->entry;
  return entry && ((entry->roles | entry->member_roles) & roles) &&
         ((token_in(word - 1, ". ->") ? entry->member_roles : entry->roles) & roles);
}

// The first of the tokens, at any depth, that has one of the roles; or NULL.
static inline const Token *find_role(Tokens tokens, Roles roles) {
  for (const Token *token = tokens.first; token < tokens.end; token++)
    if (has_role(token, roles))
      return token;
  return NULL;
}

static inline bool calls_role(const Token *word, Roles roles) {
  return has_role(word, roles) && token_is(word + 1, "(");
}
