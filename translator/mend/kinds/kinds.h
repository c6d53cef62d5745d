// A mend is a function that makes edits, or none if the code is not of its kind. It need not be
// sure that the compiler will take them, but must be sure that they keep the meaning that nvcc
// gave.
#pragma once

#include "mend/proposal.h"

// one_pass.c
void relax_host_function(Proposal *proposal);
void relax_launcher(Proposal *proposal);
void hide_device_body(Proposal *proposal);
void compile_if_called(Proposal *proposal);

// spaces.c
void share_callee(Proposal *proposal);
void share_functor(Proposal *proposal);
void share_implicit(Proposal *proposal);
void stub_unevaluated(Proposal *proposal);
void stub_callee(Proposal *proposal);
void stub_addressed(Proposal *proposal);

// syntax.c
void add_template(Proposal *proposal);
void add_typename(Proposal *proposal);
void take_fix(Proposal *proposal);
void compare_with_null(Proposal *proposal);
void assign_after_declaring(Proposal *proposal);

// constants.c
void reach_through_type(Proposal *proposal);

// conversions.c
void cast_handle(Proposal *proposal);
void sign_char_members(Proposal *proposal);
void name_empty_value(Proposal *proposal);

// declarations.c
void hide_redeclaration(Proposal *proposal);
void prefer_own(Proposal *proposal);

// libraries.c
void make_operator_const(Proposal *proposal);
void make_parameter_const(Proposal *proposal);
void use_thrust_tuple(Proposal *proposal);
void pose_as_nvcc(Proposal *proposal);
void exclude_from_promotion(Proposal *proposal);
