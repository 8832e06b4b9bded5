/* The strategy that answers each move with its image, and the games in which an opponent tries to beat it. */
#ifndef EK_COPYCAT_COPIER_H
#define EK_COPYCAT_COPIER_H

#include "engine/copycat/driver.h"
#include "engine/copycat/maps.h"

typedef enum {
    EK_COPY_GOES_ON,
    EK_COPY_WINS,
    EK_COPY_DRAWS,
    EK_COPY_LOSES,
    EK_COPY_HAS_NO_ANSWER,
    EK_COPY_TWIN_FAILS, /* the script's `twin` failed, or gave no option; `twin_fault` says which */
    EK_COPY_MEETS_CHANCE,
    EK_COPY_TOO_DEEP, /* the opponent has more choices in one turn than a path holds */
    EK_COPY_FAILED
} ek_copy_result;

/* Set the first five members, and the rest to zeros. */
typedef struct {
    ek_driver *driver;
    size_t side;
    const ek_odometer *opening; /* its own first move, or NULL */
    const ek_move_maps *maps;   /* with one in hand; NULL for the game's `twin` */
    ek_random *random;          /* for the opponent, where it has no path */

    /* All that the copier remembers: how far it is through its opening, and the move that it has yet to answer. */
    uint8_t opened, pending, answered;
    ek_bytes move; /* its options, as ek_flat_key gives them */

    ek_odometer *path;
    size_t depth;
    ek_copy_result stop;
    ek_flat options;
    ek_error twin_fault;
    bool has_copied;
    ek_bytes example[2]; /* the names of the first move that it answered, and of the answer */
} ek_copier;

/* Plays `begin` or one turn. The opponent chooses by `path`, or at random where that is NULL. */
ek_copy_result ek_copier_step(ek_copier *copier, bool in_begin, ek_odometer *path);

/* The game's state and the copier's memory, between turns. `save` replaces `out`. */
bool ek_copier_save(ek_copier *copier, ek_bytes *out);
bool ek_copier_load(ek_copier *copier, const uint8_t *position, size_t size);

/* Appends the name of the move that it has yet to answer. */
void ek_copier_name_move(ek_copier *copier, ek_bytes *name);

void ek_copier_free(ek_copier *copier);

#endif
