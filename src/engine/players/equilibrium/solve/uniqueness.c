/* Each leaf gets an arbitrary bonus. If one seat is paid a trifle of that, and then charged it, the subgame's solutions
 * go to the two ends of that seat's optimal plans. Where both ends earn the same bonus, so does all between them, and
 * since the bonuses are arbitrary, each leaf must then have the same chance under all those plans. */
#include "engine/players/equilibrium/solve/uniqueness.h"

#include <math.h>

#include "engine/players/equilibrium/solve/simplex.h"
#include "engine/players/equilibrium/solve/subgame_solver.h"

#define TRIFLE 1e-4 /* of the payoffs' scale; above the errors in `values`, so those hide no tie */
#define SAME_BONUS 1e-7

enum { ROOM = EQ_MAX_MATRIX + 1 };

typedef struct {
    eq_subgame_solver solver;
    eq_valuation valuation;
    double plans[EQ_SEATS][ROOM]; /* those found, in the subgame in hand */
    uint32_t *queue, queued;
    bool *seen;
} checking;

static bool bonus_at_end(checking *check, uint32_t subgame, size_t seat, const double *bonuses, double sign,
                         double *earned) {
    eq_form *form = &check->solver.form;
    if (!eq_form_load(form, subgame, &check->valuation) ||
        !EK_RESERVE(form->work, form->entries, form->entry_count + ROOM)) {
        return false;
    }
    double policies[EQ_SEATS][ROOM], guarantees[EQ_SEATS];
    form->seats[0].policy = policies[0];
    form->seats[1].policy = policies[1];
    if (form->scale == 0) form->scale = 1;
    for (uint32_t sequence = 0; sequence < form->seats[seat].sequence_count; sequence++) {
        eq_entry *entry = &form->entries[form->entry_count++];
        *entry = (eq_entry){.payoff = sign * TRIFLE * form->scale * bonuses[sequence]};
        entry->sequences[seat] = sequence;
    }
    bool solved = eq_run_double_oracle(check->solver.oracle, form, guarantees);
    if (solved) eq_plan(&form->seats[seat], policies[seat], form->plan);
    form->seats[0].policy = form->seats[1].policy = NULL;
    if (!solved) return false;
    *earned = -guarantees[1] - guarantees[0] < SAME_BONUS * TRIFLE * form->scale ? 0 : NAN;
    for (uint32_t sequence = 0; sequence < form->seats[seat].sequence_count; sequence++) {
        *earned += form->plan[sequence] * bonuses[sequence];
    }
    return true;
}

static bool check_seat(checking *check, uint32_t subgame, size_t seat, bool *unique) {
    ek_random random = ek_random_stream(0, EK_STREAM_PLAYOUT, subgame);
    double bonuses[ROOM] = {0}, most, least;
    for (eq_leaves leaf = eq_leaves_of(check->solver.form.game, subgame); leaf.at < leaf.end; leaf.at++) {
        double bonus = (double)(ek_random_next(&random) >> 11) * 0x1p-53;
        bonuses[leaf.at->sequences[seat]] +=
            bonus * leaf.at->chance * check->plans[1 - seat][leaf.at->sequences[1 - seat]];
    }
    if (!bonus_at_end(check, subgame, seat, bonuses, 1, &most) ||
        !bonus_at_end(check, subgame, seat, bonuses, -1, &least)) {
        return false;
    }
    *unique = fabs(most - least) <= SAME_BONUS;
    return true;
}

static void queue_successors(checking *check, uint32_t subgame) {
    for (eq_leaves leaf = eq_leaves_of(check->solver.form.game, subgame); leaf.at < leaf.end; leaf.at++) {
        uint32_t next = eq_result_at(check->solver.form.game, leaf.at->result)->next;
        if (next == EQ_NONE || check->seen[next]) continue;
        if (check->plans[0][leaf.at->sequences[0]] == 0 || check->plans[1][leaf.at->sequences[1]] == 0) continue;
        check->seen[next] = true;
        check->queue[check->queued++] = next;
    }
}

static bool check_subgame(checking *check, uint32_t subgame, bool *unique) {
    eq_form *form = &check->solver.form;
    if (!eq_form_select(form, subgame)) return false;
    *unique = eq_is_small(form);
    if (!*unique) return true;
    for (size_t seat = 0; seat < EQ_SEATS; seat++)
        eq_plan(&form->seats[seat], form->seats[seat].policy, check->plans[seat]);
    queue_successors(check, subgame);
    for (size_t seat = 0; *unique && seat < EQ_SEATS; seat++) {
        if (form->seats[seat].infoset_count > 0 && !check_seat(check, subgame, seat, unique)) return false;
    }
    return true;
}

bool eq_check_uniqueness(ek_work *work, const eq_subgames *game, const double *values, bool *unique) {
    checking check = {.valuation = {.values = values}, .queued = 1};
    if (!eq_subgame_solver_open(&check.solver, work, game) || !EK_ALLOC(work, check.queue, game->count) ||
        !EK_ALLOC(work, check.seen, game->count)) {
        return false;
    }
    *unique = true;
    for (uint32_t i = 0; *unique && i < check.queued; i++) {
        if (!check_subgame(&check, check.queue[i], unique)) return false;
    }
    ek_work_free(work, check.queue);
    ek_work_free(work, check.seen);
    eq_subgame_solver_close(&check.solver);
    return true;
}

/* Subgames are numbered as they were found, so a path to each has been met before its own leaves are. */
bool eq_check_lengths(ek_work *work, const eq_subgames *game, bool *same) {
    uint32_t *starts; /* by subgame, and last for the end: the turns before it, plus one */
    if (!EK_ALLOC(work, starts, (size_t)game->count + 1)) return false;
    starts[0] = 1;
    *same = true;
    for (uint32_t subgame = 0; *same && subgame < game->count; subgame++) {
        for (eq_leaves leaf = eq_leaves_of(game, subgame); leaf.at < leaf.end; leaf.at++) {
            const eq_result *result = eq_result_at(game, leaf.at->result);
            uint32_t *start = &starts[result->next != EQ_NONE ? result->next : game->count];
            if (*start == 0) *start = starts[subgame] + result->turns;
            *same &= starts[subgame] != 0 && *start == starts[subgame] + result->turns;
        }
    }
    ek_work_free(work, starts);
    return true;
}
