#include "engine/players/equilibrium/explore/cut.h"

#include "base/text/text.h"
#include "engine/players/equilibrium/explore/size.h"

typedef struct {
    double nodes;
    unsigned height;
} tree_size;

#define ON_THE_PATH UINT16_MAX

typedef struct {
    ek_work *work;
    const eq_turn_graph *graph;
    double *nodes;     /* by secret state: of the tree below it */
    uint16_t *heights; /* the same; 0 until it is measured */
} measuring;

static bool fail_depth(ek_work *work) {
    work->met_fixed_limit = true;
    return ek_fail(
        work->error, EK_BEYOND_LIMIT, "strategy",
        "Something can stay secret in this game for more than %s turns and choices, the limit for solving it.",
        ek_grouped(EQ_MAX_SUBGAME_DEPTH).text);
}

static bool fail_cycle(ek_work *work) {
    work->met_fixed_limit = true;
    return ek_fail(
        work->error, EK_BEYOND_LIMIT, "strategy",
        "This game's tree has no end: play can come back to the same state while something stays secret, and "
        "each side remembers all that it has seen. A cycle can be solved only if it passes a state that the "
        "views show in full.");
}

static bool measure_lottery(measuring *sizes, uint32_t lottery, unsigned depth, tree_size *size);

static void include(tree_size *size, tree_size part) {
    size->nodes += part.nodes;
    if (part.height > size->height) size->height = part.height;
}

/* A turn is a node of its own unless it opens with a choice. */
static bool measure_turn(measuring *sizes, uint32_t state, unsigned depth, tree_size *size) {
    uint32_t lottery = eq_state_at(sizes->graph, state)->lottery;
    if (sizes->heights[state] == ON_THE_PATH) return fail_cycle(sizes->work);
    if (sizes->heights[state] == 0) {
        sizes->heights[state] = ON_THE_PATH;
        tree_size below;
        if (!measure_lottery(sizes, lottery, depth, &below)) return false;
        bool opens_with_choice =
            eq_branch_count(sizes->graph, lottery) == 1 && eq_branch_at(sizes->graph, lottery, 0).kind == EQ_TO_CHOICE;
        sizes->nodes[state] = below.nodes + !opens_with_choice;
        sizes->heights[state] = (uint16_t)below.height;
    }
    include(size, (tree_size){sizes->nodes[state], sizes->heights[state]});
    return true;
}

static bool measure_branch(measuring *sizes, eq_branch branch, unsigned depth, tree_size *size) {
    if (branch.kind == EQ_TO_STATE && eq_state_at(sizes->graph, branch.target)->subgame == EQ_NONE) {
        return measure_turn(sizes, branch.target, depth, size);
    }
    size->nodes++;
    if (branch.kind != EQ_TO_CHOICE) return true;
    const eq_choice *choice = &sizes->graph->choices[branch.target];
    for (uint32_t option = 0; option < choice->option_count; option++) {
        tree_size below;
        if (!measure_lottery(sizes, choice->first_lottery + option, depth, &below)) return false;
        include(size, below);
    }
    return true;
}

static bool measure_lottery(measuring *sizes, uint32_t lottery, unsigned depth, tree_size *size) {
    *size = (tree_size){0};
    if (depth >= EQ_MAX_SUBGAME_DEPTH) return fail_depth(sizes->work);
    for (uint32_t i = 0; i < eq_branch_count(sizes->graph, lottery); i++) {
        if (!measure_branch(sizes, eq_branch_at(sizes->graph, lottery, i), depth + 1, size)) return false;
    }
    if (++size->height > EQ_MAX_SUBGAME_DEPTH) return fail_depth(sizes->work);
    return ek_work_spend(sizes->work, eq_branch_count(sizes->graph, lottery));
}

static void number_subgames(eq_subgames *game) {
    const eq_turn_graph *graph = &game->graph;
    for (uint32_t number = 0; number < graph->states.count; number++) {
        eq_state *state = eq_state_at(graph, number);
        state->subgame = eq_is_secret(graph, number) ? EQ_NONE : game->count++;
        for (size_t seat = 0; number != EQ_BEGINNING && seat < graph->seats.count; seat++) {
            eq_observation_at(&graph->observations, state->views[seat])->subgame = state->subgame;
        }
    }
}

bool eq_cut(ek_work *work, eq_subgames *game) {
    const eq_turn_graph *graph = &game->graph;
    number_subgames(game);
    measuring sizes = {.work = work, .graph = graph};
    if (!EK_ALLOC(work, sizes.nodes, graph->states.count) || !EK_ALLOC(work, sizes.heights, graph->states.count)) {
        return false;
    }
    tree_size size = {0};
    for (uint32_t state = 0; state < graph->states.count; state++) {
        if (eq_state_at(graph, state)->subgame != EQ_NONE && !measure_turn(&sizes, state, 0, &size)) return false;
    }
    ek_work_free(work, sizes.nodes);
    ek_work_free(work, sizes.heights);
    if (size.nodes > (double)eq_node_limit(work->budget)) return eq_fail_size(work, size.nodes, EQ_SIZE_COUNTED);
    game->nodes = (uint64_t)size.nodes;
    return true;
}
