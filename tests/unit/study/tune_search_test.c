/* The search that moves many values at once. */
#include <math.h>

#include "ask.h"

TestSuite(tune_search, .timeout = 300, .fini = forget_replies);

#define GAME(declarations, weights)                                                                                    \
    "'script': '" declarations " sides = {`x`, `y`} function setup() return {} end "                                   \
    "function turn() return sides[spin {" weights "}] end'"

#define SWITCHES                                                                                                       \
    GAME("rules = {a = false, b = false, c = false, idle = false} local function n(on) return on and 1 or 0 end",      \
         "8, 2 + 2 * (n(rules.a) + n(rules.b) + n(rules.c))")

#define FOUR_GUILDS                                                                                                    \
    "'script': %s, 'tolerance': 0.06, 'across': [{'away': 2}, {'away': 3}, {'away': 4}, {'home': 2, 'away': 3}, "      \
    "{'home': 2, 'away': 4}, {'home': 3, 'away': 4}]"

static const char *guilds(void) { return script_field("tuning/guilds"); }

static double worst_edge(const ek_value *changes) {
    return number_at(ask(EK_TASK_SWEEP, "{" FOUR_GUILDS ", 'set': %s}", guilds(), json_of(changes)),
                     "rows/0/verdict/edge");
}

Test(tune_search, the_default_tune_falls_back_on_it_for_three_switches) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{" SWITCHES ", 'seed': 1}");
    cr_expect(ek_is_true(at(reply, "target_met")) && at(reply, "nearest") == NULL);
    cr_expect_str_eq(json_of(at(reply, "candidates/0/changes")), "{\"a\":true,\"b\":true,\"c\":true}");
}

Test(tune_search, it_finds_switches_that_do_nothing_alone) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{" GAME("rules = {a = false, b = false, c = false, d = false}",
                                                       "3, rules.a and rules.c and rules.d and 3 or 1") ", 'seed': 1}");
    cr_expect_str_eq(json_of(at(reply, "candidates/0/changes")), "{\"a\":true,\"c\":true,\"d\":true}");
}

Test(tune_search, it_finds_values_that_each_have_a_sweet_spot) {
    const ek_value *reply = ask(EK_TASK_TUNE, "{" GAME("rules = {v = {3, 7, 11, 4, 6, 9}} local off = 0 "
                                                       "for i, best in ipairs {5, 7, 8, 5, 6, 12} do "
                                                       "off = off + (rules.v[i] - best) * (rules.v[i] - best) end",
                                                       "10, 10 + off") ", 'adjust': 'v', 'seed': 2}");
    cr_expect_str_eq(json_of(at(reply, "candidates/0/changes")), "{\"v.1\":5,\"v.3\":8,\"v.4\":5,\"v.6\":12}");
}

Test(tune_search, it_starts_afresh_where_every_small_step_is_worse) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{" GAME("rules = {a = 5, b = 5, c = 5} local off = 5 + math.abs(rules.a - 4) + "
                                   "math.abs(rules.b - 4) + math.abs(rules.c - 4)",
                                   "10, rules.a + rules.b >= 24 and 10 or 10 + off") ", 'adjust': '*', 'seed': 4}");
    cr_expect(ek_is_true(at(reply, "target_met")), "%s", text_at(reply, "summary"));
}

Test(tune_search, every_case_is_met_and_no_change_can_be_undone) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{" FOUR_GUILDS ", 'adjust': ['banner', 'guilds.*.might', 'guilds.*.watch'], 'seed': 1}",
            guilds());
    const ek_value *changes = at(reply, "candidates/0/changes");
    cr_assert(ek_is_true(at(reply, "target_met")) && count_at(reply, "candidates/0/cases") == 6);
    cr_expect_float_eq(worst_edge(changes), number_at(reply, "candidates/0/target/miss"), 1e-12);
    cr_expect_leq(worst_edge(changes), 0.06);
    cr_expect_leq(changes->count, 4);
    EK_EACH (change, changes) {
        ek_arena arena = {0};
        ek_value *fewer = ek_put_copy(&arena, NULL, NULL, changes);
        ek_remove(fewer, change->name);
        cr_expect_gt(worst_edge(fewer), 0.06, "%s is not needed", change->name);
        ek_arena_free(&arena);
    }
}

Test(tune_search, a_simulated_answer_is_confirmed_on_a_fresh_seed_and_truly_holds) {
    const ek_value *reply = ask(
        EK_TASK_TUNE,
        "{" FOUR_GUILDS ", 'adjust': 'guilds.1.*,guilds.2.*,guilds.3.*', 'method': 'simulation', 'seed': 2}", guilds());
    cr_assert(ek_is_true(at(reply, "target_met")));
    cr_expect_neq(number_at(reply, "candidates/0/seed"), 2);
    cr_expect_float_eq(number_at(reply, "candidates/0/cases/0/confidence"), 1 - 0.05 / 6, 1e-12);
    cr_expect_leq(worst_edge(at(reply, "candidates/0/changes")), 0.06);
}

static void keep_record(void *context, uint64_t key, const uint8_t *record, size_t size) {
    cr_assert(ek_study_restore(context, key, record, size));
}

Test(tune_search, it_shows_its_best_so_far_and_resumes_to_the_same_reply) {
    const char *format = "{" FOUR_GUILDS ", 'adjust': 'guilds.*.craft', 'budget': 25, 'seed': 3}";
    ek_study *first = open_study(EK_TASK_TUNE, format, guilds()), *second = open_study(EK_TASK_TUNE, format, guilds());
    ek_arena arena = {0};
    run_units(first, 90);
    expect_says(text_at(ek_study_preview(first, false, &arena), "best/description"), "craft in entry");
    ek_study_checkpoint(first, keep_record, second);
    const ek_value *whole = finish(first), *resumed = finish(second);
    expect_same(whole, resumed);
    ek_arena_free(&arena);
}

Test(tune_search, fractions_names_listed_numbers_and_bounds_all_count) {
    const ek_value *reply =
        ask(EK_TASK_TUNE,
            "{" GAME("rules = {odds = 0.1, mode = `low`, die = 4} rule_info = {mode = {values = {`low`, `none`, "
                     "`high`}}, "
                     "die = {values = {4, 6, 8, 12}}}",
                     "math.floor(1000 * rules.odds) * rules.die * ({low = 1, none = 0, high = 3})[rules.mode], "
                     "2000") ", 'adjust': {'odds': '0.05..0.2', 'mode': null, 'die': {'to': 8}}, 'seed': 1, "
                             "'target': {'outcome': 'x', 'probability': 0.7}, 'require': {'x.probability': "
                             "{'max': 0.69}}}");
    cr_assert(ek_is_true(at(reply, "target_met")), "%s", text_at(reply, "summary"));
    cr_expect(number_at(reply, "candidates/0/changes/die") == 8 &&
              number_at(reply, "candidates/0/changes/odds") <= 0.2);
    cr_expect_str_eq(text_at(reply, "candidates/0/changes/mode"), "high");
    cr_expect_float_eq(number_at(reply, "candidates/0/outcomes/x/probability"), 0.685, 0.005 + 1e-9);
}

Test(tune_search, it_keeps_to_its_budget_and_always_gives_the_nearest) {
    const ek_value *reply =
        ask(EK_TASK_TUNE, "{" GAME("rules = {a = 1, b = 1}",
                                   "rules.a + rules.b, 30") ", 'adjust': {'*': '1..5'}, 'budget': 15, 'seed': 1}");
    cr_expect(!ek_is_true(at(reply, "target_met")) && number_at(reply, "tried") <= 15);
    cr_expect_str_eq(json_of(at(reply, "nearest/changes")), "{\"a\":5,\"b\":5}");
    cr_expect_leq(number_at(ask(EK_TASK_TUNE, "{'budget': 6, 'seed': 1}"), "tried"), 6);
    reply = ask(EK_TASK_TUNE, "{'vary': {'board_length': [13]}, 'require': {'turns.mean': {'max': 1}}}");
    cr_expect(count_at(reply, "candidates") == 0 && number_at(reply, "nearest/changes/board_length") == 13);
}

Test(tune_search, a_table_comes_back_as_the_users_own_text) {
    const ek_value *reply = ask(
        EK_TASK_TUNE,
        "{" GAME("rules = {cards = {{name = `a`, cost = 1}}}",
                 "rules.cards[1].cost, rules.cards[2].cost") ", 'tables': {'cards': "
                                                             "'Name;Art;Cost\\r\\nwitch;w.png;5\\r\\nsmithy;;07\\r\\n'}"
                                                             ", 'adjust': 'cards.witch.cost', 'seed': 1}");
    cr_expect_str_eq(text_at(reply, "candidates/0/description"), "Change witch's cost from 5 to 7.");
    cr_expect_str_eq(text_at(reply, "candidates/0/tables/cards"), "Name;Art;Cost\r\nwitch;w.png;7\r\nsmithy;;07\r\n");
}

Test(tune_search, what_cannot_be_adjusted_is_refused_by_name) {
    const struct {
        const char *fields, *field, *words;
    } faults[] = {
        {"'adjust': 'guilds.*.mihgt'", "adjust.guilds.*.mihgt", "Did you mean \"might\""},
        {"'adjust': 'zz*'", "adjust.zz*", "names no number"},
        {"'adjust': {'guilds.*.might': {'from': 1, 'to': 9}}", "adjust.guilds.*.might", "from 2 to 20"},
        {"'adjust': {'banner': '9..3'}", "adjust.banner", "backwards"},
        {"'adjust': 'away', 'across': {'away': [2, 3]}", "adjust.away", "set by across"},
        {"'adjust': 'banner', 'vary': {'away': [2]}", "adjust", "one or the other"},
        {"'vary': {'away': [2, 3]}, 'budget': 1", "budget", "2 rule sets"},
    };
    for (size_t i = 0; i < EK_COUNT(faults); i++)
        expect_problem(try_to_ask(EK_TASK_TUNE, "{'script': %s, %s}", guilds(), faults[i].fields), 400, faults[i].field,
                       faults[i].words);
}
