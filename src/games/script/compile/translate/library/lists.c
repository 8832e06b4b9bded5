#include "games/script/compile/translate/library/lists.h"

#include "games/script/compile/translate/routines.h"
#include "games/script/compile/translate/unread.h"

static const char *length_code(const frame *f, operand list) { return code(f, "rt_length(%s)", table_code(f, list)); }

/* Where a call that ends the arguments may give one value or more, it is taken to give one. */
static value_list call_insert(frame *f, const library_call *call, operand list) {
    int count = call->arguments.least + (call->arguments.pack != NULL) >= 3 ? 3 : 2;
    if (call->arguments.least == 2 && call->arguments.count == 3) count = 3;
    operand position = nil_operand();
    if (!expect_length(f, call->arguments, count, count)) return no_values;
    if (count == 3 && !whole_argument(f, call, 1, &position)) return no_values;
    operand value = list_at(f, call->arguments, count - 1);
    note_items(f, list, value);
    check_writable(f, list);
    if (count == 2)
        emit(f, "rt_append(m, %s, %s);", table_code(f, list), as_word(f, value));
    else
        emit(f, "m->host.insert(m, %s, %s, %s);", table_code(f, list), position.code, as_word(f, value));
    return no_values;
}

static value_list call_remove(frame *f, const library_call *call, operand list) {
    const char *from = table_code(f, list), *removed = code(f, "rt_pop(m, %s)", from);
    if (list_at(f, call->arguments, 1).type.kinds != KIND_NIL)
        removed = code(f, "m->host.remove(m, %s, %s)", from, optional_whole(f, call, 1, length_code(f, list)));
    check_writable(f, list);
    operand word = temporary(f, type_of_kinds(KIND_TEXT), removed); /* it must run, whatever its type */
    return list_of_one(f, from_word(f, item_type(f, list), word.code));
}

static value_list call_move(frame *f, const library_call *call, operand list) {
    operand first, last, place, target = list;
    if (!whole_argument(f, call, 1, &first) || !whole_argument(f, call, 2, &last) ||
        !whole_argument(f, call, 3, &place))
        return no_values;
    if (list_at(f, call->arguments, 4).type.kinds != KIND_NIL && !table_argument(f, call, 4, &target)) return no_values;
    note_items(f, target, (operand){.type = item_type(f, list)});
    note_exposed(f, target.type);
    emit(f, "m->host.move(m, %s, %s, %s, %s, %s);", table_code(f, list), first.code, last.code, place.code,
         table_code(f, target));
    return list_of_one(f, target);
}

static value_list call_sort(frame *f, const library_call *call, operand list) {
    operand order = list_at(f, call->arguments, 1);
    if (!expect(f, &order, KIND_NIL | KIND_FUNCTION)) return no_values;
    type item = type_narrowed(item_type(f, list), ~(unsigned)KIND_NIL);
    if (item.kinds != 0) call_from_host(f, order.type, (type[]){item, item}, 2, true);
    note_exposed(f, list.type);
    const function_set *orders = order.type.functions;
    if (item.kinds != 0 && order.type.kinds == KIND_FUNCTION && orders->count == 1 &&
        orders->members[0] >= BUILTIN_TOTAL)
        emit(f, "rt_sort(m, %s, %s, enter%d);", table_code(f, list), order.code, orders->members[0]);
    else
        emit(f, "m->host.sort(m, %s, %s);", table_code(f, list), order.code);
    return no_values;
}

static value_list call_unpack(frame *f, const library_call *call, operand list) {
    const char *first = optional_whole(f, call, 1, "1"), *last = optional_whole(f, call, 2, length_code(f, list));
    return list_of_pack(f, item_type(f, list),
                        code(f, "m->host.unpack(m, %s, %s, %s)", table_code(f, list), first, last));
}

static value_list call_concat(frame *f, const library_call *call, operand list) {
    const char *separator = as_word(f, list_at(f, call->arguments, 1));
    const char *first = optional_whole(f, call, 2, "1"), *last = optional_whole(f, call, 3, length_code(f, list));
    return list_of_one(f, temporary(f, type_of_kinds(KIND_TEXT),
                                    code(f, "m->host.join_list(m, %s, %s, %s, %s, %d)", table_code(f, list), separator,
                                         first, last, is_unread(f))));
}

static value_list call_pack(frame *f, const library_call *call) {
    value_list values = call->arguments;
    operand packed = new_table(f, values.count);
    write_items(f, packed, 1, values, true);
    write_index(f, packed, constant_operand(f, &f->in->world->words[WORD_N]->literal),
                temporary(f, type_of_kinds(KIND_INTEGER), list_length(f, values)));
    emit(f, "rt_pay(m, %s);", list_length(f, values));
    return list_of_one(f, packed);
}

value_list call_list_function(frame *f, const library_call *call) {
    if (call->function == BUILTIN_PACK) return call_pack(f, call);
    operand list;
    if (!table_argument(f, call, 0, &list)) return no_values;
    switch (call->function) {
    case BUILTIN_INSERT: return call_insert(f, call, list);
    case BUILTIN_REMOVE: return call_remove(f, call, list);
    case BUILTIN_MOVE: return call_move(f, call, list);
    case BUILTIN_SORT: return call_sort(f, call, list);
    case BUILTIN_UNPACK: return call_unpack(f, call, list);
    default: return call_concat(f, call, list);
    }
}
