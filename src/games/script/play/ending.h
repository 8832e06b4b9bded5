/* What `turn` returns: nothing, or an outcome and perhaps its measures. */
#ifndef EK_SCRIPT_ENDING_H
#define EK_SCRIPT_ENDING_H

#include "games/script/play/play.h"

/* Reads all from index `first` up, and gives whether the game has ended. `turn` is the function's own index. */
bool script_read_ending(lua_State *lua, script_play *play, int turn, int first, ek_ending *ending);

#endif
