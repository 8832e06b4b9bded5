/* Numbers as spreadsheets write them, with a decimal point or a decimal comma, and perhaps with thousands grouped. */
#ifndef EK_SHEET_NUMBER_H
#define EK_SHEET_NUMBER_H

#include "base/value/value.h"

/* The decimal mark that this text shows its file to use: '.' or ','; or 0 where it could be either, as in "1,000". */
char ek_decimal_mark_shown(const char *text);

/* A number, whole where it can be; or a null. `mark` is the decimal mark where the text does not show it, and with 0
 * such text gives a null too. */
ek_value ek_sheet_number(const char *text, char mark);

#endif
