/* Small games written as one C function, and short ways to build and solve them. */
#ifndef TESTS_GRAPH_TOY_H
#define TESTS_GRAPH_TOY_H

#include <setjmp.h>

#include "engine/graph/chain.h"
#include "engine/handful/handful.h"
#include "engine/players/registry.h"

enum { TOY_PLAYING = -1, FIRST = 0, SECOND = 1, DRAW = 2 }; /* the outcomes, where there are two sides */
enum { TOY_SLOTS = 4 };

typedef struct {
    ek_instance base;
    int32_t at[TOY_SLOTS]; /* the state; all zeros before `begin` */
    const void *data;
    ek_oracle *oracle;
    ek_ending *ending;
    jmp_buf stopped;
} toy_instance;

/* Gives an outcome, or TOY_PLAYING. */
typedef int toy_step(toy_instance *instance);

typedef struct {
    toy_step *turn;
    toy_step *begin; /* may be NULL */
    size_t sides;    /* 0 for two */
    const void *data;
    uint64_t turns_before;
    size_t (*own_strategy)(toy_instance *instance, size_t options);
} toy;

int toy_roll(toy_instance *instance, uint64_t faces); /* from 0 */
int toy_spin(toy_instance *instance, const uint64_t *weights, size_t count);
int toy_choose(toy_instance *instance, size_t side, size_t options);
void toy_measure(toy_instance *instance, const char *name, int64_t value);
void toy_count(toy_instance *instance, const char *name, int64_t amount);
void toy_handful(toy_instance *instance, ek_handful handful, int64_t *result);

/* True `chances` times in `total`. */
bool toy_happens(toy_instance *instance, uint64_t chances, uint64_t total);

/* All of these last until the test's next call of toy_forget, which also ends each test. */
const ek_setup *toy_setup(toy rules);
ek_chain *toy_try_chain(const ek_setup *setup, ek_lineup lineup, ek_chain_options options, const ek_budget *budget,
                        ek_error *error);
ek_chain *toy_chain(const ek_setup *setup, ek_lineup lineup); /* for every use */
ek_chain *toy_chain_with(const ek_setup *setup, ek_lineup lineup, ek_chain_options options);
const ek_figures *toy_figures(const ek_chain *chain, ek_solve_depth depth);
const ek_figures *toy_solve(toy rules, ek_lineup lineup);
void toy_forget(void);

/* The error of a build or a solve that must fail. */
ek_error toy_refusal(const ek_setup *setup, ek_lineup lineup, ek_chain_options options, const ek_budget *budget);

const ek_measure_figures *measure_named(const ek_figures *figures, const char *name); /* or NULL */

extern const ek_budget direct_budget;
extern const ek_strategy best, worst, at_random, own;

#define RANDOM_PLAY ((ek_lineup){0})
#define LINEUP(...) ((ek_lineup){.sides = {__VA_ARGS__}})
#define MAXIMISING(measure, ...) ((ek_lineup){.sides = {__VA_ARGS__}, .objective = {measure, false}})
#define MINIMISING(measure, ...) ((ek_lineup){.sides = {__VA_ARGS__}, .objective = {measure, true}})
#define FOR_SOLVING ((ek_chain_options){.uses = EK_CHAIN_SOLVE})

/* A macro, so that a failure gives the test's line. */
#define expect_near(actual, expected, margin)                                                                          \
    expect_near_at(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), margin)
void expect_near_at(const char *file, int line, const char *what, double actual, double expected, double margin);

#endif
