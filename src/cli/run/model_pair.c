#include "cli/run/model_pair.h"

#include "cli/io/destinations.h"
#include "cli/io/input_file.h"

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
        outcome->failures = has_both ? gate_failures(gate, &pair->diff) : 0;
        pair->has_trouble = has_both && !diff_is_whole(&pair->diff, gate, &pair->trouble);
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
    diff_warn(&pair->diff, label, &TERMINAL_WARNER);
    if (pair->has_trouble)
        return complain("%s%s%s", label, *label ? ": " : "", pair->trouble.message);
    return outcome->failures ? EXIT_FINDINGS : EXIT_CLEAN;
}

void model_pair_free(struct model_pair *pair)
{
    diff_free(&pair->diff);
    model_free(pair->models[OLD]);
    model_free(pair->models[NEW]);
}
