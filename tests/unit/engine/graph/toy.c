#include "toy.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    ek_setup base;
    toy rules;
} setup_of_toy;

const ek_budget direct_budget = {.limits = {.states = 5000000, .solve_bytes = 512 * EK_MIB}};
const ek_strategy best = {.player = &ek_best_player}, worst = {.player = &ek_worst_player}, at_random = {0},
                  own = {.player = &ek_own_player};

static ek_arena arena;
static ek_chain *chains[64];
static size_t chain_count;

static const toy *rules_of(const toy_instance *instance) {
    return &((const setup_of_toy *)instance->base.setup)->rules;
}

static ek_answer unless_stopped(toy_instance *instance, ek_answer answer) {
    if (answer == EK_STOP) longjmp(instance->stopped, 1);
    return answer;
}

int toy_roll(toy_instance *instance, uint64_t faces) {
    return (int)unless_stopped(instance, instance->oracle->roll(instance->oracle, EK_STREAM_DICE, faces));
}

int toy_spin(toy_instance *instance, const uint64_t *weights, size_t count) {
    return (int)unless_stopped(instance, instance->oracle->spin(instance->oracle, EK_STREAM_DICE, weights, count));
}

bool toy_happens(toy_instance *instance, uint64_t chances, uint64_t total) {
    return toy_spin(instance, (const uint64_t[]){chances, total - chances}, 2) == 0;
}

int toy_choose(toy_instance *instance, size_t side, size_t options) {
    ek_answer answer = unless_stopped(
        instance, instance->oracle->choose(instance->oracle, &(ek_decision){.side = side, .option_count = options}));
    return ek_answer_is_own(answer) ? (int)rules_of(instance)->own_strategy(instance, options) : (int)answer;
}

void toy_measure(toy_instance *instance, const char *name, int64_t value) {
    instance->ending->measures[instance->ending->measure_count].name = name;
    instance->ending->measures[instance->ending->measure_count++].value = value;
}

void toy_count(toy_instance *instance, const char *name, int64_t amount) {
    ek_symbol symbol = ek_symbol_of(name);
    if (instance->oracle->count != NULL && instance->oracle->count(instance->oracle, &symbol, amount) != EK_COUNTED)
        cr_assert_fail("%s could not be counted.", name);
}

void toy_handful(toy_instance *instance, ek_handful handful, int64_t *result) {
    if (!ek_ask_handful(instance->oracle, EK_STREAM_DICE, &handful, result)) longjmp(instance->stopped, 1);
}

static ek_step play(toy_instance *instance, toy_step *step, ek_oracle *oracle, ek_ending *ending) {
    instance->oracle = oracle;
    instance->ending = ending;
    ending->measure_count = 0;
    if (setjmp(instance->stopped) != 0) return EK_STEP_STOPPED;
    int outcome = step != NULL ? step(instance) : TOY_PLAYING;
    ending->outcome = (size_t)outcome;
    return outcome == TOY_PLAYING ? EK_STEP_PLAYING : EK_STEP_ENDED;
}

static ek_step begin(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)error;
    toy_instance *instance = (toy_instance *)base;
    memset(instance->at, 0, sizeof instance->at);
    return play(instance, rules_of(instance)->begin, oracle, ending);
}

static ek_step turn(ek_instance *base, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    (void)error;
    return play((toy_instance *)base, rules_of((toy_instance *)base)->turn, oracle, ending);
}

static bool save(ek_instance *base, ek_bytes *out, ek_error *error) {
    (void)error;
    ek_bytes_add(out, ((toy_instance *)base)->at, sizeof((toy_instance *)base)->at);
    return true;
}

static bool load(ek_instance *base, const uint8_t *state, size_t size, ek_error *error) {
    (void)error;
    memcpy(((toy_instance *)base)->at, state, size);
    return true;
}

static ek_instance *open_instance(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error) {
    (void)lineup, (void)budget, (void)error;
    toy_instance *instance = ek_arena_alloc(&arena, 1, sizeof *instance);
    instance->base.setup = setup;
    instance->data = rules_of(instance)->data;
    return &instance->base;
}

static void close_instance(ek_instance *instance) { (void)instance; }

static const ek_game toy_game = {.name = "toy",
                                 .open_instance = open_instance,
                                 .close_instance = close_instance,
                                 .begin = begin,
                                 .turn = turn,
                                 .save = save,
                                 .load = load};

const ek_setup *toy_setup(toy rules) {
    static const char *const sides[] = {"first", "second", "third"};
    setup_of_toy *setup = ek_arena_alloc(&arena, 1, sizeof *setup);
    size_t side_count = rules.sides == 0 ? 2 : rules.sides;
    *setup = (setup_of_toy){{.game = &toy_game, .side_count = side_count, .turns_before = rules.turns_before}, rules};
    memcpy(setup->base.outcomes, sides, sizeof sides);
    setup->base.outcomes[side_count] = "draw";
    setup->base.outcome_count = side_count + 1;
    return &setup->base;
}

ek_chain *toy_try_chain(const ek_setup *setup, ek_lineup lineup, ek_chain_options options, const ek_budget *budget,
                        ek_error *error) {
    if (chain_count == EK_COUNT(chains)) cr_assert_fail("Too many chains at once: call toy_forget.");
    return chains[chain_count++] = ek_chain_build(setup, &lineup, &options, budget, error);
}

ek_chain *toy_chain(const ek_setup *setup, ek_lineup lineup) {
    ek_chain_options options = {.uses = EK_CHAIN_SOLVE | EK_CHAIN_PLAY | EK_CHAIN_PICK | EK_CHAIN_CHANCES |
                                        EK_CHAIN_DECISIONS | EK_CHAIN_TIES,
                                .may_truncate = true};
    return toy_chain_with(setup, lineup, options);
}

ek_chain *toy_chain_with(const ek_setup *setup, ek_lineup lineup, ek_chain_options options) {
    ek_error error = {0};
    ek_chain *chain = toy_try_chain(setup, lineup, options, &direct_budget, &error);
    if (chain == NULL) cr_assert_fail("%s", error.detail);
    return chain;
}

const ek_figures *toy_figures(const ek_chain *chain, ek_solve_depth depth) {
    ek_figures *figures = ek_arena_alloc(&arena, 1, sizeof *figures);
    ek_error error = {0};
    if (!ek_chain_solve(chain, depth, &arena, figures, &direct_budget, &error)) cr_assert_fail("%s", error.detail);
    double total = figures->unfinished;
    for (size_t i = 0; i < EK_MAX_OUTCOMES; i++) total += figures->outcomes[i];
    expect_near(total, 1, 1e-15);
    expect_near(figures->error_bound, EK_EXACT_BOUND / 2, EK_EXACT_BOUND / 2);
    return figures;
}

const ek_figures *toy_solve(toy rules, ek_lineup lineup) {
    return toy_figures(toy_chain(toy_setup(rules), lineup), EK_SOLVE_DISTRIBUTIONS);
}

ek_error toy_refusal(const ek_setup *setup, ek_lineup lineup, ek_chain_options options, const ek_budget *budget) {
    ek_error error = {0};
    ek_figures figures;
    ek_chain *chain = ek_chain_build(setup, &lineup, &options, budget, &error);
    bool solved = chain != NULL && ek_chain_solve(chain, EK_SOLVE_DISTRIBUTIONS, &arena, &figures, budget, &error);
    ek_chain_free(chain);
    cr_assert_not(solved);
    return error;
}

void toy_forget(void) {
    while (chain_count > 0) ek_chain_free(chains[--chain_count]);
    ek_arena_free(&arena);
}

const ek_measure_figures *measure_named(const ek_figures *figures, const char *name) {
    for (size_t i = 0; i < figures->measure_count; i++)
        if (strcmp(figures->measures[i].name, name) == 0) return &figures->measures[i];
    return NULL;
}

void expect_near_at(const char *file, int line, const char *what, double actual, double expected, double margin) {
    if (fabs(actual - expected) <= margin) return;
    cr_assert_fail("%s:%d: %s is %.17g, not within %g of %.17g", file, line, what, actual, margin, expected);
}
