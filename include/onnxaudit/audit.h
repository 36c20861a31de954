/* Policies, audits and their findings. */
#ifndef ONNXAUDIT_AUDIT_H
#define ONNXAUDIT_AUDIT_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oxa_policy oxa_policy;
typedef struct oxa_audit oxa_audit;

/* It and its texts last as long as its audit. */
typedef struct oxa_finding oxa_finding;

/* The full name of each built-in target, as static text; NULL past the last. */
OXA_API const char *oxa_target_name(size_t index);

/* Opens a policy file, a built-in target, or both: then the target replaces those that the file names. Either may
 * be NULL. A target without a version is the newest. If the file lists `targets`, an audit judges a model for each,
 * and passes only if all do. */
OXA_API oxa_status oxa_policy_open(const char *path, const char *target, oxa_policy **out_policy, oxa_error *error);

/* The same for YAML text, which is not kept. Relative paths in it start from the working folder. */
OXA_API oxa_status oxa_policy_open_memory(const char *yaml, size_t size, const char *target, oxa_policy **out_policy,
                                          oxa_error *error);

OXA_API void oxa_policy_close(oxa_policy *policy);

/* Flags of oxa_audit_run. */
enum {
    OXA_AUDIT_VALUES = 1,         /* read every weight, as --values does */
    OXA_AUDIT_FAIL_ON_WARNING = 2 /* as --fail-on warning */
};

/* Audits on the calling thread. OXA_OK means that there is a verdict, not that it is a pass. `now` is time(NULL), by
 * which waivers expire; with 0, every waiver that has a date is expired. The policy must outlast the audit; the model
 * need not. */
OXA_API oxa_status oxa_audit_run(const oxa_model *model, const oxa_policy *policy, unsigned flags, int64_t now,
                                 oxa_audit **out_audit, oxa_error *error);

OXA_API void oxa_audit_close(oxa_audit *audit);

OXA_API bool oxa_audit_passed(const oxa_audit *audit);

/* False if a type, a shape, an operator or a limit could not be judged. */
OXA_API bool oxa_audit_is_complete(const oxa_audit *audit);

/* The findings that are not waived. NULL past the last. */
OXA_API size_t oxa_audit_finding_count(const oxa_audit *audit);
OXA_API const oxa_finding *oxa_audit_finding(const oxa_audit *audit, size_t index);

typedef enum oxa_severity {
    OXA_NOTE = 1,
    OXA_WARNING = 2,
    OXA_ERROR = 3
} oxa_severity;

OXA_API oxa_severity oxa_finding_severity(const oxa_finding *finding);

/* The fields of a finding in the JSON report. */
typedef enum oxa_field {
    OXA_FIELD_RULE = 0,
    OXA_FIELD_MESSAGE = 1, /* one line of printable UTF-8 */
    OXA_FIELD_FINGERPRINT = 2,
    OXA_FIELD_GRAPH = 3,
    OXA_FIELD_TENSOR = 4,
    OXA_FIELD_NODE = 5,
    OXA_FIELD_OP = 6,
    OXA_FIELD_DTYPE = 7,
    OXA_FIELD_SUGGEST = 8,
    OXA_FIELD_CAUSE = 9,
    OXA_FIELD_TARGET = 10, /* the built-in target that it was found for; "onnx" if there is none */
    OXA_FIELD_RECIPE = 11
} oxa_field;

/* NULL where the field does not apply. Names are raw bytes, as from oxa_tensor_name; `out_size` may be NULL. */
OXA_API const char *oxa_finding_field(const oxa_finding *finding, oxa_field field, size_t *out_size);

/* Takes all `size` bytes and returns 0, or returns an errno value. */
typedef int oxa_write_fn(void *context, const char *bytes, size_t size);

/* Writes the report as "text", "json", "sarif", "github", "gitlab", "junit" or "markdown". */
OXA_API oxa_status oxa_audit_write(const oxa_audit *audit, const char *format, oxa_write_fn *write, void *context,
                                   oxa_error *error);

#ifdef __cplusplus
}
#endif

#endif
