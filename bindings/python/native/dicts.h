/* Pushes Python dicts through the event builder. This is part of libga4_cli, and is called with Python's lock held. */
#ifndef GA4_PYTHON_DICTS_H
#define GA4_PYTHON_DICTS_H

#include <ga4/ga4.h>

typedef struct Object Object;

/* What it uses of Python's stable ABI, which it does not link against. ga4/_dicts.py fills one in this order. */
typedef struct {
    size_t type_offset; /* in an object */
    const Object *none, *truth, *falsehood, *dict_type, *list_type, *str_type, *int_type, *float_type;
    Object *(*iter_next)(Object *iterator);
    void (*let_go)(Object *object);
    void (*clear_error)(void);
    int (*dict_next)(Object *dict, ptrdiff_t *position, Object **key, Object **value);
    ptrdiff_t (*list_size)(Object *list);
    Object *(*list_item)(Object *list, ptrdiff_t position);
    int (*list_append)(Object *list, Object *item);
    const char *(*as_utf8)(Object *text, ptrdiff_t *length);
    long long (*as_integer)(Object *number, int *overflow);
    double (*as_double)(Object *number);
} Python;

enum { DICTS_ENDED = -1 };

/* Pushes up to `most` of the iterator's items, and stops early at a status other than GA4_OK, which it gives. It also
 * stops at anything but a plain dict of the export's fields that is sure to be an event, which it appends to the list
 * `others`: as JSON, that gets the conversions, the messages and the text in `rejects` that the builder lacks. */
GA4_API int dicts_push(const Python *python, const ga4_config *config, ga4_pipeline *pipeline, Object *iterator,
                       int most, Object *others);

#endif
