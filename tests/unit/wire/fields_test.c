/* What each field takes, and on which routes. */
#include <string.h>

#include "unit/wire/decoding.h"

WIRE_SUITE(fields);

Test(fields, a_number_out_of_range_is_never_clamped) {
    const char *wrong[] = {"games=0",       "games=1.5",      "games=-1",         "games=1000000000001",
                           "games=",        "games=0x10",     "games=inf",        "games=1e",
                           "games=1+000",   "games=true",     "seed=-1",          "seed=9007199254740992",
                           "seed=1e300",    "confidence=1",   "confidence=0",     "confidence=95",
                           "precision=0",   "precision=9e-7", "tolerance=-1",     "tolerance=nan",
                           "tolerance=1.1", "max_turns=0",    "max_turns=1000001"};
    for (size_t i = 0; i < EK_COUNT(wrong); i++)
        expect_error(EK_TASK_SIMULATE, query(wrong[i]), ek_arena_text_n(&test_arena, wrong[i], strcspn(wrong[i], "=")),
                     "must be a");
    expect_error(EK_TASK_SIMULATE, body("{'games': true}"), "games", "from 1 to 1,000,000,000,000, not true");
    expect_error(EK_TASK_SIMULATE, body("{'games': [5]}"), "games", "not a list");
}

Test(fields, the_ends_of_each_range_are_taken) {
    const ek_request *request =
        accepted(EK_TASK_SIMULATE, query("games=1e12&seed=0&precision=1e-6&max_turns=1e6"))->request;
    cr_expect(request->games == EK_MAX_GAMES && request->seed == 0 && request->max_turns == EK_MAX_TURNS);
}

Test(fields, a_separator_in_a_number_is_ambiguous) {
    expect_error(EK_TASK_SIMULATE, body("{'games': '1,000'}"), "games", "ambiguous");
    expect_error(EK_TASK_SIMULATE, query("games=1.000"), "games", "ambiguous");
    expect_error(EK_TASK_SIMULATE, query("games=2,500"), "games", "ambiguous");
    expect_error(EK_TASK_SIMULATE, query("confidence=0,95"), "confidence", "ambiguous");
    expect_error(EK_TASK_SIMULATE, query("fish_start=1,000"), "rules.fish_start", "ambiguous");
    expect_error(EK_TASK_SWEEP, scripted(query("vary.goal=1,000")), "vary.goal", "ambiguous");
}

Test(fields, a_seed_is_fresh_unless_given) {
    uint64_t first = accepted(EK_TASK_SIMULATE, body("{}"))->request->seed;
    cr_expect(first < UINT64_C(1) << 53 && first != accepted(EK_TASK_SIMULATE, body("{}"))->request->seed);
}

Test(fields, a_misspelt_name_gets_a_suggestion) {
    expect_error(EK_TASK_SIMULATE, query("gmaes=5"), "gmaes", "Did you mean \"games\"?");
    expect_error(EK_TASK_SIMULATE, query("bord_length=5"), "bord_length", "Did you mean \"board_length\"?");
    expect_error(EK_TASK_SIMULATE, query("rules.fisher=5"), "rules.fisher", "Did you mean \"fishers\"?");
    expect_error(EK_TASK_SIMULATE, query("preset=bax"), "preset", "Did you mean \"box\"?");
    expect_error(EK_TASK_SIMULATE, query("method=exact"), "method", "use solve");
    cr_expect_eq(accepted(EK_TASK_SIMULATE, query("method=simulation"))->request->method, EK_METHOD_SIMULATION);
    expect_error(EK_TASK_SOLVE, query("method=exakt"), "method", "Did you mean \"exact\"?");
    expect_error(EK_TASK_SIMULATE, body("{'unheard_of': null}"), "unheard_of", "neither a field");
}

Test(fields, a_rule_of_another_game_points_to_that_game) {
    expect_error(EK_TASK_SIMULATE, query("full_board=draw"), "full_board", "add game=five-colours");
}

Test(fields, a_field_of_another_route_points_to_that_route) {
    expect_error(EK_TASK_SIMULATE, query("vary.tie=fish"), "vary", "use sweep, tune or impact.");
    expect_error(EK_TASK_REPLAY, query("require.edge.max=1"), "require", "use simulate, solve, sweep or tune.");
    expect_error(EK_TASK_SWEEP, query("top=1"), "top", "use tune.");
    expect_error(EK_TASK_SIMULATE, query("format=csv"), "format", "sweep, tune, impact and tournament");
}

Test(fields, sampling_fields_that_do_not_apply_are_checked_and_listed) {
    const char *all = "strategy=best&games=5&precision=0.1&seed=1&confidence=0.9&max_turns=9&tolerance=0.1&format=json";
    expect_json(accepted(EK_TASK_SIMULATE, query(all))->request->unused, "null");
    expect_json(accepted(EK_TASK_SOLVE, query(all))->request->unused,
                "['games','precision','seed','confidence','max_turns']");
    expect_json(accepted(EK_TASK_SOLVE, query("games=5&method=auto"))->request->unused, "null");
    expect_json(accepted(EK_TASK_REPLAY, query(all))->request->unused, "['games','precision','tolerance']");
    cr_expect_eq(accepted(EK_TASK_SYMMETRY, query(all))->request->unused->count, 7);
    expect_error(EK_TASK_SOLVE, query("games=0"), "games", "must be");
}

Test(fields, a_game_and_a_script_exclude_each_other) {
    expect_error(EK_TASK_SIMULATE, scripted(query("game=pig")), "script", "not both");
    expect_error(EK_TASK_SIMULATE, body("{'script': ''}"), "script", "Lua");
    expect_error(EK_TASK_SIMULATE, body("{'game': 5}"), "game", "name of a game");
}

Test(fields, a_rule_named_like_a_field_is_set_under_rules) {
    const ek_request *request =
        accepted(EK_TASK_TUNE, scripted(query("games=7&rules.games=8&top=2&rules.top=9")))->request;
    cr_expect(request->games == 7 && request->top == 2);
    expect_json(request->rules, "{'games':8,'top':9}");
    expect_error(EK_TASK_SIMULATE, scripted(query("games=0")), "games", "write rules.games");
}

Test(fields, a_later_field_or_another_routes_yields_to_a_rule) {
    expect_json(accepted(EK_TASK_SOLVE, scripted(query("proof=5&top=6")))->request->rules, "{'top':6,'proof':5}");
    cr_expect_eq(accepted(EK_TASK_SOLVE, query("proof=Search"))->request->proof, EK_PROOF_SEARCH);
}

Test(fields, a_target_is_fair_or_an_outcome_with_a_probability) {
    cr_expect_eq(accepted(EK_TASK_TUNE, query("target=Fair"))->request->target.kind, EK_TARGET_FAIR);
    ek_target target = accepted(EK_TASK_TUNE, query("target.outcome=Fish&target.probability=0.7"))->request->target;
    cr_expect(target.kind == EK_TARGET_OUTCOME && strcmp(target.outcome, "Fish") == 0 && target.probability == 0.7);
    expect_error(EK_TASK_TUNE, query("target=fish"), "target", "an outcome and its probability");
    expect_error(EK_TASK_TUNE, query("target.outcome=fish"), "target.probability", "missing");
    expect_error(EK_TASK_TUNE, query("target.outcome=fish&target.probability=70"), "target.probability", "0.7 for 70%");
    expect_error(EK_TASK_TUNE, query("target.outcom=fish"), "target.outcom", "Did you mean");
}

Test(fields, a_bound_keeps_the_dots_of_its_column) {
    ek_wire_input clean = body("{'require': {'turns.max': {'min': -1, 'max': 70}, 'edge': {'max': 0.03}}}");
    expect_json(digest_bounds(accepted(EK_TASK_SOLVE, clean)->request, &test_arena, NULL),
                "{'turns.max':[-1.0,70.0],'edge':[null,0.03]}");
    expect_same(EK_TASK_SOLVE, query("require.turns.max.min=-1&require.edge.MAX=3e-2&require.turns.max.max=70"), clean);
    expect_same(EK_TASK_SOLVE, body("{'require': {'turns': {'max': {'min': -1, 'max': '70'}}, 'edge.max': 0.03}}"),
                clean);
}

Test(fields, a_bound_that_bounds_nothing_is_an_error) {
    expect_error(EK_TASK_SOLVE, query("require.turns.p90=40"), "require.turns.p90", "a min or a max");
    expect_error(EK_TASK_SOLVE, body("{'require': {'edge': {}}}"), "require.edge", "a min or a max");
    expect_error(EK_TASK_SOLVE, body("{'require': {'edge': {'max': null}}}"), "require.edge", "a min or a max");
    expect_error(EK_TASK_SOLVE, query("require.edge.maximum=1"), "require.edge.maximum", "a min or a max");
    expect_error(EK_TASK_SOLVE, query("require.edge.max=low"), "require.edge.max", "a number");
    expect_error(EK_TASK_SOLVE, query("require.edge.min=2&require.edge.max=1"), "require.edge", "above its max");
    expect_error(EK_TASK_SOLVE, query("require.edge.max=2&require.edge.max=1"), "require.edge.max", "twice");
}

Test(fields, the_format_field_overrides_the_accept_header) {
    ek_wire_input input = {.prefers_csv = true};
    cr_expect_eq(accepted(EK_TASK_TUNE, input)->format, EK_FORMAT_CSV);
    cr_expect_eq(accepted(EK_TASK_SOLVE, input)->format, EK_FORMAT_JSON);
    input.query = "format=json";
    cr_expect_eq(accepted(EK_TASK_TUNE, input)->format, EK_FORMAT_JSON);
    cr_expect_eq(accepted(EK_TASK_TUNE, query("format=CSV"))->format, EK_FORMAT_CSV);
}

Test(fields, a_job_names_its_task) {
    cr_expect_eq(accepted(EK_TASK_IN_REQUEST, query("task=Tune"))->request->task, EK_TASK_TUNE);
    expect_error(EK_TASK_IN_REQUEST, body("{}"), "task", "Choose from simulate");
    expect_error(EK_TASK_IN_REQUEST, query("task=simulate&top=1"), "top", "use tune");
    cr_expect_null(accepted(EK_TASK_SOLVE, query("task=solve"))->portable);
    expect_error(EK_TASK_SOLVE, query("task=tune"), "task", "/v1/jobs");
}

Test(fields, a_job_that_could_not_be_read_again_is_refused_at_once) {
    expect_error(EK_TASK_IN_REQUEST, query("task=solve&require.edge={'min':0}&require.edge={'max':1}"), "require.edge",
                 "twice");
}

Test(fields, a_jobs_portable_form_is_the_same_request_to_the_last_bit) {
    const ek_decoded *job = accepted(
        EK_TASK_IN_REQUEST, scripted(query("task=sweep&odds=0.30000000000000004&weights=1,2&proof=7&vary.goal=1..500&"
                                           "tolerance=0.012345678901234568&require.edge.max=0.1&strategy.a=best")));
    uint64_t seed = job->request->seed;
    const char *expected = digest(job->request, &test_arena), *portable = ek_arena_text(&test_arena, job->portable);
    cr_expect(strlen(portable) < sizeof EVERY_KIND_OF_RULE + 400, "The range was listed: %s", portable);
    job = accepted(EK_TASK_IN_REQUEST, (ek_wire_input){.body = portable, .body_size = strlen(portable)});
    cr_expect_eq(job->request->seed, seed);
    cr_expect_str_eq(digest(job->request, &test_arena), expected);
    cr_expect_str_eq(job->portable, portable);
}

Test(fields, a_file_name_in_place_of_a_script_is_explained) {
    expect_error(EK_TASK_SOLVE, query("script=games/hare.lua"), "script", "name of a file");
    expect_error(EK_TASK_SOLVE, query("game=hare.lua"), "game", "name of a file");
}

Test(fields, aims_bans_and_groups_are_read_however_they_are_typed) {
    const ek_request *request =
        accepted(EK_TASK_SIMULATE,
                 query("minimize=turns&by=outcome&seconds=0.5&ban.fish=a,b&ban.fishers=1&ban.fishers=buy:c"))
            ->request;
    cr_expect(request->minimises && request->seconds == 0.5 && strcmp(request->aim, "turns") == 0 &&
              strcmp(request->by, "outcome") == 0);
    expect_json(request->ban, "{'fish':['a','b'],'fishers':['1','buy:c']}");
    expect_same(EK_TASK_SOLVE, body("{'ban': {'fish': [2, 'a,b'], 'fishers': []}}"), query("ban.fish=['2','a,b']"));
    expect_json(accepted(EK_TASK_SOLVE, query("seconds=1"))->request->unused, "['seconds']");
    expect_error(EK_TASK_SOLVE, query("maximise=a&minimise=b"), "minimise", "not both");
    expect_error(EK_TASK_SOLVE, query("ban=witch"), "ban", "by side");
    expect_error(EK_TASK_SIMULATE, query("seconds=0"), "seconds", "above 0");
    expect_error(EK_TASK_SIMULATE, query("seen_by=fish"), "seen_by", "use replay");
}
