#include "engine/graph/solve/linear_system.h"

#include <string.h>

#include "base/text/text.h"

/* Sweeps are done when this little is left. Nothing rests on it but accuracy: the error bound is checked afterwards. */
#define NEGLIGIBLE 1e-18

enum {
    SMALL_COMPONENT_LINKS = 4000,
    FIRST_JOINS = 1000000, /* what elimination may spend on a small component before any sweep */
    FIRST_SWEEPS = 128,
    LAST_SWEEPS = 1 << 13, /* after which sweeping goes on only if its end is in sight */
    FARTHEST_SIGHT = 64,   /* as a multiple of the sweeps so far */
    FEW_SWEEPS = 1024,     /* too few to be worth trying to save */
};

bool ek_fail_tangled(uint32_t states, ek_error *error) {
    return ek_fail(error, EK_BEYOND_LIMIT, NULL,
                   "Play circles for so long among %s states that no answer can be proven within 1e-9, the limit on "
                   "the error of an exact solve.",
                   ek_grouped(states).text);
}

bool ek_system_start(ek_work *work, ek_system *system, uint32_t count, size_t edges) {
    system->links.count = system->links.edge_count = 0;
    return EK_RESERVE(work, system->links.starts, count + 2) && ek_rows_open(work, &system->links, edges) &&
           EK_RESERVE(work, system->exits, count) && EK_RESERVE(work, system->stays, count) &&
           EK_RESERVE(work, system->scratch, count);
}

void ek_system_close_node(ek_system *system, double exit) {
    uint32_t node = system->links.count;
    ek_rows_close(&system->links);
    double elsewhere = system->exits[node] = exit;
    EK_EACH_EDGE (edge, &system->links, node) elsewhere += system->links.chances[edge];
    system->stays[node] = 1 / elsewhere;
}

/* `yields` may be NULL for none. */
static bool sweep_backward(ek_work *work, const ek_system *system, const double *yields, double *values) {
    const ek_rows *links = &system->links;
    for (uint32_t node = links->count; node-- > 0;) {
        double sum = yields != NULL ? yields[node] : 0;
        EK_EACH_EDGE (edge, links, node) sum += links->chances[edge] * values[links->targets[edge]];
        values[node] = sum * system->stays[node];
        ek_tick_for_rows(work, links, node);
    }
    return ek_work_spend(work, links->edge_count + links->count);
}

static bool sweep_forward(ek_work *work, const ek_system *system, double *waiting, double *visits) {
    const ek_rows *links = &system->links;
    for (uint32_t node = 0; node < links->count; node++) {
        double more = waiting[node] * system->stays[node];
        waiting[node] = 0;
        visits[node] += more;
        EK_EACH_EDGE (edge, links, node) waiting[links->targets[edge]] += more * links->chances[edge];
        ek_tick_for_rows(work, links, node);
    }
    return ek_work_spend(work, links->edge_count + links->count);
}

/* `scratch` holds each node's chance of being still inside after the sweeps so far; `inside` gets the highest. */
static bool sweep_until(ek_work *work, ek_system *system, uint32_t sweeps, double *inside) {
    while (*inside > NEGLIGIBLE && system->sweeps < sweeps) {
        for (int i = 0; i < 4; i++, system->sweeps++)
            if (!sweep_backward(work, system, NULL, system->scratch)) return false;
        *inside = 0;
        for (uint32_t node = 0; node < system->links.count; node++)
            if (system->scratch[node] > *inside) *inside = system->scratch[node];
    }
    return true;
}

/* Where it finishes, it becomes the method. */
static bool eliminate(ek_work *work, ek_system *system, uint64_t allowance) {
    ek_elimination *elimination = &system->elimination;
    if (system->beyond_elimination) return true;
    if (elimination->count == 0 && !ek_elimination_start(work, elimination, &system->links, system->exits))
        return false;
    if (!ek_elimination_continue(work, elimination, allowance)) return false;
    if (ek_elimination_done(elimination)) {
        system->sweeps = 0;
    } else if (elimination->room_used > EK_ELIMINATION_ROOM) {
        system->beyond_elimination = true;
        ek_elimination_free(work, elimination);
    }
    return true;
}

/* How many times the sweeps so far it will take, if they go on as they have. */
static uint32_t sweeps_in_sight(double inside) {
    uint32_t times = 1;
    for (double left = inside; left > NEGLIGIBLE && times < FARTHEST_SIGHT; times++) left *= inside;
    return times;
}

bool ek_system_prepare(ek_work *work, ek_system *system) {
    uint64_t links = system->links.edge_count;
    system->elimination.count = system->sweeps = 0;
    system->beyond_elimination = links > EK_ELIMINATION_ROOM / 4;
    if (links <= SMALL_COMPONENT_LINKS) {
        if (!eliminate(work, system, FIRST_JOINS)) return false;
        if (ek_elimination_done(&system->elimination)) return true;
    }
    double inside = 1;
    for (uint32_t node = 0; node < system->links.count; node++) system->scratch[node] = 1;
    for (uint32_t sweeps = FIRST_SWEEPS;; sweeps *= 2) {
        if (!sweep_until(work, system, sweeps, &inside)) return false;
        if (inside <= NEGLIGIBLE) return true;
        uint64_t times = sweeps_in_sight(inside), expected = times * sweeps;
        bool hopeless = sweeps >= LAST_SWEEPS && times == FARTHEST_SIGHT;
        /* A join costs a little more than a swept link, but every solve would repeat the sweeps. */
        if (expected > FEW_SWEEPS && !eliminate(work, system, hopeless ? UINT64_MAX : expected * links)) return false;
        if (system->sweeps == 0) return true;
        if (hopeless) return ek_fail_tangled(system->links.count, work->error);
    }
}

bool ek_system_of_component(ek_work *work, const ek_rows *rows, ek_span span, ek_system *system) {
    if (!ek_system_start(work, system, span.end - span.first, rows->starts[span.end] - rows->starts[span.first]))
        return false;
    for (uint32_t state = span.first; state < span.end; state++) {
        ek_wide exit = {0, 0};
        EK_EACH_EDGE (edge, rows, state) {
            uint32_t target = rows->targets[edge];
            if (target >= span.end) {
                ek_wide_accumulate(&exit, rows->chances[edge]);
            } else if (target != state) {
                ek_rows_put(&system->links, target - span.first, rows->chances[edge]);
            }
        }
        ek_system_close_node(system, exit.high + exit.low);
        ek_work_tick(work, ek_row_length(rows, state));
    }
    return ek_system_prepare(work, system);
}

/* Moves `vector` to `scratch` and leaves zeros. */
static void set_aside(ek_system *system, double *vector) {
    memcpy(system->scratch, vector, system->links.count * sizeof *vector);
    memset(vector, 0, system->links.count * sizeof *vector);
}

bool ek_system_forward(ek_work *work, ek_system *system, double *vector) {
    if (system->sweeps == 0) {
        ek_elimination_forward(work, &system->elimination, vector);
        return ek_work_spend(work, system->elimination.source_count);
    }
    set_aside(system, vector);
    for (uint32_t sweep = 0; sweep < system->sweeps; sweep++)
        if (!sweep_forward(work, system, system->scratch, vector)) return false;
    return true;
}

bool ek_system_backward(ek_work *work, ek_system *system, double *vector) {
    if (system->sweeps == 0) {
        ek_elimination_backward(work, &system->elimination, vector);
        return ek_work_spend(work, system->elimination.source_count);
    }
    set_aside(system, vector);
    for (uint32_t sweep = 0; sweep < system->sweeps; sweep++)
        if (!sweep_backward(work, system, system->scratch, vector)) return false;
    return true;
}

void ek_system_free(ek_work *work, ek_system *system) {
    ek_rows_free(work, &system->links);
    ek_work_free(work, system->exits);
    ek_work_free(work, system->stays);
    ek_work_free(work, system->scratch);
    ek_elimination_free(work, &system->elimination);
    *system = (ek_system){0};
}
