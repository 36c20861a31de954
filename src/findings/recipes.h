/* The cures that findings name and `explain` describes. tools/conformance/check_recipes.py proves each one. */
#pragma once

#include "base/error.h"
#include "dtype/dtype.h"

/* Each is named after its id, on which targets/embed.py relies. One that includes another comes before it. */
enum recipe_id {
    RECIPE_NONE,
    RECIPE_FOLD_BATCH_NORMALIZATION,
    RECIPE_CONVERT_TO_FLOAT16,
    RECIPE_CONVERT_TO_FLOAT32,
    RECIPE_QUANTIZE_STATICALLY,
    RECIPE_QUANTIZE_AS_QDQ,
    RECIPE_QUANTIZE_SYMMETRICALLY,
    RECIPE_KEEP_BIAS_IN_FLOAT,
    RECIPE_QUANTIZE_BLOCKED_INT4,
    RECIPE_DISABLE_PASS,
    RECIPE_DROP_WEIGHT_INPUTS,
    RECIPE_SORT_NODES,
    RECIPE_CONVERT_OPSET,
    RECIPE_DROP_UNUSED_OPSETS,
    RECIPE_LOWER_IR_VERSION,
    RECIPE_FIX_DIMENSIONS,
    RECIPE_EMBED_EXTERNAL_DATA,
    RECIPE_REMOVE_STALE_DECLARATIONS,
    RECIPE_COUNT
};

typedef uint32_t recipe_set;
#define RECIPE_BIT(recipe) (UINT32_C(1) << (recipe))

struct recipe_info {
    const char *id;          /* NULL for RECIPE_NONE */
    const char *summary;     /* what to do, in the form of a finding's help */
    const char *explanation; /* a paragraph to a line; lines that start with four spaces are code */
    const char *script;      /* Python, run as `python SCRIPT IN OUT`; NULL if the cure is not mechanical */

    /* For a recipe that makes the model anew. All that a target refuses for this one cause reads as one problem. */
    const char *cause;   /* "the model is quantized dynamically" */
    recipe_set includes; /* the others that are followed along the way */
};

const struct recipe_info *recipe_info(enum recipe_id recipe);

/* RECIPE_NONE if there is none of that name. */
enum recipe_id recipe_find(struct str name);

/* The recipe that turns every tensor of one dtype into another, or RECIPE_NONE. */
enum recipe_id recipe_for_change(oxa_dtype from, oxa_dtype to);
