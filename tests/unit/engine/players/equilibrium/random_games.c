#include "random_games.h"

#include <string.h>

typedef struct {
    ek_random *random;
    random_game *game;
    int depth, openness; /* the latter is the percentage of nodes that both views give away */
} maker;

static int below(const maker *making, int bound) { return (int)ek_random_below(making->random, (uint64_t)bound); }

/* Some paths join again, so that a state does not tell its history. */
static int earlier_node(const maker *making, int depth) {
    for (int tries = 0; tries < 3 && making->game->count > 0; tries++) {
        int node = below(making, making->game->count);
        if (making->game->nodes[node].depth == depth) return node;
    }
    return -1;
}

/* Nodes of one depth are mostly alike, or sides could tell nearly all histories apart. */
static node_kind kind_at(const maker *making, int depth) {
    static const node_kind usual[] = {DRAW, CHOICE, CHOICE, END_OF_TURN, CHOICE, DRAW, END_OF_TURN, CHOICE};
    if (depth == making->depth || making->game->count > MAX_NODES - 40) return ENDING;
    return depth < 2 || below(making, 8) > 0 ? usual[depth % 8] : (node_kind)below(making, 4);
}

static int make_node(maker *making, int depth) {
    int number = earlier_node(making, depth);
    if (number >= 0) return number;
    game_node node = {.kind = kind_at(making, depth), .depth = depth};
    number = making->game->count++;
    node.count = node.kind == ENDING        ? 0
                 : node.kind == END_OF_TURN ? 1
                 : below(making, 6) > 0     ? 2
                                            : 1 + 2 * below(making, 2);
    node.side = (depth + depth / 4 + (below(making, 8) == 0)) % 2;
    node.tag = below(making, 10) == 0;
    node.reversed = below(making, 10) == 0;
    node.points = node.kind == ENDING ? below(making, 11) - 5 : below(making, 6) == 0;
    node.outcome = below(making, 5) % 3;
    bool open = below(making, 100) < making->openness;
    for (int side = 0; side < 2; side++) node.views[side] = open ? 2 + number : below(making, 4) == 0;
    making->game->nodes[number] = node;
    for (int i = 0; i < node.count; i++) {
        making->game->nodes[number].weights[i] = 1 + below(making, 4);
        making->game->nodes[number].children[i] = make_node(making, depth + 1);
    }
    return number;
}

void make_random_game(ek_random *random, int depth, random_game *game) {
    maker making = {random, game, depth, 0};
    making.openness = below(&making, 3) * 25;
    game->count = 0;
    make_node(&making, 0);
}

static const char walker[] = "}\n"
                             "sides = {'a', 'b'}\n"
                             "function setup() return {at = 1} end\n"
                             "function view(s, side) return {nodes[s.at].views[side]} end\n"
                             "function turn(s)\n"
                             "  while true do\n"
                             "    local node = nodes[s.at]\n"
                             "    count('points', node.points)\n"
                             "    if node.outcome then return node.outcome end\n"
                             "    local pick = node.weights and spin(node.weights) or 1\n"
                             "    if node.side then pick = choose(node.side, node.options, node.tag) end\n"
                             "    if node.reversed then pick = #node.options + 1 - pick end\n"
                             "    s.at = node.children[pick]\n"
                             "    if node.rests then return end\n"
                             "  end\n"
                             "end\n";

static void write_list(ek_bytes *source, const char *name, const int *numbers, int count, int offset) {
    ek_bytes_format(source, "%s = {", name);
    for (int i = 0; i < count; i++) ek_bytes_format(source, "%d,", numbers[i] + offset);
    ek_bytes_add_text(source, "}, ");
}

void write_random_game(const random_game *game, ek_bytes *source) {
    static const char *const outcomes[] = {"a", "b", "draw"};
    static const int rising[] = {1, 2, 3}, falling[] = {3, 2, 1};
    ek_bytes_add_text(source, "local nodes = {\n");
    for (const game_node *node = game->nodes; node < game->nodes + game->count; node++) {
        ek_bytes_format(source, "{views = {a = %d, b = %d}, points = %d, ", node->views[0], node->views[1],
                        node->points);
        write_list(source, "children", node->children, node->count, 1);
        if (node->kind == DRAW) write_list(source, "weights", node->weights, node->count, 0);
        if (node->kind == END_OF_TURN) ek_bytes_add_text(source, "rests = true");
        if (node->kind == ENDING) ek_bytes_format(source, "outcome = '%s'", outcomes[node->outcome]);
        if (node->kind == CHOICE) {
            write_list(source, "options", node->reversed ? falling + MAX_CHILDREN - node->count : rising, node->count,
                       0);
            ek_bytes_format(source, "side = '%s', tag = %d, reversed = %s", outcomes[node->side], node->tag,
                            node->reversed ? "true" : "false");
        }
        ek_bytes_add_text(source, "},\n");
    }
    ek_bytes_add_text(source, walker);
}
