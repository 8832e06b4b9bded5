/* Each side's chance to win in mid-game: read from the state graph where that fits, else estimated by playouts. */
#ifndef EK_STUDY_CHANCES_ODDS_H
#define EK_STUDY_CHANCES_ODDS_H

#include "study/chances/survey.h"

typedef enum {
    EK_ODDS_FROM_GRAPH, /* `trial->chain` has them */
    EK_ODDS_CERTAIN,    /* a proof shows that the strategies leave one outcome */
    EK_ODDS_FROM_PLAYOUTS
} ek_odds_source;

/* Readies the trial for live play and for its odds, and has `next` called then. A chain is built for `uses` too. */
bool ek_odds_prepare(ek_trial *trial, unsigned uses, ek_trial_step *next, const ek_budget *budget, ek_error *error);
ek_odds_source ek_odds_source_of(const ek_trial *trial);

/* For exact work. Under `auto` its failure chooses the method, so it gets a direct request's limits. */
ek_budget ek_odds_budget(const ek_trial *trial, const ek_budget *budget);

/* Builds `trial->chain` as the spec's method allows. `*fits` is false, with no error, where an estimate must do. */
bool ek_odds_explore(ek_trial *trial, unsigned uses, bool *fits, const ek_budget *budget, ek_error *error);

/* Finishes games from a given state. */
typedef struct {
    const ek_trial *trial;
    const ek_budget *budget;
    ek_lineup lineup;
    ek_match *match;
    ek_bytes state;
    uint64_t turns, max_turns, seed;
    uint64_t games, wins[EK_MAX_SIDES]; /* from the present state */
} ek_playouts;

/* Unless `searches` is set, slow players give way to their stand-ins. The struct must not move while open. Close it
 * even after a failure. */
bool ek_playouts_open(ek_playouts *playouts, const ek_trial *trial, uint64_t max_turns, bool searches,
                      const ek_budget *budget, ek_error *error);
void ek_playouts_close(ek_playouts *playouts);

/* Starts counting anew, from where `live` stands in the game of this seed. */
bool ek_playouts_start(ek_playouts *playouts, ek_match *live, uint64_t game_seed, ek_error *error);

/* Plays on until there are `games` from the present state. */
bool ek_playouts_extend(ek_playouts *playouts, uint64_t games, ek_error *error);

static inline double ek_playouts_chance(const ek_playouts *playouts, size_t side) {
    return (double)playouts->wins[side] / (double)playouts->games;
}

#endif
