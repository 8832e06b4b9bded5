/* 128 bits that stand for a state, or for what a side is shown, so that memory does not grow with their size. Among the
 * most that a solve may hold, two share a fingerprint less than once in 10^20 solves. Exploring and live play both take
 * theirs from here, so they agree on what a side knows. */
#ifndef EK_EQUILIBRIUM_FINGERPRINT_H
#define EK_EQUILIBRIUM_FINGERPRINT_H

#include "engine/game.h"

typedef struct {
    uint64_t low, high;
} eq_fingerprint;

/* Folds these bytes into `print`. */
eq_fingerprint eq_fingerprint_bytes(eq_fingerprint print, const void *bytes, size_t size);

/* Each fills `shown` afresh: with a side's view between turns, or with a decision's tag, view and options. */
bool eq_observe_turn(ek_instance *instance, size_t side, ek_flat *shown, eq_fingerprint *print, ek_error *error);
bool eq_observe_decision(const ek_decision *decision, ek_flat *shown, eq_fingerprint *print, ek_error *error);

#endif
