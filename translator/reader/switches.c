#include "reader/switches.h"

static bool has_word(const char *macro, const char *words) {
  g_auto(GStrv) parts = g_strsplit(macro, "_", -1);
  bool found = false;
  for (char **part = parts; *part; part++) {
    if (in_list(*part, "NO NOT DISABLE DISABLED WITHOUT H HPP"))
      return false;
    found |= in_list(*part, words);
  }
  return found;
}

bool is_amd_switch(const Token *token) {
  return !(token->entry && token->entry->name) &&
         has_word(token->text, "HIP HIPCC ROCM AMD AMDGPU");
}

bool is_nvidia_switch(const Token *token) {
  return !(token->entry && token->entry->name) && has_word(token->text, "CUDA NVCC NVIDIA");
}

static bool holds_hip(const Token *token, guint end) {
  for (; token->kind != TOKEN_END && token->offset < end; token++)
    if (token->kind == TOKEN_WORD && strncmp(token->text, "hip", 3) == 0)
      return true;
  return false;
}

bool chain_holds_hip(const Source *source, const Branch *chain) {
  const Branch *last = chain;
  while (last->next)
    last = last->next;
  for (const Directive *directive = chain->opener + 1;
       directive < source->directives + source->directive_count &&
       directive->hash->offset < last->end;
       directive++)
    if (holds_hip(directive->hash, last->end))
      return true;
  return holds_hip(chain->opener->next_code, last->end);
}
