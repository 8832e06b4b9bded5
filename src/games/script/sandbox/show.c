#include "games/script/sandbox/show.h"

#include <lauxlib.h>
#include <string.h>

#include "base/text/text.h"
#include "games/script/sandbox/heap.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/tables.h"

enum { DEEPEST = 8 }; /* also ends a table that holds itself */

typedef struct {
    char *text;
    size_t size, length;
    int depth;
    bool full;
} page;

static void write_bytes(page *out, const char *text, size_t length) {
    static const char more[] = "...";
    for (size_t at = 0; at < length && !out->full;) {
        size_t width = (unsigned char)text[at] < ' ' ? 0 : ek_utf8_character(text + at, length - at);
        const char *character = width > 0 ? text + at : "?";
        width += width == 0;
        at += width;
        out->full = out->length + width + sizeof more > out->size;
        if (out->full) width = strlen(more);
        memcpy(out->text + out->length, out->full ? more : character, width);
        out->length += width;
    }
    out->text[out->length] = '\0';
}

static void write_text(page *out, const char *text) { write_bytes(out, text, strlen(text)); }

static bool is_identifier(const script_key *key) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return key->kind == SCRIPT_KEY_TEXT && key->length > 0 && key->text[0] > '9' &&
           strspn(key->text, letters) == key->length;
}

static void write_value(lua_State *lua, int index, page *out);

static void write_key(lua_State *lua, const script_key *key, page *out) {
    if (is_identifier(key)) {
        write_text(out, key->text);
        return;
    }
    write_text(out, "[");
    script_push_key(lua, key);
    write_value(lua, -1, out);
    lua_pop(lua, 1);
    write_text(out, "]");
}

static void write_table(lua_State *lua, int index, page *out) {
    int contents = script_push_contents(lua, index);
    script_keys keys;
    script_sort_keys(lua, contents, &keys);
    write_text(out, "{");
    bool listing = true;
    for (size_t i = 0; i < keys.count && !out->full; i++) {
        const script_key *key = &keys.keys[i];
        if (i > 0) write_text(out, ", ");
        if (key->kind == SCRIPT_KEY_OTHER) {
            write_text(out, "...");
            break;
        }
        listing = listing && key->kind == SCRIPT_KEY_INTEGER && key->integer == (lua_Integer)i + 1;
        if (!listing) {
            write_key(lua, key, out);
            write_text(out, " = ");
        }
        script_push_value(lua, contents, key);
        if (out->depth >= DEEPEST && lua_istable(lua, -1))
            write_text(out, "...");
        else
            write_value(lua, -1, out);
        lua_pop(lua, 1);
    }
    write_text(out, "}");
    lua_pop(lua, 2);
}

static void write_value(lua_State *lua, int index, page *out) {
    index = lua_absindex(lua, index);
    script_need_stack(lua, 4);
    size_t length = 0;
    const char *text = NULL;
    switch (lua_type(lua, index)) {
    case LUA_TTABLE:
        out->depth++;
        write_table(lua, index, out);
        out->depth--;
        break;
    case LUA_TSTRING:
        text = lua_tolstring(lua, index, &length);
        write_text(out, "\"");
        write_bytes(out, text, length);
        write_text(out, "\"");
        break;
    case LUA_TFUNCTION: write_text(out, "a function"); break;
    case LUA_TNONE: write_text(out, "nothing"); break;
    default: write_text(out, luaL_tolstring(lua, index, NULL)); lua_pop(lua, 1);
    }
}

void script_show_in(lua_State *lua, int index, char *text, size_t size) {
    page out = {.text = text, .size = size};
    write_value(lua, index, &out);
}

script_shown script_show(lua_State *lua, int index) {
    script_shown shown;
    script_show_in(lua, index, shown.text, sizeof shown.text);
    return shown;
}

script_shown script_show_step(lua_State *lua, const script_key *key) {
    script_shown shown;
    page out = {.text = shown.text, .size = sizeof shown.text};
    if (is_identifier(key)) write_text(&out, ".");
    write_key(lua, key, &out);
    return shown;
}
