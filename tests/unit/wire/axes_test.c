/* vary, its ranges, and variants. */
#include <string.h>

#include "unit/wire/decoding.h"

WIRE_SUITE(axes);

Test(axes, each_name_is_an_axis_in_the_order_given) {
    const char *axes = "[[{'tie':'fish'},{'tie':'draw'}],[{'board_length':7},{'board_length':9}]]";
    expect_axes(body("{'vary': {'tie': ['fish', 'Draw'], 'board_length': {'from': 7, 'to': 10, 'step': 2}}}"), axes);
    expect_axes(query("vary.tie=fish,draw&vary.board_length.to=10&vary.board_length.step=2&vary.board_length.from=7"),
                axes);
}

Test(axes, ranges_and_single_values_mix) {
    expect_axes(scripted(query("vary.goal=-2..-1,+5+..+6,9,3..3")),
                "[[{'goal':-2},{'goal':-1},{'goal':5},{'goal':6},{'goal':9},{'goal':3}]]");
    expect_axes(body("{'vary': {'fishers': 3}}"), "[[{'fishers':3}]]");
}

Test(axes, a_range_of_reals_has_the_values_as_they_would_be_typed) {
    expect_axes(scripted(body("{'vary': {'odds': {'from': -0.3, 'to': 0.3, 'step': 0.1}}}")),
                "[[{'odds':-0.3},{'odds':-0.2},{'odds':-0.1},{'odds':0.0},{'odds':0.1},{'odds':0.2},{'odds':0.3}]]");
    expect_axes(scripted(body("{'vary': {'odds': {'from': 1e-20, 'to': 3e-20, 'step': 1e-20}}}")),
                "[[{'odds':1e-20},{'odds':2e-20},{'odds':3e-20}]]");
    expect_axes(scripted(body("{'vary': {'odds': {'from': 1e8, 'to': 100000000.3, 'step': 0.1}}}")),
                "[[{'odds':100000000.0},{'odds':100000000.1},{'odds':100000000.2},{'odds':100000000.3}]]");
}

Test(axes, a_list_within_the_list_is_one_value) {
    expect_axes(body("{'vary': {'fish_start': [[5, 6, 7, 8], 6, null]}}"),
                "[[{'fish_start':[5,6,7,8]},{'fish_start':6},{'fish_start':null}]]");
}

Test(axes, strategies_and_presets_vary_too) {
    expect_axes(
        query("vary.strategy.first=mcts:20,mirror&vary.width=3&vary.strategy.second=best&game=five-colours"),
        "[[{'strategy.first':'mcts:20'},{'strategy.first':'mirror'}],[{'width':3}],[{'strategy.second':'best'}]]");
    expect_axes(body("{'vary': {'strategy': ['best', {'fish': 'back'}], 'preset': ['Box']}}"),
                "[[{'strategy':'best'},{'strategy':{'fish':'back'}}],[{'preset':'box'}]]");
    const ek_change *change =
        accepted(EK_TASK_SWEEP, body("{'vary': {'strategy': {'fish': ['back']}}}"))->request->axes->variants->changes;
    cr_expect(change->kind == EK_CHANGE_SIDE_STRATEGY && strcmp(change->name, "fish") == 0);
}

Test(axes, sides_and_strategies_are_spelt_as_the_game_spells_them) {
    expect_axes(query("game=five-colours&vary.strategy.Second=Mirror,MCTS:+5,Best:100"),
                "[[{'strategy.second':'mirror'},{'strategy.second':'mcts:5'},{'strategy.second':'best:100'}]]");
    expect_axes(body("{'vary': {'strategy': ['Front', {' FISH': 'Back', '*': 'Random'}]}}"),
                "[[{'strategy':'front'},{'strategy':{'fish':'back','*':'random'}}]]");
}

Test(axes, sides_are_respelt_though_only_the_rows_make_the_rules_possible) {
    expect_axes(query("fishers=7&vary.colours=8&vary.strategy.Fish=back"),
                "[[{'colours':8}],[{'strategy.fish':'back'}]]");
}

Test(axes, a_side_in_two_spellings_is_given_twice) {
    expect_error(EK_TASK_SWEEP, query("vary.strategy.Third=best&vary.strategy.third=best"), "vary.strategy.third",
                 "given twice");
    expect_error(EK_TASK_SWEEP, query("vary.strategy.Fish=front&vary.strategy.fish=back"), "vary.strategy.fish",
                 "given twice");
}

Test(axes, a_rule_named_like_a_field_can_vary) {
    expect_axes(scripted(query("vary.games=1&vary.rules.strategy=2")), "[[{'games':1}],[{'rules.strategy':2}]]");
}

Test(axes, variants_are_the_first_axis) {
    const char *axes = "[[{},{'tie':'draw','strategy.fish':'best'}],[{'fishers':1}]]";
    expect_axes(
        body("{'vary': {'fishers': [1]}, 'variants': [{}, {'rules': {'tie': 'draw'}, 'strategy': {'fish': 'best'}}]}"),
        axes);
    expect_axes(query("variants.1.tie=draw&variants.0={}&variants.1.strategy.fish=best&vary.fishers=1"), axes);
}

Test(axes, a_wrong_range_names_its_field) {
    expect_error(EK_TASK_SWEEP, query("vary.board_length=15..7"), "vary.board_length", "backwards");
    expect_error(EK_TASK_SWEEP, query("vary.board_length=7.."), "vary.board_length", "7..15");
    expect_error(EK_TASK_SWEEP, query("vary.board_length=7...9"), "vary.board_length", "is no range");
    expect_error(EK_TASK_SWEEP, query("vary.board_length=7..9..2"), "vary.board_length", "step");
    expect_error(EK_TASK_SWEEP, query("vary.board_length=7-9"), "vary.board_length", "7..15");
    expect_error(EK_TASK_SWEEP, query("vary.board_length=7.5..9"), "vary.board_length", "whole number");
    expect_error(EK_TASK_SWEEP, query("vary.board_length.from=7"), "vary.board_length.to", "missing");
    expect_error(EK_TASK_SWEEP, query("vary.board_length.form=7"), "vary.board_length.form", "Did you mean \"from\"?");
    expect_error(EK_TASK_SWEEP, query("vary.fishers={'from':1,'to':2,'step':0}"), "vary.fishers.step", "above 0");
    expect_error(EK_TASK_SWEEP, scripted(query("vary.odds=0.1..0.5")), "vary.odds", "needs a step");
    expect_error(EK_TASK_SWEEP, query("vary.tie.from=1"), "vary.tie", "a list of values");
}

Test(axes, nothing_to_vary_is_an_error) {
    expect_error(EK_TASK_SWEEP, body("{}"), "vary", "needs vary");
    expect_error(EK_TASK_TUNE, body("{'vary': {}}"), "vary", "at least one");
    expect_error(EK_TASK_SWEEP, body("{'vary': {'tie': []}}"), "vary.tie", "not an empty list");
    expect_error(EK_TASK_SWEEP, query("vary.tie="), "vary.tie", "not empty");
    expect_error(EK_TASK_SWEEP, body("{'variants': []}"), "variants", "a list of objects");
    expect_error(EK_TASK_SWEEP, body("{'variants': {'tie': 'draw'}}"), "variants", "a list of objects");
}

Test(axes, a_value_outside_its_rule_is_refused_but_a_contradiction_is_left_to_its_row) {
    expect_error(EK_TASK_SWEEP, query("vary.board_length=1..1e14"), "vary.board_length", "from 1 to 1000");
    expect_error(EK_TASK_SWEEP, query("vary.fishers=1,0"), "vary.fishers", "from 1 to 63");
    expect_error(EK_TASK_SWEEP, body("{'variants': [{}, {'tie': 5}]}"), "variants[1].tie", "Choose from");
    expect_error(EK_TASK_SWEEP, query("vary.seed=1,2"), "vary.seed", "no rule named");
    expect_error(EK_TASK_SWEEP, query("vary.tie=fish&variants.0.tie=draw"), "variants[0].tie",
                 "both vary and variants");
    expect_axes(query("vary.fishers=9"), "[[{'fishers':9}]]");
}

Test(axes, rows_are_counted_before_they_are_listed) {
    cr_expect_eq(accepted(EK_TASK_SWEEP, query("vary.board_length=1..1000&vary.fishers=1,2"))->request->axes->count,
                 1000);
    const ek_error *error = refused(EK_TASK_SWEEP, query("vary.board_length=1..667&vary.fishers=1..3"));
    cr_expect(error->code == EK_BEYOND_LIMIT && error->remedies == EK_TRY_JOB && strstr(error->detail, "2,001 rows"));
    error = refused(EK_TASK_SWEEP, scripted(query("vary.odds={'from':0,'to':1e14,'step':1e-300}&vary.top=1..1e14")));
    cr_expect(error->code == EK_BEYOND_LIMIT && error->remedies == 0 && strcmp(error->field, "vary") == 0);
}
