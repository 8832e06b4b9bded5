#include "engine/graph/explore/enumerator.h"

#include "base/text/text.h"
#include "engine/graph/explore/meter.h"
#include "engine/graph/explore/probe.h"
#include "engine/loops/merger.h"

/* A branch less likely than this, within its turn, may be truncated. A million turns that each cut a hundred such
 * branches still stay within the bound on an exact answer. */
#define NEGLIGIBLE_REACH 1e-18

/* Merging loops runs each branch more slowly, so it is kept for turns that would have more branches than this. */
enum { BRANCHES_BEFORE_MERGING = 20000 };

struct ek_enumerator {
    ek_oracle oracle;
    ek_graph_builder *builder;
    ek_instance *instance;
    ek_endless_turns endless_turns;
    ek_loop_merger *merger; /* for EK_MERGE_LOOPS */
    bool names_choices;
    unsigned own_sides; /* a bit for each side that plays one of the game's own strategies */
    ek_replay_meter meter;
    bool needs_next_way;

    ek_path path;
    uint64_t branches;            /* that the turn is known to have */
    uint64_t earlier_transitions; /* before this turn */

    /* Of the run in hand. */
    size_t asked; /* questions of the path */
    bool truncated;
    ek_answer *answers; /* where it names choices */
    ek_bytes saved;
};

static ek_error *error_of(const ek_enumerator *enumerator) { return enumerator->builder->work->error; }

static bool truncates(const ek_enumerator *enumerator) { return enumerator->endless_turns != EK_REFUSE_LOOPS; }

static bool fail(ek_enumerator *enumerator) {
    enumerator->builder->failed = true;
    return false;
}

static bool fail_at_fixed_limit(ek_enumerator *enumerator) {
    enumerator->builder->work->met_fixed_limit = true;
    return fail(enumerator);
}

static bool fail_too_deep(ek_enumerator *enumerator) {
    ek_fail(
        error_of(enumerator), EK_BEYOND_LIMIT, NULL,
        "One turn can go more than %s draws and choices deep, the limit for an exact solve%s. Give each roll a turn "
        "of its own to solve such a game.",
        ek_grouped(EK_MAX_TURN_DEPTH).text,
        truncates(enumerator) ? ", and that is not rare enough to leave out"
                              : "; a die that may be rolled again without end does that");
    enumerator->needs_next_way = true;
    return fail_at_fixed_limit(enumerator);
}

static bool fail_too_wide(ek_enumerator *enumerator) {
    ek_fail(error_of(enumerator), EK_BEYOND_LIMIT, NULL,
            "One turn has more than %s branches, the limit for an exact solve. Where the order of dice or cards does "
            "not matter, dice, dice_sum and deal take one branch for each distinct result. A turn for each reroll or "
            "choice helps too.",
            ek_grouped(EK_MAX_TURN_BRANCHES).text);
    return fail_at_fixed_limit(enumerator);
}

static bool fail_to_repeat(ek_enumerator *enumerator) {
    ek_fail(error_of(enumerator), EK_INTERNAL, NULL,
            "A turn of this game went another way when it was run again with the same state and dice.");
    return fail(enumerator);
}

static bool record(ek_enumerator *enumerator, ek_answer answer) {
    ek_graph_builder *builder = enumerator->builder;
    if (!EK_RESERVE(builder->work, enumerator->answers, builder->answer_count + 1)) return fail(enumerator);
    enumerator->answers[builder->answer_count++] = answer;
    builder->answers = enumerator->answers;
    return true;
}

static inline ek_answer give(ek_enumerator *enumerator, ek_answer answer) {
    enumerator->meter.work += EK_WORK_PER_QUESTION;
    return !enumerator->names_choices || record(enumerator, answer) ? answer : EK_STOP;
}

/* Readies the builder for the branch that the path ends in, and gives its weight. */
static uint64_t open_branch(ek_enumerator *enumerator) {
    const ek_path *path = &enumerator->path;
    if (path->depth > 0 && path->questions[path->depth - 1].kind == EK_ASK_HANDFUL)
        ek_builder_set_share(enumerator->builder, path->handfuls[path->handful_count - 1].chance);
    return ek_path_weight(path);
}

/* Whether the run may go on to a new question. */
static bool may_deepen(ek_enumerator *enumerator) {
    if (enumerator->builder->failed) return false;
    enumerator->truncated =
        truncates(enumerator) && ek_builder_reach(enumerator->builder, open_branch(enumerator)) < NEGLIGIBLE_REACH;
    return !enumerator->truncated && (enumerator->path.depth < EK_MAX_TURN_DEPTH || fail_too_deep(enumerator));
}

/* Puts a new question on the path, once the builder has its node. */
static bool deepen(ek_enumerator *enumerator, ek_question question, const uint64_t *weights) {
    ek_graph_builder *builder = enumerator->builder;
    if (builder->failed) return false;
    enumerator->branches += question.answers_left;
    if (enumerator->endless_turns == EK_TRUNCATE_LOOPS && enumerator->branches > BRANCHES_BEFORE_MERGING) {
        enumerator->needs_next_way = true;
        return fail_too_wide(enumerator);
    }
    if (enumerator->branches > EK_MAX_TURN_BRANCHES) return fail_too_wide(enumerator);
    uint64_t cap = builder->options->max_transitions;
    if (cap != 0 && enumerator->earlier_transitions + enumerator->branches > cap)
        return ek_fail_transitions(cap, error_of(enumerator)) || fail(enumerator);
    return ek_path_push(builder->work, &enumerator->path, question, weights) || fail(enumerator);
}

static bool is_new(const ek_enumerator *enumerator) { return enumerator->asked == enumerator->path.depth; }

/* The path's answer to the next question. */
static inline ek_answer follow(ek_enumerator *enumerator, ek_question_kind kind, uint64_t count) {
    const ek_question *known = &enumerator->path.questions[enumerator->asked++];
    return (known->kind == kind && known->count == count) || fail_to_repeat(enumerator) ? (ek_answer)known->answer
                                                                                        : EK_STOP;
}

static bool add_draw(ek_enumerator *enumerator, uint64_t total, ek_question question, const uint64_t *weights) {
    if (!may_deepen(enumerator)) return false;
    ek_builder_add_draw(enumerator->builder, open_branch(enumerator), total);
    return deepen(enumerator, question, weights);
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    ek_enumerator *enumerator = (ek_enumerator *)oracle;
    if (faces == 1) return give(enumerator, 0);
    if (is_new(enumerator) &&
        !add_draw(enumerator, faces, (ek_question){.kind = EK_ASK_ROLL, .count = faces, .answers_left = faces - 1},
                  NULL))
        return EK_STOP;
    return give(enumerator, follow(enumerator, EK_ASK_ROLL, faces));
}

static bool add_spin(ek_enumerator *enumerator, const uint64_t *weights, size_t count, size_t first) {
    uint64_t total = 0, possible = 0;
    for (size_t i = first; i < count; i++) {
        total += weights[i];
        possible += weights[i] > 0;
    }
    ek_question question = {.kind = EK_ASK_SPIN, .count = count, .answer = first, .answers_left = possible - 1};
    return add_draw(enumerator, total, question, weights);
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    ek_enumerator *enumerator = (ek_enumerator *)oracle;
    enumerator->meter.work += count;
    size_t first = 0, last = count - 1;
    while (weights[first] == 0) first++;
    while (weights[last] == 0) last--;
    if (first == last) return give(enumerator, (ek_answer)first);
    if (is_new(enumerator) && !add_spin(enumerator, weights, count, first)) return EK_STOP;
    return give(enumerator, follow(enumerator, EK_ASK_SPIN, count));
}

static bool add_handful(ek_enumerator *enumerator, const ek_handful *handful) {
    if (!may_deepen(enumerator)) return false;
    ek_graph_builder *builder = enumerator->builder;
    const ek_handful_results *results = ek_path_prepare_handful(builder->work, &enumerator->path, handful,
                                                                EK_MAX_TURN_BRANCHES + 1 - enumerator->branches);
    if (results == NULL) return fail(enumerator);
    ek_builder_add_real_draw(builder, open_branch(enumerator), results->count, results->roundings);
    ek_question question = {
        .kind = EK_ASK_HANDFUL, .count = ek_handful_width(handful), .answers_left = results->count - 1};
    return deepen(enumerator, question, NULL);
}

static bool ask_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    (void)stream;
    ek_enumerator *enumerator = (ek_enumerator *)oracle;
    size_t width = ek_handful_width(handful);
    if (is_new(enumerator) && !add_handful(enumerator, handful)) return false;
    if (follow(enumerator, EK_ASK_HANDFUL, width) == EK_STOP) return false;
    const int64_t *current =
        enumerator->path.handfuls[enumerator->path.questions[enumerator->asked - 1].handful].result;
    enumerator->meter.work += EK_WORK_PER_QUESTION + width;
    for (size_t i = 0; i < width; i++) result[i] = current[i];
    for (size_t i = 0; enumerator->names_choices && i < width; i++)
        if (!record(enumerator, result[i])) return false;
    return true;
}

static bool add_choice(ek_enumerator *enumerator, const ek_decision *decision, ek_question_kind kind) {
    if (!may_deepen(enumerator)) return false;
    size_t options = decision->option_count;
    ek_builder_add_choice(enumerator->builder, open_branch(enumerator), decision->side, options);
    ek_question question = {.kind = kind, .count = options, .answers_left = kind == EK_ASK_CHOICE ? options - 1 : 0};
    return deepen(enumerator, question, NULL);
}

/* It answers as live play does, so that the answers name the same choice in both. */
static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    ek_enumerator *enumerator = (ek_enumerator *)oracle;
    bool own = enumerator->own_sides >> decision->side & 1;
    ek_question_kind kind = own ? EK_ASK_OWN_CHOICE : EK_ASK_CHOICE;
    enumerator->meter.work += decision->option_count;
    ek_answer answer = 0;
    if (decision->option_count > 1) {
        if (is_new(enumerator) && !add_choice(enumerator, decision, kind)) return EK_STOP;
        answer = follow(enumerator, kind, decision->option_count);
    }
    if (own && answer != EK_STOP) answer = ek_answer_own(enumerator->builder->lineup->sides[decision->side].own);
    return give(enumerator, answer);
}

static ek_count_result add_to_counter(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    ek_enumerator *enumerator = (ek_enumerator *)oracle;
    enumerator->meter.work += EK_WORK_PER_QUESTION;
    return ek_builder_count(enumerator->builder, name, amount);
}

static ek_step play(ek_enumerator *enumerator, ek_oracle *oracle, const uint8_t *state, size_t size,
                    ek_ending *ending) {
    return ek_play_from(enumerator->instance, state == NULL, state, size, oracle, ending, error_of(enumerator));
}

static bool add_leaf(ek_enumerator *enumerator, ek_step step, const ek_ending *ending) {
    ek_graph_builder *builder = enumerator->builder;
    if (step == EK_STEP_PLAYING) {
        ek_bytes *saved = &enumerator->saved;
        saved->size = 0;
        if (!builder->setup->game->save(enumerator->instance, saved, error_of(enumerator))) return false;
        if (saved->failed) return ek_fail_memory(error_of(enumerator));
        enumerator->meter.work += saved->size;
        ek_builder_add_state(builder, open_branch(enumerator), saved->data, saved->size);
    } else {
        ek_builder_add_ending(builder, open_branch(enumerator), ending);
    }
    return !builder->failed;
}

static bool run(ek_enumerator *enumerator, const uint8_t *state, size_t size) {
    static const ek_ending truncated = {.outcome = EK_TRUNCATED};
    enumerator->asked = enumerator->builder->answer_count = 0;
    enumerator->truncated = false;
    enumerator->meter.work += EK_WORK_PER_RUN + size;
    ek_ending ending;
    ek_loop_merger *merger = enumerator->merger;
    ek_oracle *oracle =
        merger != NULL ? ek_merger_start(merger, &enumerator->oracle, state, size) : &enumerator->oracle;
    ek_step step = play(enumerator, oracle, state, size, &ending);
    if (merger != NULL) {
        ek_merged_run merged = ek_merger_last_run(merger);
        enumerator->truncated |= merged.truncated;
        enumerator->meter.work += merged.own_runs * (EK_WORK_PER_RUN + size + enumerator->meter.turn_work);
    }
    if (step == EK_STEP_STOPPED && enumerator->truncated) return add_leaf(enumerator, step, &truncated);
    if (step == EK_STEP_FAILED || step == EK_STEP_STOPPED) return false;
    return is_new(enumerator) ? add_leaf(enumerator, step, &ending) : fail_to_repeat(enumerator);
}

/* Fails if the path runs into a loop without end. A fault that the probe meets is left for the search to meet. */
static bool probe_for_endless_turn(ek_enumerator *enumerator, const uint8_t *state, size_t size) {
    size_t period = ek_path_period(&enumerator->path);
    if (period == 0) return true;
    ek_probe probe = ek_probe_of(&enumerator->path, period, enumerator->builder->lineup);
    ek_ending ending;
    if (play(enumerator, &probe.oracle, state, size, &ending) == EK_STEP_FAILED)
        return error_of(enumerator)->code == EK_BAD_SCRIPT;
    return !ek_probe_found_no_end(&probe) || fail_too_deep(enumerator);
}

void ek_enumerate_turn(ek_enumerator *enumerator, const uint8_t *state, size_t size) {
    ek_graph_builder *builder = enumerator->builder;
    enumerator->branches = 1;
    enumerator->earlier_transitions = builder->transitions;
    bool probes = builder->options->may_truncate && !truncates(enumerator), fine;
    do {
        fine = ek_replay_meter_allows(&enumerator->meter, builder) &&
               (!probes || probe_for_endless_turn(enumerator, state, size)) && run(enumerator, state, size);
    } while (fine && ek_path_advance(&enumerator->path));
    builder->graph->notices |= enumerator->instance->notices;
    if (!fine) fail(enumerator);
}

bool ek_enumerator_needs_next_way(const ek_enumerator *enumerator) { return enumerator->needs_next_way; }

/* A choice is named by the answers that lead to it, and live play may get there by any of those that were merged. */
static bool open_merger(ek_enumerator *enumerator) {
    const ek_graph_builder *builder = enumerator->builder;
    ek_merging merging = {.has_rest = true,
                          .keeps_paths_to_choices = enumerator->names_choices,
                          .most_runs = builder->options->max_transitions};
    enumerator->merger = ek_merger_open(builder->work, builder->setup, builder->lineup, merging);
    return enumerator->merger != NULL;
}

ek_enumerator *ek_enumerator_open(ek_graph_builder *builder, ek_endless_turns endless_turns) {
    ek_work *work = builder->work;
    ek_enumerator *enumerator;
    if (!EK_ALLOC(work, enumerator, 1)) return NULL;
    enumerator->oracle =
        (ek_oracle){.roll = roll, .spin = spin, .choose = choose, .handful = ask_handful, .count = add_to_counter};
    enumerator->builder = builder;
    enumerator->endless_turns = endless_turns;
    enumerator->names_choices = builder->options->uses & EK_CHAIN_PICK;
    for (size_t side = 0; side < builder->setup->side_count; side++)
        if (ek_strategy_is_own(&builder->lineup->sides[side])) enumerator->own_sides |= 1U << side;
    enumerator->instance =
        builder->setup->game->open_instance(builder->setup, builder->lineup, work->budget, work->error);
    if (enumerator->instance == NULL) return NULL;
    if (endless_turns != EK_MERGE_LOOPS || open_merger(enumerator)) return enumerator;
    ek_enumerator_close(enumerator);
    return NULL;
}

void ek_enumerator_close(ek_enumerator *enumerator) {
    if (enumerator == NULL) return;
    ek_work *work = enumerator->builder->work;
    enumerator->builder->setup->game->close_instance(enumerator->instance);
    ek_merger_close(enumerator->merger);
    ek_bytes_free(&enumerator->saved);
    ek_path_free(work, &enumerator->path);
    ek_work_free(work, enumerator->answers);
    ek_work_free(work, enumerator);
}
