#include "mend/pool.h"

#include "base/words.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 5000 };

typedef struct {
  Process *process;
  GPid id;
  gint64 deadline;
} Running;

// A group of its own, since hipcc and clang start further programs, which must end with it.
static void limit_child(G_GNUC_UNUSED void *data) {
  rlim_t memory = (rlim_t)LIMIT_COMPILER_MEGABYTES << 20;
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
  setrlimit(RLIMIT_CPU, &(struct rlimit){LIMIT_COMPILER_SECONDS, LIMIT_COMPILER_SECONDS});
}

static bool start(GArray *running, Process *process, GError **error) {
  int log = open(process->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (log < 0)
    return fail_errno(error, process->log, "write");
  g_auto(GStrv) words = words_to_strv(process->command);
  Running started = {process, 0,
                     g_get_monotonic_time() + (gint64)LIMIT_COMPILER_SECONDS * G_USEC_PER_SEC};
  bool runs =
      g_spawn_async_with_fds(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                             limit_child, NULL, &started.id, -1, log, log, error);
  close(log);
  if (runs)
    g_array_append_val(running, started);
  return runs;
}

// Returns how many ended.
static guint reap(GArray *running) {
  guint before = running->len;
  for (guint i = running->len; i-- > 0;) {
    const Running *each = &g_array_index(running, Running, i);
    if (waitpid(each->id, &each->process->status, WNOHANG) != 0) {
      g_array_remove_index_fast(running, i);
    } else if (g_get_monotonic_time() > each->deadline) {
      each->process->timed_out = true;
      kill(-each->id, SIGKILL);
    }
  }
  return before - running->len;
}

bool pool_run(const GPtrArray *processes, int at_once, const char *activity, GError **error) {
  g_autoptr(GArray) running = NEW_ARRAY(Running);
  bool shows = activity && processes->len && isatty(STDERR_FILENO), starts = true;
  for (guint next = 0; running->len || (starts && next < processes->len);) {
    while (starts && next < processes->len && running->len < (guint)at_once)
      starts = start(running, processes->pdata[next++], error);
    if (shows)
      fprintf(stderr, "\rcuport: %s, %u of %u", activity, next - running->len, processes->len);
    while (running->len && reap(running) == 0)
      g_usleep(POLL_MICROSECONDS);
  }
  if (shows)
    fputs("\r\033[K", stderr);
  return starts;
}
