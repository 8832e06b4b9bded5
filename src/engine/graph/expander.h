/* A direct way for a game to list the successors of a state. The engine can explore any game by running its turns again
 * and again; an expander is quicker, and may merge states that play alike under one key.
 *
 * A turn is a tree, listed depth first with one call for each node. `weight` is the node's share of the draw that it is
 * a branch of; it is 1 for the root and for an option. A draw is complete when its branches' weights reach its total.
 * "On a six, choose between a and b; else go to c" is
 *     draw(1, 6)  choice(1, side, 2)  state(1, a)  state(1, b)  state(5, c) */
#ifndef EK_ENGINE_GRAPH_EXPANDER_H
#define EK_ENGINE_GRAPH_EXPANDER_H

#include "engine/game.h"

/* Takes the listing. A failure is sticky and the engine reports it, so a game need not check. Weights are at least 1,
 * and keys and endings are borrowed for the call. */
typedef struct ek_graph_builder ek_graph_builder;

void ek_builder_add_draw(ek_graph_builder *builder, uint64_t weight, uint64_t total);

/* A draw whose chances are not ratios of whole numbers. Each of its `branches` has the weight 1, and comes straight
 * after ek_builder_set_share with its chance, into which at most this many roundings went. */
void ek_builder_add_real_draw(ek_graph_builder *builder, uint64_t weight, uint64_t branches, unsigned roundings);
void ek_builder_set_share(ek_graph_builder *builder, double chance);

/* Adds to what the whole turn counts on the way to the next state or ending that is listed. */
ek_count_result ek_builder_count(ek_graph_builder *builder, const ek_symbol *name, int64_t amount);

/* One branch follows for each option, in the order that a live instance offers them. Where `side` plays one of the
 * game's own strategies just one follows: what that strategy does. */
void ek_builder_add_choice(ek_graph_builder *builder, uint64_t weight, size_t side, size_t options);

/* The turn is over, and play goes on from the state with this key. */
void ek_builder_add_state(ek_graph_builder *builder, uint64_t weight, const void *key, size_t size);

void ek_builder_add_ending(ek_graph_builder *builder, uint64_t weight, const ek_ending *ending);

typedef struct ek_expander {
    /* The number of states between turns, or a lower bound, so that a hopeless solve is refused at once. Quick. */
    double (*least_states)(const ek_setup *setup, const ek_lineup *lineup);

    /* Lists what the game's `begin` does. */
    void (*begin)(const ek_setup *setup, const ek_lineup *lineup, ek_graph_builder *builder);

    /* Lists one turn, with at most one choice in it. `key` is aligned for any integer, and lasts for the call. */
    void (*turn)(const ek_setup *setup, const ek_lineup *lineup, const void *key, size_t size,
                 ek_graph_builder *builder);

    /* Appends the key of a live instance's state. During a choice, that is the state in which the turn began. */
    void (*key)(const ek_instance *instance, ek_bytes *out);
} ek_expander;

#endif
