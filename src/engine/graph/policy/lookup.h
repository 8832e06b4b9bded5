/* Finds a live game's place in a graph, which must still have its keys. */
#ifndef EK_GRAPH_LOOKUP_H
#define EK_GRAPH_LOOKUP_H

#include "engine/graph/graph.h"

/* Between turns. */
bool ek_look_up_state(const ek_graph *graph, const ek_game *game, ek_instance *instance, uint32_t *state,
                      ek_error *error);

/* From within the instance's call of `choose`: the number of that choice's key. */
bool ek_look_up_choice(const ek_graph *graph, const ek_game *game, ek_instance *instance, const ek_moment *moment,
                       uint32_t *choice, ek_error *error);

bool ek_fail_not_in_graph(ek_error *error);

#endif
