#include "compiler/parallel.h"

#include "compiler/compiler.h"

static void run_task(void *data, G_GNUC_UNUSED void *context) {
  Task *task = data;
  g_auto(GStrv) words = words_to_strv(task->command);
  g_autofree char *output = NULL, *messages = NULL;
  g_autoptr(GError) error = NULL;
  if (g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &messages,
                   &task->status, &error)) {
    task->log = g_strconcat(output, messages, NULL);
  } else {
    task->status = -1;
    task->log = g_strdup(error->message);
  }
}

void tasks_run(GArray *tasks, int count) {
  GThreadPool *pool = g_thread_pool_new(run_task, NULL, count, FALSE, NULL);
  FOR_EACH (Task, task, tasks)
    g_thread_pool_push(pool, task, NULL);
  g_thread_pool_free(pool, FALSE, TRUE);
}

void task_clear(void *task) {
  Task *each = task;
  g_ptr_array_unref(each->command);
  g_free(each->log);
}
