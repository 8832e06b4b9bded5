/* Plays single turns, and records what was asked and what each skilled side was shown. Each answer follows from a seed,
 * from who is asked and from how often they have been, so one answer can be changed while the others stay. */
#ifndef EK_LEAKS_TRACER_H
#define EK_LEAKS_TRACER_H

#include "engine/match.h"

enum {
    EK_MOST_EVENTS = 256, /* that a trace records of one turn */
    EK_BY_DICE = EK_MAX_SIDES
};

#define EK_ALL_DICE SIZE_MAX

/* Where a turn starts. */
typedef struct {
    bool in_begin;
    const uint8_t *state;
    size_t size;
} ek_turn_start;

typedef struct {
    ek_turn_start start;
    uint64_t dice_seed, choice_seed;
    uint64_t change;      /* another seed for the answer below; 0 for no change */
    size_t changed_event; /* its index, or EK_ALL_DICE */
    /* Every side picks by what an option is, and not by its place in the list. An option that holds a number may itself
     * be a place in a list; with `rolls_for_numbers` a choice of those is left to the dice. */
    bool picks_by_value, rolls_for_numbers;
} ek_turn_plan;

typedef enum { EK_EVENT_ROLL, EK_EVENT_SPIN, EK_EVENT_HANDFUL, EK_EVENT_CHOICE } ek_event_kind;

/* A question that has more than one answer. */
typedef struct {
    ek_event_kind kind;
    size_t source;  /* the side that chooses, or whose own strategy rolls; or EK_BY_DICE */
    uint64_t count; /* of faces or options */
    bool shuffles;  /* it is one of the rolls of a `shuffle` */

    /* For a choice by a skilled side that follows another's event. */
    bool is_watched;
    size_t ordinal;            /* among that side's choices in the turn */
    uint64_t history;          /* a hash of the answers before it */
    uint64_t shown, unordered; /* of all that the side has been shown and has answered; and without its views' order */
} ek_event;

typedef struct {
    ek_step step; /* EK_STEP_PLAYING or EK_STEP_ENDED */
    ek_event events[EK_MOST_EVENTS];
    size_t event_count;
    unsigned skilled_choosers; /* a bit for each skilled side that had a real choice */
    uint64_t odds;             /* a hash of all that the dice were asked */
    uint64_t payoff;           /* a hash of the outcome and of what the turn adds to the objective */
    ek_bytes state;            /* after the turn, if play goes on */
} ek_trace;

typedef struct ek_tracer ek_tracer; /* one thread at a time */

/* `skilled` has a bit for each side to watch. It borrows the rest until it is freed, and every failure fills `error`.
 */
ek_tracer *ek_tracer_new(const ek_players *players, unsigned skilled, const ek_budget *budget, ek_error *error);
void ek_tracer_free(ek_tracer *tracer); /* accepts NULL */

/* `trace` starts as all zeros, and may be used again; free its `state`. */
bool ek_trace_turn(ek_tracer *tracer, const ek_turn_plan *plan, ek_trace *trace);

/* Replaces `out` by the state after the last turn that was traced. */
bool ek_tracer_show_state(ek_tracer *tracer, ek_flat *out);

typedef struct {
    size_t side, ordinal; /* of the choice, as in ek_event */
    const ek_strategy *strategy;
    uint64_t seed, turns_left;
} ek_query;

/* What the side's player picks at one choice of that turn. */
bool ek_tracer_ask(ek_tracer *tracer, const ek_turn_plan *plan, const ek_query *query, size_t *pick);

/* The work so far, in turns; a large state counts for several. */
uint64_t ek_tracer_work(const ek_tracer *tracer);

#endif
