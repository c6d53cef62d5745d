// Runs commands side by side.
#pragma once

#include "base/common.h"

typedef struct {
  GPtrArray *command;
  int status;
  char *log; // what it printed on both streams
} Task;

// `tasks` holds Tasks. At most `count` run at once.
void tasks_run(GArray *tasks, int count);
void task_clear(void *task);
