#include "cli/terminal/figures.h"

#include <math.h>
#include <string.h>

#include "base/text/text.h"

static const char DASH[] = "–";

const char *ek_text_at(const ek_value *object, const char *name) { return ek_text(ek_get(object, name), ""); }

double ek_number_at(const ek_value *object, const char *name) { return ek_number(ek_get(object, name), NAN); }

const char *ek_percent(ek_screen *screen, double share, int decimals) {
    double step = pow(10, -decimals), percent = 100 * share;
    if (isnan(share)) return DASH;
    if (share == 0 || share == 1) return share == 0 ? "0%" : "100%";
    if (percent > 0 && percent < step / 2) return ek_compose(screen, "<%.*f%%", decimals, step);
    if (percent < 100 && percent >= 100 - step / 2) return ek_compose(screen, ">%.*f%%", decimals, 100 - step);
    return ek_compose(screen, "%.*f%%", decimals, percent);
}

static double end_of(const ek_value *interval, size_t end) { return ek_number(ek_at(interval, end), NAN); }

/* The decimals that give `width` one digit and a half, held to a range. */
static int decimals_for(double width, int least, int most) {
    if (!(width > 0)) return least;
    return (int)fmax(least, fmin(most, ceil(0.5 - log10(width))));
}

int ek_percent_decimals(const ek_value *chances) {
    double widest = NAN;
    EK_EACH (chance, chances) {
        const ek_value *interval = ek_get(chance, "interval");
        widest = fmax(widest, end_of(interval, 1) - end_of(interval, 0));
    }
    return isnan(widest) ? 4 : decimals_for(100 * widest, 1, 5);
}

const char *ek_percent_interval(ek_screen *screen, const ek_value *interval, int decimals) {
    double low = end_of(interval, 0), high = end_of(interval, 1);
    if (isnan(low) || isnan(high)) return "";
    if (low == 0 && high > 0) decimals = decimals_for(100 * high, decimals, 12);
    if (high == 1 && low < 1) decimals = decimals_for(100 * (1 - low), decimals, 12);
    if (low == 0) return ek_compose(screen, "0%s%.*f%%", DASH, decimals, 100 * high);
    if (high == 1) return ek_compose(screen, "%.*f%s100%%", decimals, 100 * low, DASH);
    return ek_compose(screen, "%.*f%s%.*f%%", decimals, 100 * low, low < 0 ? " to " : DASH, decimals, 100 * high);
}

const char *ek_interval(ek_screen *screen, const ek_value *interval) {
    double low = end_of(interval, 0), high = end_of(interval, 1);
    if (isnan(low) || isnan(high)) return "";
    int decimals = decimals_for(high - low, 2, 6);
    return ek_compose(screen, "%.*f%s%.*f", decimals, low, low < 0 ? " to " : DASH, decimals, high);
}

const char *ek_figure(ek_screen *screen, const ek_value *number) {
    double real = ek_number(number, NAN), size = fabs(real);
    if (isnan(real)) return DASH;
    if (size >= 1e15 || (size > 0 && size < 0.001)) return ek_compose(screen, "%.3g", real);
    if (size >= 10000 || (number->kind == EK_INTEGER))
        return ek_compose(screen, "%s%s", real < 0 ? "-" : "", ek_grouped((uint64_t)round(size)).text);
    return ek_compose(screen, "%.*f", size == 0 ? 0 : size < 10 ? 3 : 2, real);
}

const char *ek_duration(ek_screen *screen, double seconds) {
    if (seconds < 0.9995) return ek_compose(screen, "%.*f ms", seconds < 0.01 ? 1 : 0, 1000 * seconds);
    if (seconds < 100) return ek_compose(screen, "%.*f s", seconds < 10 ? 1 : 0, seconds);
    return seconds < 6000 ? ek_compose(screen, "%.0f min", seconds / 60) : ek_compose(screen, "%.1f h", seconds / 3600);
}

static const char *keep(ek_screen *screen, ek_bytes *bytes) {
    const char *text = ek_arena_text(&screen->arena, ek_bytes_text(bytes));
    screen->arena.failed |= bytes->failed;
    ek_bytes_free(bytes);
    return text;
}

const char *ek_words(ek_screen *screen, const ek_value *value) {
    ek_bytes words = {0};
    if (value != NULL) ek_value_describe(value, &words);
    return keep(screen, &words);
}

static void add_typed(ek_bytes *out, const ek_value *value, bool nested) {
    bool bracketed = value->kind == EK_OBJECT || (value->kind == EK_LIST && (nested || value->count == 0));
    if (value->kind < EK_LIST) ek_value_describe(value, out);
    if (bracketed) ek_bytes_add_byte(out, value->kind == EK_OBJECT ? '{' : '[');
    EK_EACH (child, value) {
        if (child->name != NULL) ek_bytes_format(out, "%s:", child->name);
        add_typed(out, child, true);
        if (child->next != NULL) ek_bytes_add_byte(out, ',');
    }
    if (bracketed) ek_bytes_add_byte(out, value->kind == EK_OBJECT ? '}' : ']');
}

const char *ek_pairs(ek_screen *screen, const ek_value *object) {
    ek_bytes pairs = {0};
    EK_EACH (member, object) {
        if (member->name != NULL) ek_bytes_format(&pairs, "%s=", member->name);
        add_typed(&pairs, member, false);
        if (member->next != NULL) ek_bytes_add_byte(&pairs, ' ');
    }
    return keep(screen, &pairs);
}

const char *ek_repeat(ek_screen *screen, const char *text, size_t count) {
    ek_bytes repeated = {0};
    for (size_t i = 0; i < count; i++) ek_bytes_add_text(&repeated, text);
    return keep(screen, &repeated);
}

const char *ek_bar(ek_screen *screen, double share, size_t width) {
    static const char *const parts[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t eighths = share > 0 ? (size_t)fmax(1, round(fmin(share, 1) * 8 * (double)width)) : 0;
    return ek_compose(screen, "%s%s", ek_repeat(screen, "█", eighths / 8), parts[eighths % 8]);
}
