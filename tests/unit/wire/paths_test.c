/* Paths into table rules, and tables from CSV, in each place where a request can have them. */
#include <string.h>

#include "unit/wire/decoding.h"

WIRE_SUITE(paths);

static const char CARD_GAME[] =
    "rules = { goal = 9, jumps = { [4] = 14, [9] = 31, [16] = 6 }, weights = { 3, 1 },\n"
    "          cards = { { name = 'smithy', cost = 4, odds = 1 }, { name = 'witch', cost = 5, odds = 0.5 } } }\n"
    "presets = { short = { jumps = { [2] = 3 } } }\n"
    "sides = { 'a', 'b' }\n"
    "function setup() return {} end\n"
    "function turn() return 'a' end\n";

static ek_wire_input of_cards(ek_wire_input input) {
    input.script = CARD_GAME;
    input.script_size = strlen(CARD_GAME);
    return input;
}

static void expect_rule(ek_wire_input input, const char *rule, const char *json) {
    const ek_value *value = ek_get(accepted(EK_TASK_SOLVE, of_cards(input))->request->rules, rule);
    cr_expect(ek_value_equal(value, parsed(json)), "Got %s, not %s", exact_json(value, &test_arena), json);
}

static const ek_request *stored(const char *portable) {
    ek_wire_input input = {
        .body = ek_arena_text(&test_arena, portable), .body_size = strlen(portable), .is_stored = true};
    return accepted(EK_TASK_IN_REQUEST, input)->request;
}

Test(paths, set_changes_one_value_and_keeps_the_rest) {
    expect_rule(query("set.jumps.4=15"), "jumps", "{'4': 15, '9': 31, '16': 6}");
    expect_rule(query("preset=short&set.jumps.2=5"), "jumps", "{'2': 5}");
    expect_rule(body("{'jumps': {'1': 2, '3': 4}, 'set': {'jumps.3': 5}}"), "jumps", "{'1': 2, '3': 5}");
    expect_rule(query("set.weights.2=7"), "weights", "[3, 7]");
    expect_rule(query("set.goal=7"), "goal", "7");
    const char *forms[] = {"{'set': {'cards.witch.cost': 7}}", "{'set': {'Cards.2.Cost': '7'}}",
                           "{'set': {'cards': {'witch': {'cost': 7}}}}", "set.cards.w*.cost=7"};
    for (size_t i = 0; i < EK_COUNT(forms); i++)
        expect_rule(body(forms[i]), "cards",
                    "[{'name': 'smithy', 'cost': 4, 'odds': 1}, {'name': 'witch', 'cost': 7, 'odds': 0.5}]");
}

Test(paths, a_value_keeps_the_type_of_its_column) {
    accepted(EK_TASK_SOLVE, of_cards(query("set.cards.smithy.odds=0.25")));
    expect_error(EK_TASK_SOLVE, of_cards(query("set.cards.smithy.cost=0.25")), "set.cards.smithy.cost", "whole number");
}

Test(paths, a_wrong_or_repeated_path_is_named) {
    expect_error(EK_TASK_SOLVE, of_cards(query("set.cards.wich.cost=1")), "set.cards.wich.cost",
                 "Did you mean \"witch\"");
    expect_error(EK_TASK_SOLVE, of_cards(query("set.card.witch.cost=1")), "set.card.witch.cost",
                 "Did you mean \"cards\"");
    expect_error(EK_TASK_SOLVE, of_cards(query("set.cards.witch.cost=1&set.cards.2.cost=2")), "set.cards.2.cost",
                 "twice");
    expect_error(EK_TASK_SWEEP, of_cards(query("vary.cards.*.cost=1,2")), "vary.cards.*.cost", "several");
    expect_error(EK_TASK_SWEEP, of_cards(query("vary.jumps.4=1&variants=[{'jumps': {}}]")), "variants[0].jumps",
                 "both");
    expect_error(EK_TASK_SWEEP, of_cards(query("set.jumps.4=1&vary.preset=short")), "vary.preset", "every row");
}

Test(paths, vary_takes_a_path_with_values_or_a_range) {
    const char *forms[] = {"vary.cards.Witch.cost=5..6", "vary.cards.witch.cost.from=5&vary.cards.witch.cost.to=6",
                           "{'vary': {'cards.witch.cost': [5, 6]}}"};
    for (size_t i = 0; i < EK_COUNT(forms); i++)
        expect_axes(of_cards(body(forms[i])), "[[{'cards.witch.cost':5},{'cards.witch.cost':6}]]");
    const ek_change *change = accepted(EK_TASK_SWEEP, of_cards(body(forms[0])))->request->axes[0].variants[0].changes;
    cr_expect(strcmp(change->name, "cards") == 0 && strcmp(change->path, "witch.cost") == 0);
}

Test(paths, in_variants_a_json_key_is_a_path_and_a_dotted_name_nests) {
    expect_axes(of_cards(body("{'variants': [{'jumps.4': 15}]}")), "[[{'jumps.4':15}]]");
    expect_axes(of_cards(query("variants.0.set.jumps.4=15")), "[[{'jumps.4':15}]]");
    expect_axes(of_cards(query("variants.0.jumps.4=15")), "[[{'jumps':{'4':15}}]]");
    expect_axes(of_cards(body("{'variants': [{'jumps.4': 15}], 'dotted_keys': 'nested'}")), "[[{'jumps':{'4':15}}]]");
}

Test(paths, a_stored_job_keeps_the_meaning_of_its_dots) {
    const char *job = "{'task': 'sweep', 'game': 'chutes-and-ladders', 'variants': [{'jumps.4': 15}]}";
    expect_json(digest_axes(stored(with_quotes(job)), &test_arena, NULL), "[[{'jumps':{'4':15}}]]");
    expect_json(digest_axes(stored(accepted(EK_TASK_IN_REQUEST, body(job))->portable), &test_arena, NULL),
                "[[{'jumps.4':15}]]");
}

Test(paths, every_task_with_variants_can_store_a_path) {
    for (ek_task task = 0; task < EK_TASK_COUNT; task++) {
        if ((ek_tasks[task]->fields & EK_FIELD(VARIANTS)) == 0) continue;
        const char *job =
            ek_arena_format(&test_arena, "{'task': '%s', 'variants': [{'jumps.4': 15}]}", ek_task_names[task]);
        expect_json(digest_axes(stored(accepted(EK_TASK_IN_REQUEST, of_cards(body(job)))->portable), &test_arena, NULL),
                    "[[{'jumps.4':15}]]");
    }
}

Test(paths, dotted_names_that_drop_entries_are_noted_for_a_job_too) {
    const ek_request *request =
        stored(accepted(EK_TASK_IN_REQUEST, of_cards(query("task=solve&jumps.4=14&jumps.5=1")))->portable);
    cr_assert(request->replaced_count == 1 && request->replaced[0].dropped == 2);
    cr_expect_str_eq(request->replaced[0].example, "jumps.4");
    cr_expect_eq(accepted(EK_TASK_SWEEP, of_cards(query("variants.0.cards.witch.cost=1")))->request->replaced_count, 1);
    const char *harmless[] = {"jumps={'4': 14}", "set.jumps.4=1", "jumps.4=1&jumps.9=1&jumps.16=1",
                              "preset=short&jumps.2=1"};
    for (size_t i = 0; i < EK_COUNT(harmless); i++)
        cr_expect_eq(accepted(EK_TASK_SOLVE, of_cards(query(harmless[i])))->request->replaced_count, 0, "%s",
                     harmless[i]);
}

Test(paths, a_table_comes_as_csv_by_every_way) {
    const char *expected = "[{'name': 'café', 'cost': 2, 'odds': 0.5}]";
    expect_rule(body("{'tables': {'cards': 'name,cost,odds\\ncafé,2,0.5'}}"), "cards", expected);
    expect_rule(body("{'tables': {'cards': 'name,cost,odds\\ncafé,1,0.5'}, 'set': {'cards.1.cost': 2}}"), "cards",
                expected);
    expect_rule(body("--b\r\nContent-Disposition: form-data; name='cards'; "
                     "filename='c.csv'\r\n\r\nname;cost;odds\r\ncaf\xe9;2;0,5\r\n\r\n--b--"),
                "cards", expected);
    expect_rule(
        body("--b\r\nContent-Disposition: form-data; name='cards'\r\n\r\nname;cost;odds\ncaf\xe9;2;0,5\r\n--b--"),
        "cards", expected);
}

Test(paths, a_job_keeps_a_tables_own_text) {
    const ek_request *request =
        stored(accepted(EK_TASK_IN_REQUEST,
                        of_cards(query("task=solve&tables.cards=name,art,cost,odds%0Aa,b,1,1&set.cards.a.cost=3")))
                   ->portable);
    cr_expect_eq(request->sheet_count, 1);
    expect_json(request->unused, "['tables.cards.art']");
    expect_json(request->rules, "{'cards':[{'cost':3,'name':'a','odds':1}]}");
}

Test(paths, what_is_no_csv_is_explained) {
    expect_error(EK_TASK_SOLVE, of_cards(query("cards=@cards.csv")), "rules.cards", "a server reads none");
    expect_error(EK_TASK_SOLVE, of_cards(query("tables.jumps=a%0Ab")), "tables.jumps", "list of records");
    expect_error(EK_TASK_SOLVE, of_cards(query("tables.cards=a%0Ab&cards=[]")), "cards", "twice");
    expect_error(EK_TASK_SOLVE, of_cards(query("cards=a%0Ab&cards.witch.cost=1")), "rules.cards", "set.cards");
    expect_error(EK_TASK_SOLVE, of_cards(query("tables.cards=a%0Ab&cards.witch.cost=1")), "cards", "set.cards");
    expect_error(
        EK_TASK_SOLVE,
        of_cards(
            body("--b\r\nContent-Disposition: form-data; name='cards'; filename='c.xlsx'\r\n\r\nPK\3\4\xff\r\n--b--")),
        "cards", "Save As");
}

Test(paths, a_new_field_yields_to_a_rule_of_its_name) {
    static const char script[] =
        "rules = { set = 1, tables = 1, by = 1, seconds = 1, ban = 1, budget = 1, options = 1 }\n"
        "sides = { 'a' }\nfunction setup() return {} end\nfunction turn() return 'a' end\n";
    ek_wire_input input = query("task=sweep&set=2&tables=2&by=2&seconds=2&ban=2&budget=2&options=2&vary.set=3");
    input.script = script;
    input.script_size = strlen(script);
    const ek_request *request = stored(accepted(EK_TASK_IN_REQUEST, input)->portable);
    cr_expect_eq(request->rules->count, 7);
    expect_json(digest_axes(request, &test_arena, NULL), "[[{'set':3}]]");
}
