#include "engine/players/secrets.h"

bool ek_refuses_secrets(const char *name, const ek_game *game, const char *field, ek_error *why) {
    if (!game->traits.has_secrets) return false;
    ek_fail(why, EK_NOT_APPLICABLE, field,
            "This game has hidden information, and %s would see it. Use random, or one of the script's own strategies; "
            "or add a function view(state, side) that says what each side sees, and then best and learned can play it.",
            name);
    return true;
}
