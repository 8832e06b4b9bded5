#include "engine/restrictions/filter.h"

#include <stdlib.h>

#include "engine/restrictions/offer.h"

typedef struct {
    ek_setup base;
    ek_game game;
    ek_setup *inner;
    const ek_restrictions *restrictions;
    const ek_restriction *watch; /* or NULL */
    bool may_overrule;           /* a side with a ban or a force plays one of the game's own strategies */
} filter_setup;

typedef struct {
    ek_instance base;
    ek_instance *inner;
    ek_oracle oracle; /* that the inner game asks */
    ek_offer offer;
    bool has_taken; /* the watched option, in this game. It is part of the state */

    /* Of the step in progress. */
    ek_oracle *outer;
    ek_error *error;
    bool failed;
} filter;

static const filter_setup *setup_of(const ek_instance *instance) { return (const filter_setup *)instance->setup; }
static const ek_game *inner_game(const ek_instance *instance) { return setup_of(instance)->inner->game; }
static ek_instance *inner_of(ek_instance *instance) { return ((filter *)instance)->inner; }

/* Notices pass outwards before each question, since whoever answers may look at them. */
static filter *filter_of(ek_oracle *oracle) {
    filter *self = (filter *)((char *)oracle - offsetof(filter, oracle));
    self->base.notices |= self->inner->notices | self->offer.notices;
    self->inner->notices = 0;
    return self;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    ek_oracle *outer = filter_of(oracle)->outer;
    return outer->roll(outer, stream, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    ek_oracle *outer = filter_of(oracle)->outer;
    return outer->spin(outer, stream, weights, count);
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const struct ek_handful *handful, int64_t *result) {
    ek_oracle *outer = filter_of(oracle)->outer;
    return outer->handful(outer, stream, handful, result);
}

static void say(ek_oracle *oracle, const char *text) {
    ek_oracle *outer = filter_of(oracle)->outer;
    outer->say(outer, text);
}

static ek_count_result count(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    ek_oracle *outer = filter_of(oracle)->outer;
    return outer->count(outer, name, amount);
}

static ek_bytes *continuation(ek_oracle *oracle) {
    ek_oracle *outer = filter_of(oracle)->outer;
    return outer->continuation(outer);
}

static void add_to(filter *self, const char *counter, int64_t amount) {
    if (self->outer->count == NULL) return;
    ek_symbol name = ek_symbol_of(counter);
    if (self->outer->count(self->outer, &name, amount) == EK_COUNTED) return;
    ek_fail(self->error, EK_BEYOND_LIMIT, "ban", "This game has so many counters that restricted play has none left.");
    self->failed = true;
}

/* From an answer to the offer, to one to the game. */
static ek_answer take(filter *self, ek_answer answer) {
    if (answer < 0) return answer;
    size_t original = ek_offer_original(&self->offer, (size_t)answer);
    if (ek_offer_is_watched(&self->offer, original)) {
        self->has_taken = true;
        add_to(self, EK_WATCH_TAKES, 1);
    }
    return self->failed ? EK_STOP : (ek_answer)original;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    filter *self = filter_of(oracle);
    self->failed = !ek_offer_make(&self->offer, setup_of(&self->base)->restrictions, decision, self->error);
    if (self->offer.has_watched) add_to(self, EK_WATCH_OFFERS, 1);
    return self->failed ? EK_STOP : take(self, self->outer->choose(self->outer, &self->offer.decision));
}

static bool offers(ek_oracle *oracle, size_t option) {
    return ek_offer_place(&filter_of(oracle)->offer, option) != EK_NOT_OFFERED;
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    filter *self = filter_of(oracle);
    ek_oracle *outer = self->outer;
    self->offer.whole = decision;
    ek_answer answer = (ek_answer)ek_offer_place(&self->offer, option);
    if (!offers(oracle, option)) {
        add_to(self, EK_OVERRULED_PICKS, 1);
        answer = outer->roll(outer, EK_STREAM_STRATEGY, self->offer.decision.option_count);
    }
    if (answer != EK_STOP && outer->confirm != NULL)
        answer = outer->confirm(outer, &self->offer.decision, (size_t)answer);
    return take(self, answer);
}

static void start_step(filter *self, ek_oracle *outer, ek_error *error) {
    self->outer = outer;
    self->error = error;
    self->failed = false;
    self->oracle = (ek_oracle){.roll = roll,
                               .spin = spin,
                               .choose = choose,
                               .handful = outer->handful != NULL ? draw_handful : NULL,
                               .say = outer->say != NULL ? say : NULL,
                               .count = outer->count != NULL ? count : NULL,
                               .offers = offers,
                               .confirm = confirm,
                               .continuation = outer->continuation != NULL ? continuation : NULL};
}

static ek_step end_step(ek_oracle *oracle, ek_step step, const ek_ending *ending) {
    filter *self = filter_of(oracle);
    if (step == EK_STEP_ENDED && self->has_taken) {
        size_t side = (size_t)__builtin_ctz(setup_of(&self->base)->watch->sides);
        add_to(self, EK_WATCH_GAMES_TAKEN, 1);
        add_to(self, EK_WATCH_WINS_TAKEN, ek_win_shares(ending->outcome, side, self->base.setup->side_count));
    }
    return self->failed ? EK_STEP_FAILED : step;
}

static ek_step begin(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    filter *self = (filter *)instance;
    start_step(self, oracle, error);
    self->has_taken = false;
    if (setup_of(instance)->may_overrule) add_to(self, EK_OVERRULED_PICKS, 0); /* so that it is reported */
    if (self->failed) return EK_STEP_FAILED;
    return end_step(&self->oracle, inner_game(instance)->begin(self->inner, &self->oracle, ending, error), ending);
}

static ek_step turn(ek_instance *instance, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    filter *self = (filter *)instance;
    start_step(self, oracle, error);
    return end_step(&self->oracle, inner_game(instance)->turn(self->inner, &self->oracle, ending, error), ending);
}

static bool save(ek_instance *instance, ek_bytes *out, ek_error *error) {
    if (setup_of(instance)->watch != NULL) ek_bytes_add_byte(out, ((filter *)instance)->has_taken);
    return inner_game(instance)->save(inner_of(instance), out, error);
}

static bool load(ek_instance *instance, const uint8_t *state, size_t size, ek_error *error) {
    size_t own_bytes = setup_of(instance)->watch != NULL;
    ((filter *)instance)->has_taken = own_bytes > 0 && state[0] != 0;
    return inner_game(instance)->load(inner_of(instance), state + own_bytes, size - own_bytes, error);
}

static bool show_state(ek_instance *instance, ek_arena *arena, ek_value *parent, const char *name, ek_error *error) {
    return inner_game(instance)->show_state(inner_of(instance), arena, parent, name, error);
}

static bool view(ek_instance *instance, size_t side, ek_flat *out, ek_error *error) {
    return inner_game(instance)->view(inner_of(instance), side, out, error);
}

static ek_compilation compilation(const ek_setup *setup) {
    return ek_unrestricted(setup)->game->compilation(ek_unrestricted(setup));
}

static bool turn_work(const ek_setup *setup, double *instructions, const ek_budget *budget, ek_error *error) {
    return ek_unrestricted(setup)->game->turn_work(ek_unrestricted(setup), instructions, budget, error);
}

static ek_instance *open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error) {
    filter *self = calloc(1, sizeof *self);
    if (self == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    self->base.setup = setup;
    self->inner = inner_game(&self->base)->open_instance(ek_unrestricted(setup), lineup, budget, error);
    if (self->inner != NULL) return &self->base;
    free(self);
    return NULL;
}

static void close_instance(ek_instance *instance) {
    inner_game(instance)->close_instance(inner_of(instance));
    ek_offer_free(&((filter *)instance)->offer);
    free(instance);
}

static void close_setup(ek_setup *setup) { ek_setup_free(((filter_setup *)setup)->inner); }

/* Only what is listed here passes through, so a short cut that games gain later cannot slip past the filter. */
static ek_game wrap_game(const ek_game *inner) {
    return (ek_game){
        .name = inner->name,
        .title = inner->title,
        .description = inner->description,
        .source = inner->source,
        .picture = inner->picture,
        .rules = inner->rules,
        .rule_count = inner->rule_count,
        .presets = inner->presets,
        .preset_count = inner->preset_count,
        .strategies = inner->strategies,
        .strategy_count = inner->strategy_count,
        .max_turns = inner->max_turns,
        .solve_strategy = inner->solve_strategy,
        .traits = inner->traits,
        .close = close_setup,
        .open_instance = open_instance,
        .close_instance = close_instance,
        .begin = begin,
        .turn = turn,
        .save = save,
        .load = load,
        .show_state = show_state,
        .view = inner->view != NULL ? view : NULL,
        .turn_work = inner->turn_work != NULL ? turn_work : NULL,
        .compilation = inner->compilation != NULL ? compilation : NULL,
    };
}

static void study_restrictions(filter_setup *wrapper, const ek_lineup *lineup) {
    unsigned own_sides = 0;
    for (size_t side = 0; side < wrapper->base.side_count; side++)
        own_sides |= (unsigned)ek_strategy_is_own(&lineup->sides[side]) << side;
    for (size_t i = 0; i < wrapper->restrictions->count; i++) {
        const ek_restriction *restriction = &wrapper->restrictions->items[i];
        if (restriction->kind == EK_WATCH) wrapper->watch = restriction;
        wrapper->may_overrule |= restriction->kind != EK_WATCH && (restriction->sides & own_sides) != 0;
    }
    bool counts = wrapper->watch != NULL || wrapper->may_overrule;
    wrapper->game.traits.has_counters |= counts;
    wrapper->base.more_measures |= counts;
}

bool ek_restrict(ek_setup **setup, ek_lineup *lineup, const ek_restrictions *restrictions, ek_error *error) {
    if (restrictions == NULL) return true;
    filter_setup *wrapper = malloc(sizeof *wrapper);
    if (wrapper == NULL) return ek_fail_memory(error);
    *wrapper = (filter_setup){
        .base = **setup, .game = wrap_game((*setup)->game), .inner = *setup, .restrictions = restrictions};
    wrapper->base.game = &wrapper->game;
    wrapper->base.arena = (ek_arena){0};
    study_restrictions(wrapper, lineup);
    lineup->restrictions = restrictions;
    *setup = &wrapper->base;
    return true;
}

const ek_setup *ek_unrestricted(const ek_setup *setup) {
    return setup->game->close == close_setup ? ((const filter_setup *)setup)->inner : setup;
}
