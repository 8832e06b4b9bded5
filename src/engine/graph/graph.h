/* A game as exploring finds it. Random and own strategies are already chance; only the choices of the sides that seek
 * the best or the worst are still open. Each node is a row: a draw, whose edges have chances, or an open choice, with
 * an edge for each option. A state is the node at which a turn starts; the other nodes lie within a turn.
 *
 * What a turn counts is a reward on its way out: it passes through a reward node, whose one edge leads on. So counters
 * add no states, and code that ignores them sees an ordinary draw. */
#ifndef EK_GRAPH_GRAPH_H
#define EK_GRAPH_GRAPH_H

#include "engine/game.h"
#include "engine/graph/explore/endings.h"
#include "engine/graph/reward/rewards.h"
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
    unsigned notices;    /* EK_NOTICE_ bits */
    ek_endings endings;
    /* Where some states were not listed, a bound on the chance that a game does not end before them; else 0. */
    double frontier_bound;

    ek_rewards rewards;
    uint32_t first_reward_node; /* they are the last nodes */
    uint32_t *node_rewards;     /* by node, from that one on */
} ek_graph;

/* Leaves the keys, the endings, the rewards and the counts. */
void ek_graph_free_nodes(ek_work *work, ek_graph *graph);
void ek_graph_free(ek_work *work, ek_graph *graph); /* leaves all zeros */

/* Replaces `name` by that of the choice which these answers lead to from `state`. */
void ek_name_choice(ek_bytes *name, uint32_t state, const ek_answer *answers, size_t answer_count);

/* Where a measure's values come from. */
typedef struct {
    enum { EK_FROM_NOWHERE, EK_FROM_TURNS, EK_FROM_ENDINGS, EK_FROM_COUNTER } kind;
    size_t index; /* among the endings' measures, or the counters */
} ek_measure_source;

ek_measure_source ek_graph_measure(const ek_graph *graph, const char *name);

/* Fails, naming `field` and the nearest name, unless the game has this measure or declares it. */
bool ek_graph_check_measure(const ek_graph *graph, const ek_setup *setup, const char *name, const char *field,
                            ek_error *error);

#endif
