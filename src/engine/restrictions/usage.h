/* How often each option is offered and taken, and how those who took it fared. */
#ifndef EK_RESTRICTIONS_USAGE_H
#define EK_RESTRICTIONS_USAGE_H

#include "engine/match.h"
#include "engine/statistics.h"

typedef struct {
    double mean; /* NaN where there is nothing to take it of */
    ek_interval interval;
} ek_usage_figure;

typedef struct {
    ek_usage_figure offered;         /* times a game */
    ek_usage_figure taken;           /* the share of those offers */
    ek_usage_figure wins_when_taken; /* with two or more sides, a game that nobody wins is split evenly */
} ek_usage;

typedef struct {
    const char *tag, *name; /* the tag is "" where there is none */
    unsigned sides;         /* a bit for each that was offered it */
    bool had_rival;         /* some decision offered it beside another option */
    ek_usage usage;         /* averaged over those sides */
} ek_option_usage;

enum { EK_MAX_CENSUS_OPTIONS = 20000 };

typedef struct {
    ek_option_usage *options; /* the most taken first; of equals, the first seen */
    size_t count;
    bool incomplete; /* there were more than EK_MAX_CENSUS_OPTIONS, and those seen later are left out */
    uint64_t games;
} ek_census;

typedef struct {
    ek_block block;
    uint64_t most_turns; /* it starts no game once this many are played in all; 0 for no limit */
    double confidence;
} ek_census_request;

/* Plays the block's games, as ek_match_play_block does. The result lives in `arena`. */
bool ek_take_census(const ek_players *players, const ek_census_request *request, ek_arena *arena, ek_census *census,
                    const ek_budget *budget, ek_error *error);

/* From the exact figures of a setup with an EK_WATCH on one side. They are those of the games that end. */
ek_usage ek_usage_from_figures(const ek_setup *setup, const ek_figures *figures);

/* Each figure's mean over those of the usages that have it. */
ek_usage ek_usage_average(const ek_usage *usages, size_t count);

#endif
