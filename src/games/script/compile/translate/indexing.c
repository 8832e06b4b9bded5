#include "games/script/compile/translate/indexing.h"

#include "games/script/compile/infer/layouts.h"

enum { SPARE_ITEMS = 7 };

operand new_table(const frame *f, int listed) {
    table_class *tables = site_class(f);
    int capacity = tables->grows && listed < SPARE_ITEMS ? SPARE_ITEMS : listed;
    operand made = temporary(
        f, type_of_class(tables),
        code(f, "rt_tagged(rt_new_table(m, %d, %d, %d), RT_TABLE)", tables->layout, tables->slot_count, capacity));
    made.unique = true;
    return made;
}

type item_type(const frame *f, operand table) {
    return class_read(f->in, class_of(f->in, table.type), type_of_kinds(KIND_INTEGER));
}

static const char *slot_arguments(const frame *f, const table_class *tables) {
    return tables->slot_count > 0 ? code(f, "slots%d, sizeof slots%d", tables->layout, tables->layout) : "0, 0";
}

static operand read_constant(const frame *f, frozen_table *table, const frozen_text *name) {
    infer_spend(f->in, table->count);
    for (frozen_entry *entry = table->entries; entry < table->entries + table->count; entry++)
        if (entry->key.kind == KIND_TEXT && entry->key.text == name) return constant_operand(f, &entry->value);
    return nil_operand();
}

/* `condition ? expression : otherwise`, or the expression alone if nothing else can happen. */
static const char *if_key(const frame *f, operand key, unsigned kinds, const char *expression, const char *otherwise) {
    if (!(key.type.kinds & kinds)) return otherwise;
    if (!(key.type.kinds & ~kinds)) return expression;
    return code(f, "(%s ? %s : %s)", has_kinds(f, key, kinds), expression, otherwise);
}

static const unsigned other_keys = KIND_BOOLEAN | KIND_REAL | KIND_TABLE | KIND_FUNCTION;

/* Whether the script looks at once for nil in what it reads, which it would not if it were sure of the key. */
static bool is_tested(const frame *f) {
    const bytecode_instruction *next = f->now + 1;
    if (f->now->op != OP_GETTABLE) return false;
    if (next->op == OP_TESTSET || next->op == OP_NOT) return next->b == f->now->a;
    return next->a == f->now->a &&
           (next->op == OP_TEST || next->op == OP_EQ || next->op == OP_EQK || next->op == OP_EQI);
}

static operand read_table(const frame *f, operand table, operand key) {
    frozen_text *name = type_literal(key.type);
    note_exposed(f, key.type);
    if (name != NULL && table.type.constant != NULL) return read_constant(f, table.type.constant->table, name);
    type found = class_read(f->in, class_of(f->in, table.type), key.type);
    table_class *tables = class_of(f->in, table.type);
    const char *from = table_code(f, table);
    if (name != NULL)
        return from_word(f, found, code(f, "%s->slots[%d]", from, class_field_named(f->in, tables, name)->slot));
    const char *word = if_key(f, key, other_keys, code(f, "m->host.get(m, %s, %s)", from, as_word(f, key)), "RT_NIL");
    word = if_key(f, key, KIND_TEXT,
                  code(f, "rt_get_text(%s, %s, %s)", from, narrowed(f, key, KIND_TEXT).code, slot_arguments(f, tables)),
                  word);
    word = if_key(
        f, key, KIND_INTEGER,
        code(f, "rt_%s_item(%s, %s)", is_tested(f) ? "seek" : "get", from, narrowed(f, key, KIND_INTEGER).code), word);
    return from_word(f, found, word);
}

/* A string has its library's functions as fields. */
static operand read_text(frame *f, operand key) {
    if (type_literal(key.type) != NULL) return read_table(f, constant_operand(f, &f->in->world->string_library), key);
    if (key.type.kinds & KIND_TEXT) guard(f, has_kinds(f, key, ~(unsigned)KIND_TEXT));
    return nil_operand();
}

operand read_index(frame *f, operand table, operand key) {
    if (!expect(f, &table, KIND_TABLE | KIND_TEXT)) return nil_operand();
    if (table.type.kinds == KIND_TABLE) return read_table(f, table, key);
    if (table.type.kinds == KIND_TEXT) return read_text(f, key);
    list_shape *shape = site_shape(f);
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "%s %s;", shape_type(f, shape), name);
    begin_branch(f, has_kinds(f, table, KIND_TABLE));
    emit(f, "%s = %s;", name, shape_fill(f, shape, list_of_one(f, read_table(f, narrowed(f, table, KIND_TABLE), key))));
    emit(f, "} else {");
    emit(f, "%s = %s;", name, shape_fill(f, shape, list_of_one(f, read_text(f, key))));
    end_branch(f);
    return list_at(f, shape_list(f, shape, name), 0);
}

void check_writable(const frame *f, operand table) {
    if (!table.unique) note_exposed(f, table.type);
    if (!table.unique && (f->routine->guarded || class_of(f->in, table.type)->has_constants))
        emit(f, "rt_check_writable(m, %s);", table_code(f, table));
}

/* The state is checked after a turn only if some write could have spoilt it. */
static void note_write(const frame *f, operand table, operand key, operand value) {
    class_write(f->in, class_of(f->in, table.type), key.type, value.type);
    if (!class_of(f->in, table.type)->in_state) return;
    bool may_repeat = value.type.kinds & KIND_TABLE && class_of(f->in, value.type)->has_mutable;
    unsigned misfits = value.type.kinds & (KIND_REAL | KIND_FUNCTION);
    if (key.type.kinds & (KIND_TABLE | KIND_FUNCTION) || (value.code == NULL && (may_repeat || misfits != 0))) {
        emit(f, "m->dirty = 1;");
        return;
    }
    if (misfits != 0) emit(f, "m->dirty |= %s;", has_kinds(f, value, misfits));
    if (may_repeat)
        emit(f, "if (%s) rt_note_stored(m, %s, %s, %s, %d);", has_kinds(f, value, KIND_TABLE), table_code(f, table),
             key.code != NULL ? as_word(f, key) : "RT_NIL", narrowed(f, value, KIND_TABLE).code,
             class_may_be_deep(f->t->state));
}

static const operand some_position = {.type.kinds = KIND_INTEGER};

void note_items(const frame *f, operand table, operand value) {
    infer_set(f->in, &class_of(f->in, table.type)->grows);
    note_write(f, table, some_position, value);
}

void write_index(frame *f, operand table, operand key, operand value) {
    if (!expect(f, &table, KIND_TABLE) || !expect(f, &key, ~(unsigned)KIND_NIL)) return;
    if (key.type.kinds & KIND_NUMBER) infer_set(f->in, &class_of(f->in, table.type)->grows);
    note_exposed(f, key.type);
    note_write(f, table, key, value);
    check_writable(f, table);
    table_class *tables = class_of(f->in, table.type);
    const char *to = table_code(f, table);
    if (type_literal(key.type) != NULL) {
        int slot = class_field_named(f->in, tables, type_literal(key.type))->slot;
        if (slot >= 0) emit(f, "%s->slots[%d] = %s;", to, slot, as_word(f, value));
        return;
    }
    const char *word = temporary(f, type_of_kinds(KIND_TEXT), as_word(f, value)).code;
    const char *write = code(f, "m->host.set(m, %s, %s, %s)", to, as_word(f, key), word);
    write = if_key(f, key, KIND_TEXT,
                   code(f, "rt_set_text(m, %s, %s, %s, %s)", to, narrowed(f, key, KIND_TEXT).code,
                        slot_arguments(f, tables), word),
                   write);
    write = if_key(f, key, KIND_INTEGER,
                   code(f, "rt_set_item(m, %s, %s, %s)", to, narrowed(f, key, KIND_INTEGER).code, word), write);
    emit(f, "%s;", write);
}

void write_items(frame *f, operand table, int first, value_list values, bool untouched) {
    if (!expect(f, &table, KIND_TABLE)) return;
    const char *to = table_code(f, table), *holes = "0";
    for (int i = 0; i < values.count; i++) note_write(f, table, some_position, values.items[i]);
    if (values.pack != NULL) note_items(f, table, (operand){.type = values.rest});
    if (!untouched || values.pack != NULL) {
        emit(f, "m->host.set_items(m, %s, %d, %s);", to, first, list_packed(f, values, false));
        return;
    }
    for (int i = 0; i < values.count; i++) {
        emit(f, "%s->items[%d] = %s;", to, i + 1, as_word(f, values.items[i]));
        if (values.items[i].type.kinds & KIND_NIL)
            holes = code(f, "%s || %s", holes, has_kinds(f, values.items[i], KIND_NIL));
    }
    emit(f, "%s->size = %d;", to, values.count);
    emit(f, "if (RT_RARELY(%s)) m->host.count_holes(%s);", holes, to);
}

operand length_of(frame *f, operand value) {
    if (!expect(f, &value, KIND_TABLE | KIND_TEXT)) return nil_operand();
    const char *of_text = code(f, "rt_spelling_of(m, %s)->length", value.code);
    return temporary(f, type_of_kinds(KIND_INTEGER),
                     if_key(f, value, KIND_TABLE, code(f, "rt_length(%s)", table_code(f, value)), of_text));
}
