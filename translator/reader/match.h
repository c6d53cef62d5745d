// Matches tokens against a pattern that reads like the code it finds:
//
//   match(token, "static_cast <...> (...)")
//   match(brace, "-> @ $name <...>? ^ {", &type)
//
// Items are separated by blanks.
//
//   a|b                         One of these tokens. $or, $oror and $xor spell |, || and ^
//   $name $number $string $any  A token of that kind. $end is the edge of the code or directive
//   (...) [...] {...} <...>     A bracket, all that it holds, and its other half
//   item?                       The item, or nothing. There is no backtracking
//   !item                       Any one token, or the edge, that is not the item
//   ^                           The given token stands here; without it, at the start
//   @                           Gives the next `const Token **` argument the token that stands here
#pragma once

#include "reader/syntax.h"

// The token after the match, or NULL.
const Token *match(const Token *token, const char *pattern, ...);
