#include "games/script/compile/play/choose.h"

#include "engine/players/registry.h"
#include "games/script/compile/play/handback.h"
#include "games/script/compile/play/looks.h"
#include "games/script/compile/play/questions.h"
#include "games/script/compile/runtime/tables.h"
#include "games/script/compile/state/check.h"
#include "games/script/compile/state/flatten.h"

enum { CALL_COST = 4, ROUGH_COUNTING = 1000000 };

typedef struct {
    ek_decision decision;
    machine *m;
    const rt_table *options;
    rt_word tag;
} compiled_decision;

static __attribute__((noinline)) int flatten_detail(const compiled_decision *asked, const detail_request *request) {
    machine *m = asked->m;
    jmp_buf escape;
    m->escape = &escape;
    if (_setjmp(escape) != 0) return (int)asked->m->halt;
    flatten_word(m,
                 request->kind == DETAIL_TAG      ? asked->tag
                 : request->kind == DETAIL_OPTION ? asked->options->items[request->option + 1]
                                                  : look_at_view(m, asked->decision.side),
                 request->out);
    return 0;
}

/* The oracle calls this in the middle of `choose`, and must not be jumped over. */
static bool give(const ek_decision *decision, const detail_request *request, ek_error *error) {
    const compiled_decision *asked = (const compiled_decision *)decision;
    machine *m = asked->m;
    if (!m->spoilt && request->kind != DETAIL_TWIN) {
        jmp_buf *escape = m->escape;
        ek_error *step_error = m->error;
        size_t before = request->out->count;
        m->error = error;
        int halt = flatten_detail(asked, request);
        m->escape = escape;
        m->error = step_error;
        m->spoilt = halt != 0;
        if (halt != HALT_HANDED_BACK) return halt == 0;
        request->out->count = before;
    }
    return handback_detail((dual_instance *)m->instance, request, error);
}

static bool give_tag(const ek_decision *decision, ek_flat *out, ek_error *error) {
    const compiled_decision *asked = (const compiled_decision *)decision;
    return flatten_scalar(asked->m, asked->tag, out) ||
           give(decision, &(detail_request){.kind = DETAIL_TAG, .out = out}, error);
}

static bool give_option(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error) {
    const compiled_decision *asked = (const compiled_decision *)decision;
    return (!asked->m->spoilt && flatten_scalar(asked->m, asked->options->items[option + 1], out)) ||
           give(decision, &(detail_request){.kind = DETAIL_OPTION, .option = option, .out = out}, error);
}

static bool give_view(const ek_decision *decision, ek_flat *out, ek_error *error) {
    return give(decision, &(detail_request){.kind = DETAIL_VIEW, .out = out}, error);
}

static bool give_twin(const ek_decision *decision, const ek_flat_node *option, ek_flat *out, ek_error *error) {
    return give(decision, &(detail_request){.kind = DETAIL_TWIN, .last_option = option, .out = out}, error);
}

static const ek_decision_details details = {
    .tag = give_tag, .option = give_option, .view = give_view, .twin = give_twin};

static inline bool may_be_deep(const machine *m, rt_word value) {
    return rt_has_tag(value, RT_TABLE) && m->layouts[rt_table_of(value)->layout].may_be_deep;
}

/* Lua goes twice through all that a strategy is given, and refuses it if it is too deep. No more entries than words
 * can be in the heap, which is close enough until a turn has grown long. */
static void charge_for_survey(machine *m, rt_word options, rt_word tag) {
    size_t entries = machine_heap_used(m) / sizeof(rt_word);
    if (RT_RARELY(machine_spent(m) > ROUGH_COUNTING || may_be_deep(m, options) || may_be_deep(m, tag) ||
                  may_be_deep(m, m->state))) {
        machine_charge(m, 2 * (count_entries(m, options) + count_entries(m, tag) + count_entries(m, m->state)));
        return;
    }
    m->unchecked -= 2 * (long)entries; /* it took no time */
    machine_charge(m, 2 * entries);
}

static rt_word copy_offered(machine *m, const rt_table *options) {
    ek_oracle *oracle = m->oracle;
    if (oracle->offers == NULL && !m->layouts[options->layout].needs_copy) return rt_tagged(options, RT_TABLE);
    rt_table *copy = table_new(m, options->layout, options->size);
    unsigned size = 0;
    copy->epoch = EPOCH_OF_LOOK;
    if (oracle->offers == NULL) {
        for (; size < options->size; size++) copy->items[size + 1] = options->items[size + 1];
    } else {
        answers_make_room(m, options->size);
        for (unsigned i = 0; i < options->size; i++)
            if (answers_note(m, oracle->offers(oracle, i))) copy->items[++size] = options->items[i + 1];
        machine_require(m, !m->spoilt);
    }
    copy->size = size;
    return rt_tagged(copy, RT_TABLE);
}

static size_t find_option(machine *m, const rt_table *options, rt_word picked) {
    unsigned i = 1;
    if (RT_RARELY(rt_has_tag(picked, RT_REAL) || m->layouts[options->layout].items.kinds & KIND_REAL))
        while (i <= options->size && !rt_mixed_equal(&m->core, rt_mixed_of(options->items[i]), rt_mixed_of(picked)))
            i++;
    else
        while (i <= options->size && options->items[i] != picked) i++;
    if (i <= options->size) return i - 1;
    machine_hand_back(m, REASON_VALUE);
}

static inline size_t follow_strategy(machine *m, size_t strategy, size_t seat, const rt_table *options, rt_word tag) {
    answers_note(m, answers_optional_parts(m->oracle));
    machine_require(m, !m->spoilt);
    charge_for_survey(m, rt_tagged(options, RT_TABLE), tag);
    bool sees_state = m->image->view == RT_NIL && m->state != RT_NIL;
    rt_word arguments[] = {sees_state ? m->state : look_at_view(m, seat), RT_NIL, m->image->sides[seat], tag};
    arguments[1] = copy_offered(m, options);
    return find_option(m, options, look_by_calling(m, IN_STRATEGY, m->image->strategies[strategy], arguments, 4));
}

static __attribute__((noinline)) size_t ask_oracle(machine *m, size_t seat, const rt_table *options, rt_word tag) {
    compiled_decision asked = {{.side = seat, .option_count = options->size, .details = &details}, m, options, tag};
    ek_answer answer = answers_note(m, m->oracle->choose(m->oracle, &asked.decision));
    if (ek_answer_is_own(answer)) {
        answer = (ek_answer)follow_strategy(m, ek_answer_strategy(answer), seat, options, tag);
        answers_make_room(m, 1);
        if (m->oracle->confirm != NULL)
            answer = answers_note(m, m->oracle->confirm(m->oracle, &asked.decision, (size_t)answer));
    }
    machine_require(m, !m->spoilt);
    return (size_t)answer;
}

static __attribute__((noinline)) size_t choose_own(machine *m, size_t seat, const rt_table *options, rt_word tag) {
    size_t own = m->lineup->sides[seat].own;
    m->answers[m->answer_count++] = ek_answer_own(own);
    return follow_strategy(m, own, seat, options, tag);
}

static rt_word choose(rt_machine *core, rt_word side, rt_table *options, rt_word tag) {
    machine *m = machine_of(core);
    size_t seat = (size_t)text_of(&m->texts, side)->outcome, count = table_require_list(m, options, 1);
    machine_require(m, m->caller == IN_TURN && seat < m->image->setup->side_count);
    core->fuel -= CALL_COST + (long)count;
    answers_make_room(m, 2);
    if (m->plain == NULL) return options->items[ask_oracle(m, seat, options, tag) + 1];
    if (m->lineup->sides[seat].player == &ek_own_player) return options->items[choose_own(m, seat, options, tag) + 1];
    size_t drawn = count > 1 ? ek_random_below(m->plain->strategy, count) : 0;
    m->answers[m->answer_count++] = (int64_t)drawn;
    return options->items[drawn + 1];
}

void choose_fill_host(rt_host *host) { host->choose = choose; }
