/* Text that is valid UTF-8. */
#ifndef EK_BASE_TEXT_UTF8_H
#define EK_BASE_TEXT_UTF8_H

#include <stdbool.h>
#include <stddef.h>

/* The length of the valid UTF-8 character at `text`, or 0. A NUL counts as invalid. */
size_t ek_utf8_character(const char *text, size_t left);
bool ek_utf8_valid(const char *text, size_t length);

/* Replaces each byte that is not part of a valid character with '?'. */
void ek_utf8_repair(char *text);

#endif
