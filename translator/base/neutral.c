#include "base/neutral.h"

static bool is_plain_path(const char *path) {
  return g_regex_match_simple("^(\\w[\\w.+-]*/)*\\w[\\w.+-]*\\z", path, G_REGEX_RAW, 0) &&
         !g_str_has_prefix(path, "cuport/");
}

Neutral *neutral_new(const char *prefix, const char *header, const char *guard, GError **error) {
  prefix = prefix ? prefix : "gpu";
  if (!is_identifier(prefix) || !g_ascii_islower(*prefix) || in_list(prefix, "cu cuda hip cuport"))
    return fail(error, "--prefix takes a lower-case word that no vendor uses, not '%s'", prefix),
           NULL;
  if (guard && (!is_identifier(guard) || g_str_has_prefix(guard, "__")))
    return fail(error, "--guard takes the name of a macro of your own, not '%s'", guard), NULL;
  if (header && !is_plain_path(header))
    return fail(error, "--header takes a plain path below the port's root, not '%s'", header), NULL;
  g_autofree char *upper = g_ascii_strup(prefix, -1);
  Neutral *neutral = g_new(Neutral, 1);
  *neutral = (Neutral){.prefix = g_strdup(prefix),
                       .guard = guard ? g_strdup(guard) : g_strconcat(upper, "_COMPILER", NULL),
                       .header = header ? g_strdup(header) : g_strconcat(prefix, "_port.h", NULL),
                       .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  return neutral;
}

void neutral_free(Neutral *neutral) {
  g_free(neutral->prefix);
  g_free(neutral->guard);
  g_free(neutral->header);
  g_free(neutral->root);
  g_hash_table_unref(neutral->taken);
  g_free(neutral);
}

static const char *settle(const Neutral *neutral, const char *wanted) {
  g_autoptr(GString) name = g_string_new(wanted);
  while (g_hash_table_contains(neutral->taken, name->str))
    g_string_append_c(name, '_');
  return g_intern_string(name->str);
}

typedef struct {
  const char *vendor;         // how the CUDA name starts
  const char *before, *after; // what stands around the prefix in its place
  const char *library;        // the only one that it holds for, or NULL
} Start;

// The first that fits counts.
static const Start starts[] = {
    {"cuda_", "", "_cuda_", NULL},  {"cuda", "", "", NULL},
    {"CUDA", "", "", NULL},         {"CU_", "", "_DRV_", NULL},
    {"cub", "", "cub", "cub"},      {"CUB", "", "CUB", "cub"},
    {"cu", "", "Drv", "driver"},    {"cu", "", "", NULL},
    {"CU", "", "", NULL},           {"make_cuda", "make_", "", NULL},
    {"make_cu", "make_", "", NULL}, {"nv", "", "", NULL},
    {"NV", "", "", NULL},           {"__", "", "_", NULL},
};

static const Start *start_of(const char *cuda, const char *library) {
  for (const Start *start = starts; start < starts + G_N_ELEMENTS(starts); start++)
    if (g_str_has_prefix(cuda, start->vendor) &&
        (!start->library || g_str_equal(start->library, library)))
      return start;
  return NULL;
}

const char *neutral_start(const Neutral *neutral, const char *cuda, const char *library) {
  const Start *start = start_of(cuda, library);
  g_autofree char *prefix = g_ascii_isupper(cuda[strspn(cuda, "_")])
                                ? g_ascii_strup(neutral->prefix, -1)
                                : g_strdup(neutral->prefix);
  g_autoptr(GString) name = g_string_new("");
  if (start)
    g_string_printf(name, "%s%s%s%s", start->before, prefix, start->after,
                    cuda + strlen(start->vendor));
  else if (strpbrk(cuda, "_:"))
    g_string_printf(name, "%s_%s", prefix, cuda);
  else
    g_string_printf(name, "%s%c%s", prefix, g_ascii_toupper(*cuda), cuda + 1);
  g_string_replace(name, "::", "_", 0);
  return g_intern_string(name->str);
}

const char *neutral_name(const Neutral *neutral, const char *cuda, const char *library) {
  return settle(neutral, neutral_start(neutral, cuda, library));
}

const char *neutral_macro(const Neutral *neutral, const char *tail) {
  g_autofree char *name = g_strconcat(neutral->prefix, "_", tail, NULL);
  g_autofree char *upper = g_ascii_strup(name, -1);
  return settle(neutral, g_strcanon(upper, G_CSET_A_2_Z G_CSET_DIGITS, '_'));
}

// cuda.h has nothing left once its vendor is gone, so it takes its library's name.
const char *neutral_include(const Neutral *neutral, const char *header, const char *library) {
  const char *rest = g_str_has_prefix(header, "cuda") ? header + strlen("cuda") : header;
  g_autofree char *tail = g_strconcat("include_", *rest == '.' ? library : "",
                                      rest + (*rest == '_' || *rest == '/'), NULL);
  return neutral_macro(neutral, tail);
}

const char *neutral_guard(const Neutral *neutral) { return settle(neutral, neutral->guard); }

bool neutral_concerns(const Neutral *neutral, const char *text, size_t size) {
  if (!neutral || size == 0)
    return false;
  g_autofree char *upper = g_ascii_strup(neutral->prefix, -1);
  return memmem(text, size, neutral->prefix, strlen(neutral->prefix)) ||
         memmem(text, size, upper, strlen(upper)) ||
         memmem(text, size, neutral->guard, strlen(neutral->guard));
}

static const char *last_name(const char *path) {
  return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

bool neutral_is_header(const Neutral *neutral, const char *included) {
  return neutral && g_str_equal(last_name(included), last_name(neutral->header));
}
