#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "maze.h"

TestSuite(mazes, .fini = toy_forget, .timeout = 120);

enum { MAZES = 1000 };

static void for_each_maze(void (*check)(const maze *rooms)) {
    for (uint64_t seed = 0; seed < MAZES; seed++) {
        maze rooms = maze_random(seed, seed % 3 == 0);
        check(&rooms);
        toy_forget();
    }
}

/* Solves the maze, and checks that the figures are those of the picks, within their bound. */
static maze_plan solved_plan(const maze *rooms, ek_lineup lineup) {
    const ek_chain *chain = toy_chain(toy_setup(maze_game(rooms)), lineup);
    maze_plan plan = {0};
    for (int side = FIRST; side <= SECOND; side++) {
        plan.slips[side] = ek_strategy_is_random(&lineup.sides[side]) ? 100 : lineup.sides[side].slips;
        maze_read_picks(rooms, chain, side, &plan);
    }
    const ek_figures *figures = toy_figures(chain, EK_SOLVE_OUTCOMES);
    maze_result plain = maze_play(rooms, &plan);
    for (int outcome = 0; outcome < MAZE_OUTCOMES; outcome++)
        expect_near(figures->outcomes[outcome], plain.outcomes[outcome], figures->error_bound);
    expect_near(figures->unfinished, 1 - plain.finished, figures->error_bound);
    double chances[EK_MAX_SIDES];
    ek_error error;
    expect_near(ek_chain_chances(chain, NULL, chances, &error), true, 0);
    expect_near(chances[SECOND], plain.outcomes[SECOND], 1e-13);
    return plan;
}

static void check_random_play(const maze *rooms) { solved_plan(rooms, RANDOM_PLAY); }

Test(mazes, random_play_is_within_its_bound) { for_each_maze(check_random_play); }

static void check_one_optimiser(const maze *rooms) {
    maze_plan plan = solved_plan(rooms, LINEUP(best, at_random));
    expect_near(maze_play(rooms, &plan).edge, maze_best_reply(rooms, plan, FIRST, +1), 1e-9);
    plan = solved_plan(rooms, LINEUP(at_random, worst));
    expect_near(maze_play(rooms, &plan).edge, maze_best_reply(rooms, plan, SECOND, +1), 1e-9);
    plan = solved_plan(rooms, LINEUP(worst, at_random));
    expect_near(maze_play(rooms, &plan).edge, maze_best_reply(rooms, plan, FIRST, -1), 1e-9);
}

Test(mazes, no_policy_does_better_than_best_or_worse_than_worst) { for_each_maze(check_one_optimiser); }

static void check_opponents(const maze *rooms) {
    for (int aim = -1; aim <= 1; aim += 2) {
        maze_plan plan = solved_plan(rooms, aim > 0 ? LINEUP(best, best) : LINEUP(worst, worst));
        double edge = maze_play(rooms, &plan).edge;
        expect_near(maze_best_reply(rooms, plan, FIRST, aim), edge, 1e-9);
        expect_near(maze_best_reply(rooms, plan, SECOND, -aim), edge, 1e-9);
    }
}

Test(mazes, neither_of_two_opponents_gains_by_another_policy) { for_each_maze(check_opponents); }

static void check_allies(const maze *rooms) {
    maze_plan plan = solved_plan(rooms, LINEUP(best, worst)), other = {0};
    double most = -1;
    do most = fmax(most, maze_best_reply(rooms, other, FIRST, +1));
    while (maze_next_plan(rooms, SECOND, &other));
    expect_near(maze_play(rooms, &plan).edge, most, 1e-9);
}

Test(mazes, sides_that_want_the_same_reach_it_together) { for_each_maze(check_allies); }

static void check_slips(const maze *rooms) {
    maze_plan perfect = solved_plan(rooms, LINEUP(best, best));
    maze_plan plan = solved_plan(rooms, LINEUP(best, {.player = &ek_best_player, .slips = 30}));
    for (int room = 0; room < rooms->room_count; room++)
        if (rooms->rooms[room].owner == SECOND) expect_near(plan.doors[room], perfect.doors[room], 0);
    expect_near(maze_play(rooms, &plan).edge, maze_best_reply(rooms, plan, FIRST, +1), 1e-9);
}

Test(mazes, best_makes_the_most_of_an_opponent_that_follows_best_and_slips) { for_each_maze(check_slips); }

Test(mazes, among_equally_good_policies_best_takes_one_that_ends_most_often) {
    for (uint64_t seed = 0; seed < MAZES; seed++, toy_forget()) {
        maze rooms = maze_random(seed, false);
        maze_plan plan = solved_plan(&rooms, LINEUP(best, at_random)), other = {.slips = {0, 100}};
        maze_result found = maze_play(&rooms, &plan);
        double most_finished = 0;
        do {
            maze_result rival = maze_play(&rooms, &other);
            if (rival.edge > found.edge - 1e-12) most_finished = fmax(most_finished, rival.finished);
        } while (maze_next_plan(&rooms, FIRST, &other));
        expect_near(found.finished, most_finished, 1e-9);
    }
}
