/* A rule's value, in the kind that its declaration asks for; and the description of those declarations. */
#include <string.h>

#include "unit/wire/decoding.h"
#include "wire/games.h"

WIRE_SUITE(rules);

Test(rules, a_comma_lists_where_the_rule_takes_a_list) {
    expect_rules(query("fish_start=5,+6,7.0,8"), "{'fish_start':[5,6,7,8]}");
    expect_rules(body("{'fish_start': ['5', 6.0]}"), "{'fish_start':[5,6]}");
    expect_rules(query("fish_start=5"), "{'fish_start':5}");
    expect_rules(query("colours=red,+sea+green,blue"), "{'colours':['red','sea green','blue']}");
    expect_rules(query("game=five-colours&opening=e4+red"), "{'opening':['e4 red']}");
    expect_rules(query("game=five-colours&opening="), "{'opening':[]}");
}

Test(rules, a_comma_stays_in_text) {
    expect_rules(scripted(query("motto=ready,+steady")), "{'motto':'ready, steady'}");
    expect_rules(body("{'colours': ['a,b', 'c', 'd']}"), "{'colours':['a,b','c','d']}");
}

Test(rules, several_values_for_one_rule_point_to_a_sweep) {
    expect_error(EK_TASK_SIMULATE, query("board_length=7..15"), "rules.board_length", "vary.board_length");
    expect_error(EK_TASK_SIMULATE, query("tie=fish,draw"), "rules.tie", "vary.tie");
    expect_error(EK_TASK_SIMULATE, query("colours=4,5,6"), "rules.colours", "a whole number from 2 to 64");
}

Test(rules, a_value_is_held_to_its_declaration) {
    expect_error(EK_TASK_SIMULATE, query("board_length=1001"), "rules.board_length", "from 1 to 1000");
    expect_error(EK_TASK_SIMULATE, query("fishers=1.5"), "rules.fishers", "whole number");
    expect_error(EK_TASK_SIMULATE, query("fish_start=5,,6"), "rules.fish_start", "item 2");
    expect_error(EK_TASK_SIMULATE, query("tie=drew"), "rules.tie", "Did you mean \"draw\"?");
    expect_error(EK_TASK_SIMULATE, scripted(query("wild=2")), "rules.wild", "true or false");
    expect_error(EK_TASK_SIMULATE, query("rules=5&tie=draw"), "rules", "an object");
}

Test(rules, the_items_of_all_lists_together_are_bounded) {
    char *commas = memset(ek_arena_alloc(&test_arena, 100002, 1), ',', 100001);
    const ek_error *error =
        refused(EK_TASK_SIMULATE, scripted(query(ek_arena_format(&test_arena, "motto=%s&extra=%s", commas, commas))));
    cr_expect(error->code == EK_BEYOND_LIMIT && strstr(error->detail, "200,000") != NULL, "%s", error->detail);
}

Test(rules, truth_values_have_several_spellings) {
    const char *truths[] = {"wild=true", "wild=TRUE", "wild=yes", "wild=on", "wild=1"};
    for (size_t i = 0; i < EK_COUNT(truths); i++) expect_rules(scripted(query(truths[i])), "{'wild':true}");
    expect_rules(scripted(body("{'wild': 'False'}")), "{'wild':false}");
}

Test(rules, a_real_stays_real_and_an_integer_whole_however_typed) {
    expect_rules(scripted(body("{'goal': 2.0, 'odds': 2}")), "{'goal':2,'odds':2.0}");
}

Test(rules, a_table_follows_the_kinds_in_its_default) {
    expect_rules(scripted(query("weights=5,0,-2")), "{'weights':[5,0,-2]}");
    expect_rules(scripted(body("{'ladders': ['5', 2.0, 'x']}")), "{'ladders':[5,2,'x']}");
    expect_rules(scripted(query("ladders.4=14&rules.ladders.b.c=2")), "{'ladders':{'b':{'c':2},'4':14}}");
    expect_rules(scripted(query("extra=1,x")), "{'extra':[1,'x']}");
    expect_rules(scripted(body("{'extra': {'a.b': '1'}}")), "{'extra':{'a.b':'1'}}");
    expect_error(EK_TASK_SIMULATE, scripted(query("ladders.4=1&ladders.4=2")), "rules.ladders.4", "twice");
}

static const ek_value *described(const char *name, ek_wire_input input, ek_error *error) {
    return ek_describe_game(name, &input, &(ek_budget){.limits = ek_direct_limits}, &test_arena, error);
}

Test(rules, a_description_gives_each_declaration) {
    ek_error error;
    ek_value *game = ek_put_copy(&test_arena, NULL, NULL, described("Fish Race", query("board_length=21"), &error));
    ek_value *start = ek_get_mutable(ek_get_mutable(game, "rules"), "fish_start");
    cr_expect(ek_get(start, "derived") != NULL && ek_get(start, "meaning") != NULL);
    ek_remove(start, "derived");
    ek_remove(start, "meaning");
    expect_json(start, "{'type':'integer','default':6,'min':1,'max':1000,'items':'integer','tune':true}");
    expect_json(ek_get(game, "strategies"), "['random','best','worst','front','back']");
    expect_json(ek_get(game, "outcomes"), "['fish','fishers','draw']");
    expect_json(ek_get(game, "measures"), "['turns','caught','saved']");
    expect_json(ek_get(ek_get(game, "presets"), "box"), "{'safe_roll':'any_fish','tie':'draw'}");
}

Test(rules, a_description_has_the_sides_under_the_rules_given) {
    const char *source = "rules = { players = 2 } presets = { solo = { players = 1 } } hidden = true\n"
                         "function sides() return { table.unpack({ 'a', 'b', 'c' }, 1, rules.players) } end\n"
                         "function setup() return {} end function turn() end";
    ek_wire_input input = {.script = source, .script_size = strlen(source), .query = "preset=solo"};
    ek_error error = {0};
    expect_json(ek_get(described(NULL, input, &error), "sides"), "['a']");
    input.query = "preset=solo&players=3";
    expect_json(ek_get(described(NULL, input, &error), "sides"), "['a','b','c']");
    expect_json(ek_get(described(NULL, input, &error), "strategies"), "['random']");
}

Test(rules, an_unknown_game_is_not_found_and_a_missing_script_is_named) {
    ek_error error;
    cr_expect(described("fish-rice", query(""), &error) == NULL && error.code == EK_NOT_FOUND);
    cr_expect(described("fish-race", query("game=pig"), &error) == NULL && error.code == EK_BAD_REQUEST);
    cr_expect(described(NULL, body("{}"), &error) == NULL && strcmp(error.field, "script") == 0);
}
