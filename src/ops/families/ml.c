/* Classical machine learning: the domain ai.onnx.ml. */
#include "ops/rule/attribute_rule.h"
#include "ops/rule/shape_rule.h"

/* One score a class. An SVM with support vectors and no probabilities has one for each pair of classes instead. */
static struct dim score_count(const struct node_view *view)
{
    int64_t classes = view_length(view, "classlabels_strings") + view_length(view, "classlabels_ints") +
                      view_length(view, "classlabels_int64s");
    int64_t intercepts = view_length(view, "intercepts");
    if (intercepts > 0)
        return dim_of(intercepts == 1 && classes == 2 ? 2 : intercepts);
    if (classes > 2 && view_length(view, "vectors_per_class") > 0 && view_length(view, "prob_a") == 0)
        return dim_divide(dim_multiply(dim_of(classes), dim_of(classes - 1)), dim_of(2));
    return classes > 0 ? dim_of(classes) : DIM_UNKNOWN;
}

static void shape_classifier(struct node_view *view)
{
    struct dim samples = shape_samples(view_shape(view, 0));
    view_set_shape(view, 0, SHAPE_OF(samples));
    view_set_shape(view, 1, SHAPE_OF(samples, score_count(view)));
}

static void shape_feature_extractor(struct node_view *view)
{
    struct shape input = view_shape(view, 0);
    struct dims output;
    dims_set(&output, input.rank == 1 ? SHAPE_OF(dim_of(1)) : shape_part(input, 0, -1));
    dims_push(&output, shape_product(view_shape(view, 1)));
    view_set_shape(view, 0, dims_shape(&output));
}

static void shape_feature_vectorizer(struct node_view *view)
{
    struct number_list sizes = view_list(view, "inputdimensions", NO_INDEX);
    struct dim total = dim_of(0);
    for (int64_t index = 0; index < sizes.count && dim_is_known(total); index++)
        total = dim_add(total, element_to_dim(list_at(sizes, index)));
    view_set_shape(view, 0, SHAPE_OF(shape_samples(view_shape(view, 0)), total));
}

static struct type_flow type_label(const struct node_view *view, const struct type_query *query)
{
    (void)view;
    return flow_new(query->attribute && query->attribute->entries.count ? OXA_STRING : OXA_INT64);
}

static struct type_flow type_labelled_maps(const struct node_view *view, const struct type_query *query)
{
    struct type map = {.kind = TYPE_MAP, .dtype = (oxa_dtype)type_label(view, query).type, .element = OXA_FLOAT32};
    return flow_wrap(view, flow_new(type_intern(view->type_store->table, map)), TYPE_SEQUENCE);
}

/* int64 for string, and string for int64. */
static struct type_flow type_opposite(const struct node_view *view, const struct type_query *query)
{
    (void)query;
    struct type_flow flow = flow_from_input(view, 0);
    return flow.type == TYPE_UNKNOWN ? flow : flow_new(flow.type == OXA_STRING ? OXA_INT64 : OXA_STRING);
}

/* Records a conflict unless an attribute, which may be NULL, holds the dtype of the node's first input. */
static void match_table(const struct node_view *view, const char *name, const struct attribute *table)
{
    struct type_flow given = flow_from_input(view, 0);
    type_id held = table ? attribute_type(view->model, table) : TYPE_UNKNOWN;
    if (held != TYPE_UNKNOWN && given.type != TYPE_UNKNOWN && given.type != held && given.rival != held)
        view_fault(view, FAULT_TYPE_CONFLICT, given.source, "cast the input, or convert the attribute",
                   "has %s %s, but its input '%s' is %s", VIEW_TYPE_TEXT(view, held), name,
                   VIEW_VALUE_NAME(view, given.source), VIEW_TYPE_TEXT(view, given.type));
}

static struct type_flow type_encoding(const struct node_view *view, const struct type_query *query)
{
    if (view_version(view) == 1)
        return type_opposite(view, query);
    const struct attribute *keys = view_attribute_containing(view, "keys_");
    const struct attribute *values = view_attribute_containing(view, "values_");
    match_table(view, "keys", keys);
    if (!keys || !values)
        view_lacks(view, keys ? "no values" : "no keys", "give it one keys_* and one values_* attribute");
    return flow_if_whole(view, values ? attribute_type(view->model, values) : TYPE_UNKNOWN);
}

static struct type_flow type_tree_ensemble(const struct node_view *view, const struct type_query *query)
{
    static const char TABLES[][20] = {"nodes_splits", "leaf_weights", "membership_values"};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        match_table(view, TABLES[i], view_attribute(view, TABLES[i]));
    return query->by_variables;
}

static struct type_flow type_cast_map(const struct node_view *view, const struct type_query *query)
{
    struct str to = attribute_string(view->model, query->attribute);
    if (!to.data || str_is(to, "TO_FLOAT"))
        return flow_new(OXA_FLOAT32);
    if (str_is(to, "TO_INT64"))
        return flow_new(OXA_INT64);
    return flow_new(str_is(to, "TO_STRING") ? OXA_STRING : TYPE_UNKNOWN);
}

static void check_encoding(struct node_view *view)
{
    static const char VALUES[][16] = {"values_floats", "values_int64s", "values_strings"};
    int64_t keys =
        view_length(view, "keys_floats") + view_length(view, "keys_int64s") + view_length(view, "keys_strings");
    for (size_t i = 0; keys > 0 && i < COUNT_OF(VALUES); i++)
        if (view_length(view, VALUES[i]) > 0)
            view_check_length(view, VALUES[i], keys, "one for each key");
}

/* The lists that describe the nodes of the trees run side by side. */
static void check_trees(struct node_view *view)
{
    static const char LISTS[][20] = {"nodes_featureids", "nodes_falsenodeids", "nodes_trueleafs",
                                     "nodes_falseleafs", "nodes_nodeids",      "nodes_treeids"};
    int64_t nodes = view_length(view, "nodes_truenodeids");
    for (size_t i = 0; nodes > 0 && i < COUNT_OF(LISTS); i++)
        view_check_length(view, LISTS[i], nodes, "as many as nodes_truenodeids has");
}

const struct op_info ML_OPS[] = {
    {"Binarizer Imputer Normalizer Scaler", ONNX_ML, .shape = shape_same},
    {"CategoryMapper", ONNX_ML, .type.infer = type_opposite, .shape = shape_same},
    {"LabelEncoder", ONNX_ML, .type.infer = type_encoding, .shape = shape_same, .check = check_encoding},
    {"LinearClassifier SVMClassifier TreeEnsembleClassifier", ONNX_ML,
     .type = {type_label, .attribute = "classlabels_strings"}, .shape = shape_classifier, .check = check_trees},
    {"LinearRegressor", ONNX_ML, PATTERN("N @targets=1")},
    {"SVMRegressor", ONNX_ML, PATTERN("N 1")},
    {"TreeEnsemble", ONNX_ML, .type.infer = type_tree_ensemble, PATTERN("N @n_targets"), .check = check_trees,
     ATTRIBUTES(BETWEEN("tree_roots", 0, INT32_MAX), BETWEEN("nodes_truenodeids", 0, INT32_MAX),
                BETWEEN("nodes_falsenodeids", 0, INT32_MAX))},
    {"TreeEnsembleRegressor", ONNX_ML, PATTERN("N @n_targets"), .check = check_trees},
    {"ArrayFeatureExtractor", ONNX_ML, .shape = shape_feature_extractor},
    {"FeatureVectorizer", ONNX_ML, .shape = shape_feature_vectorizer},
    {"OneHotEncoder", ONNX_ML, PATTERN("$0 %cats_int64s+%cats_strings")},
    {"DictVectorizer", ONNX_ML, .type.infer = type_of_element, PATTERN("1 %int64_vocabulary+%string_vocabulary")},
    {"CastMap", ONNX_ML, .type = {type_cast_map, .attribute = "cast_to"}, PATTERN("1 ?")},
    {"ZipMap", ONNX_ML, .type = {type_labelled_maps, .attribute = "classlabels_strings"}},
    {0},
};
