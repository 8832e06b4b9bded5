/* `best` in live play. A side with a winning mirror follows it, and then every move of the other side is as good as any
 * other; so is every move where no cell is at risk. Otherwise one search, which the threads take turns at, finds each
 * move. Its results are exact, so what it remembers from other games only saves time. */
#include <stdlib.h>
#include <time.h>

#include "engine/players/registry.h"
#include "games/colours/play/instance.h"
#include "games/colours/proof/proof.h"

typedef struct {
    const ek_colours_setup *setup;
    const ek_lineup *lineup;
    const ek_mirror_plan *plan; /* or else `search` */
    ek_search *search;
    atomic_bool searching;
    /* Where both sides play best, every game is this one. */
    size_t line_length;
    ek_move line[EK_LAYOUT_CELLS];
} best_policy;

/* Another thread's search may be long, and this one's budget may end first, so it polls rather than blocks. */
static bool search_move(best_policy *policy, const ek_board *board, ek_move *move, const ek_budget *budget,
                        ek_error *error) {
    static const struct timespec pause = {.tv_nsec = 200000};
    while (atomic_exchange(&policy->searching, true)) {
        if (!ek_budget_check(budget, error)) return false;
        nanosleep(&pause, NULL);
    }
    ek_search_restart_count(policy->search);
    size_t outcome;
    bool found = ek_search_outcome(policy->search, board, (ek_move){0}, &outcome, budget, error) &&
                 ek_search_best_move(policy->search, board, outcome, move, budget, error);
    policy->searching = false;
    return found;
}

static bool find_line(best_policy *policy, const ek_budget *budget, ek_error *error) {
    ek_board board;
    ek_board_copy(&board, &policy->setup->start);
    while (!ek_board_over(&board) && policy->line_length < EK_COUNT(policy->line)) {
        ek_move *move = &policy->line[policy->line_length++];
        if (!search_move(policy, &board, move, budget, error)) return false;
        ek_board_play(&board, *move);
    }
    return true;
}

static bool follows_line(const best_policy *policy, const ek_board *board, size_t played) {
    if (played >= policy->line_length) return false;
    for (size_t i = 0; i < played; i++)
        if (board->paint[policy->line[i].cell] != policy->line[i].colour + 1) return false;
    return true;
}

/* Against a player that samples, `best` assumes the best replies. */
static bool is_best_against_sampler(const ek_lineup *lineup) {
    return ek_lineup_sampler(lineup) != NULL && (ek_player_of(&lineup->sides[EK_FIRST]) == &ek_best_player ||
                                                 ek_player_of(&lineup->sides[EK_SECOND]) == &ek_best_player);
}

static bool prepare(best_policy *policy, const ek_lineup *lineup, const ek_budget *budget, ek_error *error) {
    const ek_colours_setup *setup = policy->setup;
    const ek_mirror_plan *plan = ek_winning_mirror(setup);
    if (plan != NULL && ek_wins_by_mirror(setup, lineup, plan->side)) policy->plan = plan;
    if (policy->plan != NULL || setup->cells_at_risk == 0) return true;
    bool needs_win = !is_best_against_sampler(lineup);
    if (plan != NULL && needs_win) return ek_check_certain(setup, lineup, plan->side, error);

    size_t outcome;
    policy->search = ek_search_new(setup, budget, error);
    if (policy->search == NULL || !ek_search_start(setup, policy->search, &outcome, budget, error)) return false;
    if (ek_plays_perfectly(lineup, EK_FIRST) && ek_plays_perfectly(lineup, EK_SECOND))
        return find_line(policy, budget, error);
    return !needs_win || ek_check_certain(setup, lineup, outcome, error);
}

static bool choose(void *opened, const ek_choice *choice, size_t *pick, ek_error *error) {
    best_policy *policy = opened;
    const ek_board *board = ek_colours_board(choice->instance);
    size_t side = choice->decision->side;
    size_t played = board->counts.moves - policy->setup->start.counts.moves;
    *pick = 0;
    if (policy->setup->cells_at_risk == 0 || (policy->plan != NULL && side != policy->plan->side)) return true;
    ek_move move = {0};
    if (policy->plan != NULL) {
        move = ek_plan_move(&board->grid, policy->plan, played == 0, board->counts.last);
    } else if (follows_line(policy, board, played)) {
        move = policy->line[played];
    } else if (!search_move(policy, board, &move, choice->budget, error)) {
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
    best_policy *policy = malloc(sizeof *policy);
    if (policy == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    *policy = (best_policy){.setup = ek_colours_setup_of(request->setup), .lineup = request->lineup};
    return policy;
}

static void close_policy(void *opened) {
    ek_search_free(((best_policy *)opened)->search);
    free(opened);
}

static bool end_stage(void *opened, bool *ready, const ek_budget *budget, ek_error *error) {
    best_policy *policy = opened;
    ek_search_free(policy->search); /* of a try that failed */
    policy->search = NULL;
    policy->line_length = 0;
    *ready = prepare(policy, policy->lineup, budget, error);
    return *ready;
}

static const ek_player player = {
    .name = "best",
    .play = EK_PLAY_OPTIMAL,
    .policy = &(const ek_policy_type){.open = open_policy, .close = close_policy, .end_stage = end_stage},
    .agent = &(const ek_agent_type){.choose = choose},
};

const ek_player *ek_colours_best_player(const ek_setup *setup, const ek_lineup *lineup) {
    if (lineup->objective.measure != NULL) return NULL;
    return is_best_against_sampler(lineup) || ek_colours_proves(setup, lineup) ? &player : NULL;
}
