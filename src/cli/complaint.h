/* What goes to standard error: plain sentences, one a line, so that a CI log can be read and searched. */
#ifndef EK_CLI_COMPLAINT_H
#define EK_CLI_COMPLAINT_H

#include "base/error.h"

void ek_complain(const ek_error *error);

/* Says which figure of a reply broke which bound of `require`. */
void ek_complain_of_checks(const ek_value *reply);

#endif
