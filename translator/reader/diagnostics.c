#include "reader/diagnostics.h"

#include <clang-c/Index.h>

static char *take_string(CXString string) {
  char *copy = g_strdup(clang_getCString(string));
  clang_disposeString(string);
  return copy;
}

static void message_clear(void *data) {
  Message *message = data;
  g_free(message->path);
  g_free(message->text);
}

static void diagnostic_clear(void *data) {
  Diagnostic *diagnostic = data;
  g_array_unref(diagnostic->messages);
  g_free(diagnostic->fix);
}

static void add_messages(GArray *messages, CXDiagnostic diagnostic) {
  Message message = {.text = take_string(clang_getDiagnosticSpelling(diagnostic))};
  CXFile file;
  clang_getSpellingLocation(clang_getDiagnosticLocation(diagnostic), &file, &message.line, NULL,
                            &message.offset);
  message.path = file ? take_string(clang_getFileName(file)) : NULL;
  g_array_append_val(messages, message);
  CXDiagnosticSet notes = clang_getChildDiagnostics(diagnostic);
  for (unsigned i = 0; i < clang_getNumDiagnosticsInSet(notes); i++)
    add_messages(messages, clang_getDiagnosticInSet(notes, i));
}

static Diagnostic read_error(CXDiagnostic error) {
  Diagnostic diagnostic = {.messages = NEW_ARRAY(Message)};
  g_array_set_clear_func(diagnostic.messages, message_clear);
  add_messages(diagnostic.messages, error);
  if (clang_getDiagnosticNumFixIts(error) == 1) {
    CXSourceRange range;
    diagnostic.fix = take_string(clang_getDiagnosticFixIt(error, 0, &range));
    clang_getSpellingLocation(clang_getRangeStart(range), NULL, NULL, NULL,
                              &diagnostic.fix_range.begin);
    clang_getSpellingLocation(clang_getRangeEnd(range), NULL, NULL, NULL,
                              &diagnostic.fix_range.end);
  }
  return diagnostic;
}

GArray *diagnostics_load(const char *path) {
  GArray *errors = NEW_ARRAY(Diagnostic);
  g_array_set_clear_func(errors, diagnostic_clear);
  CXDiagnosticSet all = clang_loadDiagnostics(path, NULL, NULL);
  for (unsigned i = 0; all && i < clang_getNumDiagnosticsInSet(all); i++) {
    CXDiagnostic each = clang_getDiagnosticInSet(all, i);
    if (clang_getDiagnosticSeverity(each) >= CXDiagnostic_Error) {
      Diagnostic error = read_error(each);
      g_array_append_val(errors, error);
    }
  }
  if (all)
    clang_disposeDiagnosticSet(all);
  return errors;
}
