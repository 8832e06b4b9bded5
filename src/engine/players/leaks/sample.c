#include "engine/players/leaks/sample.h"

#include <string.h>

enum { MOST_GAMES = 60, MOST_TURNS = 600, MOST_BYTES = 1 << 20, SLIPS = 25 };

typedef struct {
    ek_match *match;
    ek_arena *arena;
    ek_turn_sample *sample;
    uint64_t max_turns, turns;
    ek_bytes state;
    uint64_t hashes[MOST_TURNS + 1];
} sampler;

static bool has_room(const sampler *self) { return self->turns < MOST_TURNS && self->arena->size < MOST_BYTES; }

static bool keep_state(sampler *self, ek_error *error) {
    ek_instance *instance = ek_match_instance(self->match);
    ek_turn_sample *sample = self->sample;
    self->state.size = 0;
    if (!instance->setup->game->save(instance, &self->state, error)) return false;
    if (self->state.failed) return ek_fail_memory(error);
    uint64_t hash = ek_text_hash((const char *)self->state.data, self->state.size);
    for (size_t i = 1; i < sample->count; i++)
        if (self->hashes[i] == hash) return true;
    uint8_t *copy = ek_arena_alloc(self->arena, self->state.size + 1, 1);
    if (copy == NULL) return ek_fail_memory(error);
    if (self->state.size > 0) memcpy(copy, self->state.data, self->state.size);
    self->hashes[sample->count] = hash;
    sample->turns[sample->count++] =
        (ek_sample_turn){{false, copy, self->state.size}, self->max_turns - ek_match_turns(self->match)};
    return true;
}

static bool play_game(sampler *self, uint64_t game, ek_error *error) {
    ek_ending ending;
    ek_step step = ek_match_begin(self->match, ek_game_seed(0, game), &ending, error);
    for (; step == EK_STEP_PLAYING && ek_match_turns(self->match) < self->max_turns && has_room(self); self->turns++)
        step = keep_state(self, error) ? ek_match_turn(self->match, &ending, error) : EK_STEP_FAILED;
    return step != EK_STEP_FAILED;
}

static void shuffle_turns(ek_turn_sample *sample) {
    ek_random random = ek_random_stream(0, EK_STREAM_RECHECK, 2);
    for (size_t last = sample->count - 1; last > 1; last--) {
        size_t other = 1 + ek_random_below(&random, last);
        ek_sample_turn turn = sample->turns[last];
        sample->turns[last] = sample->turns[other];
        sample->turns[other] = turn;
    }
}

/* Skilled sides slip now and then, since best play may steer clear of the very turns in which it would be spied on. */
static ek_lineup sample_lineup(const ek_lineup *lineup) {
    ek_lineup cheap = ek_lineup_with_stand_ins(lineup);
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        if (ek_player_of(&cheap.sides[side])->play != EK_PLAY_FIXED) cheap.sides[side].slips = SLIPS;
    return cheap;
}

bool ek_sample_turns(const ek_players *players, uint64_t max_turns, ek_arena *arena, ek_turn_sample *sample,
                     const ek_budget *budget, ek_error *error) {
    *sample = (ek_turn_sample){.turns = ek_arena_alloc(arena, MOST_TURNS + 1, sizeof *sample->turns), .count = 1};
    if (sample->turns == NULL) return ek_fail_memory(error);
    sample->turns[0] = (ek_sample_turn){{.in_begin = true}, max_turns};
    ek_lineup lineup = sample_lineup(players->lineup);
    ek_players cheap = *players;
    cheap.lineup = &lineup;
    sampler self = {.match = ek_match_new(&cheap, max_turns, budget, error),
                    .arena = arena,
                    .sample = sample,
                    .max_turns = max_turns};
    bool fine = self.match != NULL;
    for (uint64_t game = 0; fine && game < MOST_GAMES && has_room(&self); game++) {
        fine = play_game(&self, game, error);
        sample->game_turns = (double)self.turns / (double)(game + 1);
    }
    ek_match_free(self.match);
    ek_bytes_free(&self.state);
    shuffle_turns(sample);
    return fine;
}
