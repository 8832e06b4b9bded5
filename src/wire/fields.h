/* The fields of a request, as one table: which routes take each, and how it is read. */
#ifndef EK_WIRE_FIELDS_H
#define EK_WIRE_FIELDS_H

#include "wire/decoder.h"

/* A route is a task, or this one, which describes a game. */
enum { EK_ROUTE_GAMES = EK_TASK_COUNT + 1 };

/* When a game's rule of the same name takes a field's place at the top level. */
typedef enum {
    EK_NEVER_YIELDS,
    EK_YIELDS_ELSEWHERE, /* on the routes that do not use the field */
    EK_ALWAYS_YIELDS     /* every field added from now on, or it would break a script that has such a rule */
} ek_yielding;

typedef struct {
    unsigned used_by;      /* a bit for each route */
    unsigned tolerated_by; /* routes that check it and list it as unused, so that one request can go to several */
    ek_yielding yielding;
    bool (*read)(ek_decoder *decoder, const ek_value *value); /* NULL where it is read along with another field */
} ek_field;

extern const char *const ek_field_names[EK_FIELD_COUNT];
extern const ek_field ek_fields[EK_FIELD_COUNT];

#define EK_MAX_SEED ((UINT64_C(1) << 53) - 1)

#endif
