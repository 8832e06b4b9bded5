/* Games with published or closed-form answers. */
#ifndef TESTS_GRAPH_CLASSICS_H
#define TESTS_GRAPH_CLASSICS_H

#include "toy.h"

toy craps(void);
toy cherries(void);
toy chutes_and_ladders(size_t players);
toy pig(const int *goal);
toy orchard(void);
toy shut_the_box(void);

#endif
