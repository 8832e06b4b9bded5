/* Decoding has two steps. The request's parts become one document of values as they were typed. Then each field's
 * reader takes what it knows to be meant, so text from a query and text in JSON are forgiven alike. */
#ifndef EK_WIRE_READ_DECODER_H
#define EK_WIRE_READ_DECODER_H

#include "wire/wire.h"

typedef struct {
    ek_arena scratch; /* the document, and whatever else is not needed once the request is made */
    ek_request *request;
    const char **rule_names; /* of the request's game */
    const char **side_names; /* NULL until a row names a side */
    size_t side_count;
    size_t list_items; /* in all the rules' values so far */
    ek_format format;
    bool format_given;
    const ek_budget *budget;
    ek_error *error;
} ek_decoder;

/* Zeroed room in `arena`, or NULL with the decoder's error filled. */
static inline void *ek_decoder_alloc(ek_decoder *decoder, ek_arena *arena, size_t count, size_t size) {
    void *room = ek_arena_alloc(arena, count == 0 ? 1 : count, size);
    if (room == NULL) ek_fail_memory(decoder->error);
    return room;
}

/* Passes on a value that has just been made. NULL fills the decoder's error. */
static inline const ek_value *ek_made(ek_decoder *decoder, const ek_value *value) {
    if (value == NULL) ek_fail_memory(decoder->error);
    return value;
}

/* A null stands for the default, as if nothing were given. */
static inline bool ek_is_given(const ek_value *value) { return value != NULL && value->kind != EK_NULL; }

#endif
