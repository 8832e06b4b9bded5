/* The values of compiled scripts. This file and abi.h head every generated source, so they include no system header.
 *
 * A value is one word. An integer is itself plus a bias, which leaves the words below 2^48 to all other values: nil,
 * the booleans, the number of a text, or an address with a tag. So equality is that of words, zeroed memory is nil, and
 * integers keep 64 bits. The few integers that would land below 2^48 hand the game back to Lua. */
#ifndef EK_SCRIPT_COMPILE_VALUES_H
#define EK_SCRIPT_COMPILE_VALUES_H

#define RT_INLINE static inline __attribute__((always_inline))
#define RT_RARELY(condition) __builtin_expect(!!(condition), 0)
#define RT_BIAS 0x9E37000000000000ULL

typedef unsigned long long rt_word;
typedef long long rt_integer;

enum { RT_NIL, RT_FALSE, RT_TRUE, RT_TEXT, RT_FUNCTION, RT_REAL, RT_TABLE };

/* A value in a variable that may hold a float, which would take an allocation to put in a word. */
typedef struct {
    rt_word word; /* RT_REAL alone for a float */
    double real;
} rt_mixed;

/* Any number of values, as in `...`. */
typedef struct {
    const rt_word *items;
    int count;
} rt_pack;

typedef struct {
    rt_word key, value;
} rt_entry;

/* Open addressing, at most half full. A removed key stays, with a nil value, until the hash grows. */
typedef struct {
    unsigned mask, used;
    unsigned *order;             /* the places of the first `ordered` keys, in the order of `pairs` */
    unsigned ordered, positives; /* the second counts the positive integers that have a value */
    rt_entry entries[];
} rt_hash;

/* Checks of the state leave the marks 1 and 2. A list that is being sorted has a constant's epoch, but not its mark. */
enum { RT_MARK_NEW, RT_MARK_CONSTANT = 3, RT_MARK_STORED };

/* A key lives in one place: a name that the script spells out for this kind of table in its slot, an integer from 0 to
 * `capacity` among the items, and any other in the hash. */
typedef struct {
    rt_word *items;          /* valid from 0 to `size`; shared and nil while `capacity` is 0 */
    unsigned size, capacity; /* items[size] is not nil, unless `size` is 0 */
    unsigned holes;          /* nil items from 1 to `size`, and positive integers in the hash: 0 for a proper list */
    unsigned short layout;
    unsigned char epoch; /* 0 for a constant; see rt_machine */
    unsigned char mark;  /* of the last check of the state that met it, or an RT_MARK */
    rt_hash *hash;       /* may be null */
    rt_word slots[];
} rt_table;

typedef struct {
    rt_word function;
    rt_word upvalues[]; /* the address of a cell, for a variable that changes after it is captured */
} rt_closure;

typedef struct {
    rt_word key;
    rt_word *cell;
} rt_pair;

/* What `pairs` returns. It passes for a closure. The cells hold while the table keeps its items and its hash. */
typedef struct {
    rt_word function;
    const rt_table *table;
    const rt_word *items;
    const rt_hash *hash;
    const rt_pair *first, *at, *end;
} rt_iterator;

/* The start of an interned text. */
typedef struct {
    rt_word hash;
    unsigned long length;
    const unsigned char *bytes;
    rt_word prefix; /* its first eight bytes, which settle most comparisons */
} rt_spelling;

/* A remembered call: see runtime/strings.h. */
enum { RT_MEMO_BITS = 12, RT_MEMO_ARGUMENTS = 6 };

typedef struct {
    rt_word arguments[RT_MEMO_ARGUMENTS], result;
    unsigned call; /* the function and its number of arguments; 0 in an empty entry */
    unsigned cost;
} rt_memo;

/* Generated code has these on every line, and as functions they would take a fifth of the C compiler's time.
 * NOLINTBEGIN(performance-no-int-to-ptr) */
#define rt_is_integer(word) ((word) >> 48 != 0)
#define rt_has_tag(word, tag) (((word)&0xFFFF000000000007ULL) == (tag))
#define rt_integer_of(word) ((rt_integer)((word)-RT_BIAS))
#define rt_small(integer) ((rt_word)(integer) + RT_BIAS)
#define rt_boolean(truth) ((truth) ? (rt_word)RT_TRUE : (rt_word)RT_FALSE)
#define rt_text(number) ((rt_word)(number) << 3 | RT_TEXT)
#define rt_tagged(address, tag) ((rt_word)(address) + (tag))
#define rt_address(word, tag) ((void *)((word) - (tag)))
#define rt_table_of(word) ((rt_table *)((word)-RT_TABLE))
#define rt_closure_of(word) ((rt_closure *)((word)-RT_FUNCTION))
/* NOLINTEND(performance-no-int-to-ptr) */

RT_INLINE double rt_real_from_bits(rt_word bits) {
    union {
        rt_word bits;
        double real;
    } both = {bits};
    return both.real;
}

RT_INLINE rt_word rt_bits_of_real(double real) {
    union {
        double real;
        rt_word bits;
    } both = {real};
    return both.bits;
}

RT_INLINE double rt_real_of(rt_word word) { return rt_real_from_bits(*(const rt_word *)rt_address(word, RT_REAL)); }

RT_INLINE rt_mixed rt_mixed_of(rt_word word) {
    return rt_has_tag(word, RT_REAL) ? (rt_mixed){RT_REAL, rt_real_of(word)} : (rt_mixed){word, 0};
}

/* Of a number. */
RT_INLINE double rt_mixed_real(rt_mixed value) {
    return value.word == RT_REAL ? value.real : (double)rt_integer_of(value.word);
}

RT_INLINE int rt_fits_integer(double real) { return real >= -0x1p63 && real < 0x1p63; }
RT_INLINE int rt_is_whole(double real) { return rt_fits_integer(real) && (double)(rt_integer)real == real; }

/* From 2^52 up every float is whole. A zero keeps its sign. */
RT_INLINE double rt_floor(double real) {
    if (!(__builtin_fabs(real) < 0x1p52) || real == 0) return real;
    double cut = (double)(rt_integer)real;
    return cut > real ? cut - 1 : cut;
}

/* Rounding an integer to a float keeps any order but a tie, and below 2^53 that too. */
RT_INLINE int rt_comparable(double a, double b) { return a != b || __builtin_fabs(a) < 0x1p53; }

/* Texts are numbered in a row, so their numbers need no mixing. */
RT_INLINE unsigned rt_text_place(rt_word key) { return (unsigned)(key >> 3); }

/* The key's entry, or the empty one where it would go. */
RT_INLINE rt_entry *rt_probe(rt_hash *hash, rt_word key, unsigned place) {
    for (;; place++) {
        rt_entry *entry = &hash->entries[place & hash->mask];
        if (entry->key == key || entry->key == RT_NIL) return entry;
    }
}

RT_INLINE unsigned rt_mixed_place(rt_word key) { return (unsigned)(key * 0x9E3779B97F4A7C15ULL >> 40); }

/* Rare paths that the C compiler can see to have no effects, so that they cost the code around them nothing. */
#define RT_APART static __attribute__((noinline, unused))

RT_APART rt_word rt_get_hashed(const rt_table *table, rt_integer key) {
    rt_word word = rt_small(key);
    return rt_is_integer(word) ? rt_probe(table->hash, word, rt_mixed_place(word))->value : RT_NIL;
}

RT_INLINE rt_word rt_get_item(const rt_table *table, rt_integer key) {
    if (!RT_RARELY((rt_word)key > table->size)) return table->items[key];
    return RT_RARELY(table->hash) ? rt_get_hashed(table, key) : RT_NIL;
}

/* The same for a key that is as likely as not to lie beyond the items, without a branch to mispredict. */
RT_INLINE rt_word rt_seek_item(const rt_table *table, rt_integer key) {
    if (RT_RARELY(table->hash) && (rt_word)key > table->size) return rt_get_hashed(table, key);
    rt_word within = -(rt_word)((rt_word)key <= table->size);
    return table->items[(rt_word)key & within] & within;
}

/* As the sandbox has it: double from 1 until an item is absent, then bisect. */
RT_APART rt_integer rt_find_border(const rt_table *table) {
    const rt_integer largest = (rt_integer)(~0ULL >> 1);
    rt_integer present = 0, absent = 1;
    for (; rt_get_item(table, absent) != RT_NIL; absent = absent > largest / 2 ? largest : absent * 2) {
        if (absent == largest) return absent;
        present = absent;
    }
    while (absent - present > 1) {
        rt_integer middle = present + (absent - present) / 2;
        if (rt_get_item(table, middle) != RT_NIL)
            present = middle;
        else
            absent = middle;
    }
    return present;
}

RT_INLINE rt_integer rt_length(const rt_table *table) {
    return RT_RARELY(table->holes) ? rt_find_border(table) : table->size;
}

/* The divisor is not 0. Dividing 32 bits is several times as quick. */
RT_INLINE rt_integer rt_modulo(rt_integer a, rt_integer b) {
    if (!RT_RARELY((rt_word)(a | b) >> 32)) return (unsigned)a % (unsigned)b;
    rt_integer rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

RT_INLINE rt_integer rt_floor_divide(rt_integer a, rt_integer b) {
    if (!RT_RARELY((rt_word)(a | b) >> 32)) return (unsigned)a / (unsigned)b;
    return b == -1 ? (rt_integer)(0 - (rt_word)a) : a / b - (a % b != 0 && (a ^ b) < 0);
}

RT_INLINE rt_integer rt_shift_left(rt_integer a, rt_integer bits) {
    if (bits <= -64 || bits >= 64) return 0;
    return (rt_integer)(bits < 0 ? (rt_word)a >> -bits : (rt_word)a << bits);
}

#endif
