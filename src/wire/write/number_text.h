/* Numbers as text without printf, which would take most of the time that a small request has. */
#ifndef EK_WIRE_WRITE_NUMBER_TEXT_H
#define EK_WIRE_WRITE_NUMBER_TEXT_H

#include <stdint.h>

enum { EK_NUMBER_ROOM = 40 };

/* Each needs EK_NUMBER_ROOM bytes at `out`, and gives the end of its text, where it puts no NUL. */
char *ek_write_integer(char *out, int64_t integer);

/* A finite real, just as "%.15g" gives it, save that zero has no sign. Fifteen digits keep 0.95 as it was typed. */
char *ek_write_real(char *out, double real);

/* With as many digits as it takes to read the same real back, and never as an integer. */
char *ek_write_exact_real(char *out, double real);

#endif
