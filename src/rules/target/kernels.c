#include "rules/target/kernels.h"

#include "analysis/folding.h"
#include "ops/op.h"
#include "policy/builtin.h"
#include "rules/target/dtypes.h"

static struct opset_limit opset_limit_of(const struct policy *policy, struct str domain)
{
    for (uint32_t i = 0; i < policy->limits.opsets.count; i++)
        if (str_equal(policy->limits.opsets.items[i].domain, domain))
            return policy->limits.opsets.items[i];
    return (struct opset_limit){.domain = domain, .lowest = NO_LIMIT, .highest = NO_LIMIT};
}

int64_t judged_opset(const struct policy *policy, const struct model *model, uint32_t function, name_id domain)
{
    bool is_inlined = function != MAIN_FUNCTION && policy_loader(policy)->inlines_functions;
    int64_t opset = is_inlined ? model_opset(model, MAIN_FUNCTION, domain) : -1;
    opset = opset < 0 ? model_opset(model, function, domain) : opset;
    int64_t highest = opset_limit_of(policy, model_name(model, domain)).highest;
    return opset < 0 || (highest != NO_LIMIT && opset > highest) ? highest : opset;
}

struct candidate candidate_of(const struct rule_context *ctx, const struct policy *policy, const struct node_view *view)
{
    const struct model *model = view->model;
    const struct node *node = view->node;
    struct operator_support support = operators_find(policy->operators, model_name(model, node->domain),
                                                     model_name(model, node->op), policy->runtime.ignores_domains);
    name_id domain = support.is_borrowed ? model->default_domain : node->domain;
    return (struct candidate){ctx, policy, *view, support,
                              judged_opset(policy, model, view->instance->function, domain)};
}

/* Consecutive inputs or outputs. */
struct slots {
    bool is_output;
    struct range range;
};

static bool carries_data(const struct node_view *view, uint32_t slot)
{
    const dtype_set auxiliary = dtype_bit(OXA_INT32) | dtype_bit(OXA_INT64) | dtype_bit(OXA_BOOL);
    dtype_set dtypes = formal_dtypes(schema_input(view->schema, slot));
    return !dtypes || (dtypes & ~auxiliary && !op_has(view->op->indices, slot));
}

static struct slots slots_of_formal(const struct formal *formal, bool is_output, uint32_t slot, struct range operands)
{
    bool takes_the_rest = formal && formal->option == FORMAL_VARIADIC && slot < operands.count;
    return (struct slots){is_output, {slot, takes_the_rest ? operands.count - slot : 1}};
}

/* The first input that is no index, shape or condition; else the first output. Without a schema, the first operand. */
static struct slots data_slots(const struct candidate *candidate)
{
    const struct node *node = candidate->view.node;
    const struct schema *schema = candidate->view.schema;
    if (!schema)
        return (struct slots){node->inputs.count == 0, {0, 1}};
    for (uint32_t slot = 0; slot < schema->input_count; slot++)
        if (carries_data(&candidate->view, slot))
            return slots_of_formal(schema_input(schema, slot), false, slot, node->inputs);
    return slots_of_formal(schema_output(schema, 0), true, 0, node->outputs);
}

static struct slots slots_of(const struct candidate *candidate, const struct condition *condition)
{
    if (condition->kind == CONDITION_DATA)
        return data_slots(candidate);
    if (condition->kind == CONDITION_INPUTS)
        return (struct slots){false, {0, candidate->view.node->inputs.count}};
    if (condition->kind == CONDITION_OUTPUTS)
        return (struct slots){true, {0, candidate->view.node->outputs.count}};
    return (struct slots){condition->kind == CONDITION_OUTPUT, {condition->slot, 1}};
}

static uint32_t operand_at(const struct candidate *candidate, bool is_output, uint32_t slot)
{
    return is_output ? view_output(&candidate->view, slot) : view_input(&candidate->view, slot);
}

/* To a target that folds constants, a constant is what has become a weight. A function's inputs are not followed. */
static enum match test_operand(const struct candidate *candidate, const struct condition *condition, uint32_t value)
{
    const struct node_view *view = &candidate->view;
    const bool *folded = candidate->policy->runtime.folds_constants ? candidate->ctx->folded : NULL;
    if (folded && condition->test == TEST_CONSTANT) {
        bool is_weight = folding_gives_weight(folded, view, value);
        if (is_weight || view->instance->function == MAIN_FUNCTION)
            return is_weight == condition->negated ? MATCH_NO_OPERAND : MATCH_TAKEN;
    }
    return match_predicate(view, candidate->support.table, condition, value);
}

static enum match match_operand(const struct candidate *candidate, const struct condition *condition, uint32_t value,
                                bool widened)
{
    if (value == NO_INDEX)
        return condition->required ? MATCH_NO_OPERAND : MATCH_TAKEN;
    if (condition->test != TEST_TYPES)
        return test_operand(candidate, condition, value);
    const struct policy *policy = candidate->policy;
    const struct type_table *table = &candidate->view.types->table;
    const struct type_set *types = &candidate->support.table->types[condition->types];
    type_id type = view_type(&candidate->view, value);
    enum type_form form = FORM_TENSOR;
    oxa_dtype dtype = (oxa_dtype)type;
    if (dtype_is_known(dtype) || type_form_of(table, type, true, &form, &dtype)) {
        if (widened && form == FORM_TENSOR && policy->runtime.widens[dtype])
            dtype = policy->runtime.widens[dtype];
        dtype_set accepted =
            types->of_form[form] | (condition->kind == CONDITION_DATA ? types->of_form[FORM_TENSOR] : 0);
        if (dtype_in(accepted, dtype) || dtype_in(accepted, policy->dtypes.converted[dtype].to))
            return MATCH_TAKEN;
    } else if (type_is_unresolved(table, type)) {
        return MATCH_UNTYPED;
    }
    return operand_support(candidate, value, true) == SUPPORT_REFUSED ? MATCH_TAKEN : MATCH_NO_OPERAND;
}

/* `out_slot` is set to the operand that does not fit, if there is one. */
static enum match match_condition(const struct candidate *candidate, const struct condition *condition, bool widened,
                                  uint32_t *out_slot)
{
    if (condition->kind == CONDITION_ATTRIBUTE)
        return match_predicate(&candidate->view, candidate->support.table, condition, NO_INDEX);
    struct slots slots = slots_of(candidate, condition);
    enum match worst = MATCH_TAKEN;
    FOR_RANGE (slot, slots.range) {
        enum match match = match_operand(candidate, condition, operand_at(candidate, slots.is_output, slot), widened);
        if (match == MATCH_NO_OPERAND) {
            *out_slot = slot;
            return match;
        }
        worst = match > worst ? match : worst;
    }
    return worst;
}

static bool covers_opset(const struct kernel *kernel, int64_t opset)
{
    return opset < 0 ||
           (opset >= kernel->first_opset && (opset <= kernel->last_opset || kernel->last_opset == UINT32_MAX));
}

static bool serves_opset(const struct kernel *kernel, int64_t opset)
{
    return !kernel->refusal && covers_opset(kernel, opset);
}

static bool operand_surely_meets(const struct candidate *candidate, const struct condition *condition, uint32_t value)
{
    const struct node_view *view = &candidate->view;
    const struct operator_table *table = candidate->support.table;
    if (condition->test != TEST_TYPES)
        return value != NO_INDEX && test_operand(candidate, condition, value) == MATCH_TAKEN;
    const struct type_set *types = &table->types[condition->types];
    enum type_form form = FORM_TENSOR;
    oxa_dtype dtype = OXA_UNDEFINED;
    if (value == NO_INDEX)
        return memcmp(types, &(struct type_set){0}, sizeof *types) == 0;
    return type_form_of(&view->types->table, view_type(view, value), true, &form, &dtype) &&
           dtype_in(types->of_form[form], dtype);
}

/* In an exception, an empty list asks that its subject be absent, and any other condition that it be there. Of several
 * operands one will do, and `out_slot` is set to it. */
static bool surely_meets(const struct candidate *candidate, const struct condition *condition, uint32_t *out_slot)
{
    const struct node_view *view = &candidate->view;
    const struct operator_table *table = candidate->support.table;
    if (condition->kind == CONDITION_ATTRIBUTE) {
        bool wants_none = condition->test == TEST_VALUES && !condition->literals.count && !condition->negated;
        return (view_attribute(view, table->texts + condition->name) || wants_none) &&
               match_predicate(view, table, condition, NO_INDEX) == MATCH_TAKEN;
    }
    struct slots slots = slots_of(candidate, condition);
    FOR_RANGE (slot, slots.range) {
        *out_slot = slot;
        if (operand_surely_meets(candidate, condition, operand_at(candidate, slots.is_output, slot)))
            return true;
    }
    return false;
}

static enum match exception_match(const struct kernel *row)
{
    if (!row->known)
        return MATCH_UNKNOWN;
    return row->warns ? MATCH_WARNED : MATCH_NO_OPERAND;
}

/* The gravest that the node is sure to meet, or NULL. */
static const struct kernel *find_exception(const struct candidate *candidate)
{
    const struct kernel *gravest = NULL;
    FOR_RANGE (i, candidate->support.kernels) {
        const struct operator_table *table = candidate->support.table;
        const struct kernel *row = &table->kernels[i];
        bool meets = row->refusal && covers_opset(row, candidate->opset) &&
                     (!gravest || exception_match(row) > exception_match(gravest));
        for (uint32_t j = 0; meets && j < row->conditions.count; j++)
            meets = surely_meets(candidate, &table->conditions[row->conditions.first + j], &(uint32_t){0});
        gravest = meets ? row : gravest;
    }
    return gravest;
}

const struct kernel *deciding_exception(const struct candidate *candidate, enum match match)
{
    const struct kernel *row = match_kernels(candidate) <= MATCH_UNKNOWN ? find_exception(candidate) : NULL;
    return row && exception_match(row) == match ? row : NULL;
}

static enum match match_kernel(const struct candidate *candidate, const struct kernel *kernel, bool widened)
{
    enum match worst = kernel->known ? MATCH_TAKEN : MATCH_UNKNOWN;
    FOR_RANGE (i, kernel->conditions) {
        uint32_t slot = 0;
        enum match match = match_condition(candidate, &candidate->support.table->conditions[i], widened, &slot);
        if (match == MATCH_NO_OPERAND)
            return match;
        worst = match > worst ? match : worst;
    }
    return worst;
}

static bool has_input_to_widen(const struct candidate *candidate)
{
    for (uint32_t slot = 0; slot < candidate->view.node->inputs.count; slot++) {
        uint32_t value = operand_at(candidate, false, slot);
        type_id type = value == NO_INDEX ? TYPE_UNKNOWN : view_type(&candidate->view, value);
        if (type < DTYPE_COUNT && candidate->policy->runtime.widens[type])
            return true;
    }
    return false;
}

static enum match best_match(const struct candidate *candidate, bool widened, enum match best)
{
    FOR_RANGE (i, candidate->support.kernels) {
        const struct kernel *kernel = &candidate->support.table->kernels[i];
        if (best == MATCH_TAKEN)
            break;
        if (serves_opset(kernel, candidate->opset) && (kernel->widens || !widened)) {
            enum match match = match_kernel(candidate, kernel, widened);
            best = match < best ? match : best;
        }
    }
    return best;
}

static bool runtime_lacks_schema(const struct candidate *candidate)
{
    const struct model *model = candidate->view.model;
    const struct node *node = candidate->view.node;
    schema_sources source = policy_schema_source(candidate->policy);
    return source && !schema_find(model_name(model, node->domain), model_name(model, node->op),
                                  candidate->opset < 0 ? INT32_MAX : candidate->opset, source);
}

enum match match_kernels(const struct candidate *candidate)
{
    if (!candidate->support.table)
        return runtime_lacks_schema(candidate) ? MATCH_NO_KERNEL : MATCH_TAKEN;
    if (candidate->support.kind != ENTRY_KERNELS)
        return candidate->support.kind == ENTRY_ANY ? MATCH_TAKEN : MATCH_UNKNOWN;
    enum match best = candidate->support.kernels.count ? MATCH_TAKEN : MATCH_NO_KERNEL;
    FOR_RANGE (i, candidate->support.kernels) {
        if (!candidate->support.table->kernels[i].refusal) {
            best = best_match(candidate, false, MATCH_NO_KERNEL);
            break;
        }
    }
    return best != MATCH_TAKEN && has_input_to_widen(candidate) ? best_match(candidate, true, best) : best;
}

bool has_widening_kernel(const struct candidate *candidate)
{
    FOR_RANGE (i, candidate->support.kernels) {
        const struct kernel *kernel = &candidate->support.table->kernels[i];
        if (serves_opset(kernel, candidate->opset) && kernel->widens)
            return true;
    }
    return false;
}

bool needs_widening(const struct candidate *candidate)
{
    return candidate->support.table && candidate->support.kind == ENTRY_KERNELS && has_input_to_widen(candidate) &&
           best_match(candidate, false, MATCH_NO_KERNEL) >= MATCH_NO_OPERAND;
}

enum match match_node(const struct candidate *candidate)
{
    enum match match = match_kernels(candidate);
    const struct kernel *exception = match <= MATCH_UNKNOWN ? find_exception(candidate) : NULL;
    return exception && exception_match(exception) > match ? exception_match(exception) : match;
}

uint32_t host_inputs(const struct candidate *candidate)
{
    FOR_RANGE (i, candidate->support.kernels) {
        const struct kernel *kernel = &candidate->support.table->kernels[i];
        if (kernel->host && serves_opset(kernel, candidate->opset) &&
            match_kernel(candidate, kernel, false) <= MATCH_UNKNOWN)
            return kernel->host;
    }
    return 0;
}

struct range data_operands(const struct candidate *candidate)
{
    struct slots slots = data_slots(candidate);
    struct range operands = slots.is_output ? candidate->view.node->outputs : candidate->view.node->inputs;
    return range_cut(range_after(operands, slots.range.first), slots.range.count);
}

/* How far a kernel is from fitting: its first condition that the node fails, and how many it fails. */
struct distance {
    const struct condition *condition;
    uint32_t slot;
    uint32_t failures;
};

static struct distance distance_of(const struct candidate *candidate, const struct kernel *kernel, bool widened)
{
    struct distance distance = {0};
    FOR_RANGE (i, kernel->conditions) {
        const struct condition *condition = &candidate->support.table->conditions[i];
        uint32_t slot = 0;
        if (match_condition(candidate, condition, widened, &slot) == MATCH_NO_OPERAND && distance.failures++ == 0) {
            distance.condition = condition;
            distance.slot = slot;
        }
    }
    return distance;
}

static struct distance least_distance(const struct candidate *candidate, const struct kernel *kernel, bool can_widen)
{
    struct distance plain = distance_of(candidate, kernel, false);
    struct distance widened = can_widen && kernel->widens ? distance_of(candidate, kernel, true) : plain;
    return widened.failures < plain.failures ? widened : plain;
}

static bool same_subject(const struct condition *a, const struct condition *b)
{
    return a->kind == b->kind && a->test == b->test && a->slot == b->slot && a->name == b->name;
}

/* Whether the kernel would take the operand of `subject`, were the other operands right. */
static bool takes_subject(const struct candidate *candidate, const struct kernel *kernel,
                          const struct condition *subject)
{
    FOR_RANGE (i, kernel->conditions) {
        const struct condition *condition = &candidate->support.table->conditions[i];
        uint32_t slot = 0;
        if (same_subject(condition, subject) && match_condition(candidate, condition, false, &slot) == MATCH_NO_OPERAND)
            return false;
    }
    return true;
}

static void add_accepted(const struct candidate *candidate, const struct kernel *kernel,
                         const struct condition *condition, struct mismatch *mismatch)
{
    const struct type_set *types = &candidate->support.table->types[condition->types];
    for (enum type_form form = 0; form < FORM_COUNT; form++)
        mismatch->accepted.of_form[form] |= types->of_form[form];
    FOR_DTYPES (dtype)
        if (kernel->widens && !mismatch->is_output &&
            dtype_in(types->of_form[FORM_TENSOR], candidate->policy->runtime.widens[dtype]))
            mismatch->only_widened |= dtype_bit(dtype);
}

static struct mismatch locate(const struct candidate *candidate, struct distance nearest)
{
    struct mismatch mismatch = {.condition = nearest.condition, .slot = nearest.slot, .value = NO_INDEX};
    if (nearest.condition->kind == CONDITION_ATTRIBUTE)
        return mismatch;
    const struct schema *schema = candidate->view.schema;
    mismatch.is_output = slots_of(candidate, nearest.condition).is_output;
    mismatch.value = operand_at(candidate, mismatch.is_output, nearest.slot);
    if (schema)
        mismatch.formal = mismatch.is_output ? schema_output(schema, nearest.slot) : schema_input(schema, nearest.slot);
    return mismatch;
}

struct mismatch locate_condition(const struct candidate *candidate, const struct condition *condition)
{
    struct distance met = {.condition = condition};
    surely_meets(candidate, condition, &met.slot);
    return locate(candidate, met);
}

struct mismatch explain_mismatch(const struct candidate *candidate)
{
    const struct kernel *kernels = candidate->support.table->kernels;
    bool can_widen = has_input_to_widen(candidate);
    /* Among equals, blame the later operand: the first is the data, which the user means to keep. */
    struct distance nearest = {.failures = UINT32_MAX};
    FOR_RANGE (i, candidate->support.kernels) {
        if (!serves_opset(&kernels[i], candidate->opset))
            continue;
        struct distance distance = least_distance(candidate, &kernels[i], can_widen);
        if (distance.condition && (!nearest.condition || distance.failures < nearest.failures ||
                                   (distance.failures == nearest.failures && distance.slot > nearest.slot)))
            nearest = distance;
    }
    if (!nearest.condition)
        return (struct mismatch){.value = NO_INDEX};

    struct mismatch mismatch = locate(candidate, nearest);
    FOR_RANGE (i, candidate->support.kernels) {
        if (!serves_opset(&kernels[i], candidate->opset) || nearest.condition->test != TEST_TYPES)
            continue;
        struct distance distance = least_distance(candidate, &kernels[i], can_widen);
        if (distance.failures == nearest.failures && distance.condition &&
            same_subject(distance.condition, nearest.condition))
            add_accepted(candidate, &kernels[i], distance.condition, &mismatch);
        mismatch.depends_on_others |= takes_subject(candidate, &kernels[i], nearest.condition);
    }
    const struct dtype_policy *dtypes = &candidate->policy->dtypes;
    dtype_set allowed = ~dtypes->denied & (mismatch.formal ? formal_dtypes(mismatch.formal) : ALL_DTYPES);
    dtype_set *tensors = &mismatch.accepted.of_form[FORM_TENSOR];
    mismatch.only_widened &= allowed & ~*tensors;
    *tensors = (*tensors & allowed) | mismatch.only_widened;
    return mismatch;
}

/* An older version of the operator may lack an attribute that the node has. */
static bool schema_has_attributes(const struct candidate *candidate)
{
    const struct model *model = candidate->view.model;
    const struct node *node = candidate->view.node;
    const struct schema *schema =
        schema_find(model_name(model, node->domain), model_name(model, node->op), candidate->opset, SOURCE_ANY);
    return !schema ||
           !view_violates(&candidate->view, schema, FAULT_BIT(FAULT_UNKNOWN_ATTRIBUTE), &(struct node_fault){0});
}

int64_t opset_that_takes(const struct candidate *candidate)
{
    struct opset_limit limit =
        opset_limit_of(candidate->policy, model_name(candidate->view.model, candidate->view.node->domain));
    int64_t newer = -1;
    int64_t older = -1;
    /* That an exception starts at some opset may only mean that none before it was tried. */
    bool may_go_back = !find_exception(candidate);
    FOR_RANGE (i, candidate->support.kernels) {
        const struct kernel *kernel = &candidate->support.table->kernels[i];
        struct candidate moved = *candidate;
        moved.opset = kernel->first_opset > candidate->opset ? kernel->first_opset : kernel->last_opset;
        if (kernel->refusal || serves_opset(kernel, candidate->opset) || moved.opset < limit.lowest ||
            (limit.highest != NO_LIMIT && moved.opset > limit.highest) || find_exception(&moved))
            continue;
        moved.support.kernels = (struct range){i, 1};
        if (match_node(&moved) != MATCH_TAKEN)
            continue;
        if (moved.opset < candidate->opset)
            older = may_go_back && moved.opset > older && schema_has_attributes(&moved) ? moved.opset : older;
        else if (newer < 0 || moved.opset < newer)
            newer = moved.opset;
    }
    return newer >= 0 ? newer : older;
}

const char *release_that_takes(const struct candidate *candidate)
{
    const struct model *model = candidate->view.model;
    const struct node *node = candidate->view.node;
    uint32_t index = builtin_index(str_from(candidate->policy->target), false);
    bool is_the_targets_refusal = index != NO_INDEX && candidate->support.table &&
                                  builtin_at(index).operators.entries == candidate->support.table->entries;
    while (is_the_targets_refusal && (index = builtin_successor(index)) != NO_INDEX) {
        struct builtin release = builtin_at(index);
        struct operator_policy operators = {.table = release.operators};
        struct candidate moved = *candidate;
        moved.support = operators_find(&operators, model_name(model, node->domain), model_name(model, node->op),
                                       candidate->policy->runtime.ignores_domains);
        if (match_node(&moved) == MATCH_TAKEN)
            return release.name;
    }
    return NULL;
}
