/* A game as exploring finds it. Random and own strategies are already chance; only the choices of the sides that seek
 * the best or the worst are still open. Each node is a row: a draw, whose edges have chances, or an open choice, with
 * an edge for each option. A state is the node at which a turn starts; the other nodes lie within a turn. */
#ifndef EK_CHAIN_GRAPH_H
#define EK_CHAIN_GRAPH_H

#include "engine/graph/chain.h"
#include "engine/graph/endings.h"
#include "engine/graph/rows.h"

enum { EK_NO_OWNER = EK_MAX_SIDES }; /* of a draw */

/* State 0 stands before `begin`, so the state with key number n is n + 1. */
enum { EK_BEGINNING = 0 };

typedef struct {
    ek_rows nodes;      /* target `nodes.count + n` is ending n */
    uint8_t *owners;    /* by node: the side that chooses there */
    double *decisions;  /* by node: the real choices expected on the way to the next one. Only for EK_CHAIN_DECISIONS */
    unsigned roundings; /* at most this many went into any chance */

    ek_keys state_keys;
    uint32_t state_count;
    uint32_t *state_nodes;

    /* Only for EK_CHAIN_PICK: each open choice under the name that ek_name_choice gives it. */
    ek_keys choice_keys;
    uint32_t *choice_nodes;

    unsigned choosers;   /* a bit for each side that meets a choice with more than one option */
    unsigned open_sides; /* those among them whose choices are open */
    ek_endings endings;
} ek_graph;

/* Fills `graph`, which starts as all zeros. */
bool ek_graph_explore(ek_work *work, const ek_setup *setup, const ek_lineup *lineup, const ek_chain_options *options,
                      ek_graph *graph);

/* Leaves the keys, the endings and the counts. */
void ek_graph_free_nodes(ek_work *work, ek_graph *graph);

/* Replaces `name` by that of the choice which these answers lead to from `state`. */
void ek_name_choice(ek_bytes *name, uint32_t state, const ek_answer *answers, size_t answer_count);

/* +1 for a side that seeks the best for itself, -1 for the worst, and 0 for one that plays as it does regardless. An
 * `mcts` side is taken for a perfect opponent where there are two sides, and for a random one otherwise. */
static inline int ek_ambition(const ek_setup *setup, const ek_lineup *lineup, size_t side) {
    ek_strategy_kind kind = lineup->sides[side].kind;
    if (kind == EK_BEST || (kind == EK_MCTS && setup->side_count == 2)) return 1;
    return kind == EK_WORST ? -1 : 0;
}

#endif
