#include "engine/match.h"

#include <stdlib.h>

#include "engine/players/mcts/mcts.h"

struct ek_match {
    ek_oracle oracle;
    ek_players players;
    const ek_budget *budget;
    ek_instance *instance;
    ek_mcts *mcts;
    ek_bytes *words;
    ek_error *error; /* of the step in progress, for the oracle's own failures */
    uint64_t max_turns, seed, turns, steps;
    uint64_t decisions[EK_MAX_SIDES];
    ek_random dice, strategy;
    /* Searches and policies need to know where in a turn they are. Other strategies skip that bookkeeping. */
    bool keeps_moment, in_begin;
    ek_bytes state, answers;
};

enum { STEPS_BETWEEN_CHECKS = 64 };

static ek_answer record(ek_match *match, ek_answer answer) {
    if (match->keeps_moment) ek_bytes_add(&match->answers, &answer, sizeof answer);
    return answer;
}

static ek_random *random_of(ek_match *match, ek_stream stream) {
    return stream == EK_STREAM_DICE ? &match->dice : &match->strategy;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    ek_match *match = (ek_match *)oracle;
    return record(match, (ek_answer)ek_random_below(random_of(match, stream), faces));
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    ek_match *match = (ek_match *)oracle;
    return record(match, (ek_answer)ek_random_weighted(random_of(match, stream), weights, count));
}

static bool think(ek_match *match, size_t side, size_t options, size_t *pick) {
    const ek_players *players = &match->players;
    const ek_strategy *strategy = &players->lineup->sides[side];
    if (match->state.failed || match->answers.failed) return ek_fail_memory(match->error);
    ek_moment moment = {match->in_begin, match->state.data, match->state.size, (const ek_answer *)match->answers.data,
                        match->answers.size / sizeof(ek_answer)};
    if (strategy->kind == EK_MCTS) {
        uint64_t turns_left = match->max_turns > match->turns ? match->max_turns - match->turns : 1;
        ek_mcts_question question = {moment, side, options, strategy->playouts, turns_left};
        return ek_mcts_pick(match->mcts, &question, &match->strategy, pick, match->error);
    }
    if (players->expert != NULL)
        return players->setup->game->prover->expert_pick(players->expert, match->instance, side, pick, match->budget,
                                                         match->error);
    return ek_chain_pick(players->chain, match->instance, &moment, pick, match->error);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    size_t side = decision->side, options = decision->option_count;
    ek_match *match = (ek_match *)oracle;
    const ek_strategy *strategy = &match->players.lineup->sides[side];
    if (options > 1) match->decisions[side]++;
    if (strategy->kind == EK_OWN) return record(match, ek_answer_own(strategy->own));
    if (options == 1) return record(match, 0);
    bool slips = strategy->slips > 0 && ek_random_below(&match->strategy, 100) < strategy->slips;
    if (strategy->kind == EK_RANDOM || slips) return roll(oracle, EK_STREAM_STRATEGY, options);
    size_t pick = 0;
    return think(match, side, options, &pick) ? record(match, (ek_answer)pick) : EK_STOP;
}

static void say(ek_oracle *oracle, const char *text) {
    ek_bytes *words = ((ek_match *)oracle)->words;
    if (words->size > 0) ek_bytes_add_byte(words, ' ');
    ek_bytes_add_text(words, text);
}

ek_match *ek_match_new(const ek_players *players, uint64_t max_turns, const ek_budget *budget, ek_error *error) {
    ek_match *match = malloc(sizeof *match);
    if (match == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    const ek_setup *setup = players->setup;
    bool searches = ek_lineup_has(players->lineup, EK_MCTS);
    bool follows_policy = ek_lineup_has_policy(players->lineup);
    *match = (ek_match){
        .oracle = {roll, spin, choose, NULL},
        .players = *players,
        .budget = budget,
        .instance = setup->game->open_instance(setup, players->lineup, budget, error),
        .max_turns = max_turns,
        .keeps_moment = searches || (follows_policy && players->chain != NULL),
    };
    if (match->instance != NULL && searches) match->mcts = ek_mcts_new(setup, players->lineup, budget, error);
    if (match->instance != NULL && (!searches || match->mcts != NULL)) return match;
    ek_match_free(match);
    return NULL;
}

void ek_match_free(ek_match *match) {
    if (match == NULL) return;
    ek_mcts_free(match->mcts);
    if (match->instance != NULL) match->players.setup->game->close_instance(match->instance);
    ek_bytes_free(&match->state);
    ek_bytes_free(&match->answers);
    free(match);
}

void ek_match_listen(ek_match *match, ek_bytes *words) {
    match->words = words;
    match->oracle.say = say;
}

static ek_step step(ek_match *match, bool in_begin, ek_ending *ending, ek_error *error) {
    const ek_game *game = match->players.setup->game;
    if (match->steps++ % STEPS_BETWEEN_CHECKS == 0 && !ek_budget_check(match->budget, error)) return EK_STEP_FAILED;
    match->error = error;
    match->in_begin = in_begin;
    match->state.size = match->answers.size = 0;
    ek_step result = EK_STEP_FAILED;
    if (in_begin || !match->keeps_moment || game->save(match->instance, &match->state, error))
        result = (in_begin ? game->begin : game->turn)(match->instance, &match->oracle, ending, error);
    if (result == EK_STEP_PLAYING || result == EK_STEP_ENDED) return result;
    if (error->code == EK_BAD_SCRIPT) {
        error->has_seed = true;
        error->seed = match->seed;
    }
    return EK_STEP_FAILED;
}

static void reset(ek_match *match, uint64_t seed, uint64_t turns) {
    match->seed = seed;
    match->turns = turns;
    match->dice = ek_random_stream(seed, EK_STREAM_DICE, 0);
    match->strategy = ek_random_stream(seed, EK_STREAM_STRATEGY, 0);
    for (size_t side = 0; side < EK_MAX_SIDES; side++) match->decisions[side] = 0;
}

ek_step ek_match_begin(ek_match *match, uint64_t seed, ek_ending *ending, ek_error *error) {
    reset(match, seed, match->players.setup->turns_before);
    return step(match, true, ending, error);
}

ek_step ek_match_turn(ek_match *match, ek_ending *ending, ek_error *error) {
    ek_step result = step(match, false, ending, error);
    match->turns++;
    return result;
}

bool ek_match_resume(ek_match *match, uint64_t seed, const ek_bytes *state, uint64_t turns, ek_error *error) {
    reset(match, seed, turns);
    return match->players.setup->game->load(match->instance, state->data, state->size, error);
}

ek_step ek_match_finish(ek_match *match, ek_ending *ending, ek_error *error) {
    ek_step result = EK_STEP_PLAYING;
    while (result == EK_STEP_PLAYING && match->turns < match->max_turns) result = ek_match_turn(match, ending, error);
    return result;
}

ek_step ek_match_play(ek_match *match, uint64_t seed, ek_ending *ending, ek_error *error) {
    ek_step result = ek_match_begin(match, seed, ending, error);
    return result == EK_STEP_PLAYING ? ek_match_finish(match, ending, error) : result;
}

ek_instance *ek_match_instance(ek_match *match) { return match->instance; }

uint64_t ek_match_turns(const ek_match *match) { return match->turns; }

uint64_t ek_match_decisions(const ek_match *match, size_t side) { return match->decisions[side]; }

bool ek_match_play_block(const ek_players *players, const ek_block *block, ek_tally *tally, const ek_budget *budget,
                         ek_error *error) {
    ek_match *match = ek_match_new(players, block->max_turns, budget, error);
    bool fine = match != NULL;
    for (uint64_t played = 0; fine && played < block->games; played++) {
        ek_ending ending;
        ek_step result = ek_match_play(match, ek_game_seed(block->seed, block->first_game + played), &ending, error);
        if (result == EK_STEP_ENDED) ek_tally_add_game(tally, &ending, match->turns);
        if (result == EK_STEP_PLAYING) tally->unfinished++;
        fine = result != EK_STEP_FAILED;
        /* After 1, 2, 4, ... games, since reading the CPU clock costs as much as a short game. */
        if (fine && (played & (played + 1)) == 0)
            fine = ek_budget_pace(budget, (double)(played + 1) / (double)block->games, error);
    }
    ek_match_free(match);
    return fine;
}
