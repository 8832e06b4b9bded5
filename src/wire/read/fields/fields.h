/* The fields of a request, as one table: how each is spelt, read and explained. Tasks say which of them they use. */
#ifndef EK_WIRE_READ_FIELDS_FIELDS_H
#define EK_WIRE_READ_FIELDS_FIELDS_H

#include "wire/read/decoder.h"

/* When a game's rule of the same name takes a field's place at the top level. */
typedef enum {
    EK_ALWAYS_YIELDS,    /* right for any new field, which would otherwise break a script that has such a rule */
    EK_YIELDS_ELSEWHERE, /* on the routes that do not use the field */
    EK_NEVER_YIELDS
} ek_yielding;

typedef struct {
    const char *name;
    bool (*read)(ek_decoder *decoder, const ek_value *value); /* NULL where it is read along with another field */
    const char *help;                                         /* NULL to leave it out of a command's help */
    ek_yielding yielding;
    bool is_tolerated; /* a route that has no use for it checks it and lists it as unused, rather than refusing it */
} ek_field;

extern const ek_field ek_fields[EK_FIELD_COUNT];

static inline bool ek_has_field(ek_field_set fields, int id) { return (fields >> id & 1) != 0; }

#define EK_MAX_SEED ((UINT64_C(1) << 53) - 1)

#endif
