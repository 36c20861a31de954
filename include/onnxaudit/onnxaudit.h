/* libonnxaudit: audits the dtypes of ONNX models.
 *
 * No function prints, exits, or reads the environment or the clock. A handle never changes once it is made, so any
 * threads may share it until it is closed. Each `close` takes NULL. On failure an output handle is set to NULL. */
#ifndef ONNXAUDIT_H
#define ONNXAUDIT_H

#include "audit.h"
#include "command.h"
#include "dtype.h"
#include "model.h"
#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The library's release, such as "1.0.0". */
OXA_API const char *oxa_version(void);

#ifdef __cplusplus
}
#endif

#endif
