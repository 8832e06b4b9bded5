#include "engine/graph/explore/builder.h"

#include "base/text/text.h"
#include "engine/graph/explore/frontier.h"

enum { TRANSITIONS_PER_CHECK = 256 };

typedef enum {
    LOTTERY, /* the root of a turn or of an open option: all draws below it become one row */
    DRAW,
    REAL_DRAW,
    CHOICE /* an open one */
} frame_kind;

typedef struct ek_builder_frame {
    frame_kind kind;
    uint64_t total, left; /* weights of its branches: all, and those still to come */
    double chance;        /* of getting here from the nearest lottery */
    double reach;         /* of a lottery: the chance of getting there from the start of the turn */
    unsigned roundings;   /* in `chance` */
    uint32_t lottery;     /* the index of that frame */
    uint32_t first;       /* of a lottery's or a choice's waiting branches */
    double decisions;     /* of a lottery */
    uint8_t side;         /* of a choice */
    uint32_t choice_key;
} frame;

bool ek_fail_transitions(uint64_t cap, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL, "Exploring this game would pass the limit of %s moves.",
                   ek_grouped(cap).text);
}

static bool fail_listing(const ek_graph_builder *builder) {
    return ek_fail(builder->work->error, EK_INTERNAL, NULL, "The weights in a turn of %s do not add up.",
                   builder->setup->game->name);
}

/* Gives the new frame, for the caller to fill in further, or NULL. Frames may move. */
static frame *push(ek_graph_builder *builder, frame_kind kind, uint64_t total, double chance) {
    if (!EK_RESERVE(builder->work, builder->frames, builder->depth + 1)) return NULL;
    frame *top = &builder->frames[builder->depth++];
    *top = (frame){.kind = kind, .total = total, .left = total, .chance = chance, .first = builder->waiting.count};
    return top;
}

static bool push_lottery(ek_graph_builder *builder, double reach) {
    frame *lottery = push(builder, LOTTERY, 1, 1);
    if (lottery == NULL) return false;
    lottery->lottery = builder->depth - 1;
    lottery->reach = reach;
    return true;
}

static double branch_chance(const ek_graph_builder *builder, uint64_t weight) {
    const frame *parent = &builder->frames[builder->depth - 1];
    return parent->chance * (parent->kind == REAL_DRAW ? builder->share : (double)weight / (double)parent->total);
}

double ek_builder_reach(const ek_graph_builder *builder, uint64_t weight) {
    return builder->frames[builder->frames[builder->depth - 1].lottery].reach * branch_chance(builder, weight);
}

/* Takes the next branch of the innermost draw, and gives the chance of getting there. */
static double take_branch(ek_graph_builder *builder, uint64_t weight) {
    builder->frames[builder->depth - 1].left -= weight;
    return branch_chance(builder, weight);
}

static bool push_chance_node(ek_graph_builder *builder, frame_kind kind, uint64_t total, double chance,
                             unsigned roundings) {
    frame *draw = push(builder, kind, total, chance);
    if (draw == NULL) return false;
    draw->lottery = draw[-1].lottery;
    draw->roundings = draw[-1].roundings + roundings;
    unsigned merged = draw->roundings + 2;
    if (merged > builder->graph->roundings) builder->graph->roundings = merged;
    return true;
}

/* A branch costs a division and a product, and two conversions where a double cannot hold the weights. */
static bool push_draw(ek_graph_builder *builder, double chance, uint64_t total) {
    return push_chance_node(builder, DRAW, total, chance, total > UINT64_C(1) << 53 ? 4 : 2);
}

static bool resolve_states(ek_graph_builder *builder) {
    ek_branches *waiting = &builder->waiting;
    uint32_t first = builder->settled;
    builder->settled = waiting->count;
    return builder->targets.pending_count == 0 || ek_targets_resolve(builder->work, &builder->targets, builder->graph,
                                                                     waiting->branches + first, waiting->count - first);
}

/* Equal states must have equal targets, so the branches must be all from one batch, or none of them pending. */
static bool merge_branches(ek_graph_builder *builder, uint32_t first) {
    if (builder->waiting.count == first + 1) return true;
    return (builder->settled <= first || resolve_states(builder)) &&
           ek_branches_merge(builder->work, &builder->waiting, first);
}

static bool add_node(ek_graph_builder *builder, uint32_t first, uint8_t owner, double decisions, uint32_t *target) {
    ek_graph *graph = builder->graph;
    uint32_t node = graph->nodes.count;
    *target = EK_TAG_NODE | node;
    if (!EK_RESERVE(builder->work, graph->owners, node + 1)) return false;
    graph->owners[node] = owner;
    if (builder->options->uses & EK_CHAIN_DECISIONS) {
        if (!EK_RESERVE(builder->work, graph->decisions, node + 1)) return false;
        graph->decisions[node] = decisions;
    }
    if (builder->settled > first) builder->settled = first;
    return ek_branches_to_row(builder->work, &builder->waiting, first, &graph->nodes);
}

/* A lottery with one sure result needs no node, unless it is a state and that result is no node of its turn. */
static bool close_lottery(ek_graph_builder *builder, const frame *lottery) {
    ek_graph *graph = builder->graph;
    ek_branches *waiting = &builder->waiting;
    if (!merge_branches(builder, lottery->first)) return false;
    uint32_t target = waiting->branches[lottery->first].target;
    bool is_state = builder->depth == 0, sure = waiting->count == lottery->first + 1 && lottery->decisions == 0;
    if (sure && (!is_state || (target & EK_TAG_MASK) == EK_TAG_NODE)) {
        if (builder->settled > --waiting->count) builder->settled = waiting->count;
    } else if (!add_node(builder, lottery->first, EK_NO_OWNER, lottery->decisions, &target)) {
        return false;
    }
    if (!is_state) return ek_branches_push(builder->work, waiting, target, 1);
    if (!EK_RESERVE(builder->work, graph->state_nodes, graph->state_count + 1)) return false;
    graph->state_nodes[graph->state_count++] = target & ~EK_TAG_MASK;
    return true;
}

static bool close_choice(ek_graph_builder *builder, const frame *choice) {
    uint32_t target;
    if (!add_node(builder, choice->first, choice->side, 1, &target)) return false;
    if (choice->choice_key != EK_NO_KEY) builder->graph->choice_nodes[choice->choice_key] = target & ~EK_TAG_MASK;
    return ek_branches_push(builder->work, &builder->waiting, target, choice->chance);
}

/* Closes the frames that are complete, and opens the next option if an open choice is then innermost. */
static bool advance(ek_graph_builder *builder) {
    while (builder->depth > 0) {
        frame *top = &builder->frames[builder->depth - 1];
        if (top->left > 0) {
            if (top->kind != CHOICE) return true;
            top->left--;
            return push_lottery(builder, builder->frames[top->lottery].reach * top->chance);
        }
        builder->depth--;
        if (top->kind == LOTTERY && !close_lottery(builder, top)) return false;
        if (top->kind == CHOICE && !close_choice(builder, top)) return false;
    }
    return true;
}

static bool open_side(ek_graph_builder *builder, size_t side) {
    const ek_setup *setup = builder->setup;
    unsigned others = builder->graph->open_sides & ~(1U << side);
    builder->graph->open_sides |= 1U << side;
    if (others == 0 || setup->side_count == 2) return true;
    return ek_fail(builder->work->error, EK_BAD_REQUEST, "strategy",
                   "With three or more sides only one may play best or worst, but both \"%s\" and \"%s\" would. Name "
                   "one side, as in {\"%s\": \"best\"}.",
                   setup->outcomes[__builtin_ctz(others)], setup->outcomes[side], setup->outcomes[side]);
}

static bool name_choice(ek_graph_builder *builder, uint32_t *key) {
    ek_graph *graph = builder->graph;
    ek_name_choice(&builder->name, graph->state_count, builder->answers, builder->answer_count);
    if (builder->name.failed) return ek_fail_memory(builder->work->error);
    *key = graph->choice_keys.count;
    return ek_keys_append(builder->work, &graph->choice_keys, builder->name.data, builder->name.size) &&
           EK_RESERVE(builder->work, graph->choice_nodes, graph->choice_keys.count);
}

static void look_up_side(ek_graph_builder *builder, size_t side) {
    builder->known_sides |= 1U << side;
    if (ek_lineup_ambition(builder->setup, builder->lineup, side) != 0) builder->seeking_sides |= 1U << side;
    if (ek_strategy_is_own(&builder->lineup->sides[side])) builder->own_sides |= 1U << side;
}

static bool list_choice(ek_graph_builder *builder, double chance, size_t side, size_t options) {
    if (options == 1) return push_draw(builder, chance, 1);
    builder->graph->choosers |= 1U << side;
    if (!(builder->known_sides >> side & 1)) look_up_side(builder, side);
    uint32_t lottery = builder->frames[builder->depth - 1].lottery, key = EK_NO_KEY;
    if (!(builder->seeking_sides >> side & 1)) {
        builder->frames[lottery].decisions += chance;
        return push_draw(builder, chance, builder->own_sides >> side & 1 ? 1 : options);
    }
    if ((builder->options->uses & EK_CHAIN_PICK) && !name_choice(builder, &key)) return false;
    frame *choice = open_side(builder, side) ? push(builder, CHOICE, options, chance) : NULL;
    if (choice == NULL) return false;
    choice->lottery = lottery;
    choice->side = (uint8_t)side;
    choice->choice_key = key;
    return advance(builder);
}

static bool push_leaf(ek_graph_builder *builder, uint64_t weight, uint32_t target) {
    ek_work *work = builder->work;
    uint64_t cap = builder->options->max_transitions;
    if (++builder->transitions > cap && cap != 0) return ek_fail_transitions(cap, work->error);
    if (builder->transitions % TRANSITIONS_PER_CHECK == 0 && !ek_budget_check(work->budget, work->error)) return false;
    double chance = take_branch(builder, weight);
    double reach = builder->frames[builder->frames[builder->depth - 1].lottery].reach * chance;
    if (reach < builder->rarest_leaf) builder->rarest_leaf = reach;
    return ek_branches_push(work, &builder->waiting, target, chance);
}

/* What has been counted since the last leaf. */
static bool take_reward(ek_graph_builder *builder, uint32_t *reward) {
    *reward = EK_NO_REWARD;
    if (builder->counters.used_count == 0 && !builder->counters.out_of_memory) return true;
    *reward = ek_rewards_add(builder->work, &builder->graph->rewards, &builder->counters);
    ek_counters_clear(&builder->counters);
    return *reward != EK_NO_KEY;
}

static bool list_state(ek_graph_builder *builder, uint64_t weight, const void *key, size_t size) {
    if (builder->targets.pending_count == EK_PENDING_STATES && !resolve_states(builder)) return false;
    uint32_t reward, target;
    return take_reward(builder, &reward) &&
           ek_targets_defer_state(builder->work, &builder->targets, reward, key, size, &target) &&
           push_leaf(builder, weight, target) && advance(builder);
}

static bool list_ending(ek_graph_builder *builder, uint64_t weight, const ek_ending *ending) {
    uint32_t number = ek_endings_add(builder->work, &builder->graph->endings, ending), target = EK_TAG_ENDING | number;
    uint32_t reward;
    return number != EK_NO_KEY && take_reward(builder, &reward) &&
           ek_targets_add_reward(builder->work, &builder->targets, reward, &target) &&
           push_leaf(builder, weight, target) && advance(builder);
}

/* Whether the listing has room for a branch of this weight. */
static bool accepts(ek_graph_builder *builder, uint64_t weight) {
    if (builder->failed) return false;
    return (builder->depth > 0 && weight > 0 && weight <= builder->frames[builder->depth - 1].left) ||
           fail_listing(builder);
}

void ek_builder_start_turn(ek_graph_builder *builder) {
    builder->failed = builder->failed || !push_lottery(builder, 1);
}

bool ek_builder_end_turn(ek_graph_builder *builder) {
    if (builder->failed) return false;
    if (builder->depth > 0) return fail_listing(builder);
    if (builder->graph->state_count > builder->graph->state_keys.count && !resolve_states(builder)) return false;
    /* Each state that is still to be listed will take a transition at least. */
    uint64_t cap = builder->options->max_transitions;
    uint64_t unlisted = builder->graph->state_keys.count + 1 - builder->graph->state_count;
    return cap == 0 || builder->transitions + unlisted <= cap || ek_fail_transitions(cap, builder->work->error);
}

void ek_builder_set_share(ek_graph_builder *builder, double chance) { builder->share = chance; }

ek_count_result ek_builder_count(ek_graph_builder *builder, const ek_symbol *name, int64_t amount) {
    return ek_counters_add(&builder->counters, name, amount);
}

void ek_builder_add_real_draw(ek_graph_builder *builder, uint64_t weight, uint64_t branches, unsigned roundings) {
    builder->failed = !accepts(builder, weight) ||
                      !push_chance_node(builder, REAL_DRAW, branches, take_branch(builder, weight), roundings + 1);
}

void ek_builder_add_draw(ek_graph_builder *builder, uint64_t weight, uint64_t total) {
    builder->failed = !accepts(builder, weight) || !push_draw(builder, take_branch(builder, weight), total);
}

void ek_builder_add_choice(ek_graph_builder *builder, uint64_t weight, size_t side, size_t options) {
    builder->failed = !accepts(builder, weight) || !list_choice(builder, take_branch(builder, weight), side, options);
}

void ek_builder_add_state(ek_graph_builder *builder, uint64_t weight, const void *key, size_t size) {
    builder->failed = !accepts(builder, weight) || !list_state(builder, weight, key, size);
}

void ek_builder_add_ending(ek_graph_builder *builder, uint64_t weight, const ek_ending *ending) {
    builder->failed = !accepts(builder, weight) || !list_ending(builder, weight, ending);
}

bool ek_builder_try_to_stop(ek_graph_builder *builder) {
    ek_graph *graph = builder->graph;
    double bound;
    if (!resolve_states(builder) || !ek_bound_frontier(builder->work, &builder->targets, graph, &bound)) return false;
    if (bound >= EK_NEGLIGIBLE_FRONTIER || graph->state_count > graph->state_keys.count) return true;
    graph->frontier_bound = bound;
    return ek_endings_add(builder->work, &graph->endings, &(ek_ending){.outcome = EK_TRUNCATED}) != EK_NO_KEY;
}

bool ek_builder_finish(ek_graph_builder *builder) {
    ek_bytes_free(&builder->name);
    ek_counters_free(&builder->counters);
    ek_work_free(builder->work, builder->frames);
    ek_branches_free(builder->work, &builder->waiting);
    bool finished = !builder->failed && ek_keys_index(builder->work, &builder->graph->choice_keys) &&
                    ek_targets_finish(builder->work, &builder->targets, builder->graph);
    ek_targets_free(builder->work, &builder->targets);
    return finished;
}
