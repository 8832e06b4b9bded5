/* The subgames in the order of play, by their strongly connected components. */
#ifndef EK_EQUILIBRIUM_ORDER_H
#define EK_EQUILIBRIUM_ORDER_H

#include "engine/players/equilibrium/subgames.h"

/* Subgames that can all lead to each other, or one alone. */
typedef struct {
    const uint32_t *subgames;
    uint32_t count;
    bool cyclic;
} eq_component;

/* Each component leads only to itself and to later ones. */
typedef struct {
    uint32_t *subgames;
    uint32_t *starts; /* of each component in `subgames`, and then the end of the last */
    bool *cyclic;
    uint32_t count;
    bool has_cycles;
} eq_order;

bool eq_find_order(ek_work *work, const eq_subgames *game, eq_order *order); /* in the work's pool */

static inline eq_component eq_component_at(const eq_order *order, uint32_t number) {
    uint32_t first = order->starts[number];
    return (eq_component){order->subgames + first, order->starts[number + 1] - first, order->cyclic[number]};
}

#endif
