/* Follows a game as the learning sides may, and describes each of their decisions by features. Without views a side
 * sees the state and this turn's rolls and choices; with them, its own views and choices and nothing else. */
#ifndef EK_LEARNED_FEATURES_OBSERVER_H
#define EK_LEARNED_FEATURES_OBSERVER_H

#include "engine/game.h"
#include "engine/players/learned/features/memory.h"
#include "engine/players/learned/features/turn_log.h"

/* One thread at a time. */
typedef struct {
    /* The description is `encoder.features`: inputs up to bounds[0], then output i from bounds[i] to bounds[i + 1]. The
     * outputs are the options, and after them the estimates if those were asked for. */
    learned_encoder encoder;
    uint32_t *bounds;
    size_t options, outputs;

    unsigned sides; /* a bit for each that it observes for */
    bool has_described;
    uint64_t *option_digests;
    size_t output_capacity;
    ek_flat flat;
    struct {
        size_t side;
        uint32_t pattern; /* PATTERN_UNKNOWN for none */
        int64_t number;
    } index; /* this turn's last choice, if it was a place in the view: the piece or the rival that the next is about */
    learned_turn_log turn;
    learned_memory *memories; /* by side, in a game with views */
} learned_observer;

/* Estimates are the chance to win of each seat from the mover's on, the chance that nobody wins, and the points. */
static inline size_t learned_estimate_count(size_t sides) { return sides + 2; }

/* Into zeros. It borrows the schema. Close it even after a failure. */
bool learned_observer_open(learned_observer *observer, const learned_schema *schema, unsigned sides, ek_error *error);
void learned_observer_close(learned_observer *observer);

void learned_observer_start_game(learned_observer *observer);
bool learned_observer_see_turn(learned_observer *observer, ek_instance *instance, ek_error *error);
bool learned_observer_see_choice(learned_observer *observer, const ek_decision *decision, size_t pick, ek_error *error);

/* The next call must be learned_observer_see_choice for this decision. */
bool learned_observer_describe(learned_observer *observer, const ek_decision *decision, bool with_estimates,
                               ek_error *error);

/* Describes the game between turns for estimates alone, as an onlooker behind `seat` who sees every view. */
bool learned_observer_describe_position(learned_observer *observer, ek_instance *instance, size_t seat,
                                        ek_error *error);

#endif
