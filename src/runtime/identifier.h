#ifndef EK_RUNTIME_IDENTIFIER_H
#define EK_RUNTIME_IDENTIFIER_H

#include "base/error.h"

/* Writes `length` hexadecimal digits that nobody can guess, at most 256, and a NUL. */
bool ek_random_identifier(char *place, size_t length, ek_error *error);

#endif
