/* The birthday paradox: among n independent draws from m states, about n^2 / 2m or more repeat an earlier one. Each
 * draw is a game's state late in its play. A small game repeats itself within a few hundred, so the test costs it
 * little. */
#include "engine/graph/explore/size.h"

#include <math.h>
#include <stdlib.h>

#include "base/value/flat.h"
#include "engine/match.h"

enum {
    DRAWS_SQUARED_PER_STATE = 110,
    MOST_REPEATS = 8, /* where 55 are due, so few have a chance of 3e-15 */
    GAMES_FOR_LENGTH = 16,
    GAMES_PER_DRAW = 4, /* at most, since a game that ends too soon gives none */
    FIXED_SEED = 1
};

typedef struct {
    ek_match *match;
    const ek_game *game;
    uint64_t games;
    ek_bytes state;
    uint64_t *hashes; /* open addressing; 0 is empty */
    size_t slots;
} sampler;

static ek_step play_until(sampler *s, uint64_t turns) {
    ek_ending ending;
    ek_error unused;
    ek_step step = ek_match_begin(s->match, ek_game_seed(FIXED_SEED, s->games++), &ending, &unused);
    while (step == EK_STEP_PLAYING && ek_match_turns(s->match) < turns)
        step = ek_match_turn(s->match, &ending, &unused);
    return step;
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The last turn but one of the median game; 0 on a fault, or if a game does not end. */
static uint64_t late_turn(sampler *s, uint64_t max_turns) {
    uint64_t lengths[GAMES_FOR_LENGTH];
    for (size_t i = 0; i < GAMES_FOR_LENGTH; i++) {
        if (play_until(s, max_turns) != EK_STEP_ENDED) return 0;
        lengths[i] = ek_match_turns(s->match);
    }
    qsort(lengths, GAMES_FOR_LENGTH, sizeof *lengths, ascending);
    return lengths[GAMES_FOR_LENGTH / 2] > 0 ? lengths[GAMES_FOR_LENGTH / 2] - 1 : 0;
}

/* A state that cannot be saved counts as seen. */
static bool is_new_state(sampler *s) {
    s->state.size = 0;
    if (!s->game->save(ek_match_instance(s->match), &s->state, &(ek_error){0}) || s->state.failed) return false;
    uint64_t hash = ek_text_hash((const char *)s->state.data, s->state.size) | 1;
    size_t slot = (hash >> 1) % s->slots;
    while (s->hashes[slot] != 0 && s->hashes[slot] != hash) slot = (slot + 1) % s->slots;
    if (s->hashes[slot] == hash) return false;
    s->hashes[slot] = hash;
    return true;
}

static bool nearly_all_differ(sampler *s, uint64_t turn, uint64_t draws) {
    for (uint64_t drawn = 0, repeats = 0; drawn < draws;) {
        ek_step step = play_until(s, turn);
        if (step == EK_STEP_FAILED || s->games > GAMES_PER_DRAW * draws) return false;
        if (step == EK_STEP_ENDED) continue;
        if (!is_new_state(s) && ++repeats > MOST_REPEATS) return false;
        drawn++;
    }
    return true;
}

bool ek_has_more_states(const ek_setup *setup, const ek_lineup *lineup, uint64_t states, uint64_t games,
                        const ek_budget *budget) {
    uint64_t draws = (uint64_t)ceil(sqrt(DRAWS_SQUARED_PER_STATE * (double)states)) + 1;
    if (draws > games / 10) return false;
    ek_budget forewarned = *budget;
    forewarned.repeats = (double)games / (double)draws;
    ek_lineup plain = ek_lineup_unprepared(lineup); /* the graph has every option of the other players */
    uint64_t max_turns = setup->game->max_turns;
    sampler s = {
        .match = ek_match_new(&(ek_players){.setup = setup, .lineup = &plain}, max_turns, &forewarned, &(ek_error){0}),
        .game = setup->game,
        .hashes = calloc(2 * draws, sizeof *s.hashes),
        .slots = 2 * draws};
    uint64_t turn = s.match != NULL && s.hashes != NULL ? late_turn(&s, max_turns) : 0;
    bool has_more = turn > 0 && nearly_all_differ(&s, turn, draws);
    ek_match_free(s.match);
    ek_bytes_free(&s.state);
    free(s.hashes);
    return has_more;
}
