/* The rolls and choices of this turn, in a game without views. A script may keep them in locals, where the state does
 * not show them. */
#ifndef EK_LEARNED_FEATURES_TURN_LOG_H
#define EK_LEARNED_FEATURES_TURN_LOG_H

#include "engine/players/learned/features/encoder.h"

enum { TURN_LOG_ROLLS = 16, TURN_LOG_CHOICES = 16 }; /* the latest of each that are kept */

typedef struct {
    size_t roll_count, choice_count;
    size_t rolls_before_choice;
    struct {
        uint64_t faces, result;
    } rolls[TURN_LOG_ROLLS];
    struct {
        size_t side;
        uint64_t option;
    } choices[TURN_LOG_CHOICES];
} learned_turn_log;

static inline void learned_turn_log_clear(learned_turn_log *log) {
    log->roll_count = log->choice_count = log->rolls_before_choice = 0;
}

/* `faces` is 0 for anything but a plain roll. */
static inline void learned_turn_log_roll(learned_turn_log *log, uint64_t faces, uint64_t result) {
    size_t at = log->roll_count++ % TURN_LOG_ROLLS;
    log->rolls[at].faces = faces;
    log->rolls[at].result = result;
}

void learned_turn_log_choice(learned_turn_log *log, size_t side, uint64_t option);

/* Adds the features, and gives a digest of the choices. */
uint64_t learned_turn_log_recall(const learned_turn_log *log, learned_encoder *encoder);

#endif
