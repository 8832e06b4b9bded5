#include "study/tasks/profile/ladder.h"

#include <limits.h>

#include "engine/players/registry.h"

enum {
    FEWEST_GAMES = 10,
    GAMES_FOR_A_DEEPER_SEARCH = 100,
    MOST_GAMES = 1000000000,
    FULL_OWN_RUNGS = 4,
    QUICK_GAMES = 200
};
enum { TRAINED_GAMES = 4000 };

static bool start_ladder(ek_plan *plan, ek_ladder *ladder, bool is_exact) {
    size_t most = 2 * ek_player_count() + plan->request->game->strategy_count;
    ladder->rungs = ek_arena_alloc(&plan->arena, most, sizeof *ladder->rungs);
    ladder->count = 0;
    ladder->is_exact = is_exact;
    return ladder->rungs != NULL;
}

/* Rungs get streams of their own, since the gain's interval takes them to be independent. */
static uint64_t stream_of(size_t side, const ek_strategy *strategy, uint64_t games) {
    bool is_own = ek_strategy_is_own(strategy);
    uint64_t kind = is_own ? 4 : ek_strategy_is_random(strategy) ? 0 : ek_player_of(strategy)->replicas > 0 ? 5 : 3;
    return side | 8 | kind << 4 | (is_own ? strategy->own : strategy->setting) << 8 | games << 28;
}

/* `games` is 0 for an exact answer. */
static void ask_rung(ek_plan *plan, ek_ladder *ladder, ek_strategy strategy, bool contends, uint64_t games) {
    ek_value name = {.kind = EK_TEXT, .text = ek_strategy_name(plan->request->game, &strategy, &plan->arena)};
    ek_change change = {
        .kind = EK_CHANGE_SIDE_STRATEGY, .label = "strategy", .name = ladder->side_name, .value = &name};
    ek_trial_spec spec = {
        .type = EK_RUNG_TRIAL,
        .changes = &change,
        .change_count = 1,
        .method = games > 0 ? EK_METHOD_SIMULATION : plan->request->method,
        .seed = ek_derived_seed(plan->request->seed, EK_STREAM_RECHECK, stream_of(ladder->side, &strategy, games)),
        .training_seed = plan->request->seed,
        .games = games > 0 ? games : EK_DEFAULT_GAMES,
        .is_brief = !contends};
    ladder->rungs[ladder->count++] = (ek_rung){strategy, contends, ek_plan_ask(plan, &spec)};
}

/* The weakest player of this kind of ladder whose skill is above `skill`, or NULL. */
static const ek_player *next_player(const ek_game *game, unsigned kind, int skill) {
    const ek_player *next = NULL;
    for (size_t i = 0; i < ek_player_count(); i++) {
        const ek_player *player = ek_player_at(i);
        if ((player->ladders & kind) != 0 && ek_player_applies(player, game) && player->skill > skill &&
            (next == NULL || player->skill < next->skill))
            next = player;
    }
    return next;
}

void ek_ask_exact_ladder(ek_plan *plan, ek_ladder *ladder) {
    const ek_game *game = plan->request->game;
    if (!start_ladder(plan, ladder, true)) return;
    bool has_perfect_play = ek_strongest_player(game, EK_PLAY_OPTIMAL) != NULL;
    for (const ek_player *player = next_player(game, EK_LADDER_EXACT, INT_MIN); player != NULL;
         player = next_player(game, EK_LADDER_EXACT, player->skill)) {
        ask_rung(plan, ladder, ek_strategy_of(player), player->skill > 0, 0);
        for (size_t own = 0; player->skill == 0 && own < game->strategy_count; own++)
            ask_rung(plan, ladder, ek_own_strategy_at(own), !has_perfect_play, 0);
    }
}

bool ek_exact_ladder_stands(const ek_plan *plan, const ek_ladder *ladder) {
    for (size_t i = 0; i < ladder->count; i++) {
        const ek_rung *rung = &ladder->rungs[i];
        bool is_needed = rung->contends || !ek_strategy_is_own(&rung->strategy);
        if (is_needed && ek_record_kind_of(plan->trials->items[rung->trial].record) != EK_RECORD_RESULT) return false;
    }
    return ladder->is_exact;
}

typedef struct {
    ek_plan *plan;
    ek_ladder *ladder;
    const ek_survey *survey;
    const ek_lineup *lineup;
    double turns; /* that one rung can afford */
} estimation;

static double affordable_games(const estimation *ladder, ek_strategy strategy) {
    ek_lineup lineup = *ladder->lineup;
    lineup.sides[ladder->ladder->side] = strategy;
    /* A search's games are the fewest, and set the width of the gain's interval, so the other rungs get less. */
    return ladder->turns / ek_game_cost(ladder->survey, &lineup) / (ek_player_of(&strategy)->stand_in != NULL ? 1 : 4);
}

static void ask_estimate(const estimation *ladder, ek_strategy strategy, bool contends, double affordable) {
    uint64_t asked = ladder->plan->request->games;
    double wanted = asked == 0 ? EK_DEFAULT_GAMES : fmin((double)asked, MOST_GAMES);
    ask_rung(ladder->plan, ladder->ladder, strategy, contends, (uint64_t)fmin(wanted, fmax(affordable, FEWEST_GAMES)));
}

/* Its strongest setting that leaves enough games to measure it, and one a tenth as strong. */
static void ask_settings(const estimation *ladder, const ek_player *player) {
    ek_strategy top = ek_strategy_of(player), lesser = top;
    double games = 0;
    for (const unsigned *setting = player->rung_settings; *setting != 0 && games < GAMES_FOR_A_DEEPER_SEARCH;
         setting++) {
        top.setting = *setting;
        games = affordable_games(ladder, top);
    }
    if (games < FEWEST_GAMES) return;
    lesser.setting = top.setting / 10;
    ask_estimate(ladder, lesser, false, 3 * games);
    ask_estimate(ladder, top, true, games);
}

/* Its games cost little beside its training, and its replicas need enough each to show their spread. */
static void ask_trained(const estimation *ladder, const ek_player *player, double games) {
    uint64_t asked = ladder->plan->request->games;
    ek_strategy strategy = ek_strategy_of(player);
    if (asked > 0 && asked <= QUICK_GAMES) strategy.setting = (unsigned)asked * EK_TRAINING_PER_GAME;
    ask_estimate(ladder, strategy, true, fmin(4 * games, fmax(games, TRAINED_GAMES)));
}

void ek_ask_estimated_ladder(ek_plan *plan, ek_ladder *ladder, const ek_survey *survey, const ek_lineup *lineup,
                             size_t sharers) {
    const ek_game *game = plan->request->game;
    if (!start_ladder(plan, ladder, false)) return;
    estimation estimated = {plan, ladder, survey, lineup, ek_affordable_turns(game, survey) / (double)sharers};
    double games = affordable_games(&estimated, (ek_strategy){0});
    ask_estimate(&estimated, (ek_strategy){0}, false, games);
    for (size_t own = 0; own < game->strategy_count; own++)
        ask_estimate(&estimated, ek_own_strategy_at(own), true,
                     games / fmax(1, (double)game->strategy_count / FULL_OWN_RUNGS));
    for (const ek_player *player = next_player(game, EK_LADDER_ESTIMATED, 0); player != NULL;
         player = next_player(game, EK_LADDER_ESTIMATED, player->skill)) {
        if (player->rung_settings != NULL) ask_settings(&estimated, player);
        if (player->rung_settings == NULL) ask_trained(&estimated, player, games);
    }
}
