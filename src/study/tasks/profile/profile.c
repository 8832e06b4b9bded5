/* Luck, skill and drama. The drama trial comes first and shows who has choices; then exact ladders where the state
 * graph fits; then estimated ones for the sides that are left. */
#include "study/tasks/profile/rung_trial.h"
#include "study/tasks/profile/summary.h"
#include "study/words.h"

typedef struct {
    ek_lineup lineup;
    const ek_drama *drama;
    ek_ladder ladders[EK_MAX_SIDES]; /* of the sides that have choices */
    size_t ladder_count, ladders_done;
} profile_state;

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    profile_state *profile = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *profile);
    if (profile == NULL) return ek_fail_memory(error);
    ek_trial_spec spec = ek_trial_spec_of(plan->request);
    spec.type = EK_DRAMA_TRIAL;
    spec.precision = 0;
    if (plan->request->games == 0) spec.games = EK_DEFAULT_GAMES;
    ek_trial trial;
    bool opened = ek_open_trial(plan->request, &spec, &trial, budget, error);
    memcpy(profile->lineup.sides, trial.lineup.sides, sizeof trial.lineup.sides);
    profile->lineup.objective = trial.lineup.objective;
    if (trial.lineup.objective.measure != NULL)
        profile->lineup.objective.measure = ek_arena_format(&plan->arena, "%s", trial.lineup.objective.measure);
    ek_trial_close(&trial);
    ek_plan_ask(plan, &spec);
    plan->progress_after = 0.4;
    return opened;
}

static bool ask_exact_ladders(ek_plan *plan, profile_state *profile, ek_error *error) {
    const ek_request *request = plan->request;
    const ek_drama *drama = profile->drama = ek_plan_result(plan, 0, &plan->arena, error);
    if (drama == NULL) return false;
    /* An exact ladder knows no cap on turns, so it would not fit games that the request cuts short. */
    bool is_cut_short = request->max_turns > 0 && drama->unfinished > 0;
    bool tries_exact = request->method == EK_METHOD_EXACT ||
                       (request->method == EK_METHOD_AUTO && drama->playouts == 0 && !is_cut_short);
    for (size_t side = 0; side < drama->conditions.side_count; side++) {
        if ((drama->choosers >> side & 1) == 0) continue;
        ek_ladder *ladder = &profile->ladders[profile->ladder_count++];
        *ladder = (ek_ladder){
            .side = side, .side_name = drama->conditions.sides[side].name, .objective = profile->lineup.objective};
        if (tries_exact) ek_ask_exact_ladder(plan, ladder);
    }
    plan->progress_after = tries_exact ? 0.9 : 0.4;
    return true;
}

/* The first goes ahead by a round, so that the others find its trained player ready. */
static bool ask_estimated_ladders(ek_plan *plan, profile_state *profile, bool only_one) {
    for (; profile->ladders_done < profile->ladder_count && plan->request->method != EK_METHOD_EXACT;
         profile->ladders_done++) {
        ek_ladder *ladder = &profile->ladders[profile->ladders_done];
        if (only_one && ek_plan_asked(plan) > 0) break;
        if (!ek_exact_ladder_stands(plan, ladder))
            ek_ask_estimated_ladder(plan, ladder, &profile->drama->survey, &profile->lineup, profile->ladder_count);
    }
    if (only_one) plan->progress_after = 0.95;
    return true;
}

static void put_profile(ek_plan *plan, const profile_state *profile, const ek_skill *skills,
                        const ek_warnings *warnings) {
    const ek_request *request = plan->request;
    ek_arena *arena = &plan->reply.arena;
    ek_value *document = plan->reply.document = ek_put_object(arena, NULL, NULL);
    ek_bytes summary = {0};
    ek_add_profile_summary(&summary, request, profile->drama, skills, profile->ladder_count);
    ek_put_text(arena, document, "game", request->game->name);
    ek_put_words(arena, document, "summary", &summary);
    ek_put_drama(arena, document, profile->drama);
    ek_value *by_side = ek_put_object(arena, document, "skill");
    for (size_t i = 0; i < profile->ladder_count; i++) ek_put_skill(arena, by_side, &skills[i]);
    ek_put_integer(arena, document, "seed", (int64_t)request->seed);
    ek_put_real(arena, document, "confidence", request->confidence);
    ek_put_reply_warnings(arena, document, request, warnings->first);
}

static bool write_reply(ek_plan *plan, const profile_state *profile, ek_error *error) {
    ek_skill *skills = ek_arena_alloc(&plan->arena, profile->ladder_count, sizeof *skills);
    if (skills == NULL) return ek_fail_memory(error);
    ek_warnings warnings = {0};
    ek_gather_warnings(&warnings, profile->drama->warnings);
    bool read = true;
    for (size_t i = 0; read && i < profile->ladder_count; i++)
        read = ek_read_skill(plan, &profile->ladders[i], &skills[i], &warnings, error);
    if (read) put_profile(plan, profile, skills, &warnings);
    ek_warnings_free(&warnings);
    return read;
}

static bool plan_profile(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    switch (plan->round) {
    case 0: return begin(plan, budget, error);
    case 1: return ask_exact_ladders(plan, plan->state, error);
    case 2: return ask_estimated_ladders(plan, plan->state, true);
    case 3: return ask_estimated_ladders(plan, plan->state, false);
    default: return write_reply(plan, plan->state, error);
    }
}

static const ek_planner planner = {plan_profile,
                                   {[EK_DRAMA_TRIAL] = &ek_drama_trial, [EK_RUNG_TRIAL] = &ek_rung_trial}};

const ek_task_descriptor ek_profile_task = {
    .summary = "Tell luck from skill, and measure the drama",
    .examples = "game.lua\nrequest.json seed=1",
    .fields = EK_PLAY_FIELDS | EK_FIELD(GAMES),
    .planner = &planner,
};
