/* What goes to standard error: plain sentences, one a line, so that a CI log can be read and searched. */
#ifndef EK_CLI_MESSAGES_H
#define EK_CLI_MESSAGES_H

#include "study/result.h"

void ek_print_error(const ek_error *error);

/* Says which figure of a reply broke which bound of `require`. */
void ek_print_unmet(const ek_result *result);

void ek_print_notice(const char *sentence);

#endif
