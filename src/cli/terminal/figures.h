/* Numbers and values as a person reads them. The text lives in the screen's arena. */
#ifndef EK_CLI_TERMINAL_FIGURES_H
#define EK_CLI_TERMINAL_FIGURES_H

#include "cli/terminal/screen.h"

/* A share as "40.57%". It never rounds to 0% or 100% what is neither. NaN gives a dash. */
const char *ek_percent(ek_screen *screen, double share, int decimals);

/* Enough decimals of a percentage to show the widest `interval` among the children of `chances`; more if none has one,
 * since they are then exact. */
int ek_percent_decimals(const ek_value *chances);

/* An interval as "40.26–40.87%" or "26.26–26.34"; empty for NULL. */
const char *ek_percent_interval(ek_screen *screen, const ek_value *interval, int decimals);
const char *ek_interval(ek_screen *screen, const ek_value *interval);

/* An integer in full, a real to about four digits, and a dash for anything else. */
const char *ek_figure(ek_screen *screen, const ek_value *number);

const char *ek_duration(ek_screen *screen, double seconds);

/* As ek_value_describe; empty for NULL. */
const char *ek_words(ek_screen *screen, const ek_value *value);

/* An object as it would be typed: "goal=20 start=5,6". */
const char *ek_pairs(ek_screen *screen, const ek_value *object);

const char *ek_repeat(ek_screen *screen, const char *text, size_t count);

/* Up to `width` columns of a bar, in eighths of a column. */
const char *ek_bar(ek_screen *screen, double share, size_t width);

/* The member's text, or "". */
const char *ek_text_at(const ek_value *object, const char *name);

/* The member's number, or NaN. */
double ek_number_at(const ek_value *object, const char *name);

#endif
