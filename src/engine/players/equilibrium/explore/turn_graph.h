/* A game's states, each with the tree of its turn and with what the seats see. The game is run once for each state,
 * however many histories lead there.
 *
 * A turn is a lottery: all the dice and fixed strategies up to the next choice of a seat, multiplied out, with equal
 * branches merged. A branch leads to a state, an ending, or a choice, which has a lottery for each option. */
#ifndef EK_EQUILIBRIUM_TURN_GRAPH_H
#define EK_EQUILIBRIUM_TURN_GRAPH_H

#include "engine/players/equilibrium/explore/fingerprint.h"
#include "engine/players/equilibrium/explore/scores.h"
#include "engine/players/equilibrium/explore/table.h"
#include "engine/players/equilibrium/seats.h"

typedef enum { EQ_TO_STATE, EQ_TO_ENDING, EQ_TO_CHOICE } eq_target_kind;

typedef struct {
    double chance;
    uint32_t kind : 2, target : 30;
    uint32_t counts; /* of the whole turn, on a branch that ends it */
} eq_branch;

typedef struct {
    uint32_t seat, observation;
    uint32_t first_lottery, option_count;
} eq_choice;

enum { EQ_BEGINNING = 0 }; /* the state before `begin` */

typedef struct {
    eq_fingerprint print;
    uint32_t lottery;         /* EQ_NONE until its turn has been listed */
    uint32_t views[EQ_SEATS]; /* observations */
    union {
        uint32_t saved_at; /* while it waits to be listed */
        uint32_t subgame;  /* once the graph is cut: the one that starts here, or EQ_NONE */
    };
} eq_state;

/* What one seat is shown at one moment: its view between turns, or a decision of its own. */
typedef struct {
    eq_fingerprint print;
    uint32_t subgame; /* the one that this view starts, or EQ_NONE */
    bool shared;      /* it is the view of several states */
} eq_observation;

typedef struct {
    eq_seats seats;
    eq_table states, observations;
    eq_scores scores;
    eq_choice *choices;
    uint32_t *lottery_starts; /* in `branches`, and then the end of the last */
    eq_branch *branches;
    uint32_t choice_count, lottery_count;

    bool chooses[EQ_SEATS]; /* the seat meets a choice with several options */
    unsigned roundings;     /* at most this many went into a branch's chance */
    bool has_loops;         /* some turn has no end, so its loops are merged and their rarest runs left out */
    unsigned notices;
    uint64_t runs;      /* of the game's `begin` and `turn` */
    unsigned intruders; /* after a failure: a bit for the unseated side, if any, whose choice caused it */
} eq_turn_graph;

/* No budget has room for 2^30 of anything. A chance stays above 0, so that play can still go that way. */
static inline eq_branch eq_branch_to(eq_target_kind kind, uint32_t target, double chance, uint32_t counts) {
    return (eq_branch){chance > 0x1p-1000 ? chance : 0x1p-1000, kind & 3, target & 0x3fffffff, counts};
}

static inline eq_state *eq_state_at(const eq_turn_graph *graph, uint32_t state) {
    return (eq_state *)graph->states.records + state;
}

static inline eq_observation *eq_observation_at(const eq_table *observations, uint32_t number) {
    return (eq_observation *)observations->records + number;
}

static inline uint32_t eq_branch_count(const eq_turn_graph *graph, uint32_t lottery) {
    return graph->lottery_starts[lottery + 1] - graph->lottery_starts[lottery];
}

static inline eq_branch eq_branch_at(const eq_turn_graph *graph, uint32_t lottery, uint32_t index) {
    return graph->branches[graph->lottery_starts[lottery] + index];
}

/* Whether a seat that has choices could mistake this state for another of those found so far. Any other state is open:
 * each seat knows it, and knows that the other does. */
static inline bool eq_is_secret(const eq_turn_graph *graph, uint32_t state) {
    for (size_t seat = 0; state != EQ_BEGINNING && seat < graph->seats.count; seat++) {
        uint32_t view = eq_state_at(graph, state)->views[seat];
        if (graph->chooses[seat] && eq_observation_at(&graph->observations, view)->shared) return true;
    }
    return false;
}

#endif
