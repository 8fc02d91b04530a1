#include "input/arrow/arrow_schema.h"

#include "input/arrow/arrow_column.h"

typedef struct {
    FieldSet wanted;
    ChooseColumn choose;
    void *context;
} Choice;

TopColumns arrow_top_columns(const struct ArrowSchema *row) {
    TopColumns top = {0};
    FieldId field = NO_FIELD;
    for (int64_t i = 0; row->children && i < row->n_children; i++) {
        Text name = arrow_name(row->children[i]);
        field = field_child_after(FIELD_ROOT, name, field);
        top_columns_add(&top, name, field);
    }
    return top;
}

bool arrow_is_envelope(const TopColumns *top, const struct ArrowSchema *column) {
    if (!column || !may_be_envelope(top, arrow_name(column)) || field_child(FIELD_ROOT, arrow_name(column)) != NO_FIELD)
        return false;
    ArrowLayout layout = arrow_layout(column->dictionary ? column->dictionary : column);
    return layout == LAYOUT_STRUCT ? arrow_top_columns(column).holds_events : is_text_layout(layout);
}

static void choose_in(const Choice *choice, FieldId field, const struct ArrowSchema *column) {
    const struct ArrowSchema *members = column;
    if (FIELDS[field].type == VALUE_LIST) members = arrow_layout(column) == LAYOUT_LIST ? column->children[0] : NULL;
    if (field_is_leaf(field) || !members || arrow_layout(members) != LAYOUT_STRUCT) {
        choice->choose(choice->context, column);
        return;
    }
    for (int64_t i = 0; i < members->n_children; i++) {
        FieldId member = field_child(field, arrow_name(members->children[i]));
        if (member != NO_FIELD && choice->wanted.has[member]) choose_in(choice, member, members->children[i]);
    }
}

void arrow_choose_columns(const struct ArrowSchema *schema, const FieldSet *wanted, ChooseColumn choose,
                          void *context) {
    Choice choice = {field_set_with_parents(wanted), choose, context};
    choose_in(&choice, FIELD_ROOT, schema);
    TopColumns top = arrow_top_columns(schema);
    for (int64_t i = 0; i < schema->n_children; i++) {
        if (arrow_is_envelope(&top, schema->children[i])) choose_in(&choice, FIELD_ROOT, schema->children[i]);
    }
}
