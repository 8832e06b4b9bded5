#include <criterion/criterion.h>
#include <math.h>

#include "engine/players/learned/luck.h"
#include "engine/players/learned/network/softmax.h"
#include "engine/players/learned/network/vectors.h"

TestSuite(network, .timeout = 120);

enum { ROWS = 12, OUTPUTS = 3 };

static const learned_term terms[] = {{1, 1}, {2, -0.5F}, {3, 2},  {2, 0.25F}, {5, 1},
                                     {6, 1}, {7, 0.2F},  {8, -1}, {6, 1}};
static const uint32_t bounds[] = {4, 5, 7, 9};
static const learned_example example = {terms, bounds, OUTPUTS};
static const float slopes[OUTPUTS] = {0.7F, -1.3F, 0.4F};

typedef struct {
    learned_row weights[ROWS], gradients[ROWS], hidden, hidden_sum;
    float outputs[OUTPUTS], input_weights[ROWS];
    uint8_t roles[ROWS];
} pass;

static double uniform(ek_random *random) { return (double)(ek_random_next(random) >> 11) * 0x1p-53; }

static void run(const learned_vectors *vectors, uint64_t seed, pass *p) {
    ek_random random = ek_random_stream(seed, EK_STREAM_DICE, 0);
    *p = (pass){0};
    for (size_t row = 0; row < ROWS; row++)
        for (size_t unit = 0; unit < LEARNED_WIDTH; unit++)
            p->weights[row].units[unit] = (float)(uniform(&random) - 0.5);
    vectors->forward(p->weights, &example, &p->hidden, p->outputs);
    learned_sums sums = {p->gradients, p->input_weights, p->roles, &p->hidden_sum, 2};
    vectors->backward(p->weights, &example, &p->hidden, slopes, &sums);
}

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

static void compare_with_portable(const learned_vectors *other) {
    const learned_vectors *vectors[2] = {&learned_portable_vectors, other};
    for (uint64_t seed = 0; seed < 20; seed++) {
        pass p[2];
        for (size_t i = 0; i < 2; i++) {
            run(vectors[i], seed, &p[i]);
            vectors[i]->add(&p[i].gradients[1], &p[i].hidden, vectors[i]->product(&p[i].gradients[2], &p[i].hidden));
        }
        cr_expect(same_bits(p[0].outputs, p[1].outputs, sizeof p[0].outputs));
        cr_expect(same_bits(p[0].gradients, p[1].gradients, sizeof p[0].gradients));
    }
}

Test(network, every_vector_unit_gives_the_same_bits) {
    for (const learned_vectors *const *vectors = learned_all_vectors; *vectors != NULL; vectors++)
        if ((*vectors)->usable()) compare_with_portable(*vectors);
}

/* The plain version, in doubles: the outputs weighted by their slopes, with one weight moved a little. */
static double plain_sum(const pass *p, size_t moved_row, size_t moved_unit, double by) {
    double total = 0;
    for (size_t unit = 0; unit < LEARNED_WIDTH; unit++) {
        double sums[1 + OUTPUTS] = {0};
        for (size_t i = 0, part = 0; i < bounds[OUTPUTS]; i++) {
            part += i == bounds[part];
            double moved = terms[i].row == moved_row && unit == moved_unit ? by : 0;
            sums[part] += terms[i].weight * (p->weights[terms[i].row].units[unit] + moved);
        }
        double hidden = unit == 0 ? 1 : sums[0] > 0 ? sums[0] : 0.1 * sums[0];
        for (size_t i = 0; i < OUTPUTS; i++) total += slopes[i] * hidden * sums[1 + i];
    }
    return total;
}

Test(network, outputs_and_gradients_agree_with_the_plain_version) {
    pass p;
    run(learned_best_vectors(), 1, &p);
    double sum = plain_sum(&p, 0, 0, 0), worst = 0;
    cr_expect_float_eq(slopes[0] * p.outputs[0] + slopes[1] * p.outputs[1] + slopes[2] * p.outputs[2], sum, 1e-5);
    for (size_t row = 1; row < ROWS; row++)
        for (size_t unit = 0; unit < LEARNED_WIDTH; unit++)
            worst = fmax(worst, fabs((plain_sum(&p, row, unit, 1e-7) - sum) / 1e-7 - p.gradients[row].units[unit]));
    cr_expect_lt(worst, 1e-5);
}

Test(network, softmax_agrees_with_the_library) {
    for (int step = 0; step < 200; step++) {
        float logits[2] = {1000, 1000 - (float)step / 16}, chances[2];
        learned_softmax(logits, 2, 2, chances);
        cr_expect_float_eq(chances[1] * (1 + exp(step / 8.0)), 1, 2e-4);
    }
}

static double normal(ek_random *random) {
    return sqrt(-2 * log(1 - uniform(random))) * cos(2 * M_PI * uniform(random));
}

Test(network, intervals_cover_at_about_their_level_whatever_the_luck_of_training) {
    const double lucks[] = {0, 0.5, 1, 2, 4, 20}; /* as standard deviations, where a replica's games have 1 */
    ek_random random = ek_random_stream(1, EK_STREAM_DICE, 0);
    double radius = ek_normal_z(0.95) / 2;
    for (size_t i = 0; i < sizeof lucks / sizeof *lucks; i++) {
        int covered = 0, trials = 2000;
        for (int trial = 0; trial < trials; trial++) {
            double means[4], mean = 0;
            for (size_t k = 0; k < 4; k++) mean += (means[k] = normal(&random) + lucks[i] * normal(&random)) / 4;
            ek_interval wide = ek_widen_for_training((ek_interval){mean - radius, mean + radius}, mean, means, 4, 0.95);
            covered += wide.low <= 0 && wide.high >= 0;
        }
        cr_expect(covered > 0.925 * trials && covered < 0.98 * trials, "luck %g: %d covered", lucks[i], covered);
    }
}
