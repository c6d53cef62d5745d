// Ports configure.ac and its m4 files, line by line: the probes, the compiler and its flags. The
// Makefile that they fill in adds the GPUs and our flags to each command.
#include "build_files/build_files.h"
#include "build_files/flag_words.h"
#include "build_files/toolkit_names.h"
#include "build_files/variables.h"

#define NVCC_REFERENCE "\\$\\{?(?:NVCC|CUDACC|CUDA_NVCC)\\b"
#define CACHE_REASON "Later tests and the sources know the result by CUDA's name."

// The Ranges of a macro call's arguments, without their quotes, from the bracket that opens it.
static GArray *macro_arguments(const Source *source, guint at, guint *close) {
  GArray *arguments = NEW_ARRAY(Range);
  guint begin = at + 1;
  for (int depth = 0, quotes = 0; at < source->size; at++) {
    char byte = source->text[at];
    quotes += (byte == '[') - (byte == ']');
    depth += quotes ? 0 : (byte == '(') - (byte == ')');
    if (quotes || !(depth == 0 || (depth == 1 && byte == ',')))
      continue;
    Range argument = {begin, at};
    while (argument.begin < argument.end && strchr(" \t\r\n[", source->text[argument.begin]))
      argument.begin++;
    while (argument.end > argument.begin && strchr(" \t\r\n]", source->text[argument.end - 1]))
      argument.end--;
    g_array_append_val(arguments, argument);
    begin = at + 1;
    if (depth == 0) {
      *close = at;
      return arguments;
    }
  }
  return g_array_set_size(arguments, 0);
}

// AC_CHECK_LIB(cudart, cudaMalloc) defines HAVE_LIBCUDART unless it is given an action.
static void port_library_probe(Porter *porter, const GArray *arguments, guint close) {
  Range library = g_array_index(arguments, Range, 0);
  g_autofree char *name = porter_text(porter, library), *upper = g_ascii_strup(name, -1);
  const BuildRow *row = library_row(name);
  if (!port_library_name(porter, library) || row->role == ROLE_LACKING)
    return;
  changes_close(porter->changes, library);
  Range action = arguments->len > 2 ? g_array_index(arguments, Range, 2) : range_at(close);
  if (action.begin == action.end)
    adapt(porter, action, CACHE_REASON,
          "%s[LIBS=\"-l%s $LIBS\"; AC_DEFINE([HAVE_LIB%s], [1], [Define to 1 if you have ROCm's "
          "twin of %s.])]",
          arguments->len > 2 ? "" : ", ", row->words[0] ? row->words[0] : "amdhip64", upper, name);
}

// AC_CHECK_HEADERS([cuda.h]) goes on to define HAVE_CUDA_H, once its result is in the cache.
static void port_header_probe(Porter *porter, guint call, Range list) {
  g_autofree char *text = porter_text(porter, list);
  g_auto(GStrv) headers = g_strsplit_set(text, " \t\r\n", -1);
  for (char **header = headers; *header; header++) {
    const char *twin = hip_header_of(porter, *header);
    g_autofree char *cache = g_strconcat("ac_cv_header_", *header, "=yes", NULL);
    if (twin && !file_mentions(porter, g_strdelimit(cache, "./-", '_')))
      adapt(porter, range_at(call), CACHE_REASON, "AC_CHECK_HEADER([%s], [%s], [%.*sno])%s", twin,
            cache, (int)(strlen(cache) - strlen("yes")), cache, porter->changes->source->newline);
  }
}

static void port_searched_libraries(Porter *porter, Range list) {
  const char *whole_word = "(?<![^\\s[,])\\w+(?!\\S)";
  for (Range name; (name = porter_find(porter, list, whole_word)).end; list.begin = name.end)
    if (port_library_name(porter, name))
      changes_close(porter->changes, name);
}

static void port_probes(Porter *porter, Range line) {
  for (Range call;
       (call = porter_find(porter, line, "\\bAC_(?:CHECK_LIB|SEARCH_LIBS|CHECK_HEADERS?)\\(")).end;
       line.begin = call.end) {
    guint close = 0;
    g_autoptr(GArray) arguments = macro_arguments(porter->changes->source, call.end - 1, &close);
    if (arguments->len && porter_mentions(porter, call, "HEADER"))
      port_header_probe(porter, call.begin, g_array_index(arguments, Range, 0));
    else if (arguments->len > 1 && porter_mentions(porter, call, "SEARCH"))
      port_searched_libraries(porter, g_array_index(arguments, Range, 1));
    else if (arguments->len > 1)
      port_library_probe(porter, arguments, close);
  }
}

// Flags and paths end at quotes and at m4's brackets. Any other word stands for a gap, unless a
// flag takes it.
static GArray *flag_words(const Porter *porter, Range line) {
  GArray *words = NEW_ARRAY(Range);
  const char *word = "(?:\\\\.|\\$[({][^)}]*[)}]|=\\[[^]]*\\]|[^\\s\"'`;()\\[\\]])+|[\"'`;]";
  for (Range range; (range = porter_find(porter, line, word)).end; line.begin = range.end) {
    bool is_gap = strchr("\"'`;", porter->changes->source->text[range.begin]);
    Range assigned = porter_find(porter, range, "\\G\\w+\\+?=");
    Range made = {assigned.end && porter->changes->source->text[assigned.end] == '-' ? assigned.end
                                                                                     : range.begin,
                  is_gap ? range.begin : range.end};
    g_array_append_val(words, made);
  }
  return words;
}

static void port_flags(Porter *porter, Range line) {
  g_autoptr(GArray) words = flag_words(porter, line);
  g_autofree char *variable = porter_text(porter, porter_find(porter, line, "\\w+(?=\\+?=)"));
  bool is_test = porter_find(porter, line, "\\b(?:test|grep|sed|cut|rm|tail|head)\\s").end;
  bool for_nvcc = words_show_nvcc(porter, words) ||
                  (!is_test && (is_named_for_nvcc(variable) || g_str_has_prefix(variable, "NVCC") ||
                                porter_find(porter, line, NVCC_REFERENCE).end));
  guint first_edit = porter->changes->edits->len;
  port_words(porter, words, for_nvcc);
  for (guint i = first_edit; i < porter->changes->edits->len; i++)
    changes_close(porter->changes, g_array_index(porter->changes->edits, Edit, i).range);
}

static void port_version_query(Porter *porter, Range line) {
  Range query = porter_find(
      porter, line, "(?:\"?" NVCC_REFERENCE "\\}?\"?|[^\\s`(\\[]*\\bnvcc) +(?:--version|-V)\\b");
  if (!query.end)
    return;
  // m4 would take a comma for the end of an argument.
  g_autoptr(GString) release = g_string_new(NVCC_RELEASE);
  g_string_replace(release, ",", "\\054", 0);
  adapt(porter, query, "Ported code is compiled as for this release of CUDA.", "printf '%s\\n'",
        release->str);
  changes_close(porter->changes, query);
}

// In a probe's program, or in a test for the file.
static void port_headers(Porter *porter, Range line) {
  const char *header = "(?:#\\s*include\\s*[<\"]|\\$\\S*/include/)\\K[\\w/]+\\.h\\b";
  for (Range name; (name = porter_find(porter, line, header)).end; line.begin = name.end) {
    g_autofree char *text = porter_text(porter, name);
    if (hip_header_of(porter, text))
      edit(porter->changes, name, EDIT_MECHANICAL, "%s", hip_header_of(porter, text));
    changes_close(porter->changes, name);
  }
}

// The compiler, and the toolkit's names in a probe's program.
static void port_names(Porter *porter, Range line) {
  bool names_program = porter_find(porter, line,
                                   "_PROGS?\\(|_TOOL\\(|=[\"']?nvcc|which nvcc|"
                                   "command -v nvcc")
                           .end;
  for (Range word; (word = porter_find(porter, line, "(?<![\\w$-])\\w+|ac_cv_lib_\\w+")).end;
       line.begin = word.end) {
    g_autofree char *name = porter_text(porter, word);
    const char *twin =
        g_str_equal(name, "nvcc") ? (names_program ? "hipcc" : NULL) : hip_name_of(porter, name);
    g_auto(GStrv) cached =
        g_regex_split(pattern_compiled("^ac_cv_lib_([a-zA-Z]+)_(\\w+)$"), name, 0);
    const BuildRow *library = g_strv_length(cached) > 2 ? library_row(cached[1]) : NULL;
    if (library && library->words[0] && hip_name_of(porter, cached[2]))
      edit(porter->changes, word, EDIT_MECHANICAL, "ac_cv_lib_%s_%s", library->words[0],
           hip_name_of(porter, cached[2]));
    else if (twin)
      edit(porter->changes, word, EDIT_MECHANICAL, "%s", twin);
  }
}

// After AC_INIT, so that every probe and every compile finds ROCm.
static void add_settings(Porter *porter) {
  const Source *source = porter->changes->source;
  Range start = file_find(porter, "(?m)^\\s*AC_INIT\\(");
  guint close = 0;
  g_autoptr(GArray) arguments = start.end ? macro_arguments(source, start.end - 1, &close) : NULL;
  if (!close || porter->was_ported)
    return;
  g_autoptr(GString) text =
      g_string_new("\ndnl Added by cuport: where ROCm is.\n"
                   ": ${ROCM_PATH:=/opt/rocm}\n"
                   "AC_SUBST([ROCM_PATH])\n"
                   "PATH=\"$PATH:$ROCM_PATH/bin\"\n"
                   "CPPFLAGS=\"$CPPFLAGS " PLATFORM_FLAG " -I$ROCM_PATH/include\"\n"
                   "AC_DEFINE([__HIP_PLATFORM_AMD__], [1], [Also where CPPFLAGS is set afresh.])\n"
                   "LDFLAGS=\"$LDFLAGS -L$ROCM_PATH/lib\"");
  g_string_replace(text, "\n", source->newline, 0);
  adapt(porter, range_at(close + 1), "The probes and the host compilers must find ROCm.", "%s",
        text->str);
}

void port_autoconf(Porter *porter) {
  const Source *source = porter->changes->source;
  porter->open = "${";
  porter->close = "}";
  porter->separator = " ";
  porter->gpu_flag = "";
  Range rest = {source->start, source->size};
  for (Range line; (line = porter_find(porter, rest, "[^\r\n]+")).end; rest.begin = line.end) {
    Range comment = porter_find(porter, line, "(?<!\\S)(?:dnl\\b|#(?!\\s*include))");
    Range code = {line.begin, comment.end ? comment.begin : line.end};
    if (porter_find(porter, code,
                    "\\G\\s*(?:AC_MSG_|AS_ECHO|echo\\s|AS_HELP_STRING|\\[*\\s*--with-)")
            .end)
      continue;
    port_probes(porter, code);
    port_version_query(porter, code);
    port_flags(porter, code);
    port_headers(porter, code);
    port_names(porter, code);
  }
  add_settings(porter);
}
