/* `diff` of two folders: their models are matched by path. */

#include "base/file.h"
#include "base/path.h"
#include "cli/commands/commands.h"
#include "cli/io/destinations.h"
#include "cli/run/exclusions.h"
#include "cli/run/model_pair.h"
#include "load/pointer_file.h"
#include "report/diff/folders.h"

enum {
    COMPARED_CHUNK = 1 << 15
};

struct matched_path {
    const char *relative;
    const char *paths[SIDE_COUNT]; /* NULL where a folder lacks it */
};

struct folder_diff {
    const struct diff_gate *gate;
    struct policy_cache policies;
    struct discovery found[SIDE_COUNT];
    VEC(struct matched_path) models;
    word_list excluded;
    struct folder_summary summary;
    struct progress progress;
    struct run *run;
    int exit_code;
};

struct compared_path {
    struct model_pair pair;
    enum model_fate fate;
    bool is_excused; /* by --allow-repairs */
};

static int compare_matches(const void *a, const void *b)
{
    return strcmp(((const struct matched_path *)a)->relative, ((const struct matched_path *)b)->relative);
}

static const char *relative_path(struct folder_diff *folders, enum side side, const char *path)
{
    struct discovery *found = &folders->found[side];
    struct arena *arena = &found->arena;
    return path_relative(arena, path_absolute(arena, found->working_folder, folders->summary.folders[side]),
                         path_absolute(arena, found->working_folder, path));
}

static bool match_paths(struct folder_diff *folders)
{
    struct interner seen = {0};
    struct interner excluded = {0};
    bool failed = false;
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        const struct discovery *found = &folders->found[side];
        for (uint32_t i = 0; !failed && i < found->models.count; i++) {
            const char *relative = relative_path(folders, side, found->models.items[i]);
            if (!is_included(folders->policies.options, relative))
                continue;
            uint32_t id = intern(&seen, str_from(relative));
            failed = id == NO_INDEX || (id == folders->models.count &&
                                        !VEC_PUSH(&folders->models, (struct matched_path){.relative = relative}));
            if (!failed)
                folders->models.items[id].paths[side] = found->models.items[i];
        }
        for (uint32_t i = 0; !failed && i < found->excluded.count; i++) {
            const char *relative = relative_path(folders, side, found->excluded.items[i]);
            if (intern_is_new(&excluded, str_from(relative), &failed))
                failed |= !VEC_PUSH(&folders->excluded, relative);
        }
        failed |= found->arena.failed;
    }
    interner_free(&seen);
    interner_free(&excluded);
    VEC_SORT(&folders->models, compare_matches);
    folders->summary.excluded = folders->excluded.items;
    folders->summary.excluded_count = folders->excluded.count;
    return !failed || refuse("out of memory");
}

static bool find_models(struct folder_diff *folders, const struct options *options)
{
    for (enum side side = OLD; side < SIDE_COUNT; side++) {
        if (!discover_side(&folders->policies, side == OLD, &folders->found[side]) ||
            !destinations_spare_models(options, &folders->found[side].models))
            return false;
    }
    oxa_error error;
    if (options->policy && !policies_for_folder(&folders->policies, folders->found[NEW].working_folder, &error))
        return refuse("%s", error.message);
    if (!destinations_spare_policies(&folders->policies) || !match_paths(folders))
        return false;
    if (folders->models.count > 0 || options->allow_empty)
        return true;
    return refuse("no model found in either folder%s", folders->excluded.count || options->includes.count
                                                           ? ", but for those that are left out"
                                                           : "; folders are searched for *.onnx, except hidden ones");
}

/* A file that can no longer be read counts as different. */
static bool files_are_equal(const char *const paths[SIDE_COUNT])
{
    char chunks[SIDE_COUNT][COMPARED_CHUNK];
    struct os_status status;
    int files[SIDE_COUNT] = {file_open_regular(paths[OLD], &status), file_open_regular(paths[NEW], &status)};
    bool equal = files[OLD] >= 0 && files[NEW] >= 0;
    for (int64_t offset = 0, size = COMPARED_CHUNK; equal && size == COMPARED_CHUNK; offset += size) {
        size = file_read_at(files[OLD], chunks[OLD], COMPARED_CHUNK, offset);
        equal = size >= 0 && file_read_at(files[NEW], chunks[NEW], COMPARED_CHUNK, offset) == size &&
                memcmp(chunks[OLD], chunks[NEW], (size_t)size) == 0;
    }
    for (int side = OLD; side < SIDE_COUNT; side++) {
        if (files[side] >= 0)
            os_close(files[side]);
    }
    return equal;
}

/* Nodes are not compared, so the files themselves are: by size, or in full where the weights are read anyway. */
static enum model_fate fate_of(const struct model_pair *pair, const struct matched_path *match)
{
    const struct diff *diff = pair->outcome.diff;
    if (!match->paths[OLD] || !match->paths[NEW])
        return match->paths[OLD] ? MODEL_REMOVED : MODEL_ADDED;
    if (!diff)
        return MODEL_UNREADABLE;
    bool differs = diff->changes.count || diff->new_dtypes.count ||
                   pair->models[OLD]->file_bytes != pair->models[NEW]->file_bytes ||
                   (pair->outcome.has_contents && !files_are_equal(match->paths));
    if (differs)
        return MODEL_CHANGED;
    return pair->outcome.has_contents && diff->uncompared.count == 0 ? MODEL_UNCHANGED : MODEL_ALIKE;
}

static bool may_be_pointer_file(const char *path)
{
    char head[HEAD_SIZE];
    int64_t size = file_read_head(path, head, sizeof head);
    return size < 0 || pointer_text((struct str){head, (size_t)size}, (char[POINTER_TEXT_SIZE]){0});
}

/* A corrupt model is nothing to compare with. One that was only not fetched is, so it excuses nothing. */
static bool is_repair(const struct model_pair *pair, const struct matched_path *match)
{
    return pair->outcome.errors[OLD] && pair->errors[OLD].status == OXA_INVALID_MODEL && !pair->outcome.errors[NEW] &&
           !may_be_pointer_file(match->paths[OLD]);
}

static void *compare_path(void *context, uint32_t index)
{
    struct folder_diff *folders = context;
    const struct matched_path *match = &folders->models.items[index];
    struct compared_path *result = malloc(sizeof *result);
    if (!result)
        return NULL;
    *result = (struct compared_path){
        .pair.outcome = {.paths = {match->paths[OLD], match->paths[NEW]}, .is_of_folders = true}};
    model_pair_compare(&result->pair, folders->run, folders->gate, (struct progress){0});
    result->is_excused = folders->run->options->allow_repairs && is_repair(&result->pair, match);
    result->fate = result->is_excused && match->paths[NEW] ? MODEL_REPAIRED : fate_of(&result->pair, match);
    if (result->fate == MODEL_REMOVED)
        result->pair.outcome.failures = folders->gate->conditions & 1U << GATE_INTERFACE;
    return result;
}

static void report_path(struct folder_diff *folders, const char *path, const struct compared_path *result)
{
    const struct model_pair *pair = &result->pair;
    struct folder_entry entry = {path, result->fate, pair->outcome, pair->has_trouble ? pair->trouble.message : NULL};
    FOR_REPORTS (report, folders->run)
        folders_add(report, &entry);
    int code = pair->outcome.failures ? EXIT_FINDINGS : EXIT_CLEAN;
    if (!result->is_excused)
        code = model_pair_conclude(pair, SHOWN(str_from(path)));
    folders->exit_code = code > folders->exit_code ? code : folders->exit_code;
    folders->summary.counts[result->fate]++;
    folders->summary.troubled += code == EXIT_TROUBLE;
    folders->summary.failures |= pair->outcome.failures;
}

static void write_path(void *context, uint32_t index, void *compared)
{
    struct folder_diff *folders = context;
    struct compared_path *result = compared;
    if (!result && !atomic_exchange(&folders->run->is_abandoned, true))
        complain("out of memory");
    if (result && !folders->run->is_abandoned)
        report_path(folders, folders->models.items[index].relative, result);
    if (result)
        model_pair_free(&result->pair);
    free(result);
    if (folders->progress.report)
        folders->progress.report(folders->progress.context, (int64_t)index + 1, folders->models.count);
}

static int compare_all(struct run *run)
{
    struct folder_diff *folders = run->context;
    folders->run = run;
    folders->progress = progress_bar("comparing models");
    FOR_REPORTS (report, run)
        folders_begin(report, &folders->summary);
    parallel_ordered(run->options->jobs,
                     &(struct ordered_work){compare_path, write_path, folders, folders->models.count});
    run_stop_writing_if_abandoned(run);
    FOR_REPORTS (report, run)
        folders_end(report, &folders->summary);
    return folders->exit_code;
}

int diff_folders(const struct options *options, const struct diff_gate *gate)
{
    struct folder_diff folders = {
        .gate = gate,
        .policies.options = options,
        .summary = {.folders = {options->arguments.items[OLD], options->arguments.items[NEW]},
                    .has_contents = options->values},
    };
    int exit_code = find_models(&folders, options)
                        ? run_command(options, &(struct command_steps){.finish = compare_all}, &folders)
                        : EXIT_TROUBLE;
    VEC_FREE(&folders.models);
    VEC_FREE(&folders.excluded);
    policy_cache_free(&folders.policies);
    discovery_free(&folders.found[OLD]);
    discovery_free(&folders.found[NEW]);
    return exit_code;
}
