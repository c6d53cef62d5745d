// In a neutral port, a rewrite that only AMD needs must not change what NVIDIA builds. These keep
// a stretch of text to one vendor by a macro, which also works inside a macro's body.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

// The name of the macro whose argument AMD alone sees, for use at `token`.
const char *if_amd(const Unit *unit, Changes *changes, const Token *token);

// Hides the tokens from AMD.
void hide_from_amd(const Unit *unit, Changes *changes, const Token *first, const Token *last);

// To be called before and after the edits that rewrite the tokens. In a neutral port, NVIDIA
// then keeps them as they were; otherwise these do nothing.
void amd_rewrite_begin(const Unit *unit, Changes *changes, const Token *first, const Token *last);
void amd_rewrite_end(const Unit *unit, Changes *changes, const Token *last);

// Closes what an earlier port hid from AMD.
void close_hidden_from_amd(const Unit *unit, Changes *changes);
