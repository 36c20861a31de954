/* What the fuzzers share. Besides crashes, they look for output that is not printable, or not the JSON it claims. */
#pragma once

#include "audit/triage.h"
#include "policy/policy.h"
#include "report/report.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn void fuzz_fail(const char *problem, const char *detail);

/* Bad input is to be refused with a printable reason, never for want of memory. */
void fuzz_check_refusal(const oxa_error *error);

/* Checks what a finished report wrote to its memory sink, and frees both. */
void fuzz_close_report(struct report *report);

/* `check --values`, from the rules to the report. Returns the baseline that it would write, in a memory sink. */
struct sink fuzz_check(const struct types *types, const struct policy *policy, const char *baseline,
                       enum format format);

/* A small model of many types, loaded and typed once. */
const struct types *fuzz_sample(void);

/* Fuzzers are linked so that file_read_all gives these bytes for a path with this last part, and reads nothing else. */
void fuzz_provide_file(const char *name, struct str bytes);
