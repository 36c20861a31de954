/* Operators on strings and tokens. */
#include "ops/rule/attribute_rule.h"
#include "ops/rule/shape_rule.h"

static void shape_tf_idf(struct node_view *view)
{
    struct number_list columns = view_list(view, "ngram_indexes", NO_INDEX);
    struct dim last = element_to_dim(list_at(columns, 0));
    for (int64_t index = 1; index < columns.count && dim_is_known(last); index++)
        if (list_at(columns, index).integer > last.size)
            last = element_to_dim(list_at(columns, index));
    struct dims output;
    dims_set(&output, shape_part(view_shape(view, 0), 0, -1));
    dims_push(&output, dim_offset(last, 1));
    view_set_shape(view, 0, dims_shape(&output));
}

static void check_tf_idf(struct node_view *view)
{
    int64_t longest = view_int(view, "max_gram_length", 0);
    if (!view_attribute(view, "max_gram_length") || !view_attribute(view, "ngram_counts"))
        return;
    if (longest < view_int(view, "min_gram_length", 0) || longest > view_length(view, "ngram_counts"))
        view_bad_attribute(view, FAULT_ATTRIBUTE_VALUE, "max_gram_length", "correct the attribute",
                           "it must lie between min_gram_length and the length of ngram_counts");
}

/* It drops stop words, and gives one empty string in place of none. */
static void shape_string_normalizer(struct node_view *view)
{
    struct dims output;
    dims_set(&output, view_shape(view, 0));
    if (output.rank > 0 && (view_length(view, "stopwords") > 0 || output.at[output.rank - 1].size == 0))
        output.at[output.rank - 1] = DIM_UNKNOWN;
    view_set_shape(view, 0, dims_shape(&output));
}

static struct type_flow type_hash(const struct node_view *view, const struct type_query *query)
{
    return flow_new(attribute_int(view->model, query->attribute, 1) ? OXA_UINT32 : OXA_INT32);
}

const struct op_info TEXT_OPS[] = {
    {"RegexFullMatch", ONNX, .shape = shape_same},
    {"TfIdfVectorizer", ONNX, .shape = shape_tf_idf, .check = check_tf_idf,
     ATTRIBUTES(WORDS("mode", "TF IDF TFIDF"), BETWEEN("ngram_counts", 0, INT32_MAX),
                BETWEEN("ngram_indexes", 0, INT32_MAX))},
    {"StringNormalizer", ONNX, .shape = shape_string_normalizer,
     ATTRIBUTES(WORDS("case_change_action", "LOWER UPPER NONE"))},
    {"StringSplit", ONNX, PATTERN("$0 ?; $0")},
    {"Tokenizer", MICROSOFT, PATTERN("$0 ?")},
    {"MurmurHash3", MICROSOFT, .type = {type_hash, .attribute = "positive"}, .shape = shape_same},
    {0},
};
