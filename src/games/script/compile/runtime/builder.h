/* A text that is being put together, with numbers spelt as Lua spells them. */
#ifndef EK_SCRIPT_COMPILE_BUILDER_H
#define EK_SCRIPT_COMPILE_BUILDER_H

#include <string.h>

#include "games/script/compile/runtime/machine.h"

enum { NUMBER_COST = 20 }; /* instructions that Lua charges for spelling one */

typedef struct {
    size_t length;
    char bytes[MACHINE_LONGEST_TEXT + TEXT_PADDING];
} builder;

/* An initialiser would clear all the bytes. */
static inline void builder_start(builder *out) {
    out->length = 0;
    out->bytes[0] = '\0';
}

/* Where `length` more bytes go. */
static inline char *builder_extend(machine *m, builder *out, size_t length) {
    if (RT_RARELY(length > MACHINE_LONGEST_TEXT - out->length)) machine_hand_back(m, REASON_TEXT);
    out->length += length;
    return out->bytes + out->length - length;
}

/* Of an interned text. Its padding lets a short piece be copied without a call. */
static inline void builder_add_piece(machine *m, builder *out, const char *bytes, size_t length) {
    char *place = builder_extend(m, out, length);
    if (length <= TEXT_PADDING)
        memcpy(place, bytes, TEXT_PADDING);
    else
        memcpy(place, bytes, length);
}

/* Hands back for anything but a number. */
void builder_add_number(machine *m, builder *out, rt_word value);

static inline void builder_add(machine *m, builder *out, rt_word value) {
    if (rt_has_tag(value, RT_TEXT)) {
        const ek_symbol *symbol = &text_of(&m->texts, value)->symbol;
        builder_add_piece(m, out, symbol->text, symbol->length);
    } else {
        builder_add_number(m, out, value);
    }
}

/* The commonest uses of string.format: %d, %s and %f, perhaps with a width. False for any other, which Lua must judge.
 */
bool builder_format(machine *m, builder *out, rt_pack arguments);

#endif
