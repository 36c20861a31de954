/* A YAML file as a tree that keeps the line and column of each value, and typed reads that put them in errors. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/sink.h"
#include "dtype/dtype.h"
#include "findings/catalogue.h"

enum {
    DOCUMENT_MAX_BYTES = 4 << 20,
    DOCUMENT_MAX_DEPTH = 32,
    DOCUMENT_MAX_NODES = 1000000, /* with every alias expanded */
    DOCUMENT_MAX_TEXT = 32 << 20  /* bytes of all scalars, likewise */
};

enum doc_kind {
    DOC_NULL, /* `null`, `~`, or nothing */
    DOC_SCALAR,
    DOC_LIST,
    DOC_MAP
};

/* Aliases and `<<` are already resolved. A map's keys are scalars, and no two have the same text. */
struct doc_node {
    enum doc_kind kind;
    uint32_t count;               /* of a list's items or a map's entries; else 0 */
    const struct doc_node *items; /* a list's items, a map's values */
    const struct doc_node *keys;  /* a map's keys, parallel to `items` */
    struct str text;              /* a scalar's: valid UTF-8 with no NUL in it, and NUL-terminated; else "" */
    const char *where;            /* for messages: "dtypes.supported"; "" at the root. A key has its map's. */
    const char *file;
    int line, column; /* from 1 */
    bool blank;       /* a DOC_NULL where nothing was written */
};

/* The one document of `yaml` (see text_decode), in `arena`. An empty file gives a DOC_NULL. NULL on failure. */
const struct doc_node *document_parse(struct arena *arena, struct str yaml, const char *file, oxa_error *error);

/* Sets "FILE:LINE:COLUMN: message". Pass text of the document through SHOWN(). */
void doc_format_error(const struct doc_node *node, oxa_error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds the same as a line. */
void doc_warn(const struct doc_node *node, struct sink *warnings, const char *format, ...) PRINTF_LIKE(3, 4);

/* False, for `return doc_error(node, error, ...)`. */
#define doc_error(...) (doc_format_error(__VA_ARGS__), false)

/* False: puts "FILE:LINE:COLUMN: WHERE: " before an error about the node's text, such as dtype_parse's. */
bool doc_adopt_error(const struct doc_node *node, oxa_error *error);

/* False: "unknown WHAT 'text' in WHERE; did you mean 'NEAREST'?". `nearest` may be NULL. */
bool doc_unknown(const struct doc_node *node, const char *what, const char *nearest, oxa_error *error);

/* The same with the nearest of `words`, or else a list of them all. An entry may be NULL. */
bool doc_unknown_word(const struct doc_node *node, const char *what, const char *const *words, size_t word_count,
                      oxa_error *error);

/* The value of a map's key; NULL if there is none, or if `map` is NULL or no map. Linear in the map's size. */
const struct doc_node *doc_find(const struct doc_node *map, const char *key);

/* Each of the following is false, with an error at the node, unless the node is what it asks for. */

bool doc_expect(const struct doc_node *node, enum doc_kind kind, oxa_error *error);

/* Anything but a key with nothing after it, which is more often an accident than a wish for `null`. */
bool doc_refuse_blank(const struct doc_node *node, oxa_error *error);

/* A map whose keys are all among `keys`. */
bool doc_check_keys(const struct doc_node *map, const char *const *keys, size_t key_count, oxa_error *error);

/* A scalar that is not empty. */
bool doc_read_text(const struct doc_node *node, struct str *out_text, oxa_error *error);

/* One of `words`, which are each a `what`, such as "severity". An entry may be NULL. */
bool doc_read_word(const struct doc_node *node, const char *what, const char *const *words, size_t word_count,
                   size_t *out_index, oxa_error *error);

/* A list of such words, none of them twice, as a set: bit 1 << index for each. */
bool doc_read_words(const struct doc_node *list, const char *what, const char *const *words, size_t word_count,
                    unsigned *out_set, oxa_error *error);

bool doc_read_rule(const struct doc_node *node, enum rule_id *out_rule, oxa_error *error);
bool doc_read_bool(const struct doc_node *node, bool *out_value, oxa_error *error);

/* A whole number from `lowest` to `highest`, neither of which is negative. */
bool doc_read_count(const struct doc_node *node, int64_t lowest, int64_t highest, int64_t *out_count, oxa_error *error);

/* As bytes_parse reads them. */
bool doc_read_bytes(const struct doc_node *node, int64_t *out_bytes, oxa_error *error);

/* YYYY-MM-DD, as the number YYYYMMDD. */
bool doc_read_date(const struct doc_node *node, int32_t *out_date, oxa_error *error);

bool doc_read_dtype(const struct doc_node *node, oxa_dtype *out_dtype, oxa_error *error);

/* A dtype that is not in `seen`, to which it is added. */
bool doc_read_new_dtype(const struct doc_node *node, dtype_set *seen, oxa_dtype *out_dtype, oxa_error *error);

/* A list of dtypes, none of them twice. */
bool doc_read_dtypes(const struct doc_node *list, dtype_set *out_set, oxa_error *error);
