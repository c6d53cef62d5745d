#include "compiler/processes.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_SCRATCH_FOLDERS = 8, OPEN_FOLDERS = 16, STARTING = -1 };

// What the signal handler reads.
static pid_t owner; // workers are forks, and inherit the handler
static char *volatile scratch_folders[MOST_SCRATCH_FOLDERS];
static volatile sig_atomic_t passes_to, passed;

// clang's driver leaves its own children running when it is ended. They come to this process, as
// their subreaper, and are ended in the next round.
static void end_descendants(void) {
  do {
    char list[4096] = "";
    int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
    if (file < 0)
      return;
    ssize_t size = read(file, list, sizeof list - 1);
    close(file);
    pid_t child = 0;
    for (ssize_t i = 0; i < size; i++) {
      if (list[i] == ' ' && child > 0)
        kill(child, SIGTERM);
      child = list[i] == ' ' ? 0 : child * 10 + (list[i] - '0');
    }
  } while (wait(NULL) > 0);
}

static void on_signal(int number, siginfo_t *info, G_GNUC_UNUSED void *context) {
  if (passes_to) {
    passed = number;
    // A terminal has signalled the whole group already.
    if (info->si_code != SI_KERNEL && passes_to != STARTING)
      kill(passes_to, number);
    return;
  }
  if (getpid() == owner) {
    end_descendants();
    // Walking a folder allocates, which a handler may not.
    for (int i = 0; i < MOST_SCRATCH_FOLDERS; i++) {
      char *words[] = {"rm", "-rf", "--", scratch_folders[i], NULL};
      pid_t remover;
      if (words[3] && posix_spawnp(&remover, "rm", NULL, NULL, words, environ) == 0)
        waitpid(remover, NULL, 0);
    }
  }
  signal(number, SIG_DFL);
  raise(number);
}

static void watch_signals(void) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  if (owner == getpid())
    return;
  owner = getpid();
  for (int i = 0; i < MOST_SCRATCH_FOLDERS; i++)
    scratch_folders[i] = NULL;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO}, before;
  sigfillset(&action.sa_mask);
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
    if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(numbers[i], &action, NULL);
}

// Not through GLib, which would close the descriptors of make's job server.
pid_t command_start(const GPtrArray *command, Streams streams) {
  g_auto(GStrv) words = words_to_strv(command);
  g_assert(words[0]);
  watch_signals();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int mode = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
  if (streams.output)
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams.output, mode, 0600);
  if (streams.messages)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams.messages, mode, 0600);
  g_auto(GStrv) variables = g_get_environ();
  if (streams.scratch)
    variables = g_environ_setenv(variables, "TMPDIR", streams.scratch, TRUE);
  pid_t child;
  int failure = posix_spawnp(&child, words[0], &actions, NULL, words, variables);
  posix_spawn_file_actions_destroy(&actions);
  if (failure)
    return complain("%s: cannot run: %s", words[0], g_strerror(failure)), 0;
  return child;
}

static int shell_status(int status) {
  return WIFSIGNALED(status) ? STATUS_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}

int command_run_into(const GPtrArray *command, Streams streams) {
  pid_t child = command_start(command, streams);
  int status = 0;
  while (child && waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  return child ? shell_status(status) : STATUS_NOT_RUN;
}

int command_run(const GPtrArray *command) { return command_run_into(command, (Streams){0}); }

int command_run_passing_signals(const GPtrArray *command) {
  // The command may run, and a signal come, before its process number is known here.
  passes_to = STARTING;
  pid_t child = passes_to = command_start(command, (Streams){0});
  if (!child)
    return STATUS_NOT_RUN;
  if (passed)
    kill(child, passed);
  int status = 0;
  // Any child, since the command's orphans come here.
  for (pid_t ended; (ended = wait(&status)) != child && (ended > 0 || errno == EINTR);)
    continue;
  passes_to = 0;
  if (passed)
    end_descendants();
  return shell_status(status);
}

char *command_output(const GPtrArray *command) {
  g_auto(GStrv) words = words_to_strv(command);
  g_autofree char *output = NULL;
  int status;
  bool ran = g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                          NULL, &output, NULL, &status, NULL);
  return ran && status == 0 ? g_steal_pointer(&output) : NULL;
}

int command_become(const GPtrArray *command) {
  g_auto(GStrv) words = words_to_strv(command);
  g_assert(words[0]);
  execvp(words[0], words);
  complain("%s: cannot run: %s", words[0], g_strerror(errno));
  return STATUS_NOT_RUN;
}

char *scratch_new(GError **error) {
  watch_signals();
  char *folder = g_dir_make_tmp("cuport-XXXXXX", error);
  int slot = 0;
  while (slot < MOST_SCRATCH_FOLDERS - 1 && scratch_folders[slot])
    slot++;
  if (!scratch_folders[slot])
    scratch_folders[slot] = g_strdup(folder);
  return folder;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
  remove(path);
  return 0;
}

void scratch_remove(const char *folder) {
  nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  for (int i = 0; i < MOST_SCRATCH_FOLDERS; i++) {
    char *kept = scratch_folders[i];
    if (g_strcmp0(kept, folder) == 0) {
      scratch_folders[i] = NULL;
      g_free(kept);
    }
  }
}
