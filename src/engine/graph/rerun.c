#include "engine/graph/rerun.h"

#include <string.h>

#include "base/text.h"

typedef enum { ROLL, SPIN, CHOICE, OWN_CHOICE } question_kind;

/* A question with more than one answer, on the way to the current leaf. */
typedef struct {
    question_kind kind;
    uint64_t count;        /* of its answers, possible or not */
    uint64_t answer;       /* the current one */
    uint64_t answers_left; /* possible ones after that */
    size_t weights;        /* where a spin's start in the rerun's `weights` */
} question;

struct ek_rerun {
    ek_oracle oracle;
    ek_moves *moves;
    ek_instance *instance;
    ek_bytes saved;
    question path[EK_MAX_TURN_DEPTH];
    size_t depth, asked; /* questions in `path`, and those that this run has met */
    uint64_t *weights;
    size_t weight_count;
    uint64_t branches; /* that the turn is known to have */
    ek_answer *answers;
};

static ek_answer stop(ek_rerun *rerun) {
    rerun->moves->failed = true;
    return EK_STOP;
}

static ek_answer stop_at_fixed_limit(ek_rerun *rerun) {
    rerun->moves->work->met_fixed_limit = true;
    return stop(rerun);
}

static ek_answer give(ek_rerun *rerun, ek_answer answer) {
    ek_moves *moves = rerun->moves;
    if (moves->failed) return EK_STOP;
    if (moves->options->uses & EK_CHAIN_PICK) {
        if (!EK_RESERVE(moves->work, rerun->answers, moves->answer_count + 1)) return stop(rerun);
        rerun->answers[moves->answer_count++] = answer;
        moves->answers = rerun->answers;
    }
    return answer;
}

/* Of the branch that the deepest question's answer takes. */
static uint64_t current_weight(const ek_rerun *rerun) {
    if (rerun->depth == 0) return 1;
    const question *last = &rerun->path[rerun->depth - 1];
    return last->kind == SPIN ? rerun->weights[last->weights + last->answer] : 1;
}

static ek_answer fail_to_repeat(ek_rerun *rerun) {
    ek_fail(rerun->moves->work->error, EK_INTERNAL, NULL,
            "A turn of this game went another way when it was run again with the same state and dice.");
    return stop(rerun);
}

/* The answer to a question that an earlier run has met. */
static ek_answer repeat(ek_rerun *rerun, question_kind kind, uint64_t count) {
    const question *known = &rerun->path[rerun->asked++];
    return known->kind == kind && known->count == count ? (ek_answer)known->answer : fail_to_repeat(rerun);
}

/* Puts a new question on the path, and gives its first answer. */
static ek_answer deepen(ek_rerun *rerun, question fresh) {
    ek_error *error = rerun->moves->work->error;
    if (rerun->moves->failed) return EK_STOP;
    if (rerun->depth == EK_MAX_TURN_DEPTH) {
        ek_fail(error, EK_BEYOND_LIMIT, NULL,
                "One turn can go more than %s draws deep, the limit for an exact solve; a die that may be rolled again "
                "without end does that. Give each roll a turn of its own to solve such a game.",
                ek_grouped(EK_MAX_TURN_DEPTH).text);
        return stop_at_fixed_limit(rerun);
    }
    rerun->branches += fresh.answers_left;
    if (rerun->branches > EK_MAX_TURN_BRANCHES) {
        ek_fail(error, EK_BEYOND_LIMIT, NULL, "One turn has more than %s branches, the limit for an exact solve.",
                ek_grouped(EK_MAX_TURN_BRANCHES).text);
        return stop_at_fixed_limit(rerun);
    }
    fresh.weights = rerun->weight_count;
    rerun->path[rerun->depth] = fresh;
    rerun->asked = ++rerun->depth;
    return (ek_answer)fresh.answer;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    ek_rerun *rerun = (ek_rerun *)oracle;
    if (faces == 1) return give(rerun, 0);
    if (rerun->asked < rerun->depth) return give(rerun, repeat(rerun, ROLL, faces));
    ek_moves_draw(rerun->moves, current_weight(rerun), faces);
    return give(rerun, deepen(rerun, (question){.kind = ROLL, .count = faces, .answers_left = faces - 1}));
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    ek_rerun *rerun = (ek_rerun *)oracle;
    uint64_t total = 0, possible = 0, first = 0;
    for (size_t i = count; i-- > 0;) {
        total += weights[i];
        possible += weights[i] > 0;
        if (weights[i] > 0) first = i;
    }
    if (possible == 1) return give(rerun, (ek_answer)first);
    if (rerun->asked < rerun->depth) return give(rerun, repeat(rerun, SPIN, count));
    ek_moves_draw(rerun->moves, current_weight(rerun), total);
    question fresh = {.kind = SPIN, .count = count, .answer = first, .answers_left = possible - 1};
    if (deepen(rerun, fresh) == EK_STOP) return EK_STOP;
    if (!EK_RESERVE(rerun->moves->work, rerun->weights, rerun->weight_count + count)) return stop(rerun);
    memcpy(rerun->weights + rerun->weight_count, weights, count * sizeof *weights);
    rerun->weight_count += count;
    return give(rerun, (ek_answer)first);
}

/* It answers as live play does, so that the answers name the same choice in both. */
static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    size_t side = decision->side, options = decision->option_count;
    ek_rerun *rerun = (ek_rerun *)oracle;
    const ek_strategy *strategy = &rerun->moves->lineup->sides[side];
    bool own = strategy->kind == EK_OWN;
    question_kind kind = own ? OWN_CHOICE : CHOICE;
    ek_answer answer = 0;
    if (options > 1 && rerun->asked < rerun->depth) {
        answer = repeat(rerun, kind, options);
    } else if (options > 1) {
        ek_moves_choice(rerun->moves, current_weight(rerun), side, options);
        answer = deepen(rerun, (question){.kind = kind, .count = options, .answers_left = own ? 0 : options - 1});
    }
    return give(rerun, own ? ek_answer_own(strategy->own) : answer);
}

/* Moves on to the next sequence of answers, if there is one. */
static bool backtrack(ek_rerun *rerun) {
    while (rerun->depth > 0 && rerun->path[rerun->depth - 1].answers_left == 0)
        rerun->weight_count = rerun->path[--rerun->depth].weights;
    if (rerun->depth == 0) return false;
    question *last = &rerun->path[rerun->depth - 1];
    last->answers_left--;
    last->answer++;
    while (current_weight(rerun) == 0) last->answer++;
    return true;
}

static bool run(ek_rerun *rerun, const uint8_t *state, size_t size) {
    ek_moves *moves = rerun->moves;
    const ek_game *game = moves->setup->game;
    ek_error *error = moves->work->error;
    rerun->asked = moves->answer_count = rerun->saved.size = 0;
    if (state != NULL && !game->load(rerun->instance, state, size, error)) return false;
    ek_ending ending;
    ek_step step = (state == NULL ? game->begin : game->turn)(rerun->instance, &rerun->oracle, &ending, error);
    if (step == EK_STEP_FAILED || step == EK_STEP_STOPPED) return false;
    if (rerun->asked < rerun->depth) {
        fail_to_repeat(rerun);
    } else if (step == EK_STEP_ENDED) {
        ek_moves_ending(moves, current_weight(rerun), &ending);
    } else {
        if (!game->save(rerun->instance, &rerun->saved, error)) return false;
        if (rerun->saved.failed) return ek_fail_memory(error);
        ek_moves_state(moves, current_weight(rerun), rerun->saved.data, rerun->saved.size);
    }
    return !moves->failed;
}

void ek_rerun_list(ek_rerun *rerun, const uint8_t *state, size_t size) {
    rerun->branches = 1;
    do {
        if (!run(rerun, state, size)) rerun->moves->failed = true;
    } while (!rerun->moves->failed && backtrack(rerun));
}

ek_rerun *ek_rerun_open(ek_moves *moves) {
    ek_rerun *rerun;
    if (!EK_ALLOC(moves->work, rerun, 1)) return NULL;
    rerun->oracle = (ek_oracle){roll, spin, choose, NULL};
    rerun->moves = moves;
    rerun->instance =
        moves->setup->game->open_instance(moves->setup, moves->lineup, moves->work->budget, moves->work->error);
    return rerun->instance != NULL ? rerun : NULL;
}

void ek_rerun_close(ek_rerun *rerun) {
    if (rerun == NULL) return;
    ek_work *work = rerun->moves->work;
    rerun->moves->setup->game->close_instance(rerun->instance);
    ek_bytes_free(&rerun->saved);
    ek_work_free(work, rerun->weights);
    ek_work_free(work, rerun->answers);
    ek_work_free(work, rerun);
}
