#include "cc/attempt.h"

#include "compiler/processes.h"
#include "files/read.h"
#include "files/write.h"

#include <stdio.h>
#include <unistd.h>

void attempt_run(Attempt *attempt, const GPtrArray *command, const char *scratch) {
  g_autofree char *output = g_build_filename(scratch, "output", NULL);
  g_autofree char *messages = g_build_filename(scratch, "messages", NULL);
  attempt_clear(attempt);
  attempt->status = command_run_into(command, (Streams){output, messages, scratch});
  attempt->output = read_mapped(output, NULL);
  if (!g_file_get_contents(messages, &attempt->messages, NULL, NULL))
    attempt->messages = g_strdup("");
  // The next attempt must not write into the file that is mapped.
  unlink(output);
}

int attempt_show(const Attempt *attempt) {
  fputs(attempt->messages ? attempt->messages : "", stderr);
  g_autoptr(GError) error = NULL;
  if (attempt->output && !write_standard_output(attempt->output, &error))
    return complain("%s", error->message);
  return attempt->status;
}

void attempt_clear(Attempt *attempt) {
  g_clear_pointer(&attempt->output, g_bytes_unref);
  g_clear_pointer(&attempt->messages, g_free);
}

const char *colour_flag(void) {
  return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0
             ? "-fdiagnostics-color=always"
             : NULL;
}

void remove_output(const char *path) {
  if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
      !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
    unlink(path);
}
