#include "cli/terminal/palette.h"

#include "base/text/text.h"
#include "engine/rules.h"

unsigned ek_colour_number(const char *name, size_t index) {
    static const char *const names[] = {"red",   "blue", "green", "yellow", "purple", "orange",
                                        "brown", "pink", "white", "grey",   "cyan",   "black"};
    static const unsigned numbers[] = {196, 33, 34, 220, 135, 208, 130, 212, 252, 245, 44, 240};
    int known = ek_name_find(name, names, EK_COUNT(names));
    return numbers[known >= 0 ? (size_t)known : index % EK_COUNT(numbers)];
}
