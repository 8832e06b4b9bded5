#include "engine/copycat/driver.h"

/* A shared win draws one lot, so only a second roll shows chance at once. */
static ek_answer note_roll(ek_oracle *oracle, size_t results, size_t first) {
    ek_driver *driver = (ek_driver *)oracle;
    driver->rolls += results > 1;
    return driver->rolls > 1 ? EK_STOP : (ek_answer)first;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    return note_roll(oracle, faces, 0);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    size_t results = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (weights[i] > 0 && results++ == 0) first = i;
    return note_roll(oracle, results, first);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    ek_driver *driver = (ek_driver *)oracle;
    return driver->rolls > 0 ? EK_STOP : driver->choose(driver->chooser, decision);
}

bool ek_driver_open(ek_driver *driver, const ek_setup *setup, const ek_budget *budget, ek_error *error) {
    *driver = (ek_driver){.oracle = {.roll = roll, .spin = spin, .choose = choose},
                          .setup = setup,
                          .work = ek_work_open(budget, 0, 0, error),
                          .step_cost = EK_STEP_COST};
    driver->instance = setup->game->open_instance(setup, &driver->lineup, budget, error);
    return driver->instance != NULL;
}

void ek_driver_close(ek_driver *driver) {
    if (driver->instance != NULL) driver->setup->game->close_instance(driver->instance);
    ek_flat_free(&driver->flat);
    ek_pool_free(&driver->work.pool);
}

ek_step_result ek_driver_step(ek_driver *driver, bool in_begin) {
    const ek_game *game = driver->setup->game;
    ek_error *error = driver->work.error;
    if (!ek_budget_check(driver->work.budget, error)) return EK_RESULT_FAILED;
    driver->spent += driver->step_cost;
    driver->rolls = 0;
    driver->failed = false;
    ek_ending ending = {0};
    ek_step step = (in_begin ? game->begin : game->turn)(driver->instance, &driver->oracle, &ending, error);
    if (step == EK_STEP_FAILED || driver->failed) return EK_RESULT_FAILED;
    bool shared = step == EK_STEP_ENDED && __builtin_popcount(ending.sharers) > 1;
    if (driver->rolls > shared) return EK_RESULT_CHANCE;
    driver->winner = !shared && ending.outcome < driver->setup->side_count ? ending.outcome : EK_NOBODY;
    return step == EK_STEP_ENDED ? EK_RESULT_ENDED : step == EK_STEP_PLAYING ? EK_RESULT_PLAYING : EK_RESULT_STOPPED;
}

const ek_flat_node *ek_driver_option(ek_driver *driver, const ek_decision *decision, size_t option) {
    ek_flat_clear(&driver->flat);
    driver->spent++;
    driver->failed |= !decision->details->option(decision, option, &driver->flat, driver->work.error);
    return driver->failed ? NULL : driver->flat.nodes;
}

bool ek_driver_parse(ek_driver *driver, const ek_decision *decision, size_t option, ek_parsed_move *move) {
    const ek_flat_node *value = ek_driver_option(driver, decision, option);
    driver->failed |= value == NULL || !ek_parse_option(&driver->work, &driver->names, value, move);
    return !driver->failed;
}

size_t ek_odometer_pick(ek_odometer *path, size_t depth, size_t option_count) {
    if (depth == path->length) {
        path->picks[depth] = 0;
        path->counts[path->length++] = option_count;
    }
    return path->picks[depth];
}

bool ek_odometer_advance(ek_odometer *path) {
    while (path->length > 0 && ++path->picks[path->length - 1] == path->counts[path->length - 1]) path->length--;
    return path->length > 0;
}
