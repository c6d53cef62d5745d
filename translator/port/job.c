// The main process's side of a job. Files go out in batches of neighbours, which share headers
// and one call to the lexer.
#include "port/job.h"

#include "port/worker.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BATCH_ITEMS = 128, BATCH_BYTES = 1 << 20 };
enum { MOST_GATHERED = 64, QUICKEST_ITEM_MICROSECONDS = 100 };

typedef struct {
  pid_t process; // 0 until it is started
  Batch asked;   // what it still has to answer
  Batch waiting; // what it takes next, after a death
  bool alone;    // it was asked for one item only
} Slot;

typedef struct {
  const Job *job;
  Slot *slots;
  struct pollfd *sockets;
  guint unasked, undelivered; // the first such items
  Result **results;
} Pool;

static const Item *item_at(const Pool *pool, guint index) {
  return &g_array_index(pool->job->plan->items, Item, index);
}

// Batches shrink towards the end, so that the workers finish together.
static Batch next_batch(Pool *pool) {
  guint count = pool->job->plan->items->len, left = count - pool->unasked;
  guint most = CLAMP(left / (2 * pool->job->workers), 8, BATCH_ITEMS);
  Batch batch = {pool->unasked, pool->unasked};
  for (size_t bytes = 0; batch.end < count && batch.end - batch.first < most; batch.end++) {
    const Item *item = item_at(pool, batch.end);
    bytes += item->kind == ITEM_SOURCE ? item->size : 0;
    if (bytes > BATCH_BYTES && batch.end > batch.first)
      break;
  }
  pool->unasked = batch.end;
  return batch;
}

static void start_worker(Pool *pool, int index) {
  int ends[2];
  fflush(NULL);
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
      (pool->slots[index].process = fork()) < 0)
    exit(complain("cannot start a worker: %s", g_strerror(errno)));
  pool->sockets[index].fd = ends[0];
  if (pool->slots[index].process > 0) {
    close(ends[1]);
    return;
  }
  for (int each = 0; each < pool->job->workers; each++)
    if (pool->sockets[each].fd >= 0)
      close(pool->sockets[each].fd);
  worker_serve(pool->job, ends[1]);
}

static int stop_worker(Pool *pool, int index) {
  int status = 0;
  close(pool->sockets[index].fd);
  waitpid(pool->slots[index].process, &status, 0);
  pool->sockets[index].fd = -1;
  pool->slots[index].process = 0;
  return status;
}

// What a dead worker left is asked for one item at a time, which finds the one at fault.
static void keep_busy(Pool *pool, int index) {
  Slot *slot = &pool->slots[index];
  if (slot->asked.first < slot->asked.end)
    return;
  if (slot->waiting.first < slot->waiting.end) {
    slot->asked = (Batch){slot->waiting.first, slot->waiting.first + 1};
    slot->waiting.first++;
  } else {
    slot->asked = next_batch(pool);
  }
  slot->alone = slot->asked.end - slot->asked.first == 1;
  if (slot->asked.first == slot->asked.end)
    return;
  if (!slot->process)
    start_worker(pool, index);
  message_send(pool->sockets[index].fd, &slot->asked, sizeof slot->asked);
}

static void handle_dead_worker(Pool *pool, int index) {
  Slot *slot = &pool->slots[index];
  int status = stop_worker(pool, index);
  if (slot->asked.first < slot->asked.end && (slot->alone || worker_timed_out(status))) {
    Result *result = pool->results[slot->asked.first] = result_new();
    result->error = worker_exit_message(item_at(pool, slot->asked.first++), status);
  }
  if (!slot->alone)
    slot->waiting = slot->asked;
  slot->asked.end = slot->asked.first;
}

static void receive(Pool *pool, int index) {
  g_autoptr(GBytes) packed = message_receive(pool->sockets[index].fd);
  if (packed)
    pool->results[pool->slots[index].asked.first++] = result_unpack(packed);
  else
    handle_dead_worker(pool, index);
}

static void deliver(Pool *pool) {
  const Job *job = pool->job;
  for (; pool->undelivered < job->plan->items->len && pool->results[pool->undelivered];
       pool->undelivered++) {
    g_autoptr(Result) result = pool->results[pool->undelivered];
    job->in_order(item_at(pool, pool->undelivered), result, job->context);
  }
}

// Waking this process for each result costs a worker as much as a small file does, so it sleeps
// through the part of the batches that no worker can finish meanwhile.
static void let_results_gather(const Pool *pool) {
  guint fewest = MOST_GATHERED;
  for (int i = 0; i < pool->job->workers; i++)
    fewest = MIN(fewest, pool->slots[i].asked.end - pool->slots[i].asked.first);
  if (fewest > 1)
    g_usleep((gulong)fewest * QUICKEST_ITEM_MICROSECONDS);
}

void job_run(const Job *job) {
  g_autofree Slot *slots = g_new0(Slot, job->workers);
  g_autofree struct pollfd *sockets = g_new(struct pollfd, job->workers);
  g_autofree Result **results = g_new0(Result *, job->plan->items->len);
  Pool pool = {job, slots, sockets, 0, 0, results};
  for (int i = 0; i < job->workers; i++)
    sockets[i] = (struct pollfd){.fd = -1, .events = POLLIN};
  while (pool.undelivered < job->plan->items->len) {
    for (int i = 0; i < job->workers; i++)
      keep_busy(&pool, i);
    if (poll(sockets, job->workers, 0) == 0)
      let_results_gather(&pool);
    if (poll(sockets, job->workers, -1) < 0)
      continue;
    for (int i = 0; i < job->workers; i++)
      if (sockets[i].revents)
        receive(&pool, i);
    deliver(&pool);
  }
  // All are told first, so that they free their memory side by side.
  for (int i = 0; i < job->workers; i++)
    if (slots[i].process)
      shutdown(sockets[i].fd, SHUT_WR);
  for (int i = 0; i < job->workers; i++)
    if (slots[i].process)
      stop_worker(&pool, i);
}
