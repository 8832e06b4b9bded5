/* A negamax search for a win. Both players have the same moves, and the result depends only on how many cells die,
 * which gives it three short cuts.
 *
 * Tame cells. A cell at risk is tame if it has two colours or more, and no move that takes one of them also takes a
 * colour from another cell at risk, or is itself played on one. A player can then save it by filling it straight after
 * any threat. A region in which all are tame plays like so many free moves, and those cancel in pairs.
 *
 * Sums. Where the last mover wins, regions add up by their Sprague-Grundy values. All but the largest are valued, and
 * the largest is searched beside a nim heap of their sum, which is cheaper than valuing it too.
 *
 * Order. One player, the keeper, wins if no further cell dies. The keeper first tries the moves that leave the least
 * danger, and the other those that leave the most. Before any is searched, the best few are looked up in the table. */
#include "games/colours/search/negamax.h"

enum {
    SEARCH_PLANES = EK_SPARE + 1, /* one spare colour is as good as several */
    HEAP_PLANE = SEARCH_PLANES,   /* stands for a move in the heap */
    HEAP_BITS = 7,
    KEY_HEADER_BITS = EK_KEY_RESERVED_BITS + HEAP_BITS + 1,
    MOST_MOVES = EK_LAYOUT_CELLS * EK_COLOUR_PLANES + (1 << HEAP_BITS),
    MOST_DANGER = 1 << 14,
    MOVES_LOOKED_UP = 24
};

unsigned ek_negamax_key_bits(const ek_layout *layout) { return KEY_HEADER_BITS + SEARCH_PLANES * layout->count; }

EK_ALWAYS_INLINE ek_cells wild_cells(const ek_layout *layout, const ek_position *position,
                                     const ek_analysis *analysis) {
    ek_cells wild = analysis->at_risk & ~analysis->colours.two;
#pragma GCC unroll 4
    for (unsigned colour = 0; colour < EK_COLOUR_PLANES; colour++) {
        ek_cells cells = position->planes[colour], exposed = cells & analysis->at_risk;
        ek_overlap near = ek_overlap_of(ek_left_of(layout, exposed), ek_right_of(layout, exposed),
                                        ek_above(layout, exposed), ek_below(layout, exposed));
        wild |= exposed & (near.one | ek_around(layout, cells & near.two));
    }
    return wild;
}

/* Whether the player to move is the keeper. */
static inline bool keeps(const ek_node *node) {
    return (((unsigned)__builtin_parityll(ek_open_cells(&node->position)) ^ node->heap) != 0) != node->filler_loses;
}

/* Whether the keeper is sure to win. Under `filler_loses` a single death leaves the winner as it was, so the keeper may
 * give up one cell. Wild cells with two colours come at least in pairs, and either of a pair is tame without the other.
 */
static inline bool is_settled(const ek_node *node, const ek_analysis *analysis, ek_cells wild) {
    if (wild == 0 || !node->filler_loses) return wild == 0;
    ek_cells others = wild & (wild - 1);
    return others == 0 || ((others & (others - 1)) == 0 && (wild & analysis->colours.two) != 0);
}

/* The fewer colours a wild cell has left, the more it weighs. Node counts change little with the weights. */
static inline unsigned danger(const ek_analysis *analysis, ek_cells wild) {
    return 3 * ek_count_cells(wild) + 2 * ek_count_cells(wild & ~analysis->colours.three) +
           12 * ek_count_cells(wild & ~analysis->colours.two);
}

/* Of two equally safe moves the keeper takes the one that leaves fewer options, and so a smaller tree. */
static inline unsigned options_left(const ek_analysis *analysis) {
    return 2 * (ek_count_cells(analysis->colours.one) + ek_count_cells(analysis->colours.two) +
                ek_count_cells(analysis->colours.three) + ek_count_cells(analysis->colours.four));
}

/* A colour that connects only cells with a spare one can harm nobody, so it counts as spare too. */
static void drop_harmless_colours(const ek_layout *layout, ek_position *position) {
    ek_position_set_spares_aside(layout, position);
    for (unsigned plane = SEARCH_PLANES; plane < EK_PLANES; plane++) position->planes[plane] = 0;
    for (unsigned colour = 0; colour < EK_COLOUR_PLANES; colour++) {
        ek_cells cells = position->planes[colour], harmful = cells & ~position->planes[EK_SPARE];
        for (ek_cells before = 0; harmful != before && harmful != cells;) {
            before = harmful;
            harmful |= cells & ek_around(layout, harmful);
        }
        position->planes[colour] = harmful;
    }
}

static bool wins(ek_negamax *negamax, ek_node node);

static unsigned grundy_value(ek_negamax *negamax, const ek_position *position, ek_cells region) {
    ek_node part = {.position = ek_position_within(position, region)};
    while (wins(negamax, part) && !negamax->stopped) part.heap++;
    return part.heap;
}

/* Leaves in the position only what has to be searched. False if that is nothing. */
static bool simplify(ek_negamax *negamax, ek_node *node) {
    const ek_layout *layout = negamax->layout;
    drop_harmless_colours(layout, &node->position);
    ek_analysis analysis = ek_analyse(layout, &node->position);
    ek_cells wild = wild_cells(layout, &node->position, &analysis), kept = 0, valued = 0;
    if (is_settled(node, &analysis, wild)) return false;
    if (node->filler_loses) kept = ek_region_of(layout, &analysis, wild);
    for (wild &= ~kept; wild != 0;) {
        ek_cells region = ek_region_of(layout, &analysis, wild & -wild);
        wild &= ~region;
        if (ek_count_cells(region) > ek_count_cells(kept)) {
            ek_cells smaller = kept;
            kept = region;
            region = smaller;
        }
        if (region != 0) node->heap ^= grundy_value(negamax, &node->position, region);
        valued |= region;
    }
    node->heap ^= (unsigned)__builtin_parityll(ek_open_cells(&node->position) & ~kept & ~valued);
    node->position = ek_position_within(&node->position, kept);
    return true;
}

/* Brings the node to the form that the table knows it by. False if it is settled, and so has no key. */
static bool find_key(ek_negamax *negamax, ek_node *node, ek_position_key *key) {
    if (!simplify(negamax, node)) return false;
    node->position = ek_position_canonical(negamax->layout, &node->position, SEARCH_PLANES);
    *key = (ek_position_key){{(uint64_t)(node->heap << 1 | node->filler_loses) << EK_KEY_RESERVED_BITS}};
    ek_position_pack(negamax->layout, &node->position, SEARCH_PLANES, KEY_HEADER_BITS, key->words);
    return true;
}

/* A move as one number, which sorts by its rank. For the heap, `bit` is the size to leave. */
typedef uint32_t ranked_move;

static inline ranked_move rank_move(unsigned rank, unsigned plane, unsigned bit) {
    return rank << 16 | plane << 8 | bit;
}

EK_ALWAYS_INLINE ek_node after_move(const ek_layout *layout, const ek_node *node, ranked_move move) {
    unsigned plane = move >> 8 & UINT8_MAX, bit = move & UINT8_MAX;
    if (plane != HEAP_PLANE) return ek_node_after(layout, node, plane, bit);
    return (ek_node){node->position, bit, node->filler_loses};
}

typedef struct {
    size_t count;
    ranked_move moves[MOST_MOVES];
} move_list;

/* Gives true for a move that wins at a glance. Otherwise it lists the move, unless it loses at a glance. */
static inline bool glance(ek_negamax *negamax, const ek_node *node, unsigned plane, unsigned bit, move_list *list) {
    ek_node after = after_move(negamax->layout, node, rank_move(0, plane, bit));
    ek_analysis analysis = ek_analyse(negamax->layout, &after.position);
    ek_cells wild = wild_cells(negamax->layout, &after.position, &analysis);
    bool opponent_keeps = keeps(&after);
    negamax->nodes++;
    if (is_settled(&after, &analysis, wild)) return !opponent_keeps;
    unsigned rank =
        opponent_keeps ? MOST_DANGER - danger(&analysis, wild) : danger(&analysis, wild) + options_left(&analysis);
    list->moves[list->count++] = rank_move(rank, plane, bit);
    return false;
}

static bool wins_at_a_glance(ek_negamax *negamax, const ek_node *node, move_list *list) {
    list->count = 0;
    for (unsigned plane = 0; plane <= HEAP_PLANE; plane++) {
        ek_cells cells = plane == HEAP_PLANE ? 0 : node->position.planes[plane];
        for (; cells != 0; cells &= cells - 1)
            if (glance(negamax, node, plane, (unsigned)__builtin_ctzll(cells), list)) return true;
    }
    for (unsigned heap = 0; heap < node->heap; heap++)
        if (glance(negamax, node, HEAP_PLANE, heap, list)) return true;
    return false;
}

static void sort_moves(move_list *list) {
    for (size_t sorted = 1; sorted < list->count; sorted++) {
        ranked_move move = list->moves[sorted];
        size_t place = sorted;
        for (; place > 0 && list->moves[place - 1] > move; place--) list->moves[place] = list->moves[place - 1];
        list->moves[place] = move;
    }
}

/* Whether one of the first moves is known to win. All their entries are fetched from memory before any is read. */
static bool remembers_a_win(ek_negamax *negamax, const ek_node *node, const move_list *list) {
    ek_position_key keys[MOVES_LOOKED_UP];
    size_t count = 0;
    for (size_t i = 0; i < list->count && i < MOVES_LOOKED_UP; i++) {
        ek_node after = after_move(negamax->layout, node, list->moves[i]);
        if (find_key(negamax, &after, &keys[count])) {
            ek_transpositions_prefetch(negamax->table, &keys[count++]);
        } else if (!keeps(&after)) {
            return true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        bool won = true;
        if (ek_transpositions_find(negamax->table, &keys[i], &won) && !won) return true;
    }
    return false;
}

/* A stopped search calls every node lost, so this returns at once then. */
static bool has_winning_move(ek_negamax *negamax, const ek_node *node) {
    move_list list;
    if (wins_at_a_glance(negamax, node, &list)) return true;
    sort_moves(&list);
    if (keeps(node) && remembers_a_win(negamax, node, &list)) return true;
    for (size_t i = 0; i < list.count; i++)
        if (!wins(negamax, after_move(negamax->layout, node, list.moves[i]))) return true;
    return false;
}

static bool wins(ek_negamax *negamax, ek_node node) {
    if (!negamax->stopped && negamax->nodes >= negamax->check_at) negamax->stopped = !negamax->check(negamax);
    if (negamax->stopped) return false;
    ek_position_key key;
    bool won = false;
    if (!find_key(negamax, &node, &key)) return keeps(&node);
    if (negamax->stopped || ek_transpositions_find(negamax->table, &key, &won)) return won;
    uint64_t nodes_before = negamax->nodes;
    won = has_winning_move(negamax, &node);
    if (negamax->stopped) return false;
    ek_transpositions_store(negamax->table, &key, won, negamax->nodes - nodes_before);
    negamax->stores++;
    return won;
}

bool ek_negamax_wins(ek_negamax *negamax, const ek_node *node) {
    negamax->nodes++;
    return wins(negamax, *node);
}
