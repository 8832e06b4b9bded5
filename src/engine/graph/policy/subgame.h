/* One strongly connected component of the graph as a game of its own, whose payoffs are the values of the nodes outside
 * it. It is a compact copy, since policy iteration goes over it many times and a component's nodes lie far apart. */
#ifndef EK_GRAPH_SUBGAME_H
#define EK_GRAPH_SUBGAME_H

#include "engine/graph/rows.h"

#define EK_NO_PICK UINT32_MAX /* of a draw */

typedef struct {
    uint32_t from, edge;
} ek_inward_edge;

/* All zeros is ready for ek_subgame_start. Its memory serves one component after another. */
typedef struct {
    ek_work *work;
    ek_rows edges;   /* a row for each member; an edge that leaves has a target of its own, past the members */
    ek_wide *values; /* by target */
    double *rewards; /* by member: what each visit adds to the payoff */
    int8_t *aims;    /* by member: +1 to raise the payoff, -1 to lower it, 0 for a draw or a fixed pick */
    uint32_t *picks; /* by member: the edge that it takes, or EK_NO_PICK */
    bool *barred;    /* by edge: options that may not be taken */

    uint32_t *inward_starts; /* by member, into `inward` */
    ek_inward_edge *inward;

    /* By member, for searches. */
    bool *marked;
    uint32_t *queue;
} ek_subgame;

#define EK_EACH_INWARD(in, game, member)                                                                               \
    for (const ek_inward_edge *(in) = &(game)->inward[(game)->inward_starts[member]],                                  \
                              *(in##_end) = &(game)->inward[(game)->inward_starts[(member) + 1]];                      \
         (in) < in##_end; (in)++)

/* Makes room. Fill in every member and edge, and then call ek_subgame_index. */
bool ek_subgame_start(ek_work *work, ek_subgame *game, uint32_t members, size_t edges, size_t exits);
bool ek_subgame_index(ek_subgame *game);

/* Marks the members from which the picks can leave, and gives their number. From the others, play never ends. */
uint32_t ek_subgame_mark_leavers(ek_subgame *game);

/* After that: changes picks until as many members as possible can leave, and gives that number. Only unmarked members
 * whose aim is `aim` change, or with an `aim` of 0, those that have any. */
uint32_t ek_subgame_steer_out(ek_subgame *game, int aim);

void ek_subgame_free(ek_work *work, ek_subgame *game);

static inline uint32_t ek_member_count(const ek_subgame *game) { return game->edges.count; }

static inline bool ek_leaves(const ek_subgame *game, uint32_t edge) {
    return game->edges.targets[edge] >= game->edges.count;
}

static inline ek_wide ek_value_at(const ek_subgame *game, uint32_t edge) {
    return game->values[game->edges.targets[edge]];
}

/* The chance that play takes this edge of the member, under the present picks. */
static inline double ek_chance_under_picks(const ek_subgame *game, uint32_t member, uint32_t edge) {
    return game->picks[member] == EK_NO_PICK ? game->edges.chances[edge] : game->picks[member] == edge;
}

#endif
