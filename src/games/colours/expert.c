/* `best` in live play. A side with a winning mirror follows it, and then every move of the other side is as good as any
 * other. Otherwise one search, which the threads take turns at, finds each move. Its results are exact, so what it
 * remembers from other games only saves time. */
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "games/colours/proof.h"
#include "games/colours/table.h"

struct ek_expert {
    const ek_colours_setup *setup;
    const ek_mirror_plan *plan; /* or else `search` */
    ek_search *search;
    pthread_mutex_t lock;
};

/* Against mcts, `best` assumes the best replies. */
static bool is_best_against_mcts(const ek_lineup *lineup) {
    return ek_lineup_has(lineup, EK_BEST) && ek_lineup_has(lineup, EK_MCTS);
}

bool ek_colours_has_expert(const ek_setup *setup, const ek_lineup *lineup) {
    return is_best_against_mcts(lineup) || ek_colours_proves(setup, lineup);
}

static bool prepare(ek_expert *expert, const ek_lineup *lineup, const ek_budget *budget, ek_error *error) {
    const ek_mirror_plan *plan = ek_winning_mirror(expert->setup);
    if (plan != NULL && ek_wins_by_mirror(expert->setup, lineup, plan->side)) {
        expert->plan = plan;
        return true;
    }
    bool needs_win = !is_best_against_mcts(lineup);
    if (plan != NULL && needs_win) return ek_check_certain(expert->setup, lineup, plan->side, error);
    size_t outcome;
    expert->search = ek_search_new(expert->setup, budget, error);
    return expert->search != NULL && ek_search_start(expert->setup, expert->search, &outcome, budget, error) &&
           (!needs_win || ek_check_certain(expert->setup, lineup, outcome, error));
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
    ek_budget alone = *budget;
    alone.limits.search_threads = 1;
    ek_search_restart_count(expert->search);
    size_t outcome;
    bool found = ek_search_outcome(expert->search, board, (ek_move){0}, &outcome, &alone, error) &&
                 ek_search_best_move(expert->search, board, outcome, move, &alone, error);
    pthread_mutex_unlock(&expert->lock);
    return found;
}

bool ek_colours_expert_pick(ek_expert *expert, ek_table *table, size_t side, size_t *pick, const ek_budget *budget,
                            ek_error *error) {
    const ek_board *board = ek_colours_board(table);
    *pick = 0;
    ek_move move;
    if (expert->plan == NULL) {
        if (!search_move(expert, board, &move, budget, error)) return false;
    } else {
        if (side != expert->plan->side) return true;
        bool at_start = board->counts.moves == expert->setup->start.counts.moves;
        move = ek_plan_move(&board->grid, expert->plan, at_start, board->counts.last);
    }
    if (!ek_grid_allows(&board->grid, move))
        return ek_fail(error, EK_INTERNAL, NULL, "The position did not come from this lineup's own play.");
    *pick = ek_board_option_of(board, move);
    return true;
}
