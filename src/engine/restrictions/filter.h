/* Applies restrictions by wrapping a game in another, which passes on only the options that remain. So exploring,
 * searching, training and live play all meet the restricted game, and none needs to know. The wrapper has none of the
 * game's short cuts, such as a kernel or an expander, since those would not heed it. */
#ifndef EK_RESTRICTIONS_FILTER_H
#define EK_RESTRICTIONS_FILTER_H

#include "engine/restrictions/restrictions.h"

/* Replaces `*setup` by its wrapper, which frees it in turn, and records the restrictions in the resolved `lineup`. The
 * wrapper borrows them. With NULL restrictions, or after a failure, nothing changes. Call it once for a setup. */
bool ek_restrict(ek_setup **setup, ek_lineup *lineup, const ek_restrictions *restrictions, ek_error *error);

/* The setup within a wrapper, or else the setup itself. */
const ek_setup *ek_unrestricted(const ek_setup *setup);

/* The counters of an EK_WATCH. No game can use these names. A win counts as many as there are sides, and a game that
 * nobody wins counts 1 where there are several. */
#define EK_WATCH_OFFERS "@offers"
#define EK_WATCH_TAKES "@takes"
#define EK_WATCH_GAMES_TAKEN "@games_taken"
#define EK_WATCH_WINS_TAKEN "@wins_taken"

/* That count for one side; `outcome` may be past the last, for a game that did not end. */
static inline unsigned ek_win_shares(size_t outcome, size_t side, size_t side_count) {
    return outcome == side ? (unsigned)side_count : outcome >= side_count && side_count > 1;
}

#endif
