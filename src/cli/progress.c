#include "cli/progress.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/text/text.h"
#include "cli/draw/preview.h"
#include "cli/messages.h"
#include "cli/terminal/figures.h"
#include "runtime/run_study.h"
#include "wire/wire.h"

/* Most answers come sooner, and a bar that only flickers is a nuisance. */
static const double QUIET_SECONDS = 0.25;
static const char ERASE_LINE[] = "\r\033[K";

static atomic_int caught_signal;

typedef struct {
    double started;
    bool wanted, shown;
} watcher;

static void note_signal(int number) { caught_signal = number; }

static const char *pace_in_words(ek_screen *screen, ek_study *study, double done, double seconds) {
    uint64_t games = ek_study_games_played(study);
    const char *played = games > 0 ? ek_compose(screen, "%s games, ", ek_grouped(games).text) : "";
    if (done < 0.001 || done >= 1) return ek_compose(screen, "%s%s so far", played, ek_duration(screen, seconds));
    return ek_compose(screen, "%sabout %s left", played, ek_duration(screen, seconds * (1 - done) / done + 1));
}

static void draw_progress(ek_study *study, double seconds) {
    ek_screen screen = ek_screen_open(stderr);
    double done = ek_study_progress(study);
    size_t length = screen.width < 90 ? screen.width / 3 : 30, filled = (size_t)(done * (double)length);
    ek_bytes_add_text(&screen.text, "\r");
    ek_print(&screen, EK_ACCENT, ek_repeat(&screen, "━", filled));
    ek_print(&screen, EK_DIM, ek_repeat(&screen, "─", length - filled));
    const char *words =
        ek_compose(&screen, " %3d%%  %s", (int)(100 * done), pace_in_words(&screen, study, done, seconds));
    ek_print_cut(&screen, EK_PLAIN, words, screen.width - length - 1);
    ek_bytes_add_text(&screen.text, ERASE_LINE + 1);
    ek_error ignored;
    ek_screen_close(&screen, &ignored);
}

static ek_error cancellation(void) {
    ek_error reason;
    ek_fail(&reason, EK_CANCELLED, NULL, "Cancelled.");
    return reason;
}

static void watch(void *context, ek_study *study) {
    watcher *state = context;
    double seconds = ek_now() - state->started;
    if (caught_signal != 0) {
        ek_error reason = cancellation();
        ek_study_cancel(study, &reason);
    } else if (state->wanted && seconds >= QUIET_SECONDS) {
        draw_progress(study, seconds);
        state->shown = true;
    }
}

/* The handler serves once, so a second Ctrl-C ends the process at once. A signal that the parent ignored stays so. */
static struct sigaction catch_signal(int number) {
    struct sigaction before, action = {.sa_handler = note_signal, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(number, NULL, &before);
    if (before.sa_handler != SIG_IGN) sigaction(number, &action, NULL);
    return before;
}

/* Never into a pipe, where a program could take it for the answer. */
static void show_preview(ek_study *study, bool as_json) {
    ek_screen screen = ek_screen_open(stdout);
    const ek_value *preview = screen.is_terminal ? ek_study_preview(study, true, &screen.arena) : NULL;
    if (preview != NULL && as_json) {
        ek_wire_json(preview, &screen.text);
        ek_end_line(&screen);
    } else if (preview != NULL) {
        ek_draw_preview(&screen, preview);
    }
    ek_error ignored;
    ek_screen_close(&screen, &ignored);
}

bool ek_run_watched(ek_study *study, unsigned workers, bool as_json, ek_error *error) {
    const char *kind = getenv("TERM");
    watcher state = {.started = ek_now()};
    state.wanted = ek_screen_open(stderr).is_terminal && (kind == NULL || strcmp(kind, "dumb") != 0);
    struct sigaction on_interrupt = catch_signal(SIGINT), on_terminate = catch_signal(SIGTERM);
    bool ran = ek_run_study(study, workers, watch, &state, error);
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGTERM, &on_terminate, NULL);
    if (state.shown) fputs(ERASE_LINE, stderr);
    if (caught_signal == SIGINT) show_preview(study, as_json);
    if (caught_signal != 0) {
        ek_error reason = cancellation();
        ek_print_error(&reason);
        raise(caught_signal);
    }
    return ran;
}
