/* Models and their tensors. */
#ifndef ONNXAUDIT_MODEL_H
#define ONNXAUDIT_MODEL_H

#include "dtype.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oxa_model oxa_model;

/* A weight, input, output or intermediate value. It and its texts last as long as its model. */
typedef struct oxa_tensor oxa_tensor;

/* Bits of oxa_tensor_roles. */
enum {
    OXA_ROLE_INPUT = 1, /* of the main graph, and without an initializer */
    OXA_ROLE_OUTPUT = 2,
    OXA_ROLE_WEIGHT = 4,
    OXA_ROLE_INTERMEDIATE = 8,
    OXA_ROLE_QUANTIZED = 16 /* only Q/DQ nodes compute or read it; or a packed weight, scale or zero point */
};

/* Loads a model and infers its types, without reading its weights. The file stays open until oxa_model_close. A model
 * with faults opens, as long as it is whole: an audit finds those. */
OXA_API oxa_status oxa_model_open(const char *path, oxa_model **out_model, oxa_error *error);

/* The same for bytes, which must last until oxa_model_close. `path` says where the model would be: it names the model
 * in reports and for waivers, and external data is looked up beside it. If it is NULL, no file is touched. */
OXA_API oxa_status oxa_model_open_memory(const void *bytes, size_t size, const char *path, oxa_model **out_model,
                                         oxa_error *error);

OXA_API void oxa_model_close(oxa_model *model);

OXA_API int64_t oxa_model_ir_version(const oxa_model *model);

/* The imported version of a domain, "" being the default one; -1 if it is not imported. */
OXA_API int64_t oxa_model_opset(const oxa_model *model, const char *domain);

/* -1 if a weight has no size, or the sum passes INT64_MAX. */
OXA_API int64_t oxa_model_weight_bytes(const oxa_model *model);

/* The tensors of every graph, subgraph and function. NULL past the last. */
OXA_API size_t oxa_model_tensor_count(const oxa_model *model);
OXA_API const oxa_tensor *oxa_model_tensor(const oxa_model *model, size_t index);

/* The model's own bytes, followed by a NUL. They may hold NULs and invalid UTF-8; `out_size` may be NULL. */
OXA_API const char *oxa_tensor_name(const oxa_tensor *tensor, size_t *out_size);

/* Likewise: "main", "main/NODE/ATTRIBUTE" or "DOMAIN::FUNCTION". */
OXA_API const char *oxa_tensor_graph(const oxa_tensor *tensor, size_t *out_size);

OXA_API unsigned oxa_tensor_roles(const oxa_tensor *tensor);

/* Declared or inferred: "float32", "sequence<map<int64,float32>>", or "unknown". */
OXA_API const char *oxa_tensor_type(const oxa_tensor *tensor);

/* The raw id of its elements, inside any container; OXA_UNDEFINED if unknown. */
OXA_API oxa_dtype oxa_tensor_dtype(const oxa_tensor *tensor);

/* The shape as stored or declared. Each gives -1 for what is unknown or dynamic, and for a size past INT64_MAX. */
OXA_API int oxa_tensor_rank(const oxa_tensor *tensor);
OXA_API int64_t oxa_tensor_dim(const oxa_tensor *tensor, int axis);
OXA_API int64_t oxa_tensor_bytes(const oxa_tensor *tensor);

#ifdef __cplusplus
}
#endif

#endif
