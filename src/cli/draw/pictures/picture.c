#include "cli/draw/pictures/picture.h"

#include <string.h>

#include "cli/draw/pictures/board.h"
#include "cli/draw/pictures/track.h"
#include "cli/terminal/figures.h"
#include "engine/rules.h"

const ek_picture *ek_picture_of(const ek_value *replay) {
    static const ek_picture *const pictures[] = {&ek_track_picture, &ek_board_picture};
    for (size_t i = 0; i < EK_COUNT(pictures); i++)
        if (strcmp(ek_text_at(replay, "picture"), pictures[i]->name) == 0) return pictures[i];
    return NULL;
}
