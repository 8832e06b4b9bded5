/* A chance is built up one die or card at a time. Each partial product is itself the chance of a smaller handful, so
 * nothing overflows and nothing is subtracted, however many dice there are. */
#include "engine/handful/results.h"

#include <string.h>

#include "engine/rules.h"

/* For each die or card: two conversions, three products and a division. */
enum { ROUNDINGS_PER_DRAW = 6 };

/* A few seconds of adding up dice. Only hundreds of dice with hundreds of faces need more. */
#define MOST_SUM_STEPS 1e9

typedef struct {
    int64_t value;
    double chance;
} sum;

static int64_t *numbers_of(const ek_handful_results *results) { return (int64_t *)(void *)results->numbers.data; }

static const uint64_t *cards_of(const ek_handful_results *results) { return (const void *)results->given.data; }

static sum *sums_of(const ek_bytes *table) { return (sum *)(void *)table->data; }

static size_t sum_count(const ek_bytes *table) { return table->size / sizeof(sum); }

static const void *given_of(const ek_handful *handful) {
    return handful->kind == EK_DICE_SUM ? (const void *)handful->values : handful->weights;
}

static size_t given_bytes(const ek_handful *handful) {
    return given_of(handful) != NULL ? handful->kinds * sizeof(int64_t) : 0;
}

bool ek_handful_results_are_of(const ek_handful_results *results, const ek_handful *handful) {
    const ek_handful *held = &results->handful;
    size_t size = given_bytes(handful);
    return held->kind == handful->kind && held->count == handful->count && held->kinds == handful->kinds &&
           given_bytes(held) == size && (size == 0 || memcmp(given_of(held), given_of(handful), size) == 0);
}

static bool copy_handful(ek_handful_results *results, const ek_handful *handful) {
    size_t size = given_bytes(handful);
    results->has_sums = false;
    results->given.size = results->numbers.size = 0;
    void *given = ek_bytes_room(&results->given, size);
    if (given == NULL || ek_bytes_room(&results->numbers, ek_handful_width(handful) * sizeof(int64_t)) == NULL)
        return false;
    results->handful = (ek_handful){handful->kind, handful->count, handful->kinds, NULL, NULL};
    results->result = numbers_of(results);
    results->total = handful->kinds;
    if (size == 0) return true;
    memcpy(given, given_of(handful), size);
    if (handful->kind == EK_DICE_SUM) {
        results->handful.values = given;
        return true;
    }
    results->handful.weights = given;
    results->total = 0;
    for (size_t kind = 0; kind < handful->kinds; kind++) results->total += handful->weights[kind];
    return true;
}

static uint64_t count_dice_results(const ek_handful *handful, uint64_t most) {
    ek_uint128 count = 1;
    for (size_t die = 1; die <= handful->count && count <= most; die++)
        count = count * ((ek_uint128)handful->kinds - 1 + die) / die;
    return count <= most ? (uint64_t)count : most + 1;
}

static double chance_of_dice(const ek_handful_results *results) {
    const int64_t *faces = results->result;
    const uint64_t *weights = results->handful.weights;
    double chance = 1, alike = 0;
    for (size_t die = 0; die < results->handful.count; die++) {
        alike = die > 0 && faces[die] == faces[die - 1] ? alike + 1 : 1;
        double weight = weights != NULL ? (double)weights[faces[die]] : 1;
        chance *= (double)(die + 1) * weight / (alike * (double)results->total);
    }
    return chance;
}

static void next_dice(ek_handful_results *results) {
    int64_t *faces = numbers_of(results);
    size_t die = results->handful.count - 1;
    while ((uint64_t)faces[die] == results->handful.kinds - 1) die--;
    for (int64_t face = faces[die] + 1; die < results->handful.count; die++) faces[die] = face;
}

static uint64_t count_deals(const ek_handful *handful, uint64_t most) {
    uint64_t ways[EK_MAX_HANDFUL + 1]; /* to draw each number of cards from the kinds so far, capped above `most` */
    memset(ways, 0, (handful->count + 1) * sizeof *ways);
    ways[0] = 1;
    for (size_t kind = 0; kind < handful->kinds && ways[handful->count] <= most; kind++) {
        uint64_t cards = handful->weights[kind];
        for (size_t drawn = 1; drawn <= handful->count; drawn++) ways[drawn] += ways[drawn - 1];
        for (size_t drawn = handful->count; drawn > 0; drawn--) {
            if (drawn > cards) ways[drawn] -= ways[drawn - cards - 1];
            if (ways[drawn] > most) ways[drawn] = most + 1;
        }
    }
    return ways[handful->count];
}

static double chance_of_deal(const ek_handful_results *results) {
    double chance = 1;
    uint64_t drawn = 0;
    for (size_t kind = 0; kind < results->handful.kinds; kind++)
        for (uint64_t alike = 0; alike < (uint64_t)results->result[kind]; alike++, drawn++)
            chance *= (double)(drawn + 1) * (double)(cards_of(results)[kind] - alike) /
                      ((double)(alike + 1) * (double)(results->total - drawn));
    return chance;
}

/* Takes `cards` from the kinds from `first` on, as early as it can. */
static void deal_from(ek_handful_results *results, size_t first, uint64_t cards) {
    for (size_t kind = first; kind < results->handful.kinds; kind++) {
        uint64_t taken = cards < cards_of(results)[kind] ? cards : cards_of(results)[kind];
        numbers_of(results)[kind] = (int64_t)taken;
        cards -= taken;
    }
}

/* Moves one card on from the last kind that has room after it. */
static void next_deal(ek_handful_results *results) {
    int64_t *drawn = numbers_of(results);
    uint64_t later = 0, room = 0;
    size_t kind = results->handful.kinds - 1;
    for (; drawn[kind] == 0 || room == later; kind--) {
        later += (uint64_t)drawn[kind];
        room += cards_of(results)[kind];
    }
    drawn[kind]--;
    deal_from(results, kind + 1, later + 1);
}

static void swap_tables(ek_bytes *first, ek_bytes *second) {
    ek_bytes held = *first;
    *first = *second;
    *second = held;
}

/* Merges `sums`, each raised by one face, into `spare`. */
static bool add_face(ek_handful_results *results, int64_t face) {
    results->merged.size = 0;
    if (ek_bytes_room(&results->merged, results->sums.size + results->spare.size) == NULL) return false;
    const sum *held = sums_of(&results->spare), *before = sums_of(&results->sums);
    sum *merged = sums_of(&results->merged);
    size_t held_count = sum_count(&results->spare), at = 0, count = 0;
    for (size_t i = 0; i < sum_count(&results->sums); i++) {
        sum raised = {before[i].value + face, before[i].chance / (double)results->handful.kinds};
        while (at < held_count && held[at].value < raised.value) merged[count++] = held[at++];
        if (at < held_count && held[at].value == raised.value) raised.chance += held[at++].chance;
        merged[count++] = raised;
    }
    while (at < held_count) merged[count++] = held[at++];
    results->merged.size = count * sizeof *merged;
    swap_tables(&results->merged, &results->spare);
    return true;
}

/* One numbered die needs no merging, which would take the square of its faces. */
static bool tabulate_one_die(ek_handful_results *results) {
    uint64_t faces = results->handful.kinds;
    for (uint64_t face = 1; face <= faces; face++)
        ek_bytes_add(&results->sums, &(sum){(int64_t)face, 1 / (double)faces}, sizeof(sum));
    return !results->sums.failed;
}

/* Leaves `count` above `most` if there are too many sums, or they would take too long. */
static bool tabulate_sums(ek_handful_results *results, uint64_t most, const ek_budget *budget, ek_error *error) {
    const ek_handful *handful = &results->handful;
    double dice = (double)handful->count, faces = (double)handful->kinds, steps = 0;
    results->count = most + 1;
    results->sums.size = 0;
    size_t die = 0;
    if (handful->values == NULL && handful->count > 0) {
        if (dice * (faces - 1) >= (double)most || dice * (dice - 1) * faces * faces > 2 * MOST_SUM_STEPS) return true;
        if (!tabulate_one_die(results)) return ek_fail_memory(error);
        die++;
    } else {
        ek_bytes_add(&results->sums, &(sum){0, 1}, sizeof(sum));
    }
    for (; die < handful->count; die++) {
        results->spare.size = 0;
        for (uint64_t face = 0; face < handful->kinds; face++) {
            if (!add_face(results, handful->values != NULL ? handful->values[face] : (int64_t)face + 1))
                return ek_fail_memory(error);
            steps += (double)sum_count(&results->spare);
            if (sum_count(&results->spare) > most || steps > 2 * MOST_SUM_STEPS) return true;
            if (!ek_budget_check(budget, error)) return false;
        }
        swap_tables(&results->sums, &results->spare);
    }
    results->count = sum_count(&results->sums);
    /* Each die costs a division, and a sum for each face after the first. */
    results->roundings = (unsigned)(handful->values == NULL && dice > 0 ? 1 + (dice - 1) * faces : dice * faces);
    results->has_sums = !results->sums.failed;
    return results->has_sums || ek_fail_memory(error);
}

static void find_chance(ek_handful_results *results) {
    if (results->handful.kind == EK_DICE_SUM) {
        sum current = sums_of(&results->sums)[results->index];
        numbers_of(results)[0] = current.value;
        results->chance = current.chance;
    } else {
        results->chance = results->handful.kind == EK_DICE ? chance_of_dice(results) : chance_of_deal(results);
    }
}

bool ek_handful_results_first(ek_handful_results *results, const ek_handful *handful, uint64_t most,
                              const ek_budget *budget, ek_error *error) {
    if (!results->has_sums || !ek_handful_results_are_of(results, handful)) {
        if (!copy_handful(results, handful)) return ek_fail_memory(error);
        if (handful->kind == EK_DICE_SUM && !tabulate_sums(results, most, budget, error)) return false;
    }
    if (handful->kind == EK_DICE) {
        results->count = count_dice_results(handful, most);
        memset(numbers_of(results), 0, handful->count * sizeof(int64_t));
    } else if (handful->kind == EK_DEAL) {
        results->count = count_deals(handful, most);
        deal_from(results, 0, handful->count);
    }
    if (handful->kind != EK_DICE_SUM) results->roundings = ROUNDINGS_PER_DRAW * (unsigned)handful->count;
    results->index = 0;
    if (results->count <= most) find_chance(results);
    return true;
}

bool ek_handful_results_next(ek_handful_results *results) {
    if (results->index + 1 >= results->count) return false;
    results->index++;
    if (results->handful.kind == EK_DICE) next_dice(results);
    if (results->handful.kind == EK_DEAL) next_deal(results);
    find_chance(results);
    return true;
}

void ek_handful_results_free(ek_handful_results *results) {
    ek_bytes *buffers[] = {&results->given, &results->numbers, &results->sums, &results->spare, &results->merged};
    for (size_t i = 0; i < EK_COUNT(buffers); i++) ek_bytes_free(buffers[i]);
    *results = (ek_handful_results){0};
}
