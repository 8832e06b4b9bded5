#include <criterion/criterion.h>
#include <math.h>

#include "engine/handful/results.h"
#include "engine/rules.h"

TestSuite(handful, .timeout = 60);

enum { MOST_WIDTH = 8, MOST_RESULTS = 1000000 };

static const ek_budget no_limits;

/* Goes through every order of the single dice or cards, like an odometer. */
typedef struct {
    ek_oracle oracle;
    uint64_t answers[MOST_WIDTH], counts[MOST_WIDTH];
    size_t asked;
    double chance;
} every_order;

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    every_order *orders = (every_order *)oracle;
    orders->counts[orders->asked] = faces;
    orders->chance /= (double)faces;
    return (ek_answer)orders->answers[orders->asked++];
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    uint64_t ticket = (uint64_t)roll(oracle, stream, total);
    ek_answer kind = 0;
    while (ticket >= weights[kind]) ticket -= weights[kind++];
    return kind;
}

static bool next_order(every_order *orders) {
    while (orders->asked > 0 && ++orders->answers[orders->asked - 1] == orders->counts[orders->asked - 1])
        orders->answers[--orders->asked] = 0;
    return orders->asked > 0;
}

static double chance_by_every_order(const ek_handful *handful, const int64_t *wanted) {
    every_order orders = {.oracle = {.roll = roll, .spin = spin}};
    double chance = 0;
    do {
        int64_t result[MOST_WIDTH];
        orders.asked = 0;
        orders.chance = 1;
        ek_ask_handful(&orders.oracle, EK_STREAM_DICE, handful, result);
        if (memcmp(result, wanted, ek_handful_width(handful) * sizeof *result) == 0) chance += orders.chance;
    } while (next_order(&orders));
    return chance;
}

static void start(ek_handful_results *results, const ek_handful *handful) {
    ek_error error;
    cr_assert(ek_handful_results_first(results, handful, MOST_RESULTS, &no_limits, &error));
}

Test(handful, each_distinct_result_has_the_chance_of_all_its_orders) {
    const struct {
        ek_handful handful;
        uint64_t results;
    } cases[] = {
        {{EK_DICE, 4, 6, NULL, NULL}, 126},
        {{EK_DICE, 0, 6, NULL, NULL}, 1},
        {{EK_DICE, 3, 1, NULL, NULL}, 1},
        {{EK_DICE, 4, 3, (const uint64_t[]){3, 1, 2}, NULL}, 15},
        {{EK_DICE_SUM, 4, 6, NULL, NULL}, 21},
        {{EK_DICE_SUM, 4, 6, NULL, (const int64_t[]){0, 0, 1000000, -3, 0, 1000000}}, 15},
        {{EK_DICE_SUM, 4, 6, NULL, (const int64_t[]){1, 1, 1, 2, 2, 3}}, 9},
        {{EK_DICE_SUM, 0, 6, NULL, NULL}, 1},
        {{EK_DEAL, 4, 5, (const uint64_t[]){0, 3, 1, 0, 5}, NULL}, 8},
        {{EK_DEAL, 3, 4, (const uint64_t[]){2, 2, 2, 0}, NULL}, 7},
        {{EK_DEAL, 4, 2, (const uint64_t[]){3, 1}, NULL}, 1},
    };
    ek_handful_results results = {0};
    for (size_t i = 0; i < EK_COUNT(cases); i++) {
        start(&results, &cases[i].handful);
        cr_expect_eq(results.count, cases[i].results, "case %zu", i);
        double total = 0, worst = 0;
        do {
            worst = fmax(worst, fabs(results.chance - chance_by_every_order(&cases[i].handful, results.result)));
            total += results.chance;
        } while (ek_handful_results_next(&results));
        cr_expect_lt(worst, 1e-13, "case %zu", i);
        cr_expect_float_eq(total, 1, 1e-14, "case %zu", i);
    }
    ek_handful_results_free(&results);
}

Test(handful, the_rarest_sum_of_a_hundred_dice_keeps_its_digits) {
    ek_handful_results results = {0};
    start(&results, &(ek_handful){EK_DICE_SUM, 100, 6, NULL, NULL});
    cr_expect_eq(results.count, 501);
    cr_expect_eq(results.result[0], 100);
    cr_expect_float_eq(results.chance * pow(6, 100), 1, 1e-13);
    ek_handful_results_free(&results);
}

Test(handful, too_many_results_are_counted_without_being_listed) {
    const ek_handful cases[] = {
        {EK_DICE, 1000, INT64_MAX, NULL, NULL},
        {EK_DICE_SUM, 2, INT64_MAX / 2, NULL, NULL},
        {EK_DEAL, 500, 6, (const uint64_t[]){900, 900, 900, 900, 900, 900}, NULL},
    };
    ek_handful_results results = {0};
    for (size_t i = 0; i < EK_COUNT(cases); i++) {
        start(&results, &cases[i]);
        cr_expect_gt(results.count, MOST_RESULTS);
    }
    ek_handful_results_free(&results);
}

Test(handful, drawn_dice_come_in_order_and_are_those_of_single_rolls) {
    for (size_t count = 1; count <= 40; count += 3) {
        ek_random random = ek_random_stream(count, EK_STREAM_DICE, 0), singly = random;
        int64_t faces[40], unmatched[6] = {0};
        ek_handful_draw(&(ek_handful){EK_DICE, count, 6, NULL, NULL}, &random, faces);
        for (size_t die = 0; die < count; die++) {
            cr_expect(die == 0 || faces[die - 1] <= faces[die]);
            unmatched[faces[die]]++;
            unmatched[ek_random_below(&singly, 6)]--;
        }
        cr_expect_arr_eq(unmatched, (int64_t[6]){0}, sizeof unmatched);
    }
}
