/* Small games with answers that can be worked out on paper, as request members for ask.h. */
#ifndef TESTS_SCRIPTS_H
#define TESTS_SCRIPTS_H

/* Heads wins `heads` games in 100, on the first turn. */
#define BENT_COIN                                                                                                      \
    "'script': 'rules = {heads = 50, bonus = 0} rule_info = {heads = {min = 0, max = 100}} "                           \
    "sides = {`heads`, `tails`} function setup() return {} end function turn() "                                       \
    "if roll(100) <= rules.heads + rules.bonus then return `heads`, {prize = roll(10)} end return `tails` end'"

/* Each turn ends the game with chance 1/4. Half of all games start in a trap and never end. */
#define TRAP                                                                                                           \
    "'script': 'sides = {`a`, `b`} function setup() return {trapped = roll(2) == 1} end function turn(state) "         \
    "if not state.trapped and roll(4) == 1 then return roll(2) == 1 and `a` or `b` end end'"

/* A fault in one game out of 300. A die of a billion faces keeps it from being explored. */
#define RARE_FAULT(faces)                                                                                              \
    "'script': 'sides = {`a`, `b`} function setup() return {} end function turn() roll(" faces ") "                    \
    "if roll(300) == 1 then error(`oops`) end return `a` end'"

#endif
