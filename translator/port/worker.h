// A worker process's side of a job.
#pragma once

#include "port/job.h"

// Items of the plan, by index.
typedef struct {
  guint first, end;
} Batch;

// Takes batches from the socket until it closes, and answers with one packed result for each item.
G_GNUC_NORETURN void worker_serve(const Job *job, int socket);

// Why a worker ended with that wait status while it was on `item`.
char *worker_exit_message(const Item *item, int status);

// Whether it ran out of time, which is the item's own fault even in a batch.
bool worker_timed_out(int status);

// Whole messages over a socket. Each returns false or NULL once the other side is gone.
bool message_send(int socket, const void *data, size_t size);
GBytes *message_receive(int socket);
