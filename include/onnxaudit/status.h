/* How a call of libonnxaudit ends. */
#ifndef ONNXAUDIT_STATUS_H
#define ONNXAUDIT_STATUS_H

#if defined(__GNUC__)
#define OXA_API __attribute__((visibility("default")))
#else
#define OXA_API
#endif

/* Later releases may add codes: treat one that you do not know as a failure. */
typedef enum oxa_status {
    OXA_OK = 0,
    OXA_NO_MEMORY = 1,
    OXA_INVALID_ARGUMENT = 2,
    OXA_IO_ERROR = 3,       /* a file could not be opened, read or written */
    OXA_INVALID_MODEL = 4,  /* not a whole ONNX model */
    OXA_INVALID_POLICY = 5, /* a fault in a policy or baseline file, or no such target */
    OXA_LIMIT_EXCEEDED = 6, /* past one of the documented limits on input */
    OXA_OUT_OF_RANGE = 7    /* a size or value does not fit */
} oxa_status;

/* Owned by the caller, who may pass NULL, and written only on failure. The message is one line of printable UTF-8. */
typedef struct oxa_error {
    oxa_status status;
    char message[1020];
} oxa_error;

#endif
