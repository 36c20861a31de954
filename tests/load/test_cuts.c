/* Damaged files: each is refused with a reason, or read for what it holds. */
#include "load/load.h"
#include "load/payload.h"
#include "support/test.h"

/* The top-level fields of one model. A file that ends between two of them is a valid message. */
static const char *const FIELDS[] = {
    "ir_version: 10",
    "producer_name: 'someone'",
    "graph { name: 'g' doc_string: 'words' input 'x: sequence<float32[n,3]>' output 'y: float32[?]'"
    "  initializer 'a: float32[50]' { zeros: 200 } initializer 'b: int64[3]' { int64_data: [1, -1, 300] }"
    "  initializer 's: string[2]' { string_data: ['ab', 'c'] } initializer 'd: float64[1]' { double_data: 1 }"
    "  node 'y = If(x)' { attribute 'then_branch' { g { node 'c = Constant()' { attribute 'value_ints = [5]' } } } } }",
    "opset_import '21'",
    "functions { name: 'F' node 'k = Constant()' { attribute 'value_float = 1.5' } }",
    "metadata_props { key: 'k' value: 'v' }",
};
enum {
    FIRST_WHOLE = 3,
    GRAPH_WEIGHT_BYTES = 200 + 24 + 3 + 8 + 8
};

/* In a block of its own size, so that a sanitizer sees a read past the cut. */
static struct model *load_prefix(struct str bytes, size_t size, oxa_error *error)
{
    return model_load_memory(JOIN({bytes.data, size}).data, size, NULL, error);
}

static void require_refusal(struct str bytes, size_t size, const char *cause)
{
    oxa_error error;
    REQUIRE(!load_prefix(bytes, size, &error), "the first %zu bytes were read", size);
    REQUIRE(error.status == OXA_INVALID_MODEL && strstr(error.message, cause), "%zu bytes: %s", size, error.message);
}

TEST(every_cut_is_refused_or_read_correctly)
{
    struct str bytes = STR("");
    require_refusal(bytes, 0, "empty");
    for (size_t field = 0; field < COUNT_OF(FIELDS); field++) {
        size_t start = bytes.size;
        bytes = JOIN(bytes, encode_message("ModelProto", "%s", FIELDS[field]));
        for (size_t size = start + 1; size < bytes.size; size++)
            require_refusal(bytes, size, field > 0 ? "truncated" : "");
        if (field < FIRST_WHOLE)
            require_refusal(bytes, bytes.size, "");
        else
            ck_assert_int_eq(model_weight_bytes(load_encoded(bytes)),
                             GRAPH_WEIGHT_BYTES + (field > FIRST_WHOLE ? 4 : 0));
    }
}

static const char *const EXPORTED[] = {"models/unet-dynamo.onnx", "models/resnet-qdq-int8.onnx",
                                       "models/sklearn-forest.onnx", "cases/ok-nested-weights/model.onnx"};

TEST_ROWS(a_cut_of_an_exported_model_is_refused_unless_the_main_graph_is_whole, COUNT_OF(EXPORTED))
{
    struct str bytes = scratch_read(testdata_path(EXPORTED[row]));
    const struct model *whole = load_encoded(bytes);
    for (size_t size = 0; size < bytes.size; size++) {
        oxa_error error;
        struct model *model = model_load_memory(bytes.data, size, NULL, &error);
        if (!model) {
            REQUIRE(error.status == OXA_INVALID_MODEL, "%zu bytes: %s", size, error.message);
            continue;
        }
        const struct function *function = &model->functions.items[MAIN_FUNCTION];
        REQUIRE(function->opsets.count > 0 &&
                    function->nodes.count == whole->functions.items[MAIN_FUNCTION].nodes.count &&
                    function->values.count == whole->functions.items[MAIN_FUNCTION].values.count,
                "%zu bytes were read in part", size);
        model_free(model);
    }
}

static void read_whole_payloads(const struct model *model)
{
    for (uint32_t index = 0; index < model->stored.count; index++) {
        const struct stored *stored = &model->stored.items[index];
        oxa_error error;
        if (stored->dtype != OXA_STRING && stored_fault(model, stored) == PAYLOAD_WHOLE)
            REQUIRE(payload_read_whole(model, stored, scratch_bytes((size_t)stored_bytes(stored)), &error) ||
                        error.status == OXA_INVALID_MODEL,
                    "%s", error.message);
    }
}

TEST(a_model_with_changed_bytes_is_refused_or_can_be_read_to_the_end)
{
    struct random random = {9};
    struct str bytes = encode_message("ModelProto", "%s %s %s %s", FIELDS[0], FIELDS[2], FIELDS[3], FIELDS[4]);
    int loaded = 0;
    for (int trial = 0; trial < 20000; trial++) {
        char *changed = (char *)JOIN(bytes).data;
        for (int change = trial % 3; change >= 0; change--)
            random_fill(&random, changed + random_below(&random, bytes.size), 1);
        oxa_error error;
        struct model *model = model_load_memory(changed, bytes.size, NULL, &error);
        REQUIRE(model || error.status == OXA_INVALID_MODEL || error.status == OXA_LIMIT_EXCEEDED, "%s", error.message);
        if (model) {
            loaded++;
            read_whole_payloads(model);
            model_free(model);
        }
    }
    ck_assert_int_gt(loaded, 1000);
}
