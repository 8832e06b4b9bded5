#include "engine/players/equilibrium/solve/sequence_form.h"

#include <math.h>
#include <string.h>

enum { ENTRIES_PER_CHECK = 1 << 16 };

eq_treeplex eq_treeplex_of(const eq_subgames *game, uint32_t subgame, size_t seat) {
    const eq_subgame *start = &game->subgames[subgame], *end = start + 1;
    const eq_seat_tree *tree = &game->trees[seat];
    return (eq_treeplex){.infosets = tree->infoset_count > 0 ? tree->infosets + start->first_infoset[seat] : NULL,
                         .infoset_count = end->first_infoset[seat] - start->first_infoset[seat],
                         .sequence_count = end->first_sequence[seat] - start->first_sequence[seat],
                         .slips = eq_seat_slips(&game->graph.seats, seat),
                         .policy = tree->policy + start->first_sequence[seat]};
}

static size_t leaf_count(const eq_subgames *game, uint32_t subgame) {
    return game->subgames[subgame + 1].first_leaf - game->subgames[subgame].first_leaf;
}

bool eq_form_select(eq_form *form, uint32_t subgame) {
    size_t sequences = 0, leaves = leaf_count(form->game, subgame);
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        form->seats[seat] = eq_treeplex_of(form->game, subgame, seat);
        if (form->seats[seat].sequence_count > sequences) sequences = form->seats[seat].sequence_count;
    }
    form->subgame = subgame;
    form->entry_count = 0;
    form->scale = 0;
    return EK_RESERVE(form->work, form->entries, leaves) && EK_RESERVE(form->work, form->plan, sequences) &&
           EK_RESERVE(form->work, form->utilities, sequences) && ek_work_spend(form->work, leaves);
}

/* The results of one pair of sequences mostly stand together, and then share an entry. */
void eq_form_add(eq_form *form, const eq_leaf *leaf, double payoff) {
    if (payoff == 0) return;
    if (fabs(payoff) > form->scale) form->scale = fabs(payoff);
    eq_entry *next = form->entries + form->entry_count;
    if (form->entry_count > 0 && memcmp(next[-1].sequences, leaf->sequences, sizeof leaf->sequences) == 0) {
        next[-1].payoff += leaf->chance * payoff;
        return;
    }
    *next = (eq_entry){{leaf->sequences[0], leaf->sequences[1]}, leaf->chance * payoff};
    form->entry_count++;
}

bool eq_form_load(eq_form *form, uint32_t subgame, const eq_valuation *valuation) {
    if (!eq_form_select(form, subgame)) return false;
    for (eq_leaves leaf = eq_leaves_of(form->game, subgame); leaf.at < leaf.end; leaf.at++) {
        const eq_result *result = eq_result_at(form->game, leaf.at->result);
        double now = result->payoff;
        double later = (result->next != EQ_NONE ? valuation->values[result->next] : 0) - valuation->base;
        eq_form_add(form, leaf.at, now + later + valuation->slack * (fabs(now) + fabs(later)));
    }
    return true;
}

void eq_form_free(eq_form *form) {
    ek_work_free(form->work, form->entries);
    ek_work_free(form->work, form->plan);
    ek_work_free(form->work, form->utilities);
}

/* No term passes through more additions than there are leaves and sequences, with a few more where a seat slips. Each
 * rounding is counted at twice its worst, which covers their products. */
double eq_form_rounding(const eq_subgames *game, uint32_t subgame) {
    const eq_subgame *start = &game->subgames[subgame], *end = start + 1;
    double roundings = (double)leaf_count(game, subgame) + start->roundings + 8;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) roundings += end->first_sequence[seat] - start->first_sequence[seat];
    return roundings * 0x1p-52;
}

void eq_plan(const eq_treeplex *seat, const double *policy, double *plan) {
    plan[0] = 1;
    for (uint32_t i = 0; i < seat->infoset_count; i++) {
        const eq_infoset *set = &seat->infosets[i];
        double meant = plan[set->parent] * (1 - seat->slips);
        double slipped = seat->slips > 0 ? plan[set->parent] * seat->slips / set->option_count : 0;
        for (uint32_t option = set->first; option < set->first + set->option_count; option++) {
            plan[option] = meant * policy[option] + slipped;
        }
    }
}

bool eq_utilities(const eq_form *form, size_t seat, const double *other_plan, double *utilities) {
    uint32_t count = form->seats[seat].sequence_count;
    memset(utilities, 0, count * sizeof *utilities);
    for (size_t first = 0; first < form->entry_count; first += ENTRIES_PER_CHECK) {
        size_t size = form->entry_count - first < ENTRIES_PER_CHECK ? form->entry_count - first : ENTRIES_PER_CHECK;
        for (const eq_entry *entry = form->entries + first, *end = entry + size; entry < end; entry++) {
            utilities[entry->sequences[seat]] += entry->payoff * other_plan[entry->sequences[1 - seat]];
        }
        if (!ek_work_spend(form->work, size)) return false;
    }
    for (uint32_t sequence = 0; seat == 1 && sequence < count; sequence++) utilities[sequence] = -utilities[sequence];
    return ek_work_spend(form->work, count);
}

double eq_best_response(const eq_treeplex *seat, double *utilities, double *policy) {
    for (uint32_t i = seat->infoset_count; i-- > 0;) {
        const eq_infoset *set = &seat->infosets[i];
        uint32_t best = set->first, end = set->first + set->option_count;
        double sum = 0;
        for (uint32_t option = set->first; option < end; option++) {
            best = utilities[option] > utilities[best] ? option : best;
            sum += utilities[option];
        }
        utilities[set->parent] += (1 - seat->slips) * utilities[best] + seat->slips * sum / set->option_count;
        for (uint32_t option = set->first; policy != NULL && option < end; option++) policy[option] = option == best;
    }
    return utilities[0];
}

bool eq_guarantee(const eq_form *form, size_t seat, const double *policy, double *least) {
    eq_plan(&form->seats[seat], policy, form->plan);
    if (!eq_utilities(form, 1 - seat, form->plan, form->utilities)) return false;
    *least = -eq_best_response(&form->seats[1 - seat], form->utilities, NULL);
    return true;
}

static void normalise_infoset(const double *weights, uint32_t count, double least, double *policy) {
    uint32_t largest = 0;
    double total = 0, kept = 0, rest = 1;
    for (uint32_t option = 0; option < count; option++) {
        total += weights[option];
        if (weights[option] > weights[largest]) largest = option;
    }
    double cut = least * total < weights[largest] ? least * total : weights[largest];
    for (uint32_t option = 0; option < count; option++) kept += weights[option] >= cut ? weights[option] : 0;
    for (uint32_t option = 0; option < count; option++) {
        double share = total <= 0 ? 1.0 / count : weights[option] >= cut ? weights[option] / kept : 0;
        policy[option] = (share + 1) - 1; /* rounds it to a multiple of 2^-52 */
        if (option != largest) rest -= policy[option];
    }
    policy[largest] = rest;
}

void eq_normalise(const eq_treeplex *seat, const double *weights, double least, double *policy) {
    for (uint32_t i = 0; i < seat->infoset_count; i++) {
        const eq_infoset *set = &seat->infosets[i];
        normalise_infoset(weights + set->first, set->option_count, least, policy + set->first);
    }
}

void eq_accumulate(const eq_treeplex *seat, const double *policy, const double *plan, double weight, double *weights) {
    for (uint32_t i = 0; i < seat->infoset_count; i++) {
        const eq_infoset *set = &seat->infosets[i];
        double reach = weight * plan[set->parent];
        for (uint32_t option = set->first; option < set->first + set->option_count; option++) {
            weights[option] += reach * policy[option];
        }
    }
}
