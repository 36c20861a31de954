/* Which rule gives the shapes of which operator. */
#pragma once

#include "analysis/shapes/step.h"

/* A new array with the row of each node. NULL without memory. */
uint8_t *shape_rules_find(const struct model *model);

/* NULL past the last row. */
const struct shape_rule *shape_rule_at(uint8_t row);

/* Each family of rules is in the file named. */

/* op_attention.c */
shape_rule_fn shape_attention, shape_projected_attention, shape_multi_head_attention, shape_group_query_attention,
    shape_linear_attention, shape_recurrent;

/* op_control.c, op_loop.c */
shape_rule_fn shape_unknown, shape_call, shape_if, shape_loop, shape_scan, shape_sequence_map;

/* op_create.c */
shape_rule_fn shape_constant, shape_shape, shape_size, shape_constant_of_shape, shape_range, shape_one_hot,
    shape_non_zero;

/* op_elementwise.c */
shape_rule_fn shape_same, shape_identity, shape_unary, shape_broadcast, shape_where, shape_quantized_broadcast;

/* op_gather.c */
shape_rule_fn shape_gather, shape_gather_elements, shape_gather_nd, shape_scatter_nd, shape_block_gather;

/* op_layout.c */
shape_rule_fn shape_reshape, shape_flatten, shape_squeeze, shape_unsqueeze, shape_transpose, shape_expand, shape_tile;

/* op_matmul.c */
shape_rule_fn shape_matmul, shape_fused_matmul, shape_gemm, shape_bnb_matmul, shape_einsum;

/* op_ml.c */
shape_rule_fn shape_classifier, shape_feature_extractor, shape_feature_vectorizer, shape_tf_idf,
    shape_string_normalizer, shape_loss;

/* op_pattern.c */
shape_rule_fn shape_by_pattern;

/* op_reduce.c */
shape_rule_fn shape_reduce, shape_arg_reduce, shape_global_pool, shape_layer_norm, shape_top_k, shape_compress,
    shape_unique;

/* op_resize.c */
shape_rule_fn shape_resize, shape_pad, shape_center_crop_pad, shape_affine_grid, shape_dft, shape_stft;

/* op_sequence.c */
shape_rule_fn shape_sequence_construct, shape_sequence_insert, shape_sequence_erase, shape_sequence_at,
    shape_sequence_length, shape_split_to_sequence, shape_concat_from_sequence, shape_optional, shape_optional_has;

/* op_slice.c */
shape_rule_fn shape_slice, shape_split, shape_concat;

/* op_window.c */
shape_rule_fn shape_conv, shape_conv_transpose, shape_pool, shape_max_unpool, shape_col2im, shape_reorder_input,
    shape_reorder_output;
