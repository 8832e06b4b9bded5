#include "games/script/diagnose/absent.h"

#include <stdio.h>
#include <string.h>

#include "engine/rules.h"

static const struct {
    bool is_global;
    const char *names; /* each between spaces */
    const char *hint;
} absent[] = {
    {true, " os io require dofile loadfile load loadstring package debug ",
     "A script is one file, and has no files, processes or clock."},
    {true, " pcall xpcall ", "A script cannot catch errors."},
    {true, " coroutine ", "A script has no coroutines: keep the phase of play in the state."},
    {true, " setmetatable getmetatable rawget rawset rawequal rawlen ",
     "A script has no metatables or raw access: use plain tables and functions."},
    {true, " love Random Global UnityEngine playdate ",
     "That belongs to a game engine. Here, draw with roll(n) or math.random(n), and write with say."},
    {true, " unpack ", "Use table.unpack."},
    {true, " random rand rnd randint ", "Use roll(n), or math.random(m, n)."},
    {true, " len ", "For a length, write #list."},
    {true, " floor ceil abs min max sqrt ", "It is in the math library, as in math.max."},
    {true, " True False TRUE FALSE null None NULL ", "Lua writes true, false and nil."},
    {true, " bit bit32 ", "Use the operators &, |, ~, << and >>."},
    {false, " randomseed ", "Remove this call: the request's seed decides the dice."},
    {false, " match gmatch gsub split ",
     "A script has no string patterns: use string.find, string.sub and string.byte."},
    {false, " getn maxn length size ", "For a length, write #list."},
    {false, " foreach foreachi forEach ", "Write a loop: for key, value in pairs(t) do ... end."},
    {false, " push append ", "Use table.insert(list, item)."},
    {false, " pop ", "Use table.remove(list)."},
    {false, " insert remove sort concat ", "Write it as table.insert(list, item) is written."},
    {false, " shuffle ", "Use shuffle(list)."},
    {false, " copy clone ", "To copy a list, write {table.unpack(list)}."},
    {false, " contains includes indexOf ", "Lua has no such function: go through the list with ipairs."},
    {false, " pow ", "For a power, write x ^ y."},
    {false, " mod ", "For a remainder, write x % y."},
    {false, " round ", "To round, write math.floor(x + 0.5)."},
    {false, " clamp ", "Write math.max(low, math.min(x, high))."},
};

const char *script_hint_for_absent(const char *name, bool is_global) {
    char spaced[32];
    if (snprintf(spaced, sizeof spaced, " %s ", name) >= (int)sizeof spaced) return NULL;
    for (size_t i = 0; i < EK_COUNT(absent); i++)
        if (absent[i].is_global == is_global && strstr(absent[i].names, spaced) != NULL) return absent[i].hint;
    return NULL;
}
