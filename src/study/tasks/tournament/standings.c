#include "study/tasks/tournament/standings.h"

#include "engine/tally/figures.h"
#include "study/tasks/tournament/matrix_game.h"

static bool exceeds_even_share(const ek_standings *standings, size_t a, size_t b) {
    return standings->matrix[a][b].low > 1 / (double)standings->side_count + 2 * EK_EXACT_BOUND;
}

bool ek_beats(const ek_standings *standings, size_t a, size_t b) {
    return exceeds_even_share(standings, a, b) && !exceeds_even_share(standings, b, a);
}

static void rank(ek_standings *standings) {
    standings->dominant = standings->count;
    for (size_t a = 0; a < standings->count; a++) {
        size_t beaten = 0, place = a;
        standings->scores[a] = 0;
        for (size_t b = 0; b < standings->count; b++) {
            if (b != a) standings->scores[a] += standings->matrix[a][b].value / (double)(standings->count - 1);
            beaten += ek_beats(standings, a, b);
        }
        if (beaten + 1 == standings->count) standings->dominant = a;
        /* One that beats all comes first, even if another does better against the weak. */
        for (; place > 0; place--) {
            size_t above = standings->ranking[place - 1];
            bool passes = standings->scores[a] > standings->scores[above] + 2 * EK_EXACT_BOUND;
            if (above == standings->dominant || !(passes || a == standings->dominant)) break;
            standings->ranking[place] = above;
        }
        standings->ranking[place] = a;
    }
}

/* Breadth first, so it is the shortest through `start`; of length 0 where there is none. */
static ek_circle circle_through(const ek_standings *standings, size_t start) {
    size_t queue[EK_MOST_ENTRANTS] = {start}, before[EK_MOST_ENTRANTS] = {0}, depth[EK_MOST_ENTRANTS] = {0}, end = 1;
    depth[start] = 1;
    for (size_t next = 0; next < end; next++) {
        size_t at = queue[next];
        if (ek_beats(standings, at, start)) {
            ek_circle circle = {.length = depth[at]};
            for (size_t i = circle.length; i-- > 0; at = before[at]) circle.members[i] = at;
            return circle;
        }
        for (size_t to = 0; to < standings->count; to++) {
            if (depth[to] != 0 || !ek_beats(standings, at, to)) continue;
            before[to] = at;
            depth[to] = depth[at] + 1;
            queue[end++] = to;
        }
    }
    return (ek_circle){.length = 0};
}

/* Enough of them to show every strategy that is in one. */
static void find_circles(ek_standings *standings) {
    uint64_t shown = 0;
    standings->circle_count = 0;
    for (size_t start = 0; start < standings->count && standings->circle_count < EK_MOST_CIRCLES; start++) {
        ek_circle circle = shown >> start & 1 ? (ek_circle){.length = 0} : circle_through(standings, start);
        for (size_t i = 0; i < circle.length; i++) shown |= UINT64_C(1) << circle.members[i];
        if (circle.length > 0) standings->circles[standings->circle_count++] = circle;
    }
}

void ek_work_out_standings(ek_standings *standings) {
    rank(standings);
    find_circles(standings);
    if (standings->side_count != 2) return;
    double payoffs[EK_MOST_ENTRANTS * EK_MOST_ENTRANTS];
    for (size_t a = 0; a < standings->count; a++)
        for (size_t b = 0; b < standings->count; b++) payoffs[a * standings->count + b] = standings->matrix[a][b].value;
    ek_solve_matrix_game(payoffs, standings->count, standings->mix);
}
