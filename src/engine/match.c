#include "engine/match.h"

#include <stdlib.h>

#include "engine/handful/handful.h"
#include "engine/players/agents.h"

struct ek_match {
    ek_oracle oracle;
    ek_players players;
    const ek_budget *budget;
    ek_instance *instance;
    ek_agents agents;
    ek_bytes *words;
    unsigned narrated_sides; /* a bit for each whose choices the match itself tells */
    ek_flat option;
    ek_error *error; /* of the step in progress, for the oracle's own failures */
    uint64_t max_turns, seed, turns, steps, rolls;
    size_t replica;
    uint64_t decisions[EK_MAX_SIDES];
    unsigned random_sides, own_sides; /* a bit for each */
    ek_counters counters;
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

static ek_answer record_roll(ek_match *match, ek_stream stream, uint64_t faces, uint64_t result) {
    if (match->agents.observe && stream == EK_STREAM_DICE) ek_agents_see_roll(&match->agents, faces, result);
    return record(match, (ek_answer)result);
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    ek_match *match = (ek_match *)oracle;
    match->rolls += stream == EK_STREAM_DICE && faces > 1;
    return record_roll(match, stream, faces, ek_random_below(random_of(match, stream), faces));
}

static size_t count_possible(const uint64_t *weights, uint64_t count) {
    size_t possible = 0;
    for (size_t i = 0; i < count && possible < 2; i++) possible += weights == NULL || weights[i] > 0;
    return possible;
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    ek_match *match = (ek_match *)oracle;
    match->rolls += stream == EK_STREAM_DICE && count_possible(weights, count) > 1;
    return record_roll(match, stream, 0, ek_random_weighted(random_of(match, stream), weights, count));
}

static bool has_several_results(const ek_handful *handful) {
    if (handful->count == 0 || count_possible(handful->weights, handful->kinds) < 2) return false;
    if (handful->kind == EK_DEAL) {
        uint64_t cards = 0;
        for (size_t kind = 0; kind < handful->kinds; kind++) cards += handful->weights[kind];
        return cards > handful->count;
    }
    for (size_t face = 1; handful->values != NULL && face < handful->kinds; face++)
        if (handful->values[face] != handful->values[0]) return true;
    return handful->values == NULL;
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    ek_match *match = (ek_match *)oracle;
    match->rolls += stream == EK_STREAM_DICE && has_several_results(handful);
    ek_handful_draw(handful, random_of(match, stream), result);
    for (size_t i = 0; i < ek_handful_width(handful); i++) record_roll(match, stream, 0, (uint64_t)result[i]);
    return true;
}

static ek_count_result count(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    return ek_counters_add(&((ek_match *)oracle)->counters, name, amount);
}

static bool ask_agent(ek_match *match, const ek_decision *decision, size_t *pick) {
    if (match->state.failed || match->answers.failed) return ek_fail_memory(match->error);
    ek_choice choice = {
        .decision = decision,
        .strategy = &match->players.lineup->sides[decision->side],
        .instance = match->instance,
        .moment = {match->in_begin, match->state.data, match->state.size, (const ek_answer *)match->answers.data,
                   match->answers.size / sizeof(ek_answer)},
        .turns_left = match->max_turns > match->turns ? match->max_turns - match->turns : 1,
        .random = &match->strategy,
        .budget = match->budget,
    };
    const ek_agent *agent = match->agents.of_side[decision->side];
    if (agent != NULL) return agent->type->choose(agent->state, &choice, pick, match->error);
    return ek_fail(match->error, EK_INTERNAL, NULL, "A player was not prepared for this game.");
}

static void say(ek_oracle *oracle, const char *text) {
    ek_bytes *words = ((ek_match *)oracle)->words;
    if (words->size > 0) ek_bytes_add_byte(words, ' ');
    ek_bytes_add_text(words, text);
}

static bool narrate(ek_match *match, const ek_decision *decision, size_t option) {
    say(&match->oracle, match->players.setup->outcomes[decision->side]);
    ek_bytes_add_text(match->words, " chose ");
    bool named = ek_decision_option_name(decision, option, &match->option, match->words, match->error);
    ek_bytes_add_byte(match->words, '.');
    return named;
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    ek_match *match = (ek_match *)oracle;
    if (match->narrated_sides >> decision->side & 1 && !narrate(match, decision, option)) return EK_STOP;
    return ek_agents_see_choice(&match->agents, decision, option, match->error) ? (ek_answer)option : EK_STOP;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    ek_match *match = (ek_match *)oracle;
    size_t side = decision->side, pick = 0;
    const ek_strategy *strategy = &match->players.lineup->sides[side];
    if (decision->option_count > 1) match->decisions[side]++;
    if (match->own_sides >> side & 1) return record(match, ek_answer_own(strategy->own));
    if (decision->option_count > 1) {
        bool slips = strategy->slips > 0 && ek_random_below(&match->strategy, 100) < strategy->slips;
        if (slips || match->random_sides >> side & 1) {
            pick = ek_random_below(&match->strategy, decision->option_count);
        } else if (!ask_agent(match, decision, &pick)) {
            return EK_STOP;
        }
    }
    return record(match, oracle->confirm != NULL ? confirm(oracle, decision, pick) : (ek_answer)pick);
}

static bool open_match(ek_match *match, ek_error *error) {
    const ek_setup *setup = match->players.setup;
    const ek_lineup *lineup = match->players.lineup;
    for (size_t side = 0; side < setup->side_count; side++) {
        match->random_sides |= (unsigned)ek_strategy_is_random(&lineup->sides[side]) << side;
        match->own_sides |= (unsigned)ek_strategy_is_own(&lineup->sides[side]) << side;
    }
    match->instance = setup->game->open_instance(setup, lineup, match->budget, error);
    if (match->instance == NULL ||
        !ek_agents_open(&match->agents, setup, lineup, match->players.prepared, match->budget, error))
        return false;
    match->keeps_moment = match->agents.need_moment;
    if (match->agents.observe) match->oracle.confirm = confirm;
    return true;
}

ek_match *ek_match_new(const ek_players *players, uint64_t max_turns, const ek_budget *budget, ek_error *error) {
    ek_match *match = malloc(sizeof *match);
    if (match == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *match =
        (ek_match){.oracle = {.roll = roll, .spin = spin, .choose = choose, .handful = draw_handful, .count = count},
                   .players = *players,
                   .budget = budget,
                   .max_turns = max_turns};
    if (open_match(match, error)) return match;
    ek_match_free(match);
    return NULL;
}

void ek_match_free(ek_match *match) {
    if (match == NULL) return;
    ek_agents_close(&match->agents);
    if (match->instance != NULL) match->players.setup->game->close_instance(match->instance);
    ek_counters_free(&match->counters);
    ek_flat_free(&match->option);
    ek_bytes_free(&match->state);
    ek_bytes_free(&match->answers);
    free(match);
}

void ek_match_listen(ek_match *match, ek_bytes *words) {
    match->words = words;
    match->oracle.say = say;
}

void ek_match_listen_as(ek_match *match, ek_bytes *words, size_t side) {
    match->words = words;
    match->narrated_sides = 1U << side;
    match->oracle.confirm = confirm;
}

void ek_match_observe(ek_match *match, const ek_agent_type *type, void *observer) {
    ek_agents_add_observer(&match->agents, type, observer);
    match->oracle.confirm = confirm;
}

void ek_match_use_replica(ek_match *match, size_t replica) { match->replica = replica; }

static ek_step conclude_step(const ek_match *match, ek_step result, ek_error *error) {
    if (result == EK_STEP_PLAYING || result == EK_STEP_ENDED) return result;
    if (error->code == EK_BAD_SCRIPT) {
        error->has_seed = true;
        error->seed = match->seed;
    }
    return EK_STEP_FAILED;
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
    if (result == EK_STEP_PLAYING && match->agents.observe &&
        !ek_agents_see_turn(&match->agents, match->instance, error))
        result = EK_STEP_FAILED;
    return conclude_step(match, result, error);
}

static void reset(ek_match *match, uint64_t seed, uint64_t turns) {
    match->seed = seed;
    match->turns = turns;
    match->rolls = 0;
    match->dice = ek_random_stream(seed, EK_STREAM_DICE, 0);
    match->strategy = ek_random_stream(seed, EK_STREAM_STRATEGY, 0);
    ek_counters_clear(&match->counters);
    for (size_t side = 0; side < EK_MAX_SIDES; side++) match->decisions[side] = 0;
}

ek_step ek_match_begin(ek_match *match, uint64_t seed, ek_ending *ending, ek_error *error) {
    reset(match, seed, match->players.setup->turns_before);
    return ek_agents_start_game(&match->agents, match->replica, false, error) ? step(match, true, ending, error)
                                                                              : EK_STEP_FAILED;
}

ek_step ek_match_turn(ek_match *match, ek_ending *ending, ek_error *error) {
    ek_step result = step(match, false, ending, error);
    match->turns++;
    return result;
}

bool ek_match_resume(ek_match *match, uint64_t seed, const ek_bytes *state, uint64_t turns, ek_error *error) {
    reset(match, seed, turns);
    return ek_agents_start_game(&match->agents, match->replica, true, error) &&
           match->players.setup->game->load(match->instance, state->data, state->size, error);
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

const ek_counters *ek_match_counters(const ek_match *match) { return &match->counters; }

uint64_t ek_match_turns(const ek_match *match) { return match->turns; }

uint64_t ek_match_rolls(const ek_match *match) { return match->rolls; }

uint64_t ek_match_decisions(const ek_match *match, size_t side) { return match->decisions[side]; }

/* As ek_match_play, by the game's own loop where it has one. That counts no decisions or rolls. */
static ek_step play_uncounted(ek_match *match, uint64_t seed, ek_ending *ending, ek_error *error) {
    const ek_setup *setup = match->players.setup;
    bool is_plain = (match->random_sides | match->own_sides) == (1U << setup->side_count) - 1;
    if (!is_plain || setup->game->finish == NULL) return ek_match_play(match, seed, ending, error);
    ek_step result = ek_match_begin(match, seed, ending, error);
    if (result != EK_STEP_PLAYING || match->turns >= match->max_turns) return result;
    ek_plain_play play = {&match->dice, &match->strategy, match->turns, match->max_turns};
    result = setup->game->finish(match->instance, &match->oracle, &play, ending, error);
    match->turns = play.turns;
    return conclude_step(match, result, error);
}

bool ek_match_play_block(const ek_players *players, const ek_block *block, ek_tally *tallies, const ek_budget *budget,
                         ek_error *error) {
    ek_match *match = ek_match_new(players, block->max_turns, budget, error);
    size_t replicas = ek_lineup_replicas(players->lineup);
    bool fine = match != NULL, is_steady = !ek_is_being_compiled(players->setup);
    for (uint64_t played = 0; fine && played < block->games; played++) {
        ek_match_use_replica(match, (block->first_game + played) % replicas);
        ek_tally *tally = &tallies[match->replica];
        ek_ending ending;
        ek_step result = play_uncounted(match, ek_game_seed(block->seed, block->first_game + played), &ending, error);
        if (result == EK_STEP_ENDED) ek_tally_add_counted_game(tally, &ending, match->turns, &match->counters);
        if (result == EK_STEP_PLAYING) tally->unfinished++;
        tally->notices |= match->instance->notices;
        fine = result != EK_STEP_FAILED;
        /* After 1, 2, 4, ... games, since reading the CPU clock costs as much as a short game. */
        if (fine && is_steady && (played & (played + 1)) == 0)
            fine = ek_budget_pace(budget, (double)(played + 1) / (double)block->games, error);
    }
    ek_match_free(match);
    return fine;
}
