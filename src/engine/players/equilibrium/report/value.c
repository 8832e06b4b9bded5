#include "engine/players/equilibrium/report/value.h"

#include <math.h>
#include <string.h>

#define OUTCOMES "outcomes"

enum { NAMES_IN_A_SENTENCE = 4 };

typedef struct {
    double low, high;
} interval;

/* From seat 0's payoff back to the first side's edge, or the measure. Adding 0 keeps a minus sign off a zero. */
static interval value_of(const eq_solution *solution) {
    const eq_values *found = &solution->values;
    if (solution->game.graph.seats.orientation > 0) return (interval){found->low + 0, found->high + 0};
    return (interval){0 - found->high, 0 - found->low};
}

static bool met_precision(const eq_solution *solution) {
    return solution->values.high - solution->values.low <= solution->width;
}

static const char *objective_of(const eq_solution *solution) {
    return solution->game.graph.seats.lineup->objective.measure;
}

/* Where every game ends in a win for one of the two, the edge settles both chances. */
static bool outcomes_are_settled(const eq_solution *solution) {
    if (objective_of(solution) != NULL || solution->order.has_cycles) return false;
    const eq_scores *scores = &solution->game.graph.scores;
    for (uint32_t number = 0; number < scores->endings.count; number++) {
        ek_ending ending;
        eq_scores_ending(scores, number, &ending);
        if (ending.outcome >= EQ_SEATS) return false;
    }
    return true;
}

/* The objective's mean is the value, and so the same in every equilibrium. */
static void put_name(const eq_solution *solution, const char *name, ek_arena *arena, ek_value *names) {
    if (objective_of(solution) != NULL && strcmp(name, objective_of(solution)) == 0) return;
    EK_EACH (known, names) {
        if (strcmp(known->text, name) == 0) return;
    }
    ek_put_text(arena, names, NULL, name);
}

static bool has_measure(const ek_ending *ending, const char *name, int64_t value) {
    for (size_t i = 0; i < ending->measure_count; i++) {
        if (ending->measures[i].value == value && strcmp(ending->measures[i].name, name) == 0) return true;
    }
    return false;
}

static void put_differences(const eq_solution *solution, const ek_ending *one, const ek_ending *other, ek_arena *arena,
                            ek_value *names) {
    for (size_t i = 0; i < one->measure_count; i++) {
        if (has_measure(other, one->measures[i].name, one->measures[i].value)) continue;
        put_name(solution, one->measures[i].name, arena, names);
    }
}

/* The figures that may not be the same in every equilibrium. */
static ek_value *put_unsettled(const eq_solution *solution, ek_arena *arena, ek_value *parent) {
    ek_value *names = ek_put_list(arena, parent, "may_differ");
    if (solution->unique) return names;
    const eq_scores *scores = &solution->game.graph.scores;
    if (!outcomes_are_settled(solution)) ek_put_text(arena, names, NULL, OUTCOMES);
    if (!solution->same_length) put_name(solution, EK_TURNS, arena, names);
    ek_ending first, other;
    for (uint32_t number = 0; number < scores->endings.count; number++) {
        eq_scores_ending(scores, number, number == 0 ? &first : &other);
        if (number == 0) continue;
        put_differences(solution, &first, &other, arena, names);
        put_differences(solution, &other, &first, arena, names);
    }
    for (size_t i = 0; i < scores->counters.names.count; i++) {
        put_name(solution, scores->counters.names.items[i].text, arena, names);
    }
    return names;
}

void eq_put_value(const eq_solution *solution, ek_arena *arena, ek_value *report) {
    const eq_subgames *game = &solution->game;
    ek_value *members = ek_put_object(arena, report, "equilibrium"), *value = ek_put_list(arena, members, "value");
    ek_put_real(arena, value, NULL, value_of(solution).low);
    ek_put_real(arena, value, NULL, value_of(solution).high);
    ek_put_text(arena, members, "of", objective_of(solution) != NULL ? objective_of(solution) : "edge");
    ek_put_boolean(arena, members, "precision_met", met_precision(solution));
    ek_put_integer(arena, members, "nodes", (int64_t)game->nodes);
    ek_put_integer(arena, members, "situations", game->trees[0].infoset_count + game->trees[1].infoset_count);
    put_unsettled(solution, arena, members);
}

/* Rounded outwards, so that the sentence is proven too. */
static void describe_interval(const eq_solution *solution, ek_bytes *words) {
    const char *const *sides = solution->game.graph.seats.setup->outcomes;
    double low = floor(value_of(solution).low * 1e4) + 0, high = ceil(value_of(solution).high * 1e4) + 0;
    if (objective_of(solution) != NULL) {
        ek_bytes_format(words, "the mean of %s is proven to lie between %.4f and %.4f.", objective_of(solution),
                        low / 1e4, high / 1e4);
    } else {
        ek_bytes_format(words, "%s's lead over %s is proven to lie between %.2f and %.2f percentage points.", sides[0],
                        sides[1], fmax(low, -1e4) / 100, fmin(high, 1e4) / 100);
    }
    if (!met_precision(solution))
        ek_bytes_add_text(words, " That is as narrow as it could be made, and wider than was asked for.");
}

static void describe_unsettled(const eq_solution *solution, ek_bytes *words) {
    ek_arena arena = {0};
    const ek_value *names = put_unsettled(solution, &arena, NULL);
    uint32_t place = 0;
    EK_EACH (name, names) {
        bool cut = ++place == NAMES_IN_A_SENTENCE && name->next != NULL;
        ek_bytes_add_text(words, place == 1 ? " Other ways to play just as well may give other figures for "
                                 : cut || name->next == NULL ? " and "
                                                             : ", ");
        ek_bytes_add_text(words, cut                                               ? "more"
                                 : place == 1 && strcmp(name->text, OUTCOMES) == 0 ? "who wins"
                                                                                   : name->text);
        if (cut) break;
    }
    if (place > 0) ek_bytes_add_byte(words, '.');
    words->failed |= arena.failed;
    ek_arena_free(&arena);
}

void eq_describe_value(const eq_solution *solution, unsigned sides, ek_bytes *words) {
    const eq_seats *seats = &solution->game.graph.seats;
    if (seats->count == 1) {
        ek_bytes_format(words, " The side %s knows how the others play, but sees only its own view.",
                        seats->setup->outcomes[seats->sides[0]]);
        return;
    }
    bool both = __builtin_popcount(sides) == EQ_SEATS;
    ek_bytes_add_text(words,
                      both ? " Each side sees only its own view, and mixes its choices so as to give nothing away: "
                           : " If both sides played perfectly on their own views, ");
    describe_interval(solution, words);
    if (both) describe_unsettled(solution, words);
}
