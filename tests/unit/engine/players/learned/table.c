#include "table.h"

#include "engine/players/learned/cache.h"
#include "engine/players/learned/player.h"
#include "games/script/script.h"

const ek_budget test_budget = {.limits = {.solve_bytes = 64 * EK_MIB}};

void open_table(table *t, const char *script, unsigned training_games) {
    char *source = strdup(script);
    for (char *at = strchr(source, '`'); at != NULL; at = strchr(at, '`')) *at = '"';
    ek_error error;
    *t = (table){.game = ek_script_load("script", source, strlen(source), &test_budget, &error)};
    free(source);
    cr_assert_not_null(t->game, "%s", error.detail);
    t->setup = ek_setup_open(t->game, NULL, &test_budget, &error);
    cr_assert_not_null(t->setup, "%s", error.detail);
    for (size_t side = 0; side < t->setup->side_count; side++)
        t->lineup.sides[side] = (ek_strategy){.player = &ek_learned_player, .setting = training_games};
    t->request = (ek_policy_request){.setup = t->setup, .lineup = &t->lineup, .seed = 1, .max_turns = 100};
}

void close_table(table *t) {
    ek_tally_free(&t->tally);
    ek_preparation_free(t->prepared);
    ek_setup_free(t->setup);
    ek_game_release(t->game);
    learned_cache_clear();
}

void run_stages(ek_preparation *prepared, size_t stages, bool in_reverse) {
    ek_error error;
    for (size_t stage = 0; stage < stages && !ek_preparation_ready(prepared); stage++) {
        for (size_t i = 0, parts = ek_preparation_parts(prepared); i < parts; i++)
            cr_assert(ek_preparation_run_part(prepared, in_reverse ? parts - 1 - i : i, &test_budget, &error), "%s",
                      error.detail);
        cr_assert(ek_preparation_end_stage(prepared, &test_budget, &error), "%s", error.detail);
    }
}

void play_games(table *t, uint64_t games) {
    ek_error error;
    if (t->prepared == NULL) t->prepared = ek_prepare(&t->request, &test_budget, &error);
    cr_assert_not_null(t->prepared, "%s", error.detail);
    ek_tally tallies[LEARNED_REPLICAS] = {0};
    ek_players players = {.setup = t->setup, .lineup = &t->lineup, .prepared = t->prepared};
    ek_block block = {.seed = 1, .games = games, .max_turns = t->request.max_turns};
    cr_assert(ek_match_play_block(&players, &block, tallies, &test_budget, &error), "%s", error.detail);
    ek_tally_free(&t->tally);
    for (size_t i = 0; i < LEARNED_REPLICAS; i++) {
        ek_tally_merge(&t->tally, &tallies[i]);
        ek_tally_free(&tallies[i]);
    }
}

double share_of(const table *t, size_t outcome) {
    return (double)t->tally.outcomes[outcome] / (double)ek_tally_games(&t->tally);
}

double mean_of(const table *t, const char *measure) {
    const ek_measure_tally *found = ek_tally_find(&t->tally, measure);
    cr_assert_not_null(found, "no measure %s", measure);
    return (double)found->sum / (double)ek_tally_games(&t->tally);
}
