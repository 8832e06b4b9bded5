/* roll, spin, take, choose and say: each checks its arguments and puts one question to the oracle. */
#include <string.h>

#include "games/script/flatten.h"
#include "games/script/names.h"
#include "games/script/play.h"
#include "games/script/show.h"
#include "games/script/state.h"

enum { FEW_WEIGHTS = 32, CALL_COST = 4, MOST_SAID = 100 };

static script_play *play_for(lua_State *lua, const char *call, int most_arguments, const char *usage) {
    script_play *play = script_vm_of(lua)->play;
    if (play == NULL)
        SCRIPT_RAISE(lua, "%s works only during play: in setup, turn or a strategy, not at the top level.", call);
    if (lua_gettop(lua) > most_arguments) SCRIPT_RAISE(lua, "%s is given too many arguments: write %s.", call, usage);
    return play;
}

static ek_stream stream_of(const script_play *play) { return play->in_strategy ? EK_STREAM_STRATEGY : EK_STREAM_DICE; }

static ek_answer unless_stopped(lua_State *lua, ek_answer answer) {
    if (answer == EK_STOP) script_halt(lua, EK_STEP_STOPPED);
    return answer;
}

ek_answer script_ask_roll(lua_State *lua, script_play *play, uint64_t faces) {
    return unless_stopped(lua, play->oracle->roll(play->oracle, stream_of(play), faces));
}

static int call_roll(lua_State *lua) {
    script_play *play = play_for(lua, "roll", 1, "roll(6), or roll(6) + roll(6) for two dice");
    lua_Integer faces = 0;
    if (!script_to_whole(lua, 1, &faces) || faces < 1)
        SCRIPT_RAISE(lua, "roll takes the number of faces, a whole number of at least 1, not %s.",
                     script_show(lua, 1).text);
    lua_Integer result = script_ask_roll(lua, play, (uint64_t)faces) + 1;
    if (script_wants_narration(play)) script_narrate(play, "Rolled %lld on a d%lld.", result, faces);
    lua_pushinteger(lua, result);
    return 1;
}

typedef struct {
    const char *call, *noun; /* for messages */
    uint64_t *weights, total;
    size_t count;
    uint64_t few[FEW_WEIGHTS];
} wheel;

static void start_wheel(lua_State *lua, wheel *draw, const char *call, const char *noun, size_t size) {
    draw->call = call;
    draw->noun = noun;
    draw->total = draw->count = 0;
    draw->weights = size <= FEW_WEIGHTS ? draw->few : lua_newuserdatauv(lua, size * sizeof(uint64_t), 0);
}

/* Pops the weight. */
static void add_weight(lua_State *lua, wheel *draw) {
    lua_Integer weight = 0;
    if (!script_to_whole(lua, -1, &weight) || weight < 0)
        SCRIPT_RAISE(lua, "%s takes %s that are whole numbers of at least 0, not %s.", draw->call, draw->noun,
                     script_show(lua, -1).text);
    lua_pop(lua, 1);
    draw->weights[draw->count++] = (uint64_t)weight;
    draw->total += (uint64_t)weight;
    if (draw->total > INT64_MAX)
        SCRIPT_RAISE(lua, "%s takes %s that add up to less than 2^63.", draw->call, draw->noun);
}

static size_t spin_wheel(lua_State *lua, script_play *play, const wheel *draw) {
    return (size_t)unless_stopped(lua, play->oracle->spin(play->oracle, stream_of(play), draw->weights, draw->count));
}

/* Pushes the contents of the list at `index`, and gives its length, which is at least 1. */
static lua_Integer push_list(lua_State *lua, int index, const char *call, const char *items) {
    lua_Integer length = lua_istable(lua, index) ? script_list_length(lua, script_push_contents(lua, index)) : -1;
    if (length < 0)
        SCRIPT_RAISE(lua, "%s takes a list of %s, without names or holes, not %s.", call, items,
                     script_show(lua, index).text);
    if (length == 0) SCRIPT_RAISE(lua, "%s is given an empty list of %s; it needs at least one.", call, items);
    script_charge(lua, CALL_COST + (uint64_t)length);
    return length;
}

static int call_spin(lua_State *lua) {
    script_play *play = play_for(lua, "spin", 1, "spin{3, 1, 0}");
    lua_Integer length = push_list(lua, 1, "spin", "weights");
    int weights = lua_gettop(lua);
    wheel draw;
    start_wheel(lua, &draw, "spin", "weights", (size_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(lua, weights, i);
        add_weight(lua, &draw);
    }
    if (draw.total == 0) SCRIPT_RAISE(lua, "spin needs at least one weight above 0.");
    lua_Integer result = (lua_Integer)spin_wheel(lua, play, &draw) + 1;
    if (script_wants_narration(play)) script_narrate(play, "Spun %lld.", result);
    lua_pushinteger(lua, result);
    return 1;
}

static int call_take(lua_State *lua) {
    script_play *play = play_for(lua, "take", 1, "take(state.bag)");
    if (play->in_strategy) SCRIPT_RAISE(lua, "a strategy may roll and spin, but not take, which changes the state.");
    if (!lua_istable(lua, 1))
        SCRIPT_RAISE(lua, "take needs a table of counts, such as {red = 3, blue = 2}, not %s.",
                     script_show(lua, 1).text);
    int bag = script_push_contents(lua, 1);
    script_keys keys;
    script_sort_keys_for(lua, bag, &keys, "the bag given to take");
    wheel draw;
    start_wheel(lua, &draw, "take", "counts", keys.count);
    for (size_t i = 0; i < keys.count; i++) {
        script_push_value(lua, bag, &keys.keys[i]);
        add_weight(lua, &draw);
    }
    if (draw.total == 0)
        SCRIPT_RAISE(lua, "take is given an empty bag. Refill it, or end the game, before it runs out.");
    size_t drawn = spin_wheel(lua, play, &draw);
    script_push_key(lua, &keys.keys[drawn]);
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, (lua_Integer)draw.weights[drawn] - 1);
    lua_settable(lua, 1);
    if (script_wants_narration(play)) script_narrate(play, "Drew %s.", script_show(lua, -1).text);
    return 1;
}

/* The stack within `choose`. */
enum { SIDE = 1, OPTIONS, TAG, CONTENTS, STATE };

/* The strategy gets a copy of the list, so it may sort it. Gives the index of the option that it returns. */
static ek_answer follow_strategy(lua_State *lua, script_play *play, size_t strategy, lua_Integer count) {
    const char *name = play->setup->game->strategies[strategy].name;
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    uint64_t before = script_fingerprint(lua, OPTIONS, STATE);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STRATEGIES);
    lua_rawgeti(lua, -1, (lua_Integer)strategy + 1);
    int function = lua_gettop(lua);
    lua_pushvalue(lua, function);
    lua_pushvalue(lua, STATE);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, CONTENTS, i);
        lua_rawseti(lua, -2, i);
    }
    lua_pushvalue(lua, SIDE);
    lua_pushvalue(lua, TAG);
    play->in_strategy = true;
    lua_call(lua, 4, 1);
    play->in_strategy = false;
    if (script_fingerprint(lua, OPTIONS, STATE) != before)
        script_raise_at(lua, script_function_line(lua, function),
                        "the strategy \"%s\" changed the state or an option; it may only look at them.", name);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, CONTENTS, i);
        if (lua_rawequal(lua, -1, -2)) return i - 1;
        lua_pop(lua, 1);
    }
    script_raise_at(lua, script_function_line(lua, function),
                    "the strategy \"%s\" returned %s, which is not one of the options %s. Return the option itself%s.",
                    name, script_show(lua, -1).text, script_show(lua, OPTIONS).text,
                    lua_istable(lua, -1) ? ", not a copy" : ", not its position");
}

static size_t check_side(lua_State *lua, const ek_setup *setup) {
    int side = script_find_name(lua, SIDE, setup->outcomes, setup->side_count);
    if (side >= 0) return (size_t)side;
    script_fail(script_vm_of(lua)->error, script_current_line(lua), "choose takes the name of a side first, not %s.",
                script_show(lua, SIDE).text);
    script_halt_suggesting(lua, lua_type(lua, SIDE) == LUA_TSTRING ? lua_tostring(lua, SIDE) : "", setup->outcomes,
                           setup->side_count);
}

typedef struct {
    ek_decision decision;
    script_vm *vm;
} script_decision;

static int flatten_argument(lua_State *lua) {
    script_flatten(lua, 2, lua_touserdata(lua, 1));
    return 0;
}

static lua_State *start_detail(const ek_decision *decision, ek_flat *out) {
    lua_State *lua = ((const script_decision *)decision)->vm->lua;
    lua_pushcfunction(lua, flatten_argument);
    lua_pushlightuserdata(lua, out);
    return lua;
}

static bool give_tag(const ek_decision *decision, ek_flat *out, ek_error *error) {
    lua_State *lua = start_detail(decision, out);
    lua_pushvalue(lua, TAG);
    return script_vm_call_within(script_vm_of(lua), 2, error);
}

static bool give_option(const ek_decision *decision, size_t option, ek_flat *out, ek_error *error) {
    lua_State *lua = start_detail(decision, out);
    lua_rawgeti(lua, CONTENTS, (lua_Integer)option + 1);
    return script_vm_call_within(script_vm_of(lua), 2, error);
}

static bool give_view(const ek_decision *decision, ek_flat *out, ek_error *error) {
    lua_State *lua = start_detail(decision, out);
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_SLOT_STATE) == LUA_TTABLE)
        return script_vm_call_within(script_vm_of(lua), 2, error);
    lua_pop(lua, 3);
    ek_flat_add(out, (ek_flat_node){.kind = EK_FLAT_TABLE});
    return !out->failed || ek_fail_memory(error);
}

static const ek_decision_details details = {.tag = give_tag, .option = give_option, .view = give_view};

static int call_choose(lua_State *lua) {
    script_play *play = play_for(lua, "choose", 3, "choose(side, {first, second})");
    if (play->in_strategy) SCRIPT_RAISE(lua, "a strategy may roll and spin, but not choose.");
    lua_settop(lua, TAG);
    size_t side = check_side(lua, play->setup);
    lua_Integer count = push_list(lua, OPTIONS, "choose", "options");
    script_decision asked = {{.side = side, .option_count = (size_t)count, .details = &details}, script_vm_of(lua)};
    ek_answer answer = unless_stopped(lua, play->oracle->choose(play->oracle, &asked.decision));
    if (ek_answer_is_own(answer)) answer = follow_strategy(lua, play, ek_answer_strategy(answer), count);
    lua_rawgeti(lua, CONTENTS, answer + 1);
    if (script_wants_narration(play))
        script_narrate(play, "%s %s %s.", play->setup->outcomes[side], count > 1 ? "chose" : "had to choose",
                       script_show(lua, -1).text);
    return 1;
}

static int call_say(lua_State *lua) {
    script_play *play = play_for(lua, "say", MOST_SAID, "say(text)");
    if (play->oracle->say == NULL) return 0;
    for (int i = 1, count = lua_gettop(lua); i <= count && !(play->script_spoke && play->words_full); i++) {
        char shown[sizeof(script_shown) * 2];
        size_t length = 0;
        const char *text = shown;
        if (lua_type(lua, i) == LUA_TSTRING) {
            text = lua_tolstring(lua, i, &length);
        } else {
            script_show_in(lua, i, shown, sizeof shown);
            length = strlen(shown);
        }
        script_add_words(play, text, length);
    }
    return 0;
}

void script_add_game_calls(lua_State *lua) {
    static const luaL_Reg calls[] = {{"roll", call_roll},     {"spin", call_spin}, {"take", call_take},
                                     {"choose", call_choose}, {"say", call_say},   {NULL, NULL}};
    luaL_setfuncs(lua, calls, 0);
}
