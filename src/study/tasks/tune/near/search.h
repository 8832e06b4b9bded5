/* Which neighbours a tune tries after the first ones. Trying every value and pair would cost thousands of solves, so
 * it follows each number while that helps, and tries only the pairs whose two effects, added up, look best. */
#ifndef EK_STUDY_TASKS_TUNE_NEAR_SEARCH_H
#define EK_STUDY_TASKS_TUNE_NEAR_SEARCH_H

#include "study/tasks/tune/candidate.h"
#include "study/tasks/tune/near/neighbourhood.h"

typedef struct {
    const ek_request *request;
    const ek_neighbourhood *around;
    const ek_candidate *baseline;
    const ek_candidate *tried; /* neighbours, all measured once */
    size_t count;
} ek_near_search;

enum { EK_FIRST_PAIRS = 16, EK_MOST_PAIRS = 80 };

/* Appends one-step neighbours that have not been tried. */
void ek_search_further(const ek_near_search *search, ek_bytes *neighbours);

/* Appends the pairs that rank `from` to just before `to` by promise. */
void ek_search_pairs(const ek_near_search *search, size_t from, size_t to, ek_bytes *neighbours);

#endif
