/* Pieces chased along a track. A state takes one line, so the lines of a replay show the whole chase. */
#ifndef EK_CLI_DRAW_PICTURES_TRACK_H
#define EK_CLI_DRAW_PICTURES_TRACK_H

#include "cli/draw/pictures/picture.h"

extern const ek_picture ek_track_picture;

#endif
