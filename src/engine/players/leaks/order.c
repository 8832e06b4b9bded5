/* One roll of a shuffle is changed, which gives two states that differ only in the order of a list. Both are played on
 * alike until they part. That alone proves nothing, since a roll that picks from a list gives another item in another
 * order, and is still fair. So that turn is played many times from each: the order leaks if something often follows the
 * one state and never the other. */
#include "engine/players/leaks/order.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text/text.h"
#include "engine/players/leaks/unordered.h"

enum {
    MOST_WORK = 4000, /* in turns */
    TURNS_LOOKED_AT = 100,
    MOST_SHUFFLES = 3,
    DEALS = 6,
    CHANGES_PER_DEAL = 24,
    MOST_TURNS_FOLLOWED = 200,
    REPEATS = 256,
    OFTEN = 22, /* a fair list gives 22 to none about once in two million features */
    FEATURE_SLOTS = 8192
};

typedef struct {
    uint64_t feature;
    unsigned counts[2], last_sample;
} feature_slot;

typedef struct {
    feature_slot slots[FEATURE_SLOTS];
    size_t used;
    unsigned sample; /* from 1; its lowest bit says which state it is of */
} feature_table;

typedef struct {
    ek_tracer *tracer;
    ek_findings *findings;
    ek_error *error;
    uint64_t work_limit;
    ek_random random;
    ek_trace deal, traces[2];
    ek_flat dealt, flat;
    ek_bytes states[2], path;
    feature_table features;
} search;

static bool goes_on(const search *self) {
    return self->findings->list[0] == '\0' && ek_tracer_work(self->tracer) < self->work_limit;
}

static void count_feature(void *context, uint64_t feature) {
    feature_table *table = context;
    size_t at = feature % FEATURE_SLOTS;
    while (table->slots[at].last_sample != 0 && table->slots[at].feature != feature) at = (at + 1) % FEATURE_SLOTS;
    feature_slot *slot = &table->slots[at];
    if (slot->last_sample == table->sample || (slot->last_sample == 0 && table->used == FEATURE_SLOTS / 2)) return;
    table->used += slot->last_sample == 0;
    slot->feature = feature;
    slot->last_sample = table->sample;
    slot->counts[table->sample % 2]++;
}

static bool has_one_sided_feature(const feature_table *table) {
    for (const feature_slot *slot = table->slots; slot < table->slots + FEATURE_SLOTS; slot++)
        if (slot->counts[0] + slot->counts[1] >= OFTEN && (slot->counts[0] == 0 || slot->counts[1] == 0)) return true;
    return false;
}

/* Plays the plan's turn from one of the two states, and leaves the state after it in `flat`. */
static bool play_from(search *self, ek_turn_plan plan, size_t which) {
    plan.start = (ek_turn_start){false, self->states[which].data, self->states[which].size};
    return ek_trace_turn(self->tracer, &plan, &self->traces[which]) && ek_tracer_show_state(self->tracer, &self->flat);
}

static bool have_other_futures(search *self, ek_turn_plan plan, bool *differ) {
    self->features = (feature_table){0};
    *differ = false;
    for (unsigned sample = 1; sample <= 2 * REPEATS && !*differ; sample++) {
        plan.dice_seed = ek_random_next(&self->random);
        if (!play_from(self, plan, sample % 2)) return false;
        self->features.sample = sample;
        ek_visit_features(self->flat.nodes, count_feature, &self->features);
        count_feature(&self->features, ek_hash_word(1, self->traces[sample % 2].payoff));
        if (sample % (2 * OFTEN) == 0 || sample == 2 * REPEATS) *differ = has_one_sided_feature(&self->features);
    }
    return true;
}

static bool copy_state(search *self, size_t which, const ek_trace *trace) {
    self->states[which].size = 0;
    ek_bytes_add(&self->states[which], trace->state.data, trace->state.size);
    return !self->states[which].failed || ek_fail_memory(self->error);
}

static bool judge(search *self, ek_turn_plan plan, unsigned seers) {
    bool differ = false;
    if (seers != 0 && !have_other_futures(self, plan, &differ)) return false;
    if (!differ) return true;
    self->findings->seers[EK_LEAK_OF_ORDER] |= seers;
    snprintf(self->findings->list, sizeof self->findings->list, "state%s", ek_bytes_text(&self->path));
    ek_utf8_repair(self->findings->list);
    return true;
}

/* Starts from the states after `deal` and `traces[1]`. */
static bool follow(search *self, bool rolls_for_numbers) {
    if (!copy_state(self, 0, &self->deal) || !copy_state(self, 1, &self->traces[1])) return false;
    ek_turn_plan plan = {.picks_by_value = true, .rolls_for_numbers = rolls_for_numbers};
    unsigned seers = 0;
    for (unsigned turn = 0; turn < MOST_TURNS_FOLLOWED && goes_on(self); turn++) {
        uint64_t results[2];
        plan.dice_seed = ek_random_next(&self->random);
        plan.choice_seed = ek_random_next(&self->random);
        for (size_t which = 0; which < 2; which++) {
            if (!play_from(self, plan, which)) return false;
            results[which] = ek_hash_word(ek_unordered_hash(self->flat.nodes), self->traces[which].payoff);
            seers |= self->traces[which].skilled_choosers;
        }
        if (results[0] != results[1]) return judge(self, plan, seers);
        if (self->traces[0].step == EK_STEP_ENDED || self->traces[1].step == EK_STEP_ENDED) break;
        if (!copy_state(self, 0, &self->traces[0]) || !copy_state(self, 1, &self->traces[1])) return false;
    }
    return true;
}

static bool is_roll(const ek_event *event) { return event->kind == EK_EVENT_ROLL && event->source == EK_BY_DICE; }

/* As in a shuffle by hand: each roll has one face more or fewer than the last. */
static bool follows_on(const ek_trace *trace, size_t index) {
    if (index == 0 || index >= trace->event_count) return false;
    const ek_event *event = &trace->events[index], *last = event - 1;
    return is_roll(event) && is_roll(last) && (event->count == last->count + 1 || event->count + 1 == last->count);
}

/* A roll that only says where one thing goes, or which count changes, may also look like another order. */
static bool is_shuffle(const ek_trace *deal, size_t index, const ek_reordering *list) {
    if (deal->events[index].shuffles || follows_on(deal, index) || follows_on(deal, index + 1)) return true;
    return deal->event_count + 1 >= list->length && !list->differs_by_ones && (list->length > 2 || !list->of_numbers);
}

static bool try_change(search *self, ek_turn_plan plan, bool contents_vary) {
    const ek_event *event = &self->deal.events[plan.changed_event];
    if (event->source != EK_BY_DICE || event->kind == EK_EVENT_HANDFUL) return true;
    if (!ek_trace_turn(self->tracer, &plan, &self->traces[1])) return false;
    if (self->traces[1].step == EK_STEP_ENDED) return true;
    if (!ek_tracer_show_state(self->tracer, &self->flat)) return false;
    ek_reordering list;
    self->path.size = 0;
    bool reordered = ek_unordered_hash(self->dealt.nodes) == ek_unordered_hash(self->flat.nodes) &&
                     ek_find_reordering(self->dealt.nodes, self->flat.nodes, &list, &self->path) &&
                     is_shuffle(&self->deal, plan.changed_event, &list);
    /* A hand that was drawn has an order too, and to pick from it by place is no leak. */
    return !reordered || follow(self, contents_vary && !event->shuffles);
}

static ek_turn_plan deal_plan(ek_turn_start start, uint64_t deal) {
    return (ek_turn_plan){.start = start, .dice_seed = deal, .picks_by_value = true};
}

static bool make_deal(search *self, const ek_turn_plan *plan) {
    return ek_trace_turn(self->tracer, plan, &self->deal) && ek_tracer_show_state(self->tracer, &self->dealt);
}

static bool check_contents(search *self, ek_turn_start start, bool *vary) {
    uint64_t first = 0;
    for (uint64_t deal = 0; deal < DEALS && !*vary; deal++) {
        ek_turn_plan plan = deal_plan(start, deal);
        if (!make_deal(self, &plan)) return false;
        if (deal == 0) first = ek_unordered_hash(self->dealt.nodes);
        *vary = ek_unordered_hash(self->dealt.nodes) != first;
    }
    return true;
}

static bool try_deals(search *self, ek_turn_start start, uint64_t work) {
    bool contents_vary = false;
    self->work_limit = ek_tracer_work(self->tracer) + work;
    if (!check_contents(self, start, &contents_vary)) return false;
    for (uint64_t deal = 0; deal < DEALS && goes_on(self); deal++) {
        ek_turn_plan plan = deal_plan(start, deal);
        if (!make_deal(self, &plan)) return false;
        size_t events = self->deal.step == EK_STEP_PLAYING ? self->deal.event_count : 0;
        for (size_t i = 0; i < CHANGES_PER_DEAL && i < 4 * events && goes_on(self); i++) {
            plan.change = ek_random_next(&self->random);
            plan.changed_event = ek_random_below(&self->random, events);
            if (!try_change(self, plan, contents_vary)) return false;
        }
    }
    return true;
}

/* By `shuffle`, or by hand down to a roll of two faces. */
static bool has_shuffle(const ek_trace *trace) {
    for (size_t i = 0; i < trace->event_count; i++)
        if (trace->events[i].shuffles || (trace->events[i].count == 2 && follows_on(trace, i))) return true;
    return false;
}

static bool try_sample(search *self, const ek_turn_sample *sample) {
    if (!try_deals(self, sample->turns[0].start, MOST_WORK / 2)) return false;
    size_t shuffles = 0;
    for (size_t i = 1; i < sample->count && shuffles < MOST_SHUFFLES && self->findings->list[0] == '\0'; i++) {
        ek_turn_plan plan = {.start = sample->turns[i].start, .choice_seed = i};
        if (i > TURNS_LOOKED_AT) break;
        if (!ek_trace_turn(self->tracer, &plan, &self->deal)) return false;
        if (!has_shuffle(&self->deal)) continue;
        shuffles++;
        if (!try_deals(self, plan.start, MOST_WORK / 2 / MOST_SHUFFLES)) return false;
    }
    return true;
}

bool ek_find_leaks_of_order(ek_tracer *tracer, const ek_turn_sample *sample, ek_findings *findings, ek_error *error) {
    search *self = calloc(1, sizeof *self);
    if (self == NULL) return ek_fail_memory(error);
    self->tracer = tracer;
    self->findings = findings;
    self->error = error;
    self->random = ek_random_stream(0, EK_STREAM_RECHECK, 1);
    bool searched = try_sample(self, sample);
    for (size_t which = 0; which < 2; which++) {
        ek_bytes_free(&self->traces[which].state);
        ek_bytes_free(&self->states[which]);
    }
    ek_bytes_free(&self->deal.state);
    ek_bytes_free(&self->path);
    ek_flat_free(&self->dealt);
    ek_flat_free(&self->flat);
    free(self);
    return searched;
}
