// Leads from the compiler's words to the mends that may answer them.
#pragma once

#include "mend/proposal.h"

typedef struct Patterns Patterns;

Patterns *patterns_new(void);
void patterns_free(Patterns *patterns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patterns, patterns_free)

// It owns the proposal's mend, and returns whether it will try it.
typedef bool (*MendHandler)(const Proposal *proposal, void *context);

// Offers the mends for the proposal's error, in the table's order, until one is taken.
bool table_propose(const Patterns *patterns, Proposal proposal, MendHandler handler, void *context);
