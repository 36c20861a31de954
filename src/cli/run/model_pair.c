#include "cli/run/model_pair.h"

#include "cli/io/destinations.h"
#include "cli/io/input_file.h"

static int64_t unreadable_weights(const struct diff *diff)
{
    int64_t count = 0;
    for (uint32_t i = 0; i < diff->uncompared.count; i++)
        count += diff->uncompared.items[i].is_fault;
    return count;
}

static void apply_gate(struct model_pair *pair, const struct diff_gate *gate)
{
    int64_t unreadable = unreadable_weights(&pair->diff);
    pair->outcome.failures = gate_failures(gate, &pair->diff);
    pair->has_trouble = unreadable || !gate_can_judge(gate, &pair->diff);
    if (unreadable)
        error_format(&pair->trouble, OXA_IO_ERROR, "%s weight%s could not be read", COUNT_TEXT(unreadable),
                     plural(unreadable));
    else if (pair->has_trouble)
        error_format(&pair->trouble, OXA_INVALID_ARGUMENT,
                     "--max-growth: the size of the weights is not known; `onnx-audit check` says why");
}

void model_pair_compare(struct model_pair *pair, struct run *run, const struct diff_gate *gate,
                        struct progress progress)
{
    struct diff_outcome *outcome = &pair->outcome;
    bool has_both = outcome->paths[OLD] && outcome->paths[NEW];
    struct diff_request request = {.contents = run->options->values && has_both, .progress = progress};
    outcome->has_contents = request.contents;
    for (int side = OLD; side < SIDE_COUNT; side++) {
        const char *path = outcome->paths[side];
        if (!path)
            continue;
        request.one_is_displaced |= path_is_stream(path);
        request.models[side] = pair->models[side] = input_load_model(path, &pair->errors[side]);
        if (!has_both)
            request.models[!side] = pair->models[side];
        outcome->paths[side] = str_starts_with(str_from(path), "./") ? path + 2 : path;
        outcome->errors[side] = pair->models[side] ? NULL : pair->errors[side].message;
        if (!run->is_abandoned && !destinations_spare_data(run->options, path, pair->models[side]))
            run->is_abandoned = true;
    }
    oxa_error error;
    if (run->is_abandoned || !request.models[OLD] || !request.models[NEW])
        return;
    if (diff_models(&request, &pair->diff, &error)) {
        outcome->diff = &pair->diff;
        if (has_both)
            apply_gate(pair, gate);
    } else if (error.status == OXA_NO_MEMORY) {
        complain("%s", error.message);
        run->is_abandoned = true;
    } else {
        /* Its types cannot be inferred within the limits. The old side goes first. */
        int side = outcome->paths[OLD] && !pair->diff.types[OLD] ? OLD : NEW;
        pair->errors[side] = error;
        outcome->errors[side] = pair->errors[side].message;
    }
}

int model_pair_conclude(const struct model_pair *pair, const char *label)
{
    const struct diff_outcome *outcome = &pair->outcome;
    for (int side = OLD; side < SIDE_COUNT; side++) {
        if (outcome->errors[side])
            complain("%s: %s", SHOWN(str_from(outcome->paths[side])), outcome->errors[side]);
    }
    if (!outcome->diff)
        return EXIT_TROUBLE;
    int64_t others = pair->diff.uncompared.count - unreadable_weights(&pair->diff);
    const char *joint = *label ? ": " : "";
    if (others)
        warn("%s%sthe contents of %s weight%s could not be compared", label, joint, COUNT_TEXT(others), plural(others));
    if (pair->has_trouble)
        return complain("%s%s%s", label, joint, pair->trouble.message);
    return outcome->failures ? EXIT_FINDINGS : EXIT_CLEAN;
}

void model_pair_free(struct model_pair *pair)
{
    diff_free(&pair->diff);
    model_free(pair->models[OLD]);
    model_free(pair->models[NEW]);
}
