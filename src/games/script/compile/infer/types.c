#include "games/script/compile/infer/types.h"

/* Work that a join gives rise to waits here, so nothing recurses through the script's data. */
typedef struct deferred {
    table_class *a, *b;
    frozen_table *table;
    frozen_closure *closure;
    struct deferred *next;
} deferred;

void infer_refuse(inference *in, const char *reason) {
    in->reason = reason;
    longjmp(*in->refusal, 1);
}

void infer_spend(inference *in, size_t work) {
    enum { MOST_WORK = 150000000 };
    in->work += work;
    if (in->work > MOST_WORK) infer_refuse(in, "its types take too long to work out");
}

void *infer_alloc(inference *in, ek_arena *arena, size_t count, size_t size) {
    infer_spend(in, (count + 1) * size);
    void *block = ek_arena_alloc(arena, count + 1, size);
    if (block == NULL) infer_refuse(in, "there was no memory to compile it");
    return block;
}

static void defer(inference *in, deferred work) {
    deferred *kept = in->spare != NULL ? in->spare : infer_alloc(in, in->arena, 1, sizeof *kept);
    in->spare = kept->next;
    *kept = work;
    kept->next = in->deferred;
    in->deferred = kept;
}

table_class *class_new(inference *in) {
    table_class *made = infer_alloc(in, in->arena, 1, sizeof *made);
    made->age = in->last_class != NULL ? in->last_class->age + 1 : 0;
    *(in->last_class != NULL ? &in->last_class->next : &in->classes) = made;
    in->changes++;
    return in->last_class = made;
}

table_class *class_root(table_class *tables) {
    for (; tables->merged_into != NULL; tables = tables->merged_into)
        if (tables->merged_into->merged_into != NULL) tables->merged_into = tables->merged_into->merged_into;
    return tables;
}

class_field *class_field_named(inference *in, table_class *root, frozen_text *name) {
    class_field **link = &root->fields;
    for (; *link != NULL && (*link)->name != name; link = &(*link)->next) infer_spend(in, 1);
    if (*link == NULL) {
        *link = infer_alloc(in, in->arena, 1, sizeof **link);
        **link = (class_field){.name = name, .slot = -1};
    }
    return *link;
}

type type_of_function(inference *in, int function) {
    function_set *set = infer_alloc(in, in->arena, 1, sizeof *set + sizeof(int));
    set->count = 1;
    set->members[0] = function;
    return (type){.kinds = KIND_FUNCTION, .functions = set};
}

type type_of_class(table_class *tables) { return (type){.kinds = KIND_TABLE, .tables = tables}; }

type type_narrowed(type whole, unsigned kinds) {
    whole.kinds &= kinds;
    if (whole.kinds == 0) return (type){0};
    if (!(whole.kinds & KIND_TABLE)) whole.tables = NULL;
    if (!(whole.kinds & KIND_FUNCTION)) whole.functions = NULL;
    return whole;
}

/* A boolean has both kinds, since another value of a rule must not change the code. */
static type constant_type(inference *in, frozen_value *value) {
    if (value->kind == KIND_NIL) return type_of_kinds(KIND_NIL);
    type found = type_of_kinds(value->kind & KIND_BOOLEAN ? KIND_BOOLEAN : value->kind);
    if (value->kind == KIND_FUNCTION) {
        found = type_of_function(in, value->closure->function);
        if (!value->closure->typed) defer(in, (deferred){.closure = value->closure});
        value->closure->typed = true;
    }
    found.constant = frozen_identity(value);
    return found;
}

static type without_constant(inference *in, type value) {
    if (value.constant != NULL && value.kinds == KIND_TABLE) {
        frozen_table *table = value.constant->table;
        if (table->class_of_table == NULL) {
            table->class_of_table = class_new(in);
            defer(in, (deferred){.table = table});
        }
        value.tables = table->class_of_table;
    }
    value.constant = NULL;
    return value;
}

/* Writes the union to `out` unless that is NULL, and gives its size. */
static int unite(const function_set *a, const function_set *b, int *out) {
    int count = 0;
    for (int i = 0, j = 0; i < a->count || j < b->count; count++) {
        int least = j == b->count || (i < a->count && a->members[i] < b->members[j]) ? a->members[i] : b->members[j];
        i += i < a->count && a->members[i] == least;
        j += j < b->count && b->members[j] == least;
        if (out != NULL) out[count] = least;
    }
    return count;
}

static const function_set *functions_of_both(inference *in, const function_set *a, const function_set *b) {
    if (a == NULL || b == NULL || a == b) return a != NULL ? a : b;
    int count = unite(a, b, NULL);
    if (count == a->count) return a;
    function_set *both = infer_alloc(in, in->arena, 1, sizeof *both + (size_t)count * sizeof(int));
    both->count = unite(a, b, both->members);
    return both;
}

/* True if `into` has grown. */
static bool grow(inference *in, type *into, type from) {
    infer_spend(in, 1 + (size_t)(from.functions != NULL ? from.functions->count : 0));
    if (from.kinds == 0) return false;
    type old = *into, new = old.kinds == 0 ? from : old;
    if (new.constant != from.constant) {
        new = without_constant(in, new);
        from = without_constant(in, from);
    }
    new.kinds |= from.kinds;
    new.wide |= from.wide;
    new.functions = functions_of_both(in, new.functions, from.functions);
    if (new.tables == NULL) new.tables = from.tables;
    if (from.tables != NULL && class_root(new.tables) != class_root(from.tables))
        defer(in, (deferred){.a = new.tables, .b = from.tables});
    *into = new;
    return new.kinds != old.kinds || new.wide != old.wide || new.constant != old.constant ||
           new.functions != old.functions;
}

static void store(inference *in, type *into, type value) {
    value = type_narrowed(without_constant(in, value), ~(unsigned)KIND_NIL);
    value.wide = false;
    in->changes += grow(in, into, value);
}

/* The older one stays, so that the order of the classes does not depend on the length of any list. */
static void merge(inference *in, table_class *a, table_class *b) {
    if (a == b) return;
    table_class *kept = a->age < b->age ? a : b, *gone = kept == a ? b : a;
    gone->merged_into = kept;
    in->changes++;
    store(in, &kept->items, gone->items);
    store(in, &kept->computed, gone->computed);
    store(in, &kept->unnamed, gone->unnamed);
    store(in, &kept->keys, gone->keys);
    for (const class_field *field = gone->fields; field != NULL; field = field->next) {
        class_field *same = class_field_named(in, kept, field->name);
        same->spelt |= field->spelt;
        store(in, &same->type, field->type);
    }
    kept->has_constants |= gone->has_constants;
    kept->has_mutable |= gone->has_mutable;
    kept->grows |= gone->grows;
    kept->has_computed_texts |= gone->has_computed_texts;
    kept->in_state |= gone->in_state;
    kept->needs_copy |= gone->needs_copy;
}

static void add_contents(inference *in, frozen_table *table) {
    table_class *root = class_root(table->class_of_table);
    root->has_constants = true;
    for (frozen_entry *entry = table->entries; entry < table->entries + table->count; entry++) {
        if (entry->key.kind == KIND_REAL) infer_refuse(in, "a top-level table has a fraction as a key");
        bool named = entry->key.kind == KIND_TEXT && entry->key.text->in_bytecode;
        type *place = named                             ? &class_field_named(in, root, entry->key.text)->type
                      : entry->key.kind == KIND_INTEGER ? &root->items
                                                        : &root->unnamed;
        store(in, place, constant_type(in, &entry->value));
        store(in, &root->keys, constant_type(in, &entry->key));
    }
}

static void add_upvalues(inference *in, const frozen_closure *closure) {
    const frozen_function *function = in->world->functions;
    while (function != NULL && function->number != closure->function) function = function->next;
    infer_spend(in, (size_t)in->world->function_count);
    for (int i = 0; function != NULL && i < function->code->upvalue_count; i++)
        in->changes += grow(in, &in->upvalues[closure->function][i], constant_type(in, &closure->upvalues[i]));
}

static void settle(inference *in) {
    while (in->deferred != NULL) {
        deferred *first = in->deferred, work = *first;
        in->deferred = first->next;
        first->next = in->spare;
        in->spare = first;
        if (work.a != NULL) merge(in, class_root(work.a), class_root(work.b));
        if (work.table != NULL) add_contents(in, work.table);
        if (work.closure != NULL) add_upvalues(in, work.closure);
    }
}

type type_of_constant(inference *in, frozen_value *value) {
    type found = constant_type(in, value);
    settle(in);
    return found;
}

void type_join(inference *in, type *into, type from) {
    in->changes += grow(in, into, from);
    settle(in);
}

type type_union(inference *in, type a, type b) {
    grow(in, &a, b);
    settle(in);
    return a;
}

table_class *class_of(inference *in, type tables) {
    tables = without_constant(in, tables);
    settle(in);
    return class_root(tables.tables);
}

type class_read(inference *in, table_class *tables, type key) {
    table_class *root = class_root(tables);
    type found = type_of_kinds(KIND_NIL);
    if (key.kinds & KIND_NUMBER) grow(in, &found, root->items);
    if (key.kinds & ~(unsigned)(KIND_NUMBER | KIND_NIL)) grow(in, &found, root->computed);
    if (type_literal(key) != NULL) {
        class_field *field = class_field_named(in, root, type_literal(key));
        infer_set(in, &field->spelt);
        grow(in, &found, field->type);
    } else if (key.kinds & (KIND_TEXT | KIND_BOOLEAN)) {
        grow(in, &found, root->unnamed);
        for (const class_field *field = root->fields; field != NULL; field = field->next) grow(in, &found, field->type);
        infer_set(in, &root->has_computed_texts);
    }
    settle(in);
    return found;
}

void class_write(inference *in, table_class *tables, type key, type value) {
    table_class *root = class_root(tables);
    if (key.kinds & KIND_NUMBER) {
        store(in, &root->items, value);
        store(in, &root->keys, type_of_kinds(KIND_INTEGER));
    }
    if (type_literal(key) != NULL) {
        class_field *field = class_field_named(in, root, type_literal(key));
        infer_set(in, &field->spelt);
        store(in, &field->type, value);
    } else if (key.kinds & ~(unsigned)(KIND_NUMBER | KIND_NIL)) {
        store(in, &root->computed, value);
        infer_set(in, &root->has_computed_texts);
    }
    store(in, &root->keys, type_narrowed(key, ~(unsigned)KIND_NUMBER));
    settle(in);
}
