#include "engine/players/lineup.h"

#include <stdio.h>

#include "base/text/text.h"
#include "engine/players/player.h"

static bool resolve_side(const ek_setup *setup, const ek_value *entry, const char *field, unsigned *named,
                         ek_lineup *lineup, ek_error *error) {
    int side = ek_name_find(entry->name, setup->outcomes, setup->side_count);
    if (side < 0) {
        ek_fail(error, EK_BAD_REQUEST, field, "This game has no side \"%.80s\".", entry->name);
        return ek_suggest_name(error, entry->name, setup->outcomes, setup->side_count);
    }
    if (*named >> side & 1)
        return ek_fail(error, EK_BAD_REQUEST, field, "The strategy of %s is given twice.", setup->outcomes[side]);
    *named |= 1U << side;
    if (!ek_strategy_parse(setup->game, entry, field, &lineup->sides[side], error)) return false;
    if (!(setup->choosers >> side & 1) && !ek_strategy_is_random(&lineup->sides[side]))
        return ek_fail(error, EK_BAD_REQUEST, field,
                       "The side \"%s\" never makes a choice in this game, so it takes no strategy. Leave it out.",
                       setup->outcomes[side]);
    return true;
}

bool ek_lineup_resolve(const ek_setup *setup, const ek_value *choice, const char *field, ek_lineup *lineup,
                       ek_error *error) {
    *lineup = (ek_lineup){0};
    if (choice == NULL || choice->kind == EK_NULL) return true;
    ek_strategy others = {0};
    unsigned named = 0;
    if (choice->kind != EK_OBJECT && !ek_strategy_parse(setup->game, choice, field, &others, error)) return false;
    EK_EACH (entry, choice) {
        char side_field[sizeof error->field];
        snprintf(side_field, sizeof side_field, "%s.%s", field, entry->name);
        if (entry->kind == EK_NULL) continue;
        bool resolved = ek_name_matches(entry->name, "*")
                            ? ek_strategy_parse(setup->game, entry, side_field, &others, error)
                            : resolve_side(setup, entry, side_field, &named, lineup, error);
        if (!resolved) return false;
    }
    for (size_t side = 0; side < setup->side_count; side++)
        if ((setup->choosers & ~named) >> side & 1) lineup->sides[side] = others;
    return true;
}

static const ek_player *first_that_plays(const ek_lineup *lineup, ek_play_kind play) {
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (ek_player_of(&lineup->sides[side])->play == play) return ek_player_of(&lineup->sides[side]);
    return NULL;
}

bool ek_lineup_has_policy(const ek_lineup *lineup) { return first_that_plays(lineup, EK_PLAY_OPTIMAL) != NULL; }

const ek_player *ek_lineup_sampler(const ek_lineup *lineup) { return first_that_plays(lineup, EK_PLAY_SAMPLED); }

const ek_player *ek_lineup_slow_player(const ek_lineup *lineup) {
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (ek_player_of(&lineup->sides[side])->stand_in != NULL) return ek_player_of(&lineup->sides[side]);
    return NULL;
}

ek_lineup ek_lineup_with_stand_ins(const ek_lineup *lineup) {
    ek_lineup cheap = *lineup;
    for (size_t side = 0; side < EK_MAX_SIDES; side++) {
        const ek_player *stand_in = ek_player_of(&lineup->sides[side])->stand_in;
        if (stand_in != NULL) cheap.sides[side] = ek_strategy_of(stand_in);
    }
    return cheap;
}

ek_lineup ek_lineup_unprepared(const ek_lineup *lineup) {
    ek_lineup plain = *lineup;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (!ek_strategy_is_own(&plain.sides[side])) plain.sides[side] = (ek_strategy){0};
    return plain;
}

bool ek_lineup_is_random(const ek_lineup *lineup) {
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (!ek_strategy_is_random(&lineup->sides[side])) return false;
    return true;
}

size_t ek_lineup_replicas(const ek_lineup *lineup) {
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (ek_player_of(&lineup->sides[side])->replicas > 0) return ek_player_of(&lineup->sides[side])->replicas;
    return 1;
}

const ek_player *ek_lineup_player(const ek_setup *setup, const ek_lineup *lineup, size_t side) {
    const ek_player *player = ek_player_of(&lineup->sides[side]);
    return player->delegate != NULL ? player->delegate(setup, lineup) : player;
}

bool ek_lineup_needs_graph(const ek_setup *setup, const ek_lineup *lineup) {
    for (size_t side = 0; side < setup->side_count && !setup->choiceless; side++)
        if (ek_lineup_player(setup, lineup, side)->needs_graph) return true;
    return false;
}

int ek_lineup_ambition(const ek_setup *setup, const ek_lineup *lineup, size_t side) {
    const ek_player *player = ek_player_of(&lineup->sides[side]);
    return player->play == EK_PLAY_SAMPLED && setup->side_count != 2 ? 0 : player->ambition;
}

int ek_objective_sign(const ek_objective *objective, size_t side) {
    return objective->minimise == (side == 0) ? -1 : 1;
}

double ek_lineup_choice_cost(const ek_lineup *lineup, size_t side, double game_turns) {
    const ek_player *player = ek_player_of(&lineup->sides[side]);
    return player->choice_cost != NULL ? player->choice_cost(&lineup->sides[side], game_turns) : 0;
}

static bool plays_an_earlier_side(const ek_lineup *lineup, size_t side) {
    for (size_t earlier = 0; earlier < side; earlier++)
        if (ek_player_of(&lineup->sides[earlier]) == ek_player_of(&lineup->sides[side])) return true;
    return false;
}

void ek_lineup_describe(const ek_setup *setup, const ek_lineup *lineup, ek_bytes *words) {
    if (!ek_lineup_has_policy(lineup)) return;
    for (size_t side = 0; side < setup->side_count; side++) {
        const ek_player *player = ek_player_of(&lineup->sides[side]);
        if (player->play != EK_PLAY_SAMPLED || plays_an_earlier_side(lineup, side)) continue;
        ek_bytes_format(words, " In planning, %s is taken to play %s.", player->name,
                        ek_lineup_ambition(setup, lineup, side) > 0 ? "best" : "random");
    }
}
