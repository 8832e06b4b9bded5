#include "games/script/compile/play/questions.h"

#include <stdlib.h>

#include "engine/handful/handful.h"
#include "games/script/compile/runtime/pairs.h"
#include "games/script/compile/runtime/tables.h"

enum { CALL_COST = 4, FIRST_ANSWERS = 1024, MOST_ANSWERS = 1 << 20, MOST_DISTINCT_FACES = 1000 };

static const rt_integer most_faces = (rt_integer)1 << 62, largest_measure = (rt_integer)1 << 31;

void answers_grow(machine *m, size_t extra) {
    size_t capacity = 2 * (m->answer_count + extra) + FIRST_ANSWERS;
    int64_t *answers = capacity <= 2 * MOST_ANSWERS ? realloc(m->answers, capacity * sizeof *answers) : NULL;
    if (answers == NULL) machine_hand_back(m, REASON_MEMORY);
    m->answers = answers;
    m->answer_capacity = capacity;
}

static inline ek_stream stream_of(machine *m) {
    machine_require(m, m->caller != IN_VIEW);
    return m->caller == IN_STRATEGY ? EK_STREAM_STRATEGY : EK_STREAM_DICE;
}

static inline ek_random *plain_stream(machine *m) {
    return stream_of(m) == EK_STREAM_DICE ? m->plain->dice : m->plain->strategy;
}

static __attribute__((noinline)) ek_answer ask_roll(machine *m, uint64_t faces) {
    return answers_note(m, m->oracle->roll(m->oracle, stream_of(m), faces));
}

static rt_integer roll(rt_machine *core, rt_integer faces) {
    machine *m = machine_of(core);
    machine_require(m, faces >= 1 && faces <= most_faces);
    answers_make_room(m, 1);
    if (m->plain == NULL) return ask_roll(m, (uint64_t)faces) + 1;
    return (m->answers[m->answer_count++] = (int64_t)ek_random_below(plain_stream(m), (uint64_t)faces)) + 1;
}

static inline uint64_t add_weight(machine *m, rt_word word, uint64_t *total) {
    rt_integer weight = machine_whole(m, word);
    *total += (uint64_t)weight;
    machine_require(m, weight >= 0 && *total <= INT64_MAX);
    return (uint64_t)weight;
}

static inline size_t ask_spin(machine *m, const uint64_t *weights, size_t count, uint64_t total) {
    machine_require(m, total > 0);
    answers_make_room(m, 1);
    if (m->plain == NULL) return (size_t)answers_note(m, m->oracle->spin(m->oracle, stream_of(m), weights, count));
    return (size_t)answers_note(m, (ek_answer)ek_random_weighted_of(plain_stream(m), weights, count, total));
}

static rt_integer spin(rt_machine *core, rt_table *list) {
    machine *m = machine_of(core);
    size_t count = table_require_list(m, list, 1);
    machine_charge(m, CALL_COST + count);
    uint64_t *weights = machine_allocate(m, count * sizeof *weights), total = 0;
    for (size_t i = 0; i < count; i++) weights[i] = add_weight(m, list->items[i + 1], &total);
    size_t drawn = ask_spin(m, weights, count, total);
    machine_release(m, weights);
    return (rt_integer)drawn + 1;
}

typedef struct {
    pair_list keys;
    uint64_t *counts, total;
} bag_counts;

RT_INLINE bag_counts read_bag(machine *m, rt_table *table) {
    machine_require(m, m->caller == IN_TURN);
    pair_list keys = pairs_of(m, table);
    pairs_charge(m, table, keys.count);
    uint64_t *counts = machine_allocate(m, keys.count * sizeof *counts), total = 0;
    for (size_t i = 0; i < keys.count; i++) counts[i] = add_weight(m, *keys.pairs[i].cell, &total);
    return (bag_counts){keys, counts, total};
}

static rt_word take(rt_machine *core, rt_table *table) {
    machine *m = machine_of(core);
    machine_require(m, table->epoch > 0);
    bag_counts bag = read_bag(m, table);
    size_t drawn = ask_spin(m, bag.counts, bag.keys.count, bag.total);
    rt_pair pair = bag.keys.pairs[drawn];
    *pair.cell = rt_wide(core, (rt_integer)bag.counts[drawn] - 1);
    machine_release(m, bag.keys.pairs);
    return pair.key;
}

/* The result lies among the answers, until the next question. */
static const int64_t *ask_handful(machine *m, const ek_handful *handful) {
    size_t width = ek_handful_width(handful);
    machine_charge(m, CALL_COST + handful->count);
    answers_make_room(m, width);
    int64_t *result = m->answers + m->answer_count;
    if (!ek_ask_handful(m->oracle, stream_of(m), handful, result)) machine_halt(m, HALT_STOPPED);
    m->answer_count += width;
    return result;
}

static void deal(rt_machine *core, rt_table *table, rt_integer count, rt_table *drawn) {
    machine *m = machine_of(core);
    bag_counts bag = read_bag(m, table);
    machine_require(m, count >= 0 && count <= EK_MAX_HANDFUL && (uint64_t)count <= bag.total && table->epoch > 0);
    if (bag.keys.count == 0) return;
    const int64_t *result = ask_handful(
        m, &(ek_handful){.kind = EK_DEAL, .count = (size_t)count, .kinds = bag.keys.count, .weights = bag.counts});
    for (size_t i = 0; i < bag.keys.count; i++) {
        if (result[i] > 0) *bag.keys.pairs[i].cell = rt_wide(core, (rt_integer)bag.counts[i] - result[i]);
        table_set(core, drawn, bag.keys.pairs[i].key, rt_small(result[i]));
    }
}

static ek_handful handful_of(machine *m, ek_handful_kind kind, rt_integer count, rt_word faces) {
    bool listed = rt_has_tag(faces, RT_TABLE);
    rt_integer kinds = listed ? (rt_integer)table_require_list(m, rt_table_of(faces), 1) : machine_whole(m, faces);
    machine_require(m, count >= 1 && count <= EK_MAX_HANDFUL && kinds >= 1 && kinds <= INT32_MAX);
    if (listed) machine_charge(m, CALL_COST + (size_t)kinds);
    return (ek_handful){.kind = kind, .count = (size_t)count, .kinds = (uint64_t)kinds};
}

/* Gives the distinct faces, in the order of their first places. */
static const rt_word *group_faces(machine *m, const rt_table *faces, ek_handful *handful) {
    rt_word *distinct = rt_allocate(&m->core, faces->size);
    uint64_t *weights = machine_allocate(m, faces->size * sizeof *weights), kinds = 0;
    for (unsigned i = 1; i <= faces->size; i++) {
        rt_mixed face = rt_mixed_of(faces->items[i]);
        machine_require(m, rt_mixed_equal(&m->core, face, face) && kinds < MOST_DISTINCT_FACES);
        uint64_t kind = 0;
        while (kind < kinds && !rt_mixed_equal(&m->core, face, rt_mixed_of(distinct[kind]))) kind++;
        if (kind == kinds) distinct[kinds] = faces->items[i], weights[kinds++] = 0;
        weights[kind]++;
    }
    handful->kinds = kinds;
    handful->weights = weights;
    return distinct;
}

static void dice(rt_machine *core, rt_integer count, rt_word faces, rt_table *results) {
    machine *m = machine_of(core);
    ek_handful handful = handful_of(m, EK_DICE, count, faces);
    const rt_word *distinct = rt_has_tag(faces, RT_TABLE) ? group_faces(m, rt_table_of(faces), &handful) : NULL;
    table_reserve(m, results, handful.count);
    const int64_t *rolled = ask_handful(m, &handful);
    for (size_t i = 0; i < handful.count; i++)
        results->items[i + 1] =
            distinct != NULL ? distinct[rolled[i]] : rt_small((rt_integer)handful.kinds - rolled[i]);
    results->size = (unsigned)handful.count;
}

static rt_integer dice_sum(rt_machine *core, rt_integer count, rt_word faces) {
    machine *m = machine_of(core);
    ek_handful handful = handful_of(m, EK_DICE_SUM, count, faces);
    if (rt_has_tag(faces, RT_TABLE)) {
        int64_t *values = machine_allocate(m, handful.kinds * sizeof *values), largest = INT64_MAX / 2 / count;
        for (size_t i = 0; i < handful.kinds; i++) {
            values[i] = machine_whole(m, rt_table_of(faces)->items[i + 1]);
            machine_require(m, values[i] >= -largest && values[i] <= largest);
        }
        handful.values = values;
    }
    return *ask_handful(m, &handful);
}

static void shuffle(rt_machine *core, rt_table *list) {
    machine *m = machine_of(core);
    size_t length = table_require_list(m, list, 0);
    machine_require(m, m->caller != IN_VIEW);
    machine_charge(m, CALL_COST + 2 * length);
    if (length < 2) return;
    rt_check_writable(core, list);
    if (m->caller == IN_TURN) m->instance->notices |= EK_NOTICE_SHUFFLED;
    for (size_t last = length; last > 1; last--) {
        rt_integer other = roll(core, (rt_integer)last);
        rt_word moved = list->items[other];
        list->items[other] = list->items[last];
        list->items[last] = moved;
    }
}

static void count(rt_machine *core, rt_word name, rt_integer amount) {
    machine *m = machine_of(core);
    const text *spelt = text_of(&m->texts, name);
    machine_require(m, m->caller == IN_TURN && texts_names_measure(&m->texts, name) && amount >= -largest_measure &&
                           amount <= largest_measure);
    machine_charge(m, CALL_COST);
    answers_make_room(m, 1);
    ek_count_result result =
        m->oracle->count != NULL ? m->oracle->count(m->oracle, &spelt->symbol, amount) : EK_COUNTED;
    machine_require(m, answers_note(m, result) == EK_COUNTED);
}

void questions_fill_host(rt_host *host) {
    host->roll = roll;
    host->spin = spin;
    host->take = take;
    host->deal = deal;
    host->dice = dice;
    host->dice_sum = dice_sum;
    host->shuffle = shuffle;
    host->count = count;
}
