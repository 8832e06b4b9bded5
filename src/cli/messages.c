#include "cli/messages.h"

#include <inttypes.h>
#include <string.h>

#include "cli/terminal/screen.h"

enum { MOST_MESSAGES = 20 };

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

static const char *place_of(ek_screen *screen, const ek_value *row) {
    const ek_value *changes = ek_get(row, "changes");
    if (ek_first(changes) == NULL) return "";
    ek_bytes words = {0};
    ek_value_describe(changes, &words);
    const char *place = ek_compose(screen, "With %s: ", ek_bytes_text(&words));
    ek_bytes_free(&words);
    return place;
}

static void count_and_say(ek_screen *screen, size_t *count, const ek_value *row, const char *sentence) {
    if (++*count <= MOST_MESSAGES) say(screen, ek_compose(screen, "%s%s", place_of(screen, row), sentence));
}

static void say_unmet(ek_screen *screen, size_t *count, const ek_value *row) {
    const char *fault = ek_text(ek_get(ek_get(row, "error"), "detail"), NULL);
    if (fault != NULL) count_and_say(screen, count, row, fault);
    EK_EACH (check, ek_get(row, "checks"))
        if (strcmp(ek_text(ek_get(check, "status"), ""), "met") != 0)
            count_and_say(screen, count, row, ek_text(ek_get(check, "summary"), ""));
}

void ek_print_unmet(const ek_value *reply) {
    ek_screen screen = ek_screen_open(stderr);
    size_t count = 0;
    if (ek_get(reply, "candidates") != NULL) say(&screen, "No rules that were tried meet every bound of require.");
    say_unmet(&screen, &count, reply);
    say_unmet(&screen, &count, ek_get(reply, "baseline"));
    EK_EACH (row, ek_get(reply, "rows")) say_unmet(&screen, &count, row);
    if (count > MOST_MESSAGES) say(&screen, ek_compose(&screen, "%zu more are not met.", count - MOST_MESSAGES));
    finish(&screen);
}
