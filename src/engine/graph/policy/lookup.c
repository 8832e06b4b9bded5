#include "engine/graph/policy/lookup.h"

#include "engine/graph/expander.h"

bool ek_fail_not_in_graph(ek_error *error) {
    return ek_fail(error, EK_INTERNAL, NULL, "The game reached a position that its state graph does not have.");
}

static bool find_state(const ek_graph *graph, const uint8_t *key, size_t size, uint32_t *state, ek_error *error) {
    uint32_t number = ek_keys_find(&graph->state_keys, key, size);
    *state = number + 1;
    return (number != EK_NO_KEY && *state < graph->state_count) || ek_fail_not_in_graph(error);
}

/* With an expander this works in mid-turn too. */
bool ek_look_up_state(const ek_graph *graph, const ek_game *game, ek_instance *instance, uint32_t *state,
                      ek_error *error) {
    ek_bytes key = {0};
    if (game->expander != NULL) game->expander->key(instance, &key);
    bool found = (game->expander != NULL || game->save(instance, &key, error)) &&
                 (!key.failed || ek_fail_memory(error)) && find_state(graph, key.data, key.size, state, error);
    ek_bytes_free(&key);
    return found;
}

bool ek_look_up_choice(const ek_graph *graph, const ek_game *game, ek_instance *instance, const ek_moment *moment,
                       uint32_t *choice, ek_error *error) {
    bool expanded = game->expander != NULL;
    uint32_t state = EK_BEGINNING;
    if (!moment->in_begin && !(expanded ? ek_look_up_state(graph, game, instance, &state, error)
                                        : find_state(graph, moment->state, moment->state_size, &state, error)))
        return false;
    /* An expander's turn has only one choice, so the state names it. */
    ek_bytes name = {0};
    ek_name_choice(&name, state, moment->answers, expanded ? 0 : moment->answer_count);
    bool named = !name.failed;
    *choice = named ? ek_keys_find(&graph->choice_keys, name.data, name.size) : EK_NO_KEY;
    ek_bytes_free(&name);
    return *choice != EK_NO_KEY || (named ? ek_fail_not_in_graph(error) : ek_fail_memory(error));
}
