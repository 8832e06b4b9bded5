#include "games/script/declare/names.h"

#include <string.h>

#include "base/text/text.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/show.h"

static const char *const taken_by_outcomes[] = {"draw", "unfinished", "edge", EK_TURNS, NULL};

static const struct {
    const char *noun;
    const char *const *taken;
} kinds[] = {
    [SCRIPT_SIDE_NAME] = {"a side", taken_by_outcomes},
    [SCRIPT_OUTCOME_NAME] = {"an outcome", taken_by_outcomes},
    [SCRIPT_MEASURE_NAME] = {"a measure", (const char *const[]){EK_TURNS, NULL}},
    [SCRIPT_RULE_NAME] = {"a rule", (const char *const[]){"method", "status", "edge", "error", NULL}},
    [SCRIPT_PATH_NAME] = {"a rule or a path", (const char *const[]){NULL}},
    [SCRIPT_PRESET_NAME] = {"a preset", (const char *const[]){NULL}},
    [SCRIPT_STRATEGY_NAME] = {"a strategy", (const char *const[]){"random", "best", "worst", "mcts", NULL}},
};

static bool breaks_a_path(char c) { return (unsigned char)c < ' ' || c == 127 || c == '.' || c == ',' || c == '"'; }

const char *script_text_name_fault(const char *name, size_t length, script_name_kind kind) {
    if (kind == SCRIPT_PATH_NAME) return length > 0 && ek_utf8_valid(name, length) ? NULL : "a path is UTF-8 text";
    if (length == 0 || length > EK_MAX_NAME) return "a name has 1 to 64 bytes";
    bool ascii = true;
    for (size_t i = 0; i < length; i++) {
        if (breaks_a_path(name[i])) return "a name has no dot, comma, double quote or control character";
        ascii &= (unsigned char)name[i] < 128;
    }
    if (!ascii && !ek_utf8_valid(name, length)) return "a name is UTF-8 text";
    if (name[0] == ' ' || name[length - 1] == ' ') return "a name has no space at either end";
    if (strchr("=+-@*", name[0]) != NULL) return "a name does not start with =, +, -, @ or *";
    if (kind == SCRIPT_STRATEGY_NAME && strchr(name, ':') != NULL) return "a strategy's name has no colon";
    for (const char *const *taken = kinds[kind].taken; *taken != NULL; taken++)
        if ((name[0] | ' ') == (*taken)[0] && ek_name_matches(name, *taken))
            return "requests and reports already use that name, so pick another";
    return NULL;
}

const char *script_name_fault(lua_State *lua, int index, script_name_kind kind) {
    if (lua_type(lua, index) != LUA_TSTRING) return "a name is a string";
    size_t length = 0;
    const char *name = lua_tolstring(lua, index, &length);
    return script_text_name_fault(name, length, kind);
}

const char *script_check_name(lua_State *lua, int index, script_name_kind kind, int line) {
    const char *fault = script_name_fault(lua, index, kind);
    if (fault != NULL)
        script_raise_at(lua, line, "%s cannot name %s: %s.", script_show(lua, index).text, kinds[kind].noun, fault);
    return lua_tostring(lua, index);
}

int script_find_name(lua_State *lua, int index, const char *const *names, size_t count) {
    if (lua_type(lua, index) != LUA_TSTRING) return -1;
    size_t length = 0;
    const char *name = lua_tolstring(lua, index, &length);
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0 && strlen(name) == length) return (int)i;
    return -1;
}
