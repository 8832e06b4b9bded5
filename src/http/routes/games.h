/* /v1/games. */
#ifndef EK_HTTP_ROUTES_GAMES_H
#define EK_HTTP_ROUTES_GAMES_H

#include "http/request.h"

ek_handler ek_handle_game_list, ek_handle_game;

#endif
