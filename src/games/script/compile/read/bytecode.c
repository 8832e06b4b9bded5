#include "games/script/compile/read/bytecode.h"

#include <string.h>

typedef struct {
    const uint8_t *at, *end;
    ek_arena *arena;
    bool failed;
} reader;

static void take(reader *in, void *out, size_t size) {
    in->failed |= size > (size_t)(in->end - in->at);
    if (in->failed) {
        memset(out, 0, size);
        return;
    }
    memcpy(out, in->at, size);
    in->at += size;
}

static int take_byte(reader *in) {
    uint8_t byte = 0;
    take(in, &byte, 1);
    return byte;
}

/* Seven bits to a byte, highest first; the last byte has its top bit set. */
static int take_number(reader *in) {
    int number = 0;
    for (int byte = 0; byte < 128 && !in->failed;) {
        in->failed = number >= 1 << 23;
        byte = take_byte(in);
        if (!in->failed) number = number << 7 | (byte & 127);
    }
    return in->failed ? 0 : number;
}

/* Reads the length of a list, and gives room for it. */
static void *take_list(reader *in, int *count, size_t item_size) {
    *count = take_number(in);
    in->failed |= *count > in->end - in->at;
    void *items = in->failed ? NULL : ek_arena_alloc(in->arena, (size_t)*count + 1, item_size);
    in->failed |= items == NULL;
    if (in->failed) *count = 0;
    return items;
}

static const char *take_text(reader *in, size_t *length) {
    int size = take_number(in);
    *length = size > 0 ? (size_t)size - 1 : 0;
    char *text = *length <= (size_t)(in->end - in->at) ? ek_arena_alloc(in->arena, *length + 1, 1) : NULL;
    in->failed |= text == NULL;
    if (in->failed) return "";
    take(in, text, *length);
    return text;
}

static bytecode_instruction take_instruction(reader *in) {
    uint32_t bits = 0;
    take(in, &bits, sizeof bits);
    int b = (int)(bits >> 16 & 255), c = (int)(bits >> 24), bx = (int)(bits >> 15), ax = (int)(bits >> 7);
    in->failed |= (bits & 127) > OP_EXTRAARG;
    return (bytecode_instruction){.op = (bytecode_op)(bits & 127),
                                  .a = ax & 255,
                                  .b = b,
                                  .c = c,
                                  .bx = bx,
                                  .ax = ax,
                                  .signed_b = b - 127,
                                  .signed_c = c - 127,
                                  .signed_bx = bx - 65535,
                                  .jump = ax - 16777215,
                                  .k = bits >> 15 & 1};
}

static void take_constant(reader *in, bytecode_constant *constant) {
    enum { NIL = 0, FALSE = 1, TRUE = 17, INTEGER = 3, REAL = 19, SHORT_TEXT = 4, LONG_TEXT = 20 };
    switch (take_byte(in)) {
    case NIL: constant->kind = BYTECODE_NIL; break;
    case FALSE: constant->kind = BYTECODE_FALSE; break;
    case TRUE: constant->kind = BYTECODE_TRUE; break;
    case INTEGER:
        constant->kind = BYTECODE_INTEGER;
        take(in, &constant->integer, sizeof constant->integer);
        break;
    case REAL:
        constant->kind = BYTECODE_REAL;
        take(in, &constant->real, sizeof constant->real);
        break;
    case SHORT_TEXT:
    case LONG_TEXT:
        constant->kind = BYTECODE_TEXT;
        constant->text = take_text(in, &constant->length);
        break;
    default: in->failed = true;
    }
}

/* Each instruction has the step from the line before, or a mark that sends it to a second list of whole lines. */
static void take_lines(reader *in, bytecode_function *function) {
    enum { WHOLE_LINE = 128 };
    int count = take_number(in);
    in->failed |= count > function->instruction_count || count > in->end - in->at;
    if (in->failed) return;
    const uint8_t *steps = in->at;
    in->at += count;
    take_number(in);
    for (int pc = 0, line = function->line; pc < count; pc++) {
        if (steps[pc] == WHOLE_LINE) {
            take_number(in);
            line = take_number(in);
        } else {
            line += steps[pc] < WHOLE_LINE ? steps[pc] : steps[pc] - 256;
        }
        function->instructions[pc].line = line;
    }
}

static void take_names(reader *in, bytecode_function *function) {
    size_t length = 0;
    for (int locals = take_number(in); locals > 0 && !in->failed; locals--) {
        take_text(in, &length);
        take_number(in);
        take_number(in);
    }
    int named = take_number(in);
    for (int i = 0; i < function->upvalue_count; i++)
        function->upvalues[i].name = i < named ? take_text(in, &length) : "";
}

static void take_function(reader *in, bytecode_function *function) {
    size_t length = 0;
    take_text(in, &length); /* the name of the source */
    function->line = take_number(in);
    take_number(in); /* the last line */
    function->parameter_count = take_byte(in);
    function->has_varargs = take_byte(in) != 0;
    function->register_count = take_byte(in);
    function->instructions = take_list(in, &function->instruction_count, sizeof *function->instructions);
    for (int pc = 0; pc < function->instruction_count; pc++) function->instructions[pc] = take_instruction(in);
    function->constants = take_list(in, &function->constant_count, sizeof *function->constants);
    for (int i = 0; i < function->constant_count; i++) take_constant(in, &function->constants[i]);
    function->upvalues = take_list(in, &function->upvalue_count, sizeof *function->upvalues);
    for (int i = 0; i < function->upvalue_count; i++) {
        function->upvalues[i].in_register = take_byte(in) != 0;
        function->upvalues[i].index = take_byte(in);
        take_byte(in); /* whether it is declared constant */
    }
    function->children = take_list(in, &function->child_count, sizeof *function->children);
    for (int i = 0; i < function->child_count; i++) take_function(in, &function->children[i]);
    take_lines(in, function);
    take_names(in, function);
}

const bytecode_function *bytecode_read(const uint8_t *dump, size_t size, ek_arena *arena) {
    /* The version and format, a test for damage, and the sizes of an instruction, an integer and a float. */
    static const char expected[] = "\x1bLua\x54\x00\x19\x93\r\n\x1a\n\x04\x08\x08";
    enum { HEADER = sizeof expected - 1 + sizeof(int64_t) + sizeof(double) + 1 };
    bytecode_function *function = ek_arena_alloc(arena, 1, sizeof *function);
    if (function == NULL || size < HEADER || memcmp(dump, expected, sizeof expected - 1) != 0) return NULL;
    reader in = {.at = dump + HEADER, .end = dump + size, .arena = arena};
    take_function(&in, function);
    return in.failed || in.at != in.end ? NULL : function;
}
