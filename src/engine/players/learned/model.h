/* A trained player: how it reads the game, and its replicas. Once training has ended it never changes, so policies and
 * the cache share it by counting references, from any thread. */
#ifndef EK_LEARNED_MODEL_H
#define EK_LEARNED_MODEL_H

#include <stdatomic.h>

#include "engine/players/learned/features/schema.h"
#include "engine/players/learned/training/replica.h"

/* Their spread is what measures the luck of training. More would measure it better, and each would play worse. */
enum { LEARNED_REPLICAS = 4 };

typedef struct {
    atomic_size_t references;
    ek_bytes key;           /* all that it follows from */
    learned_schema *schema; /* NULL until the survey */
    uint64_t games;         /* that each replica trains on */
    uint64_t games_before;  /* that the player from which it started had trained on */
    learned_replica replicas[LEARNED_REPLICAS];
} learned_model;

learned_model *learned_model_new(void); /* with one reference; NULL without memory */
learned_model *learned_model_retain(learned_model *model);
void learned_model_release(learned_model *model); /* accepts NULL */

size_t learned_model_bytes(const learned_model *model);

#endif
