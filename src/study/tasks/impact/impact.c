/* What each option is worth, by restricted play (Jaffe and others, 2012): one side may not take it, or must, and plays
 * as well as it can for all that. The rounds are: a survey of each rule set; again with a trained player if best play
 * proved too dear; the restricted trials; and the reply. */
#include "base/text/text.h"
#include "engine/players/registry.h"
#include "study/scores/score_trial.h"
#include "study/scores/solving.h"
#include "study/tasks/axes.h"
#include "study/tasks/impact/reply.h"
#include "study/tasks/impact/selection.h"
#include "study/tasks/rows.h"

enum { SCORES, SURVEY, CHEAP_SURVEY }; /* trial types */

typedef struct {
    const ek_player *player; /* that plays every side; NULL where the request has a strategy */
    size_t row_count, first_survey;
    size_t *first_trials; /* of each row, once they are asked for */
} impact;

static ek_trial_spec spec_of_row(const ek_plan *plan, size_t row, unsigned type, ek_arena *arena) {
    const impact *self = plan->state;
    ek_trial_spec spec = ek_trial_spec_of(plan->request);
    ek_change *playing = self->player != NULL ? ek_arena_alloc(arena, 1, sizeof *playing) : NULL;
    if (playing != NULL) {
        const char *name =
            ek_strategy_name(plan->request->game,
                             &(ek_strategy){.player = self->player, .setting = self->player->default_setting}, arena);
        *playing = (ek_change){.kind = EK_CHANGE_STRATEGY,
                               .label = "strategy",
                               .name = "strategy",
                               .value = ek_put_text(arena, NULL, NULL, name)};
        spec.changes = playing;
        spec.change_count = 1;
    }
    spec.type = type;
    spec.precision = 0;
    spec.skips_leak_check = row > 0;
    ek_add_combination(plan->request->axes, plan->request->axis_count, row, arena, &spec);
    return spec;
}

static bool ask_surveys(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    impact *self = plan->state;
    bool may_give_way = self->player != NULL && self->player->play == EK_PLAY_OPTIMAL &&
                        plan->request->method != EK_METHOD_EXACT &&
                        ek_strongest_player(plan->request->game, EK_PLAY_SAMPLED) != NULL;
    self->first_survey = plan->trials->count;
    for (size_t row = 0; row < self->row_count; row++) {
        ek_trial_spec spec = spec_of_row(plan, row, may_give_way ? CHEAP_SURVEY : SURVEY, &plan->arena);
        ek_plan_ask(plan, &spec);
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    plan->progress_after = may_give_way ? 0.02 : 0.1;
    return true;
}

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const ek_request *request = plan->request;
    impact *self = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *self);
    if (self == NULL) return ek_fail_memory(error);
    if (!ek_vet_axes(request, budget, error)) return false;
    self->row_count = ek_combination_count(request->axes, request->axis_count);
    if (request->strategy == NULL) self->player = ek_strongest_player(request->game, EK_PLAY_OPTIMAL);
    if (request->strategy == NULL && self->player == NULL)
        return ek_fail(error, EK_NOT_APPLICABLE, "strategy",
                       "This game has hidden information, so no built-in player can play it well. Add a function "
                       "view(state, side), or name one of the script's own strategies.");
    if (request->axis_count > 0) return ask_surveys(plan, budget, error);
    ek_trial trial;
    ek_trial_spec spec = spec_of_row(plan, 0, SURVEY, &plan->arena);
    bool opened = ek_open_trial(request, &spec, &trial, budget, error);
    ek_trial_close(&trial);
    return opened && ask_surveys(plan, budget, error);
}

/* One player for all rows, so that they can be compared. */
static bool best_was_too_dear(const ek_plan *plan) {
    const impact *self = plan->state;
    ek_arena scratch = {0};
    bool too_dear = false, was_cheap_try = ek_plan_spec(plan, self->first_survey, &scratch).type == CHEAP_SURVEY;
    for (size_t row = 0; was_cheap_try && row < self->row_count && !too_dear; row++) {
        ek_error fault;
        too_dear =
            ek_plan_result(plan, self->first_survey + row, &scratch, &fault) == NULL && ek_is_players_limit(&fault);
        ek_arena_free(&scratch);
    }
    ek_arena_free(&scratch);
    return too_dear;
}

static bool refuse_trials(uint64_t trials, const ek_budget *budget, ek_error *error) {
    ek_fail(
        error, EK_BEYOND_LIMIT, "options",
        "Banning and forcing each option for each side takes at least %s trials, and the limit is %s. Narrow it with "
        "tag or options, or vary fewer rules.",
        ek_grouped(trials).text, ek_grouped(budget->limits.rows).text);
    return ek_offer_remedies(budget, 0, error);
}

static bool ask_trials(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    impact *self = plan->state;
    self->first_trials = ek_arena_alloc(&plan->arena, self->row_count, sizeof *self->first_trials);
    if (self->first_trials == NULL) return ek_fail_memory(error);
    ek_error first_fault = {0};
    for (size_t row = 0; row < self->row_count; row++) {
        ek_arena scratch = {0};
        ek_error fault;
        const ek_option_survey *survey = ek_plan_result(plan, self->first_survey + row, &scratch, &fault);
        uint64_t trials = ek_plan_asked(plan) + (survey != NULL ? ek_count_restricted_trials(survey) : 0);
        self->first_trials[row] = plan->trials->count + ek_plan_asked(plan);
        if (survey == NULL && first_fault.code == EK_OK) first_fault = fault;
        if (survey != NULL && trials <= budget->limits.rows)
            ek_ask_restricted_trials(plan, spec_of_row(plan, row, SCORES, &scratch), survey);
        plan->arena.failed |= scratch.failed;
        ek_arena_free(&scratch);
        if (trials > budget->limits.rows) return refuse_trials(trials, budget, error);
        if (!ek_plan_check(plan, budget, error)) return false;
    }
    if (ek_plan_asked(plan) == 0) *error = first_fault;
    return ek_plan_asked(plan) > 0;
}

static bool is_in_some_row(const char *name, const ek_impact_findings *rows, size_t count) {
    for (const ek_impact_findings *row = rows; row < rows + count; row++)
        for (size_t i = 0; row->survey != NULL && i < row->survey->option_count; i++)
            if (name == NULL || ek_names_option(name, &row->survey->options[i])) return true;
    return false;
}

/* One row may lack an option that another has, so a name is judged only once all are known. */
static bool vet_findings(const ek_request *request, const ek_impact_findings *rows, size_t count, ek_error *error) {
    size_t sound = 0;
    while (sound < count && rows[sound].fault.code != EK_OK) sound++;
    if (sound == count) *error = rows[0].fault;
    if (sound == count || request->axis_count == 0) return sound < count;
    EK_EACH (name, request->options)
        if (!is_in_some_row(name->text, rows, count))
            return ek_fail(error, EK_BAD_REQUEST, "options",
                           "No side was offered an option \"%.80s\" under any of these rules. Without vary, this error "
                           "lists the options.",
                           name->text);
    return request->tag == NULL || is_in_some_row(NULL, rows, count) ||
           ek_fail(error, EK_BAD_REQUEST, "tag", "No choice had the tag \"%.80s\" under any of these rules.",
                   request->tag);
}

static bool write_reply(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    const impact *self = plan->state;
    ek_arena *arena = &plan->reply.arena;
    ek_impact_findings *rows = ek_arena_alloc(arena, self->row_count, sizeof *rows);
    if (rows == NULL) return ek_fail_memory(error);
    ek_warnings warnings = {0};
    bool fine = true;
    for (size_t row = 0; fine && row < self->row_count; row++) {
        ek_trial_spec varied = {0};
        ek_add_combination(plan->request->axes, plan->request->axis_count, row, arena, &varied);
        rows[row].changes = ek_put_changes(arena, NULL, NULL, &varied);
        rows[row].survey = ek_plan_result(plan, self->first_survey + row, arena, &rows[row].fault);
        if (rows[row].survey != NULL) ek_read_restricted_trials(plan, self->first_trials[row], &rows[row], &warnings);
        fine = ek_plan_check(plan, budget, error);
    }
    fine = fine && vet_findings(plan->request, rows, self->row_count, error);
    if (fine) ek_write_impact(plan->request, rows, self->row_count, warnings.first, &plan->reply);
    arena->failed |= warnings.arena.failed;
    ek_warnings_free(&warnings);
    return fine;
}

static bool plan_impact(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    impact *self = plan->state;
    if (plan->round == 0) return begin(plan, budget, error);
    if (self->first_trials != NULL) return write_reply(plan, budget, error);
    if (!best_was_too_dear(plan)) return ask_trials(plan, budget, error);
    self->player = ek_strongest_player(plan->request->game, EK_PLAY_SAMPLED);
    return ask_surveys(plan, budget, error);
}

static const ek_planner planner = {
    .plan = plan_impact,
    .trial_types = {[SCORES] = &ek_score_trial, [SURVEY] = &ek_survey_trial, [CHEAP_SURVEY] = &ek_cheap_survey_trial}};

const ek_task_descriptor ek_impact_task = {
    .summary = "Find what each option is worth, by banning it and forcing it",
    .examples = "game=deck-builder tag=buy\ngame.lua options=witch vary.cards.witch.cost=3..6",
    .fields = EK_PLAY_FIELDS | EK_FIELD(GAMES) | EK_FIELD(PRECISION) | EK_FIELD(TAG) | EK_FIELD(OPTIONS) |
              EK_FIELD(DOTTED_KEYS) | EK_FIELD(VARIANTS) | EK_FIELD(VARY) | EK_FIELD(FORMAT),
    .offers_csv = true,
    .planner = &planner,
};
