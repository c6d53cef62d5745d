// Ports the Python that builds a PyTorch extension. A ROCm PyTorch gives hipcc the flags that were
// meant for nvcc, as they are, and sets ROCM_HOME in place of CUDA_HOME.
#include "build_files/build_files.h"
#include "build_files/flag_words.h"
#include "build_files/toolkit_names.h"

#define STRING "[rfRF]?(?:\"(?:\\\\.|[^\"\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\n])*+')"
#define TOKEN "(?s)#[^\n]*|\"\"\".*?\"\"\"|'''.*?'''|" STRING "|[A-Za-z_][\\w.]*"
#define WRAPPER "with_cuport_flags"
#define WRAPPER_REASON "This gives the HIP compiler the flags that make it act as nvcc does."
#define BUILDER "(?:^|\\.)CUDAExtension$"
#define LOADER "(?:^|\\.)load(?:_inline)?$"

static const char wrapper[] =
    "def " WRAPPER "(make):\n"
    "    \"\"\"Added by cuport: makes the HIP compiler act as nvcc does.\"\"\"\n"
    "    flags = \"" DIALECT_FLAGS "\".split()\n"
    "    flags += \"" LENIENCY_FLAGS "\".split()\n"
    "\n"
    "    def extension(*arguments, **options):\n"
    "        if make.__name__.startswith(\"load\"):\n"
    "            options[\"extra_cuda_cflags\"] = [*flags, *(options.get(\"extra_cuda_cflags\") or "
    "[])]\n"
    "        else:\n"
    "            given = options.get(\"extra_compile_args\") or []\n"
    "            given = given if isinstance(given, dict) else {\"cxx\": given, \"nvcc\": given}\n"
    "            nvcc = [*flags, *given.get(\"nvcc\", [])]\n"
    "            options[\"extra_compile_args\"] = {\"cxx\": [], **given, \"nvcc\": nvcc}\n"
    "        return make(*arguments, **options)\n"
    "\n"
    "    return extension\n\n\n";

typedef struct {
  Porter *porter;
  GArray *list; // the insides of string literals with only commas between them
  bool wraps;
} Script;

static Range line_before(const Porter *porter, guint at) {
  const char *text = porter->changes->source->text, *end = memrchr(text, '\n', at);
  return (Range){end ? end + 1 - text : 0, at};
}

static bool is_followed_by(const Porter *porter, guint at, const char *pattern) {
  return porter_find(porter, (Range){at, porter->changes->source->size}, pattern).end;
}

// A flag that goes takes its quotes and its comma along. flags.append("-G") becomes an extend,
// since it may now add none or several.
static void mend_syntax(Porter *porter, guint first_edit, Range list) {
  Changes *changes = porter->changes;
  if (changes->edits->len == first_edit)
    return;
  for (guint i = first_edit; i < changes->edits->len; i++) {
    Edit *made = &g_array_index(changes->edits, Edit, i);
    Range after = porter_find(porter, (Range){made->range.end, changes->source->size},
                              "\\G[\"'](?:\\s*,[ \t]*)?");
    Range before = porter_find(porter, line_before(porter, made->range.begin), "[rfRF]?[\"']$");
    if (!*made->text && before.end && after.end)
      made->range = (Range){before.begin, after.end};
  }
  Range call =
      porter_find(porter, line_before(porter, list.begin), "\\.\\Kappend\\((?=\\s*[rfRF]?.$)");
  if (call.end && is_followed_by(porter, list.end + 1, "\\G\\s*\\)")) {
    adapt(porter, call, "One flag of nvcc's may be several of HIP's, or none.", "extend([");
    adapt(porter, range_at(list.end + 1), "One flag of nvcc's may be several of HIP's, or none.",
          "]");
  }
}

static void port_list(Script *script) {
  Porter *porter = script->porter;
  GArray *list = script->list;
  if (!list->len)
    return;
  Range whole = {g_array_index(list, Range, 0).begin,
                 g_array_index(list, Range, list->len - 1).end};
  Range lead = line_before(porter, whole.begin);
  // The list may start on the line after its name.
  if (lead.begin && !porter_find(porter, lead, "\\w").end)
    lead.begin = line_before(porter, lead.begin - 1).begin;
  guint first_edit = porter->changes->edits->len;
  porter->separator = porter->changes->source->text[whole.end] == '"' ? "\", \"" : "', '";
  if (porter_find(porter, lead, "libraries\\W+$").end) {
    FOR_EACH (const Range, name, list)
      port_library_name(porter, *name);
  } else if (list->len == 1 && porter_find(porter, whole, "\\G(?:-gencode$|arch=compute_)").end &&
             porter_mentions(porter, lead, ".append(")) {
    edit(porter->changes, whole, EDIT_MECHANICAL, "%s", "");
  } else if (!porter_find(porter, whole, "\\G/").end || porter_mentions(porter, lead, "dirs")) {
    port_words(porter, list,
               words_show_nvcc(porter, list) ||
                   porter_find(porter, lead,
                               "(?i)(?:nvcc|cuda\\w*(?:flags|args))\\w*\\W+"
                               "(?:(?:append|extend)\\W+)?$")
                       .end);
  }
  mend_syntax(porter, first_edit, whole);
  g_array_set_size(list, 0);
}

static void take_string(Script *script, Range token) {
  Porter *porter = script->porter;
  Range inside = {token.begin + 1 + g_ascii_isalpha(porter->changes->source->text[token.begin]),
                  token.end - 1};
  GArray *list = script->list;
  if (list->len &&
      !porter_find(porter, (Range){g_array_index(list, Range, list->len - 1).end, inside.begin},
                   "\\G.\\s*,(?:\\s|#.*\n)*[rfRF]?.$")
           .end)
    port_list(script);
  g_autofree char *text = porter_text(porter, inside);
  bool is_key = g_str_equal(text, "nvcc") &&
                (is_followed_by(porter, token.end, "\\G\\s*:") ||
                 porter_find(porter, line_before(porter, token.begin), "\\w\\[$|\\.get\\($").end);
  if (is_nvcc(text) && !is_key)
    report(porter->changes, inside, SEVERITY_WARNING, "build-statement",
           "Skip this where torch.version.hip is set. Ported code is compiled as for CUDA 13.0.",
           "a build for AMD has no nvcc");
  else if (*text && !strchr(text, ' ') && !is_key)
    g_array_append_val(list, inside);
  else if (text_matches(text, "^-(?:gencode|X\\w+|arch) "))
    report(porter->changes, inside, SEVERITY_ERROR, "build-flag",
           "Give each word a string of its own, and port again.",
           "several of nvcc's words in one string are left as they are");
}

static bool is_loader(const Porter *porter, const char *name) {
  return text_matches(name, LOADER) &&
         (strstr(name, "cpp_extension.") ||
          (!strchr(name, '.') &&
           file_find(porter, "cpp_extension import (?:\\([^)]*|.*)\\bload").end));
}

static void take_name(Script *script, Range token) {
  Porter *porter = script->porter;
  g_autofree char *name = porter_text(porter, token);
  Range before = line_before(porter, token.begin);
  if (text_matches(name, "(?:^|cpp_extension\\.)CUDA_HOME$") &&
      file_find(porter, "cpp_extension(?:\\.| import (?:\\([^)]*|.*))CUDA_HOME").end) {
    edit(porter->changes, (Range){token.end - strlen("CUDA_HOME"), token.end}, EDIT_MECHANICAL,
         "ROCM_HOME");
  } else if (strstr(name, "torch.version.cuda")) {
    report(porter->changes, token, SEVERITY_WARNING, "build-statement",
           "Test torch.version.hip too.", "torch.version.cuda is None in a ROCm PyTorch");
  } else if ((text_matches(name, BUILDER) || is_loader(porter, name)) &&
             !porter_find(porter, before, WRAPPER "\\($|\\b(?:def|class|import)\\s").end &&
             (is_followed_by(porter, token.end, "\\G\\(") ||
              porter_find(porter, before, "(?:=|\\belse|\\breturn)\\s*$").end)) {
    adapt(porter, token, WRAPPER_REASON, WRAPPER "(%s)", name);
    script->wraps = true;
  }
}

// Before the first import, which is after any docstring.
static void add_wrapper(Porter *porter) {
  Range first =
      file_find(porter, "(?m)^(?:import \\w|from (?!__future__)[\\w.]+ import |def |try:)");
  g_autoptr(GString) text = g_string_new(wrapper);
  g_string_replace(text, "\n", porter->changes->source->newline, 0);
  if (!file_mentions(porter, "def " WRAPPER))
    adapt(porter, range_at(first.end ? first.begin : porter->changes->source->start),
          WRAPPER_REASON, "%s", text->str);
}

void port_torch_setup(Porter *porter) {
  const Source *source = porter->changes->source;
  g_autoptr(GArray) list = NEW_ARRAY(Range);
  Script script = {porter, list, false};
  // PyTorch adds ROCm's folders, and the GPUs of PYTORCH_ROCM_ARCH.
  porter->open = porter->close = NULL;
  porter->gpu_flag = "";
  Range rest = {source->start, source->size};
  for (Range token; (token = porter_find(porter, rest, TOKEN)).end; rest.begin = token.end) {
    if (porter_find(porter, token, "\\G(?:#|\"\"\"|''')").end)
      continue;
    if (strchr("\"'", source->text[token.end - 1]))
      take_string(&script, token);
    else
      take_name(&script, token);
  }
  port_list(&script);
  if (script.wraps)
    add_wrapper(porter);
}
