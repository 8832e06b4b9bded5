/* What may make an answer misleading. A sound game has none, so that people read them. */
#ifndef EK_WARNINGS_H
#define EK_WARNINGS_H

#include "base/value/value.h"

typedef struct ek_warning {
    const char *code;   /* such as "sees-roll" */
    const char *detail; /* whole sentences that name the side or rule, and the remedy */
    struct ek_warning *next;
} ek_warning;

/* In the order added, each once. All zeros is empty, and a failure is sticky in `arena.failed`. */
typedef struct {
    ek_warning *first;
    ek_arena arena;
} ek_warnings;

void ek_warn(ek_warnings *warnings, const char *code, const char *format, ...) __attribute__((format(printf, 3, 4)));
void ek_warnings_merge(ek_warnings *into, const ek_warnings *from);
bool ek_warnings_have(const ek_warnings *warnings, const char *code);

/* The warnings that these EK_NOTICE_ bits call for by themselves. */
void ek_warn_of_notices(ek_warnings *warnings, unsigned notices);

/* Puts `warnings`, a list of {code, detail}, unless there are none. A failure of `warnings` passes to `arena`. */
void ek_put_warnings(ek_arena *arena, ek_value *parent, const ek_warnings *warnings);

/* Unpacking adds to `warnings`, and is safe on any bytes. */
void ek_warnings_pack(const ek_warnings *warnings, ek_bytes *out);
bool ek_warnings_unpack(ek_reader *reader, ek_warnings *warnings);

void ek_warnings_free(ek_warnings *warnings); /* leaves it empty */

#endif
