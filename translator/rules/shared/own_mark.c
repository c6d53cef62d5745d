#include "rules/shared/own_mark.h"

void mark_as_own(Changes *changes, const Signature *signature, const char *part) {
  need(changes, signature->name, part);
  if (!token_is(signature->end - 1, "CUPORT_OWN"))
    edit(changes, range_at(signature->end[-1].end), EDIT_ADAPTED, " CUPORT_OWN");
}
