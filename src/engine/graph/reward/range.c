#include "engine/graph/reward/range.h"

#define UNREACHED (-EK_UNBOUNDED)
#define NONE UINT32_MAX

/* A member of the cycle at hand. */
typedef struct {
    uint32_t parent; /* the member from which it got its length, or NONE */
    uint32_t seen;   /* where the last search for a circle that met it began, plus one */
    uint32_t queued; /* the queue is a ring, kept across the members */
    bool is_waiting;
} member;

typedef struct {
    ek_work *work;
    const ek_step_rewards *steps;
    int sign;         /* longest paths of the amounts times this */
    int64_t *lengths; /* by target */
    member *members;
} search;

static int64_t amount_of(const search *paths, uint32_t edge) {
    return paths->sign * ek_step_amount(paths->steps, edge);
}

/* Gives whether that made the edge's target longer. */
static bool relax(const search *paths, uint32_t state, uint32_t edge) {
    int64_t length = paths->lengths[state], *there = &paths->lengths[paths->steps->rows->targets[edge]];
    if (length != EK_UNBOUNDED) length += amount_of(paths, edge);
    if (length <= *there) return false;
    *there = length;
    return true;
}

/* Parents form a circle only round edges that add up to more than 0. */
static bool parents_form_circle(member *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) members[i].seen = 0;
    for (uint32_t start = 0; start < count; start++) {
        uint32_t at = start;
        for (; at != NONE && members[at].seen == 0; at = members[at].parent) members[at].seen = start + 1;
        if (at != NONE && members[at].seen == start + 1) return true;
    }
    return false;
}

/* Bellman and Ford's method, with a queue. */
static bool settle_cycle(search *paths, ek_span span, bool *grows) {
    const ek_rows *rows = paths->steps->rows;
    uint32_t count = span.end - span.first;
    if (!EK_RESERVE(paths->work, paths->members, count)) return false;
    member *members = paths->members;
    for (uint32_t i = 0; i < count; i++) members[i] = (member){.parent = NONE};
    uint64_t head = 0, tail = 0;
    for (uint32_t i = 0; i < count; i++)
        if ((members[i].is_waiting = paths->lengths[span.first + i] != UNREACHED)) members[tail++].queued = i;
    while (head < tail && !*grows) {
        uint32_t from = members[head++ % count].queued;
        members[from].is_waiting = false;
        EK_EACH_EDGE (edge, rows, span.first + from) {
            uint32_t to = rows->targets[edge] - span.first;
            if (to >= count || !relax(paths, span.first + from, edge)) continue;
            members[to].parent = from;
            if (!members[to].is_waiting) members[tail++ % count].queued = to;
            members[to].is_waiting = true;
        }
        if (head % count == 0) *grows = parents_form_circle(members, count);
        if (!ek_work_spend(paths->work, 4 + ek_row_length(rows, span.first + from))) return false;
    }
    return true;
}

/* Whether that shows without a search: every edge within a component lies on a circle. */
static bool plainly_grows(const search *paths, ek_span span) {
    const ek_rows *rows = paths->steps->rows;
    bool rises = false, falls = false;
    for (uint32_t state = span.first; state < span.end; state++) {
        if (paths->lengths[state] == EK_UNBOUNDED) return true;
        EK_EACH_EDGE (edge, rows, state) {
            if (rows->targets[edge] >= span.end) continue;
            if (amount_of(paths, edge) > 0 && rows->targets[edge] == state) return true;
            rises |= amount_of(paths, edge) > 0;
            falls |= amount_of(paths, edge) < 0;
        }
        ek_work_tick(paths->work, ek_row_length(rows, state));
    }
    return rises && !falls;
}

static bool find_longest_paths(search *paths) {
    const ek_markov *markov = paths->steps->markov;
    const ek_rows *rows = paths->steps->rows;
    for (uint32_t target = 0; target < ek_target_count(markov); target++) paths->lengths[target] = UNREACHED;
    paths->lengths[EK_BEGINNING] = paths->sign * paths->steps->start;
    uint32_t passed = 0;
    for (ek_span span = {0, 0}; span.end < rows->count;) {
        span = ek_component_from(&markov->cycles, &passed, span.end);
        bool grows = plainly_grows(paths, span);
        if (!grows && span.end - span.first > 1 && !settle_cycle(paths, span, &grows)) return false;
        for (uint32_t state = span.first; state < span.end; state++) {
            if (grows) paths->lengths[state] = EK_UNBOUNDED;
            EK_EACH_EDGE (edge, rows, state) {
                if (rows->targets[edge] >= span.end) relax(paths, state, edge);
            }
            if (!ek_work_spend(paths->work, ek_row_length(rows, state))) return false;
        }
    }
    return true;
}

bool ek_reward_ranges(ek_work *work, const ek_step_rewards *steps, ek_reward_range **ranges) {
    const ek_markov *markov = steps->markov;
    search paths = {.work = work, .steps = steps};
    if (!EK_ALLOC(work, *ranges, markov->ending_count) || !EK_ALLOC(work, paths.lengths, ek_target_count(markov)))
        return false;
    for (paths.sign = -1; paths.sign <= 1; paths.sign += 2) {
        if (!find_longest_paths(&paths)) return false;
        for (uint32_t ending = 0; ending < markov->ending_count; ending++)
            *(paths.sign < 0 ? &(*ranges)[ending].min : &(*ranges)[ending].max) =
                paths.sign * paths.lengths[ek_ending_target(markov, ending)];
    }
    ek_work_free(work, paths.lengths);
    ek_work_free(work, paths.members);
    return true;
}
