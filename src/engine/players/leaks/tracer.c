#include "engine/players/leaks/tracer.h"

#include <stdlib.h>
#include <string.h>

#include "base/value/flat_forms.h"
#include "engine/handful/handful.h"
#include "engine/players/agents.h"
#include "engine/players/leaks/unordered.h"

enum { NODES_PER_TURN = 256, BYTES_PER_TURN = 1024 };

typedef struct {
    const ek_turn_plan *plan;
    const ek_query *query; /* or NULL */
    ek_trace *trace;
    size_t events, choices[EK_MAX_SIDES], draws[EK_BY_DICE + 1];
    unsigned sources; /* a bit for each that has had an event */
    size_t own_side;  /* whose own strategy ran last */
    uint64_t shuffle_rolls_left, history, shown[EK_MAX_SIDES], unordered[EK_MAX_SIDES];
    int64_t counted;
    size_t pick;
    bool answered; /* the query */
} turn_record;

struct ek_tracer {
    ek_oracle oracle;
    ek_players players;
    unsigned skilled;
    const ek_budget *budget;
    ek_error *error;
    ek_instance *instance;
    ek_agents agents;
    ek_flat flat;
    ek_bytes answers;
    uint64_t work;
    ek_event unrecorded;
    turn_record turn;
};

/* Starts an event, and gives the stream for its answer. */
static ek_event *add_event(ek_tracer *tracer, ek_event event, ek_random *random) {
    turn_record *turn = &tracer->turn;
    const ek_turn_plan *plan = turn->plan;
    bool by_dice = event.source == EK_BY_DICE;
    bool changed = plan->changed_event == turn->events++ || (plan->changed_event == EK_ALL_DICE && by_dice);
    uint64_t seed = ek_hash_word(by_dice ? plan->dice_seed : plan->choice_seed, changed ? plan->change : 0);
    *random = ek_random_stream(seed, EK_STREAM_DICE, (uint64_t)event.source << 32 | turn->draws[event.source]++);
    turn->sources |= 1U << event.source;
    ek_trace *trace = turn->trace;
    if (by_dice) trace->odds = ek_hash_word(trace->odds, event.count);
    ek_event *added = trace->event_count < EK_MOST_EVENTS ? &trace->events[trace->event_count++] : &tracer->unrecorded;
    *added = event;
    return added;
}

static ek_answer record(ek_tracer *tracer, ek_answer answer) {
    tracer->turn.history = ek_hash_word(tracer->turn.history, (uint64_t)answer);
    ek_bytes_add(&tracer->answers, &answer, sizeof answer);
    return answer;
}

static ek_answer record_roll(ek_tracer *tracer, ek_stream stream, uint64_t faces, uint64_t result) {
    if (tracer->turn.query != NULL && stream == EK_STREAM_DICE) ek_agents_see_roll(&tracer->agents, faces, result);
    return record(tracer, (ek_answer)result);
}

static size_t source_of(const ek_tracer *tracer, ek_stream stream) {
    return stream == EK_STREAM_DICE ? EK_BY_DICE : tracer->turn.own_side;
}

/* A shuffle of n items is a roll of n faces and then n - 2 more. */
static bool is_shuffling(ek_tracer *tracer, uint64_t faces) {
    if (tracer->instance->notices & EK_NOTICE_SHUFFLED) tracer->turn.shuffle_rolls_left = faces - 1;
    tracer->instance->notices = 0;
    if (tracer->turn.shuffle_rolls_left == 0) return false;
    tracer->turn.shuffle_rolls_left--;
    return true;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    ek_tracer *tracer = (ek_tracer *)oracle;
    if (faces == 1) return record_roll(tracer, stream, faces, 0);
    ek_random random;
    add_event(tracer,
              (ek_event){EK_EVENT_ROLL, source_of(tracer, stream), faces, .shuffles = is_shuffling(tracer, faces)},
              &random);
    return record_roll(tracer, stream, faces, ek_random_below(&random, faces));
}

static void note_weights(ek_tracer *tracer, const uint64_t *weights, uint64_t count) {
    for (size_t i = 0; weights != NULL && i < count; i++)
        tracer->turn.trace->odds = ek_hash_word(tracer->turn.trace->odds, weights[i]);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    ek_tracer *tracer = (ek_tracer *)oracle;
    ek_random random;
    add_event(tracer, (ek_event){EK_EVENT_SPIN, source_of(tracer, stream), .count = count}, &random);
    note_weights(tracer, weights, count);
    return record_roll(tracer, stream, 0, ek_random_weighted(&random, weights, count));
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    ek_tracer *tracer = (ek_tracer *)oracle;
    ek_random random;
    add_event(tracer, (ek_event){EK_EVENT_HANDFUL, source_of(tracer, stream), .count = handful->count}, &random);
    note_weights(tracer, handful->weights, handful->kinds);
    ek_handful_draw(handful, &random, result);
    for (size_t i = 0; i < ek_handful_width(handful); i++) record_roll(tracer, stream, 0, (uint64_t)result[i]);
    return true;
}

static ek_count_result count(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    ek_tracer *tracer = (ek_tracer *)oracle;
    const char *measure = tracer->players.lineup->objective.measure;
    if (measure != NULL && strcmp(measure, name->text) == 0) tracer->turn.counted += amount;
    return EK_COUNTED;
}

static bool flatten(ek_tracer *tracer, const ek_decision *decision) {
    ek_flat_clear(&tracer->flat);
    bool flattened = ek_decision_flatten(decision, &tracer->flat, tracer->error);
    tracer->work += tracer->flat.count / NODES_PER_TURN;
    return flattened;
}

static bool note_shown(ek_tracer *tracer, const ek_decision *decision) {
    if (!flatten(tracer, decision)) return false;
    uint64_t *shown = &tracer->turn.shown[decision->side], *unordered = &tracer->turn.unordered[decision->side];
    const ek_flat_node *view = ek_flat_next(tracer->flat.nodes), *end = tracer->flat.nodes + tracer->flat.count;
    for (const ek_flat_node *value = tracer->flat.nodes; value < end; value = ek_flat_next(value)) {
        uint64_t hash = ek_flat_hash(value);
        *shown = ek_hash_word(*shown, hash);
        *unordered = ek_hash_word(*unordered, value == view ? ek_unordered_hash(value) : hash);
    }
    return true;
}

static ek_answer pick_by_value(ek_tracer *tracer, const ek_decision *decision) {
    if (!flatten(tracer, decision)) return EK_STOP;
    const ek_flat_node *option = ek_flat_next(ek_flat_next(tracer->flat.nodes));
    bool has_number = false;
    for (const ek_flat_node *node = option; node < tracer->flat.nodes + tracer->flat.count; node++)
        has_number |= node->kind == EK_FLAT_INTEGER;
    bool rolled = has_number && tracer->turn.plan->rolls_for_numbers;
    ek_random random;
    add_event(tracer,
              (ek_event){EK_EVENT_CHOICE, rolled ? EK_BY_DICE : decision->side, .count = decision->option_count},
              &random);
    if (rolled) return (ek_answer)ek_random_below(&random, decision->option_count);
    uint64_t salt = ek_random_next(&random), least = UINT64_MAX;
    size_t pick = 0;
    for (size_t i = 0; i < decision->option_count; i++, option = ek_flat_next(option)) {
        uint64_t rank = ek_hash_word(salt, ek_unordered_hash(option));
        if (rank < least) pick = i;
        if (rank < least) least = rank;
    }
    return (ek_answer)pick;
}

/* Until another has had an event, a side is shown the same however the turn goes, so that need not be looked at. */
static ek_answer pick_at_random(ek_tracer *tracer, const ek_decision *decision, size_t ordinal) {
    turn_record *turn = &tracer->turn;
    size_t side = decision->side;
    bool watched = turn->query == NULL && tracer->skilled >> side & 1 && (turn->sources & ~(1U << side)) != 0;
    if (watched && !note_shown(tracer, decision)) return EK_STOP;
    if (decision->option_count == 1) return 0;
    ek_random random;
    add_event(tracer,
              (ek_event){EK_EVENT_CHOICE, side, decision->option_count, false, watched, ordinal, turn->history,
                         turn->shown[side], turn->unordered[side]},
              &random);
    uint64_t pick = ek_random_below(&random, decision->option_count);
    turn->shown[side] = ek_hash_word(turn->shown[side], pick);
    turn->unordered[side] = ek_hash_word(turn->unordered[side], pick);
    return (ek_answer)pick;
}

static void answer_query(ek_tracer *tracer, const ek_decision *decision) {
    turn_record *turn = &tracer->turn;
    const ek_turn_start *start = &turn->plan->start;
    const ek_agent *agent = tracer->agents.of_side[decision->side];
    ek_random random = ek_random_stream(turn->query->seed, EK_STREAM_STRATEGY, 0);
    ek_choice choice = {.decision = decision,
                        .strategy = turn->query->strategy,
                        .instance = tracer->instance,
                        .moment = {start->in_begin, start->state, start->size, (const ek_answer *)tracer->answers.data,
                                   tracer->answers.size / sizeof(ek_answer)},
                        .turns_left = turn->query->turns_left,
                        .random = &random,
                        .budget = tracer->budget};
    turn->answered = tracer->answers.failed ? ek_fail_memory(tracer->error)
                                            : agent->type->choose(agent->state, &choice, &turn->pick, tracer->error);
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    ek_tracer *tracer = (ek_tracer *)oracle;
    bool seen = tracer->turn.query == NULL || ek_agents_see_choice(&tracer->agents, decision, option, tracer->error);
    return seen ? (ek_answer)option : EK_STOP;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    ek_tracer *tracer = (ek_tracer *)oracle;
    turn_record *turn = &tracer->turn;
    size_t side = decision->side, ordinal = turn->choices[side]++;
    const ek_strategy *strategy = &tracer->players.lineup->sides[side];
    if (decision->option_count > 1) turn->trace->skilled_choosers |= tracer->skilled & 1U << side;
    if (turn->plan->picks_by_value) return decision->option_count == 1 ? 0 : pick_by_value(tracer, decision);
    turn->own_side = side;
    if (ek_strategy_is_own(strategy)) return record(tracer, ek_answer_own(strategy->own));
    if (turn->query != NULL && turn->query->side == side && turn->query->ordinal == ordinal) {
        answer_query(tracer, decision);
        return EK_STOP;
    }
    ek_answer answer = pick_at_random(tracer, decision, ordinal);
    return answer == EK_STOP ? EK_STOP : record(tracer, confirm(oracle, decision, (size_t)answer));
}

static ek_step run(ek_tracer *tracer, const ek_turn_plan *plan, const ek_query *query, ek_trace *trace,
                   ek_ending *ending) {
    tracer->turn = (turn_record){.plan = plan, .query = query, .trace = trace};
    tracer->answers.size = trace->state.size = trace->event_count = 0;
    tracer->instance->notices = trace->skilled_choosers = 0;
    trace->odds = 0;
    tracer->work += 1 + plan->start.size / BYTES_PER_TURN;
    if (!ek_budget_check(tracer->budget, tracer->error)) return EK_STEP_FAILED;
    return ek_play_from(tracer->instance, plan->start.in_begin, plan->start.state, plan->start.size, &tracer->oracle,
                        ending, tracer->error);
}

bool ek_trace_turn(ek_tracer *tracer, const ek_turn_plan *plan, ek_trace *trace) {
    const char *measure = tracer->players.lineup->objective.measure;
    ek_ending ending;
    trace->step = run(tracer, plan, NULL, trace, &ending);
    trace->payoff = (uint64_t)tracer->turn.counted;
    if (trace->step == EK_STEP_ENDED) {
        uint64_t value = measure != NULL ? (uint64_t)ek_game_measure(measure, &ending, 0, NULL) : ending.outcome;
        trace->payoff = ek_hash_word(trace->payoff, value);
        return true;
    }
    return trace->step == EK_STEP_PLAYING &&
           tracer->players.setup->game->save(tracer->instance, &trace->state, tracer->error) &&
           (!trace->state.failed || ek_fail_memory(tracer->error));
}

bool ek_tracer_show_state(ek_tracer *tracer, ek_flat *out) {
    ek_flat_clear(out);
    bool shown = tracer->players.setup->game->view(tracer->instance, 0, out, tracer->error);
    tracer->work += out->count / NODES_PER_TURN;
    return shown && (!out->failed || ek_fail_memory(tracer->error));
}

bool ek_tracer_ask(ek_tracer *tracer, const ek_turn_plan *plan, const ek_query *query, size_t *pick) {
    if (tracer->agents.of_side[query->side] == NULL)
        return ek_fail(tracer->error, EK_INTERNAL, NULL, "A player was not prepared for this game.");
    if (!ek_agents_start_game(&tracer->agents, 0, !plan->start.in_begin, tracer->error)) return false;
    ek_trace unused;
    ek_ending ending;
    ek_step step = run(tracer, plan, query, &unused, &ending);
    *pick = tracer->turn.pick;
    if (step == EK_STEP_STOPPED || step == EK_STEP_FAILED) return tracer->turn.answered;
    return ek_fail(tracer->error, EK_INTERNAL, NULL,
                   "The game did not ask the same question when its turn was repeated.");
}

uint64_t ek_tracer_work(const ek_tracer *tracer) { return tracer->work; }

ek_tracer *ek_tracer_new(const ek_players *players, unsigned skilled, const ek_budget *budget, ek_error *error) {
    const ek_setup *setup = players->setup;
    ek_tracer *tracer = malloc(sizeof *tracer);
    if (tracer == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *tracer = (ek_tracer){
        .oracle =
            {.roll = roll, .spin = spin, .choose = choose, .handful = draw_handful, .count = count, .confirm = confirm},
        .players = *players,
        .skilled = skilled,
        .budget = budget,
        .error = error,
        .instance = setup->game->open_instance(setup, players->lineup, budget, error)};
    if (tracer->instance != NULL &&
        ek_agents_open(&tracer->agents, setup, players->lineup, players->prepared, budget, error))
        return tracer;
    ek_tracer_free(tracer);
    return NULL;
}

void ek_tracer_free(ek_tracer *tracer) {
    if (tracer == NULL) return;
    ek_agents_close(&tracer->agents);
    if (tracer->instance != NULL) tracer->players.setup->game->close_instance(tracer->instance);
    ek_flat_free(&tracer->flat);
    ek_bytes_free(&tracer->answers);
    free(tracer);
}
