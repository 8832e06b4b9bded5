#include "games/script/compile/play/handback.h"

#include "engine/handful/handful.h"
#include "games/script/compile/play/questions.h"
#include "games/script/load/program.h"

typedef struct {
    ek_oracle oracle;
    const int64_t *answers;
    size_t left;
    ek_oracle *live; /* takes over when the answers run out; without one, play stops there */
    dual_instance *dual;
    const ek_decision *decision;
    const detail_request *request; /* to serve at that point */
    bool served;
    ek_error *error;
} replayer;

static ek_answer recall(replayer *replay) {
    replay->left--;
    return *replay->answers++;
}

static bool give_detail(const ek_decision *decision, const detail_request *request, ek_error *error) {
    switch (request->kind) {
    case DETAIL_TAG: return decision->details->tag(decision, request->out, error);
    case DETAIL_OPTION: return decision->details->option(decision, request->option, request->out, error);
    case DETAIL_VIEW: return decision->details->view(decision, request->out, error);
    default: return decision->details->twin(decision, request->last_option, request->out, error);
    }
}

/* The oracle for a question that has no recorded answer, or NULL. */
static ek_oracle *go_live(replayer *replay) {
    if (replay->request != NULL && replay->decision != NULL)
        replay->served = give_detail(replay->decision, replay->request, replay->error);
    replay->request = NULL;
    replay->dual->instance.notices |= replay->dual->interpreted->notices;
    return replay->live;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    replayer *replay = (replayer *)oracle;
    if (replay->left > 0) return recall(replay);
    return go_live(replay) != NULL ? replay->live->roll(replay->live, stream, faces) : EK_STOP;
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    replayer *replay = (replayer *)oracle;
    if (replay->left > 0) return recall(replay);
    return go_live(replay) != NULL ? replay->live->spin(replay->live, stream, weights, count) : EK_STOP;
}

static bool handful(ek_oracle *oracle, ek_stream stream, const ek_handful *asked, int64_t *result) {
    replayer *replay = (replayer *)oracle;
    size_t width = ek_handful_width(asked);
    if (replay->left < width) return go_live(replay) != NULL && ek_ask_handful(replay->live, stream, asked, result);
    for (size_t i = 0; i < width; i++) result[i] = recall(replay);
    return true;
}

static ek_count_result count(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    replayer *replay = (replayer *)oracle;
    if (replay->left > 0) return (ek_count_result)recall(replay);
    return go_live(replay) != NULL && replay->live->count != NULL ? replay->live->count(replay->live, name, amount)
                                                                  : EK_COUNTED;
}

static bool offers(ek_oracle *oracle, size_t option) {
    replayer *replay = (replayer *)oracle;
    if (replay->left > 0) return recall(replay) != 0;
    return go_live(replay) == NULL || replay->live->offers(replay->live, option);
}

static ek_answer confirm(ek_oracle *oracle, const ek_decision *decision, size_t option) {
    replayer *replay = (replayer *)oracle;
    if (replay->left > 0) return recall(replay);
    return go_live(replay) != NULL ? replay->live->confirm(replay->live, decision, option) : EK_STOP;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    replayer *replay = (replayer *)oracle;
    replay->decision = decision;
    ek_answer answer = EK_STOP, has = 0;
    if (replay->left > 0) {
        answer = recall(replay);
        has = ek_answer_is_own(answer) ? recall(replay) : 0;
    } else if (go_live(replay) != NULL) {
        answer = replay->live->choose(replay->live, decision);
        has = answers_optional_parts(replay->live);
    }
    oracle->offers = has & ORACLE_OFFERS ? offers : NULL;
    oracle->confirm = has & ORACLE_CONFIRMS ? confirm : NULL;
    return answer;
}

static const ek_game *interpreter_of(const dual_instance *dual) {
    return &script_game_of(dual->instance.setup)->interpreted;
}

bool dual_open_interpreter(dual_instance *dual, ek_error *error) {
    if (dual->interpreted == NULL)
        dual->interpreted =
            interpreter_of(dual)->open_instance(dual->instance.setup, dual->lineup, dual->budget, error);
    return dual->interpreted != NULL;
}

static replayer start_replay(dual_instance *dual) {
    return (replayer){.oracle = {.roll = roll, .spin = spin, .choose = choose, .handful = handful, .count = count},
                      .answers = dual->machine->answers,
                      .left = dual->machine->answer_count,
                      .dual = dual};
}

/* Plays this many steps from the checkpoint, and gives the result of the last. */
static ek_step play_again(replayer *replay, size_t steps, ek_ending *ending, ek_error *error) {
    dual_instance *dual = replay->dual;
    const ek_game *lua = interpreter_of(dual);
    const ek_bytes *start = &dual->checkpoint;
    if (!dual_open_interpreter(dual, error)) return EK_STEP_FAILED;
    if (start->size > 0 && !lua->load(dual->interpreted, start->data, start->size, error)) return EK_STEP_FAILED;
    ek_step step = EK_STEP_PLAYING;
    for (size_t done = 0; done < steps && step == EK_STEP_PLAYING; done++) {
        if (done % 64 == 63 && !ek_budget_check(dual->budget, error)) return EK_STEP_FAILED;
        step =
            (done == 0 && start->size == 0 ? lua->begin : lua->turn)(dual->interpreted, &replay->oracle, ending, error);
    }
    dual->instance.notices |= dual->interpreted->notices;
    return step;
}

static bool fail_to_follow(ek_error *error) {
    return ek_fail(error, EK_INTERNAL, NULL, "Lua and the compiled script disagree. Try again with --compile off.");
}

/* Lua may need the memory. */
static void leave_machine(dual_instance *dual) {
    dual->in_machine = false;
    machine_empty_heap(dual->machine);
    if (dual->machine->text_bytes_charged > 0) machine_forget_texts(dual->machine);
}

bool handback_catch_up(dual_instance *dual, ek_error *error) {
    replayer replay = start_replay(dual);
    ek_ending ending;
    leave_machine(dual);
    ek_step step = play_again(&replay, dual->steps, &ending, error);
    return step != EK_STEP_FAILED && (step != EK_STEP_STOPPED || fail_to_follow(error));
}

ek_step handback_step(dual_instance *dual, ek_oracle *oracle, ek_ending *ending, ek_error *error) {
    replayer replay = start_replay(dual);
    replay.live = oracle;
    leave_machine(dual);
    return play_again(&replay, dual->steps + 1, ending, error);
}

bool handback_detail(dual_instance *dual, const detail_request *request, ek_error *error) {
    replayer replay = start_replay(dual);
    replay.request = request;
    replay.error = error;
    ek_ending ending;
    ek_error met = {0};
    ek_step step = play_again(&replay, dual->steps + 1, &ending, &met);
    if (replay.request == NULL) return replay.served;
    if (step != EK_STEP_FAILED) return fail_to_follow(error);
    *error = met;
    return false;
}
