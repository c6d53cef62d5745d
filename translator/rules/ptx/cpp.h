// Writes PTX statements as C++ statements that call the runtime.
#pragma once

#include "base/settings.h"
#include "rules/ptx/rows.h"

// In the C++, this byte and a number stand for that operand of the asm statement.
#define PTX_OPERAND_MARK "\x01"

typedef struct {
  const Table *table;
  const Settings *settings;
  guint operand_count;
  GPtrArray *lines;      // of char *: the C++
  GPtrArray *rows;       // of const Row *: those that it needs
  GHashTable *registers; // the names that .reg has declared
  char *obstacle;        // what could not be ported, or NULL
  const char *advice;    // the note of its row, or NULL
} PtxTranslation;

PtxTranslation *ptx_translate(const Table *table, const Settings *settings, guint operand_count,
                              const GPtrArray *statements);
void ptx_translation_free(PtxTranslation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtxTranslation, ptx_translation_free)
