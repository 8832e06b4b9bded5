#include "engine/players/equilibrium/explore/questions.h"

#include <string.h>

#include "base/text/text.h"
#include "engine/players/equilibrium/explore/size.h"

enum { MAX_DEPTH = 1000 };

typedef enum { ROLL, SPIN, HANDFUL, CHOICE } question_kind;

typedef struct eq_question {
    question_kind kind;
    uint64_t count, answer;
    uint64_t next;              /* the next possible answer, or `count` */
    eq_choice choice;           /* of a seat */
    double chance;              /* of getting to that choice */
    ek_handful_results results; /* kept from one question to the next, for its memory */
} question;

static ek_work *work_of(const eq_questions *questions) { return questions->pending.work; }

static bool fail_to_repeat(const eq_questions *questions) {
    return ek_fail(work_of(questions)->error, EK_INTERNAL, NULL,
                   "A turn of this game asked other questions when it was run again from the same state.");
}

static bool deepen(eq_questions *questions) {
    ek_work *work = work_of(questions);
    if (questions->depth == MAX_DEPTH) {
        work->met_fixed_limit = questions->pending.graph->has_loops = true;
        return ek_fail(work->error, EK_BEYOND_LIMIT, "strategy",
                       "One turn can have more than %s draws and choices, as when a side may roll again as "
                       "often as it likes. To solve a game with secrets, give each such roll a turn of its own.",
                       ek_grouped(MAX_DEPTH).text);
    }
    if (questions->depth++ < questions->deepest) return true;
    question *path = ek_work_reserve(work, questions->path, questions->depth, sizeof *path);
    if (path == NULL) return false;
    questions->path = path;
    path[questions->deepest++] = (question){0};
    return true;
}

static bool is_new(const eq_questions *questions) { return questions->asked == questions->depth; }

/* The run's next question: as an earlier run left it, or new and on its first answer. NULL after a failure. */
static question *ask(eq_questions *questions, question_kind kind, uint64_t count) {
    bool fresh = is_new(questions);
    if (fresh && !deepen(questions)) return NULL;
    question *asked = &questions->path[questions->asked++];
    if (fresh) {
        asked->kind = kind;
        asked->count = count;
        asked->answer = 0;
    } else if (asked->kind != kind || (kind != HANDFUL && asked->count != count)) {
        fail_to_repeat(questions);
        return NULL;
    }
    asked->next = asked->answer + 1;
    return asked;
}

/* Two conversions, a division and a product. */
static void weigh(eq_questions *questions, uint64_t weight, uint64_t total) {
    questions->chance *= (double)weight / (double)total;
    questions->roundings += 4;
}

static ek_answer roll(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)stream;
    if (faces == 1) return 0;
    eq_questions *questions = (eq_questions *)oracle;
    const question *asked = ask(questions, ROLL, faces);
    weigh(questions, 1, faces);
    return asked != NULL ? (ek_answer)asked->answer : EK_STOP;
}

static uint64_t possible_from(const uint64_t *weights, size_t count, uint64_t index) {
    while (index < count && weights[index] == 0) index++;
    return index;
}

static ek_answer spin(ek_oracle *oracle, ek_stream stream, const uint64_t *weights, size_t count) {
    (void)stream;
    eq_questions *questions = (eq_questions *)oracle;
    question *asked = ask(questions, SPIN, count);
    if (asked == NULL) return EK_STOP;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    asked->answer = possible_from(weights, count, asked->answer);
    asked->next = possible_from(weights, count, asked->answer + 1);
    weigh(questions, weights[asked->answer], total);
    return (ek_answer)asked->answer;
}

static bool draw_handful(ek_oracle *oracle, ek_stream stream, const ek_handful *handful, int64_t *result) {
    (void)stream;
    eq_questions *questions = (eq_questions *)oracle;
    ek_work *work = work_of(questions);
    bool fresh = is_new(questions);
    question *asked = ask(questions, HANDFUL, 0);
    if (asked == NULL) return false;
    if (fresh) {
        uint64_t most = eq_node_limit(work->budget);
        if (!ek_handful_results_first(&asked->results, handful, most, work->budget, work->error)) return false;
        asked->count = asked->results.count;
        if (asked->count > most) return eq_fail_size(work, (double)asked->count, EQ_SIZE_PASSED);
    }
    for (size_t i = 0; i < ek_handful_width(handful); i++) result[i] = asked->results.result[i];
    questions->chance *= asked->results.chance;
    questions->roundings += asked->results.roundings + 1;
    return true;
}

static ek_count_result add_to_counter(ek_oracle *oracle, const ek_symbol *name, int64_t amount) {
    return ek_counters_add(&((eq_questions *)oracle)->pending.graph->scores.counters, name, amount);
}

uint32_t eq_questions_observe(eq_questions *questions, eq_fingerprint print) {
    eq_table *observations = &questions->pending.graph->observations;
    uint32_t known = observations->count;
    uint32_t number = eq_table_add(work_of(questions), observations, &(eq_observation){print, EQ_NONE, false});
    if (number == known && questions->listener.see != NULL) {
        questions->listener.see(questions->listener.context, number, &questions->shown);
    }
    return number;
}

static void note_roundings(eq_questions *questions) {
    unsigned *most = &questions->pending.graph->roundings, merged = questions->roundings + 2;
    if (merged > *most) *most = merged;
}

static bool open_choice(eq_questions *questions, question *asked, const ek_decision *decision, size_t seat) {
    eq_fingerprint print;
    if (!eq_observe_decision(decision, &questions->shown, &print, work_of(questions)->error)) return false;
    asked->choice = (eq_choice){.seat = (uint32_t)seat, .option_count = (uint32_t)decision->option_count};
    asked->choice.observation = eq_questions_observe(questions, print);
    asked->chance = questions->chance;
    note_roundings(questions);
    questions->pending.graph->chooses[seat] |= decision->option_count > 1;
    return asked->choice.observation != EQ_NONE && eq_lotteries_start(&questions->pending);
}

/* A choice of one option is kept too, since the seat sees its view there. */
static ek_answer choose_for_seat(eq_questions *questions, const ek_decision *decision, size_t seat) {
    bool fresh = is_new(questions);
    question *asked = ask(questions, CHOICE, decision->option_count);
    if (asked == NULL || (fresh && !open_choice(questions, asked, decision, seat))) return EK_STOP;
    questions->chance = 1;
    questions->roundings = 0;
    return (ek_answer)asked->answer;
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    eq_questions *questions = (eq_questions *)oracle;
    eq_turn_graph *graph = questions->pending.graph;
    size_t side = decision->side, seat = eq_seat_of(&graph->seats, side);
    if (seat != EQ_NO_SEAT) return choose_for_seat(questions, decision, seat);
    if (graph->seats.unseated >> side & 1 && decision->option_count > 1) {
        graph->intruders = 1U << side;
        eq_fail_seats(&graph->seats, graph->seats.sides[0], side, work_of(questions)->error);
        return EK_STOP;
    }
    const ek_strategy *strategy = &graph->seats.lineup->sides[side];
    if (ek_strategy_is_own(strategy)) return ek_answer_own(strategy->own);
    return roll(oracle, EK_STREAM_STRATEGY, decision->option_count);
}

eq_questions eq_questions_open(ek_work *work, eq_turn_graph *graph, eq_listener listener) {
    ek_oracle oracle = {.roll = roll, .spin = spin, .choose = choose, .handful = draw_handful, .count = add_to_counter};
    return (eq_questions){.oracle = oracle, .pending = eq_lotteries_open(work, graph), .listener = listener};
}

void eq_questions_free(eq_questions *questions) {
    for (size_t i = 0; i < questions->deepest; i++) ek_handful_results_free(&questions->path[i].results);
    ek_work_free(work_of(questions), questions->path);
    ek_flat_free(&questions->shown);
    eq_lotteries_free(&questions->pending);
}

void eq_questions_rewind(eq_questions *questions) {
    questions->asked = 0;
    questions->chance = 1;
    questions->roundings = 0;
    ek_counters_clear(&questions->pending.graph->scores.counters);
}

static bool backtrack(eq_questions *questions, bool *more) {
    eq_lotteries *pending = &questions->pending;
    for (*more = false; questions->depth > 0; questions->depth--) {
        question *last = &questions->path[questions->depth - 1];
        if (last->kind == CHOICE) eq_lotteries_end_option(pending);
        *more = last->next < last->count;
        if (*more) {
            last->answer = last->next;
            if (last->kind == HANDFUL) ek_handful_results_next(&last->results);
            return last->kind != CHOICE || eq_lotteries_start(pending);
        }
        if (last->kind == CHOICE && !eq_lotteries_end_choice(pending, last->choice, last->chance)) return false;
    }
    return true;
}

bool eq_questions_advance(eq_questions *questions, eq_target_kind kind, uint32_t target, bool *more) {
    if (!is_new(questions)) return fail_to_repeat(questions);
    uint32_t counts = eq_scores_add_counts(work_of(questions), &questions->pending.graph->scores);
    note_roundings(questions);
    return counts != EK_NO_KEY &&
           eq_lotteries_add(&questions->pending, eq_branch_to(kind, target, questions->chance, counts)) &&
           backtrack(questions, more);
}
