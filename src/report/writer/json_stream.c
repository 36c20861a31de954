#include "report/writer/json_stream.h"

#include <errno.h>

#include "base/printable.h"

/* jansson leaves DEL as it is, and what a CI runner takes for a command. Both occur only inside strings. */
static int write_piece(const char *bytes, size_t size, void *context)
{
    struct sink *sink = context;
    size_t done = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\x7f' || (bytes[i] == '[' && is_command_bracket((struct str){bytes, size}, i))) {
            sink_put(sink, (struct str){bytes + done, i - done});
            sink_printf(sink, "\\u%04x", (unsigned)bytes[i]);
            done = i + 1;
        }
    }
    sink_put(sink, (struct str){bytes + done, size - done});
    return 0;
}

static void write_value(struct json_stream *stream, json_t *value)
{
    if (!value || json_dump_callback(value, write_piece, stream->sink, JSON_ENCODE_ANY | JSON_ENSURE_ASCII) != 0)
        sink_fail(stream->sink, ENOMEM);
    json_decref(value);
}

static void begin_member(struct json_stream *stream, const char *key)
{
    if (stream->depth > 0)
        sink_text(stream->sink, stream->has_member ? ",\n" : "\n");
    sink_repeat(stream->sink, "  ", (size_t)stream->depth);
    if (key) {
        write_value(stream, json_string(key));
        sink_text(stream->sink, ": ");
    }
    stream->has_member = true;
}

void stream_open(struct json_stream *stream, const char *key, bool is_array)
{
    begin_member(stream, key);
    sink_char(stream->sink, is_array ? '[' : '{');
    stream->arrays = stream->arrays << 1 | is_array;
    stream->depth++;
    stream->has_member = false;
}

void stream_close(struct json_stream *stream)
{
    stream->depth--;
    if (stream->has_member) {
        sink_char(stream->sink, '\n');
        sink_repeat(stream->sink, "  ", (size_t)stream->depth);
    }
    sink_char(stream->sink, stream->arrays & 1 ? ']' : '}');
    sink_text(stream->sink, stream->depth ? "" : "\n");
    stream->arrays >>= 1;
    stream->has_member = true;
}

void stream_close_to(struct json_stream *stream, int depth)
{
    while (stream->depth > depth)
        stream_close(stream);
}

void stream_put(struct json_stream *stream, const char *key, json_t *value)
{
    begin_member(stream, key);
    write_value(stream, value);
}

void stream_set(struct json_stream *stream, json_t *row, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(row, key, value) != 0)
        sink_fail(stream->sink, ENOMEM);
}

json_t *json_take(struct sink *text)
{
    struct str contents = sink_contents(text);
    json_t *value = text->failure ? NULL : json_stringn(contents.data, contents.size);
    sink_free(text);
    return value;
}

json_t *json_of_name(struct str name)
{
    if (!name.data)
        return json_null();
    json_t *value = json_stringn(name.data, name.size);
    if (value)
        return value;
    struct sink text = {0};
    while (name.size) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(name, &code_point);
        if (size)
            sink_put(&text, (struct str){name.data, size});
        else
            sink_printf(&text, "\\x%02x", (unsigned char)name.data[0]);
        name = str_after(name, size ? size : 1);
    }
    return json_take(&text);
}

json_t *json_of_size(int64_t size)
{
    return size < 0 ? json_null() : json_integer(size);
}

json_t *json_of_shape(const struct interner *names, struct shape shape)
{
    if (shape.rank == RANK_UNKNOWN)
        return json_null();
    json_t *dims = json_array();
    for (int32_t axis = 0; axis < shape.rank; axis++) {
        struct dim dim = shape.dims[axis];
        if (json_array_append_new(dims, dim.size < 0 && dim.name ? json_of_name(names->keys.items[dim.name])
                                                                 : json_of_size(dim.size)) != 0) {
            json_decref(dims);
            return NULL;
        }
    }
    return dims;
}

json_t *json_of_roles(unsigned roles)
{
    json_t *names = json_array();
    for (int index = 0; index < ROLE_COUNT; index++) {
        if (roles & 1U << index && json_array_append_new(names, json_string(role_name(index))) != 0) {
            json_decref(names);
            return NULL;
        }
    }
    return names;
}
