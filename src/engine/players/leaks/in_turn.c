/* A turn is played twice, with an answer changed. If a side is then shown the same at one of its choices, and the turn
 * still comes out differently, the pair is a suspect. It is a leak if the side's player picks differently in the two.
 */
#include "engine/players/leaks/in_turn.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORK = 2500,     /* in turns, for finding suspects */
    MOST_ROUNDS = 150,    /* over the sample, which in a small game has few turns */
    CHANGES_PER_TURN = 4, /* of single answers, beside one of all the dice */
    MOST_SUSPECTS = 256,
    SEEDS = 3,                /* for a player that samples, whose picks vary by themselves */
    MOST_QUERY_COST = 400000, /* in turns, for all of a slow player's picks */
    FEWEST_QUERIES = 48       /* that a slow player's setting should leave room for */
};

typedef struct {
    ek_turn_plan changed;
    ek_leak_kind kind;
    size_t side, ordinal, source;
    uint64_t turns_left, identity;
} suspect;

typedef struct {
    ek_tracer *tracer;
    const ek_lineup *lineup;
    ek_findings *findings;
    ek_trace base, other;
    suspect suspects[MOST_SUSPECTS];
    size_t suspect_count;
    double game_turns, query_cost;
} search;

static bool came_out_alike(const ek_trace *a, const ek_trace *b) {
    return a->step == b->step && a->payoff == b->payoff && a->odds == b->odds && a->state.size == b->state.size &&
           (a->state.size == 0 || memcmp(a->state.data, b->state.data, a->state.size) == 0);
}

static bool looks_alike(const ek_trace *other, const ek_event *choice, bool shuffled) {
    for (const ek_event *twin = other->events; twin < other->events + other->event_count; twin++)
        if (twin->is_watched && twin->source == choice->source && twin->ordinal == choice->ordinal)
            return twin->history != choice->history &&
                   (shuffled ? twin->unordered == choice->unordered : twin->shown == choice->shown);
    return false;
}

static void add_suspect(search *self, suspect found) {
    for (size_t i = 0; i < self->suspect_count; i++)
        if (self->suspects[i].identity == found.identity) return;
    if (self->suspect_count < MOST_SUSPECTS) self->suspects[self->suspect_count++] = found;
}

/* `cause` is the event that the plan changes, or the first of the dice. */
static bool try_change(search *self, const ek_sample_turn *turn, const ek_turn_plan *plan, const ek_event *cause) {
    if (!ek_trace_turn(self->tracer, plan, &self->other)) return false;
    if (came_out_alike(&self->base, &self->other)) return true;
    ek_leak_kind kind = cause->shuffles               ? EK_LEAK_OF_ORDER
                        : cause->source == EK_BY_DICE ? EK_LEAK_OF_ROLL
                                                      : EK_LEAK_OF_CHOICE;
    for (const ek_event *choice = cause + 1; choice < self->base.events + self->base.event_count; choice++) {
        if (!choice->is_watched || choice->source == cause->source) continue;
        if (!looks_alike(&self->other, choice, cause->shuffles)) continue;
        uint64_t place = ek_hash_word(ek_text_hash((const char *)turn->start.state, turn->start.size), choice->history);
        uint64_t result =
            ek_text_hash((const char *)self->other.state.data, self->other.state.size) + self->other.payoff;
        uint64_t change = ek_hash_word(ek_hash_word(result, plan->changed_event), plan->change % 4);
        add_suspect(self, (suspect){*plan, kind, choice->source, choice->ordinal, cause->source, turn->turns_left,
                                    ek_hash_word(place, change)});
    }
    return true;
}

/* The number of events before the last choice that is watched. */
static size_t count_causes(const ek_trace *trace) {
    size_t count = trace->event_count;
    while (count > 0 && !trace->events[count - 1].is_watched) count--;
    return count > 0 ? count - 1 : 0;
}

/* Some rolls hide only when several change at once, as when the state shows their sum. NULL where no such try is due.
 */
static const ek_event *first_of_several_rolls(const ek_trace *trace, size_t causes) {
    const ek_event *first = NULL;
    size_t rolls = 0;
    for (const ek_event *event = trace->events; event < trace->events + causes; event++) {
        if (event->shuffles) return NULL;
        if (event->source == EK_BY_DICE && rolls++ == 0) first = event;
    }
    return rolls > 1 ? first : NULL;
}

static bool try_turn(search *self, const ek_sample_turn *turn, ek_random *random, bool *had_causes) {
    ek_turn_plan plan = {.start = turn->start, .dice_seed = ek_random_next(random)};
    plan.choice_seed = ek_random_next(random);
    if (!ek_trace_turn(self->tracer, &plan, &self->base)) return false;
    size_t causes = count_causes(&self->base);
    *had_causes |= causes > 0;
    for (size_t i = 0; i < causes && i < CHANGES_PER_TURN; i++) {
        plan.change = ek_random_next(random);
        plan.changed_event = causes <= CHANGES_PER_TURN ? i : ek_random_below(random, causes);
        if (!try_change(self, turn, &plan, &self->base.events[plan.changed_event])) return false;
    }
    const ek_event *first_roll = first_of_several_rolls(&self->base, causes);
    plan.changed_event = EK_ALL_DICE;
    return first_roll == NULL || try_change(self, turn, &plan, first_roll);
}

/* Where no choice has yet followed another's event, a few rounds will do. */
static bool find_suspects(search *self, const ek_turn_sample *sample) {
    enum { TURNS_TO_FIND_A_CAUSE = 400 };
    ek_random random = ek_random_stream(0, EK_STREAM_RECHECK, 0);
    uint64_t start = ek_tracer_work(self->tracer);
    bool had_causes = false;
    for (size_t i = 0; i < MOST_ROUNDS * sample->count && self->suspect_count < MOST_SUSPECTS; i++) {
        if (ek_tracer_work(self->tracer) - start >= (had_causes ? MOST_WORK : TURNS_TO_FIND_A_CAUSE)) break;
        if (!try_turn(self, &sample->turns[i % sample->count], &random, &had_causes)) return false;
    }
    return true;
}

static double cost_of(const search *self, const ek_strategy *strategy) {
    const ek_player *player = ek_player_of(strategy);
    return player->choice_cost != NULL ? player->choice_cost(strategy, self->game_turns) : 0;
}

/* A slow player is asked at a lower setting. Its policy, if it has one, stays that of the lineup. */
static ek_strategy affordable_strategy(const search *self, size_t side) {
    ek_strategy strategy = self->lineup->sides[side];
    for (const unsigned *setting = ek_player_of(&strategy)->rung_settings; setting != NULL && *setting != 0; setting++)
        if (FEWEST_QUERIES * cost_of(self, &strategy) > MOST_QUERY_COST && *setting < strategy.setting)
            strategy.setting = *setting;
    return strategy;
}

/* Both get the same seeds, and no pick in the one turn may be made in the other. */
static bool picks_differently(search *self, const suspect *pair, bool *differs) {
    ek_strategy strategy = affordable_strategy(self, pair->side);
    ek_query query = {pair->side, pair->ordinal, &strategy, 0, pair->turns_left};
    ek_turn_plan base = pair->changed;
    base.change = 0;
    size_t picks[SEEDS], others[SEEDS], seeds = ek_player_of(&strategy)->play == EK_PLAY_SAMPLED ? SEEDS : 1;
    *differs = true;
    for (size_t i = 0; i < seeds && *differs; i++) {
        query.seed = pair->identity + i;
        self->query_cost += 2 * cost_of(self, &strategy);
        if (!ek_tracer_ask(self->tracer, &base, &query, &picks[i]) ||
            !ek_tracer_ask(self->tracer, &pair->changed, &query, &others[i]))
            return false;
        for (size_t k = 0; k <= i; k++) *differs &= picks[i] != others[k] && picks[k] != others[i];
    }
    return true;
}

static bool try_suspects(search *self) {
    ek_findings *findings = self->findings;
    for (size_t i = 0; i < self->suspect_count && self->query_cost < MOST_QUERY_COST; i++) {
        const suspect *pair = &self->suspects[i];
        bool differs = false;
        if (findings->seers[pair->kind] >> pair->side & 1) continue;
        if (!picks_differently(self, pair, &differs)) return false;
        if (!differs) continue;
        findings->seers[pair->kind] |= 1U << pair->side;
        if (pair->kind == EK_LEAK_OF_CHOICE) findings->seen |= 1U << pair->source;
    }
    return true;
}

bool ek_find_leaks_in_turns(ek_tracer *tracer, const ek_lineup *lineup, const ek_turn_sample *sample,
                            ek_findings *findings, ek_error *error) {
    search *self = calloc(1, sizeof *self);
    if (self == NULL) return ek_fail_memory(error);
    self->tracer = tracer;
    self->lineup = lineup;
    self->findings = findings;
    self->game_turns = sample->game_turns;
    bool searched = find_suspects(self, sample) && try_suspects(self);
    ek_bytes_free(&self->base.state);
    ek_bytes_free(&self->other.state);
    free(self);
    return searched;
}
