#include "engine/players/registry.h"

#include "base/text/text.h"
#include "engine/players/learned/player.h"
#include "engine/players/mcts/player.h"

static const ek_player *const players[] = {
    &ek_random_player, &ek_best_player, &ek_worst_player, &ek_mcts_player, &ek_learned_player,
};

size_t ek_player_count(void) { return sizeof players / sizeof(const ek_player *); }

const ek_player *ek_player_at(size_t index) { return players[index]; }

const ek_player *ek_player_named(const char *typed) {
    for (size_t i = 0; i < ek_player_count(); i++)
        if (ek_name_matches(typed, players[i]->name)) return players[i];
    return NULL;
}

bool ek_player_applies(const ek_player *player, const ek_game *game) {
    ek_error why;
    return (player->offered == NULL || player->offered(game)) &&
           (player->refuses == NULL || !player->refuses(game, NULL, &why));
}

const ek_player *ek_strongest_player(const ek_game *game, ek_play_kind play) {
    const ek_player *strongest = NULL;
    for (size_t i = 0; i < ek_player_count(); i++) {
        const ek_player *player = players[i];
        if (player->play != play || !ek_player_applies(player, game)) continue;
        if (strongest == NULL || player->skill > strongest->skill) strongest = player;
    }
    return strongest;
}
