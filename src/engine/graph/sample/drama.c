#include "engine/graph/drama.h"

#include <stdlib.h>

#include "engine/graph/sample/walk.h"

enum {
    NOBODY = EK_MAX_SIDES,
    SIDE_BITS = 8,
    STATE_SHIFT = 2 * SIDE_BITS,
    SIDE_MASK = (1 << SIDE_BITS) - 1,
    TURNS_PER_CHECK = 1 << 17,
    FEW_CHANGES = 64
};

/* Chances are good to this, so two that are closer count as equal. */
static const double slack = EK_EXACT_BOUND;

struct ek_drama_walk {
    const ek_walk_tables *tables;
    ek_account account;
    /* By a die's first face: its state, then a byte each for the side that is all but sure, and the favourite. */
    uint64_t *marks;
};

typedef struct {
    uint64_t lead_changes[FEW_CHANGES], comebacks[2], decided_at[EK_DECIDED_AT_PARTS + 1];
    uint64_t unchecked_turns;
} counts;

static uint64_t mark_of(const double *chances, size_t sides) {
    size_t leader = 0;
    bool alone = true;
    for (size_t side = 1; side < sides; side++)
        if (chances[side] > chances[leader]) leader = side;
    for (size_t side = 0; side < sides; side++)
        alone = alone && (side == leader || chances[side] < chances[leader] - slack);
    return (chances[leader] >= EK_DECIDED_CHANCE - slack ? leader : NOBODY) << SIDE_BITS | (alone ? leader : NOBODY);
}

ek_drama_walk *ek_drama_walk_new(const ek_chain *chain, const ek_budget *budget, ek_error *error) {
    const ek_walk_tables *tables = ek_chain_walk_tables(chain);
    ek_drama_walk *walk = malloc(sizeof *walk);
    if (walk == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *walk = (ek_drama_walk){tables, ek_account_open(budget, budget->limits.solve_bytes, "A profile"), NULL};
    size_t states = tables->state_count, sides = tables->setup->side_count;
    const ek_die *dice = tables->dice.of_state;
    walk->marks = ek_account_alloc(&walk->account, (dice[states - 1] >> EK_DIE_CODE_BITS) + 1, sizeof(uint64_t), error);
    if (walk->marks == NULL) {
        free(walk);
        return NULL;
    }
    for (size_t state = 0; state < states; state++)
        walk->marks[dice[state] >> EK_DIE_CODE_BITS] =
            state << STATE_SHIFT | mark_of(&tables->chances[state * sides], sides);
    return walk;
}

void ek_drama_walk_free(ek_drama_walk *walk) {
    if (walk == NULL) return;
    free(walk->marks);
    ek_account_close(&walk->account);
    free(walk);
}

static inline ek_die roll(const ek_walk_tables *tables, ek_die die, ek_random *random) {
    return ek_read_throw(ek_throw_die(tables->dice.faces, die, ek_random_next(random)));
}

typedef struct {
    uint64_t turns, lead_changes, sure_since;
    size_t favourite, sure;
    const double *start;
    double lowest[EK_MAX_SIDES];
    ek_die die;
} game_record;

/* Inlined, so that a constant `sides` unrolls. The bookkeeping has no branches, and hides behind the next roll. */
__attribute__((always_inline)) static inline game_record follow_game(const ek_drama_walk *walk, size_t sides,
                                                                     uint64_t most_turns, ek_random *stream) {
    const ek_walk_tables *tables = walk->tables;
    ek_random random = *stream;
    game_record game = {.favourite = NOBODY, .sure = NOBODY};
    for (size_t side = 0; side < sides; side++) game.lowest[side] = 1;
    game.die = roll(tables, tables->dice.beginning, &random);
    if (!ek_is_stop(game.die))
        game.start = &tables->chances[(walk->marks[game.die >> EK_DIE_CODE_BITS] >> STATE_SHIFT) * sides];
    for (; !ek_is_stop(game.die) && game.turns < most_turns; game.turns++) {
        uint64_t mark = walk->marks[game.die >> EK_DIE_CODE_BITS];
        game.die = roll(tables, game.die, &random);
        size_t leader = mark & SIDE_MASK, sure = mark >> SIDE_BITS & SIDE_MASK;
        leader = leader == NOBODY ? game.favourite : leader;
        game.lead_changes += (uint64_t)(leader != game.favourite) & (uint64_t)(game.favourite != NOBODY);
        game.favourite = leader;
        game.sure_since += (game.turns - game.sure_since) * (sure != game.sure);
        game.sure = sure;
        const double *chances = &tables->chances[(mark >> STATE_SHIFT) * sides];
        for (size_t side = 0; side < sides; side++)
            game.lowest[side] = chances[side] < game.lowest[side] ? chances[side] : game.lowest[side];
    }
    *stream = random;
    return game;
}

static void count_game(const ek_walk_tables *tables, game_record *game, counts *counted, ek_tally *tally) {
    counted->unchecked_turns += game->turns + 1;
    if (!ek_is_stop(game->die) || ek_stop_number(game->die) == 0) {
        tally->unfinished++;
        return;
    }
    size_t winner = ek_endings_outcome(tables->endings, ek_stop_number(game->die) - 1);
    tally->outcomes[winner]++;
    if (winner < tables->setup->side_count) {
        game->lead_changes += game->favourite != NOBODY && game->favourite != winner;
        counted->comebacks[game->start != NULL &&
                           game->lowest[winner] <= game->start[winner] * (EK_COMEBACK_SHARE + slack)]++;
        counted->decided_at[ek_decided_at_parts(game->sure == winner ? game->sure_since : game->turns, game->turns)]++;
    }
    if (game->lead_changes < FEW_CHANGES) {
        counted->lead_changes[game->lead_changes]++;
    } else {
        ek_tally_add_measure(tally, EK_LEAD_CHANGES, (int64_t)game->lead_changes, 1);
    }
}

static void add_counts(ek_tally *tally, const char *name, const uint64_t *games, size_t values) {
    for (size_t value = 0; value < values; value++)
        if (games[value] > 0) ek_tally_add_measure(tally, name, (int64_t)value, games[value]);
}

bool ek_drama_walk_play(const ek_drama_walk *walk, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                        ek_error *error) {
    const ek_setup *setup = walk->tables->setup;
    uint64_t most_turns = ek_turns_allowed(walk->tables, block);
    ek_random random = ek_random_stream(block->seed, EK_STREAM_DICE, block->first_game);
    counts counted = {0};
    for (uint64_t played = 0; played < block->games; played++) {
        game_record game = setup->side_count == 2 ? follow_game(walk, 2, most_turns, &random)
                                                  : follow_game(walk, setup->side_count, most_turns, &random);
        count_game(walk->tables, &game, &counted, tally);
        if (counted.unchecked_turns < TURNS_PER_CHECK) continue;
        counted.unchecked_turns = 0;
        if (!ek_budget_check(budget, error)) return false;
    }
    add_counts(tally, EK_LEAD_CHANGES, counted.lead_changes, EK_COUNT(counted.lead_changes));
    add_counts(tally, EK_COMEBACK, counted.comebacks, EK_COUNT(counted.comebacks));
    add_counts(tally, EK_DECIDED_AT, counted.decided_at, EK_COUNT(counted.decided_at));
    return true;
}
