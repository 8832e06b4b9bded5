#include "engine/loops/stretch.h"

#include "engine/graph/keys.h"

/* Each step loses under two parts in EK_CERTAIN to rounding, so all of them lose less than 10^-11. */
enum { MOST_STEPS = 20000000, MOST_ANSWERS_REPLAYED = 20000000, DEEPEST = 1000 };

#define NO_POINT UINT32_MAX

typedef struct {
    uint32_t target;
    uint64_t chance;
} edge;

typedef struct {
    ek_run_stop stop;
    size_t first_answer, answer_count; /* of the first run that got here */
    uint32_t depth;
    uint32_t first_edge, edge_count; /* none until probability has arrived */
    uint64_t waiting;                /* at an exit, all that has arrived */
    uint32_t next_waiting;
} point;

typedef struct {
    ek_turn_runner *runner;
    ek_work *work;
    const ek_answers *before;
    ek_keys keys; /* by point */
    point *points;
    edge *edges;
    uint32_t edge_count, first_waiting, last_waiting;
    ek_answers answers, run; /* of all points; and of the run in hand, from the turn's start */
    uint64_t most_runs, steps, replayed;
    bool is_too_large, has_faded; /* the latter once some run has become too rare to follow */
} chain;

/* Of the run that has just stopped, or NO_POINT after a failure. One without a key gets a key of its own, which is
 * shorter than any other. */
static uint32_t add_point(chain *self, ek_run_stop stop, uint32_t depth) {
    const ek_bytes *key = &self->runner->key;
    uint32_t known = self->keys.count;
    uint32_t number = key->size > 0 ? ek_keys_add(self->work, &self->keys, key->data, key->size)
                                    : ek_keys_add(self->work, &self->keys, &known, sizeof known);
    if (number != known) return number == EK_NO_KEY ? NO_POINT : number;
    if (!EK_RESERVE(self->work, self->points, known + 1)) return NO_POINT;
    size_t count = self->run.count - self->before->count;
    self->points[known] =
        (point){.stop = stop, .first_answer = self->answers.count, .answer_count = count, .depth = depth};
    return ek_answers_add(self->work, &self->answers, self->run.list + self->before->count, count) ? known : NO_POINT;
}

static bool add_edge(chain *self, uint32_t from, size_t result) {
    ek_turn_runner *runner = self->runner;
    size_t width = runner->result_width;
    if (!ek_answers_add(self->work, &self->run, runner->results.list + result * width, width)) return false;
    ek_run_stop stop = ek_runner_run(runner, &self->run, 0);
    uint32_t target = stop != EK_AT_FAILURE ? add_point(self, stop, self->points[from].depth + 1) : NO_POINT;
    self->replayed += self->run.count;
    self->run.count -= width;
    if (target == NO_POINT || !EK_RESERVE(self->work, self->edges, self->edge_count + 1)) return false;
    self->edges[self->edge_count++] = (edge){target, runner->chances[result]};
    return true;
}

static bool expand(chain *self, uint32_t number) {
    const point from = self->points[number];
    self->is_too_large =
        from.depth == DEEPEST || self->edge_count >= self->most_runs || self->replayed > MOST_ANSWERS_REPLAYED;
    if (self->is_too_large) return true;
    self->run.count = self->before->count;
    if (!ek_answers_add(self->work, &self->run, self->answers.list + from.first_answer, from.answer_count) ||
        ek_runner_run(self->runner, &self->run, self->most_runs - self->edge_count) == EK_AT_FAILURE)
        return false;
    size_t results = self->runner->result_count;
    self->is_too_large = results == 0;
    self->points[number].first_edge = self->edge_count;
    self->points[number].edge_count = (uint32_t)results;
    for (size_t result = 0; result < results; result++)
        if (!add_edge(self, number, result)) return false;
    return true;
}

/* Points wait in a queue, so that what reaches one by several ways moves on together. */
static void arrive(chain *self, uint32_t number, uint64_t chance) {
    point *target = &self->points[number];
    self->has_faded |= chance == 0;
    bool joins_queue = chance > 0 && target->waiting == 0 && target->stop == EK_AT_DRAW;
    target->waiting += chance;
    if (!joins_queue) return;
    target->next_waiting = NO_POINT;
    *(self->first_waiting == NO_POINT ? &self->first_waiting : &self->points[self->last_waiting].next_waiting) = number;
    self->last_waiting = number;
}

static bool flow(chain *self) {
    arrive(self, 0, EK_CERTAIN);
    while (self->first_waiting != NO_POINT && !self->is_too_large) {
        uint32_t number = self->first_waiting;
        if (self->points[number].edge_count == 0 && !expand(self, number)) return false;
        const point from = self->points[number];
        self->first_waiting = from.next_waiting;
        self->points[number].waiting = 0;
        for (uint32_t i = from.first_edge; i < from.first_edge + from.edge_count; i++)
            arrive(self, self->edges[i].target,
                   (uint64_t)((ek_uint128)from.waiting * self->edges[i].chance / EK_CERTAIN));
        self->is_too_large |= (self->steps += from.edge_count) > MOST_STEPS;
        if (!ek_work_spend(self->work, from.edge_count)) return false;
    }
    return true;
}

static bool list_exits(const chain *self, ek_exits *exits) {
    ek_work *work = self->work;
    if (!EK_ALLOC(work, exits->chances, self->keys.count + 1) || !EK_ALLOC(work, exits->starts, self->keys.count + 1))
        return false;
    uint64_t rest = EK_CERTAIN;
    for (const point *way = self->points; way < self->points + self->keys.count; way++) {
        if (way->waiting == 0) continue;
        if (!ek_answers_add(work, &exits->answers, self->answers.list + way->first_answer, way->answer_count))
            return false;
        exits->meets_choice |= way->stop == EK_AT_CHOICE;
        exits->chances[exits->count++] = way->waiting;
        exits->starts[exits->count] = exits->answers.count;
        rest -= way->waiting;
    }
    exits->chances[exits->count] = rest;
    return true;
}

static bool start(chain *self) {
    if (!ek_answers_add(self->work, &self->run, self->before->list, self->before->count)) return false;
    ek_run_stop stop = ek_runner_run(self->runner, &self->run, 0);
    return stop != EK_AT_FAILURE && add_point(self, stop, 0) != NO_POINT;
}

bool ek_find_exits(ek_turn_runner *runner, const ek_answers *before, uint64_t most_runs, ek_exits *exits) {
    ek_work *work = runner->work;
    chain self = {.runner = runner, .work = work, .before = before, .first_waiting = NO_POINT, .most_runs = most_runs};
    *exits = (ek_exits){0};
    bool found = start(&self) && flow(&self) && (self.is_too_large || !self.has_faded || list_exits(&self, exits));
    ek_keys_free(work, &self.keys);
    ek_work_free(work, self.points);
    ek_work_free(work, self.edges);
    ek_work_free(work, self.answers.list);
    ek_work_free(work, self.run.list);
    return found;
}

void ek_exits_free(ek_work *work, ek_exits *exits) {
    ek_work_free(work, exits->chances);
    ek_work_free(work, exits->starts);
    ek_work_free(work, exits->answers.list);
    *exits = (ek_exits){0};
}
