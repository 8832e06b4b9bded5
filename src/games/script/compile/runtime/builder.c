#include "games/script/compile/runtime/builder.h"

#include <math.h>
#include <stdio.h>

enum { NUMBER_BYTES = 48, USUAL_DECIMALS = 6, MOST_DECIMALS = 9 };

/* With zeros in front, if there would be fewer than `least`. */
static void add_digits(machine *m, builder *out, uint64_t number, size_t least) {
    size_t count = 1;
    for (uint64_t left = number; left >= 10; left /= 10) count++;
    if (count < least) count = least;
    char *first = builder_extend(m, out, count);
    for (; count > 0; number /= 10) first[--count] = (char)('0' + number % 10);
}

static void add_integer(machine *m, builder *out, rt_integer integer) {
    if (integer < 0) *builder_extend(m, out, 1) = '-';
    add_digits(m, out, integer < 0 ? 0 - (rt_word)integer : (rt_word)integer, 1);
}

static void add_real(machine *m, builder *out, double real) {
    if (real != 0 && fabs(real) < 1e14 && rt_is_whole(real)) {
        add_integer(m, out, (rt_integer)real);
    } else {
        char digits[NUMBER_BYTES];
        size_t length = (size_t)snprintf(digits, sizeof digits, "%.14g", real);
        memcpy(builder_extend(m, out, length), digits, length);
        if (digits[strspn(digits, "-0123456789")] != '\0') return;
    }
    memcpy(builder_extend(m, out, 2), ".0", 2); // NOLINT(bugprone-not-null-terminated-result)
}

void builder_add_number(machine *m, builder *out, rt_word value) {
    if (rt_is_integer(value)) {
        add_integer(m, out, rt_integer_of(value));
        return;
    }
    machine_require(m, rt_has_tag(value, RT_REAL));
    add_real(m, out, rt_real_of(value));
}

/* As printf's %f, which rounds the exact value, and a tie to even. Below 10^9 the digits fit in 64 bits. */
static bool add_fixed(machine *m, builder *out, double real, size_t decimals) {
    if (!(fabs(real) < 1e9) || decimals > MOST_DECIMALS) return false;
    uint64_t scale = 1, bits = rt_bits_of_real(fabs(real)), one = UINT64_C(1) << 52, digits = 0;
    for (size_t i = 0; i < decimals; i++) scale *= 10;
    int shift = 1075 - (int)(bits >> 52);
    if (shift < 128) {
        ek_uint128 exact = (ek_uint128)(one | (bits & (one - 1))) * scale, half = (ek_uint128)1 << (shift - 1);
        digits = (uint64_t)((exact + half - 1 + (exact >> shift & 1)) >> shift);
    }
    if (signbit(real)) *builder_extend(m, out, 1) = '-';
    add_digits(m, out, digits / scale, 1);
    if (decimals == 0) return true;
    *builder_extend(m, out, 1) = '.';
    add_digits(m, out, digits % scale, decimals);
    return true;
}

typedef struct {
    char flag, letter; /* the first is one of "-0+", or 0 */
    size_t width, precision;
    bool has_precision;
} conversion;

static const char *read_digits(const char *at, size_t *number) {
    for (const char *end = at + 2; at < end && *at >= '0' && *at <= '9'; at++)
        *number = 10 * *number + (size_t)(*at - '0');
    return at;
}

/* From just after a '%', to the end of the conversion. */
static const char *read_conversion(const char *at, conversion *found) {
    *found = (conversion){0};
    if (*at == '-' || *at == '0' || *at == '+') found->flag = *at++;
    if (*at != '0') at = read_digits(at, &found->width);
    found->has_precision = *at == '.';
    if (found->has_precision) at = read_digits(at + 1, &found->precision);
    found->letter = *at;
    return at + 1;
}

static void pad(machine *m, builder *out, size_t start, const conversion *how) {
    size_t length = out->length - start;
    if (length >= how->width) return;
    size_t extra = how->width - length;
    memset(builder_extend(m, out, extra), ' ', extra);
    if (how->flag == '-') return;
    memmove(out->bytes + start + extra, out->bytes + start, length);
    memset(out->bytes + start, how->flag == '0' ? '0' : ' ', extra);
}

static bool convert_number(machine *m, builder *out, const conversion *how, rt_word value) {
    double real = rt_mixed_real(rt_mixed_of(value));
    bool whole = rt_is_integer(value) || rt_is_whole(real), negative = how->letter == 'f' ? signbit(real) : real < 0;
    if (how->flag == '0' && negative) return false;
    if (how->flag == '+' && !negative) *builder_extend(m, out, 1) = '+';
    if (how->letter == 'f') return add_fixed(m, out, real, how->has_precision ? how->precision : USUAL_DECIMALS);
    if (how->letter != 'd' || !whole || how->has_precision) return false;
    add_integer(m, out, machine_whole(m, value));
    return true;
}

static bool convert(machine *m, builder *out, const conversion *how, rt_word value) {
    unsigned kind = kind_of(value);
    if (how->letter != 's') return kind & KIND_NUMBER && convert_number(m, out, how, value);
    if (!(kind & (KIND_NUMBER | KIND_TEXT)) || how->has_precision || (how->flag != 0 && how->flag != '-')) return false;
    builder_add(m, out, value);
    return kind != KIND_TEXT || !text_of(&m->texts, value)->has_nul;
}

bool builder_format(machine *m, builder *out, rt_pack arguments) {
    if (arguments.count == 0 || !rt_has_tag(arguments.items[0], RT_TEXT)) return false;
    const ek_symbol *format = &text_of(&m->texts, arguments.items[0])->symbol;
    int used = 1;
    for (const char *at = format->text, *end = at + format->length; at < end;) {
        if (*at != '%' || at[1] == '%') {
            *builder_extend(m, out, 1) = *at;
            at += 1 + (*at == '%');
            continue;
        }
        conversion how;
        size_t start = out->length;
        at = read_conversion(at + 1, &how);
        if (used == arguments.count || !convert(m, out, &how, arguments.items[used++])) return false;
        pad(m, out, start, &how);
    }
    return used == arguments.count;
}
