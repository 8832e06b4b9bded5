/* multipart/form-data, which is how `curl -F script=@game.lua` sends a file. libmicrohttpd's post processor would lose
 * what users have: it needs a live connection and the Content-Type header, while a body is read here by its look, from
 * a file or a pipe too. */
#ifndef EK_WIRE_READ_SYNTAX_MULTIPART_H
#define EK_WIRE_READ_SYNTAX_MULTIPART_H

#include "base/error.h"

bool ek_is_multipart(const char *body, size_t size);

/* As ek_read_form. Each part has an encoding of its own. */
bool ek_read_multipart(const char *body, size_t size, ek_arena *arena, ek_value *pairs, ek_error *error);

#endif
