/* Classical machine learning, text, and losses. */
#include "analysis/shapes/table.h"

static int64_t attribute_length(const struct step *step, const char *name)
{
    const struct attribute *attribute = step_attribute(step, name);
    return attribute ? attribute->entries.count : 0;
}

/* One score a class. An SVM with support vectors and no probabilities has one for each pair of classes instead. */
static struct dim score_count(const struct step *step)
{
    int64_t classes = attribute_length(step, "classlabels_strings") + attribute_length(step, "classlabels_ints") +
                      attribute_length(step, "classlabels_int64s");
    int64_t intercepts = attribute_length(step, "intercepts");
    if (intercepts > 0)
        return dim_of(intercepts == 1 && classes == 2 ? 2 : intercepts);
    if (classes > 2 && attribute_length(step, "vectors_per_class") > 0 && attribute_length(step, "prob_a") == 0)
        return dim_divide(dim_multiply(dim_of(classes), dim_of(classes - 1)), dim_of(2));
    return classes > 0 ? dim_of(classes) : DIM_UNKNOWN;
}

void shape_classifier(struct step *step)
{
    struct dim samples = shape_samples(step_shape(step, 0));
    step_set(step, 0, SHAPE_OF(samples));
    step_set(step, 1, SHAPE_OF(samples, score_count(step)));
}

void shape_feature_extractor(struct step *step)
{
    struct shape input = step_shape(step, 0);
    struct dims output;
    dims_set(&output, input.rank == 1 ? SHAPE_OF(dim_of(1)) : shape_part(input, 0, -1));
    dims_push(&output, shape_product(step_shape(step, 1)));
    step_set(step, 0, dims_shape(&output));
}

void shape_feature_vectorizer(struct step *step)
{
    struct list sizes = step_list(step, "inputdimensions", NO_INDEX);
    struct dim total = dim_of(0);
    for (int64_t index = 0; index < sizes.count && dim_is_known(total); index++)
        total = dim_add(total, element_to_dim(list_at(sizes, index)));
    step_set(step, 0, SHAPE_OF(shape_samples(step_shape(step, 0)), total));
}

void shape_tf_idf(struct step *step)
{
    struct list columns = step_list(step, "ngram_indexes", NO_INDEX);
    struct dim last = element_to_dim(list_at(columns, 0));
    for (int64_t index = 1; index < columns.count && dim_is_known(last); index++)
        if (list_at(columns, index).integer > last.size)
            last = element_to_dim(list_at(columns, index));
    struct dims output;
    dims_set(&output, shape_part(step_shape(step, 0), 0, -1));
    dims_push(&output, dim_offset(last, 1));
    step_set(step, 0, dims_shape(&output));
}

/* It drops stop words, and gives one empty string in place of none. */
void shape_string_normalizer(struct step *step)
{
    struct dims output;
    dims_set(&output, step_shape(step, 0));
    if (output.rank > 0 && (attribute_length(step, "stopwords") > 0 || output.at[output.rank - 1].size == 0))
        output.at[output.rank - 1] = DIM_UNKNOWN;
    step_set(step, 0, dims_shape(&output));
}

void shape_loss(struct step *step)
{
    bool is_reduced = !step_string_is(step, "reduction", "none");
    step_share(step, 0, is_reduced ? SHAPE_SCALAR : step_shape(step, 1));
    step_share(step, 1, step_shape(step, 0));
}
