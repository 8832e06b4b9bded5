/* The sides whose strategies are to be found: one, or two with opposite aims. Seat 0 raises the payoff and seat 1
 * lowers it. Every other side plays by set chances, and so counts as dice. */
#ifndef EK_EQUILIBRIUM_SEATS_H
#define EK_EQUILIBRIUM_SEATS_H

#include "engine/game.h"
#include "engine/players/lineup.h"

enum { EQ_SEATS = 2, EQ_NO_SEAT = EQ_SEATS };

typedef struct {
    const ek_setup *setup; /* these two are borrowed */
    const ek_lineup *lineup;
    size_t count, sides[EQ_SEATS];
    int orientation;   /* the payoff is this, +1 or -1, times the first seat's edge or the objective's measure */
    unsigned unseated; /* a bit for each side that would optimise too, and so may meet no real choice */
} eq_seats;

/* Seats two opposed sides, or else the first that optimises. */
eq_seats eq_seats_of(const ek_setup *setup, const ek_lineup *lineup);

/* Seats this side alone. */
eq_seats eq_seats_for(const ek_setup *setup, const ek_lineup *lineup, size_t side);

size_t eq_seat_of(const eq_seats *seats, size_t side); /* or EQ_NO_SEAT */

/* The share of the seat's choices that are made at random instead. */
double eq_seat_slips(const eq_seats *seats, size_t seat);

/* Refuses a lineup in which both of these sides optimise and have choices. Returns false. */
bool eq_fail_seats(const eq_seats *seats, size_t side, size_t other, ek_error *error);

#endif
