#include "games/script/compile/play/steps.h"

#include "games/script/compile/play/choose.h"
#include "games/script/compile/play/looks.h"
#include "games/script/compile/play/questions.h"
#include "games/script/compile/runtime/lists.h"
#include "games/script/compile/runtime/pairs.h"
#include "games/script/compile/runtime/strings.h"
#include "games/script/compile/runtime/tables.h"
#include "games/script/compile/state/check.h"
enum { STEP_WORK = 100 };

machine *steps_new_machine(const machine_image *image, const ek_budget *budget) {
    machine *m = machine_new(image, &image->layouts, budget);
    if (m == NULL) return NULL;
    rt_host *host = &m->core.host;
    tables_fill_host(host);
    pairs_fill_host(host);
    lists_fill_host(host);
    strings_fill_host(host);
    questions_fill_host(host);
    looks_fill_host(host);
    choose_fill_host(host);
    return m;
}

void steps_clear(machine *m) {
    machine_empty_heap(m);
    if (m->texts.arena.size > KEPT_TEXT_BYTES) machine_forget_texts(m);
    machine_start_count(m);
    m->answer_count = 0;
    m->core.depth = 0;
    m->core.epoch = EPOCH_OF_TURN;
    m->caller = IN_TURN;
    m->unlocked = NULL;
    m->spoilt = false;
}

static inline void start_step(machine *m, ek_oracle *oracle) {
    machine_start_count(m);
    m->oracle = oracle;
    m->core.dirty = 0;
}

static inline void finish_step(machine *m) {
    machine_charge(m, 0); /* some charges put off their check */
    machine_note_work(m, machine_spent(m) + STEP_WORK);
    if (m->core.dirty || m->core.headroom < 0) check_state(m);
}

void steps_begin(machine *m, ek_oracle *oracle) {
    start_step(m, oracle);
    rt_word state = machine_call(m, m->image->setup_function, NULL, 0);
    machine_require(m, rt_has_tag(state, RT_TABLE) && rt_table_of(state)->layout == m->image->state_layout);
    rt_note_stored(&m->core, NULL, RT_NIL, state, 0);
    m->state = state;
    finish_step(m);
}

static size_t outcome_named(machine *m, rt_word name, size_t count) {
    machine_require(m, rt_has_tag(name, RT_TEXT) && (size_t)text_of(&m->texts, name)->outcome < count);
    return (size_t)text_of(&m->texts, name)->outcome;
}

static void share_win(machine *m, const rt_table *list, ek_ending *ending) {
    size_t count = table_require_list(m, list, 1);
    unsigned winners = 0;
    for (size_t i = 1; i <= count; i++) {
        size_t side = outcome_named(m, list->items[i], m->image->setup->side_count);
        machine_require(m, !(winners >> side & 1));
        winners |= 1U << side;
    }
    ending->sharers = winners;
    for (rt_integer lot = count > 1 ? m->core.host.roll(&m->core, (rt_integer)count) : 1; lot > 1; lot--)
        winners &= winners - 1;
    ending->outcome = (size_t)__builtin_ctz(winners);
}

static void read_measures(machine *m, rt_word measures, ek_ending *ending) {
    const rt_integer largest = (rt_integer)1 << 31;
    machine_require(m, rt_has_tag(measures, RT_TABLE));
    pair_list list = pairs_of(m, rt_table_of(measures));
    machine_require(m, list.count <= EK_MAX_MEASURES);
    for (size_t i = 0; i < list.count; i++) {
        rt_integer value = machine_whole(m, *list.pairs[i].cell);
        rt_word name = list.pairs[i].key;
        machine_require(m, rt_has_tag(name, RT_TEXT) && texts_names_measure(&m->texts, name) && value >= -largest &&
                               value <= largest);
        ending->measures[i].name = text_of(&m->texts, name)->symbol.text;
        ending->measures[i].value = value;
    }
    ending->measure_count = list.count;
}

static __attribute__((noinline)) void read_ending(machine *m, rt_word outcome, ek_ending *ending) {
    machine_require(m, m->core.result_count <= 2);
    ending->measure_count = ending->sharers = 0;
    if (m->core.second_result != RT_NIL) read_measures(m, m->core.second_result, ending);
    if (rt_has_tag(outcome, RT_TABLE))
        share_win(m, rt_table_of(outcome), ending);
    else
        ending->outcome = outcome_named(m, outcome, m->image->setup->outcome_count);
}

bool steps_turn(machine *m, ek_oracle *oracle, ek_ending *ending) {
    start_step(m, oracle);
    rt_word state = m->state, outcome = machine_call(m, m->image->turn, &state, 1);
    if (outcome > RT_FALSE)
        read_ending(m, outcome, ending);
    else if (RT_RARELY(rt_has_tag(m->core.second_result, RT_TABLE)) && m->image->notes_ignored_measures)
        m->instance->notices |= EK_NOTICE_MEASURES_IGNORED;
    finish_step(m);
    return outcome > RT_FALSE;
}
