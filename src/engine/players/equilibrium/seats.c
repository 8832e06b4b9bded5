#include "engine/players/equilibrium/seats.h"

#include "engine/players/player.h"

static bool samples(const ek_lineup *lineup, size_t side) {
    return ek_player_of(&lineup->sides[side])->play == EK_PLAY_SAMPLED;
}

/* An opponent that samples is planned against as a perfect one, whatever this side's own aim is. */
static int ambition_of(const ek_setup *setup, const ek_lineup *lineup, size_t side) {
    bool opposes = setup->side_count == 2 && samples(lineup, side);
    return ek_lineup_ambition(setup, lineup, opposes ? 1 - side : side);
}

eq_seats eq_seats_for(const ek_setup *setup, const ek_lineup *lineup, size_t side) {
    eq_seats seats = {.setup = setup, .lineup = lineup, .count = 1, .sides = {side}};
    seats.orientation = ambition_of(setup, lineup, side);
    if (lineup->objective.measure != NULL) seats.orientation *= ek_objective_sign(&lineup->objective, side);
    for (size_t other = 0; other < setup->side_count; other++) {
        if (other != side && ambition_of(setup, lineup, other) != 0) seats.unseated |= 1U << other;
    }
    return seats;
}

eq_seats eq_seats_of(const ek_setup *setup, const ek_lineup *lineup) {
    size_t first = 0;
    while (first + 1 < setup->side_count && ambition_of(setup, lineup, first) == 0) first++;
    eq_seats seats = eq_seats_for(setup, lineup, first);
    if (setup->side_count == 2 && ambition_of(setup, lineup, 0) == ambition_of(setup, lineup, 1)) {
        seats.sides[seats.count++] = 1;
        seats.unseated = 0;
    }
    return seats;
}

size_t eq_seat_of(const eq_seats *seats, size_t side) {
    for (size_t seat = 0; seat < seats->count; seat++) {
        if (seats->sides[seat] == side) return seat;
    }
    return EQ_NO_SEAT;
}

double eq_seat_slips(const eq_seats *seats, size_t seat) {
    return seat < seats->count ? seats->lineup->sides[seats->sides[seat]].slips / 100.0 : 0;
}

bool eq_fail_seats(const eq_seats *seats, size_t side, size_t other, ek_error *error) {
    const char *first = seats->setup->outcomes[side], *second = seats->setup->outcomes[other];
    if (seats->setup->side_count == 2) {
        return ek_fail(error, EK_NOT_APPLICABLE, "strategy",
                       "With best against worst, \"%s\" and \"%s\" would want the same but know different things, and "
                       "such a game cannot be solved. Give both the same one, or give one of them random, learned or a "
                       "strategy of the script's.",
                       first, second);
    }
    return ek_fail(
        error, EK_BAD_REQUEST, "strategy",
        "With three or more sides only one may play best or worst, but both \"%s\" and \"%s\" would. Name one "
        "side, as in {\"%s\": \"best\"}, or use learned for skilled play by all.",
        first, second, first);
}
