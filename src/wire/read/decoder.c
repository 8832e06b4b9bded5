#include "wire/read/decoder.h"

/* A small request is never refused for memory, so that a full server can still say what is wrong with it. */
bool ek_decoder_check(ek_decoder *decoder, size_t more) {
    size_t held = decoder->scratch.size + (decoder->request != NULL ? decoder->request->arena.size : 0) + more;
    if (held > decoder->memory.held + EK_MIB &&
        !ek_account_charge(&decoder->memory, held - decoder->memory.held, decoder->error))
        return false;
    return ek_budget_check(decoder->budget, decoder->error);
}

void *ek_decoder_alloc(ek_decoder *decoder, ek_arena *arena, size_t count, size_t size) {
    void *room = ek_arena_alloc(arena, count == 0 ? 1 : count, size);
    if (room == NULL) ek_fail_memory(decoder->error);
    return room;
}

const ek_value *ek_made(ek_decoder *decoder, const ek_value *value) {
    if (value == NULL) ek_fail_memory(decoder->error);
    return value;
}

void ek_note_unused(ek_decoder *decoder, const char *name) {
    ek_request *request = decoder->request;
    if (decoder->unused == NULL) request->unused = decoder->unused = ek_put_list(&request->arena, NULL, NULL);
    ek_put_text(&request->arena, decoder->unused, NULL, name);
}

bool ek_is_repeated(const ek_decoder *decoder, const ek_value *value) {
    return value->kind == EK_LIST && ek_text_map_get(&decoder->repeated, value->first, "") != NULL;
}

bool ek_fail_twice(ek_decoder *decoder, const char *field) {
    return ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s is given twice. Give it once.", field);
}
