/* A tournament's document, its summary and its rows for CSV. */
#ifndef EK_STUDY_TOURNAMENT_REPLY_H
#define EK_STUDY_TOURNAMENT_REPLY_H

#include "study/result.h"
#include "study/tasks/tournament/standings.h"

typedef struct {
    const char *names[EK_MOST_ENTRANTS];
    ek_standings standings;
    const ek_value *rules;
    uint64_t games; /* of each seating that was simulated; 0 where none was */
    bool has_equilibrium, has_training;
    const char *restrictions; /* sentences on the bans */
    const char *measure;      /* that skilled players play for, or NULL */
} ek_tournament;

/* The tournament is in the reply's arena. */
void ek_write_tournament(const ek_request *request, const ek_tournament *tournament, const ek_warning *warnings,
                         ek_result *reply);

#endif
