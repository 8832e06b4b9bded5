/* A game with secrets in sequence form, cut into subgames.
 *
 * An open state is one that each seat can tell from all others by its view. What went before it cannot matter, so a
 * subgame starts there, and reaches to the next open states and to the endings. A hand of poker is one subgame, and a
 * game of simultaneous moves has one for each state.
 *
 * A seat's history is all that it has observed and answered since its subgame began. A history that ends in a real
 * choice is an information set, and each of its options is a sequence. The tree itself is not kept: a leaf holds the
 * seats' last sequences, and that is all that its chance depends on. */
#ifndef EK_EQUILIBRIUM_SUBGAMES_H
#define EK_EQUILIBRIUM_SUBGAMES_H

#include "engine/players/equilibrium/explore/turn_graph.h"

/* Sequences are numbered within their subgame, where 0 is the empty one. A parent comes before its children. */
typedef struct {
    uint32_t parent, first, option_count;
    uint32_t history;
} eq_infoset;

/* A place in a seat's memory: a history's number, or this flag and a sequence's number among all the seat's. */
#define EQ_AFTER_SEQUENCE (UINT32_C(1) << 31)

typedef struct {
    uint32_t before, observation; /* the first is a place */
    uint32_t infoset;             /* or EQ_NONE */
} eq_history;

/* What a path through a subgame comes to. */
typedef struct {
    uint32_t next, ending; /* a subgame or an ending; the other is EQ_NONE */
    uint32_t turns, counts;
    double payoff; /* to seat 0, of all this but `next` */
} eq_result;

typedef struct {
    uint32_t sequences[EQ_SEATS], result;
    float excess;  /* while chances are added up: what rounding has added to `chance` */
    double chance; /* of the dice and the fixed strategies alone */
} eq_leaf;

typedef struct {
    uint32_t first_leaf, first_infoset[EQ_SEATS], first_sequence[EQ_SEATS];
    uint32_t roundings; /* at most this many went into a leaf's chance, with the seats' own included */
} eq_subgame;

typedef struct {
    eq_table histories;
    eq_infoset *infosets;
    uint32_t infoset_count, sequence_count;
    /* By sequence: the chance of taking that option, unless the seat slips. An information set's are multiples of 2^-52
     * that add up to exactly 1, so live play can follow them exactly. */
    double *policy;
} eq_seat_tree;

typedef struct {
    eq_turn_graph graph;  /* trimmed */
    eq_subgame *subgames; /* the first starts at the beginning; one more marks the ends of the last */
    uint32_t count;
    eq_table leaves, results;
    eq_seat_tree trees[EQ_SEATS];
    uint64_t nodes;
} eq_subgames;

typedef struct {
    const eq_leaf *at, *end;
} eq_leaves;

static inline eq_leaves eq_leaves_of(const eq_subgames *game, uint32_t subgame) {
    const eq_leaf *all = game->leaves.records;
    return (eq_leaves){all + game->subgames[subgame].first_leaf, all + game->subgames[subgame + 1].first_leaf};
}

static inline const eq_result *eq_result_at(const eq_subgames *game, uint32_t result) {
    return (const eq_result *)game->results.records + result;
}

static inline const eq_history *eq_history_at(const eq_seat_tree *tree, uint32_t history) {
    return (const eq_history *)tree->histories.records + history;
}

#endif
