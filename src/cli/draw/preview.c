#include "cli/draw/preview.h"

#include "cli/draw/report/players.h"
#include "cli/draw/report/report.h"
#include "cli/terminal/figures.h"

static void draw_best(ek_screen *screen, const ek_value *preview) {
    const ek_value *best = ek_get(preview, "best");
    if (best == NULL) return;
    ek_paragraph(
        screen, EK_PLAIN,
        ek_compose(
            screen,
            "The best of the %s rule sets tried so far is %.1f points from the target, and has not been confirmed:",
            ek_figure(screen, ek_get(preview, "tried")), 100 * ek_number_at(best, "miss")),
        0);
    ek_paragraph(screen, EK_BOLD, ek_text_at(best, "description"), 2);
    ek_paragraph(screen, EK_DIM, ek_pairs(screen, ek_get(best, "changes")), 2);
}

void ek_draw_preview(ek_screen *screen, const ek_value *preview) {
    const ek_value *trials = ek_get(preview, "trials");
    ek_end_line(screen);
    ek_paragraph(screen, EK_UNSURE, "Interrupted: these are partial figures, from the work done so far.", 0);
    ek_gap(screen);
    (ek_get(preview, "outcomes") != NULL ? ek_draw_report : ek_draw_players)(screen, preview);
    draw_best(screen, preview);
    if (trials != NULL && ek_get(preview, "best") == NULL)
        ek_paragraph(screen, EK_PLAIN,
                     ek_compose(screen, "%s of the %s trials planned had ended.",
                                ek_figure(screen, ek_get(trials, "done")),
                                ek_figure(screen, ek_get(trials, "planned"))),
                     0);
    ek_gap(screen);
}
