/* Whether the file is whole: payloads, external data, and dtype ids. */
#include <inttypes.h>

#include "rules/rules.h"

#define EXPORT_AGAIN "export or convert the model again"

static const struct {
    enum rule_id rule;
    const char *help;
} FAULTS[] = {
    [PAYLOAD_UNKNOWN_DTYPE] = {RULE_UNKNOWN_DTYPE,
                               "give it a defined dtype, or upgrade onnx-audit if the dtype is new"},
    [PAYLOAD_NEGATIVE_DIMENSION] = {RULE_INVALID_SHAPE, "write the weight with its real dimensions"},
    [PAYLOAD_OVERFLOW] = {RULE_SIZE_OVERFLOW, "the shape is corrupt or forged; do not load this model"},
    [PAYLOAD_SEGMENTED] = {RULE_PAYLOAD_MISMATCH, "store the tensor whole, as external data if it is large"},
    [PAYLOAD_WRONG_FIELD] = {RULE_PAYLOAD_MISMATCH, EXPORT_AGAIN},
    [PAYLOAD_WRONG_LENGTH] = {RULE_PAYLOAD_MISMATCH, EXPORT_AGAIN},
    [PAYLOAD_BAD_RANGE] = {RULE_EXTERNAL_DATA, EXPORT_AGAIN},
    [PAYLOAD_PAST_END] = {RULE_EXTERNAL_DATA,
                          "the data file is cut short, or from another export; fetch both files again"},
};

/* One stored tensor of a weight. */
struct part {
    uint32_t value;
    const struct stored *stored;
    bool is_indices;
};

static struct finding *report_part(struct rule_context *ctx, struct part part, enum rule_id rule, const char *problem)
{
    struct finding *finding =
        report_value(ctx, rule, part.value, "%s%s", part.is_indices ? "has an index tensor that " : "", problem);
    finding->key = part.is_indices ? "indices" : NULL;
    return finding;
}

static void report_payload_fault(struct rule_context *ctx, struct part part, enum payload_fault fault)
{
    struct sink text = {0};
    stored_fault_write(&text, ctx->model, part.stored);
    report_part(ctx, part, FAULTS[fault].rule, findings_take(ctx->findings, &text))->help = FAULTS[fault].help;
}

/* Any other state is a fault of the location. */
static const char *const DATA_FILE_HELP[DATA_FILE_POINTER + 1] = {
    [DATA_FILE_MISSING] = "put the data file there, or audit without it by --ignore external-data",
    [DATA_FILE_POINTER] =
        "some runtimes would load the pointer's text as weights; to audit without them, --ignore external-data",
    [DATA_FILE_ESCAPES] = "copy the data file into the model's folder",
    [DATA_FILE_UNREADABLE] = "make it a regular file that can be read",
    [DATA_FILE_NO_FOLDER] = "say which folder holds the data",
};

static struct finding *report_stored(struct rule_context *ctx, struct part part, enum rule_id rule, const char *how,
                                     const char *help)
{
    struct finding *finding = report_part(ctx, part, rule, rule_text(ctx, "is stored %s", how));
    finding->plural = rule_text(ctx, "are stored %s", how);
    finding->help = help;
    return finding;
}

static void report_data_file(struct rule_context *ctx, struct part part, const struct data_file *file)
{
    const char *help = DATA_FILE_HELP[file->state];
    struct sink text = {0};
    sink_text(&text, "in ");
    data_file_fault_write(&text, ctx->model, file);
    report_stored(ctx, part, RULE_EXTERNAL_DATA, findings_take(ctx->findings, &text),
                  help ? help : "give a location below the model's folder, relative to it, with '/' between folders");
}

static void check_portability(struct rule_context *ctx, struct part part, const struct data_file *file)
{
    const enum rule_id rule = RULE_EXTERNAL_PORTABILITY;
    const struct stored *stored = part.stored;
    int64_t bytes = stored_bytes(stored);
    if (stored->has_foreign_key)
        report_stored(ctx, part, rule,
                      rule_text(ctx, "with a key in external_data that %s",
                                fault_severity(ctx, FAULT_EXTERNAL_KEY, MAIN_GRAPH) == SEVERITY_ERROR
                                    ? rule_text(ctx, "%s refuses", SHOWN(str_from(ctx->policy->name)))
                                    : "some loaders refuse"),
                      fault_info(FAULT_EXTERNAL_KEY)->help)
            ->severity = fault_severity(ctx, FAULT_EXTERNAL_KEY, MAIN_GRAPH);
    else if (stored->length == 0 && bytes > 0)
        report_stored(ctx, part, rule, "with length 0, which ONNX Runtime takes as absent and onnx as no bytes",
                      "write the true length");
    else if (stored->length < 0 && bytes < file->size - stored->offset)
        report_stored(ctx, part, rule, "with no length before the end of the data file, so onnx reads too much",
                      "write the true length");
    else if (file->portability)
        report_stored(ctx, part, rule,
                      rule_text(ctx, "in '%s', which %s: onnx refuses that from release 1.21",
                                SHOWN(model_name(ctx->model, file->location)), file->portability),
                      "deploy a plain file");
}

/* The dtypes that the target reads from raw_data alone. A Constant's list of numbers is no tensor's field. */
static void check_field(struct rule_context *ctx, struct part part)
{
    const struct runtime *runtime = &ctx->policy->runtime;
    bool is_external = part.stored->storage == STORAGE_EXTERNAL;
    if (!dtype_in(is_external ? runtime->refused_external : runtime->refused_typed, part.stored->dtype) ||
        (!is_external && (part.stored->storage != STORAGE_FIELD || !part.stored->fields || !part.stored->entries)))
        return;
    const char *how = rule_text(ctx, "as %s in %s, where %s cannot read that dtype", DTYPE_TEXT(part.stored->dtype),
                                is_external ? "an external file" : "a typed field", SHOWN(str_from(ctx->policy->name)));
    struct finding *finding = report_stored(ctx, part, RULE_UNSUPPORTED_DTYPE, how,
                                            is_external ? "store it in the model's own file"
                                                        : "store it in raw_data, as onnx.numpy_helper.from_array does");
    finding->key = "storage";
}

static void check_part(struct rule_context *ctx, struct part part)
{
    enum payload_fault fault = stored_fault(ctx->model, part.stored);
    if (fault != PAYLOAD_WHOLE && fault != PAYLOAD_BAD_FILE)
        report_payload_fault(ctx, part, fault);
    check_field(ctx, part);
    if (part.stored->storage != STORAGE_EXTERNAL || fault == PAYLOAD_BAD_RANGE)
        return;
    const struct data_file *file = &ctx->model->data_files.items[part.stored->data_file];
    if (file->state != DATA_FILE_OK)
        report_data_file(ctx, part, file);
    else if (fault == PAYLOAD_WHOLE)
        check_portability(ctx, part, file);
}

/* Once for each file. */
static void check_data_files(struct rule_context *ctx)
{
    const char *target = rule_text(ctx, "%s", SHOWN(str_from(ctx->policy->name)));
    bool is_refused = fault_severity(ctx, FAULT_EXTERNAL_DATA, MAIN_GRAPH) != SEVERITY_OFF;
    int64_t bytes =
        ctx->model->data_files.count
            ? size_add(model_weight_bytes(ctx->model), ctx->model->file_bytes - ctx->model->file_parts[PART_PAYLOADS])
            : 0;
    bool fits_one_file = bytes >= 0 && bytes < INT32_MAX;
    for (uint32_t i = 0; (is_refused || ctx->policy->runtime.external_data) && i < ctx->model->data_files.count; i++) {
        const char *location =
            rule_text(ctx, "%s", SHOWN(model_name(ctx->model, ctx->model->data_files.items[i].location)));
        struct finding *finding =
            report_model(ctx, RULE_EXTERNAL_PORTABILITY, "weights are stored in '%s', which %s %s", location, target,
                         is_refused ? "does not read" : "does not find by itself");
        finding->key = location;
        bool is_there = ctx->model->data_files.items[i].state == DATA_FILE_OK;
        finding->recipe = is_there && fits_one_file ? fault_info(FAULT_EXTERNAL_DATA)->recipe : RECIPE_NONE;
        finding->help = is_refused ? fault_info(FAULT_EXTERNAL_DATA)->help
                                   : rule_text(ctx, "%s", ctx->policy->runtime.external_data);
        if (is_refused && !fits_one_file)
            finding->help = "one file holds at most 2 GiB: narrow the weights, split the model, or use another runtime";
        if (is_refused)
            finding->severity = SEVERITY_ERROR;
        else
            finding_keep_as_note(finding);
    }
}

/* Each value has one index into the flattened tensor, or one for each dimension. */
static bool indices_fit(const struct stored *values, const struct stored *indices, struct shape dense)
{
    int64_t count = stored_elements(values);
    struct shape shape = indices->shape;
    bool is_listed = shape.rank == 1 || (shape.rank == 2 && shape.dims[1].size == dense.rank);
    return values->shape.rank == 1 && is_listed && shape.dims[0].size == count && count <= shape_elements(dense);
}

/* The specification asks for int64; ONNX Runtime itself writes narrower ones. */
static bool is_index_dtype(oxa_dtype dtype)
{
    const struct dtype_info *info = dtype_info(dtype);
    return info->kind == KIND_INTEGER && info->is_signed && !DTYPE_IS_PACKED(info);
}

static void check_sparse(struct rule_context *ctx, const struct weight *weight)
{
    const struct stored *values = &ctx->model->stored.items[weight->data];
    const struct stored *indices = &ctx->model->stored.items[weight->indices];
    struct stored dense = {.dtype = values->dtype, .shape = model_value(ctx->model, weight->value)->shape};
    enum payload_fault fault = stored_fault(ctx->model, &dense);
    check_part(ctx, (struct part){weight->value, indices, true});
    if (stored_fault(ctx->model, values) != PAYLOAD_WHOLE || stored_fault(ctx->model, indices) != PAYLOAD_WHOLE)
        return;
    if (fault == PAYLOAD_NEGATIVE_DIMENSION || fault == PAYLOAD_OVERFLOW)
        report_payload_fault(ctx, (struct part){weight->value, &dense, false}, fault);
    else if (!is_index_dtype(indices->dtype))
        report_value(ctx, RULE_PAYLOAD_MISMATCH, weight->value, "is sparse, and its indices are %s",
                     DTYPE_TEXT(indices->dtype))
            ->help = "store the indices as int64";
    else if (!indices_fit(values, indices, dense.shape))
        report_value(ctx, RULE_PAYLOAD_MISMATCH, weight->value,
                     "is sparse, and its %s indices do not place its %s values in its shape",
                     COUNT_TEXT(stored_elements(indices)), COUNT_TEXT(stored_elements(values)))
            ->help = EXPORT_AGAIN;
}

static void check_weights(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    bool some_overflow = false;
    for (uint32_t i = 0; i < model->weights.count; i++) {
        const struct weight *weight = &model->weights.items[i];
        check_part(ctx, (struct part){weight->value, &model->stored.items[weight->data], false});
        if (weight->indices != NO_INDEX)
            check_sparse(ctx, weight);
        some_overflow |= weight_bytes(model, weight) == SIZE_OVERFLOW;
    }
    if (!some_overflow && model_weight_bytes(model) == SIZE_OVERFLOW)
        report_model(ctx, RULE_SIZE_OVERFLOW, "the weights add up to more than 2^63-1 bytes")->help =
            FAULTS[PAYLOAD_OVERFLOW].help;
}

/* Where 0 may stand, it means "left to inference". */
static bool find_unknown_dtype(const struct type_table *table, type_id id, bool zero_may_stand, oxa_dtype *out_dtype)
{
    for (struct type type = type_get(table, id); type.kind != TYPE_NONE; type = type_get(table, type.element)) {
        *out_dtype = type.dtype;
        if (type_has_dtype(type) && !dtype_is_known(type.dtype) && (type.dtype != OXA_UNDEFINED || !zero_may_stand))
            return true;
    }
    return false;
}

static bool check_declared_dtypes(struct rule_context *ctx)
{
    const struct model *model = ctx->model;
    struct interner reported = {0};
    bool failed = false;
    for (uint32_t i = 0; !failed && i < model->declarations.count; i++) {
        const struct declaration *declaration = &model->declarations.items[i];
        const struct value *value = model_value(model, declaration->value);
        oxa_dtype dtype = OXA_UNDEFINED;
        if (!find_unknown_dtype(&model->types, declaration->type, !(value->roles & ROLE_INPUT), &dtype) ||
            (value->weight != NO_INDEX && value->type == declaration->type) ||
            !intern_is_new(&reported, BYTES_OF(declaration->value), &failed))
            continue;
        struct finding *finding =
            report_value(ctx, RULE_UNKNOWN_DTYPE, declaration->value, "has the unknown dtype id %" PRId32, dtype);
        finding_set_dtype(ctx, finding, dtype);
        finding->help = FAULTS[PAYLOAD_UNKNOWN_DTYPE].help;
    }
    interner_free(&reported);
    return !failed || error_no_memory(ctx->error);
}

bool check_storage(struct rule_context *ctx)
{
    if (ctx->model->file_bytes > INT32_MAX)
        report_model(ctx, RULE_PROTOBUF_LIMIT, "the file has %s bytes, and protobuf reads at most %s (2 GiB)",
                     COUNT_TEXT(ctx->model->file_bytes), COUNT_TEXT(INT32_MAX))
            ->help = "save the weights as external data";
    check_weights(ctx);
    check_data_files(ctx);
    return check_declared_dtypes(ctx);
}
