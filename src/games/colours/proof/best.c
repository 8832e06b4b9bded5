/* `best` in live play. A side with a winning mirror follows it, and then every move of the other side is as good as any
 * other; so is every move where no cell is at risk. Otherwise one search, which the threads take turns at, finds each
 * move. Its results are exact, so what it remembers from other games only saves time. */
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "engine/players/registry.h"
#include "games/colours/play/instance.h"
#include "games/colours/proof/proof.h"

struct ek_expert {
    const ek_colours_setup *setup;
    const ek_lineup *lineup;
    const ek_mirror_plan *plan; /* or else `search` */
    ek_search *search;
    pthread_mutex_t lock;
    /* Where both sides play best, every game is this one. */
    size_t line_length;
    ek_move line[EK_LAYOUT_CELLS];
};

/* Another thread's search may be long, and this one's budget may end first. */
static bool take_turn(ek_expert *expert, const ek_budget *budget, ek_error *error) {
    static const struct timespec pause = {.tv_nsec = 200000};
    while (pthread_mutex_trylock(&expert->lock) != 0) {
        if (!ek_budget_check(budget, error)) return false;
        nanosleep(&pause, NULL);
    }
    return true;
}

static bool search_move(ek_expert *expert, const ek_board *board, ek_move *move, const ek_budget *budget,
                        ek_error *error) {
    if (!take_turn(expert, budget, error)) return false;
    ek_search_restart_count(expert->search);
    size_t outcome;
    bool found = ek_search_outcome(expert->search, board, (ek_move){0}, &outcome, budget, error) &&
                 ek_search_best_move(expert->search, board, outcome, move, budget, error);
    pthread_mutex_unlock(&expert->lock);
    return found;
}

static bool find_line(ek_expert *expert, const ek_budget *budget, ek_error *error) {
    ek_board board;
    ek_board_copy(&board, &expert->setup->start);
    while (!ek_board_over(&board) && expert->line_length < EK_COUNT(expert->line)) {
        ek_move *move = &expert->line[expert->line_length++];
        if (!search_move(expert, &board, move, budget, error)) return false;
        ek_board_play(&board, *move);
    }
    return true;
}

static bool follows_line(const ek_expert *expert, const ek_board *board, size_t played) {
    if (played >= expert->line_length) return false;
    for (size_t i = 0; i < played; i++)
        if (board->paint[expert->line[i].cell] != expert->line[i].colour + 1) return false;
    return true;
}

/* Against a player that samples, `best` assumes the best replies. */
static bool is_best_against_sampler(const ek_lineup *lineup) {
    return ek_lineup_sampler(lineup) != NULL && (ek_player_of(&lineup->sides[EK_FIRST]) == &ek_best_player ||
                                                 ek_player_of(&lineup->sides[EK_SECOND]) == &ek_best_player);
}

bool ek_colours_has_expert(const ek_setup *setup, const ek_lineup *lineup) {
    return is_best_against_sampler(lineup) || ek_colours_proves(setup, lineup);
}

static bool prepare(ek_expert *expert, const ek_lineup *lineup, const ek_budget *budget, ek_error *error) {
    const ek_colours_setup *setup = expert->setup;
    const ek_mirror_plan *plan = ek_winning_mirror(setup);
    if (plan != NULL && ek_wins_by_mirror(setup, lineup, plan->side)) expert->plan = plan;
    if (expert->plan != NULL || setup->cells_at_risk == 0) return true;
    bool needs_win = !is_best_against_sampler(lineup);
    if (plan != NULL && needs_win) return ek_check_certain(setup, lineup, plan->side, error);

    size_t outcome;
    expert->search = ek_search_new(setup, budget, error);
    if (expert->search == NULL || !ek_search_start(setup, expert->search, &outcome, budget, error)) return false;
    if (ek_plays_perfectly(lineup, EK_FIRST) && ek_plays_perfectly(lineup, EK_SECOND))
        return find_line(expert, budget, error);
    return !needs_win || ek_check_certain(setup, lineup, outcome, error);
}

ek_expert *ek_colours_open_expert(const ek_setup *setup, const ek_lineup *lineup, const ek_budget *budget,
                                  ek_error *error) {
    ek_expert *expert = malloc(sizeof *expert);
    if (expert == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *expert = (ek_expert){.setup = ek_colours_setup_of(setup), .lock = PTHREAD_MUTEX_INITIALIZER};
    if (prepare(expert, lineup, budget, error)) return expert;
    ek_colours_close_expert(expert);
    return NULL;
}

void ek_colours_close_expert(ek_expert *expert) {
    if (expert == NULL) return;
    ek_search_free(expert->search);
    pthread_mutex_destroy(&expert->lock);
    free(expert);
}

bool ek_colours_expert_pick(ek_expert *expert, ek_instance *instance, size_t side, size_t *pick,
                            const ek_budget *budget, ek_error *error) {
    const ek_board *board = ek_colours_board(instance);
    size_t played = board->counts.moves - expert->setup->start.counts.moves;
    *pick = 0;
    if (expert->setup->cells_at_risk == 0 || (expert->plan != NULL && side != expert->plan->side)) return true;
    ek_move move = {0};
    if (expert->plan != NULL) {
        move = ek_plan_move(&board->grid, expert->plan, played == 0, board->counts.last);
    } else if (follows_line(expert, board, played)) {
        move = expert->line[played];
    } else if (!search_move(expert, board, &move, budget, error)) {
        return false;
    }
    if (!ek_grid_allows(&board->grid, move))
        return ek_fail(error, EK_INTERNAL, NULL, "The position did not come from this lineup's own play.");
    *pick = ek_board_option_of(board, move);
    return true;
}

static void *open_policy(const ek_policy_request *request, unsigned sides, const void *neighbour,
                         const ek_budget *budget, ek_error *error) {
    (void)sides, (void)neighbour, (void)budget;
    ek_expert *expert = malloc(sizeof *expert);
    if (expert == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *expert = (ek_expert){
        .setup = ek_colours_setup_of(request->setup), .lineup = request->lineup, .lock = PTHREAD_MUTEX_INITIALIZER};
    return expert;
}

static void close_policy(void *policy) { ek_colours_close_expert(policy); }

static bool end_stage(void *policy, bool *ready, const ek_budget *budget, ek_error *error) {
    ek_expert *expert = policy;
    ek_search_free(expert->search); /* of a try that failed */
    expert->search = NULL;
    expert->line_length = 0;
    *ready = prepare(expert, expert->lineup, budget, error);
    return *ready;
}

static bool choose(void *policy, const ek_choice *choice, size_t *pick, ek_error *error) {
    return ek_colours_expert_pick(policy, choice->instance, choice->decision->side, pick, choice->budget, error);
}

static const ek_player player = {
    .name = "best",
    .play = EK_PLAY_OPTIMAL,
    .policy = &(const ek_policy_type){.open = open_policy, .close = close_policy, .end_stage = end_stage},
    .agent = &(const ek_agent_type){.choose = choose},
};

const ek_player *ek_colours_best_player(const ek_setup *setup, const ek_lineup *lineup) {
    return ek_colours_has_expert(setup, lineup) ? &player : NULL;
}
