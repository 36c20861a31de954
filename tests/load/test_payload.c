#include <fcntl.h>
#include <unistd.h>

#include "load/load.h"
#include "load/payload.h"
#include "load/source.h"
#include "support/test.h"

static struct str read_weight(const struct model *model, const char *name)
{
    const struct stored *stored = stored_named(model, name);
    size_t size = (size_t)stored_bytes(stored);
    char *bytes = scratch_bytes(size);
    oxa_error error;
    REQUIRE(payload_read_whole(model, stored, bytes, &error), "%s", error.message);
    return (struct str){bytes, size};
}

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *tensor, *raw;
    size_t size;
} STORED[] = {
    {"'w: uint8[3]' { raw_data: 'abc' }", BYTES("abc")},
    {"'w: uint8[2]' { raw_data: 'first' raw_data: 'ok' }", BYTES("ok")},
    {"'w: float32[0]'", BYTES("")},
    {"'w: float32[3]' { float_data: 1 doc_string: 'gap' float_data: [] float_data: [2, -2] }",
     BYTES("\0\0\x80\x3f\0\0\0\x40\0\0\0\xc0")},
    {"'w: complex64[1]' { float_data: [1, 2] }", BYTES("\0\0\x80\x3f\0\0\0\x40")},
    {"'w: float64[1]' { double_data: 1 }", BYTES("\0\0\0\0\0\0\xf0\x3f")},
    {"'w: int8[3]' { int32_data: [-1, 127] int32_data: -128 }", BYTES("\xff\x7f\x80")},
    {"'w: bool[2]' { int32_data: [0, 1] }", BYTES("\0\x01")},
    {"'w: float16[2]' { int32_data: [0x3c00, 0xfbff] }", BYTES("\0\x3c\xff\xfb")},
    {"'w: int32[1]' { int32_data: [-2] }", BYTES("\xfe\xff\xff\xff")},
    {"'w: int4[3]' { int32_data: [0xf1, 0x07] }", BYTES("\xf1\x07")},
    {"'w: uint2[5]' { int32_data: [0xe4, 0x03] }", BYTES("\xe4\x03")},
    {"'w: float6e2m3[4]' { int32_data: [0x01, 0x3f, 0x08, 0x1f] }", BYTES("\xc1\x8f\x7c")},
    {"'w: float6e3m2[3]' { int32_data: [0x01, 0xff] int32_data: 0x38 }", BYTES("\xc1\x8f\x03")},
    {"'w: uint32[1]' { uint64_data: [0xfffffffe] }", BYTES("\xfe\xff\xff\xff")},
    {"'w: uint64[1]' { uint64_data: 0x8000000000000001 }", BYTES("\x01\0\0\0\0\0\0\x80")},
    {"'w: int64[1]' { wire: '\\x38\\x81\\x80\\x00' }", BYTES("\x01\0\0\0\0\0\0\0")},
};

TEST_ROWS(a_payload_reads_as_raw_data_however_it_is_stored, COUNT_OF(STORED))
{
    struct str bytes = read_weight(load_graph(21, "initializer %s", STORED[row].tensor), "w");
    ck_assert_str_eq(quoted_bytes(bytes.data, bytes.size), quoted_bytes(STORED[row].raw, STORED[row].size));
}

TEST(the_numbers_of_a_constant_are_a_payload_too)
{
    const struct model *model = load_graph(21, "node 'a = Constant()' { attribute 'value_int = -1' }"
                                               "node 'b = Constant()' { attribute 'value_floats = [1.0, 2]' }"
                                               "node 'c = Constant()' { attribute { name: 'value_float' type: FLOAT } }"
                                               "node 'd = Constant()' { attribute 'value_int = 1' { i: 2 } }");
    ck_assert(str_equal(read_weight(model, "a"), STR("\xff\xff\xff\xff\xff\xff\xff\xff")));
    ck_assert(str_equal(read_weight(model, "b"), STR("\0\0\x80\x3f\0\0\0\x40")));
    ck_assert(str_equal(read_weight(model, "c"), STR("\0\0\0\0")));
    ck_assert(str_equal(read_weight(model, "d"), STR("\x02\0\0\0\0\0\0\0")));
}

enum {
    NUMBERS = 60000
};

/* Runs of random length, packed or not, with other fields between some. */
static struct str scatter(struct random *random, const int64_t *numbers, bool as_doubles)
{
    struct sink fields = {0};
    struct sink run = {0};
    uint32_t field = as_doubles ? 10 : 7;
    for (size_t at = 0; at < NUMBERS;) {
        bool packed = random_below(random, 2);
        for (uint64_t left = 1 + random_below(random, packed ? 12000 : 40); left > 0 && at < NUMBERS; left--, at++) {
            sink_put(&run, packed ? STR("") : piece_tag(field, as_doubles ? PIECE_FIXED64 : PIECE_VARINT));
            sink_put(&run, as_doubles ? BYTES_OF(numbers[at]) : piece_varint((uint64_t)numbers[at]));
        }
        sink_put(&fields, packed ? piece_bytes(field, sink_contents(&run)) : sink_contents(&run));
        sink_put(&fields, random_below(random, 2) ? piece_bytes(12, STR("gap")) : STR(""));
        sink_clear(&run);
    }
    struct str bytes = JOIN(sink_contents(&fields));
    sink_free(&fields);
    sink_free(&run);
    return bytes;
}

TEST_ROWS(any_ascending_ranges_of_scattered_numbers_read_back, 8)
{
    struct random random = {(uint64_t)row};
    int64_t *numbers = scratch_bytes(NUMBERS * sizeof *numbers);
    for (size_t at = 0; at < NUMBERS; at++)
        numbers[at] = random_magnitude(&random) * (at % 5 ? 1 : -1);
    struct str tensor = encode_message("TensorProto", "name: 'w' dims: %d data_type: %d", NUMBERS, row & 1 ? 11 : 7);
    tensor = JOIN(tensor, scatter(&random, numbers, row & 1));
    struct str bytes = JOIN(encode_graph(21, "name: 'g'"), piece_bytes(7, piece_bytes(5, tensor)));
    const struct model *model = row & 2 ? load_path(scratch_file("model.onnx", bytes)) : load_encoded(bytes);
    ck_assert(str_equal(read_weight(model, "w"), (struct str){(char *)numbers, NUMBERS * sizeof *numbers}));

    oxa_error error;
    int64_t buffer[1000];
    struct payload *payload = payload_open(model, stored_named(model, "w"), &error);
    for (size_t at = 0; at + COUNT_OF(buffer) <= NUMBERS; at += random_below(&random, 3) * 700) {
        size_t count = random_below(&random, COUNT_OF(buffer));
        REQUIRE(payload_read(payload, (int64_t)at * 8, buffer, count * 8, &error), "%s", error.message);
        REQUIRE(memcmp(buffer, numbers + at, count * 8) == 0, "%zu numbers from %zu differ", count, at);
        at += count;
    }
    payload_close(payload);
}

#define EXTERNAL(key, value) " external_data { key: '" key "' value: '" value "' }"
#define IN_DATA_FILE "data_location: EXTERNAL" EXTERNAL("location", "sub/data")

TEST(external_ranges_may_be_shared_and_need_no_offset_or_length)
{
    scratch_file("sub/data", STR("0123456789"));
    const struct model *model = load_graph(21, "initializer 'a: int8[4]' { " IN_DATA_FILE " }"
                                               "initializer 'b: int8[4]' { " IN_DATA_FILE EXTERNAL("offset", "3") " }");
    ASSERT_STR(read_weight(model, "a"), "0123");
    ASSERT_STR(read_weight(model, "b"), "3456");
    ck_assert(model->data_files.count == 1 && payload_is_seekable(stored_named(model, "b")));
}

TEST(a_model_from_memory_without_a_folder_finds_no_external_data)
{
    scratch_file("sub/data", STR("0123"));
    ck_assert_int_eq(chdir(scratch_folder()), 0);
    struct str bytes = encode_graph(21, "initializer 'a: int8[4]' { " IN_DATA_FILE " }");
    struct model *model = model_load_memory(bytes.data, bytes.size, NULL, &(oxa_error){0});
    ck_assert_int_eq(model->data_files.items[0].state, DATA_FILE_NO_FOLDER);
    model_free(model);
}

TEST(a_faulty_or_string_payload_does_not_open)
{
    const struct model *model = load_graph(21, "initializer 'short: float32[8]' { zeros: 16 }"
                                               "initializer 'words: string[1]' { string_data: 'a' }");
    oxa_error error;
    ck_assert_ptr_null(payload_open(model, stored_named(model, "words"), &error));
    ck_assert_ptr_null(payload_open(model, stored_named(model, "short"), &error));
    ASSERT_CONTAINS(error.message, "needs 32");
}

TEST_ROWS(a_file_that_shrinks_after_loading_fails_the_read, 2)
{
    const char *data = scratch_file("sub/data", (struct str){scratch_bytes(400000), 400000});
    const char *path = scratch_file(
        "model.onnx", encode_graph(21, "initializer 'w: int8[400000]' { %s }", row ? IN_DATA_FILE : "zeros: 400000"));
    const struct model *model = load_path(path);
    ck_assert_int_eq(truncate(row ? data : path, 200000), 0);
    oxa_error error;
    ck_assert(!payload_read_whole(model, stored_named(model, "w"), scratch_bytes(400000), &error));
    ck_assert_int_eq(error.status, OXA_IO_ERROR);
}

TEST_ROWS(a_descriptor_is_closed_whether_or_not_the_model_loads, 2)
{
    int descriptor = open(scratch_file("model.onnx", row ? STR("junk") : encode_graph(21, "input 'x'")), O_RDONLY);
    struct model *model = model_load_descriptor(descriptor, ".", &(oxa_error){0});
    ck_assert_int_eq(model == NULL, row);
    model_free(model);
    ck_assert_int_eq(fcntl(descriptor, F_GETFD), -1);
}

enum {
    LONG_RUN = 30000
};

/* A model whose weight 'w' is one packed run of numbers of every length, longer than the reader's window. */
static struct str encode_long_run(oxa_dtype dtype, uint8_t *out_raw)
{
    struct random random = {(uint64_t)dtype};
    size_t width = (size_t)dtype_info(dtype)->bits / 8;
    int unused_bits = 64 - dtype_info(dtype)->bits;
    struct str *numbers = scratch_bytes(LONG_RUN * sizeof *numbers);
    for (size_t i = 0; i < LONG_RUN; i++) {
        uint64_t top = random_next(&random) >> random_below(&random, 4) * 5 >> unused_bits << unused_bits;
        uint64_t number = dtype_info(dtype)->is_signed ? (uint64_t)((int64_t)top >> unused_bits) : top >> unused_bits;
        numbers[i] = piece_varint(number);
        for (size_t byte = 0; byte < width; byte++)
            out_raw[i * width + byte] = (uint8_t)(number >> 8 * byte);
    }
    const uint32_t fields[FIELD_COUNT] = {[FIELD_INT32_DATA] = 5, [FIELD_INT64_DATA] = 7, [FIELD_UINT64_DATA] = 11};
    struct str run = piece_bytes(fields[dtype_info(dtype)->field], pieces_join(numbers, LONG_RUN));
    return encode_graph(21, "initializer 'w: %s[%d]' { wire: %s }", dtype_info(dtype)->name, LONG_RUN,
                        quoted_bytes(run.data, run.size));
}

static const oxa_dtype VARINT_DTYPES[] = {OXA_UINT8, OXA_INT8, OXA_UINT16, OXA_INT16, OXA_UINT32, OXA_INT32, OXA_INT64};

TEST_ROWS(a_long_run_of_varints_reads_back_in_any_order, COUNT_OF(VARINT_DTYPES))
{
    uint8_t *raw = scratch_bytes(LONG_RUN * sizeof(int64_t));
    const struct model *model = load_path(scratch_file("model.onnx", encode_long_run(VARINT_DTYPES[row], raw)));
    struct str whole = read_weight(model, "w");
    ck_assert(str_equal(whole, (struct str){(const char *)raw, whole.size}));

    oxa_error error;
    uint8_t part[64];
    struct payload *payload = payload_open(model, stored_named(model, "w"), &error);
    for (int64_t offset = 20000; offset >= 0; offset -= 10000) {
        ck_assert(payload_read(payload, offset, part, sizeof part, &error));
        ck_assert_mem_eq(part, raw + offset, sizeof part);
    }
    ck_assert(!payload_read(payload, (int64_t)whole.size - 8, part, sizeof part, &error));
    ck_assert_int_eq(error.status, OXA_INVALID_ARGUMENT);
    payload_close(payload);
}

TEST_ROWS(varints_that_are_overwritten_after_loading_fail_the_read, 2)
{
    uint8_t *raw = scratch_bytes(LONG_RUN);
    const char *path = scratch_file("model.onnx", encode_long_run(OXA_UINT8, raw));
    const struct model *model = load_path(path);
    /* Numbers that never end, or that are longer and so too few. */
    char other[400];
    for (size_t i = 0; i < sizeof other; i++)
        other[i] = row && i % 5 == 4 ? '\x01' : '\x80';
    int descriptor = open(path, O_WRONLY);
    ck_assert_int_eq(pwrite(descriptor, other, sizeof other, 10000), sizeof other);
    close(descriptor);
    oxa_error error;
    ck_assert(!payload_read_whole(model, stored_named(model, "w"), raw, &error));
    ASSERT_CONTAINS(error.message, "changed while it was read");
}

TEST(a_number_longer_than_ten_bytes_is_found_anywhere_in_a_run)
{
    for (size_t start = 0; start < 190; start++) {
        char run[200] = {0};
        memset(run + start, 0x80, 10);
        struct str field = piece_bytes(7, (struct str){run, sizeof run});
        struct str bytes =
            encode_graph(21, "initializer 'w: int64[190]' { wire: %s }", quoted_bytes(field.data, field.size));
        oxa_error error;
        REQUIRE(!model_load_memory(bytes.data, bytes.size, NULL, &error), "taken at %zu", start);
        REQUIRE(strstr(error.message, "longer than 10 bytes"), "%s", error.message);
    }
}

TEST(a_data_file_that_is_removed_after_loading_fails_the_read)
{
    const char *data = scratch_file("sub/data", STR("abcd"));
    const struct model *model = load_graph(21, "initializer 'w: int8[4]' { %s }", IN_DATA_FILE);
    ck_assert_int_eq(unlink(data), 0);
    oxa_error error;
    ck_assert_ptr_null(payload_open(model, stored_named(model, "w"), &error));
    ASSERT_CONTAINS(error.message, "no such file");
}

TEST(external_data_needs_a_folder_that_exists)
{
    struct str bytes = encode_graph(21, "initializer 'w: int8[4]' { %s }", IN_DATA_FILE);
    oxa_error error;
    ck_assert_ptr_null(model_load_memory(bytes.data, bytes.size, scratch_printf("%s/gone", scratch_folder()), &error));
    ASSERT_CONTAINS(error.message, "cannot look for external data");
}

TEST(a_descriptor_must_be_a_regular_file_that_can_be_read)
{
    oxa_error error;
    ck_assert_ptr_null(model_load_descriptor(open(scratch_folder(), O_RDONLY), ".", &error));
    ASSERT_CONTAINS(error.message, "not a regular file");
    const char *path = scratch_file("model.onnx", encode_graph(21, "input 'x'"));
    ck_assert_ptr_null(model_load_descriptor(open(path, O_WRONLY), ".", &error));
    ASSERT_CONTAINS(error.message, "cannot read");
}

TEST_ROWS(a_source_notices_that_its_file_has_another_size, 2)
{
    const char *path = scratch_file("model.onnx", encode_graph(21, "input 'x'"));
    const struct model *model = load_path(path);
    oxa_error error;
    ck_assert(source_is_unchanged(model->source, &error));
    ck_assert_int_eq(truncate(path, model->file_bytes + (row ? 1 : -1)), 0);
    ck_assert(!source_is_unchanged(model->source, &error));
    ASSERT_CONTAINS(error.message, row ? "changed" : "shrank");
}
