// Finding the `ptx` rows for an instruction.
#pragma once

#include "rules/ptx/text.h"
#include "tables/table.h"

// The first row that takes the statement's modifiers and operands; or else one that says why the
// instruction has no equivalent; or else NULL.
const Row *ptx_instruction_row(const Table *table, const PtxStatement *statement);

// The row of a type or a modifier, given without its dot; or NULL.
const Row *ptx_suffix_row(const Table *table, const char *suffix);

// Whether any of the statements can only be PTX.
bool ptx_recognised(const Table *table, const GPtrArray *statements);
