#include "compiler/parallel.h"

#include "compiler/processes.h"

#include <errno.h>
#include <sys/wait.h>

static char *log_path(const char *scratch, guint index) {
  return g_strdup_printf("%s/%u.log", scratch, index);
}

static void run_all(GArray *tasks, guint count, const char *scratch) {
  g_autofree pid_t *processes = g_new0(pid_t, tasks->len);
  for (guint started = 0, running = 0; started < tasks->len || running > 0;) {
    if (started < tasks->len && running < count) {
      g_autofree char *log = log_path(scratch, started);
      processes[started] =
          command_start(g_array_index(tasks, Task, started).command, (Streams){log, log, scratch});
      running += processes[started++] != 0;
      continue;
    }
    int status;
    pid_t ended = wait(&status);
    if (ended < 0 && errno != EINTR)
      return;
    for (guint i = 0; i < started; i++)
      if (processes[i] == ended) {
        Task *task = &g_array_index(tasks, Task, i);
        g_autofree char *log = log_path(scratch, i);
        g_file_get_contents(log, &task->log, NULL, NULL);
        task->status = status;
        processes[i] = 0;
        running--;
      }
  }
}

void tasks_run(GArray *tasks, int count) {
  g_autoptr(GError) error = NULL;
  g_autofree char *scratch = scratch_new(&error);
  FOR_EACH (Task, task, tasks)
    task->status = -1;
  if (scratch) {
    run_all(tasks, count, scratch);
    scratch_remove(scratch);
  }
  FOR_EACH (Task, task, tasks)
    if (!task->log)
      task->log = g_strdup(error ? error->message : "it could not be run");
}

void task_clear(void *task) {
  Task *each = task;
  g_ptr_array_unref(each->command);
  g_free(each->log);
}
