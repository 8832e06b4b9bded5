/* The parts of the sliced player on their own, on plain words. */
#ifndef TESTS_SLICED_ROLLS_H
#define TESTS_SLICED_ROLLS_H

#include "races.h"

/* Plays a block on the turn-by-turn instance, but with the very rolls that the sliced player draws for it. Choices, if
 * there are any, must go by `front` or `back`. */
ek_tally replay_sliced_rolls(const race_rules *rules, ek_block block);

/* Adds up how often each face follows each in the same game: `pairs` has `colours` rows and as many columns. */
void count_face_pairs(unsigned colours, unsigned steps, uint64_t *pairs);

/* Lets `random` choose, in 64 games a step, among the fish that have a bit in `swimming`, and counts each one's picks.
 */
void count_random_picks(unsigned fish, uint64_t swimming, unsigned steps, uint64_t *picks);

#endif
