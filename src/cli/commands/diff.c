#include "cli/commands/commands.h"
#include "cli/io/input_file.h"
#include "cli/run/model_pair.h"

static int compare_files(struct run *run)
{
    const word_list *paths = &run->options->arguments;
    struct model_pair pair = {.outcome.paths = {paths->items[OLD], paths->items[NEW]}};
    model_pair_compare(&pair, run, run->context, progress_bar("comparing weights"));
    for (size_t i = 0; !run->is_abandoned && i < run->report_count; i++)
        diff_write(&run->reports[i], &pair.outcome);
    int code = model_pair_conclude(&pair, "");
    model_pair_free(&pair);
    return code;
}

int command_diff(const struct options *options)
{
    struct diff_gate gate;
    oxa_error error;
    if (!diff_read_gate(options, &gate, &error))
        return complain("%s", error.message);
    const char *const *paths = options->arguments.items;
    bool are_folders = path_is_folder(paths[OLD]);
    if (are_folders != path_is_folder(paths[NEW]))
        return complain("%s is a folder, and %s is not; `diff` takes two models or two folders", paths[!are_folders],
                        paths[are_folders]);
    if (!are_folders &&
        (options->excludes.count || options->includes.count || options->policy || options->allow_repairs))
        return complain("--exclude, --include, --policy and --allow-repairs are for two folders, and these are files");
    if (!spool_streams(options))
        return EXIT_TROUBLE;
    if (are_folders)
        return diff_folders(options, &gate);
    return run_command(options, &(struct command_steps){.finish = compare_files}, &gate);
}
