#include "base/file_kinds.h"

bool has_suffix_in(const char *path, const char *suffixes) {
  const char *dot = strrchr(path, '.');
  if (!dot)
    return false;
  g_autofree char *suffix = g_ascii_strdown(dot + 1, -1);
  return in_list(suffix, suffixes);
}

bool has_source_suffix(const char *path) {
  return has_suffix_in(path,
                       "cu cuh cuhpp cuinc cuinl hip c cc cp cpp cxx c++ cppm ixx h hh hp hpp "
                       "hxx h++ inl inc ipp icc tpp tcc txx");
}

static bool starts_name(const char *name, const char *start, const char *next) {
  return g_str_has_prefix(name, start) && strchr(next, name[strlen(start)]);
}

static bool is_makefile(const char *name) {
  if (g_ascii_tolower(*name) == 'm' &&
      (starts_name(name + 1, "akefile", "._-") || g_str_has_prefix(name + 1, "ake.")))
    return !has_suffix_in(name, "c cc cpp cu h hpp py sh bat md log o");
  return g_str_equal(name, "GNUmakefile") || has_suffix_in(name, "mk make mak makefile");
}

// Every file of a tree is asked, so there are no globs.
BuildFileKind build_file_kind(const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  if (g_str_has_suffix(path, "/cuport/hip.cmake"))
    return BUILD_FILE_NONE;
  if (g_str_equal(name, "CMakeLists.txt") || g_str_has_suffix(name, ".cmake"))
    return BUILD_FILE_CMAKE;
  if (is_makefile(name))
    return BUILD_FILE_MAKE;
  return in_list(name, "meson.build configure.ac SConstruct SConscript setup.py BUILD BUILD.bazel")
             ? BUILD_FILE_OTHER
             : BUILD_FILE_NONE;
}
