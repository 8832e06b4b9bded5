/* A script's frozen values, laid out as its compiled code expects them. */
#ifndef EK_SCRIPT_COMPILE_IMAGE_H
#define EK_SCRIPT_COMPILE_IMAGE_H

#include "games/script/compile/runtime/machine.h"
#include "games/script/compile/translate/translate.h"

/* Fills all of `image` but its entry points, and gives the machine that holds its values, or NULL. The image borrows
 * that machine, the setup and the arena of the translation. */
machine *image_build(const ek_setup *setup, frozen_world *world, const translation *translated, const ek_budget *budget,
                     machine_image *image);

#endif
