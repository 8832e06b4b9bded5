#include "games/registry.h"

#include <string.h>

#include "base/text/text.h"
#include "games/colours/colours.h"
#include "games/race/race.h"
#include "games/script/script.h"

static const ek_game *const built_in[] = {&ek_race_game, &ek_colours_game};

enum { BUILT_IN = EK_COUNT(built_in), MOST_GAMES = 64 };

size_t ek_registry_count(void) { return BUILT_IN + ek_bundled_count(); }

const char *ek_registry_name(size_t index) {
    return index < BUILT_IN ? built_in[index]->name : ek_bundled_name(index - BUILT_IN);
}

const ek_game *ek_registry_open(size_t index, const ek_budget *budget, ek_error *error) {
    if (index < BUILT_IN) return built_in[index];
    const char *source = ek_bundled_source(index - BUILT_IN);
    return ek_script_load(ek_registry_name(index), source, strlen(source), budget, error);
}

const ek_game *ek_registry_find(const char *name, const ek_budget *budget, ek_error *error) {
    const char *names[MOST_GAMES];
    size_t count = 0;
    for (; count < ek_registry_count() && count < MOST_GAMES; count++) names[count] = ek_registry_name(count);
    int index = ek_name_find(name, names, count);
    if (index >= 0) return ek_registry_open((size_t)index, budget, error);
    ek_fail(error, EK_BAD_REQUEST, "game", "There is no game \"%.80s\".", name);
    ek_suggest_name(error, name, names, count);
    return NULL;
}

const ek_game *ek_registry_load_script(const char *source, size_t size, const ek_budget *budget, ek_error *error) {
    return ek_script_load(EK_OWN_SCRIPT, source, size, budget, error);
}
