#include "engine/players/equilibrium/agent.h"

#include <stdlib.h>

/* What one seat remembers. */
typedef struct {
    bool followed;
    uint32_t subgame, place; /* the latter is EQ_NONE where the history is unknown */
    bool saw_decision;       /* the one in hand is in `place` already */
} memory;

typedef struct {
    const eq_subgames *game;
    memory seats[EQ_SEATS + 1]; /* with one for EQ_NO_SEAT, which is never followed */
    ek_flat shown;
} agent;

void *eq_agent_open(const eq_subgames *game, unsigned sides, ek_error *error) {
    agent *player = calloc(1, sizeof *player);
    if (player == NULL) {
        ek_fail_memory(error);
        return NULL;
    }
    player->game = game;
    for (size_t seat = 0; seat < game->graph.seats.count; seat++) {
        player->seats[seat].followed = game->graph.chooses[seat] && sides >> game->graph.seats.sides[seat] & 1;
    }
    return player;
}

void eq_agent_close(void *opened) {
    ek_flat_free(&((agent *)opened)->shown);
    free(opened);
}

static uint32_t first_sequence(const agent *player, size_t seat) {
    return player->game->subgames[player->seats[seat].subgame].first_sequence[seat];
}

static void enter_subgame(agent *player, size_t seat, uint32_t subgame) {
    player->seats[seat].subgame = subgame;
    player->seats[seat].place = EQ_AFTER_SEQUENCE | first_sequence(player, seat);
}

bool eq_agent_start_game(void *opened, size_t replica, bool resumed, ek_error *error) {
    (void)replica, (void)error;
    agent *player = opened;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        enter_subgame(player, seat, 0);
        player->seats[seat].saw_decision = false;
        if (resumed) player->seats[seat].place = EQ_NONE;
    }
    return true;
}

static void remember(agent *player, size_t seat, eq_fingerprint print) {
    const eq_table *observations = &player->game->graph.observations;
    eq_history next = {player->seats[seat].place, eq_table_find(observations, &print), EQ_NONE};
    uint32_t subgame =
        next.observation != EQ_NONE ? eq_observation_at(observations, next.observation)->subgame : EQ_NONE;
    if (subgame != EQ_NONE) {
        enter_subgame(player, seat, subgame);
    } else {
        player->seats[seat].place = eq_table_find(&player->game->trees[seat].histories, &next);
    }
}

bool eq_agent_see_turn(void *opened, ek_instance *instance, ek_error *error) {
    agent *player = opened;
    for (size_t seat = 0; seat < EQ_SEATS; seat++) {
        if (!player->seats[seat].followed) continue;
        eq_fingerprint print;
        if (!eq_observe_turn(instance, player->game->graph.seats.sides[seat], &player->shown, &print, error))
            return false;
        remember(player, seat, print);
    }
    return true;
}

static bool see_decision(agent *player, size_t seat, const ek_decision *decision, ek_error *error) {
    if (player->seats[seat].saw_decision) return true;
    eq_fingerprint print;
    if (!eq_observe_decision(decision, &player->shown, &print, error)) return false;
    remember(player, seat, print);
    player->seats[seat].saw_decision = true;
    return true;
}

/* Of the decision just seen, or NULL. */
static const eq_infoset *infoset_of(const agent *player, size_t seat) {
    const eq_seat_tree *tree = &player->game->trees[seat];
    uint32_t place = player->seats[seat].place;
    uint32_t infoset = place != EQ_NONE ? eq_history_at(tree, place)->infoset : EQ_NONE;
    return infoset != EQ_NONE ? &tree->infosets[infoset] : NULL;
}

bool eq_agent_see_choice(void *opened, const ek_decision *decision, size_t pick, ek_error *error) {
    agent *player = opened;
    size_t seat = eq_seat_of(&player->game->graph.seats, decision->side);
    if (!player->seats[seat].followed) return true;
    if (!see_decision(player, seat, decision, error)) return false;
    player->seats[seat].saw_decision = false;
    const eq_infoset *set = infoset_of(player, seat);
    if (set != NULL)
        player->seats[seat].place = EQ_AFTER_SEQUENCE | (first_sequence(player, seat) + set->first + (uint32_t)pick);
    return true;
}

bool eq_agent_choose(void *opened, const ek_choice *choice, size_t *pick, ek_error *error) {
    agent *player = opened;
    size_t seat = eq_seat_of(&player->game->graph.seats, choice->decision->side);
    if (player->seats[seat].followed && !see_decision(player, seat, choice->decision, error)) return false;
    const eq_infoset *set = player->seats[seat].followed ? infoset_of(player, seat) : NULL;
    if (set == NULL) {
        return ek_fail(error, EK_NOT_APPLICABLE, "strategy",
                       "In a game with secrets, best and worst must see the game from its start, and this one has come "
                       "to a situation that they cannot place.");
    }
    const double *policy = player->game->trees[seat].policy + first_sequence(player, seat) + set->first;
    double drawn = (double)(ek_random_next(choice->random) >> 12) * 0x1p-52;
    for (*pick = 0; *pick + 1 < set->option_count && drawn >= policy[*pick]; ++*pick) drawn -= policy[*pick];
    return true;
}
