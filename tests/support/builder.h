/* Models from protobuf's text format, by way of printf. Results last to the end of the test.
 *
 *     const struct model *model = load_graph(21, "input 'x: float32[batch,3]'  output 'y'"
 *                                                "initializer 'w: int64[2]' { int64_data: [3, -1] }"
 *                                                "node 'c = Cast(x)' { attribute 'to = 10' }"
 *                                                "node 'y = Reshape(c, w)'");
 *
 * Fields are written in the order given. Strings take either quote, and \xNN. `wire: '...'` inserts bytes as they are,
 * and `zeros: N` is raw_data of N zero bytes. A message may start with, or be just, a quoted shorthand:
 *
 *     a type          'float32[batch,3,?]'  'float32[]' (a scalar)  'float32' (unknown rank)  '99[4]'  '?'  'opaque'
 *                     'sequence<T>'  'optional<T>'  'map<int64,T>'  'sparse<float32[4]>'
 *     a declaration   'x: TYPE'  'x'
 *     a tensor        'w: float32[2,3]'  'float32[2,3]'
 *     a node          'y, z = Split(x)'  'y = com.example.Op(a, , c)'
 *     an attribute    'to = 1'  'alpha = 0.5'  'mode = nearest'  'axes = [0, 1]'  'value' { t 'int64[]' { ... } }
 *     an opset        'com.example 1'  '21'
 *
 * An attribute with no `type` gets that of its value. */
#pragma once

#include "model/model.h"

/* The bytes of a message, such as "ModelProto" or "TensorProto". */
struct str encode_message(const char *message, const char *format, ...) PRINTF_LIKE(2, 3);

/* The bytes of a model of IR 10 with this default opset, from the text of its graph. */
struct str encode_graph(int opset, const char *format, ...) PRINTF_LIKE(2, 3);

/* These fail the test unless the model loads. External data is looked up in scratch_folder. */
struct model *load_encoded(struct str bytes);
struct model *load_path(const char *path);
#define load_testdata(name) load_path(testdata_path(name))
#define load_model(...) load_encoded(encode_message("ModelProto", __VA_ARGS__))
#define load_graph(...) load_encoded(encode_graph(__VA_ARGS__))

/* The first row of that name; fails the test if there is none. */
uint32_t value_named(const struct model *model, const char *name);
const struct node *node_named(const struct model *model, const char *name);
const struct stored *stored_named(const struct model *model, const char *name);
