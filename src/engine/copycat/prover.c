#include "engine/copycat/prover.h"

#include "base/text/text.h"
#include "engine/copycat/search.h"

/* In plain turns of a script: at most about 50 ms, a second, and ten. Most games are settled far sooner. */
enum { QUICK_TURNS = 10000, THOROUGH_TURNS = 150000, FULL_TURNS = 1500000 };

/* The state graph gives a script's measures too, so that comes first. */
static bool proves(const ek_setup *setup, const ek_lineup *lineup) {
    (void)setup, (void)lineup;
    return false;
}

static bool find_win(const ek_setup *setup, uint64_t turns, ek_arena *arena, bool *known, ek_proof *proof,
                     const ek_budget *budget, ek_error *error) {
    ek_copycats copycats;
    *known = false;
    /* The search strays from the request's own games, and a fault that only it meets is no reason to refuse them. */
    if (!ek_find_copycats(setup, (ek_copycat_effort){turns, true}, arena, &copycats, budget, error))
        return error->code == EK_BAD_SCRIPT;
    const ek_copycat *win = copycats.best;
    if (win == NULL) return true;
    *known = true;
    *proof = (ek_proof){win->side, ek_put_object(arena, NULL, NULL), win->how, win->positions};
    ek_put_text(arena, proof->details, "winner", setup->outcomes[win->side]);
    ek_put_text(arena, proof->details, "proof", "symmetry");
    if (win->opening != NULL) ek_put_text(arena, proof->details, "best_move", win->opening);
    return !arena->failed || ek_fail_memory(error);
}

static bool prove(const ek_setup *setup, const ek_lineup *lineup, ek_proof_options options, ek_arena *arena,
                  ek_proof *proof, const ek_budget *budget, ek_error *error) {
    bool known = false;
    bool hopeful = options.method != EK_PROOF_SEARCH && lineup->objective.measure == NULL &&
                   (ek_strategy_is_perfect(&lineup->sides[0]) || ek_strategy_is_perfect(&lineup->sides[1]));
    if (hopeful && !find_win(setup, FULL_TURNS, arena, &known, proof, budget, error)) return false;
    if (known && ek_strategy_is_perfect(&lineup->sides[proof->outcome])) return true;
    return ek_fail(error, EK_NOT_APPLICABLE, "proof",
                   "No win by copying was proven for a side that plays best; symmetry says what was tried. Leave out "
                   "proof to solve the game from its states.");
}

/* The trait may only mean that some other rules would roll, so a thorough look tries the game itself. */
static bool known_result(const ek_setup *setup, bool thorough, ek_arena *arena, bool *known, ek_proof *proof,
                         const ek_budget *budget, ek_error *error) {
    *known = false;
    if (setup->choiceless || (!thorough && setup->game->traits.has_chance)) return true;
    return find_win(setup, thorough ? THOROUGH_TURNS : QUICK_TURNS, arena, known, proof, budget, error);
}

static const char *summarise_copycat(const ek_setup *setup, const ek_copycat *copycat, ek_arena *arena) {
    const char *side = setup->outcomes[copycat->side];
    if (copycat->worth == EK_COPYCAT_WINS)
        return ek_arena_format(arena, "The side %s has a forced win, %s.", side, copycat->how);
    if (copycat->worth == EK_COPYCAT_DRAWS)
        return ek_arena_format(arena, "The side %s can force at least a draw, %s.", side, copycat->how);
    return ek_arena_format(arena,
                           "The side %s won %s of %s games against random play and lost none, %s. That is not proven, "
                           "since the opponent has too many lines of play to search.",
                           side, ek_grouped(copycat->wins).text, ek_grouped(copycat->games).text, copycat->how);
}

static const char *summarise(const ek_setup *setup, const ek_copycats *copycats, ek_arena *arena) {
    const char *answer =
        copycats->best != NULL
            ? summarise_copycat(setup, copycats->best, arena)
            : ek_arena_format(arena,
                              "No way to win or draw by copying was found among the %s that were tried%s. That does "
                              "not show that there is none: if the game has a mirror of another kind, name it with a "
                              "function twin(option, state).",
                              ek_grouped(copycats->tried).text,
                              copycats->ran_out ? " before the search met its limit" : "");
    return copycats->twin_note == NULL ? answer
                                       : ek_arena_format(arena, "%s The script's %s", answer, copycats->twin_note);
}

static void put_copycat(const ek_setup *setup, const ek_copycat *copycat, ek_arena *arena, ek_value *list) {
    static const char *const guarantees[] = {
        [EK_COPYCAT_UNPROVEN] = "unproven", [EK_COPYCAT_DRAWS] = "draw", [EK_COPYCAT_WINS] = "win"};
    ek_value *entry = ek_put_object(arena, list, NULL);
    ek_put_text(arena, entry, "side", setup->outcomes[copycat->side]);
    ek_put_text(arena, entry, "option_map", copycat->map);
    if (copycat->opening != NULL) ek_put_text(arena, entry, "first_move", copycat->opening);
    if (copycat->worth == EK_COPYCAT_FAILS) {
        ek_put_format(arena, entry, "reason", "No win %s. %s", copycat->how, copycat->reason);
        return;
    }
    ek_put_text(arena, entry, "guarantees", guarantees[copycat->worth]);
    if (copycat->worth == EK_COPYCAT_UNPROVEN) {
        ek_put_integer(arena, entry, "games", (int64_t)copycat->games);
        ek_put_integer(arena, entry, "won", (int64_t)copycat->wins);
    } else {
        ek_put_integer(arena, entry, "positions", (int64_t)copycat->positions);
    }
    ek_put_text(arena, entry, "summary", summarise_copycat(setup, copycat, arena));
}

static void put_copycats(const ek_setup *setup, const ek_copycats *copycats, ek_arena *arena, ek_value *reply) {
    ek_put_text(arena, reply, "summary", summarise(setup, copycats, arena));
    ek_value *held = ek_put_list(arena, reply, "strategies"), *rejected = ek_put_list(arena, reply, "rejected");
    for (int worth = EK_COPYCAT_WINS; worth >= EK_COPYCAT_FAILS; worth--)
        for (const ek_copycat *copycat = copycats->found; copycat != NULL; copycat = copycat->next)
            if ((int)copycat->worth == worth)
                put_copycat(setup, copycat, arena, worth == EK_COPYCAT_FAILS ? rejected : held);
    if (arena->failed) return;
    uint64_t left_out = copycats->tried - held->count - rejected->count;
    if (left_out > 0) {
        ek_value *unlisted = ek_put_object(arena, reply, "unlisted");
        ek_put_integer(arena, unlisted, "strategies", (int64_t)copycats->unlisted);
        ek_put_integer(arena, unlisted, "rejected", (int64_t)(left_out - copycats->unlisted));
    }
    ek_put_integer(arena, reply, "openings_tried", (int64_t)copycats->openings);
    if (copycats->twin_note != NULL)
        ek_put_format(arena, ek_put_list(arena, reply, "notes"), NULL, "The script's %s", copycats->twin_note);
}

static bool report_symmetry(const ek_setup *setup, ek_arena *arena, ek_value *reply, const ek_budget *budget,
                            ek_error *error) {
    ek_copycats copycats;
    if (!ek_find_copycats(setup, (ek_copycat_effort){FULL_TURNS, false}, arena, &copycats, budget, error)) return false;
    if (copycats.obstacle != NULL)
        return ek_fail(
            error, EK_NOT_APPLICABLE, "game",
            "This game cannot be checked for a mirror strategy, since %s: that takes two sides that move in turn, "
            "in the open and without chance. This does not show that it has none. Use solve with the "
            "strategy best to see who can force a win.",
            copycats.obstacle);
    put_copycats(setup, &copycats, arena, reply);
    return !arena->failed || ek_fail_memory(error);
}

const ek_prover ek_copycat_prover = {
    .proves = proves, .prove = prove, .known_result = known_result, .symmetry = report_symmetry};
