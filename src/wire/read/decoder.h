/* Decoding has two steps. The request's parts become one document of values as they were typed. Then each field's
 * reader takes what it knows to be meant, so text from a query and text in JSON are forgiven alike. */
#ifndef EK_WIRE_READ_DECODER_H
#define EK_WIRE_READ_DECODER_H

#include "base/value/search.h"
#include "wire/wire.h"

typedef struct {
    ek_arena scratch; /* the document, and whatever else is not needed once the request is made */
    const ek_wire_input *input;
    ek_request *request;
    ek_text_map repeated;    /* the lists that were made by repeating a name, by their first item */
    const char **rule_names; /* of the request's game */
    const char **side_names; /* NULL until a row names a side */
    size_t side_count;
    ek_value *rules;          /* the request's, while they grow */
    ek_value *portable_rules; /* as a job stores them: before `set`, and with a table's text in place of its values */
    ek_value *unused;         /* the request's, while it grows */
    ek_path_finder paths;
    ek_text_map table_facts;   /* see rule_path.c */
    const char *patched_table; /* one that `set` changed, though a preset gives it; or NULL */
    size_t list_items;         /* in all the rules' values so far */
    bool nests_dotted_keys;    /* in `variants`, they replace a table rather than being paths into it */
    bool has_dotted_paths;     /* one of them was read as a path */
    ek_format format;
    bool format_given;
    const ek_budget *budget;
    ek_account memory;
    ek_error *error;
} ek_decoder;

/* Checks the clock, cancellation, and the memory held with `more` bytes beside the arenas. Every loop over something
 * that a request can make long comes here. */
bool ek_decoder_check(ek_decoder *decoder, size_t more);

/* Zeroed room in `arena`, or NULL with the decoder's error filled. */
void *ek_decoder_alloc(ek_decoder *decoder, ek_arena *arena, size_t count, size_t size);

/* Passes on a value that has just been made. NULL fills the decoder's error. */
const ek_value *ek_made(ek_decoder *decoder, const ek_value *value);

/* Lists something that was given, and has no effect. */
void ek_note_unused(ek_decoder *decoder, const char *name);

/* Whether this list was made by repeating a name. Where no list belongs, that name is given twice. */
bool ek_is_repeated(const ek_decoder *decoder, const ek_value *value);
bool ek_fail_twice(ek_decoder *decoder, const char *field);

/* A null stands for the default, as if nothing were given. */
static inline bool ek_is_given(const ek_value *value) { return value != NULL && value->kind != EK_NULL; }

#endif
