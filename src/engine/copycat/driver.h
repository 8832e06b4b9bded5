/* Runs the steps of a game that should have no chance, for whoever makes its choices, and counts the work. */
#ifndef EK_COPYCAT_DRIVER_H
#define EK_COPYCAT_DRIVER_H

#include "engine/copycat/moves.h"
#include "engine/game.h"

typedef enum {
    EK_RESULT_PLAYING,
    EK_RESULT_ENDED,   /* `winner` is filled */
    EK_RESULT_STOPPED, /* by whoever chooses */
    EK_RESULT_CHANCE,
    EK_RESULT_FAILED
} ek_step_result;

#define EK_NOBODY SIZE_MAX

enum { EK_STEP_COST = 16 }; /* the work of a plain turn, where looking at one option is 1 */

/* It must not move while it is open. */
typedef struct {
    ek_oracle oracle;
    const ek_setup *setup;
    ek_lineup lineup;
    ek_instance *instance;
    ek_work work;  /* the memory, budget and error of the whole search */
    ek_keys names; /* that moves have */
    ek_flat flat;  /* for anyone's use within one call */
    uint64_t spent, step_cost;
    size_t winner; /* a side, or EK_NOBODY */

    ek_answer (*choose)(void *chooser, const ek_decision *decision);
    void *chooser;
    unsigned rolls;
    bool failed; /* `choose` sets it where EK_STOP comes with an error */
} ek_driver;

/* Close it even after a failure. */
bool ek_driver_open(ek_driver *driver, const ek_setup *setup, const ek_budget *budget, ek_error *error);
void ek_driver_close(ek_driver *driver);

/* A win that both sides share is nobody's, and its lot is not chance. */
ek_step_result ek_driver_step(ek_driver *driver, bool in_begin);

/* Replaces `driver->flat` by one option; NULL, with `failed` set, after a failure. */
const ek_flat_node *ek_driver_option(ek_driver *driver, const ek_decision *decision, size_t option);

/* Appends that option to `move`, and sets `failed` likewise. */
bool ek_driver_parse(ek_driver *driver, const ek_decision *decision, size_t option, ek_parsed_move *move);

/* A series of choices, which counts through all such series as an odometer does. */
enum { EK_MOST_PICKS = 32 };
typedef struct {
    size_t picks[EK_MOST_PICKS], counts[EK_MOST_PICKS];
    size_t length;
} ek_odometer;

/* The pick at this depth, which is at most `length` and below EK_MOST_PICKS; a new one starts at 0. */
size_t ek_odometer_pick(ek_odometer *path, size_t depth, size_t option_count);
bool ek_odometer_advance(ek_odometer *path); /* false after the last */

#endif
