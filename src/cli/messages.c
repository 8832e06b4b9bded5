#include "cli/messages.h"

#include <inttypes.h>
#include <string.h>

#include "cli/terminal/screen.h"

static void say(ek_screen *screen, const char *sentence) {
    ek_print(screen, EK_BAD, "evenkeel: ");
    if (screen->is_terminal)
        ek_print_wrapped(screen, EK_PLAIN, sentence, 2);
    else
        ek_print(screen, EK_PLAIN, sentence);
    ek_end_line(screen);
}

/* If even standard error cannot be written, the exit status has to do. */
static void finish(ek_screen *screen) {
    ek_error ignored;
    ek_screen_close(screen, &ignored);
}

void ek_print_notice(const char *sentence) {
    ek_screen screen = ek_screen_open(stderr);
    say(&screen, sentence);
    finish(&screen);
}

void ek_print_error(const ek_error *error) {
    ek_screen screen = ek_screen_open(stderr);
    bool says_field = strstr(error->detail, error->field) != NULL;
    say(&screen, says_field ? error->detail : ek_compose(&screen, "%s: %s", error->field, error->detail));
    if (error->state[0] != '\0') say(&screen, ek_compose(&screen, "The turn began in the state %s", error->state));
    if (error->has_seed)
        say(&screen, ek_compose(&screen, "A replay with seed=%" PRIu64 " meets the same fault.", error->seed));
    finish(&screen);
}

void ek_print_unmet(const ek_result *result) {
    ek_screen screen = ek_screen_open(stderr);
    EK_EACH (sentence, result->unmet) say(&screen, ek_text(sentence, ""));
    if (result->unmet_left_out > 0) say(&screen, ek_compose(&screen, "%zu more are not met.", result->unmet_left_out));
    finish(&screen);
}
