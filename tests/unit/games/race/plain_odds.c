#include "plain_odds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CAUGHT = 0 };

typedef struct {
    unsigned boat, fish[PLAIN_MAX_FISH];
} position;

typedef struct {
    race_setup race;
    unsigned sea;
    bool front, back;
    unsigned turn;
    double *next; /* the chance of each position after this turn */
    plain_odds odds;
} calculation;

static size_t count_positions(const race_setup *race) { return (size_t)pow(race->length + 2, race->fish + 1); }

size_t plain_positions(const race_rules *rules) {
    ek_setup *setup = open_race(rules);
    size_t count = count_positions(race_setup_of(setup));
    ek_setup_free(setup);
    return count;
}

static position position_at(const calculation *work, size_t index) {
    position at = {0};
    for (unsigned i = work->race.fish; i-- > 0; index /= work->sea + 1)
        at.fish[i] = (unsigned)(index % (work->sea + 1));
    at.boat = (unsigned)index;
    return at;
}

static void arrive(calculation *work, position at, double chance) {
    size_t index = at.boat;
    unsigned caught = 0, safe = 0;
    for (unsigned i = 0; i < work->race.fish; i++) {
        if (at.fish[i] == at.boat) at.fish[i] = CAUGHT;
        caught += at.fish[i] == CAUGHT;
        safe += at.fish[i] == work->sea;
        index = index * (work->sea + 1) + at.fish[i];
    }
    if (caught + safe < work->race.fish) {
        work->next[index] += chance;
    } else {
        work->odds.by_turns[work->turn] += chance;
        work->odds.by_catch[caught] += chance;
    }
}

static void move_any_fish(calculation *work, position at, double chance) {
    unsigned options[PLAIN_MAX_FISH], count = 0;
    for (unsigned i = 0; i < work->race.fish; i++) {
        if (at.fish[i] == CAUGHT || at.fish[i] == work->sea) continue;
        if (count == 0 || !(work->front || work->back)) {
            options[count++] = i;
        } else if ((at.fish[i] > at.fish[options[0]]) == work->front) {
            options[0] = i;
        }
    }
    for (unsigned i = 0; i < count; i++) {
        position after = at;
        after.fish[options[i]]++;
        arrive(work, after, chance / count);
    }
}

static void roll(calculation *work, position at, unsigned face, double chance) {
    unsigned *fish = face < work->race.fish ? &at.fish[face] : NULL;
    if (fish == NULL || (*fish == CAUGHT && work->race.caught_moves_boat)) {
        at.boat++;
    } else if (*fish == work->sea && work->race.safe_moves_fish) {
        move_any_fish(work, at, chance);
        return;
    } else if (*fish != CAUGHT && *fish != work->sea) {
        ++*fish;
    }
    arrive(work, at, chance);
}

static void play_turn(calculation *work, double *chances, size_t count) {
    memcpy(chances, work->next, count * sizeof *chances);
    memset(work->next, 0, count * sizeof *chances);
    for (size_t index = 0; index < count; index++) {
        if (chances[index] == 0) continue;
        position at = position_at(work, index);
        for (unsigned face = 0; face < work->race.colours; face++) {
            roll(work, at, face, chances[index] / work->race.colours);
        }
    }
}

plain_odds find_plain_odds(const race_rules *rules) {
    ek_setup *setup = open_race(rules);
    const char *strategy = rules->strategy != NULL ? rules->strategy : "random";
    calculation work = {.race = *race_setup_of(setup),
                        .sea = race_setup_of(setup)->length + 1,
                        .front = strcmp(strategy, "front") == 0,
                        .back = strcmp(strategy, "back") == 0};
    ek_setup_free(setup);
    size_t count = count_positions(&work.race);
    double *chances = calloc(2 * count, sizeof *chances), unfinished = 0;
    cr_assert(chances != NULL && work.race.fish <= PLAIN_MAX_FISH);
    work.next = chances + count;

    position start = {0};
    for (unsigned i = 0; i < work.race.fish; i++) start.fish[i] = work.race.starts[i];
    arrive(&work, start, 1);
    for (work.turn = 1; work.turn <= PLAIN_TURNS; work.turn++) play_turn(&work, chances, count);
    for (size_t index = 0; index < count; index++) unfinished += work.next[index];
    work.odds.by_turns[PLAIN_TURNS + 1] = work.odds.by_catch[PLAIN_MAX_FISH + 1] = unfinished;
    free(chances);
    return work.odds;
}

static double misfit_of_measure(const ek_tally *tally, const char *measure, const double *chances, size_t size) {
    uint64_t counts[PLAIN_TURNS + 2];
    for (size_t value = 0; value + 1 < size; value++) counts[value] = games_with(tally, measure, (int64_t)value);
    counts[size - 1] = tally->unfinished;
    return misfit(counts, chances, size);
}

double misfit_with_odds(const ek_tally *tally, const plain_odds *odds) {
    return fmax(misfit_of_measure(tally, EK_TURNS, odds->by_turns, EK_COUNT(odds->by_turns)),
                misfit_of_measure(tally, "caught", odds->by_catch, EK_COUNT(odds->by_catch)));
}
