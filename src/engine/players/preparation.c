#include "engine/players/preparation.h"

#include <stdlib.h>

typedef struct {
    const ek_player *player;
    unsigned setting, sides;
    void *policy;
    bool ready;
} entry;

struct ek_preparation {
    ek_policy_request request;
    size_t count;
    entry entries[EK_MAX_SIDES];
};

static size_t count_of(const ek_preparation *preparation) { return preparation != NULL ? preparation->count : 0; }

/* The index of the entry, or the number of entries. */
static size_t find_entry(const ek_preparation *preparation, const ek_player *player, unsigned setting) {
    size_t i = 0;
    while (i < preparation->count &&
           (preparation->entries[i].player != player || preparation->entries[i].setting != setting))
        i++;
    return i;
}

static void list_entries(ek_preparation *preparation) {
    const ek_setup *setup = preparation->request.setup;
    const ek_lineup *lineup = preparation->request.lineup;
    for (size_t side = 0; side < setup->side_count && !setup->choiceless; side++) {
        const ek_player *player = ek_lineup_player(setup, lineup, side);
        if (player->policy == NULL) continue;
        unsigned setting = lineup->sides[side].setting;
        size_t i = find_entry(preparation, player, setting);
        if (i == preparation->count)
            preparation->entries[preparation->count++] = (entry){.player = player, .setting = setting};
        preparation->entries[i].sides |= 1U << side;
    }
}

static const void *policy_of_player(const ek_preparation *preparation, const ek_player *player) {
    for (size_t i = 0; i < count_of(preparation); i++)
        if (preparation->entries[i].player == player) return preparation->entries[i].policy;
    return NULL;
}

ek_preparation *ek_preparation_new(const ek_policy_request *request, const ek_preparation *neighbour,
                                   const ek_budget *budget, ek_error *error) {
    ek_preparation *preparation = calloc(1, sizeof *preparation);
    if (preparation == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    preparation->request = *request;
    list_entries(preparation);
    for (size_t i = 0; i < preparation->count; i++) {
        entry *opened = &preparation->entries[i];
        opened->policy = opened->player->policy->open(&preparation->request, opened->sides,
                                                      policy_of_player(neighbour, opened->player), budget, error);
        if (opened->policy != NULL) continue;
        ek_preparation_free(preparation);
        return NULL;
    }
    return preparation;
}

void ek_preparation_free(ek_preparation *preparation) {
    for (size_t i = 0; i < count_of(preparation); i++) {
        const entry *closed = &preparation->entries[i];
        if (closed->policy != NULL) closed->player->policy->close(closed->policy);
    }
    free(preparation);
}

/* The index of the first policy that is not ready, or the number of entries. */
static size_t in_hand(const ek_preparation *preparation) {
    size_t i = 0;
    while (i < preparation->count && preparation->entries[i].ready) i++;
    return i;
}

bool ek_preparation_ready(const ek_preparation *preparation) { return in_hand(preparation) == preparation->count; }

size_t ek_preparation_parts(const ek_preparation *preparation) {
    if (ek_preparation_ready(preparation)) return 0;
    const entry *current = &preparation->entries[in_hand(preparation)];
    return current->player->policy->parts != NULL ? current->player->policy->parts(current->policy) : 0;
}

bool ek_preparation_run_part(ek_preparation *preparation, size_t part, const ek_budget *budget, ek_error *error) {
    const entry *current = &preparation->entries[in_hand(preparation)];
    return current->player->policy->run_part(current->policy, part, budget, error);
}

bool ek_preparation_end_stage(ek_preparation *preparation, const ek_budget *budget, ek_error *error) {
    if (ek_preparation_ready(preparation)) return true;
    entry *current = &preparation->entries[in_hand(preparation)];
    bool ready = false;
    if (!current->player->policy->end_stage(current->policy, &ready, budget, error)) return false;
    current->ready = ready;
    return true;
}

double ek_preparation_progress(const ek_preparation *preparation) {
    double done = 0;
    for (size_t i = 0; i < preparation->count; i++) {
        const entry *counted = &preparation->entries[i];
        const ek_policy_type *type = counted->player->policy;
        done += counted->ready ? 1 : type->progress != NULL ? type->progress(counted->policy) : 0;
    }
    return preparation->count == 0 ? 1 : done / (double)preparation->count;
}

void ek_preparation_preview(const ek_preparation *preparation, ek_arena *arena, ek_value *object) {
    for (size_t i = 0; i < preparation->count; i++) {
        const entry *asked = &preparation->entries[i];
        if (asked->player->policy->preview != NULL) asked->player->policy->preview(asked->policy, arena, object);
    }
}

static bool run_stage(ek_preparation *preparation, const ek_budget *budget, ek_error *error) {
    for (size_t part = 0, parts = ek_preparation_parts(preparation); part < parts; part++)
        if (!ek_preparation_run_part(preparation, part, budget, error)) return false;
    return ek_preparation_end_stage(preparation, budget, error);
}

ek_preparation *ek_prepare(const ek_policy_request *request, const ek_budget *budget, ek_error *error) {
    ek_preparation *preparation = ek_preparation_new(request, NULL, budget, error);
    while (preparation != NULL && !ek_preparation_ready(preparation)) {
        if (run_stage(preparation, budget, error)) continue;
        ek_preparation_free(preparation);
        return NULL;
    }
    return preparation;
}

bool ek_preparation_save(const ek_preparation *preparation, ek_bytes *out) {
    bool saved = false;
    for (size_t i = 0; i < preparation->count; i++) {
        const entry *kept = &preparation->entries[i];
        if (kept->player->policy->save == NULL) continue;
        kept->player->policy->save(kept->policy, out);
        saved = true;
    }
    return saved;
}

bool ek_preparation_restore(ek_preparation *preparation, ek_reader *reader, ek_error *error) {
    for (size_t i = 0; i < preparation->count; i++) {
        entry *kept = &preparation->entries[i];
        const ek_policy_type *type = kept->player->policy;
        if (type->restore != NULL && !type->restore(kept->policy, reader, &kept->ready, error)) return false;
    }
    return true;
}

void *ek_preparation_policy(const ek_preparation *preparation, size_t side, const ek_player **player) {
    for (size_t i = 0; i < count_of(preparation); i++) {
        if ((preparation->entries[i].sides >> side & 1) == 0) continue;
        *player = preparation->entries[i].player;
        return preparation->entries[i].policy;
    }
    return NULL;
}

const ek_chain *ek_preparation_chain(const ek_preparation *preparation) {
    for (size_t i = 0; i < count_of(preparation); i++) {
        const entry *asked = &preparation->entries[i];
        if (asked->player->policy->chain != NULL) return asked->player->policy->chain(asked->policy);
    }
    return NULL;
}

const ek_player *ek_lineup_solver(const ek_setup *setup, const ek_lineup *lineup) {
    if (setup->choiceless || ek_lineup_sampler(lineup) != NULL) return NULL;
    for (size_t side = 0; side < setup->side_count; side++) {
        const ek_player *player = ek_lineup_player(setup, lineup, side);
        if (player->policy != NULL && player->policy->solve != NULL) return player;
    }
    return NULL;
}

bool ek_preparation_solve(const ek_preparation *preparation, ek_solve_depth depth, ek_arena *arena, ek_figures *figures,
                          const ek_budget *budget, ek_error *error) {
    for (size_t i = 0; i < count_of(preparation); i++) {
        const entry *asked = &preparation->entries[i];
        if (asked->player->policy->solve != NULL)
            return asked->player->policy->solve(asked->policy, depth, arena, figures, budget, error);
    }
    return ek_fail(error, EK_INTERNAL, NULL, "No player of this lineup solves the game.");
}

bool ek_preparation_report(const ek_preparation *preparation, bool explain, ek_arena *arena, ek_value *report,
                           ek_warnings *warnings, const ek_budget *budget, ek_error *error) {
    for (size_t i = 0; i < count_of(preparation); i++) {
        const entry *asked = &preparation->entries[i];
        const ek_policy_type *type = asked->player->policy;
        if (type->report != NULL && !type->report(asked->policy, explain, arena, report, warnings, budget, error))
            return false;
    }
    return true;
}

void ek_preparation_describe(const ek_preparation *preparation, ek_bytes *words) {
    for (size_t i = 0; i < count_of(preparation); i++) {
        const entry *asked = &preparation->entries[i];
        if (asked->player->policy->describe != NULL) asked->player->policy->describe(asked->policy, words);
    }
}
