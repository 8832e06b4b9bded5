#include "engine/players/equilibrium/solve/stalling.h"

/* Whether the seat's policy has some chance to leave the marked subgames from here, whatever the other does. */
static bool can_escape(eq_form *form, const bool *marks, uint32_t subgame, size_t seat, bool *escapes) {
    if (!eq_form_select(form, subgame)) return false;
    for (eq_leaves leaf = eq_leaves_of(form->game, subgame); leaf.at < leaf.end; leaf.at++) {
        uint32_t next = eq_result_at(form->game, leaf.at->result)->next;
        if (next == EQ_NONE || !marks[next]) eq_form_add(form, leaf.at, eq_sign_of(seat));
    }
    double chance;
    if (!eq_guarantee(form, seat, form->seats[seat].policy, &chance)) return false;
    *escapes = chance > 0;
    return true;
}

/* Leaves the marks on the largest set of subgames that the seat cannot escape. */
static bool mark_traps(eq_form *form, eq_component component, bool *marks, size_t seat) {
    for (uint32_t i = 0; i < component.count; i++) marks[component.subgames[i]] = true;
    for (bool shrunk = true; shrunk;) {
        shrunk = false;
        for (uint32_t i = component.count; i-- > 0;) {
            uint32_t subgame = component.subgames[i];
            bool escapes = false;
            if (marks[subgame] && !can_escape(form, marks, subgame, seat, &escapes)) return false;
            marks[subgame] &= !escapes;
            shrunk |= escapes;
        }
    }
    return true;
}

bool eq_can_stall(eq_form *form, eq_component component, bool *marks, bool *can) {
    *can = false;
    for (size_t seat = 0; component.cyclic && seat < EQ_SEATS; seat++) {
        if (!mark_traps(form, component, marks, seat)) return false;
        for (uint32_t i = 0; i < component.count; i++) {
            *can |= marks[component.subgames[i]];
            marks[component.subgames[i]] = false;
        }
    }
    return true;
}
