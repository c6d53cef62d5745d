#include "port/worker.h"

#include "build_files/build_files.h"
#include "edits/line_directives.h"
#include "edits/triage.h"
#include "port/port.h"
#include "port/survey.h"

#include <malloc.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEPT_MEMORY = 16 << 20 };

bool message_send(int socket, const void *data, size_t size) {
  struct iovec pieces[] = {{&size, sizeof size}, {(void *)data, size}};
  struct msghdr message = {.msg_iov = pieces, .msg_iovlen = G_N_ELEMENTS(pieces)};
  // A stop and continue, as by Ctrl-Z, can cut a send short.
  for (ssize_t sent; (sent = sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;) {
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
      size_t taken = MIN((size_t)sent, pieces[i].iov_len);
      pieces[i] = (struct iovec){(char *)pieces[i].iov_base + taken, pieces[i].iov_len - taken};
      sent -= (ssize_t)taken;
    }
    if (pieces[0].iov_len + pieces[1].iov_len == 0)
      return true;
  }
  return false;
}

static bool receive_all(int socket, void *data, size_t size) {
  for (ssize_t count; size > 0; size -= count, data = (char *)data + count)
    if ((count = read(socket, data, size)) <= 0)
      return false;
  return true;
}

GBytes *message_receive(int socket) {
  size_t size;
  if (!receive_all(socket, &size, sizeof size))
    return NULL;
  g_autofree void *data = g_malloc(size);
  return receive_all(socket, data, size) ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

static int signal_of(int status) { return WIFSIGNALED(status) ? WTERMSIG(status) : 0; }

bool worker_timed_out(int status) {
  return signal_of(status) == SIGPROF || signal_of(status) == SIGALRM;
}

// Running out of memory or of stack shows in several ways, which cannot be told apart.
char *worker_exit_message(const Item *item, int status) {
  int signal = signal_of(status);
  if (worker_timed_out(status))
    return g_strdup_printf("%s: takes more than %d seconds to read, which is the limit", item->path,
                           signal == SIGPROF ? LIMIT_FILE_SECONDS : LIMIT_WAIT_SECONDS);
  if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP)
    return g_strdup_printf("%s: was not ported, as its worker was stopped from outside (%s)",
                           item->path, strsignal(signal));
  return g_strdup_printf(
      "%s: is past the limit of %d MB of memory, or nests too deep to parse (%s)", item->path,
      LIMIT_FILE_MEGABYTES, signal ? strsignal(signal) : "the worker gave up");
}

// Above what is mapped already, since libclang alone, or a sanitizer, maps a great deal.
static rlim_t memory_limit(void) {
  g_autofree char *pages = NULL;
  if (!g_file_get_contents("/proc/self/statm", &pages, NULL, NULL))
    return RLIM_INFINITY;
  return g_ascii_strtoull(pages, NULL, 10) * getpagesize() + ((rlim_t)LIMIT_FILE_MEGABYTES << 20);
}

typedef struct {
  const Job *job;
  Project *project;
  struct rlimit unlimited, limited;
} Worker;

// Processor time, so that a busy machine refuses nothing. A parse with the real toolkit takes
// longer, and can wait, as for a header that is a FIFO.
static void set_limits(const Worker *worker, bool on) {
  bool by_clock = worker->job->settings->cuda_path != NULL;
  time_t seconds = by_clock ? LIMIT_WAIT_SECONDS : LIMIT_FILE_SECONDS;
  setitimer(by_clock ? ITIMER_REAL : ITIMER_PROF,
            &(struct itimerval){.it_value.tv_sec = on ? seconds : 0}, NULL);
  setrlimit(RLIMIT_AS, on ? &worker->limited : &worker->unlimited);
}

static const Item *item_at(const Worker *worker, guint index) {
  return &g_array_index(worker->job->plan->items, Item, index);
}

// A death here is no one item's fault, so it has no timer, and one item is left to its own port.
static void lex_together(const Worker *worker, Batch batch) {
  if (batch.end - batch.first == 1)
    return;
  setrlimit(RLIMIT_AS, &worker->limited);
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  for (guint i = batch.first; i < batch.end; i++) {
    const Item *item = item_at(worker, i);
    File *file = item->kind == ITEM_SOURCE && !item->include_folders
                     ? project_open(worker->project, item->absolute, item->content)
                     : NULL;
    if (file && (worker->job->surveys ? survey_concerns(worker->project, file)
                                      : project_reaches_cuda(worker->project, file)))
      g_ptr_array_add(files, file);
  }
  project_lex_ahead(worker->project, (File **)files->pdata, files->len);
  setrlimit(RLIMIT_AS, &worker->unlimited);
}

// A file with flags of its own is read apart, since they decide what its headers mean too.
static Result *port_source(const Worker *worker, const Item *item, const char *prefix) {
  const Job *job = worker->job;
  Settings settings = *job->settings;
  settings.include_folders = item->include_folders;
  settings.defines = item->defines;
  settings.undefines = item->undefines ? item->undefines : settings.undefines;
  g_autoptr(Project) apart =
      item->include_folders ? project_new(job->table, &settings, job->plan->tree) : NULL;
  Project *project = apart ? apart : worker->project;
  File *file = project_open(project, item->absolute, item->content);
  Result *result = job->surveys ? survey_file(project, file) : port_file(project, file, prefix);
  if (job->lists_headers && file->declarations)
    project_list_headers(project, file, result->headers);
  const Result *amendment =
      job->amendments ? g_hash_table_lookup(job->amendments, item->absolute) : NULL;
  if (amendment && !result->error) {
    // A file with nothing of CUDA's has no tokens yet, and line directives need them.
    project_lex(project, &file, 1);
    amendment_apply(amendment, result, item->path, prefix);
  }
  const char *name = job->carries_runtime ? item->absolute : item->path;
  if (settings.line_directives && !job->surveys && !result->error)
    line_directives_add(result, file->source,
                        settings.line_directives == LINES_NAMED ? name : NULL);
  project_close(project, item->absolute);
  return result;
}

static Result *port_item(const Worker *worker, const Item *item) {
  g_autofree char *prefix = path_to_top(worker->job->carries_runtime ? item->output : "");
  set_limits(worker, true);
  Result *result = item->kind == ITEM_BUILD
                       ? port_build_request((BuildFileRequest){item->absolute, worker->job->table,
                                                               worker->job->settings, prefix, NULL,
                                                               worker->job->plan->tree})
                       : port_source(worker, item, prefix);
  set_limits(worker, false);
  if (result->error && g_str_has_prefix(result->error, item->absolute)) {
    g_autofree char *error = result->error;
    result->error = g_strconcat(item->path, error + strlen(item->absolute), NULL);
  }
  return result;
}

// A survey's handler may lex. A port's writes, which no limit may cut short.
static void handle_in_worker(const Worker *worker, const Item *item, Result *result) {
  const Job *job = worker->job;
  bool is_limited = job->surveys || job->limits_handler;
  if (is_limited)
    set_limits(worker, true);
  job->in_worker(item, result, job->context);
  if (is_limited)
    set_limits(worker, false);
}

static bool serve_batch(const Worker *worker, Batch batch, int socket) {
  const Job *job = worker->job;
  project_trim(worker->project);
  lex_together(worker, batch);
  for (guint i = batch.first; i < batch.end; i++) {
    const Item *item = item_at(worker, i);
    bool ports = item->kind == ITEM_SOURCE ||
                 (item->kind == ITEM_BUILD && !job->surveys && !job->settings->shim);
    g_autoptr(Result) result = ports ? port_item(worker, item) : result_new();
    triage(result, job->settings);
    if (item->error)
      result->error = g_strdup(item->error->message);
    else if (job->in_worker)
      handle_in_worker(worker, item, result);
    g_autoptr(GBytes) packed = result_pack(result, job->whole_results);
    if (!message_send(socket, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)))
      return false;
  }
  return true;
}

void worker_serve(const Job *job, int socket) {
  Worker worker = {.job = job, .project = project_new(job->table, job->settings, job->plan->tree)};
  // Memory that goes back to the system after each file costs a fault for each page of the next.
  mallopt(M_MMAP_THRESHOLD, KEPT_MEMORY);
  mallopt(M_TRIM_THRESHOLD, KEPT_MEMORY);
  // Once the run is killed, nothing may go on writing.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0});
  getrlimit(RLIMIT_AS, &worker.unlimited);
  worker.limited = worker.unlimited;
  worker.limited.rlim_cur = MIN(worker.unlimited.rlim_cur, memory_limit());
  for (;;) {
    g_autoptr(GBytes) message = message_receive(socket);
    if (!message || !serve_batch(&worker, *(const Batch *)g_bytes_get_data(message, NULL), socket))
      _exit(0);
  }
}
