/* What people call them instead, each between spaces. */
#include "games/script/diagnose/missing.h"

#include <stdio.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/load/program.h"
#include "games/script/load/source.h"
#include "games/script/load/usage.h"
#include "games/script/sandbox/faults.h"

static const char *other_names(const char *name) {
    if (strcmp(name, "sides") == 0) return " players player teams factions names seats colours colors opponents ";
    if (strcmp(name, "setup") == 0)
        return " init initialize initialise start begin new_game newgame initial_state create_state reset load ";
    return " play step move update play_turn playturn take_turn taketurn do_turn doturn next_turn on_turn round main ";
}

static bool is_other_name(const char *typed, const char *name) {
    char spaced[32];
    if (snprintf(spaced, sizeof spaced, " %s ", typed) >= (int)sizeof spaced) return false;
    return strcasestr(other_names(name), spaced) != NULL;
}

/* A misspelling goes before another word for it. */
static const script_use *find_near_miss(const script_usage *usage, const char *name) {
    const script_use *synonym = NULL;
    for (const script_use *use = usage->uses; use < usage->uses + usage->count; use++) {
        if (use->kind != SCRIPT_USE_WRITE || use->owner != NULL || strcmp(use->name, name) == 0) continue;
        if (ek_closest_name(use->name, &name, 1) != NULL) return use;
        if (synonym == NULL && is_other_name(use->name, name)) synonym = use;
    }
    return synonym;
}

void script_raise_missing(lua_State *lua, const script_game *script, const char *name, int line, const char *need) {
    if (line > 0) script_raise_at(lua, line, "%s.", need);
    size_t count = 0;
    const script_mention *mentions = script_source_find(&script->source, name, 1, &count);
    for (size_t i = 0; i < count; i++)
        if (mentions[i].declares_local)
            script_raise_at(lua, mentions[i].line, "%s. The one here is local, where it must be global.", need);
    line = script_find_use(&script->usage, NULL, name, SCRIPT_USE_WRITE);
    if (line > 0)
        script_raise_at(lua, line, "%s. This one is inside a block that has not run: look for a misplaced end.", need);
    const script_use *near = find_near_miss(&script->usage, name);
    if (near == NULL) script_raise_at(lua, 0, "%s.", need);
    line = script_source_assignments(&script->source, near->name, 1, near->line).last;
    script_raise_at(lua, line > 0 ? line : near->line, "%s. Did you mean %s where this says %s?", need, name,
                    near->name);
}
