/* Every strategy against every other, from every seat and with the same dice. With three or more sides, one plays
 * against a table of the other. By default the strongest player is best play if a first round shows that to be cheap.
 */
#include <string.h>

#include "study/scores/contrast.h"
#include "study/scores/score_trial.h"
#include "study/scores/solving.h"
#include "study/tasks/plan.h"
#include "study/tasks/tournament/entrants.h"
#include "study/tasks/tournament/reply.h"
#include "study/words.h"

enum { SCORES, CHEAP_SCORES }; /* trial types */

typedef struct {
    ek_entrants entrants;
    size_t side_count;
    const char *sides[EK_MAX_SIDES]; /* NULL for one that takes no strategy */
    const ek_value *rules;
    const char *restrictions, *measure;
    size_t *trials; /* by seating */
    bool has_asked_all;
} schedule;

/* `a` has the seat, and `b` all the others. With two sides, `a` in the second seat is `b` in the first. */
static size_t *trial_of(const schedule *self, size_t a, size_t b, size_t seat) {
    bool swapped = self->side_count == 2 && seat == 1;
    return &self->trials[((swapped ? b : a) * self->entrants.count + (swapped ? a : b)) * self->side_count +
                         (swapped ? 0 : seat)];
}

static size_t count_cells(const schedule *self) {
    return self->entrants.count * (self->entrants.count - 1) / (self->side_count == 2 ? 2 : 1);
}

static size_t ask_seating(ek_plan *plan, size_t a, size_t b, size_t seat, unsigned type) {
    const schedule *self = plan->state;
    ek_arena scratch = {0};
    ek_value *by_side = ek_put_object(&scratch, NULL, NULL);
    for (size_t side = 0; side < self->side_count; side++)
        if (self->sides[side] != NULL)
            ek_put_text(&scratch, by_side, self->sides[side], self->entrants.names[side == seat ? a : b]);
    bool is_slow = false;
    for (size_t i = 0; i < self->entrants.count; i++)
        is_slow |= ek_player_of(&self->entrants.strategies[i])->stand_in != NULL;
    ek_trial_spec spec = ek_trial_spec_of(plan->request);
    spec.type = type;
    spec.changes = &(ek_change){.kind = EK_CHANGE_STRATEGY, .label = "strategy", .name = "strategy", .value = by_side};
    spec.change_count = 1;
    spec.precision = 0;
    spec.games = ek_score_games(plan->request, 1, count_cells(self), is_slow);
    spec.skips_leak_check = a > 0 && b > 0; /* each strategy meets the first from every seat */
    plan->arena.failed |= scratch.failed;
    size_t index = scratch.failed ? 0 : ek_plan_ask(plan, &spec);
    ek_arena_free(&scratch);
    return index;
}

/* Those in which the last entrant plays, or those in which it does not. */
static bool ask_seatings(ek_plan *plan, bool with_last, unsigned type, const ek_budget *budget, ek_error *error) {
    const schedule *self = plan->state;
    size_t count = self->entrants.count, seats = self->side_count == 2 ? 1 : self->side_count;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++) {
            if (a == b || (a == count - 1 || b == count - 1) != with_last) continue;
            for (size_t seat = 0; seat < seats; seat++)
                *trial_of(self, a, b, seat) = ask_seating(plan, a, b, seat, type);
        }
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    return true;
}

static bool learn_sides(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    schedule *self = plan->state;
    ek_trial trial;
    ek_trial_spec spec = ek_trial_spec_of(plan->request);
    bool opened = ek_open_trial(plan->request, &spec, &trial, budget, error);
    if (opened) {
        ek_bytes words = {0};
        ek_restrictions_describe(trial.setup, trial.lineup.restrictions, &words);
        self->restrictions = ek_keep_words(&plan->arena, &words);
        if (trial.lineup.objective.measure != NULL)
            self->measure = ek_arena_text(&plan->arena, trial.lineup.objective.measure);
        self->rules = ek_put_copy(&plan->reply.arena, NULL, NULL, trial.setup->rules);
        self->side_count = trial.setup->side_count;
        for (size_t side = 0; side < self->side_count; side++)
            if (trial.setup->choosers >> side & 1)
                self->sides[side] = ek_arena_text(&plan->arena, trial.setup->outcomes[side]);
    }
    ek_trial_close(&trial);
    if (!opened || self->side_count > 1) return opened;
    return ek_fail(error, EK_NOT_APPLICABLE, "game",
                   "This game has one side, so its strategies cannot play each other. To compare them, sweep with "
                   "vary.strategy.");
}

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    schedule *self = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *self);
    if (self == NULL) return ek_fail_memory(error);
    if (!learn_sides(plan, budget, error) ||
        !ek_list_entrants(plan->request, &plan->reply.arena, &self->entrants, error))
        return false;
    self->trials = ek_arena_alloc(&plan->arena, self->entrants.count * self->entrants.count * self->side_count,
                                  sizeof *self->trials);
    if (self->trials == NULL) return ek_fail_memory(error);
    if (self->entrants.has_default_optimum) {
        plan->progress_after = 0.2;
        return ask_seatings(plan, true, CHEAP_SCORES, budget, error);
    }
    self->has_asked_all = true;
    return ask_seatings(plan, false, SCORES, budget, error) && ask_seatings(plan, true, SCORES, budget, error);
}

static bool optimum_was_too_dear(const ek_plan *plan) {
    bool too_dear = false;
    for (size_t index = 0; index < plan->trials->count && !too_dear; index++) {
        ek_arena scratch = {0};
        ek_error fault;
        too_dear = ek_plan_result(plan, index, &scratch, &fault) == NULL && ek_is_players_limit(&fault);
        ek_arena_free(&scratch);
    }
    return too_dear;
}

static bool ask_the_rest(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    schedule *self = plan->state;
    self->has_asked_all = true;
    if (optimum_was_too_dear(plan) && !(ek_replace_optimum(plan->request, &plan->reply.arena, &self->entrants, error) &&
                                        ask_seatings(plan, true, SCORES, budget, error)))
        return false;
    return ask_seatings(plan, false, SCORES, budget, error);
}

typedef struct {
    ek_tournament *tournament;
    ek_contrast *cells; /* by row and then column */
    ek_training_luck luck;
    ek_warnings warnings;
} results;

static bool read_cell(const ek_plan *plan, size_t a, size_t b, results *found, ek_error *error) {
    const schedule *self = plan->state;
    ek_contrast *cell = &found->cells[a * self->entrants.count + b];
    for (size_t seat = 0; seat < self->side_count; seat++) {
        ek_arena scratch = {0};
        const ek_scores *scores = ek_plan_result(plan, *trial_of(self, a, b, seat), &scratch, error);
        ek_contrast_add(cell, 1 / (double)self->side_count, scores, seat);
        if (scores != NULL) ek_gather_warnings(&found->warnings, scores->warnings);
        if (scores != NULL) found->tournament->has_equilibrium |= scores->is_equilibrium;
        ek_arena_free(&scratch);
        if (!cell->is_unknown) continue;
        if (self->side_count > 2 && error->code == EK_BAD_REQUEST && strcmp(error->field, "strategy") == 0)
            return ek_fail(error, EK_BAD_REQUEST, "strategies",
                           "With three or more sides each strategy also fills a whole table, which best and worst "
                           "cannot do. List learned instead, or solve with best for one side.");
        ek_error_append(error, " (In the games of %s against %s.)", self->entrants.names[a], self->entrants.names[b]);
        return false;
    }
    if (cell->games > 0) found->tournament->games = cell->games;
    found->tournament->has_training |= cell->replicas > 1;
    if (self->side_count > 2 || a < b) ek_training_luck_add(&found->luck, cell);
    return true;
}

static bool fill_matrix(const ek_plan *plan, results *found, ek_error *error) {
    const schedule *self = plan->state;
    ek_standings *standings = &found->tournament->standings;
    size_t count = standings->count = self->entrants.count;
    standings->side_count = self->side_count;
    for (size_t cell = 0; cell < count * count; cell++)
        if (cell / count != cell % count && !read_cell(plan, cell / count, cell % count, found, error)) return false;
    for (size_t cell = 0; cell < count * count; cell++) {
        ek_estimate share =
            ek_contrast_estimate(&found->cells[cell], &found->luck, count_cells(self), plan->request->confidence);
        /* Against itself, from every seat in turn, any strategy gets an even share. */
        if (cell / count == cell % count) share = ek_exactly(1 / (double)self->side_count);
        standings->matrix[cell / count][cell % count] =
            (ek_estimate){fmin(share.value, 1), fmax(share.low, 0), fmin(share.high, 1)};
    }
    return true;
}

static bool write_reply(ek_plan *plan, ek_error *error) {
    const schedule *self = plan->state;
    ek_arena *arena = &plan->reply.arena;
    size_t count = self->entrants.count;
    results found = {.tournament = ek_arena_alloc(arena, 1, sizeof *found.tournament),
                     .cells = ek_arena_alloc(&plan->arena, count * count, sizeof *found.cells)};
    if (found.tournament == NULL || found.cells == NULL) return ek_fail_memory(error);
    bool filled = fill_matrix(plan, &found, error);
    if (filled) {
        for (size_t i = 0; i < count; i++) found.tournament->names[i] = ek_arena_text(arena, self->entrants.names[i]);
        found.tournament->rules = self->rules;
        found.tournament->restrictions = self->restrictions;
        found.tournament->measure = self->measure;
        ek_work_out_standings(&found.tournament->standings);
        ek_write_tournament(plan->request, found.tournament, found.warnings.first, &plan->reply);
    }
    arena->failed |= found.warnings.arena.failed;
    ek_warnings_free(&found.warnings);
    return filled;
}

static bool plan_tournament(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    if (plan->round == 0) return begin(plan, budget, error);
    if (!((const schedule *)plan->state)->has_asked_all && !ask_the_rest(plan, budget, error)) return false;
    return ek_plan_asked(plan) > 0 || write_reply(plan, error);
}

static const ek_planner planner = {
    .plan = plan_tournament,
    .trial_types = {[SCORES] = &ek_win_share_trial, [CHEAP_SCORES] = &ek_cheap_win_share_trial}};

const ek_task_descriptor ek_tournament_task = {
    .summary = "Play every strategy against every other",
    .examples = "game=pig preset=short\ngame.lua strategies=random,greedy,learned",
    .fields = EK_GAME_FIELDS | EK_FIELD(STRATEGIES) | EK_FIELD(BAN) | EK_FIELD(METHOD) | EK_FIELD(GAMES) |
              EK_FIELD(PRECISION) | EK_FIELD(SEED) | EK_FIELD(CONFIDENCE) | EK_FIELD(MAX_TURNS) | EK_FIELD(FORMAT),
    .offers_csv = true,
    .planner = &planner,
};
