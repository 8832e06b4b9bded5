#include "wire/spelling.h"

#include <string.h>

#include "base/text.h"
#include "wire/scalar.h"

/* Only a setup knows its sides. The request's own rules may be impossible until a row changes them, and then the
 * defaults stand in. */
static ek_setup *open_setup(const ek_decoder *decoder) {
    const ek_request *request = decoder->request;
    ek_error fault;
    ek_setup *setup = ek_setup_open(request->game, request->rules, decoder->budget, &fault);
    return setup != NULL ? setup : ek_setup_open(request->game, NULL, decoder->budget, decoder->error);
}

static bool learn_sides(ek_decoder *decoder) {
    if (decoder->side_names != NULL) return true;
    decoder->side_names = ek_decoder_alloc(decoder, &decoder->scratch, EK_MAX_SIDES, sizeof *decoder->side_names);
    if (decoder->side_names == NULL) return false;
    ek_setup *setup = open_setup(decoder);
    if (setup == NULL) return false;
    for (size_t i = 0; i < setup->side_count; i++)
        decoder->side_names[decoder->side_count++] = ek_arena_text(&decoder->request->arena, setup->outcomes[i]);
    ek_setup_free(setup);
    return true;
}

const char *ek_spell_side(ek_decoder *decoder, const char *typed) {
    if (!learn_sides(decoder)) return NULL;
    int side = ek_name_find(typed, decoder->side_names, decoder->side_count);
    return side >= 0 ? decoder->side_names[side] : ek_trim(&decoder->request->arena, typed);
}

/* The number stays as given: best:100 plays as best does, but its row should still say best:100. */
static const char *spell_name(ek_decoder *decoder, const char *typed) {
    const ek_game *game = decoder->request->game;
    ek_arena *scratch = &decoder->scratch;
    for (size_t i = 0; i < game->strategy_count; i++)
        if (strcmp(typed, game->strategies[i].name) == 0) return typed;
    for (size_t i = 0; i < game->strategy_count; i++)
        if (ek_name_matches(typed, game->strategies[i].name)) return game->strategies[i].name;
    size_t length = strcspn(typed, ":");
    const char *head = ek_arena_text_n(scratch, typed, length);
    for (ek_strategy_kind kind = 0; kind < EK_OWN; kind++) {
        const char *name =
            ek_strategy_name(game, &(ek_strategy){.kind = kind, .playouts = EK_DEFAULT_PLAYOUTS}, scratch);
        if (!ek_name_matches(head, name)) continue;
        return typed[length] == ':' ? ek_arena_format(scratch, "%s:%s", name, ek_trim(scratch, typed + length + 1))
                                    : name;
    }
    return typed;
}

const ek_value *ek_spell_strategy(ek_decoder *decoder, const ek_value *typed) {
    ek_arena *arena = &decoder->request->arena;
    if (typed == NULL) return NULL;
    ek_value *spelt = typed->kind == EK_TEXT ? ek_put_text(arena, NULL, NULL, spell_name(decoder, typed->text))
                                             : ek_put_object(arena, NULL, NULL);
    EK_EACH (entry, typed) {
        const char *side = ek_spell_side(decoder, entry->name);
        if (side == NULL) return NULL;
        ek_put_text(arena, spelt, side, spell_name(decoder, entry->text));
    }
    if (spelt == NULL) ek_fail_memory(decoder->error);
    return spelt;
}
