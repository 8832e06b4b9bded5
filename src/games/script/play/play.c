#include "games/script/play/play.h"

#include "games/script/diagnose/answers.h"
#include "games/script/play/continuation.h"
#include "games/script/sandbox/faults.h"
#include "games/script/sandbox/meter.h"
#include "games/script/sandbox/show.h"
#include "games/script/sandbox/tables.h"
#include "games/script/sandbox/vm.h"

enum { CALL_COST = 4 };

script_play *script_play_for(lua_State *lua, const char *call, int most_arguments, const char *usage) {
    script_play *play = script_vm_of(lua)->play;
    if (play == NULL)
        SCRIPT_RAISE(lua, "%s works only during play: in setup, turn or a strategy, not at the top level.", call);
    if (play->caller == SCRIPT_IN_VIEW)
        SCRIPT_RAISE(lua,
                     "view and twin may only look at the state, so they cannot call %s. Do that in setup or turn, and "
                     "keep the result in the state.",
                     call);
    if (lua_gettop(lua) > most_arguments) SCRIPT_RAISE(lua, "%s is given too many arguments: write %s.", call, usage);
    if (play->oracle->continuation != NULL) script_write_continuation(lua, play->oracle->continuation(play->oracle));
    return play;
}

ek_answer script_take_answer(lua_State *lua, ek_answer answer) {
    if (answer == EK_STOP) script_halt(lua, EK_STEP_STOPPED);
    script_keep_answer(&script_vm_of(lua)->play->answers, answer);
    return answer;
}

ek_answer script_ask_roll(lua_State *lua, const script_play *play, uint64_t faces) {
    return script_take_answer(lua, play->oracle->roll(play->oracle, script_stream(play), faces));
}

/* Pushes the contents of the table at `index`, and gives their script_list_length. */
static lua_Integer push_measured(lua_State *lua, int index) {
    int contents = script_push_contents(lua, index);
    if (lua_rawequal(lua, index, contents)) return script_list_length(lua, contents);
    if (!script_push_memo(lua, index, SCRIPT_MEMO_LIST_LENGTH)) {
        lua_pushinteger(lua, script_list_length(lua, contents));
        script_keep_memo(lua, index, SCRIPT_MEMO_LIST_LENGTH);
    }
    lua_Integer length = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return length;
}

lua_Integer script_push_list(lua_State *lua, int index, const char *call, const char *items) {
    lua_Integer length = lua_istable(lua, index) ? push_measured(lua, index) : -1;
    if (length < 0)
        SCRIPT_RAISE(lua, "%s takes a list of %s, without names or holes, not %s.", call, items,
                     script_show(lua, index).text);
    if (length == 0) SCRIPT_RAISE(lua, "%s is given an empty list of %s; it needs at least one.", call, items);
    script_charge(lua, CALL_COST + (uint64_t)length);
    return length;
}

bool script_to_measure(lua_State *lua, int index, lua_Integer *value) {
    const lua_Integer largest = (lua_Integer)1 << 31;
    return script_to_whole(lua, index, value) && *value >= -largest && *value <= largest;
}
