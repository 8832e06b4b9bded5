/* Looks for a way to win by copying: the second side answers each move with its image, or the first does so after one
 * opening move. It counts its work, so it finds the same on every machine. */
#ifndef EK_COPYCAT_SEARCH_H
#define EK_COPYCAT_SEARCH_H

#include "engine/game.h"

typedef enum { EK_COPYCAT_FAILS, EK_COPYCAT_UNPROVEN, EK_COPYCAT_DRAWS, EK_COPYCAT_WINS } ek_copycat_worth;

typedef struct ek_copycat {
    size_t side;
    ek_copycat_worth worth;
    const char *map;     /* "twin", or as ek_maps_name */
    const char *opening; /* NULL for the side that moves second */
    const char *how;     /* a clause: "by answering each move with ..." */
    const char *reason;  /* why it fails, as a sentence */
    uint64_t games, wins, positions;
    struct ek_copycat *next;
} ek_copycat;

typedef struct {
    const char *obstacle;   /* why the game cannot be copied at all, as a clause; or NULL */
    ek_copycat *found;      /* in the order tried. Of those that fail, only the first few without an opening */
    const ek_copycat *best; /* the first of the highest worth that does not fail, or NULL */
    size_t first_mover;
    uint64_t tried, unlisted, openings;
    bool ran_out;          /* of work, before all was tried */
    const char *twin_note; /* why the game's `twin` was skipped, or NULL */
} ek_copycats;

typedef struct {
    uint64_t turns; /* of work allowed */
    bool wins_only; /* it looks for nothing less, and stops at the first */
} ek_copycat_effort;

/* The result lives in `arena`. */
bool ek_find_copycats(const ek_setup *setup, ek_copycat_effort effort, ek_arena *arena, ek_copycats *copycats,
                      const ek_budget *budget, ek_error *error);

#endif
