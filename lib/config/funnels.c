/* `funnels`: named lists of steps. */
#include "config/condition_reader.h"
#include "config/options.h"

static const char USUAL_FUNNELS[] =
    "[{\"name\": \"purchase\", \"steps\": \"view_item, add_to_cart, begin_checkout, purchase\"},"
    " {\"name\": \"checkout\", \"steps\": \"begin_checkout, add_shipping_info, add_payment_info, purchase\"}]";

/* An event's name, or an object. */
static FunnelStep read_step(Loader *loader, const Node *node) {
    FunnelStep step = {0};
    if (node->kind == NODE_OBJECT && !expect_object(loader, node, "event, name, when")) return step;
    const Node *when = node_member(node, "when");
    step.event = read_name(loader, node->kind == NODE_OBJECT ? required_member(loader, node, "event") : node);
    step.name = text_or(read_name(loader, node_member(node, "name")), step.event);
    note_text(loader, step.event);
    note_text(loader, step.name);
    Condition *page = when ? arena_alloc(loader->arena, sizeof *page) : NULL;
    if (page) *page = read_condition(loader, when, CONDITION_OF_STEP);
    step.page = page;
    return step;
}

static Funnel read_funnel(Loader *loader, const Node *node, FunnelStep *steps, size_t first_step) {
    Funnel funnel = {read_name(loader, required_member(loader, node, "name")), first_step, 0};
    const Node *list = required_member(loader, node, "steps");
    Nodes given = comma_separated(loader, list);
    if (list && given.count == 0) refuse(loader, list, "is empty; name the event of each step");
    if (first_step + given.count > MAX_FUNNEL_STEPS) {
        refuse(loader, list, "all funnels together can have at most %d steps", MAX_FUNNEL_STEPS);
    }
    note_text(loader, funnel.name);
    note_number(loader, given.count);
    for (; funnel.step_count < given.count && loader_ok(loader); funnel.step_count++) {
        steps[first_step + funnel.step_count] = read_step(loader, &given.items[funnel.step_count]);
    }
    return funnel;
}

void read_funnels(Loader *loader, const Node *node) {
    Node usual;
    if (!node) {
        if (node_parse(text_of(USUAL_FUNNELS), TEXT("funnels"), loader->arena, &usual, loader->error) != GA4_OK) return;
        node = &usual;
    }
    size_t count, step_count = 0;
    Funnel *funnels = expect_list(loader, node, MAX_FUNNELS, 0, sizeof *funnels, &count);
    FunnelStep *steps = arena_zeroed(loader->arena, MAX_FUNNEL_STEPS, sizeof *steps);
    for (size_t i = 0; steps && i < count && expect_object(loader, &node->items[i], "name, steps"); i++) {
        funnels[i] = read_funnel(loader, &node->items[i], steps, step_count);
        step_count += funnels[i].step_count;
        for (size_t j = 0; j < i; j++) {
            if (!text_equals(funnels[j].name, funnels[i].name)) continue;
            refuse(loader, &node->items[i], "has the name of funnels[%zu]; change it", j);
        }
    }
    Settings *settings = loader->settings;
    settings->funnels.items = funnels;
    settings->funnels.count = count;
    settings->funnel_steps.items = steps;
    settings->funnel_steps.count = step_count;
}
