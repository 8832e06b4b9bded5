#include "games/script/play/handfuls.h"

#include "base/text/text.h"
#include "engine/handful/handful.h"
#include "games/script/diagnose/answers.h"
#include "games/script/play/play.h"
#include "games/script/play/weights.h"
#include "games/script/play/words.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/keys.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"

enum { CALL_COST = 4, FEW_NUMBERS = 32 };

/* The stack within dice and dice_sum, where the faces are a list. */
enum { DICE = 1, FACES, FACE_CONTENTS };

static void *push_array(lua_State *lua, size_t count) { return lua_newuserdatauv(lua, count * sizeof(int64_t), 0); }

/* Gives the result, in `few` if it fits. */
static const int64_t *ask(lua_State *lua, script_play *play, const ek_handful *handful, int64_t few[FEW_NUMBERS]) {
    size_t width = ek_handful_width(handful);
    int64_t *result = width <= FEW_NUMBERS ? few : push_array(lua, width);
    script_charge(lua, CALL_COST + handful->count);
    if (!ek_ask_handful(play->oracle, script_stream(play), handful, result)) script_halt(lua, EK_STEP_STOPPED);
    for (size_t i = 0; i < width; i++) script_keep_answer(&play->answers, result[i]);
    return result;
}

static size_t count_dice(lua_State *lua, const char *call) {
    lua_Integer count = 0;
    if (!script_to_whole(lua, DICE, &count) || count < 1 || count > EK_MAX_HANDFUL)
        SCRIPT_RAISE(lua, "%s takes the number of dice first, a whole number from 1 to %s, not %s.", call,
                     ek_grouped(EK_MAX_HANDFUL).text, script_show(lua, DICE).text);
    return (size_t)count;
}

static uint64_t count_faces(lua_State *lua, const char *call) {
    lua_Integer faces = 0;
    if (!script_to_whole(lua, FACES, &faces) || faces < 1)
        SCRIPT_RAISE(lua,
                     "%s takes the faces of a die second: a whole number of at least 1, or a list. It is given %s.",
                     call, script_show(lua, FACES).text);
    return (uint64_t)faces;
}

/* Pushes a userdata that says how often each distinct face occurs. Its user value is the list of those faces, in the
 * order of their first places. */
static void push_die(lua_State *lua, lua_Integer length) {
    uint64_t *weights = lua_newuserdatauv(lua, (size_t)length * sizeof *weights, 1);
    lua_createtable(lua, 0, (int)length);
    lua_createtable(lua, (int)length, 0);
    int distinct = lua_gettop(lua), kind_of = distinct - 1;
    for (lua_Integer i = 1, kinds = 0; i <= length; i++, lua_settop(lua, distinct)) {
        lua_rawgeti(lua, FACE_CONTENTS, i);
        if (!lua_rawequal(lua, -1, -1)) SCRIPT_RAISE(lua, "face %lld of the die is not a number.", i);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, kind_of) != LUA_TNIL) {
            weights[lua_tointeger(lua, -1)]++;
            continue;
        }
        lua_pushvalue(lua, -2);
        lua_pushinteger(lua, kinds);
        lua_rawset(lua, kind_of);
        weights[kinds++] = 1;
        lua_pop(lua, 1);
        lua_rawseti(lua, distinct, kinds);
    }
    lua_setiuservalue(lua, kind_of - 1, 1);
    lua_pop(lua, 1);
}

static void push_distinct_faces(lua_State *lua, ek_handful *handful) {
    lua_Integer length = script_push_list(lua, FACES, "dice", "faces");
    if (!script_push_memo(lua, FACES, SCRIPT_MEMO_DIE)) {
        push_die(lua, length);
        script_keep_memo(lua, FACES, SCRIPT_MEMO_DIE);
    }
    handful->weights = lua_touserdata(lua, -1);
    lua_getiuservalue(lua, -1, 1);
    handful->kinds = lua_rawlen(lua, -1);
}

int script_call_dice(lua_State *lua) {
    script_play *play = script_play_for(lua, "dice", 2, "dice(5, 6), or dice(3, {\"hit\", \"hit\", \"miss\"})");
    ek_handful handful = {.kind = EK_DICE, .count = count_dice(lua, "dice")};
    if (lua_istable(lua, FACES))
        push_distinct_faces(lua, &handful);
    else
        handful.kinds = count_faces(lua, "dice");
    int distinct = lua_gettop(lua);
    int64_t few[FEW_NUMBERS];
    const int64_t *faces = ask(lua, play, &handful, few);
    lua_createtable(lua, (int)handful.count, 0);
    for (size_t i = 0; i < handful.count; i++) {
        if (handful.weights != NULL)
            lua_rawgeti(lua, distinct, faces[i] + 1);
        else
            lua_pushinteger(lua, (lua_Integer)handful.kinds - faces[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    if (script_wants_narration(play)) script_narrate(&play->words, "Rolled %s.", script_show(lua, -1).text);
    return 1;
}

/* So that neither a sum nor the difference of two can overflow. */
static void check_sum_fits(lua_State *lua, size_t count, lua_Integer face) {
    lua_Integer largest = LUA_MAXINTEGER / 2 / (lua_Integer)count;
    if (face > largest || face < -largest)
        SCRIPT_RAISE(lua, "dice_sum is given a face of %lld, so the sum could pass 2^62.", face);
}

typedef struct {
    lua_Integer lowest, highest;
    int64_t values[];
} face_values;

static void push_face_values(lua_State *lua, lua_Integer length) {
    face_values *faces = lua_newuserdatauv(lua, sizeof *faces + (size_t)length * sizeof(int64_t), 0);
    faces->lowest = faces->highest = 0;
    for (lua_Integer i = 0; i < length; i++) {
        lua_Integer face = 0;
        lua_rawgeti(lua, FACE_CONTENTS, i + 1);
        if (!script_to_whole(lua, -1, &face))
            SCRIPT_RAISE(lua, "dice_sum adds up whole numbers, but face %lld is %s. For other faces, use dice.", i + 1,
                         script_show(lua, -1).text);
        faces->values[i] = face;
        if (face < faces->lowest) faces->lowest = face;
        if (face > faces->highest) faces->highest = face;
        lua_pop(lua, 1);
    }
}

static void read_face_values(lua_State *lua, ek_handful *handful) {
    lua_Integer length = script_push_list(lua, FACES, "dice_sum", "faces");
    if (!script_push_memo(lua, FACES, SCRIPT_MEMO_FACE_VALUES)) {
        push_face_values(lua, length);
        script_keep_memo(lua, FACES, SCRIPT_MEMO_FACE_VALUES);
    }
    const face_values *faces = lua_touserdata(lua, -1);
    check_sum_fits(lua, handful->count, faces->lowest);
    check_sum_fits(lua, handful->count, faces->highest);
    handful->kinds = (uint64_t)length;
    handful->values = faces->values;
}

int script_call_dice_sum(lua_State *lua) {
    script_play *play = script_play_for(lua, "dice_sum", 2, "dice_sum(2, 6)");
    ek_handful handful = {.kind = EK_DICE_SUM, .count = count_dice(lua, "dice_sum")};
    if (lua_istable(lua, FACES)) {
        read_face_values(lua, &handful);
    } else {
        handful.kinds = count_faces(lua, "dice_sum");
        check_sum_fits(lua, handful.count, (lua_Integer)handful.kinds);
    }
    int64_t few[FEW_NUMBERS];
    lua_Integer sum = *ask(lua, play, &handful, few);
    if (script_wants_narration(play))
        script_narrate(&play->words, "Rolled %lld with %zu %s.", sum, handful.count,
                       handful.count == 1 ? "die" : "dice");
    lua_pushinteger(lua, sum);
    return 1;
}

static void narrate_deal(lua_State *lua, script_play *play, const script_keys *keys, const int64_t *drawn) {
    lua_newtable(lua);
    for (size_t i = 0; i < keys->count; i++) {
        if (drawn[i] == 0) continue;
        script_push_key(lua, &keys->keys[i]);
        lua_pushinteger(lua, drawn[i]);
        lua_rawset(lua, -3);
    }
    script_narrate(&play->words, "Dealt %s.", script_show(lua, -1).text);
    lua_pop(lua, 1);
}

int script_call_deal(lua_State *lua) {
    script_play *play = script_play_for(lua, "deal", 2, "deal(state.deck, 5)");
    lua_Integer cards = 0;
    if (!script_to_whole(lua, 2, &cards) || cards < 0 || cards > EK_MAX_HANDFUL)
        SCRIPT_RAISE(lua, "deal takes a bag and then the number to draw, a whole number from 0 to %s, not %s.",
                     ek_grouped(EK_MAX_HANDFUL).text, script_show(lua, 2).text);
    script_keys keys;
    script_weights bag;
    script_read_bag(lua, play, "deal", &keys, &bag);
    if ((uint64_t)cards > bag.total)
        SCRIPT_RAISE(lua, "deal is asked for %lld, but the bag has only %lld left. Refill it first, or deal fewer.",
                     cards, (lua_Integer)bag.total);
    ek_handful handful = {.kind = EK_DEAL, .count = (size_t)cards, .kinds = bag.count, .weights = bag.weights};
    int64_t few[FEW_NUMBERS] = {0};
    const int64_t *drawn = bag.count > 0 ? ask(lua, play, &handful, few) : few;
    lua_createtable(lua, 0, (int)keys.count);
    for (size_t i = 0; i < keys.count; i++) {
        if (drawn[i] > 0) script_set_count(lua, &keys.keys[i], bag.weights[i] - (uint64_t)drawn[i]);
        script_push_key(lua, &keys.keys[i]);
        lua_pushinteger(lua, drawn[i]);
        lua_rawset(lua, -3);
    }
    if (script_wants_narration(play)) narrate_deal(lua, play, &keys, drawn);
    return 1;
}
