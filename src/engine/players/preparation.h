/* The policies of one lineup, prepared one after another as a single series of stages:
 *
 *     while (!ek_preparation_ready(p)) {
 *         for each part below ek_preparation_parts(p), on any threads: ek_preparation_run_part(p, part, ...)
 *         ek_preparation_end_stage(p, ...)
 *     }
 *
 * A part or an ending that fails with EK_FULL may be run again. Only parts may run at once; when it is ready, any
 * number of threads may use it. */
#ifndef EK_PLAYERS_PREPARATION_H
#define EK_PLAYERS_PREPARATION_H

#include "engine/players/player.h"

typedef struct ek_preparation ek_preparation;

/* Quick. It copies `request`, and borrows what that points to until it is freed. `neighbour` is NULL, or a ready
 * preparation for the same game under like rules, which players may start from; it is borrowed for this call. */
ek_preparation *ek_preparation_new(const ek_policy_request *request, const ek_preparation *neighbour,
                                   const ek_budget *budget, ek_error *error);
void ek_preparation_free(ek_preparation *preparation); /* accepts NULL */

bool ek_preparation_ready(const ek_preparation *preparation); /* at once, where no player prepares */
size_t ek_preparation_parts(const ek_preparation *preparation);
bool ek_preparation_run_part(ek_preparation *preparation, size_t part, const ek_budget *budget, ek_error *error);
bool ek_preparation_end_stage(ek_preparation *preparation, const ek_budget *budget, ek_error *error);
double ek_preparation_progress(const ek_preparation *preparation); /* from 0 to 1 */

/* Between stages: adds what the players have found so far to `object`. */
void ek_preparation_preview(const ek_preparation *preparation, ek_arena *arena, ek_value *object);

/* Opens a preparation and runs all of it on the calling thread. */
ek_preparation *ek_prepare(const ek_policy_request *request, const ek_budget *budget, ek_error *error);

/* Between stages. False, with nothing appended, where no policy has work to keep. */
bool ek_preparation_save(const ek_preparation *preparation, ek_bytes *out);

/* Into a new preparation for the same request. It is safe on any bytes; after a failure, free the preparation. */
bool ek_preparation_restore(ek_preparation *preparation, ek_reader *reader, ek_error *error);

/* The rest is asked of a ready preparation, and accepts NULL for one that is empty. */

/* The policy that serves `side` and the player whose it is, or NULL. */
void *ek_preparation_policy(const ek_preparation *preparation, size_t side, const ek_player **player);

/* The state graph that a player built or adopted, or NULL. */
const ek_chain *ek_preparation_chain(const ek_preparation *preparation);

/* The player whose policy gives the lineup's figures in place of the state graph, or NULL. */
const ek_player *ek_lineup_solver(const ek_setup *setup, const ek_lineup *lineup);
bool ek_preparation_solve(const ek_preparation *preparation, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                          const ek_budget *budget, ek_error *error);

/* Adds the players' own members to `report`, their warnings to `warnings`, and their sentences to `words`. */
bool ek_preparation_report(const ek_preparation *preparation, bool explain, ek_arena *arena, ek_value *report,
                           ek_warnings *warnings, const ek_budget *budget, ek_error *error);
void ek_preparation_describe(const ek_preparation *preparation, ek_bytes *words);

#endif
