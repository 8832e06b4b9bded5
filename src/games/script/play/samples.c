#include "games/script/play/samples.h"

#include "games/script/play/instance.h"
#include "games/script/sandbox/meter.h"

enum { VIEWED_TURNS = 20, MOST_VIEWS = 100, TIMED_STEPS = 200, MOST_TIMED_INSTRUCTIONS = 200000 };

typedef struct {
    ek_oracle oracle;
    ek_random random;
    ek_game game; /* the interpreter's functions, since the setup's own may be the compiler's */
    ek_instance *instance;
    ek_error fault; /* in `setup` or `turn` */
    ek_flat view;
    unsigned views;
    bool view_failed;
    ek_error *view_error;
} sampler;

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    return (ek_answer)ek_random_below(&((sampler *)oracle)->random, faces);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    return (ek_answer)ek_random_weighted(&((sampler *)oracle)->random, weights, count);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    return roll(oracle, EK_STREAM_STRATEGY, decision->option_count);
}

static ek_answer look_and_choose(ek_oracle *oracle, const ek_decision *decision) {
    sampler *sample = (sampler *)oracle;
    ek_flat_clear(&sample->view);
    sample->view_failed = !decision->details->view(decision, &sample->view, sample->view_error);
    return sample->view_failed || ++sample->views >= MOST_VIEWS ? EK_STOP : choose(oracle, decision);
}

static bool open_sampler(sampler *sample, const ek_setup *setup, const ek_budget *budget, ek_error *error) {
    *sample = (sampler){.oracle = {.roll = roll, .spin = spin, .choose = choose},
                        .random = ek_random_stream(0, EK_STREAM_DICE, 0)};
    script_set_instance_functions(&sample->game);
    sample->instance = sample->game.open_instance(setup, NULL, budget, error);
    return sample->instance != NULL;
}

static ek_step take_step(sampler *sample, bool begins) {
    ek_ending ending;
    return (begins ? sample->game.begin : sample->game.turn)(sample->instance, &sample->oracle, &ending,
                                                             &sample->fault);
}

/* Being cancelled or late in `setup` or `turn` is no fault of the script, and must not pass for a result. */
static bool close_sampler(sampler *sample, ek_error *error) {
    sample->game.close_instance(sample->instance);
    ek_flat_free(&sample->view);
    if (sample->fault.code == EK_OK || sample->fault.code == EK_BAD_SCRIPT) return true;
    *error = sample->fault;
    return false;
}

bool script_try_views(const ek_setup *setup, const ek_budget *budget, ek_error *error) {
    sampler sample;
    if (!open_sampler(&sample, setup, budget, error)) return false;
    sample.oracle.choose = look_and_choose;
    sample.view_error = error;
    for (int turns = 0; turns <= VIEWED_TURNS && sample.views < MOST_VIEWS && !sample.view_failed; turns++) {
        if (take_step(&sample, turns == 0) != EK_STEP_PLAYING) break;
        for (size_t side = 0; side < setup->side_count && !sample.view_failed; side++, sample.views++) {
            ek_flat_clear(&sample.view);
            sample.view_failed = !sample.game.view(sample.instance, side, &sample.view, error);
        }
    }
    return close_sampler(&sample, error) && !sample.view_failed;
}

bool script_turn_work(const ek_setup *setup, double *instructions, const ek_budget *budget, ek_error *error) {
    sampler sample;
    if (!open_sampler(&sample, setup, budget, error)) return false;
    script_meter *meter = script_instance_meter(sample.instance);
    meter->exact = true;
    uint64_t spent = 0, turns = 0;
    ek_step step = EK_STEP_ENDED;
    for (int steps = 0;
         steps < TIMED_STEPS && step != EK_STEP_FAILED && (turns == 0 || spent < MOST_TIMED_INSTRUCTIONS); steps++) {
        bool begins = step == EK_STEP_ENDED;
        step = take_step(&sample, begins);
        spent += meter->spent;
        turns += !begins;
    }
    meter->exact = false;
    *instructions = (double)spent / (double)(turns > 0 ? turns : 1);
    return close_sampler(&sample, error);
}
