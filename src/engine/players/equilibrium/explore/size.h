/* The limit on a game's size, and a quick verdict on one that is far beyond it. */
#ifndef EK_EQUILIBRIUM_SIZE_H
#define EK_EQUILIBRIUM_SIZE_H

#include "engine/graph/work.h"

enum { EQ_PROBES = 15 };

/* Knuth's estimates of a tree's size: each is the product of the branchings along one random path. */
typedef struct {
    double estimates[EQ_PROBES];
    unsigned count;
    bool is_of_part; /* the whole tree is larger still */
} eq_probes;

static inline uint64_t eq_node_limit(const ek_budget *budget) { return budget->limits.states; }

/* Adds an estimate, and refuses the game once they show that it cannot fit. */
bool eq_probes_add(ek_work *work, eq_probes *probes, double estimate);

typedef enum { EQ_SIZE_COUNTED, EQ_SIZE_ESTIMATED, EQ_SIZE_OF_PART, EQ_SIZE_PASSED } eq_size_kind;

bool eq_fail_size(ek_work *work, double nodes, eq_size_kind kind);

#endif
