#include "games/script/diagnose/hints.h"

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
    {true, " state ", "The state is turn's parameter, as in function turn(state)."},
    {true, " unpack ", "Use table.unpack."},
    {true, " random rand rnd randint ", "Use roll(n), or math.random(m, n)."},
    {true, " len ", "For a length, write #list."},
    {true, " floor ceil abs min max sqrt ", "It is in the math library: write math. before it."},
    {true, " True False TRUE FALSE null None NULL ", "Lua writes true, false and nil."},
    {true, " bit bit32 ", "Use the operators &, |, ~, << and >>."},
    {false, " randomseed ", "Remove this call: the request's seed decides the dice."},
    {false, " match gmatch gsub split ",
     "A script has no string patterns: use string.find, string.sub and string.byte."},
    {false, " getn maxn length size ", "For a length, write #list."},
    {false, " foreach foreachi forEach ", "Write a loop: for key, value in pairs(t) do ... end."},
    {false, " push append ", "Use table.insert(list, item)."},
    {false, " pop ", "Use table.remove(list)."},
    {false, " insert remove sort concat ",
     "It is in the table library, and takes the list first, as in table.insert(list, item)."},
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

static const char no_entry[] =
    "A table has no entry under that key: check the key, and that the entry has a first value.";

static const char no_value[] =
    "nil means no value: a table has no such entry, or a function returned nothing. Lists start at 1.";

/* The first that fits is given. */
static const struct {
    const char *sign, *hint;
} messages[] = {
    {"nil value (field '?')", no_entry},
    {"index is nil", "The key between the brackets has no value."},
    {"attempt to add a 'string'", "One of these is a text. To join texts, write .. between them."},
    {"with a 'string'", "One of these is a text, where a number is needed."},
    {"attempt to compare two table values",
     "Compare a number from each table. To sort tables, give table.sort a function that does."},
    {"compare string with number", "A number in quotes is a text: leave them out."},
    {"compare number with string", "A number in quotes is a text: leave them out."},
    {"compare boolean with number", "Write a < b and b < c for a range, and not (a < b) with its brackets."},
    {"concatenate a boolean value", "Wrap it in tostring(), or give it to say as an argument of its own."},
    {"concatenate a table value", "Give the table to say as an argument of its own, or use table.concat."},
    {"arithmetic on a table value", "This is a whole table: take one of its entries, or its length with #."},
    {"arithmetic on a boolean value", "true and false are no numbers: write (test and 1 or 0)."},
    {"attempt to call a table value",
     "To go through a table, write pairs(t) or ipairs(t). To reach an entry, write t[key]."},
    {"has no integer representation", "A whole number is needed here: divide with //, or use math.floor."},
    {"'n%0'", "This divides by zero."},
    {"attempt to index a number value",
     "This is a number, where a table is needed. A loop over a list takes two names: for _, item in ipairs(list)."},
    {"a nil value", no_value},
    {"compare nil with", no_value},
    {"compare number with nil", no_value},
};

const char *script_hint_for_message(const char *message) {
    for (size_t i = 0; i < EK_COUNT(messages); i++)
        if (strstr(message, messages[i].sign) != NULL) return messages[i].hint;
    return NULL;
}
