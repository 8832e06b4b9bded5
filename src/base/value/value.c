#include "base/value/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text/map.h"

static ek_value *put(ek_arena *arena, ek_value *parent, const char *name, ek_value content) {
    size_t name_size = name == NULL ? 0 : strlen(name) + 1;
    ek_value *value = ek_arena_alloc(arena, 1, sizeof *value + name_size);
    if (value == NULL) return NULL;
    *value = content;
    if (name != NULL) value->name = memcpy(value + 1, name, name_size);
    if (parent == NULL) return value;
    *(parent->first == NULL ? &parent->first : &parent->last->next) = value;
    parent->last = value;
    parent->count++;
    return value;
}

ek_value *ek_put_null(ek_arena *arena, ek_value *parent, const char *name) {
    return put(arena, parent, name, (ek_value){.kind = EK_NULL});
}

ek_value *ek_put_boolean(ek_arena *arena, ek_value *parent, const char *name, bool boolean) {
    return put(arena, parent, name, (ek_value){.kind = EK_BOOLEAN, .boolean = boolean});
}

ek_value *ek_put_integer(ek_arena *arena, ek_value *parent, const char *name, int64_t integer) {
    return put(arena, parent, name, (ek_value){.kind = EK_INTEGER, .integer = integer});
}

ek_value *ek_put_real(ek_arena *arena, ek_value *parent, const char *name, double real) {
    if (!isfinite(real)) return ek_put_null(arena, parent, name);
    return put(arena, parent, name, (ek_value){.kind = EK_REAL, .real = real});
}

ek_value *ek_put_text(ek_arena *arena, ek_value *parent, const char *name, const char *text) {
    return put(arena, parent, name, (ek_value){.kind = EK_TEXT, .text = ek_arena_text(arena, text)});
}

ek_value *ek_put_format(ek_arena *arena, ek_value *parent, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = ek_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return put(arena, parent, name, (ek_value){.kind = EK_TEXT, .text = text});
}

ek_value *ek_put_list(ek_arena *arena, ek_value *parent, const char *name) {
    return put(arena, parent, name, (ek_value){.kind = EK_LIST, .first = NULL, .last = NULL});
}

ek_value *ek_put_object(ek_arena *arena, ek_value *parent, const char *name) {
    return put(arena, parent, name, (ek_value){.kind = EK_OBJECT, .first = NULL, .last = NULL});
}

ek_value *ek_put_copy(ek_arena *arena, ek_value *parent, const char *name, const ek_value *value) {
    switch (value == NULL ? EK_NULL : value->kind) {
    case EK_NULL: return ek_put_null(arena, parent, name);
    case EK_BOOLEAN: return ek_put_boolean(arena, parent, name, value->boolean);
    case EK_INTEGER: return ek_put_integer(arena, parent, name, value->integer);
    case EK_REAL: return ek_put_real(arena, parent, name, value->real);
    case EK_TEXT: return ek_put_text(arena, parent, name, value->text);
    default: break;
    }
    ek_value *copy = value->kind == EK_LIST ? ek_put_list(arena, parent, name) : ek_put_object(arena, parent, name);
    EK_EACH (child, value) ek_put_copy(arena, copy, child->name, child);
    return copy;
}

void ek_assign(ek_arena *arena, ek_value *place, const ek_value *value) {
    ek_value *copy = ek_put_copy(arena, NULL, NULL, value);
    if (copy == NULL) return;
    copy->name = place->name;
    copy->next = place->next;
    *place = *copy;
}

static ek_value *find_member(const ek_value *object, const char *name) {
    if (object == NULL || object->kind != EK_OBJECT) return NULL;
    ek_value *member = object->first;
    while (member != NULL && (member->name[0] != name[0] || strcmp(member->name, name) != 0)) member = member->next;
    return member;
}

const ek_value *ek_get(const ek_value *object, const char *name) { return find_member(object, name); }

ek_value *ek_get_mutable(ek_value *object, const char *name) { return find_member(object, name); }

const ek_value *ek_at(const ek_value *list, size_t index) {
    const ek_value *item = ek_first(list);
    for (; item != NULL && index > 0; index--) item = item->next;
    return item;
}

static bool is_number(const ek_value *value) {
    return value != NULL && (value->kind == EK_INTEGER || value->kind == EK_REAL);
}

double ek_number(const ek_value *value, double fallback) {
    if (!is_number(value)) return fallback;
    return value->kind == EK_INTEGER ? (double)value->integer : value->real;
}

int64_t ek_integer(const ek_value *value, int64_t fallback) {
    return value != NULL && value->kind == EK_INTEGER ? value->integer : fallback;
}

const char *ek_text(const ek_value *value, const char *fallback) {
    return value != NULL && value->kind == EK_TEXT ? value->text : fallback;
}

bool ek_is_true(const ek_value *value) { return value != NULL && value->kind == EK_BOOLEAN && value->boolean; }

void ek_remove(ek_value *object, const char *name) {
    ek_value *member = find_member(object, name), *before = NULL;
    if (member == NULL) return;
    for (ek_value *other = object->first; other != member; other = other->next) before = other;
    *(before == NULL ? &object->first : &before->next) = member->next;
    if (object->last == member) object->last = before;
    object->count--;
}

void ek_move_members(ek_value *to, ek_value *from) {
    if (to == NULL || from == NULL || from->first == NULL) return;
    *(to->first == NULL ? &to->first : &to->last->next) = from->first;
    to->last = from->last;
    to->count += from->count;
    from->first = from->last = NULL;
    from->count = 0;
}

/* For members in different orders. A small object is quicker to search than to index. */
static bool members_equal(const ek_value *from, const ek_value *object) {
    enum { LARGEST_SEARCHED = 16 };
    ek_arena arena = {0};
    ek_text_map index = {0};
    if (object->count > LARGEST_SEARCHED)
        EK_EACH (member, object) ek_text_map_add(&index, &arena, NULL, member->name, member);
    bool is_indexed = object->count > LARGEST_SEARCHED && !arena.failed;
    while (from != NULL &&
           ek_value_equal(from, is_indexed ? ek_text_map_get(&index, NULL, from->name) : ek_get(object, from->name)))
        from = from->next;
    ek_arena_free(&arena);
    return from == NULL;
}

static bool children_equal(const ek_value *a, const ek_value *b) {
    if (a->count != b->count) return false;
    const ek_value *opposite = b->first;
    EK_EACH (child, a) {
        if (opposite == NULL) return false;
        if (a->kind == EK_OBJECT && strcmp(child->name, opposite->name) != 0) return members_equal(child, b);
        if (!ek_value_equal(child, opposite)) return false;
        opposite = opposite->next;
    }
    return true;
}

bool ek_value_equal(const ek_value *a, const ek_value *b) {
    if (a == NULL || b == NULL) return a == b;
    if (a->kind != b->kind) return is_number(a) && is_number(b) && ek_number(a, 0) == ek_number(b, 0);
    switch (a->kind) {
    case EK_NULL: return true;
    case EK_BOOLEAN: return a->boolean == b->boolean;
    case EK_INTEGER: return a->integer == b->integer;
    case EK_REAL: return a->real == b->real;
    case EK_TEXT: return strcmp(a->text, b->text) == 0;
    default: return children_equal(a, b);
    }
}

void ek_value_describe(const ek_value *value, ek_bytes *out) {
    switch (value == NULL ? EK_NULL : value->kind) {
    case EK_NULL: ek_bytes_add_text(out, "default"); return;
    case EK_BOOLEAN: ek_bytes_add_text(out, value->boolean ? "true" : "false"); return;
    case EK_INTEGER: ek_bytes_format(out, "%" PRId64, value->integer); return;
    case EK_REAL: ek_bytes_format(out, "%.15g", value->real); return;
    case EK_TEXT: ek_bytes_add_text(out, value->text); return;
    default: break;
    }
    if (value->first == NULL) ek_bytes_add_text(out, "none");
    EK_EACH (child, value) {
        bool nested = child->kind >= EK_LIST;
        if (child != value->first) ek_bytes_add_text(out, ", ");
        if (child->name != NULL) ek_bytes_format(out, "%s: ", child->name);
        if (nested) ek_bytes_add_byte(out, '(');
        ek_value_describe(child, out);
        if (nested) ek_bytes_add_byte(out, ')');
    }
}
