#include "cli/terminal/charts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/terminal/figures.h"
#include "cli/terminal/listing.h"

enum { MOST_BARS = 10, HEIGHT = 5, WIDEST = 72, AXIS = 9 /* the column of the upright axis */ };

/* An exact distribution goes on down to 1e-12; drawing all of that would squeeze the part that matters. */
static const double UNDRAWN_SHARE = 0.001;

static size_t plot_width(const ek_screen *screen) {
    return screen->width > AXIS + WIDEST + 1 ? WIDEST : screen->width - AXIS - 2;
}

static void start_plot_line(ek_screen *screen, const char *label) {
    size_t width = ek_text_width(label);
    ek_pad_to(screen, width < AXIS ? AXIS - 1 - width : 0);
    ek_print(screen, EK_DIM, ek_compose(screen, "%s %s", label, *label != '\0' ? "┤" : "│"));
}

/* Writes a label under the axis, unless it would touch the one before or pass the edge. */
static void label_axis(ek_screen *screen, size_t offset, const char *label) {
    size_t column = AXIS + 1 + offset;
    if (column <= screen->column || column + ek_text_width(label) > screen->width) return;
    ek_pad_to(screen, column);
    ek_print(screen, EK_DIM, label);
}

/* The least of 1, 2, 5, 10, 20, ... that is at least `least`. */
static int64_t round_step(double least) {
    int64_t step = 1;
    for (int i = 0; (double)step < least; i++) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

static int64_t value_of(const ek_value *point) { return ek_integer(ek_get(point, "value"), 0); }

static double probability_of(const ek_value *point) { return ek_number(ek_get(point, "probability"), 0); }

static void draw_bars(ek_screen *screen, const ek_value *points) {
    double highest = 0;
    EK_EACH (point, points) highest = fmax(highest, probability_of(point));
    ek_listing listing = {.screen = screen};
    ek_listing_add_column(&listing, "", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "", EK_FIGURE_COLUMN, 0);
    ek_listing_add_column(&listing, "", EK_BAR_COLUMN, 1);
    EK_EACH (point, points) {
        ek_listing_add_row(&listing);
        ek_listing_add_text(&listing, EK_PLAIN, ek_figure(screen, ek_get(point, "value")));
        ek_listing_add_text(&listing, EK_DIM, ek_percent(screen, probability_of(point), 1));
        ek_listing_add_bar(&listing, &(ek_bar_part){probability_of(point) / highest, EK_ACCENT, NULL}, 1);
    }
    ek_listing_print(&listing);
}

typedef struct {
    int64_t low, size; /* the first bin's least value, and how many values a bin holds */
    size_t count, thickness;
    double shares[WIDEST], highest, beyond;
} histogram;

static histogram gather_bins(const ek_value *points, size_t width) {
    int64_t low = value_of(points->first), high = low;
    double reached = 0;
    EK_EACH (point, points) {
        if (reached < 1 - UNDRAWN_SHARE) high = value_of(point);
        reached += probability_of(point);
    }
    histogram bins = {.low = low, .size = (high - low) / (int64_t)width + 1};
    bins.count = (size_t)((high - low) / bins.size) + 1;
    bins.thickness = width / bins.count < 3 ? width / bins.count : 3;
    EK_EACH (point, points) {
        size_t bin = (size_t)((value_of(point) - low) / bins.size);
        *(bin < bins.count ? &bins.shares[bin] : &bins.beyond) += probability_of(point);
    }
    for (size_t i = 0; i < bins.count; i++) bins.highest = fmax(bins.highest, bins.shares[i]);
    return bins;
}

static void draw_column_line(ek_screen *screen, const histogram *bins, int row) {
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    char line[3 * WIDEST + 1] = "", *end = line;
    for (size_t i = 0; i < bins->count * bins->thickness; i++) {
        double eighths = round(bins->shares[i / bins->thickness] / bins->highest * 8 * HEIGHT) - 8 * row;
        end = stpcpy(end, blocks[(size_t)fmin(8, fmax(0, eighths))]);
    }
    while (end > line && end[-1] == ' ') *--end = '\0';
    start_plot_line(screen, row == HEIGHT - 1 ? ek_percent(screen, bins->highest, 1) : "");
    ek_print(screen, EK_ACCENT, line);
    ek_end_line(screen);
}

static void draw_columns(ek_screen *screen, const histogram *bins) {
    for (int row = HEIGHT - 1; row >= 0; row--) draw_column_line(screen, bins, row);
    ek_pad_to(screen, AXIS);
    ek_print(screen, EK_DIM, ek_compose(screen, "└%s", ek_repeat(screen, "─", bins->count * bins->thickness)));
    ek_end_line(screen);
    int64_t step = round_step(8 * (double)bins->size / (double)bins->thickness);
    int64_t end = bins->low + (int64_t)bins->count * bins->size;
    for (int64_t value = (int64_t)ceil((double)bins->low / (double)step) * step; value < end; value += step)
        label_axis(screen, (size_t)((value - bins->low) / bins->size) * bins->thickness,
                   ek_compose(screen, "%" PRId64, value));
    ek_end_line(screen);
}

void ek_draw_distribution(ek_screen *screen, const ek_value *measure) {
    const ek_value *points = ek_get(measure, "distribution");
    double beyond = ek_number(ek_get(measure, "tail"), 0);
    if (ek_first(points) == NULL || (points->count == 1 && beyond == 0)) return;
    ek_gap(screen);
    ek_paragraph(screen, EK_BOLD, measure->name, 2);
    int64_t last = value_of(points->last);
    if (points->count <= MOST_BARS) {
        draw_bars(screen, points);
    } else {
        histogram bins = gather_bins(points, plot_width(screen));
        draw_columns(screen, &bins);
        beyond += bins.beyond;
        if (bins.beyond > 0) last = bins.low + (int64_t)bins.count * bins.size - 1;
    }
    if (beyond > UNDRAWN_SHARE)
        ek_paragraph(screen, EK_DIM,
                     ek_compose(screen, "%s lie above %" PRId64 ".", ek_percent(screen, beyond, 1), last), 2);
}

/* A braille character is a grid of dots, two across and four down. */
typedef struct {
    uint8_t cells[HEIGHT][WIDEST];
} dots;

static void plot(dots *canvas, double x, double chance) {
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    size_t across = (size_t)round(x), down = (size_t)round((1 - fmin(1, fmax(0, chance))) * (4 * HEIGHT - 1));
    canvas->cells[down / 4][across / 2] |= bits[down % 4][across % 2];
}

static void draw_dots(ek_screen *screen, const dots *canvas, size_t width, ek_style style) {
    for (size_t row = 0; row < HEIGHT; row++) {
        char line[3 * WIDEST + 1] = "", *end = line;
        for (const uint8_t *cell = canvas->cells[row]; cell < canvas->cells[row] + width; cell++)
            end = stpcpy(end, *cell == 0 ? " "
                                         : (char[]){'\xe2', (char)(0xa0 | *cell >> 6), (char)(0x80 | (*cell & 63)), 0});
        start_plot_line(screen, row == 0 ? "100%" : row == HEIGHT / 2 ? "50%" : row == HEIGHT - 1 ? "0%" : "");
        ek_print(screen, style, line);
        ek_end_line(screen);
    }
}

void ek_draw_chances(ek_screen *screen, const double *chances, size_t count, size_t first_turn, size_t marked,
                     ek_style style) {
    if (count < 2) return;
    size_t width = plot_width(screen);
    double stride = (double)(2 * width - 1) / (double)(count - 1);
    int steps = (int)fmax(ceil(stride), 4 * HEIGHT);
    dots canvas = {0};
    for (size_t turn = 0; turn + 1 < count; turn++) {
        for (int step = 0; step <= steps && !isnan(chances[turn] + chances[turn + 1]); step++) {
            double part = (double)step / steps;
            plot(&canvas, ((double)turn + part) * stride, chances[turn] + part * (chances[turn + 1] - chances[turn]));
        }
    }
    draw_dots(screen, &canvas, width, style);

    size_t mark = marked > 0 && marked < count ? (size_t)round((double)marked * stride) / 2 : width;
    ek_pad_to(screen, AXIS);
    ek_print(screen, EK_DIM, ek_compose(screen, "└%s", ek_repeat(screen, "─", mark)));
    if (mark < width) {
        ek_print(screen, EK_UNSURE, "▲");
        ek_print(screen, EK_DIM, ek_repeat(screen, "─", width - mark - 1));
    }
    ek_end_line(screen);
    for (size_t turn = 0, step = (size_t)round_step(16 / stride); turn < count; turn += step)
        label_axis(screen, (size_t)round((double)turn * stride) / 2, ek_compose(screen, "%zu", first_turn + turn));
    ek_end_line(screen);
}
