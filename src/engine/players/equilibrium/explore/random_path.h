/* The oracle of one probe into a turn. It takes each possible answer as equally likely, and multiplies their numbers.
 */
#ifndef EK_EQUILIBRIUM_RANDOM_PATH_H
#define EK_EQUILIBRIUM_RANDOM_PATH_H

#include "engine/graph/work.h"
#include "engine/oracle.h"
#include "engine/players/lineup.h"

typedef struct {
    ek_oracle oracle;
    const ek_lineup *lineup;
    ek_work *work;
    ek_random random;
    double branching;
} eq_random_path;

/* The oracle stops a turn only with an error. */
eq_random_path eq_random_path_open(const ek_lineup *lineup, uint64_t probe, ek_work *work);

#endif
