/* The keys of a policy file are rows of tables: a name, a kind of value, and the field that the value goes to. */
#pragma once

#include <stddef.h>

#include "policy/policy.h"

/* One file or built-in target in a chain of `extends`. */
struct layer {
    const struct doc_node *root;     /* a map, or null for an empty file */
    const char *path;                /* NULL for a built-in target */
    unsigned traits;                 /* once applied: those of every key that it gives a value */
    const struct doc_node *fallback; /* once applied: the value of that key, if it has one */
};

/* What a key's reader works on. */
struct draft {
    struct policy *policy;
    struct layer *layer;
    struct table_draft *operators; /* while `operators` is read */
    oxa_error *error;
    void *object, *field;              /* the policy, waiver or kernel being filled, and the key's field in it */
    const struct doc_node *map, *name; /* the map that holds the value, and the value's key in it */
    oxa_dtype dtype;                   /* KEY_BY_DTYPE: what `name` spells; `field` is that dtype's element */
};

typedef bool key_reader(const struct draft *draft, const struct doc_node *value);

enum key_kind {
    KEY_CUSTOM,   /* `read` takes the value; without `read`, the table's caller does */
    KEY_COMMENT,  /* any text, which is not kept */
    KEY_LINE,     /* const char *: made printable, and joined into one line */
    KEY_BOOL,     /* bool */
    KEY_COUNT,    /* int64_t: a whole number from `lowest` up */
    KEY_BYTES,    /* int64_t: a size */
    KEY_SECTION,  /* a map of `keys`, which `read` may then check as a whole */
    KEY_BY_NAME,  /* a map whose keys the user chooses: `read` takes each value, or its null */
    KEY_BY_DTYPE, /* a map from dtypes into an array: `read` takes each value, and a null zeroes its element */
};

enum key_trait {
    KEY_ADDS = 1 << 0,            /* to what is inherited, so that leaving it blank changes nothing */
    KEY_READS_NULL = 1 << 1,      /* without this, null makes a count or size NO_LIMIT, and zeroes any other field */
    KEY_MAY_REPEAT = 1 << 2,      /* KEY_BY_DTYPE: a dtype may stand twice, in two spellings */
    KEY_NOT_RESCUED = 1 << 3,     /* an inherited `fallback` does not apply to what this key refuses */
    KEY_NAMES_POLICY = 1 << 4,    /* the next two then have no effect */
    KEY_REPLACES_TARGET = 1 << 5, /* reports name the file that sets it, in place of the built-in target */
    KEY_AMENDS_TARGET = 1 << 6,   /* findings say "TARGET with FILE" */
};

/* A table ends with a row that has no name. */
struct key {
    const char *name;
    enum key_kind kind;
    unsigned traits;
    size_t offset, size; /* of the field; for a growing array, of its `count` */
    size_t from_file;    /* if not 0, the offset of a bool: whether a file set the value, or a built-in target */
    int64_t lowest;
    key_reader *read;
    const struct key *keys;
    const char *if_missing; /* keys_read: the error if the key is left out; NULL if it may be */
};

#define KEY_FIELD(type, member) .offset = offsetof(type, member), .size = sizeof(__typeof__(((type *)0)->member))
#define POLICY_FIELD(member) KEY_FIELD(struct policy, member)

/* Whether `map` is a map, with no key that the table lacks. */
bool keys_check(const struct key *keys, const struct doc_node *map, oxa_error *error);

/* Puts a layer's values over the inherited ones, in the table's order. A null map is a null for each key. */
bool keys_merge(struct draft draft, const struct key *keys, const struct doc_node *map);

/* Fills an object that inherits nothing, such as a waiver, in the file's order. Null has no special meaning. */
bool keys_read(struct draft draft, const struct key *keys, const struct doc_node *map, void *object);

/* The same for one entry of the map. */
bool keys_read_entry(struct draft draft, const struct key *keys, const struct doc_node *map, uint32_t index);

/* What KEY_BY_NAME does. */
bool keys_read_by_name(struct draft draft, const struct doc_node *map, key_reader *read);
