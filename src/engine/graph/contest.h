/* Finds the options that push a payoff up or down, one component of the graph at a time, last first. Play that never
 * ends pays 0. Three files share this header: contest.c walks the components, improvement.c changes the picks within
 * one, and evaluation.c finds what they are worth. */
#ifndef EK_CHAIN_CONTEST_H
#define EK_CHAIN_CONTEST_H

#include "engine/graph/components.h"
#include "engine/graph/graph.h"
#include "engine/graph/system.h"

typedef struct {
    uint32_t from, edge; /* `from` is a member's index */
} ek_inward_edge;

typedef struct {
    ek_work *work;
    const ek_graph *graph;
    ek_components components;
    uint32_t *places; /* by target: its place in the components' order */
    uint32_t *picks;  /* by node: the edge taken at a choice */
    ek_wide *values;  /* by target; the caller sets those of the endings */

    /* The caller's terms. */
    int aims[EK_NO_OWNER + 1]; /* by owner: +1 to raise the payoff, -1 to lower it, 0 to keep the pick */
    const bool *barred;        /* by edge: options that may not be taken; or NULL */
    bool keep_picks;           /* improve on the picks, which never closes a new circle, rather than start afresh */

    bool stalls; /* from some node, the picks never end the game */

    /* The component at hand. Its members have indices from 0. */
    ek_span span;
    uint32_t edge_count;
    uint32_t *inward_starts; /* by member, into `inward` */
    ek_inward_edge *inward;
    double least_gain, least_stake; /* a gain counts above `least_gain` times the larger of the value and this stake */
    double change;                  /* the most that the last evaluation moved a value */
    bool has_endless_member;
    bool *marked;
    uint32_t *queue, *counts;
    double *vector, *earlier;
    ek_system system;
} ek_contest;

bool ek_contest_open(ek_work *work, const ek_graph *graph, ek_contest *contest);

/* Settles every pick and value under the caller's terms. */
bool ek_contest_run(ek_contest *contest);

/* Frees all but the picks. */
void ek_contest_close(ek_contest *contest);

/* For the component at hand. */
bool ek_contest_improve(ek_contest *contest);
bool ek_contest_evaluate(ek_contest *contest);

static inline uint32_t ek_member_count(const ek_contest *contest) { return contest->span.end - contest->span.first; }

static inline uint32_t ek_member_node(const ek_contest *contest, uint32_t member) {
    return contest->components.order[contest->span.first + member];
}

/* At least ek_member_count for a target outside the component. */
static inline uint32_t ek_member_at(const ek_contest *contest, uint32_t edge) {
    return contest->places[contest->graph->nodes.targets[edge]] - contest->span.first;
}

static inline ek_wide ek_value_at(const ek_contest *contest, uint32_t edge) {
    return contest->values[contest->graph->nodes.targets[edge]];
}

static inline int ek_aim_at(const ek_contest *contest, uint32_t node) {
    return contest->aims[contest->graph->owners[node]];
}

static inline bool ek_is_allowed(const ek_contest *contest, uint32_t edge) {
    return contest->barred == NULL || !contest->barred[edge];
}

/* The chance that play takes this edge of `node`, under the present picks. */
static inline double ek_chance_under_picks(const ek_contest *contest, uint32_t node, uint32_t edge) {
    if (contest->graph->owners[node] == EK_NO_OWNER) return contest->graph->nodes.chances[edge];
    return contest->picks[node] == edge;
}

#endif
