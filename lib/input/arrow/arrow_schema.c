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

/* True if it chose any. A list has its length even without a wanted member. */
static bool choose_in(const Choice *choice, FieldId field, const struct ArrowSchema *column) {
    bool is_list = FIELDS[field].type == VALUE_LIST, has_chosen = false;
    const struct ArrowSchema *members = !is_list                              ? column
                                        : arrow_layout(column) == LAYOUT_LIST ? column->children[0]
                                                                              : NULL;
    bool has_members = !field_is_leaf(field) && members && arrow_layout(members) == LAYOUT_STRUCT;
    for (int64_t i = 0; has_members && i < members->n_children; i++) {
        FieldId member = field_child(field, arrow_name(members->children[i]));
        if (member != NO_FIELD && choice->wanted.has[member])
            has_chosen |= choose_in(choice, member, members->children[i]);
    }
    if (has_chosen || (has_members && !is_list)) return has_chosen;
    choice->choose(choice->context, column);
    return true;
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
