/* Checks a chain against games that are played turn by turn. */
#ifndef TESTS_GRAPH_LIVE_H
#define TESTS_GRAPH_LIVE_H

#include "toy.h"

/* The tally's outcomes, and its measures' means and points, are each within five standard errors of the exact ones. */
void expect_tally_to_match(const ek_tally *tally, const ek_figures *exact);

/* Live games that ask the chain for their picks end as it says, with as many decisions, and the first side's chance
 * after three turns is on average what it was at the start. */
void expect_live_play_to_follow(const ek_setup *setup, ek_lineup lineup);

#endif
