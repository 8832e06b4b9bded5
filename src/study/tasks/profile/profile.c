/* Luck, skill and drama. The drama trial comes first and shows who has choices; then exact ladders where the state
 * graph fits; then estimated ones for the sides that are left. */
#include "study/tasks/profile/profile.h"

#include "study/report/words.h"

enum { DRAMA_TRIAL = 0 };

static bool describe(const ek_plan *plan, uint64_t id, ek_arena *arena, ek_trial_spec *spec) {
    spec->type = id == DRAMA_TRIAL ? &ek_drama_trial : &ek_rung_trial;
    spec->precision = 0;
    if (plan->request->games == 0) spec->games = EK_DEFAULT_GAMES;
    if (id == DRAMA_TRIAL) return true;
    const ek_profile *profile = plan->state;
    const ek_game *game = plan->request->game;
    ek_rung rung = ek_rung_of(id);
    ek_change *change = ek_arena_alloc(arena, 1, sizeof *change);
    if (change == NULL || rung.side >= profile->side_count || rung.strategy.kind > EK_OWN ||
        (rung.strategy.kind == EK_OWN && rung.strategy.own >= game->strategy_count))
        return false;
    *change = (ek_change){EK_CHANGE_SIDE_STRATEGY, "strategy", profile->sides[rung.side],
                          ek_put_text(arena, NULL, NULL, ek_strategy_name(game, &rung.strategy, arena))};
    spec->changes = change;
    spec->change_count = 1;
    if (rung.games == 0) return true;
    /* Rungs get streams of their own, since the gain's interval takes them to be independent. */
    spec->method = EK_METHOD_SIMULATION;
    spec->games = rung.games;
    spec->seed = ek_derived_seed(spec->seed, EK_STREAM_RECHECK, id);
    return true;
}

static bool begin(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    ek_profile *profile = plan->state = ek_arena_alloc(&plan->arena, 1, sizeof *profile);
    if (profile == NULL) return ek_fail_memory(error);
    ek_trial trial;
    bool opened = ek_plan_open_trial(plan, DRAMA_TRIAL, &trial, budget, error);
    for (; opened && profile->side_count < trial.setup->side_count; profile->side_count++)
        profile->sides[profile->side_count] = ek_arena_text(&plan->arena, trial.setup->outcomes[profile->side_count]);
    profile->lineup = trial.lineup;
    ek_trial_close(&trial);
    ek_plan_ask(plan, DRAMA_TRIAL);
    plan->progress_after = 0.4;
    return opened;
}

static bool ask_first_ladders(ek_plan *plan, ek_profile *profile, ek_error *error) {
    const ek_value *answer = ek_plan_answer(plan, DRAMA_TRIAL, &plan->arena, error), *survey = ek_get(answer, "survey");
    if (answer == NULL) return false;
    profile->choosers = (unsigned)ek_integer(ek_get(survey, "choosers"), 0) & ((1U << profile->side_count) - 1);
    profile->survey.turns = ek_number(ek_get(survey, "turns"), 0);
    /* An exact ladder knows no cap on turns, so it would not fit games that the request cuts short. */
    const ek_value *drama = ek_get(answer, "drama");
    bool is_cut_short = plan->request->max_turns > 0 && ek_get(drama, "unfinished") != NULL;
    bool tries_exact = plan->request->method == EK_METHOD_EXACT ||
                       (plan->request->method == EK_METHOD_AUTO && ek_get(drama, "playouts") == NULL && !is_cut_short);
    for (size_t side = 0; side < profile->side_count; side++) {
        profile->survey.choices[side] = ek_number(ek_at(ek_get(survey, "choices"), side), 0);
        if (tries_exact && profile->choosers >> side & 1) ek_ask_exact_ladder(plan, side);
    }
    plan->progress_after = tries_exact ? 0.9 : 0.4;
    return true;
}

static bool write_reply(ek_plan *plan, const ek_profile *profile, ek_error *error) {
    ek_arena *arena = &plan->reply_arena;
    ek_value *findings = ek_plan_answer(plan, DRAMA_TRIAL, arena, error);
    if (findings == NULL) return false;
    const char *forced_win = ek_text(ek_get(ek_get(findings, "survey"), "forced_win"), NULL);
    ek_remove(findings, "survey");
    ek_value *skill = ek_put_object(arena, findings, "skill"), *reply = ek_put_object(arena, NULL, NULL);
    for (size_t side = 0; side < profile->side_count; side++)
        if (profile->choosers >> side & 1 && !ek_put_skill(plan, profile, side, skill, error)) return false;
    ek_put_integer(arena, findings, "seed", (int64_t)plan->request->seed);
    ek_put_real(arena, findings, "confidence", plan->request->confidence);
    ek_bytes words = {0};
    ek_add_profile_summary(&words, plan, findings, forced_win);
    ek_put_text(arena, reply, "game", plan->request->game->name);
    ek_put_words(arena, reply, "summary", &words);
    ek_move_members(reply, findings);
    plan->reply = reply;
    return reply != NULL || ek_fail_memory(error);
}

static bool plan_profile(ek_plan *plan, const ek_budget *budget, ek_error *error) {
    ek_profile *profile = plan->state;
    if (plan->round == 0) return begin(plan, budget, error);
    if (plan->round == 1) return ask_first_ladders(plan, profile, error);
    if (plan->round > 2) return write_reply(plan, profile, error);
    for (size_t side = 0; side < profile->side_count && plan->request->method != EK_METHOD_EXACT; side++)
        if (profile->choosers >> side & 1 && !ek_has_exact_ladder(plan, side))
            ek_ask_estimated_ladder(plan, profile, side);
    return true;
}

static const ek_planner planner = {.plan = plan_profile, .describe = describe};

const ek_task_descriptor ek_profile_task = {
    .summary = "Tell luck from skill, and measure the drama",
    .examples = "game.lua\nrequest.json seed=1",
    .fields = EK_PLAY_FIELDS | EK_FIELD(GAMES),
    .planner = &planner,
};
