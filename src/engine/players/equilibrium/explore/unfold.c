#include "engine/players/equilibrium/explore/unfold.h"

enum { STEPS_PER_BRANCH = 8 };

/* Where a path has got to. */
typedef struct {
    uint32_t places[EQ_SEATS], sequences[EQ_SEATS];
    uint32_t turns, counts, depth;
    double chance;
} position;

typedef struct {
    ek_work *work;
    eq_subgames *game;
    eq_subgame *subgame;
    uint32_t depth; /* the greatest in it */
} unfolding;

/* With two sides a win counts against the other; with more, a side cares only for its own. */
static double edge_of(const eq_seats *seats, size_t outcome) {
    if (outcome == seats->sides[0]) return 1;
    return seats->setup->side_count == 2 && outcome < 2 ? -1 : 0;
}

static double payoff_of(const eq_turn_graph *graph, const eq_result *result) {
    const eq_seats *seats = &graph->seats;
    const char *measure = seats->lineup->objective.measure;
    if (measure != NULL) {
        return seats->orientation *
               eq_scores_measure(&graph->scores, result->ending, result->counts, result->turns, measure);
    }
    if (result->ending == EQ_NONE) return 0;
    ek_ending ending;
    eq_scores_ending(&graph->scores, result->ending, &ending);
    return seats->orientation * edge_of(seats, ending.outcome);
}

static bool add_leaf(unfolding *walk, const position *at, uint32_t next, uint32_t ending) {
    eq_subgames *game = walk->game;
    eq_result result = {next, ending, at->turns, at->counts, 0};
    eq_leaf fresh = {{at->sequences[0], at->sequences[1]}, eq_table_find(&game->results, &result), 0, 0};
    if (fresh.result == EQ_NONE) {
        result.payoff = payoff_of(&game->graph, &result);
        fresh.result = eq_table_add(walk->work, &game->results, &result);
    }
    uint32_t number = fresh.result != EQ_NONE ? eq_table_add(walk->work, &game->leaves, &fresh) : EQ_NONE;
    if (number == EQ_NONE) return false;
    /* Kahan's summation, since many deals may lead to one leaf. */
    eq_leaf *leaf = (eq_leaf *)game->leaves.records + number;
    double addend = (at->chance > 0x1p-900 ? at->chance : 0x1p-900) - leaf->excess, sum = leaf->chance + addend;
    leaf->excess = (float)((sum - leaf->chance) - addend);
    leaf->chance = sum;
    if (at->depth > walk->depth) walk->depth = at->depth;
    return true;
}

static bool observe(unfolding *walk, position *at, size_t seat, uint32_t observation) {
    if (!walk->game->graph.chooses[seat]) return true;
    eq_history history = {at->places[seat], observation, EQ_NONE};
    at->places[seat] = eq_table_add(walk->work, &walk->game->trees[seat].histories, &history);
    return at->places[seat] != EQ_NONE;
}

/* The first sequence of the information set at the seat's place, or EQ_NONE after a failure. */
static uint32_t find_infoset(unfolding *walk, const position *at, const eq_choice *choice) {
    eq_seat_tree *tree = &walk->game->trees[choice->seat];
    eq_history *history = (eq_history *)tree->histories.records + at->places[choice->seat];
    if (history->infoset != EQ_NONE) return tree->infosets[history->infoset].first;
    if (!EK_RESERVE(walk->work, tree->infosets, tree->infoset_count + 1)) return EQ_NONE;
    uint32_t first = tree->sequence_count - walk->subgame->first_sequence[choice->seat];
    history->infoset = tree->infoset_count++;
    tree->infosets[history->infoset] =
        (eq_infoset){at->sequences[choice->seat], first, choice->option_count, at->places[choice->seat]};
    tree->sequence_count += choice->option_count;
    return first;
}

static bool walk_lottery(unfolding *walk, const position *from, uint32_t lottery);

static bool walk_choice(unfolding *walk, position *at, const eq_choice *choice) {
    if (!observe(walk, at, choice->seat, choice->observation)) return false;
    if (choice->option_count == 1) return walk_lottery(walk, at, choice->first_lottery);
    uint32_t first = find_infoset(walk, at, choice);
    if (first == EQ_NONE) return false;
    for (uint32_t option = 0; option < choice->option_count; option++) {
        at->sequences[choice->seat] = first + option;
        at->places[choice->seat] = EQ_AFTER_SEQUENCE | (walk->subgame->first_sequence[choice->seat] + first + option);
        if (!walk_lottery(walk, at, choice->first_lottery + option)) return false;
    }
    return true;
}

static bool walk_branch(unfolding *walk, position *at, eq_branch branch) {
    eq_turn_graph *graph = &walk->game->graph;
    if (branch.kind == EQ_TO_CHOICE) return walk_choice(walk, at, &graph->choices[branch.target]);
    at->counts = eq_scores_sum(walk->work, &graph->scores, at->counts, branch.counts);
    if (at->counts == EK_NO_KEY) return false;
    if (branch.kind == EQ_TO_ENDING) return add_leaf(walk, at, EQ_NONE, branch.target);
    const eq_state *state = eq_state_at(graph, branch.target);
    if (state->subgame != EQ_NONE) return add_leaf(walk, at, state->subgame, EQ_NONE);
    at->turns++;
    return observe(walk, at, 0, state->views[0]) && observe(walk, at, 1, state->views[1]) &&
           walk_lottery(walk, at, state->lottery);
}

static bool walk_lottery(unfolding *walk, const position *from, uint32_t lottery) {
    const eq_turn_graph *graph = &walk->game->graph;
    for (uint32_t i = 0; i < eq_branch_count(graph, lottery); i++) {
        eq_branch branch = eq_branch_at(graph, lottery, i);
        position at = *from;
        at.chance *= branch.chance;
        at.depth++;
        if (!ek_work_spend(walk->work, STEPS_PER_BRANCH) || !walk_branch(walk, &at, branch)) return false;
    }
    return true;
}

static void mark_start(const eq_subgames *game, eq_subgame *subgame) {
    subgame->first_leaf = game->leaves.count;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        subgame->first_infoset[seat] = game->trees[seat].infoset_count;
        subgame->first_sequence[seat] = game->trees[seat].sequence_count;
    }
}

static bool unfold_subgame(ek_work *work, eq_subgames *game, uint32_t start) {
    const eq_state *state = eq_state_at(&game->graph, start);
    unfolding walk = {.work = work, .game = game, .subgame = &game->subgames[state->subgame]};
    mark_start(game, walk.subgame);
    position root = {.turns = start != EQ_BEGINNING, .counts = EQ_NO_COUNTS, .chance = 1};
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        root.places[seat] = EQ_AFTER_SEQUENCE | game->trees[seat].sequence_count++;
    }
    if (!walk_lottery(&walk, &root, state->lottery)) return false;
    eq_table_forget(work, &game->leaves);
    /* Each level has a branch's chance and an option's, which may slip. Then come the sum and two products. */
    walk.subgame->roundings = walk.depth * (game->graph.roundings + 8) + 6;
    return true;
}

bool eq_unfold(ek_work *work, eq_subgames *game) {
    game->leaves = EQ_TABLE(eq_leaf, offsetof(eq_leaf, excess));
    game->results = EQ_TABLE(eq_result, offsetof(eq_result, payoff));
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        game->trees[seat].histories = EQ_TABLE(eq_history, offsetof(eq_history, infoset));
    }
    if (!EK_ALLOC(work, game->subgames, (size_t)game->count + 1)) return false;
    for (uint32_t state = 0; state < game->graph.states.count; state++) {
        if (eq_state_at(&game->graph, state)->subgame != EQ_NONE && !unfold_subgame(work, game, state)) return false;
    }
    mark_start(game, &game->subgames[game->count]);
    eq_table_forget(work, &game->results);
    return true;
}
