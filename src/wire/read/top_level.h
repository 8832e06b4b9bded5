/* The top level of a request, where fields and the game's rules share one set of names. */
#ifndef EK_WIRE_READ_TOP_LEVEL_H
#define EK_WIRE_READ_TOP_LEVEL_H

#include "wire/read/fields/fields.h"
#include "wire/read/values/members.h"

typedef struct {
    const char *route;   /* its name, or NULL until a job's task is read */
    ek_field_set fields; /* those that the route uses */
    ek_task task;        /* any, on the route that describes a game */
    bool describes_game;
    bool is_job;
    ek_given slots[EK_FIELD_COUNT];
} ek_top_level;

/* The field's value, or NULL where it is absent or null. */
static inline const ek_value *ek_field_value(const ek_top_level *top, ek_field_id id) {
    return ek_is_given(top->slots[id].value) ? top->slots[id].value : NULL;
}

/* Fills the slots that can be told apart before the game is known: game, script, and a job's task. */
bool ek_sort_first_fields(ek_decoder *decoder, const ek_value *document, ek_top_level *top);

/* Fills the others, once the route and the game are known. Rules join the slot of `rules`. */
bool ek_sort_other_fields(ek_decoder *decoder, const ek_value *document, ek_top_level *top);

/* Whether the field has no effect on this request, given or not. */
bool ek_is_unused(const ek_top_level *top, ek_field_id id, const ek_request *request);

#endif
