/* The program's commands, for one model at a time.
 *
 * `options` are the command's own words, ended by NULL: {"--dim", "batch=8", "--ignore=nan-value", NULL}. They are
 * copied, and may be NULL for none. Those that choose files or concern the terminal are refused. No thread is started
 * unless --jobs asks for it.
 *
 * If `policy` is NULL, the model gets the one that the program would give it: by --policy and --target, and from its
 * nearest .onnx-audit.yaml. A model without a path counts as one in the working folder. */
#ifndef ONNXAUDIT_COMMAND_H
#define ONNXAUDIT_COMMAND_H

#include "audit.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a command printed. It refers to no other handle. */
typedef struct oxa_report oxa_report;

/* As oxa_audit_run, with the options of `check`. */
OXA_API oxa_status oxa_audit_run_with(const oxa_model *model, const oxa_policy *policy, const char *const *options,
                                      int64_t now, oxa_audit **out_audit, oxa_error *error);

/* What oxa_audit_write writes, and the audit's warnings. */
OXA_API oxa_status oxa_audit_report(const oxa_audit *audit, const char *format, oxa_report **out_report,
                                    oxa_error *error);

/* `command` is "size", "list" or "values", which has no use for a policy. `format` is "text", "json", "csv" or
 * "markdown"; or for "size", "html". Where the program would exit with 2, as for a weight that cannot be read, this
 * fails. */
OXA_API oxa_status oxa_model_report(const oxa_model *model, const char *command, const oxa_policy *policy,
                                    const char *const *options, const char *format, oxa_report **out_report,
                                    oxa_error *error);

/* Likewise for `diff`. */
OXA_API oxa_status oxa_diff_report(const oxa_model *old_model, const oxa_model *new_model, const char *const *options,
                                   const char *format, oxa_report **out_report, oxa_error *error);

OXA_API void oxa_report_close(oxa_report *report);

/* UTF-8, followed by a NUL; `out_size` may be NULL. */
OXA_API const char *oxa_report_text(const oxa_report *report, size_t *out_size);

/* Whether the program would exit with 0, and not with 1. */
OXA_API bool oxa_report_passed(const oxa_report *report);

/* Each line that the program would print as a warning on standard error; NULL past the last. */
OXA_API const char *oxa_report_warning(const oxa_report *report, size_t index);

/* The inferred shapes of one model's tensors. */
typedef struct oxa_shapes oxa_shapes;

/* Infers the shapes that `list` shows with these options, such as --dim and --shape. The model and the policy must
 * outlast the shapes. */
OXA_API oxa_status oxa_shapes_infer(const oxa_model *model, const oxa_policy *policy, const char *const *options,
                                    oxa_shapes **out_shapes, oxa_error *error);

OXA_API void oxa_shapes_close(oxa_shapes *shapes);

/* As oxa_tensor_rank, oxa_tensor_dim and oxa_tensor_bytes. A tensor of another model is unknown. */
OXA_API int oxa_shapes_rank(const oxa_shapes *shapes, const oxa_tensor *tensor);
OXA_API int64_t oxa_shapes_dim(const oxa_shapes *shapes, const oxa_tensor *tensor, int axis);
OXA_API int64_t oxa_shapes_bytes(const oxa_shapes *shapes, const oxa_tensor *tensor);

#ifdef __cplusplus
}
#endif

#endif
