/* What a matrix of results says: who ranks where, who beats all, who beat each other in a circle, and the best mix. */
#ifndef EK_STUDY_TOURNAMENT_STANDINGS_H
#define EK_STUDY_TOURNAMENT_STANDINGS_H

#include "study/report/estimate.h"

enum { EK_MOST_ENTRANTS = 32, EK_MOST_CIRCLES = 10 };

typedef struct {
    size_t members[EK_MOST_ENTRANTS]; /* each beats the next, and the last the first */
    size_t length;
} ek_circle;

typedef struct {
    /* Set these three. */
    size_t count, side_count;
    ek_estimate matrix[EK_MOST_ENTRANTS][EK_MOST_ENTRANTS]; /* the row's share of the wins against the column */

    double scores[EK_MOST_ENTRANTS];  /* the mean share against the others */
    size_t ranking[EK_MOST_ENTRANTS]; /* the highest score first */
    size_t dominant;                  /* the one that beats every other, or `count` */
    ek_circle circles[EK_MOST_CIRCLES];
    size_t circle_count;
    double mix[EK_MOST_ENTRANTS]; /* for two sides */
} ek_standings;

void ek_work_out_standings(ek_standings *standings);

/* Whether `a` does better than an even share against `b`, beyond luck, and `b` does not do so against `a`. */
bool ek_beats(const ek_standings *standings, size_t a, size_t b);

#endif
