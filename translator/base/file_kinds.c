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
  const char *rest = g_ascii_tolower(*name) == 'm' ? name + 1 : "";
  if (has_suffix_in(name, "c cc cpp cu h hpp py sh bat md log o"))
    return false;
  if (g_str_has_prefix(rest, "ake."))
    return has_suffix_in(name, "inc") || !has_source_suffix(name);
  return starts_name(rest, "akefile", "._-") || g_str_equal(name, "GNUmakefile") ||
         has_suffix_in(name, "mk make mak makefile");
}

// kernel.cu.in, config.h.cmake
static bool is_source_template(const char *name) {
  const char *dot = strrchr(name, '.');
  g_autofree char *stem = dot ? g_strndup(name, dot - name) : NULL;
  return has_suffix_in(name, "in cmake j2 jinja jinja2 tpl tmpl template mako") &&
         has_source_suffix(stem);
}

static bool is_runtime_part(const char *path, const char *name) {
  return in_list(name, "hip.cmake hip_targets.cmake find_cuda.cmake nvcc_steps.sh") &&
         strstr(path, "/cuport/");
}

static const char *base_name(const char *path) {
  return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

// Every file of a tree is asked, so there are no globs.
BuildFileKind build_file_kind(const char *path) {
  const char *name = base_name(path);
  // CMake writes its own folder afresh.
  if (is_runtime_part(path, name) || strstr(path, "/CMakeFiles/"))
    return BUILD_FILE_NONE;
  if (is_source_template(name))
    return BUILD_FILE_TEMPLATE;
  if (in_list(name, "CMakeLists.txt CMakeLists.txt.in") || g_str_has_suffix(name, ".cmake") ||
      g_str_has_suffix(name, ".cmake.in"))
    return BUILD_FILE_CMAKE;
  if (is_makefile(name) || g_str_has_suffix(name, ".mk.in") || has_suffix_in(name, "am"))
    return BUILD_FILE_MAKE;
  if (in_list(name, "configure.ac configure.in") || has_suffix_in(name, "m4"))
    return BUILD_FILE_AUTOCONF;
  if (in_list(name, "meson.build configure SConstruct SConscript BUILD BUILD.bazel build.rs "
                    "wscript xmake.lua premake5.lua"))
    return BUILD_FILE_OTHER;
  return has_suffix_in(name, "py")                              ? BUILD_FILE_PYTHON
         : has_suffix_in(name, "pyx pxd pxi")                   ? BUILD_FILE_CYTHON
         : has_suffix_in(name, "cuf f for f77 f90 f95 f03 f08") ? BUILD_FILE_FORTRAN
         : has_suffix_in(name, "sh bash")                       ? BUILD_FILE_SCRIPT
                                                                : BUILD_FILE_NONE;
}

bool is_build_file(const char *path) {
  BuildFileKind kind = build_file_kind(path);
  return kind == BUILD_FILE_PYTHON ? g_str_equal(base_name(path), "setup.py")
                                   : kind != BUILD_FILE_NONE && kind < BUILD_FILE_PYTHON;
}
