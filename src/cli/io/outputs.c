#include "cli/io/outputs.h"

#include "cli/io/output_file.h"
#include "cli/io/terminal.h"

bool outputs_open(struct outputs *outputs, const struct options *options)
{
    size_t count = (size_t)options->outputs.count + 1;
    *outputs = (struct outputs){.reports = calloc(count, sizeof(struct report)),
                                .files = calloc(count, sizeof(struct output_file))};
    bool ok = (outputs->reports && outputs->files) || refuse("out of memory");
    for (size_t i = 0; ok && i < count; i++) {
        struct output_option wanted = i ? options->outputs.items[i - 1] : (struct output_option){options->format, NULL};
        struct sink *sink = &outputs->files[i].sink;
        ok = output_file_open(&outputs->files[i], wanted.path);
        outputs->reports[i] = (struct report){
            .format = wanted.format,
            .sink = sink,
            .color = i == 0 && options->color && wanted.format == FORMAT_TEXT,
            .verbose = options->verbose,
            .several_targets = options->targets.count > 1,
            .json = {.sink = sink},
        };
        outputs->count += ok;
    }
    if (!ok)
        outputs_abandon(outputs);
    return ok;
}

static bool finish(struct outputs *outputs, bool commit)
{
    bool ok = true;
    progress_erase();
    for (size_t i = 0; i < outputs->count; i++) {
        report_free(&outputs->reports[i]);
        if (commit)
            ok &= output_file_commit(&outputs->files[i]);
        else
            output_file_abandon(&outputs->files[i]);
    }
    free(outputs->reports);
    free(outputs->files);
    *outputs = (struct outputs){0};
    return ok;
}

bool outputs_close(struct outputs *outputs)
{
    return finish(outputs, true);
}

void outputs_abandon(struct outputs *outputs)
{
    finish(outputs, false);
}

int outputs_write(const struct options *options, void (*write)(struct report *report, const void *context),
                  const void *context)
{
    struct outputs outputs;
    if (!outputs_open(&outputs, options))
        return EXIT_TROUBLE;
    for (size_t i = 0; i < outputs.count; i++)
        write(&outputs.reports[i], context);
    return outputs_close(&outputs) ? EXIT_CLEAN : EXIT_TROUBLE;
}
