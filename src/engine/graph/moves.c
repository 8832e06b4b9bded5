#include "engine/graph/moves.h"

#include "base/text.h"

/* Until all states are listed their nodes are unknown, so a target is a number under one of these tags. */
#define TAG_STATE UINT32_C(0)
#define TAG_NODE (UINT32_C(1) << 30)
#define TAG_ENDING (UINT32_C(2) << 30)
#define TAG_MASK (UINT32_C(3) << 30)

enum { TRANSITIONS_BETWEEN_CHECKS = 256 };

typedef enum {
    LOTTERY, /* the root of a turn or of an open option: all draws below it become one row */
    DRAW,
    CHOICE /* an open one */
} frame_kind;

typedef struct ek_moves_frame {
    frame_kind kind;
    uint64_t total, left; /* weights of its branches: all, and those still to come */
    double chance;        /* of getting here from the nearest lottery */
    unsigned roundings;   /* in `chance` */
    uint32_t lottery;     /* the index of that frame */
    uint32_t first;       /* of a lottery's or a choice's waiting branches */
    double decisions;     /* of a lottery */
    uint8_t side;         /* of a choice */
    uint32_t choice_key;
} frame;

void ek_name_choice(ek_bytes *name, uint32_t state, const ek_answer *answers, size_t answer_count) {
    name->size = 0;
    ek_pack_unsigned(name, state);
    for (size_t i = 0; i < answer_count; i++) ek_pack_signed(name, answers[i]);
}

bool ek_fail_states(const ek_budget *budget, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL, "This game has more than %s states, the limit for an exact solve.",
                   ek_grouped(budget->limits.states).text);
}

bool ek_fail_transitions(uint64_t cap, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL, "Exploring this game would pass the limit of %s moves.",
                   ek_grouped(cap).text);
}

static bool fail_listing(const ek_moves *moves) {
    return ek_fail(moves->work->error, EK_INTERNAL, NULL, "The weights in a turn of %s do not add up.",
                   moves->setup->game->name);
}

static bool push(ek_moves *moves, frame next) {
    if (!EK_RESERVE(moves->work, moves->frames, moves->depth + 1)) return false;
    next.left = next.total;
    next.first = moves->waiting.count;
    moves->frames[moves->depth++] = next;
    return true;
}

static bool push_lottery(ek_moves *moves) {
    return push(moves, (frame){.kind = LOTTERY, .total = 1, .chance = 1, .lottery = moves->depth});
}

/* Takes the next branch of the innermost draw, and gives the chance of getting there. */
static double take_branch(ek_moves *moves, uint64_t weight) {
    frame *parent = &moves->frames[moves->depth - 1];
    parent->left -= weight;
    return parent->chance * ((double)weight / (double)parent->total);
}

static bool push_draw(ek_moves *moves, double chance, uint64_t total) {
    const frame *parent = &moves->frames[moves->depth - 1];
    /* A branch costs a division and a product, and two conversions where a double cannot hold the weights. */
    unsigned roundings = parent->roundings + (total > UINT64_C(1) << 53 ? 4 : 2), merged = roundings + 2;
    if (merged > moves->graph->roundings) moves->graph->roundings = merged;
    frame draw = {.kind = DRAW, .total = total, .chance = chance, .roundings = roundings, .lottery = parent->lottery};
    return push(moves, draw);
}

static bool add_node(ek_moves *moves, uint32_t first, uint8_t owner, double decisions, uint32_t *target) {
    ek_graph *graph = moves->graph;
    uint32_t node = graph->nodes.count;
    *target = TAG_NODE | node;
    if (!EK_RESERVE(moves->work, graph->owners, node + 1)) return false;
    graph->owners[node] = owner;
    if (moves->options->uses & EK_CHAIN_DECISIONS) {
        if (!EK_RESERVE(moves->work, graph->decisions, node + 1)) return false;
        graph->decisions[node] = decisions;
    }
    return ek_branches_to_row(moves->work, &moves->waiting, first, &graph->nodes);
}

/* A lottery with one sure result needs no node, unless it is a state and that result is no node of its turn. */
static bool close_lottery(ek_moves *moves, const frame *lottery) {
    ek_graph *graph = moves->graph;
    ek_branches *waiting = &moves->waiting;
    if (!ek_branches_merge(moves->work, waiting, lottery->first)) return false;
    uint32_t target = waiting->branches[lottery->first].target;
    bool is_state = moves->depth == 0, sure = waiting->count == lottery->first + 1 && lottery->decisions == 0;
    if (sure && (!is_state || (target & TAG_MASK) == TAG_NODE)) {
        waiting->count--;
    } else if (!add_node(moves, lottery->first, EK_NO_OWNER, lottery->decisions, &target)) {
        return false;
    }
    if (!is_state) return ek_branches_push(moves->work, waiting, target, 1);
    if (!EK_RESERVE(moves->work, graph->state_nodes, graph->state_count + 1)) return false;
    graph->state_nodes[graph->state_count++] = target & ~TAG_MASK;
    return true;
}

static bool close_choice(ek_moves *moves, const frame *choice) {
    uint32_t target;
    if (!add_node(moves, choice->first, choice->side, 1, &target)) return false;
    if (choice->choice_key != EK_NO_KEY) moves->graph->choice_nodes[choice->choice_key] = target & ~TAG_MASK;
    return ek_branches_push(moves->work, &moves->waiting, target, choice->chance);
}

/* Closes the frames that are complete, and opens the next option if an open choice is then innermost. */
static bool advance(ek_moves *moves) {
    while (moves->depth > 0) {
        frame *top = &moves->frames[moves->depth - 1];
        if (top->left > 0) {
            if (top->kind != CHOICE) return true;
            top->left--;
            return push_lottery(moves);
        }
        moves->depth--;
        if (top->kind == LOTTERY && !close_lottery(moves, top)) return false;
        if (top->kind == CHOICE && !close_choice(moves, top)) return false;
    }
    return true;
}

static bool open_side(ek_moves *moves, size_t side) {
    const ek_setup *setup = moves->setup;
    unsigned others = moves->graph->open_sides & ~(1U << side);
    moves->graph->open_sides |= 1U << side;
    if (others == 0 || setup->side_count == 2) return true;
    return ek_fail(moves->work->error, EK_BAD_REQUEST, "strategy",
                   "With three or more sides only one may play best or worst, but both \"%s\" and \"%s\" would. Name "
                   "one side, as in {\"%s\": \"best\"}.",
                   setup->outcomes[__builtin_ctz(others)], setup->outcomes[side], setup->outcomes[side]);
}

static bool name_choice(ek_moves *moves, uint32_t *key) {
    ek_graph *graph = moves->graph;
    ek_name_choice(&moves->name, graph->state_count, moves->answers, moves->answer_count);
    if (moves->name.failed) return ek_fail_memory(moves->work->error);
    *key = ek_keys_add(moves->work, &graph->choice_keys, moves->name.data, moves->name.size);
    return *key != EK_NO_KEY && EK_RESERVE(moves->work, graph->choice_nodes, graph->choice_keys.count);
}

static bool list_choice(ek_moves *moves, double chance, size_t side, size_t options) {
    if (options == 1) return push_draw(moves, chance, 1);
    moves->graph->choosers |= 1U << side;
    if (ek_ambition(moves->setup, moves->lineup, side) == 0) {
        moves->frames[moves->frames[moves->depth - 1].lottery].decisions += chance;
        return push_draw(moves, chance, moves->lineup->sides[side].kind == EK_OWN ? 1 : options);
    }
    frame choice = {.kind = CHOICE, .total = options, .chance = chance, .side = (uint8_t)side, .choice_key = EK_NO_KEY};
    if ((moves->options->uses & EK_CHAIN_PICK) && !name_choice(moves, &choice.choice_key)) return false;
    return open_side(moves, side) && push(moves, choice) && advance(moves);
}

static bool list_leaf(ek_moves *moves, uint64_t weight, uint32_t target) {
    ek_work *work = moves->work;
    uint64_t cap = moves->options->max_transitions;
    if (++moves->transitions > cap && cap != 0) return ek_fail_transitions(cap, work->error);
    if (moves->transitions % TRANSITIONS_BETWEEN_CHECKS == 0 && !ek_budget_check(work->budget, work->error))
        return false;
    return ek_branches_push(work, &moves->waiting, target, take_branch(moves, weight)) && advance(moves);
}

static bool list_state(ek_moves *moves, uint64_t weight, const void *key, size_t size) {
    ek_work *work = moves->work;
    uint32_t number = ek_keys_add(work, &moves->graph->state_keys, key, size);
    if (number == EK_NO_KEY) return false;
    if (number >= work->budget->limits.states) return ek_fail_states(work->budget, work->error);
    return list_leaf(moves, weight, TAG_STATE | (number + 1));
}

/* Whether the listing has room for a branch of this weight. */
static bool accepts(ek_moves *moves, uint64_t weight) {
    if (moves->failed) return false;
    return (moves->depth > 0 && weight > 0 && weight <= moves->frames[moves->depth - 1].left) || fail_listing(moves);
}

void ek_moves_start_turn(ek_moves *moves) { moves->failed = moves->failed || !push_lottery(moves); }

bool ek_moves_end_turn(ek_moves *moves) { return !moves->failed && (moves->depth == 0 || fail_listing(moves)); }

void ek_moves_draw(ek_moves *moves, uint64_t weight, uint64_t total) {
    moves->failed = !accepts(moves, weight) || !push_draw(moves, take_branch(moves, weight), total);
}

void ek_moves_choice(ek_moves *moves, uint64_t weight, size_t side, size_t options) {
    moves->failed = !accepts(moves, weight) || !list_choice(moves, take_branch(moves, weight), side, options);
}

void ek_moves_state(ek_moves *moves, uint64_t weight, const void *key, size_t size) {
    moves->failed = !accepts(moves, weight) || !list_state(moves, weight, key, size);
}

void ek_moves_ending(ek_moves *moves, uint64_t weight, const ek_ending *ending) {
    uint32_t number = accepts(moves, weight) ? ek_endings_add(moves->work, &moves->graph->endings, ending) : EK_NO_KEY;
    moves->failed = number == EK_NO_KEY || !list_leaf(moves, weight, TAG_ENDING | number);
}

bool ek_moves_finish(ek_moves *moves) {
    ek_bytes_free(&moves->name);
    if (moves->failed) return false;
    ek_work_free(moves->work, moves->frames);
    ek_branches_free(moves->work, &moves->waiting);
    ek_rows *nodes = &moves->graph->nodes;
    for (uint32_t edge = 0; edge < nodes->edge_count; edge++) {
        uint32_t tag = nodes->targets[edge] & TAG_MASK, number = nodes->targets[edge] & ~TAG_MASK;
        if (tag == TAG_STATE) number = moves->graph->state_nodes[number];
        nodes->targets[edge] = tag == TAG_ENDING ? nodes->count + number : number;
    }
    return EK_TRIM(moves->work, nodes->targets, nodes->edge_count) &&
           EK_TRIM(moves->work, nodes->chances, nodes->edge_count);
}
