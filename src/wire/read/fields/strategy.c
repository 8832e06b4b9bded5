#include "wire/read/fields/strategy.h"

#include <string.h>

#include "base/text/text.h"
#include "engine/players/registry.h"
#include "wire/read/values/members.h"
#include "wire/read/values/scalar.h"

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
    const ek_player *player = ek_player_named(ek_arena_text_n(scratch, typed, length));
    if (player == NULL) return typed;
    return typed[length] == ':' ? ek_arena_format(scratch, "%s:%s", player->name, ek_trim(scratch, typed + length + 1))
                                : player->name;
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

static bool read_side_strategy(ek_decoder *decoder, const ek_value *sides, const ek_value *side, const char *field,
                               ek_value *lineup) {
    const char *name = ek_trim(&decoder->scratch, side->name);
    field = ek_join_field(&decoder->scratch, field, name);
    for (const ek_value *earlier = sides->first; earlier != side; earlier = earlier->next)
        if (strcmp(ek_trim(&decoder->scratch, earlier->name), name) == 0) return ek_fail_twice(decoder, field);
    if (!ek_is_given(side)) return true;
    const char *strategy = ek_read_name(decoder, side, field, "a strategy's name, such as \"best\"");
    if (strategy != NULL) ek_put_text(&decoder->request->arena, lineup, name, strategy);
    return strategy != NULL;
}

const ek_value *ek_read_strategy(ek_decoder *decoder, const ek_value *value, const char *field) {
    ek_arena *arena = &decoder->request->arena;
    if (value->kind != EK_OBJECT) {
        const char *name =
            ek_read_name(decoder, value, field, "a name such as \"best\", or an object of names by side");
        return name == NULL ? NULL : ek_made(decoder, ek_put_text(arena, NULL, NULL, name));
    }
    if (value->count > EK_MAX_SIDES + 1) {
        ek_fail(decoder->error, EK_BAD_REQUEST, field, "%s names %u sides, but a game has at most %d.", field,
                value->count, EK_MAX_SIDES);
        return NULL;
    }
    ek_value *lineup = ek_put_object(arena, NULL, NULL);
    EK_EACH (side, value)
        if (!read_side_strategy(decoder, value, side, field, lineup)) return NULL;
    return ek_made(decoder, lineup);
}

bool ek_read_ban(ek_decoder *decoder, const ek_value *value) {
    ek_arena *arena = &decoder->request->arena;
    if (value->kind != EK_OBJECT || value->count > EK_MAX_SIDES + 1)
        return ek_fail_value(decoder, value, "ban",
                             "an object of options by side, as in ban.SIDE=witch or {\"SIDE\": [\"witch\"]}");
    ek_value *ban = ek_put_object(arena, NULL, NULL);
    EK_EACH (side, value) {
        const char *name = ek_trim(arena, side->name), *field = ek_join_field(&decoder->scratch, "ban", name);
        if (!ek_is_given(side)) continue;
        EK_EACH (earlier, ban)
            if (strcmp(earlier->name, name) == 0) return ek_fail_twice(decoder, field);
        const ek_value *options = ek_read_names(decoder, side, field, "a list of options' names");
        if (options == NULL) return false;
        if (options->count == 0 && side->kind != EK_LIST)
            return ek_fail_value(decoder, side, field, "a list of options' names");
        if (options->count > 0) ek_put_alias(arena, ban, name, options);
    }
    if (ek_first(ban) != NULL) decoder->request->ban = ban;
    return true;
}
