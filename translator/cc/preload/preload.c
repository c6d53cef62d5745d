// The library that `cuport build` loads into every program of a build, by LD_PRELOAD. Builds name
// their tools and the toolkit by absolute paths, which no other variable can change. It has three
// jobs:
//
// - A program that turns out to be nvcc or a host compiler becomes cuport's stand-in for it.
// - /usr/local/cuda leads to the stand-in toolkit, whether or not a real one is there.
// - GCC, which has no -ivfsoverlay, gets the ported copy when it opens a source or a header.
//
// It uses libc alone, and allocates nothing: some of these calls come between fork and exec.
#include "cc/variables.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define VERSION_BYTES "0123456789.-"

// Copied at the start, since a program may clear its environment. Empty when that job is off.
static char toolkit[PATH_MAX / 2], copies[PATH_MAX / 2];

static const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

// Only the toolkit's own parts: /usr/local/cuda/samples stays what it is.
static const char *steered(const char *path, char *buffer) {
  static const char *const parts[] = {"bin", "include", "lib", "targets", "nvvm", "version."};
  if (!*toolkit || !path)
    return path;
  const char *rest = after(path, "/usr/local/cuda");
  if (!rest && !(rest = after(path, "/opt/cuda")))
    return path;
  rest += strspn(rest, VERSION_BYTES);
  if (*rest && *rest != '/')
    return path;
  rest += strspn(rest, "/");
  bool is_part = !*rest;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
    is_part |= after(rest, parts[i]) != NULL;
  return is_part && snprintf(buffer, PATH_MAX, "%s/%s", toolkit, rest) < PATH_MAX ? buffer : path;
}

// CMake runs a program to learn which GPUs are "native". It would fail on a machine that has none,
// and the GPUs are chosen elsewhere.
static const char *steered_program(const char *path, char *buffer) {
  if (!*toolkit || !path || strcmp(basename(path), "CMakeDetermineCompilerABI_CUDA.bin") != 0)
    return steered(path, buffer);
  snprintf(buffer, PATH_MAX, "%s/" TOOLKIT_CAPABILITY, toolkit);
  return buffer;
}

static int open_directly(const char *path, int flags) {
  return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
}

// By device and inode, which every spelling of a path shares.
static int ported_copy(int file, const char *path) {
  struct stat status;
  if (!*copies || file < 0 || fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
    return file;
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s/" READ_LOG, copies);
  int log = open_directly(name, O_WRONLY | O_CREAT | O_APPEND);
  dprintf(log, "%s\n", path);
  close(log);
  snprintf(name, sizeof name, "%s/%llu-%llu", copies, (unsigned long long)status.st_dev,
           (unsigned long long)status.st_ino);
  int copy = open_directly(name, O_RDONLY);
  if (copy < 0)
    return file;
  close(file);
  return copy;
}

// Every function here takes at most six integers or pointers, which travel in registers, so one
// type serves for all. `path` names the parameter to steer.
typedef long (*Function)(long, long, long, long, long, long);

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-branch-clone,performance-no-int-to-ptr)
#define WRAP(name, steer, path, only_reads, outcome)                                               \
  long wrap_##name(long a, long b, long c, long d, long e, long f) __asm__(#name);                 \
  long wrap_##name(long a, long b, long c, long d, long e, long f) {                               \
    static Function real;                                                                          \
    char buffer[PATH_MAX];                                                                         \
    if (!real)                                                                                     \
      real = (Function)dlsym(RTLD_NEXT, #name);                                                    \
    bool reads = only_reads;                                                                       \
    if (reads)                                                                                     \
      path = (long)steer((const char *)path, buffer);                                              \
    long result = real(a, b, c, d, e, f);                                                          \
    return reads ? outcome : result;                                                               \
  }
#define WRAP_PATH(name, path) WRAP(name, steered, path, true, result)
#define WRAP_START(name, path) WRAP(name, steered_program, path, true, result)
#define WRAP_FOPEN(name) WRAP(name, steered, a, *(const char *)b == 'r', result)
#define WRAP_OPEN(name, path, flags)                                                               \
  WRAP(name, steered, path, (flags & O_ACCMODE) == O_RDONLY,                                       \
       ported_copy((int)result, (const char *)path))

WRAP_OPEN(open, a, b)
WRAP_OPEN(open64, a, b)
WRAP_OPEN(__open_2, a, b)
WRAP_OPEN(__open64_2, a, b)
WRAP_OPEN(openat, b, c)
WRAP_OPEN(openat64, b, c)
WRAP_OPEN(__openat_2, b, c)
WRAP_FOPEN(fopen)
WRAP_FOPEN(fopen64)
WRAP_PATH(opendir, a)
WRAP_PATH(readlink, a)
WRAP_PATH(access, a)
WRAP_PATH(eaccess, a)
WRAP_PATH(euidaccess, a)
WRAP_PATH(faccessat, b)
WRAP_PATH(stat, a)
WRAP_PATH(stat64, a)
WRAP_PATH(lstat, a)
WRAP_PATH(lstat64, a)
WRAP_PATH(fstatat, b)
WRAP_PATH(fstatat64, b)
WRAP_PATH(statx, b)
WRAP_START(execv, a)
WRAP_START(execve, a)
WRAP_START(execvp, a)
WRAP_START(posix_spawn, b)
WRAP_START(posix_spawnp, b)
// NOLINTEND(bugprone-macro-parentheses,bugprone-branch-clone,performance-no-int-to-ptr)

// As in gcc, clang++-19 and x86_64-linux-gnu-g++-12.
static bool is_host_compiler(const char *name) {
  static const char *const drivers[] = {"gcc", "g++", "cc", "c++", "clang", "clang++"};
  for (const char *part = name; part; part = strchr(part, '-') ? strchr(part, '-') + 1 : NULL)
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++) {
      const char *rest = after(part, drivers[i]);
      if (rest && !rest[strspn(rest, VERSION_BYTES)])
        return true;
    }
  return false;
}

static void become(const char *stand_in, char *const *first, int count, char **arguments) {
  char program[PATH_MAX];
  snprintf(program, sizeof program, "%s/%s", toolkit, stand_in);
  char *words[count + 4], **next = words;
  *next++ = program;
  while (*first)
    *next++ = *first++;
  memcpy(next, arguments + 1, count * sizeof *words);
  unsetenv(BUILD_VARIABLE);
  execv(program, words);
  fprintf(stderr, "cuport: error: %s: cannot run: %s\n", program, strerror(errno));
  _exit(127);
}

static void keep(char *buffer, size_t size, const char *variable) {
  const char *value = getenv(variable);
  snprintf(buffer, size, "%s", value ? value : "");
}

__attribute__((constructor)) static void start(int count, char **arguments) {
  char program[PATH_MAX] = "";
  if (count < 1 || readlink("/proc/self/exe", program, sizeof program - 1) <= 0)
    return;
  const char *name = basename(program);
  if (after(name, "cc1"))
    keep(copies, sizeof copies, COPIES_VARIABLE);
  keep(toolkit, sizeof toolkit, BUILD_VARIABLE);
  // A driver tells C from C++ by the name that it was called by.
  char *called = (char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
  if (*toolkit && strcmp(name, "nvcc") == 0)
    become(TOOLKIT_NVCC, (char *[]){NULL}, count, arguments);
  if (*toolkit && is_host_compiler(name))
    become(TOOLKIT_CUPORT, (char *[]){"build", HOST_COMPILER_OPTION, called, NULL}, count,
           arguments);
}
