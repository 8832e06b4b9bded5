#include "games/script/compile/translate/value_lists.h"

value_list list_new(const frame *f, int count) {
    operand *items = infer_alloc(f->in, &f->t->scratch, (size_t)count, sizeof *items);
    return (value_list){.items = items, .count = count, .least = count};
}

value_list list_of_one(const frame *f, operand value) {
    value_list list = list_new(f, 1);
    list.items[0] = value;
    return list;
}

value_list list_of_pack(const frame *f, type rest, const char *expression) {
    const char *name = code(f, "t%d", f->t->temporary_count++);
    emit(f, "rt_pack %s = %s;", name, expression);
    return (value_list){.pack = name, .rest = rest};
}

value_list list_of_registers(frame *f, int first, int count) {
    value_list list = list_new(f, count);
    for (int i = 0; i < count; i++) list.items[i] = read_register(f, first + i);
    return list;
}

value_list list_joined(const frame *f, value_list head, value_list tail) {
    value_list both = list_new(f, head.count + tail.count);
    for (int i = 0; i < both.count; i++) both.items[i] = i < head.count ? head.items[i] : tail.items[i - head.count];
    both.least = head.count + tail.least;
    if (tail.least < tail.count) both.length = code(f, "(%d + %s)", head.count, tail.length);
    both.pack = tail.pack;
    both.rest = tail.rest;
    return both;
}

value_list list_from(const frame *f, value_list list, int first) {
    if (first > list.count && list.pack != NULL) {
        int skipped = first - list.count;
        const char *pack = list.pack;
        return list_of_pack(f, list.rest,
                            code(f, "%s.count > %d ? (rt_pack){%s.items + %d, %s.count - %d} : (rt_pack){0, 0}", pack,
                                 skipped, pack, skipped, pack, skipped));
    }
    if (first > list.count) return (value_list){0};
    if (first == 0) return list;
    if (list.least < list.count)
        list.length = code(f, "(%s > %d ? %s - %d : 0)", list.length, first, list.length, first);
    list.items += first;
    list.count -= first;
    list.least = list.least > first ? list.least - first : 0;
    return list;
}

operand list_at(const frame *f, value_list list, int index) {
    if (index < list.count) return list.items[index];
    if (list.pack == NULL) return nil_operand();
    index -= list.count;
    return from_word(f, type_union(f->in, list.rest, type_of_kinds(KIND_NIL)),
                     code(f, "%s.count > %d ? %s.items[%d] : RT_NIL", list.pack, index, list.pack, index));
}

const char *list_length(const frame *f, value_list list) {
    if (list.least < list.count) return list.length;
    return list.pack != NULL ? code(f, "(%d + %s.count)", list.count, list.pack) : code(f, "%d", list.count);
}

type list_type(const frame *f, value_list list) {
    type all = list.rest;
    for (int i = 0; i < list.count; i++) all = type_union(f->in, all, list.items[i].type);
    return all;
}

const char *list_packed(const frame *f, value_list list, bool lasts) {
    if (list.count == 0) return list.pack != NULL ? list.pack : "((rt_pack){0, 0})";
    const char *name = code(f, "t%d", f->t->temporary_count++), *length = list_length(f, list);
    if (list.pack != NULL) guard(f, code(f, "%s.count < 100000", list.pack));
    if (list.pack != NULL || lasts)
        emit(f, "rt_word *%s = rt_allocate(m, %s);", name, list.pack != NULL ? length : code(f, "%d", list.count));
    else
        emit(f, "rt_word %s[%d];", name, list.count);
    for (int i = 0; i < list.count; i++) emit(f, "%s[%d] = %s;", name, i, as_word(f, list.items[i]));
    if (list.pack != NULL)
        emit(f, "for (int i = 0; i < %s.count; i++) %s[%d + i] = %s.items[i];", list.pack, name, list.count, list.pack);
    return code(f, "((rt_pack){%s, %s})", name, length);
}

value_list list_adjusted(const frame *f, value_list list, int count) {
    value_list adjusted = list_new(f, count);
    for (int i = 0; i < count; i++) adjusted.items[i] = list_at(f, list, i);
    return adjusted;
}

bool expect_length(frame *f, value_list list, int least, int most) {
    if (list.least > most || (list.pack == NULL && list.count < least)) give_up(f, REASON_FUNCTION);
    if (list.least < least || list.count > most || list.pack != NULL)
        guard(f, code(f, "%s >= %d && %s <= %d", list_length(f, list), least, list_length(f, list), most));
    return f->reachable;
}

list_shape *shape_new(translator *t) {
    list_shape *shape = infer_alloc(&t->in, t->in.arena, 1, sizeof *shape);
    shape->number = t->shape_count++;
    shape->next = t->shapes;
    return t->shapes = shape;
}

list_shape *site_shape(const frame *f) {
    site *here = &f->routine->sites[f->pc];
    if (here->results == NULL) here->results = shape_new(f->t);
    return here->results;
}

const char *shape_type(const frame *f, const list_shape *shape) {
    return shape->packed ? "rt_pack" : code(f, "values%d", shape->number);
}

void shape_declare(const frame *f, const list_shape *shape) {
    if (shape->packed) return;
    const char *members = shape->least < shape->most ? " int count;" : "";
    for (int i = 0; i < shape->most; i++)
        if (needs_variable(shape->types[i]))
            members = code(f, "%s %s v%d;", members, c_type(representation_of(shape->types[i])), i);
    ek_bytes_format(f->t->out, "typedef struct {%s } %s;\n", members, shape_type(f, shape));
}

static void widen(const frame *f, list_shape *shape, value_list list) {
    inference *in = f->in;
    if (list.pack != NULL || list.count > MOST_POSITIONS) infer_set(in, &shape->packed);
    if (shape->packed) {
        for (int i = 0; i < shape->most; i++) type_join(in, &shape->rest, shape->types[i]);
        type_join(in, &shape->rest, list_type(f, list));
    } else {
        int least = shape->reached && shape->least < list.least ? shape->least : list.least;
        int most = shape->most > list.count ? shape->most : list.count;
        in->changes += least != shape->least || most != shape->most;
        shape->least = least;
        shape->most = most;
        for (int i = 0; i < list.count; i++) type_join(in, &shape->types[i], list.items[i].type);
        for (int i = least; i < most; i++) type_join(in, &shape->types[i], type_of_kinds(KIND_NIL));
    }
    infer_set(in, &shape->reached);
}

const char *shape_fill(const frame *f, list_shape *shape, value_list list) {
    if (!f->reachable) return "";
    widen(f, shape, list);
    if (shape->packed) return list_packed(f, list, true);
    const char *members = shape->least < shape->most ? code(f, "%s, ", list_length(f, list)) : "";
    for (int i = 0; i < shape->most; i++)
        if (needs_variable(shape->types[i]))
            members = code(f, "%s%s, ", members, held_as(f, list_at(f, list, i), representation_of(shape->types[i])));
    return code(f, "(%s){%s}", shape_type(f, shape), members);
}

value_list shape_list(frame *f, const list_shape *shape, const char *name) {
    if (!shape->reached) give_up(f, REASON_VALUE);
    if (shape->packed) return (value_list){.pack = name, .rest = shape->rest};
    value_list list = list_new(f, shape->most);
    for (int i = 0; i < shape->most; i++) list.items[i] = temporary(f, shape->types[i], code(f, "%s.v%d", name, i));
    list.least = shape->least;
    list.length = code(f, "%s.count", name);
    return list;
}
