#include "policy/builtin.h"

#include "base/glob.h"
#include "base/printable.h"
#include "base/spelling.h"
#include "policy/builtin_data.h"

enum {
    LONGEST_PATTERN = 128
};

/* Valid to the end of the enclosing block. A text too long to be a name stays as it is. */
#define LOWER_CASE(text) lower_case(text, (char[LONGEST_PATTERN]){0})
static struct str lower_case(struct str text, char *space)
{
    if (text.size > LONGEST_PATTERN)
        return text;
    for (size_t i = 0; i < text.size; i++)
        space[i] = ascii_lower(text.data[i]);
    return (struct str){space, text.size};
}

static const char *name_at(uint32_t index)
{
    return BUILTIN_TEXTS + BUILTIN_ROWS[index].name;
}

static struct str family_at(uint32_t index)
{
    return (struct str){name_at(index), BUILTIN_ROWS[index].family_size};
}

uint32_t builtin_count(void)
{
    return BUILTIN_COUNT;
}

struct builtin builtin_at(uint32_t index)
{
    const struct builtin_row *row = &BUILTIN_ROWS[index];
    return (struct builtin){
        .name = name_at(index),
        .family = row->family_size,
        .description = BUILTIN_TEXTS + row->description,
        .version = BUILTIN_TEXTS + row->version,
        .evidence = BUILTIN_TEXTS + row->evidence,
        .head = str_from(BUILTIN_FILES + row->head),
        .pieces = row->pieces,
        .operators = {BUILTIN_ENTRIES + row->entries.first, row->entries.count, BUILTIN_KERNELS, BUILTIN_CONDITIONS,
                      BUILTIN_TYPES, BUILTIN_LITERALS, BUILTIN_TEXTS},
    };
}

void builtin_write(struct sink *sink, const struct builtin *target)
{
    FOR_RANGE (i, target->pieces)
        sink_text(sink, BUILTIN_FILES + BUILTIN_PIECE_OFFSETS[BUILTIN_PIECES[i]]);
}

uint32_t builtin_index(struct str name, bool newest_will_do)
{
    name = LOWER_CASE(name);
    for (uint32_t index = BUILTIN_COUNT; index-- > 0;)
        if (str_is(name, name_at(index)) || (newest_will_do && str_equal(name, family_at(index))))
            return index;
    return NO_INDEX;
}

uint32_t builtin_with_schemas(const char *source)
{
    for (uint32_t index = 0; index < BUILTIN_COUNT; index++)
        if (strcmp(source, BUILTIN_TEXTS + BUILTIN_ROWS[index].schemas) == 0)
            return index;
    return NO_INDEX;
}

bool builtin_lists_operator(struct str name)
{
    for (uint32_t index = 0; index < BUILTIN_COUNT; index++)
        FOR_RANGE (i, BUILTIN_ROWS[index].entries)
            if (str_is(name, BUILTIN_TEXTS + BUILTIN_ENTRIES[i].name))
                return true;
    return false;
}

uint32_t builtin_successor(uint32_t index)
{
    return index + 1 < BUILTIN_COUNT && str_equal(family_at(index), family_at(index + 1)) ? index + 1 : NO_INDEX;
}

static struct str without_version(struct str name)
{
    size_t size = name.size;
    while (size > 0 && (name.data[size - 1] == '.' || (name.data[size - 1] >= '0' && name.data[size - 1] <= '9')))
        size--;
    return size > 1 && name.data[size - 1] == '-' ? (struct str){name.data, size - 1} : name;
}

/* The targets whose names go on from `stem` with a hyphen. */
static void write_relatives(struct sink *sink, struct str stem)
{
    for (uint32_t index = 0; index < BUILTIN_COUNT; index++) {
        struct str name = str_from(name_at(index));
        if (name.size > stem.size && name.data[stem.size] == '-' && str_equal(stem, (struct str){name.data, stem.size}))
            sink_printf(sink, "%s%s", sink->size ? ", " : "", name.data);
    }
}

/* A misspelt family is nearest to its own name, which then stands for its newest target. */
static const char *nearest_name(struct str name)
{
    struct spelling spelling = {.typed = name};
    for (uint32_t index = 0; index < BUILTIN_COUNT; index++)
        spelling_offer(&spelling, name_at(index));
    const char *nearest = spelling.nearest;
    for (uint32_t index = BUILTIN_COUNT; index-- > 0;) {
        const char *family = SHOWN(family_at(index));
        spelling_offer(&spelling, family);
        if (spelling.nearest == family)
            spelling.nearest = nearest = name_at(index);
    }
    return nearest;
}

static void explain_absence(struct str name, oxa_error *error)
{
    struct sink relatives = {0};
    write_relatives(&relatives, without_version(LOWER_CASE(name)));
    const char *nearest = nearest_name(name);
    if (relatives.failure)
        (void)error_no_memory(error);
    else if (glob_has_wildcard(name))
        error_format(error, OXA_INVALID_POLICY,
                     "'%s' is a glob, which only --target takes; name one target here, or list it under targets",
                     SHOWN(name));
    else if (builtin_index(name, true) != NO_INDEX)
        error_format(error, OXA_INVALID_POLICY,
                     "target '%s' needs its version here, so that upgrading onnx-audit does not change the runtime: %s",
                     SHOWN(name), sink_contents(&relatives).data);
    else if (relatives.size)
        error_format(error, OXA_INVALID_POLICY, "unknown target '%s'; did you mean one of %s?", SHOWN(name),
                     sink_contents(&relatives).data);
    else if (nearest)
        error_format(error, OXA_INVALID_POLICY, "unknown target '%s'; did you mean '%s'?", SHOWN(name), nearest);
    else
        error_format(error, OXA_INVALID_POLICY, "unknown target '%s'; `onnx-audit targets` lists them", SHOWN(name));
    sink_free(&relatives);
}

bool builtin_find(struct str name, bool newest_will_do, struct builtin *out_target, oxa_error *error)
{
    uint32_t index = builtin_index(name, newest_will_do);
    if (index == NO_INDEX) {
        explain_absence(name, error);
        return false;
    }
    *out_target = builtin_at(index);
    return true;
}

bool builtin_matches(struct str pattern, const char *target)
{
    pattern = LOWER_CASE(pattern);
    struct str name = str_from(target);
    return glob_match_name(pattern, name) || str_equal(pattern, family_at(builtin_index(name, false)));
}

bool target_list_add(target_list *targets, const char *name)
{
    for (uint32_t i = 0; i < targets->count; i++) {
        if (strcmp(targets->items[i], name) == 0)
            return true;
    }
    return VEC_PUSH(targets, name);
}

bool builtin_select(struct str pattern, const char *for_files, target_list *targets, oxa_error *error)
{
    struct builtin target;
    if (str_ends_with(pattern, ".yaml") || str_ends_with(pattern, ".yml"))
        return error_set(error, OXA_INVALID_POLICY, "'%s' is not a built-in target; give a file with %s",
                         SHOWN(pattern), for_files);
    if (!glob_has_wildcard(pattern))
        return builtin_find(pattern, true, &target, error) &&
               (target_list_add(targets, target.name) || error_no_memory(error));
    bool found = false;
    for (uint32_t index = 0; index < BUILTIN_COUNT; index++) {
        bool matches = builtin_matches(pattern, name_at(index));
        if (matches && !target_list_add(targets, name_at(index)))
            return error_no_memory(error);
        found |= matches;
    }
    return found || error_set(error, OXA_INVALID_POLICY, "no target matches '%s'; `onnx-audit targets` lists them",
                              SHOWN(pattern));
}
