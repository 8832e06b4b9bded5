#include "engine/graph/reward/closure.h"

/* A prepared system takes some kilobytes however small it is, so smaller cycles are prepared anew for each run. */
enum { LEAST_KEPT_CYCLE = 48, WORD_BITS = 64 };

#define NO_WORDS ((ek_span){UINT32_MAX, 0})

static bool stays(const ek_step_rewards *steps, uint32_t edge) {
    return steps->rows->targets[edge] < steps->rows->count && ek_step_amount(steps, edge) == 0;
}

/* The search starts from an extra node that leads to every state, and which therefore comes first. */
static bool find_components(ek_work *work, const ek_step_rewards *steps, ek_components *components) {
    uint32_t count = steps->rows->count;
    ek_rows staying = {0};
    for (uint32_t state = 0; state < count; state++) {
        if (!ek_rows_open(work, &staying, ek_row_length(steps->rows, state))) return false;
        EK_EACH_EDGE (edge, steps->rows, state) {
            if (stays(steps, edge)) ek_rows_put(&staying, steps->rows->targets[edge], 1);
        }
        ek_rows_close(&staying);
        ek_tick_for_rows(work, steps->rows, state);
    }
    if (!ek_rows_open(work, &staying, count)) return false;
    for (uint32_t state = count; state-- > 0;) ek_rows_put(&staying, state, 1);
    ek_rows_close(&staying);
    if (!ek_components_find(work, &staying, count, components)) return false;
    ek_rows_free(work, &staying);
    return true;
}

static bool copy_rows(ek_closure *closure, const ek_step_rewards *steps, const uint32_t *order) {
    const ek_rows *from = steps->rows;
    for (uint32_t place = 0; place < from->count; place++) closure->places[order[place]] = place;
    for (uint32_t place = 0; place < from->count; place++) {
        if (!ek_rows_open(closure->work, &closure->rows, ek_row_length(from, order[place]))) return false;
        EK_EACH_EDGE (edge, from, order[place]) {
            uint32_t target = stays(steps, edge) ? closure->places[from->targets[edge]] : from->count + edge;
            ek_rows_put(&closure->rows, target, from->chances[edge]);
        }
        ek_rows_close(&closure->rows);
        if (!ek_work_spend(closure->work, ek_row_length(from, order[place]))) return false;
    }
    return true;
}

bool ek_closure_open(ek_work *work, const ek_step_rewards *steps, ek_closure *closure) {
    *closure = (ek_closure){.work = work, .words = NO_WORDS};
    uint32_t count = steps->rows->count;
    ek_components components;
    if (!find_components(work, steps, &components) || !EK_ALLOC(work, closure->places, count) ||
        !copy_rows(closure, steps, components.order + 1) || !EK_ALLOC(work, closure->cycle_of, count) ||
        !EK_ALLOC(work, closure->chances, count) || !EK_ALLOC(work, closure->waiting, count / WORD_BITS + 1))
        return false;
    ek_work_free(work, components.order);
    closure->cycles = components.cycles;
    for (uint32_t cycle = 0; cycle < closure->cycles.count; cycle++) {
        ek_span *span = &closure->cycles.spans[cycle];
        *span = (ek_span){span->first - 1, span->end - 1};
        for (uint32_t place = span->first; place < span->end; place++) closure->cycle_of[place] = cycle + 1;
    }
    closure->systems = (ek_system **)ek_work_alloc(work, closure->cycles.count, sizeof(ek_system *));
    return closure->systems != NULL;
}

static inline void add_at(ek_closure *closure, uint32_t place, double chance) {
    uint32_t word = place / WORD_BITS;
    closure->chances[place] += chance;
    closure->waiting[word] |= UINT64_C(1) << place % WORD_BITS;
    if (word >= closure->words.end) closure->words.end = word + 1;
}

void ek_closure_add(ek_closure *closure, uint32_t state, double chance) {
    uint32_t place = closure->places[state];
    add_at(closure, place, chance);
    if (place / WORD_BITS < closure->words.first) closure->words.first = place / WORD_BITS;
}

/* Turns what has arrived in the cycle into visits. */
static bool solve_cycle(ek_closure *closure, uint32_t cycle) {
    ek_span span = closure->cycles.spans[cycle];
    ek_system *system = closure->systems[cycle];
    if (system == NULL) {
        system = &closure->shared;
        if (span.end - span.first >= LEAST_KEPT_CYCLE) {
            if (!EK_ALLOC(closure->work, system, 1)) return false;
            closure->systems[cycle] = system;
        }
        if (!ek_system_of_component(closure->work, &closure->rows, span, system)) return false;
    }
    return ek_system_forward(closure->work, system, &closure->chances[span.first]);
}

/* Sends on the visits to this place, along the edges that lead to `beyond` or further. */
static inline bool pass_on(ek_closure *closure, uint32_t place, uint32_t beyond) {
    const ek_rows *rows = &closure->rows;
    double visits = closure->chances[place];
    closure->chances[place] = 0;
    closure->waiting[place / WORD_BITS] &= ~(UINT64_C(1) << place % WORD_BITS);
    if (visits == 0) return true;
    if (!EK_RESERVE(closure->work, closure->departures, closure->departure_count + ek_row_length(rows, place)))
        return false;
    EK_EACH_EDGE (edge, rows, place) {
        uint32_t target = rows->targets[edge];
        if (target >= rows->count) {
            closure->departures[closure->departure_count++] =
                (ek_departure){target - rows->count, visits * rows->chances[edge]};
        } else if (target >= beyond) {
            add_at(closure, target, visits * rows->chances[edge]);
        }
    }
    return ek_work_spend(closure->work, ek_row_length(rows, place));
}

static bool follow_component(ek_closure *closure, uint32_t place) {
    const ek_rows *rows = &closure->rows;
    uint32_t cycle = closure->cycle_of[place];
    if (cycle == 0) {
        closure->chances[place] /= ek_chance_to_move_on(rows, place);
        return pass_on(closure, place, place + 1);
    }
    if (!solve_cycle(closure, cycle - 1)) return false;
    ek_span span = closure->cycles.spans[cycle - 1];
    for (uint32_t member = span.first; member < span.end; member++)
        if (!pass_on(closure, member, span.end)) return false;
    return true;
}

bool ek_closure_run(ek_closure *closure) {
    closure->departure_count = 0;
    for (uint32_t word = closure->words.first; word < closure->words.end; word++) {
        while (closure->waiting[word] != 0)
            if (!follow_component(closure, word * WORD_BITS + (uint32_t)__builtin_ctzll(closure->waiting[word])))
                return false;
        if (!ek_work_spend(closure->work, 1)) return false;
    }
    closure->words = NO_WORDS;
    return true;
}

void ek_closure_close(ek_closure *closure) {
    ek_work *work = closure->work;
    for (uint32_t cycle = 0; cycle < closure->cycles.count; cycle++) {
        if (closure->systems[cycle] != NULL) ek_system_free(work, closure->systems[cycle]);
        ek_work_free(work, closure->systems[cycle]);
    }
    ek_system_free(work, &closure->shared);
    ek_rows_free(work, &closure->rows);
    void *blocks[] = {closure->departures,      closure->places,  closure->cycles.spans, closure->cycle_of,
                      (void *)closure->systems, closure->chances, closure->waiting};
    for (size_t i = 0; i < EK_COUNT(blocks); i++) ek_work_free(work, blocks[i]);
}
