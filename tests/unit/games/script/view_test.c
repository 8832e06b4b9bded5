/* What players are shown: a decision's details, and each side's view. */
#include <string.h>

#include "base/value/flat_forms.h"
#include "fixture.h"

TestSuite(view, .timeout = 120);

/* Writes down all that it is shown, and takes the last option. */
typedef struct {
    ek_oracle oracle;
    ek_flat flat;
    ek_bytes seen;
    ek_error error;
    bool asks_twin;
} watcher;

static void write_down(watcher *watch) {
    for (const ek_flat_node *node = watch->flat.nodes; node < watch->flat.nodes + watch->flat.count;
         node = ek_flat_next(node)) {
        ek_flat_write(node, &watch->seen);
        ek_bytes_add_byte(&watch->seen, ' ');
    }
    ek_flat_clear(&watch->flat);
}

static ek_answer choose(ek_oracle *oracle, const ek_decision *decision) {
    watcher *watch = (watcher *)oracle;
    ek_flat option = {0};
    bool shown = watch->asks_twin ? decision->details->option(decision, 0, &option, &watch->error) &&
                                        decision->details->twin(decision, option.nodes, &watch->flat, &watch->error)
                                  : ek_decision_flatten(decision, &watch->flat, &watch->error);
    if (shown) write_down(watch);
    ek_flat_free(&option);
    return shown ? (ek_answer)decision->option_count - 1 : EK_STOP;
}

/* Through `setup`, one turn and then each side's view. An error's detail counts as seen. */
static void expect_seen(const char *source, const char *wanted) {
    ek_setup *setup = open_script(source, NULL);
    const ek_game *game = setup->game;
    watcher watch = {.oracle = {.choose = choose}, .asks_twin = game->traits.has_twin};
    ek_ending ending;
    ek_instance *instance = game->open_instance(setup, &(ek_lineup){0}, &plain_budget, &watch.error);
    bool fine = game->begin(instance, &watch.oracle, &ending, &watch.error) == EK_STEP_PLAYING &&
                game->turn(instance, &watch.oracle, &ending, &watch.error) == EK_STEP_PLAYING;
    for (size_t side = 0; fine && side < 2; side++) cr_assert(game->view(instance, side, &watch.flat, &watch.error));
    if (fine) write_down(&watch);
    ek_bytes_add_text(&watch.seen, watch.error.detail);
    cr_expect(strstr(ek_bytes_text(&watch.seen), wanted) != NULL, "%s\nshowed %s", source, ek_bytes_text(&watch.seen));
    ek_flat_free(&watch.flat);
    ek_bytes_free(&watch.seen);
    game->close_instance(instance);
    close_script(setup);
}

#define VIEWING(view, body) SCRIPT("function view(s, side) " view " end", "{a = 1, b = 2, pile = {}}", body)

Test(view, without_one_a_decision_shows_the_whole_state) {
    expect_seen(SCRIPT("", "{n = 1}", "s.n = 2.0 choose('b', {'x', {k = true, 0.5}}, 'why') s.n = 3"),
                "\"why\" {n = 2} \"x\" {0.5, k = true} {n = 3} {n = 3} ");
}

Test(view, each_side_sees_its_own_at_a_choice_and_between_turns) {
    expect_seen(VIEWING("return {s[side]}", "s.b = 5 choose('b', {7}) s.b = 6"), "nil {5} 7 {1} {6} ");
}

Test(view, it_is_empty_during_setup) {
    expect_seen(SCRIPT("function view(s) return {s.n + 1} end", "{n = choose('a', {7})}", ""), "nil {} 7 {8} {8} ");
}

Test(view, it_may_be_a_plain_value_or_hold_a_table_twice) {
    expect_seen(VIEWING("say('x') return s[side]", ""), "1 2 ");
    expect_seen(VIEWING("return {s.pile, s.pile}", ""), "{{}, {}} ");
}

Test(view, constants_that_lead_to_each_other_stay_apart) {
    expect_seen(SCRIPT("local p, q = {}, {} p.to, q.to = q, p", "{}", "choose('a', {p, q})"), "{to = \"table ");
    expect_seen(TURN("local t = {} t[1] = t choose('a', {t})"), "holds itself");
}

Test(view, it_does_not_count_against_the_turn) {
    expect_seen(VIEWING("if s.a == 0 then for i = 1, 6e6 do end end return 9",
                        "s.a = 0 for i = 1, 2 do choose('a', {7}) end s.a = 1"),
                "nil 9 7 nil 9 7 9 9 ");
}

Test(view, an_own_strategy_gets_it_as_the_state) {
    const char *source = SCRIPT("function view(s, side) return {mine = s[side]} end strategies = {own = function(s) "
                                "return not s.a and s.mine end}",
                                "{a = 'b', b = 'a'}", "return choose('b', {'b', 'a'})");
    cr_expect_str_eq(play_both_ways(source, NULL, "own").outcome, "a");
}

Test(view, a_faulty_one_is_refused_even_under_random_play) {
    expect_fault(VIEWING("\nreturn {roll(2)}", ""), 2, "cannot call roll");
    expect_fault(VIEWING("\nreturn {math.random(2)}", ""), 2, "cannot call math.random");
    expect_fault(VIEWING("\ncount('x') return {}", ""), 2, "cannot call count");
    expect_fault(VIEWING("\nreturn {s.no.such}", ""), 2, "nil value (field 'no')");
    expect_fault(VIEWING("s.b = nil return s", ""), 1, "view changed the state");
    expect_fault(VIEWING("\nseen = 1 return s", ""), 2, "sets the global");
    expect_fault(VIEWING("if side == 'a' then return s end", ""), 1, "view returned nothing for \"b\"");
    expect_fault(VIEWING("return {odds = s.a / s.b}", ""), 1, "view.odds is 0.5");
    expect_fault(VIEWING("return roll", ""), 1, "view is a function");
    expect_fault(VIEWING("local t = {} t.me = {t} return t", ""), 1, "view.me[1] is a table that holds itself");
    expect_fault(VIEWING("while true do end", ""), 1, "instructions");
    expect_fault(VIEWING("return s", "s.a = 0.5 choose('a', {1}) s.a = 1"), 3, "view.a is 0.5");
    expect_fault(SCRIPT("view = {}", "{}", ""), 1, "view must be a function");
}

/* The view is sound between turns, and in the first turns, which are tried when the script is opened. */
#define LATE_VIEW(mistake)                                                                                             \
    SCRIPT("function view(s, side)\nif not s.late then return {} end\n" mistake "\nend", "{n = 0, hand = {}}",         \
           "s.n = s.n + 1 s.late = s.n == 30 and roll(6) choose('a', {1, 2}) s.late = nil choose('b', {1, 2})")

static ek_answer roll_lowest(ek_oracle *oracle, ek_stream stream, uint64_t faces) {
    (void)oracle, (void)stream, (void)faces;
    return 0;
}

static void expect_late_fault(const char *source, int line, const char *cause) {
    ek_setup *setup = open_script(source, NULL);
    const ek_game *game = setup->game;
    watcher watch = {.oracle = {.choose = choose, .roll = roll_lowest}};
    ek_ending ending;
    ek_instance *instance = game->open_instance(setup, &(ek_lineup){0}, &plain_budget, &watch.error);
    ek_step step = game->begin(instance, &watch.oracle, &ending, &watch.error);
    for (int turn = 0; turn < 30 && step == EK_STEP_PLAYING; turn++)
        step = game->turn(instance, &watch.oracle, &ending, &watch.error);
    cr_expect(watch.error.line == line && strstr(watch.error.detail, cause) != NULL, "%s", watch.error.detail);
    cr_expect_str_eq(watch.error.state, "{hand = {}, n = 29}");
    ek_flat_free(&watch.flat);
    ek_bytes_free(&watch.seen);
    game->close_instance(instance);
    close_script(setup);
}

Test(view, a_fault_in_mid_turn_has_its_line_its_hint_and_the_state) {
    expect_late_fault(LATE_VIEW("return {#s.hnad}"), 3, "Did you mean hand?");
    expect_late_fault(LATE_VIEW("local seen = {}\nseen.odds = s.n / 4\nreturn seen"), 4, "view.odds is 7.5");
    expect_late_fault(LATE_VIEW("\ns.hand[1] = 1\nreturn s"), 4, "view changed the state");
    expect_late_fault(LATE_VIEW("do return end"), 3, "view returned nothing");
}

Test(view, it_may_not_depend_on_the_rules) {
    const char *source = SCRIPT("rules = {on = false} if rules.on then function view() return {} end end", "{}", "");
    cr_expect(strstr(play_both_ways(source, "on = true", NULL).error.detail, "view may not depend") != NULL);
}

Test(view, twin_is_given_the_option_and_the_state) {
    expect_seen(SCRIPT("function twin(o, s) return {s.n - o.x} end", "{n = 5}", "choose('a', {{x = 1}})"), "{4} ");
    expect_seen(SCRIPT("function twin() return roll(2) end", "{}", "choose('a', {1})"), "cannot call roll");
}
