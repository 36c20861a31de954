/* One JSON document written a row at a time, so that memory does not grow with it. jansson encodes every value.
 * A failure, including a NULL value from an allocation, goes to the sink. `key` is NULL inside an array. */
#pragma once

#include <jansson.h>

#include "base/sink.h"
#include "model/model.h"

/* Start as {.sink = sink}. */
struct json_stream {
    struct sink *sink;
    int depth;
    bool has_member;
    uint64_t arrays; /* a bit for each open level */
};

void stream_open(struct json_stream *stream, const char *key, bool is_array);
#define stream_open_object(stream, key) stream_open(stream, key, false)
#define stream_open_array(stream, key) stream_open(stream, key, true)
void stream_close(struct json_stream *stream);
void stream_close_to(struct json_stream *stream, int depth); /* until at most so many levels are open */

/* Writes `value` on a line of its own, and releases it. */
void stream_put(struct json_stream *stream, const char *key, json_t *value);

/* Sets a member of a row, and takes over `value`. `row` may be NULL. */
void stream_set(struct json_stream *stream, json_t *row, const char *key, json_t *value);

/* Raw bytes as a string, with invalid UTF-8 as \xNN; null if absent. */
json_t *json_of_name(struct str name);
#define json_of_text(text) json_of_name(str_from(text))

/* A count, or null for a mark of checked.h. */
json_t *json_of_size(int64_t size);
#define stream_put_size(stream, key, size) stream_put(stream, key, json_of_size(size))

/* Valid UTF-8 that was built in a memory sink, which is freed. */
json_t *json_take(struct sink *text);

/* Numbers, names, and null for an unknown dimension; null for an unknown rank. */
json_t *json_of_shape(const struct interner *names, struct shape shape);

/* An array of the names of enum role bits. */
json_t *json_of_roles(unsigned roles);
