#include "engine/restrictions/usage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/graph/keys.h"
#include "engine/restrictions/filter.h"

/* One side's use of one option. Games are the samples, since the offers within a game are not independent. */
typedef struct {
    double offers, takes, offers_squared, takes_squared, products;
    double games_taken, wins_taken;
    uint64_t offers_now, takes_now; /* in the game in hand */
    uint64_t last_decision;         /* so that an option that is listed twice is offered once */
} side_counts;

typedef struct {
    ek_work work;
    size_t side_count;
    ek_keys names; /* each a tag and a name, both ending in a NUL */
    bool *had_rival;
    side_counts *counts; /* by name and then side */
    size_t *touched;     /* the counts that the game in hand has changed */
    size_t touched_count;
    uint64_t decisions;
    bool incomplete;
    ek_flat flat;
    ek_bytes key;
} counting;

static bool add_name(counting *self, uint32_t *number) {
    size_t known = self->names.count, sides = self->side_count;
    *number = ek_keys_add(&self->work, &self->names, self->key.data, self->key.size);
    if (*number == EK_NO_KEY || !EK_RESERVE(&self->work, self->counts, (known + 1) * sides) ||
        !EK_RESERVE(&self->work, self->touched, (known + 1) * sides) ||
        !EK_RESERVE(&self->work, self->had_rival, known + 1))
        return false;
    memset(&self->counts[known * sides], 0, sides * sizeof *self->counts);
    self->had_rival[known] = false;
    return true;
}

/* Counts the option whose name is in `key`. */
static bool count_offer(counting *self, const ek_decision *decision, bool taken) {
    uint32_t number = ek_keys_find(&self->names, self->key.data, self->key.size);
    if (number == EK_NO_KEY && self->names.count == EK_MAX_CENSUS_OPTIONS) {
        self->incomplete = true;
        return true;
    }
    if (number == EK_NO_KEY && !add_name(self, &number)) return false;
    size_t index = number * self->side_count + decision->side;
    side_counts *counts = &self->counts[index];
    if (counts->offers_now == 0) self->touched[self->touched_count++] = index;
    counts->offers_now += counts->last_decision != self->decisions;
    counts->takes_now += taken;
    counts->last_decision = self->decisions;
    self->had_rival[number] |= decision->option_count > 1;
    return true;
}

static bool see_choice(void *observer, const ek_decision *decision, size_t pick, ek_error *error) {
    counting *self = observer;
    self->decisions++;
    self->key.size = 0;
    if (!ek_decision_tag_name(decision, &self->flat, &self->key, error)) return false;
    ek_bytes_add_byte(&self->key, '\0');
    size_t tag_size = self->key.size;
    for (size_t option = 0; option < decision->option_count; option++) {
        self->key.size = tag_size;
        if (!ek_decision_option_name(decision, option, &self->flat, &self->key, error)) return false;
        ek_bytes_add_byte(&self->key, '\0');
        if (self->key.failed) return ek_fail_memory(error);
        if (!count_offer(self, decision, option == pick)) return false;
    }
    return true;
}

static void end_game(counting *self, size_t outcome) {
    for (size_t i = 0; i < self->touched_count; i++) {
        side_counts *counts = &self->counts[self->touched[i]];
        double offers = (double)counts->offers_now, takes = (double)counts->takes_now;
        counts->offers += offers;
        counts->takes += takes;
        counts->offers_squared += offers * offers;
        counts->takes_squared += takes * takes;
        counts->products += offers * takes;
        counts->games_taken += takes > 0;
        if (takes > 0)
            counts->wins_taken += ek_win_shares(outcome, self->touched[i] % self->side_count, self->side_count);
        counts->offers_now = counts->takes_now = 0;
    }
    self->touched_count = 0;
}

static bool play_games(counting *self, ek_match *match, size_t replicas, const ek_census_request *request,
                       uint64_t *games) {
    const ek_block *block = &request->block;
    uint64_t turns = 0;
    for (*games = 0; *games < block->games && (request->most_turns == 0 || turns < request->most_turns); ++*games) {
        ek_ending ending;
        ek_match_use_replica(match, (block->first_game + *games) % replicas);
        ek_step step =
            ek_match_play(match, ek_game_seed(block->seed, block->first_game + *games), &ending, self->work.error);
        if (step == EK_STEP_FAILED) return false;
        end_game(self, step == EK_STEP_ENDED ? ending.outcome : EK_MAX_OUTCOMES);
        turns += ek_match_turns(match) + 1;
    }
    return true;
}

static const ek_usage_figure no_figure = {NAN, {NAN, NAN}};

static ek_usage_figure share_of(double share, double samples, double z) {
    return (ek_usage_figure){share, ek_weighted_wilson_interval(share * samples, samples, z)};
}

/* The offers count as fewer samples by as much as games differ more than independent offers would. Where all or none
 * were taken that is unknown, and each game is taken for one sample. */
static ek_usage_figure share_taken(const side_counts *counts, double z) {
    double share = counts->takes / counts->offers, squared_offers = counts->offers * counts->offers;
    double residuals = counts->takes_squared - 2 * share * counts->products + share * share * counts->offers_squared;
    double samples = residuals > 1e-9 * counts->offers ? share * (1 - share) * squared_offers / residuals
                                                       : squared_offers / counts->offers_squared;
    return share_of(share, fmin(samples, counts->offers), z);
}

static ek_usage usage_of(const side_counts *counts, size_t side_count, uint64_t games, double confidence) {
    double z = ek_normal_z(confidence), mean = counts->offers / (double)games;
    double variance = fmax(0, counts->offers_squared - mean * counts->offers) / fmax(1, (double)games - 1);
    ek_usage usage = {
        {mean, ek_mean_interval(mean, sqrt(variance), games, confidence)}, share_taken(counts, z), no_figure};
    if (usage.offered.interval.low < 0) usage.offered.interval.low = 0;
    if (counts->games_taken > 0)
        usage.wins_when_taken =
            share_of(counts->wins_taken / (double)side_count / counts->games_taken, counts->games_taken, z);
    return usage;
}

static ek_usage_figure average_at(const ek_usage *usages, size_t count, size_t offset) {
    ek_usage_figure sum = {0};
    double known = 0;
    for (size_t i = 0; i < count; i++) {
        const ek_usage_figure *figure = (const ek_usage_figure *)((const char *)&usages[i] + offset);
        if (isnan(figure->mean)) continue;
        sum.mean += figure->mean;
        sum.interval.low += figure->interval.low;
        sum.interval.high += figure->interval.high;
        known++;
    }
    return known == 0 ? no_figure
                      : (ek_usage_figure){sum.mean / known, {sum.interval.low / known, sum.interval.high / known}};
}

ek_usage ek_usage_average(const ek_usage *usages, size_t count) {
    return (ek_usage){average_at(usages, count, offsetof(ek_usage, offered)),
                      average_at(usages, count, offsetof(ek_usage, taken)),
                      average_at(usages, count, offsetof(ek_usage, wins_when_taken))};
}

static ek_option_usage option_at(const counting *self, uint32_t number, uint64_t games, double confidence,
                                 ek_arena *arena) {
    size_t size, count = 0;
    const char *tag = (const char *)ek_keys_at(&self->names, number, &size);
    ek_option_usage option = {.tag = ek_arena_text(arena, tag),
                              .name = ek_arena_text(arena, tag + strlen(tag) + 1),
                              .had_rival = self->had_rival[number]};
    ek_usage by_side[EK_MAX_SIDES];
    for (size_t side = 0; side < self->side_count; side++) {
        const side_counts *counts = &self->counts[number * self->side_count + side];
        if (counts->offers == 0) continue;
        option.sides |= 1U << side;
        by_side[count++] = usage_of(counts, self->side_count, games, confidence);
    }
    option.usage = ek_usage_average(by_side, count);
    return option;
}

typedef struct {
    double takes;
    uint32_t number;
} ranked;

static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->takes != b->takes ? (a->takes > b->takes ? -1 : 1) : a->number < b->number ? -1 : 1;
}

static bool list_options(counting *self, double confidence, ek_arena *arena, ek_census *census) {
    ranked *order;
    census->count = self->names.count;
    census->incomplete = self->incomplete;
    census->options = ek_arena_alloc(arena, census->count + 1, sizeof *census->options);
    if (census->options == NULL) return ek_fail_memory(self->work.error);
    if (!EK_ALLOC(&self->work, order, census->count + 1)) return false;
    for (uint32_t number = 0; number < census->count; number++) {
        order[number].number = number;
        for (size_t side = 0; side < self->side_count; side++)
            order[number].takes += self->counts[number * self->side_count + side].takes;
    }
    qsort(order, census->count, sizeof *order, compare_ranked);
    for (size_t i = 0; i < census->count; i++)
        census->options[i] = option_at(self, order[i].number, census->games, confidence, arena);
    return !arena->failed || ek_fail_memory(self->work.error);
}

bool ek_take_census(const ek_players *players, const ek_census_request *request, ek_arena *arena, ek_census *census,
                    const ek_budget *budget, ek_error *error) {
    static const ek_agent_type observer = {.see_choice = see_choice};
    ek_match *match = ek_match_new(players, request->block.max_turns, budget, error);
    if (match == NULL) return false;
    counting self = {.work = ek_work_open(budget, 0, 0, error), .side_count = players->setup->side_count};
    ek_match_observe(match, &observer, &self);
    bool taken = play_games(&self, match, ek_lineup_replicas(players->lineup), request, &census->games) &&
                 list_options(&self, request->confidence, arena, census);
    ek_match_free(match);
    ek_flat_free(&self.flat);
    ek_bytes_free(&self.key);
    ek_pool_free(&self.work.pool);
    return taken;
}

static double mean_of(const ek_figures *figures, const char *counter) {
    const ek_measure_figures *measure = ek_find_measure(figures, counter);
    return measure != NULL ? measure->mean : 0;
}

static ek_usage_figure exact_ratio(double part, double whole) {
    return whole > 0 ? (ek_usage_figure){part / whole, {part / whole, part / whole}} : no_figure;
}

ek_usage ek_usage_from_figures(const ek_setup *setup, const ek_figures *figures) {
    double offers = mean_of(figures, EK_WATCH_OFFERS);
    return (ek_usage){exact_ratio(offers, 1), exact_ratio(mean_of(figures, EK_WATCH_TAKES), offers),
                      exact_ratio(mean_of(figures, EK_WATCH_WINS_TAKEN) / (double)setup->side_count,
                                  mean_of(figures, EK_WATCH_GAMES_TAKEN))};
}
