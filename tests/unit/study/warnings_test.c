#include "ask.h"
#include "games/registry.h"
#include "scripts.h"

TestSuite(warnings, .timeout = 300, .fini = forget_replies);

Test(warnings, no_bundled_game_has_one_at_its_defaults) {
    for (size_t i = 0; i < ek_registry_count(); i++) {
        const ek_value *report = ask(EK_TASK_SIMULATE, "{'game': '%s', 'games': 100, 'seed': 1}", ek_registry_name(i));
        cr_expect_null(at(report, "warnings"), "%s: %s", ek_registry_name(i), json_of(at(report, "warnings")));
    }
}

Test(warnings, a_replaced_table_is_named_on_every_route) {
    const ek_task tasks[] = {EK_TASK_SIMULATE, EK_TASK_SOLVE,  EK_TASK_SWEEP,
                             EK_TASK_TUNE,     EK_TASK_REPLAY, EK_TASK_PROFILE};
    for (size_t i = 0; i < EK_COUNT(tasks); i++) {
        const char *rows = ek_tasks[tasks[i]]->fields & EK_FIELD(VARY) ? ", 'vary': {'players': [2]}" : "";
        const ek_value *reply = ask(tasks[i], "{'game': 'chutes-and-ladders', 'jumps.4': 14, 'games': 100%s}", rows);
        cr_expect_str_eq(text_at(reply, "warnings/0/code"), "table-replaced");
        expect_says(text_at(reply, "warnings/0/detail"), "set.jumps.4");
    }
    cr_expect_null(at(ask(EK_TASK_SOLVE, "{'game': 'chutes-and-ladders', 'set': {'jumps.4': 15}}"), "warnings"));
}

Test(warnings, a_fault_after_a_replaced_table_says_so) {
    const ek_value *problem = try_to_ask(
        EK_TASK_SOLVE,
        "{'script': 'rules = {cards = {a = {cost = 1}, b = {cost = 2}}} sides = {`x`} function setup() return {} end "
        "function turn() return `x`, {cost = rules.cards.b.cost} end', 'cards.a.cost': 3}");
    expect_problem(problem, 400, "script", "replaced the whole table cards");
}

Test(warnings, measures_without_an_outcome_are_pointed_out_by_either_method) {
    const char *request = "{'script': 'sides = {`a`} function setup() return {} end function turn() "
                          "if roll(2) == 1 then return `a` end return nil, {x = 1} end'}";
    cr_expect_str_eq(text_at(ask(EK_TASK_SOLVE, "%s", request), "warnings/0/code"), "measures-ignored");
    cr_expect_str_eq(text_at(ask(EK_TASK_SIMULATE, "%s", request), "warnings/0/code"), "measures-ignored");
}

Test(warnings, a_sweep_gives_them_in_its_rows_and_once_at_its_top) {
    const ek_value *sweep =
        ask(EK_TASK_SWEEP, "{'vary': {'board_length': [5, 21, 31]}, 'max_turns': 60, 'games': 300, 'seed': 1}");
    cr_expect_null(at(sweep, "rows/0/warnings"));
    cr_expect_str_eq(text_at(sweep, "rows/2/warnings/0/code"), "unfinished");
    cr_expect_eq(count_at(sweep, "warnings"), 1);
}

Test(warnings, no_small_game_has_one_under_best_play) {
    static const char *const names[] = {"fish-race", "five-colours",     "first-orchard", "hi-ho-cherry-o",
                                        "craps",     "fish-race-script", "kuhn-poker"};
    for (size_t i = 0; i < EK_COUNT(names); i++)
        cr_expect_null(at(ask(EK_TASK_SOLVE, "{'game': '%s', 'strategy': 'best'}", names[i]), "warnings"), "%s",
                       names[i]);
}
