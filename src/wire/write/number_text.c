#include "wire/write/number_text.h"

#include <endian.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned __int128 wide;

enum { DIGITS = 15 };
#define DIGITS_LIMIT UINT64_C(1000000000000000)
#define ZEROS UINT64_C(0x3030303030303030)

/* A digit in each byte, the first in the lowest. Each step halves every lane at once: 10486 / 2^20 divides by 100, and
 * 103 / 2^10 by 10, exactly for numbers this small. */
static uint64_t eight_digits(uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x7f0000007f);
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return tens | (pairs - 10 * tens) << 8;
}

char *ek_write_integer(char *out, int64_t integer) {
    uint64_t left = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    if (integer < 0) *out++ = '-';
    char *end = out + 1;
    for (uint64_t rest = left; rest >= 10; rest /= 10) end++;
    for (char *digit = end; digit > out; left /= 10) *--digit = (char)('0' + left % 10);
    return end;
}

/* For exponents up to 32, where the power has 75 bits. */
static wide power_of_five(int exponent) {
    static const uint64_t powers[] = {1,         5,          25,         125,         625,         3125,
                                      15625,     78125,      390625,     1953125,     9765625,     48828125,
                                      244140625, 1220703125, 6103515625, 30517578125, 152587890625};
    return (wide)powers[exponent / 2] * powers[exponent - exponent / 2];
}

/* mantissa * 2^exponent * 10^decimals, rounded half to even. The product fits 128 bits, so this is exact. */
static uint64_t scale(uint64_t mantissa, int exponent, int decimals) {
    wide product = mantissa * power_of_five(decimals);
    int shift = -(exponent + decimals);
    uint64_t halves = (uint64_t)(product >> (shift - 1));
    uint64_t beyond_half = product << (129 - shift) != 0;
    return (halves >> 1) + (halves & (beyond_half | halves >> 1) & 1);
}

/* `digits` are the `count` significant ones, with zeros after them, and the first stands for 10^power. The copies have
 * a fixed size, which makes them single instructions; they spill into the room that the caller leaves. */
static char *lay_out(char *out, const char *digits, int count, int power) {
    if (power < 0 && power >= -4) {
        memset(out, '0', 8);
        out[1] = '.';
        memcpy(out + 1 - power, digits, 16);
        return out + 1 - power + count;
    }
    int whole = power < 0 ? 1 : power + 1;
    memcpy(out, digits, 16);
    out[whole] = '.';
    memcpy(out + whole + 1, digits + whole, 16);
    out += count > whole ? count + 1 : whole;
    if (power >= 0) return out;
    out[0] = 'e';
    out[1] = '-';
    out[2] = (char)('0' + -power / 10);
    out[3] = (char)('0' + -power % 10);
    return out + 4;
}

char *ek_write_real(char *out, double real) {
    double size = fabs(real);
    if (size == 0) return ek_write_integer(out, 0);
    if (!(size >= 1e-17 && size < 1e14)) return out + snprintf(out, EK_NUMBER_ROOM, "%.15g", real);
    if (real < 0) *out++ = '-';

    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    uint64_t mantissa = (bits & ((UINT64_C(1) << 52) - 1)) | UINT64_C(1) << 52;
    int exponent = (int)(bits >> 52) - 1075;
    /* 78913 / 2^18 is log10(2), so this is the power of ten of the first digit, or one less. */
    int power = ((exponent + 52) * 78913) >> 18;
    uint64_t rounded = scale(mantissa, exponent, DIGITS - 1 - power);
    while (rounded >= DIGITS_LIMIT) rounded = scale(mantissa, exponent, DIGITS - 1 - ++power);

    uint64_t first = eight_digits(rounded / 10000000), last = eight_digits(rounded % 10000000 * 10);
    uint64_t text[4] = {htole64(first | ZEROS), htole64(last | ZEROS)};
    int count = last != 0 ? 16 - __builtin_clzll(last) / 8 : 8 - __builtin_clzll(first) / 8;
    return lay_out(out, (const char *)text, count, power);
}

char *ek_write_exact_real(char *out, double real) {
    int length = snprintf(out, EK_NUMBER_ROOM, "%.15g", real);
    if (strtod(out, NULL) != real) length = snprintf(out, EK_NUMBER_ROOM, "%.17g", real);
    return strpbrk(out, ".e") != NULL ? out + length : stpcpy(out + length, ".0");
}
