#include "engine/players/leaks/leaks.h"

#include "engine/players/leaks/in_turn.h"
#include "engine/players/leaks/order.h"

#define IF_OPEN "If the players may know it, "

static unsigned skilled_sides(const ek_setup *setup, const ek_lineup *lineup) {
    const ek_traits *traits = &setup->game->traits;
    if (traits->has_views || traits->declares_open || setup->choiceless || setup->game->view == NULL) return 0;
    unsigned sides = 0;
    for (size_t side = 0; side < setup->side_count; side++)
        sides |= (unsigned)ek_lineup_player(setup, lineup, side)->sees_whole_state << side;
    return sides & setup->choosers;
}

bool ek_may_leak(const ek_setup *setup, const ek_lineup *lineup) { return skilled_sides(setup, lineup) != 0; }

/* "first", "first and second", "a, b and c". */
static const char *list_sides(const ek_setup *setup, unsigned sides, ek_arena *arena) {
    const char *text = "";
    for (unsigned left = sides; left != 0; left &= left - 1) {
        const char *joint = left == sides ? "" : (left & (left - 1)) == 0 ? " and " : ", ";
        text = ek_arena_format(arena, "%s%s%s", text, joint, setup->outcomes[__builtin_ctz(left)]);
    }
    return text;
}

static void warn_of_secrets(const ek_setup *setup, const ek_lineup *lineup, ek_arena *arena, ek_warnings *warnings) {
    if (!setup->game->traits.has_secrets || setup->game->traits.has_views || setup->choiceless) return;
    unsigned sides = 0;
    for (size_t side = 0; side < setup->side_count; side++)
        sides |= (unsigned)ek_strategy_is_own(&lineup->sides[side]) << side;
    if (sides == 0) return;
    ek_warn(
        warnings, "sees-secrets",
        "This game has secrets, but the script's own strategy for %s is given the whole state, so it may be reading "
        "them. Add a function view(state, side) that returns only what a side can see.",
        list_sides(setup, sides, arena));
}

static void warn_of_findings(const ek_setup *setup, const ek_findings *found, ek_arena *arena, ek_warnings *warnings) {
    if (found->seers[EK_LEAK_OF_ORDER] != 0)
        ek_warn(
            warnings, "sees-setup",
            "Skilled play by %s sees the shuffled order of %s, and so knows what is to come. Keep the cards as "
            "counts and draw each with take, or hide the list with view(state, side). " IF_OPEN "set hidden = false.",
            list_sides(setup, found->seers[EK_LEAK_OF_ORDER], arena), found->list[0] != '\0' ? found->list : "a list");
    if (found->seers[EK_LEAK_OF_CHOICE] != 0)
        ek_warn(warnings, "sees-choice",
                "Skilled play by %s sees what %s chose earlier in the turn, and plays differently for it, though that "
                "shows in neither the state, the tag nor the options. To make the choices simultaneous, add a function "
                "view(state, side). " IF_OPEN "put it in the state or the tag, or set hidden = false.",
                list_sides(setup, found->seers[EK_LEAK_OF_CHOICE], arena), list_sides(setup, found->seen, arena));
    if (found->seers[EK_LEAK_OF_ROLL] != 0)
        ek_warn(
            warnings, "sees-roll",
            "Skilled play by %s sees a roll from earlier in the turn, and plays differently for it, though it shows "
            "in neither the state, the tag nor the options. To keep it secret, roll or take after the choice, or "
            "add a function view(state, side). " IF_OPEN "put it in the state or the tag, or set hidden = false.",
            list_sides(setup, found->seers[EK_LEAK_OF_ROLL], arena));
}

/* The search strays from the request's own games, so it may meet a fault that they do not. That is no reason to refuse
 * an answer: it keeps what it had found. */
static bool find_leaks(const ek_players *players, unsigned skilled, uint64_t max_turns, ek_findings *findings,
                       const ek_budget *budget, ek_error *error) {
    ek_arena arena = {0};
    ek_turn_sample sample;
    ek_tracer *tracer = NULL;
    if (ek_sample_turns(players, max_turns, &arena, &sample, budget, error))
        tracer = ek_tracer_new(players, skilled, budget, error);
    bool searched = tracer != NULL && ek_find_leaks_of_order(tracer, &sample, findings, error) &&
                    ek_find_leaks_in_turns(tracer, players->lineup, &sample, findings, error);
    ek_tracer_free(tracer);
    ek_arena_free(&arena);
    return searched || error->code == EK_BAD_SCRIPT;
}

bool ek_warn_of_leaks(const ek_players *players, uint64_t max_turns, ek_warnings *warnings, const ek_budget *budget,
                      ek_error *error) {
    unsigned skilled = skilled_sides(players->setup, players->lineup);
    ek_findings findings = {0};
    if (skilled != 0 && !find_leaks(players, skilled, max_turns, &findings, budget, error)) return false;
    ek_arena arena = {0};
    warn_of_secrets(players->setup, players->lineup, &arena, warnings);
    warn_of_findings(players->setup, &findings, &arena, warnings);
    warnings->arena.failed |= arena.failed;
    ek_arena_free(&arena);
    return true;
}
