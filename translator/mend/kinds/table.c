#include "mend/kinds/table.h"

#include "mend/kinds/kinds.h"
#include "mend/linking.h"

#define CALLS(callee, caller) "call to " callee " function from " caller " function"
#define REFERS(callee, caller) "^reference to " callee " \\w+ '.*' in " caller " function"
#define ON_DEVICE "__(?:device|global)__"
#define MIXED_HANDLES "(?:.*__hip_texture.*__hip_surface|.*__hip_surface.*__hip_texture)"
#define BOTH "__host__ __device__"

#define RELAXED "nvcc does not check a host function's calls in the device's pass, and clang does."
#define HIDDEN "nvcc does not compile device code in the host's pass, and clang checks its calls."
#define SHARED                                                                                     \
  "nvcc lets this function be used from the other side; clang wants it marked for both."
#define STUBBED "As with nvcc, the host gets a stand-in for this device function, which stops."
#define BY_TYPE "clang takes a static member as a constant only if it is reached through its type."
#define ONE_HANDLE "Texture and surface objects have one type in CUDA, and two in HIP."
#define SIGNED "The members of a vector of char are signed char in CUDA, and plain char in HIP."
#define POSED "This library marks its functions for the device only when it sees nvcc's macros."
#define PREFERRED "HIP declares this function too, and CUDA does not; the project's is preferred."

// Each pattern is a regular expression. A row applies once for each note that matches its `note`.
static const struct {
  const char *error, *note;
  void (*propose)(Proposal *proposal);
  const char *reason;
} rows[] = {
    {"", CALLS("__device__", "__host__"), relax_host_function, RELAXED},
    {REFERS("__device__", "__host__"), NULL, relax_host_function, RELAXED},
    {"", CALLS("__device__", "__host__"), relax_launcher, RELAXED},
    {REFERS("__device__", "__host__"), NULL, relax_launcher, RELAXED},
    {"", CALLS("__host__", "(" ON_DEVICE ")"), hide_device_body, HIDDEN},
    {REFERS("__host__", "(" ON_DEVICE ")"), NULL, hide_device_body, HIDDEN},
    {REFERS("__host__", BOTH), NULL, compile_if_called,
     "This function calls host code, so the device gets it only if a kernel calls it."},

    {"", CALLS("(__host__|__device__)", ".*"), share_callee, SHARED},
    {REFERS("(__host__|__device__)", ".*"), "declared here$", share_callee, SHARED},
    {REFERS("__device__", ".*"), "declared here$", stub_callee, STUBBED},
    {"", "no type named 'type' in 'std::(?:invoke_result|result_of)<(.*)>'", share_functor, SHARED},
    {"no type named 'type' in 'std::(?:invoke_result|result_of)<(.*)>'", NULL, share_functor,
     SHARED},
    {"", "substitution failure .*call to object of type '(.*?)'", share_functor, SHARED},
    {"", CALLS("(__host__|__device__)", ".*"), share_implicit, SHARED},
    {REFERS("(__host__|__device__)", ".*"), "declared here$", share_implicit, SHARED},
    {"", "inferred target collision", share_implicit, SHARED},
    {"", CALLS("__device__", "__host__"), stub_unevaluated, STUBBED},
    {HOST_TAKES_ADDRESS, NULL, stub_addressed, STUBBED},

    {"", CALLS("__host__", ".*"), pose_as_nvcc, POSED},
    {REFERS("__host__", ".*"), "declared here$", pose_as_nvcc, POSED},
    {"", "'this' argument has type 'const .* not marked const", make_operator_const,
     "ROCm's libraries call a functor as a constant, and this one changes nothing."},
    {"", "(?|expects an lvalue for (\\d)|: (\\d).. argument .* would lose const)",
     make_parameter_const, "ROCm's libraries pass a constant here, and the functor only reads it."},
    {"cuda::std::tuple", NULL, use_thrust_tuple,
     "NVIDIA's Thrust takes this tuple as its own, and ROCm's does not."},
    {"call to '__test' is ambiguous", "class '__hip::__numeric_type<(.*)>' requested",
     exclude_from_promotion, "clang's own overloads of the maths functions fail on this type."},

    {"'template' keyword.* '(?:.*::)?(\\w+)'", NULL, add_template,
     "A dependent template's name needs 'template' before it, which nvcc does not ask for."},
    {"missing 'typename'", NULL, add_typename,
     "A dependent type's name needs 'typename' before it, which nvcc does not ask for."},
    {"requires 'template<>'|^extra qualification on member", NULL, take_fix,
     "nvcc takes this form, and clang asks for the standard one."},
    {"^ordered comparison between pointer and zero", NULL, compare_with_null,
     "clang does not order a pointer and 0; a pointer is above 0 unless it is null."},
    {"^cannot jump from", "^jump bypasses variable initialization", assign_after_declaring,
     "clang lets no jump pass an initialised variable, so it is declared and then assigned."},

    {"", "invalid explicitly-specified argument", reach_through_type, BY_TYPE},
    {"constant expression|^variable.length array|^variable-sized object", NULL, reach_through_type,
     BY_TYPE},

    {"^(?:redeclaration|redefinition|conflicting types|functions that differ|static declaration|"
     "declaration of .* different|exception specification|typedef redefinition)|cannot overload",
     "^previous (?:declaration|definition)", hide_redeclaration,
     "HIP declares this built-in in its own way, and the project's declaration adds nothing."},
    {"^(?:redefinition|functions that differ|static declaration)|cannot overload",
     "^previous (?:declaration|definition)", prefer_own, PREFERRED},
    {"is ambiguous", "^candidate function", prefer_own, PREFERRED},

    {"", "^candidate" MIXED_HANDLES ".* for (\\d+).. argument", cast_handle, ONE_HANDLE},
    {"^(?:cannot initialize|incompatible pointer|assigning).*" MIXED_HANDLES, NULL, cast_handle,
     ONE_HANDLE},
    {"operator '=' is ambiguous .*'(__half2?)'\\)? and 'void'", NULL, name_empty_value,
     "HIP's halves can be assigned several types, so braces need the name of one."},
    {"is ambiguous|'signed char.*'char|'char.*'signed char", NULL, sign_char_members, SIGNED},
    {"", "no known conversion from '(?:const )?char.*signed char", sign_char_members, SIGNED},

    {"", NULL, hide_device_body, HIDDEN},
};

struct Patterns {
  GRegex *errors[G_N_ELEMENTS(rows)], *notes[G_N_ELEMENTS(rows)];
};

Patterns *patterns_new(void) {
  Patterns *patterns = g_new(Patterns, 1);
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    patterns->errors[i] = g_regex_new(rows[i].error, G_REGEX_RAW, 0, NULL);
    patterns->notes[i] = g_regex_new(rows[i].note ? rows[i].note : "", G_REGEX_RAW, 0, NULL);
  }
  return patterns;
}

void patterns_free(Patterns *patterns) {
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_regex_unref(patterns->errors[i]);
    g_regex_unref(patterns->notes[i]);
  }
  g_free(patterns);
}

// NULL if it does not match; else its first group, or `otherwise` if it has none.
static char *capture(const GRegex *regex, const char *text, const char *otherwise) {
  g_autoptr(GMatchInfo) found = NULL;
  if (!g_regex_match(regex, text, 0, &found))
    return NULL;
  return g_match_info_get_match_count(found) > 1 ? g_match_info_fetch(found, 1)
                                                 : g_strdup(otherwise);
}

static bool offer(size_t row, Proposal proposal, MendHandler handler, void *context) {
  proposal.mend = mend_new();
  proposal.reason = rows[row].reason;
  rows[row].propose(&proposal);
  if (proposal.mend->edits->len && !proposal.is_barred)
    return handler(&proposal, context);
  mend_free(proposal.mend);
  return false;
}

bool table_propose(const Patterns *patterns, Proposal proposal, MendHandler handler,
                   void *context) {
  const Note *head = error_head(proposal.error);
  for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
    g_autofree char *in_error = capture(patterns->errors[row], head->text, "");
    FOR_EACH (const Note, note, proposal.error->notes) {
      if (!in_error || (note == head) == (rows[row].note != NULL))
        continue;
      g_autofree char *name = capture(patterns->notes[row], note->text, in_error);
      proposal.note = note;
      proposal.name = name;
      if (name && offer(row, proposal, handler, context))
        return true;
    }
  }
  return false;
}
