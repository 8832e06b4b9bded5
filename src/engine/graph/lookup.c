/* Finds a live game's place in a chain. */
#include "engine/expander.h"
#include "engine/graph/parts.h"

static bool fail_lost(ek_error *error) {
    return ek_fail(error, EK_INTERNAL, NULL, "The game reached a position that its state graph does not have.");
}

static bool find_state(const ek_chain *chain, const uint8_t *key, size_t size, uint32_t *state, ek_error *error) {
    uint32_t number = ek_keys_find(&chain->graph.state_keys, key, size);
    *state = number + 1;
    return number != EK_NO_KEY || fail_lost(error);
}

/* In mid-turn only for a game with an expander. */
static bool find_table(const ek_chain *chain, ek_instance *instance, uint32_t *state, ek_error *error) {
    const ek_game *game = chain->setup->game;
    ek_bytes key = {0};
    if (game->expander != NULL) game->expander->key(instance, &key);
    bool found = (game->expander != NULL || game->save(instance, &key, error)) &&
                 (!key.failed || ek_fail_memory(error)) && find_state(chain, key.data, key.size, state, error);
    ek_bytes_free(&key);
    return found;
}

bool ek_chain_pick(const ek_chain *chain, ek_instance *instance, const ek_moment *moment, size_t *pick,
                   ek_error *error) {
    if (!ek_chain_serves(chain, EK_CHAIN_PICK, error)) return false;
    bool expanded = chain->setup->game->expander != NULL;
    uint32_t state = EK_BEGINNING;
    if (!moment->in_begin && !(expanded ? find_table(chain, instance, &state, error)
                                        : find_state(chain, moment->state, moment->state_size, &state, error)))
        return false;
    /* An expander's turn has only one choice, so the state names it. */
    ek_bytes name = {0};
    ek_name_choice(&name, state, moment->answers, expanded ? 0 : moment->answer_count);
    bool named = !name.failed;
    uint32_t choice = named ? ek_keys_find(&chain->graph.choice_keys, name.data, name.size) : EK_NO_KEY;
    ek_bytes_free(&name);
    if (choice == EK_NO_KEY) return named ? fail_lost(error) : ek_fail_memory(error);
    *pick = chain->picks[choice];
    return true;
}

bool ek_chain_chances(const ek_chain *chain, ek_instance *instance, double chances[EK_MAX_SIDES], ek_error *error) {
    uint32_t state = EK_BEGINNING;
    if (!ek_chain_serves(chain, EK_CHAIN_CHANCES, error) ||
        (instance != NULL && !find_table(chain, instance, &state, error)))
        return false;
    uint32_t place = chain->markov.places[state];
    if (place == EK_NOT_REACHED) return fail_lost(error);
    size_t side_count = chain->setup->side_count;
    for (size_t side = 0; side < EK_MAX_SIDES; side++)
        chances[side] = side < side_count ? chain->chances[place * side_count + side] : 0;
    return true;
}
