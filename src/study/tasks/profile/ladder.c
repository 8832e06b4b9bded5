/* A skill ladder: how often a side wins under ever better strategies, while the others play as the request says. */
#include <math.h>

#include "study/report/report.h"
#include "study/tasks/profile/profile.h"

enum { KIND_SHIFT = 4, SETTING_SHIFT = 8, GAMES_SHIFT = 28, IS_RUNG = 8 };
enum { FEWEST_GAMES = 10, GAMES_FOR_A_DEEPER_SEARCH = 100, MOST_GAMES = 1000000000 };

static void ask_rung(ek_plan *plan, ek_rung rung) {
    uint64_t setting = rung.strategy.kind == EK_OWN ? rung.strategy.own : rung.strategy.playouts;
    ek_plan_ask(plan, rung.side | IS_RUNG | (uint64_t)rung.strategy.kind << KIND_SHIFT | setting << SETTING_SHIFT |
                          rung.games << GAMES_SHIFT);
}

ek_rung ek_rung_of(uint64_t id) {
    unsigned setting = (unsigned)(id >> SETTING_SHIFT) & ((1U << (GAMES_SHIFT - SETTING_SHIFT)) - 1);
    ek_strategy_kind kind = (ek_strategy_kind)(id >> KIND_SHIFT & 15);
    ek_strategy strategy = {
        .kind = kind, .playouts = kind == EK_MCTS ? setting : 0, .own = kind == EK_OWN ? setting : 0};
    return (ek_rung){id & (IS_RUNG - 1), strategy, id >> GAMES_SHIFT};
}

void ek_ask_exact_ladder(ek_plan *plan, size_t side) {
    const ek_game *game = plan->request->game;
    if (!game->traits.has_secrets) ask_rung(plan, (ek_rung){side, {.kind = EK_WORST}, 0});
    ask_rung(plan, (ek_rung){side, {.kind = EK_RANDOM}, 0});
    if (!game->traits.has_secrets) ask_rung(plan, (ek_rung){side, {.kind = EK_BEST}, 0});
    for (size_t own = 0; game->traits.has_secrets && own < game->strategy_count; own++)
        ask_rung(plan, (ek_rung){side, {.kind = EK_OWN, .own = own}, 0});
}

static double affordable_games(const ek_plan *plan, const ek_profile *profile, size_t side, ek_strategy strategy) {
    ek_lineup lineup = profile->lineup;
    lineup.sides[side] = strategy;
    double turns = ek_affordable_turns(plan->request->game) / __builtin_popcount(profile->choosers);
    /* The searches' games are the fewest, and set the width of the gain's interval, so the other rungs get less. */
    return turns / ek_game_cost(&profile->survey, &lineup) / (strategy.kind == EK_MCTS ? 1 : 4);
}

static void ask_estimate(ek_plan *plan, size_t side, ek_strategy strategy, double affordable) {
    double wanted = plan->request->games == 0 ? EK_DEFAULT_GAMES : fmin((double)plan->request->games, MOST_GAMES);
    ask_rung(plan, (ek_rung){side, strategy, (uint64_t)fmin(wanted, fmax(affordable, FEWEST_GAMES))});
}

/* The deepest search that leaves enough games to measure it, and one a tenth as deep. */
static bool ask_searches(ek_plan *plan, const ek_profile *profile, size_t side) {
    static const unsigned depths[] = {1000, 300, 100, 30};
    ek_strategy top = {.kind = EK_MCTS};
    double games = 0;
    for (size_t i = 0; i < EK_COUNT(depths) && games < GAMES_FOR_A_DEEPER_SEARCH; i++) {
        top.playouts = depths[i];
        games = affordable_games(plan, profile, side, top);
    }
    if (games < FEWEST_GAMES) return false;
    ask_estimate(plan, side, (ek_strategy){.kind = EK_MCTS, .playouts = top.playouts / 10}, 3 * games);
    ask_estimate(plan, side, top, games);
    return true;
}

void ek_ask_estimated_ladder(ek_plan *plan, const ek_profile *profile, size_t side) {
    const ek_game *game = plan->request->game;
    ek_strategy strategy = {.kind = EK_RANDOM};
    double games = affordable_games(plan, profile, side, strategy);
    ask_estimate(plan, side, strategy, games);
    if (game->traits.suits_search && !game->traits.has_secrets && ask_searches(plan, profile, side)) return;
    for (size_t own = 0; own < game->strategy_count; own++)
        ask_estimate(plan, side, (ek_strategy){.kind = EK_OWN, .own = own}, games);
}

static bool is_rung_of(const ek_plan *plan, size_t index, size_t side, bool exact) {
    ek_rung rung = ek_rung_of(ek_plan_id(plan, index));
    return rung.side == side && (rung.games == 0) == exact;
}

bool ek_has_exact_ladder(const ek_plan *plan, size_t side) {
    ek_arena scratch = {0};
    size_t asked = 0, answered = 0;
    for (size_t index = 1; index < plan->trial_count; index++) {
        ek_error fault;
        if (!is_rung_of(plan, index, side, true)) continue;
        asked++;
        answered += ek_plan_answer(plan, index, &scratch, &fault) != NULL;
    }
    ek_arena_free(&scratch);
    return asked > 0 && answered == asked;
}

static ek_estimate estimate_of(const ek_value *answer, size_t side, double z) {
    int64_t games = ek_integer(ek_get(answer, "games"), 0), wins = ek_integer(ek_at(ek_get(answer, "wins"), side), 0);
    double exact = ek_number(ek_at(ek_get(answer, "probabilities"), side), 0);
    if (games <= 0) return (ek_estimate){exact, exact, exact};
    ek_interval interval = ek_wilson_interval((uint64_t)wins, (uint64_t)games, z);
    return (ek_estimate){(double)wins / (double)games, interval.low, interval.high};
}

/* Newcombe's interval for a difference. Where the top is the highest of several own strategies, each gets a share of
 * the chance to be wrong, so that a lucky one does not pass for skill. */
static void put_gain(ek_plan *plan, size_t side, const ek_value *base, const ek_value *top, size_t rivals,
                     ek_value *result) {
    double z = ek_normal_z(1 - (1 - plan->request->confidence) / fmax(1, (double)rivals));
    ek_estimate from = estimate_of(base, side, z), to = estimate_of(top, side, z);
    double gain = top == NULL || base == NULL ? NAN : to.value - from.value;
    ek_put_real(&plan->reply_arena, result, "gain", gain);
    if (isnan(gain) || ek_get(top, "games") == NULL) return;
    ek_put_interval(&plan->reply_arena, result, "gain_interval",
                    (ek_estimate){gain, gain - hypot(to.value - to.low, from.high - from.value),
                                  gain + hypot(to.high - to.value, from.value - from.low)});
}

bool ek_put_skill(ek_plan *plan, const ek_profile *profile, size_t side, ek_value *skill, ek_error *error) {
    ek_arena *arena = &plan->reply_arena;
    bool exact = plan->request->method == EK_METHOD_EXACT || ek_has_exact_ladder(plan, side);
    ek_value *result = ek_put_object(arena, skill, profile->sides[side]);
    ek_put_text(arena, result, "method", exact ? "exact" : "simulation");
    ek_value *ladder = ek_put_list(arena, result, "ladder");
    const ek_value *base = NULL, *top = NULL;
    const char *top_name = NULL;
    double z = ek_normal_z(plan->request->confidence);
    size_t rivals = 0;
    for (size_t index = 1; index < plan->trial_count; index++) {
        if (!is_rung_of(plan, index, side, exact)) continue;
        const ek_value *answer = ek_plan_answer(plan, index, arena, error);
        if (answer == NULL && (exact || error->code != EK_BEYOND_LIMIT)) return false;
        if (answer == NULL) {
            if (ek_get(result, "error") == NULL) ek_put_error(arena, result, "error", error);
            continue;
        }
        ek_strategy strategy = ek_rung_of(ek_plan_id(plan, index)).strategy;
        const char *name = ek_strategy_name(plan->request->game, &strategy, arena);
        ek_estimate chance = estimate_of(answer, side, z);
        ek_value *rung = ek_put_object(arena, ladder, NULL);
        ek_put_text(arena, rung, "strategy", name);
        ek_put_real(arena, rung, "probability", chance.value);
        if (!exact) ek_put_interval(arena, rung, "interval", chance);
        if (!exact) ek_put_copy(arena, rung, "games", ek_get(answer, "games"));
        if (strategy.kind == EK_RANDOM) base = answer;
        rivals += strategy.kind == EK_OWN;
        bool outdone = strategy.kind == EK_OWN && top != NULL && estimate_of(top, side, z).value >= chance.value;
        if (strategy.kind == EK_RANDOM || strategy.kind == EK_WORST || outdone) continue;
        top = answer;
        top_name = name;
    }
    if (top_name != NULL) ek_put_text(arena, result, "top", top_name);
    put_gain(plan, side, base, top, rivals, result);
    return true;
}
