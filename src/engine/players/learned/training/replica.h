/* One of the players that are trained independently of each other, with all that its training carries from stage to
 * stage. */
#ifndef EK_LEARNED_TRAINING_REPLICA_H
#define EK_LEARNED_TRAINING_REPLICA_H

#include "engine/players/learned/network/network.h"

enum { LEARNED_CURVE_STEPS = 8 };

/* Running means, by which training does not depend on the size of a game's rewards. */
typedef struct {
    uint64_t batches;
    uint64_t tick;     /* at which the mean network was last brought up to date */
    bool is_contested; /* a game has had both winners and losers, so this is not a co-operative one */
    double advantage_square;
    double points, points_square; /* of those still to come */
} learned_scales;

typedef struct {
    double count, sum, sum_of_squares;
} learned_moments;

typedef struct {
    learned_network network;
    learned_network halfway, mean; /* zeros, except in the second half of training */
    learned_scales scales;
    double curve[LEARNED_CURVE_STEPS + 1]; /* against random play, before training and after each step */
    learned_moments gain, rewards;         /* over the halfway network; and of the games that showed it */
} learned_replica;

/* False without memory; free the copy either way. */
bool learned_replica_copy(learned_replica *copy, const learned_replica *replica);
void learned_replica_free(learned_replica *replica); /* leaves zeros */

size_t learned_replica_bytes(const learned_replica *replica);

/* Unpacking is into zeros, and safe on any bytes; free the replica either way. */
void learned_replica_pack(const learned_replica *replica, ek_bytes *out);
bool learned_replica_unpack(ek_reader *reader, learned_replica *replica);

#endif
