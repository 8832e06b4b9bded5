/* A grammar of templates. In a template, $i is an integer, $n a number, $b a condition, $s a string, $l a list of
 * integers, $v any value that a state may hold, $a any value at all, $k a key, $S a statement and $B a block. Every
 * function has the same variables: i and j, x, s, l, t and v, which hold those kinds in turn. */
#include "unit/games/script/compile/generator.h"

#include <string.h>

#include "base/random.h"

typedef struct {
    char mark;
    size_t leaves; /* the first so many do not recurse */
    const char *const *forms;
} rule;

#define FORMS(...)                                                                                                     \
    (const char *const[]) { __VA_ARGS__, NULL }

/* clang-format off */
static const rule grammar[] = {
    {'i', 10, FORMS("i", "j", "1", "2", "7", "(-3)", "0", "rules.size", "st.n", "roll(4)",
        "($i + $i)", "($i - $i)", "($i * $i % 1000)", "($i // 3)", "($i % (($i & 7) + 1))", "($i // -2)", "($i % -5)",
        "($i & $i)", "($i | 8)", "($i ~ $i)", "(~$i)", "($i << 2 >> 1)", "(1 << ($i % 70) >> 58)", "(- $i)", "#$l", "#$s",
        "#t", "($l[$i] or $i)", "($b and $i or $i)", "math.max($i, $i)", "math.min($i, $i, $i)", "math.abs($i)",
        "math.floor($n)", "math.ceil($n)", "total($i, $i)", "total(table.unpack($l))", "select('#', $a, some($i))",
        "(select(-1, $i, $i))", "operators[$i % 4 + 1]($i)", "counter($i)()", "fib($i % 6)", "spin{1, $i & 3, 2}",
        "($s:byte(1) or 0)", "(tonumber($s) and 1 or 0)", "(st.bag[$s] or 0)", "cards[$i % 3 + 1].cost", "math.fmod($i, 3)",
        "(st.card.bonus or 0)", "dice_sum(2, 6)", "math.random(-2, 2)", "table.pack(some($i)).n", "box:get($i)",
        "(function(...) local a, b = ... return (b or a) + i end)($i, some($i))", "math.tointeger($i + 0.0)")},
    {'n', 4, FORMS("x", "0.5", "rules.rate", "i", "$i", "($n + $n)", "($n * 1.5)", "($i / 4)", "($n - $i)", "($n // 2)",
        "($n % 2.5)", "(($i % 5) ^ 2)", "(2 ^ ($i % 4))", "math.sqrt($i & 63)", "math.max($n, $n)", "math.abs($n)", "(- $n)",
        "($b and $n or $i)", "math.min(table.unpack{$n, $n})", "math.exp($i % 3)", "(math.modf($n))")},
    {'b', 4, FORMS("true", "false", "rules.flag", "st.on", "($i < $i)", "($n <= $n)", "($n > 1)", "($i >= 2)", "($s < $s)",
        "($a == $a)", "($a ~= $a)", "($n == $i)", "(not $a)", "($b and $b)", "($b or $b)", "(type($a) == 'number')",
        "(v == nil)", "(v == 2)", "(v ~= 'a')", "(next(t) == nil)", "(math.type($n) == 'float')", "(t[$k] ~= nil)")},
    {'s', 6, FORMS("s", "'a'", "'cost'", "''", "rules.word", "st.word", "($s .. $i):sub(-6)", "($i .. ',' .. $i)",
        "tostring($a):sub(1, 5)", "($n .. ''):sub(1, 6)", "$s:upper()", "string.format('%d:%s', $i, $s):sub(-7)",
        "('%3.1f'):format($i % 9)", "table.concat($l, '-'):sub(1, 8)", "type($a)", "cards[$i % 3 + 1].name",
        "($b and $s or $s)", "string.rep('ab', $i % 3)")},
    {'l', 3, FORMS("l", "st.list", "primes", "({$i, $i, $i})", "({})", "({some($i)})", "map($l, operators[$i % 4 + 1])",
        "map($l, function(e) return e + j end)", "copy($l)", "dice(3, 6)", "({$i, table.unpack($l, 1, #primes - 5)})",
        "table.move($l, 1, 2, 1, {})", "shuffle(copy($l))")},
    {'v', 2, FORMS("nil", "false", "$i", "$s", "$b", "copy($l)", "{cost = $i, $s}", "cards[$i % 3 + 1]", "($i * 1.0)")},
    {'a', 3, FORMS("v", "nil", "t", "$v", "$n", "$l", "t[$k]", "st.loose[$k]", "($a or $a)", "($a and $a)", "operators[1]",
        "(some($i))", "t.cost", "{$a, nil, $a}", "(next(st.loose))")},
    {'k', 3, FORMS("1", "'cost'", "true", "($i % 9)", "($i % 7 - 3)", "($i % 5 * 100)", "$s", "$b", "($i % 4 + 0.0)")},
    {'S', 3, FORMS("i, j = j, i", "st.n = (st.n + 1) % 50", "v = nil",
        "i = $i % 100", "j = $i % 50", "x = $n % 64", "s = $s", "l = copy($l)", "v = $a", "t[$k] = $a", "t.cost = $a",
        "st.loose[$k] = $v", "st.n = $i % 100", "st.on = $b", "st.word = $s", "st.card = cards[$i % 3 + 1]",
        "st.list = map($l, function(e) return e % 20 end)", "if #l < 20 then table.insert(l, $i) end",
        "if #l < 20 then table.insert(l, 1, $i) end", "table.remove(l)", "if #l > 0 then table.remove(l, $i % #l + 1) end",
        "table.insert(t, $i)", "v = table.remove(t)", "table.sort(l)", "table.sort(l, function(a, b) return a % 5 > b % 5 end)",
        "if $b then $B end", "if $b then $B elseif $a then $B else $B end", "for k = 1, $i % 4 do j = k $B end",
        "for k = $i % 5, 1, -2 do $B if $b then break end end", "for y = 0.5, 2, 0.75 do x = y $B end",
        "for y = $n % 2, 2 do x = y end", "for k, e in ipairs(copy($l)) do i = e % 100 if k > 3 then break end $B end",
        "for k, e in pairs(t) do v = e s = tostring(k) t[k] = $a end", "for k, e in pairs(st.loose) do note(k, e) end",
        "for k in next, st.bag do s = k end", "for k in upto($i % 4) do j = k $B end",
        "do local n = 0 while n < 2 and $b do n = n + 1 $B end end",
        "do local n = 0 repeat local m = n + 1 n = m $B until m > 1 or $b end",
        "do local function change() $B end change() if $b then change() end end",
        "do local fs = {} for k = 1, 3 do fs[k] = function() k = k + 1 i = k return k end end j = fs[2]() + fs[2]() + fs[3]() end",
        "do local i, v = $i, $a if $b then local function f() i = i + 1 end f() end $B note(i, v) end",
        "do local a, b, c = some($i) note(a, b, c) end", "st.bag[$s] = $i & 3",
        "st.bag.a = 1 s = take(st.bag)", "st.bag.b = 2 note(deal(st.bag, 2))", "i = choose('one', {$i, $i}, $s) % 100",
        "v = choose('two', {'pass', cards[1], {cost = $n}, $i}, $v)", "count('seen', $i % 5)", "say($s .. $n, $a)",
        "note($a, $a)", "note(t)", "if $i == 77 then v = $a + $a end", "if $i == 78 then st.loose[1] = $a end")},
    {'B', 1, FORMS("j = j % 9;", "$S;", "$S; $S;", "$S; $S; $S;")},
};
/* clang-format on */

static const char script_form[] =
    "rules = {size = 3, rate = 0.25, flag = true, word = 'b'}\n"
    "sides = {'one', 'two'}\n"
    "local primes = {2, 3, 5, 7, 11, 13}\n"
    "local cards = {{name = 'a', cost = 1}, {name = 'b', cost = 2, bonus = 5}, {name = 'c' .. 1, cost = 4}}\n"
    "local function adder(n) return function(e) return e + n end end\n"
    "local operators = {adder(1), adder(-2), math.abs, function(e) return e // 2, 'spare' end}\n"
    "local box = {n = 4, get = function(self, e) return self.n + e end}\n"
    "local function total(...) local sum = 0 for _, e in ipairs{...} do sum = sum + e end return sum end\n"
    "local function some(n) if n % 3 == 1 then return n elseif n % 3 == 2 then return n, 4 end end\n"
    "local function counter(n) return function() n = n + 1 return n end end\n"
    "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
    "local function upto(n) return function(_, k) if k < n then return k + 1 end end, nil, 0 end\n"
    "local function map(list, f) local r = {} for k, e in ipairs(list) do r[k] = f(e) end return r end\n"
    "local function copy(list) return table.move(list, 1, #list, 1, {}) end\n"
    "local function digest(e, depth)\n"
    "  if type(e) ~= 'table' or depth > 1 then return #tostring(e) + (tostring(e):byte(-1) or 0) end\n"
    "  local h = #e for k, w in pairs(e) do h = (h * 31 + digest(k, 2) + digest(w, depth + 1)) % 9973 end return h\n"
    "end\n"
    "local function note(...) for k = 1, select('#', ...) do roll(digest((select(k, ...)), 0) + 1) end end\n"
    "function setup()\n"
    "  return {n = 1, on = false, word = 'w', list = {3, 1}, bag = {a = 2}, loose = {}, card = cards[2]}\n"
    "end\n"
    "local function helper(st, i, x, v)\n  local j, s, l, t = 2, 'h', {4, 4, 1}, {5, 6}\n  $B\n  return $i, $a\nend\n"
    "function turn(st)\n"
    "  local i, j, x, s, l, t, v = roll(9), 3, 1.5, 'a', {5, 2, 8}, {}, nil\n"
    "  $S;\n  $S;\n  $S;\n  $S;\n  j, v = helper(st, i, $n, $a)\n  $S;\n  $S;\n  $S;\n  $S;\n"
    "  note(i, j, x, s, l, t, v)\n"
    "  if roll(6) == 1 then return $b and 'one' or {'one', 'two'}, {last = $i % 1000} end\n"
    "end\n"
    "strategies = {own = function(st, options)\n"
    "  local i, j, x, s, l, t, v = #options, 1, 2, 's', {1}, {}, options[1]\n"
    "  return options[$i % #options + 1]\n"
    "end}\n";

static void expand(const char *form, ek_random *random, int depth, ek_bytes *out) {
    for (; *form != '\0'; form++) {
        if (*form != '$') {
            ek_bytes_add_byte(out, (uint8_t)*form);
            continue;
        }
        const rule *found = grammar;
        for (form++; found->mark != *form;) found++;
        size_t count = 0;
        while (found->forms[count] != NULL) count++;
        bool is_value = strchr("SB", *form) == NULL,
             stops = depth >= (is_value ? 2 + (int)ek_random_below(random, 3) : 4);
        const char *picked = found->forms[ek_random_below(random, stops ? found->leaves : count)];
        bool brackets = *form == 's';
        if (brackets) ek_bytes_add_byte(out, '(');
        expand(picked, random, depth + (*form != 'B'), out);
        if (brackets) ek_bytes_add_byte(out, ')');
    }
}

void generate_script(uint64_t seed, ek_bytes *out) {
    ek_random random = ek_random_stream(seed, EK_STREAM_DICE, 0);
    expand(script_form, &random, 0, out);
}
