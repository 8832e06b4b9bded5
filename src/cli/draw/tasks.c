#include "cli/draw/tasks.h"

#include <math.h>

#include "cli/terminal/figures.h"

#define DRAWING(constant, name) [constant] = ek_draw_##name,
static void (*const DRAWINGS[EK_TASK_COUNT])(ek_screen *screen, const ek_value *reply) = {EK_TASK_MAP(DRAWING)};

static void draw_warnings(ek_screen *screen, const ek_value *warnings) {
    EK_EACH (warning, warnings) {
        ek_gap(screen);
        ek_print(screen, EK_UNSURE, "Warning: ");
        ek_print_wrapped(screen, EK_PLAIN, ek_text_at(warning, "detail"), 2);
        ek_end_line(screen);
    }
}

static void draw_footer(ek_screen *screen, const ek_value *reply) {
    const ek_value *meta = ek_get(reply, "meta"), *unused = ek_get(meta, "unused");
    double seconds = ek_number_at(meta, "elapsed_ms") / 1000;
    if (meta == NULL) return;
    ek_gap(screen);
    if (ek_first(unused) != NULL)
        ek_paragraph(screen, EK_UNSURE, ek_compose(screen, "Had no effect here: %s.", ek_words(screen, unused)), 0);
    if (!isnan(seconds)) ek_paragraph(screen, EK_DIM, ek_compose(screen, "Took %s.", ek_duration(screen, seconds)), 0);
}

void ek_draw_reply(ek_screen *screen, ek_task task, const ek_value *reply) {
    DRAWINGS[task](screen, reply);
    draw_warnings(screen, ek_get(reply, "warnings"));
    draw_footer(screen, reply);
}
