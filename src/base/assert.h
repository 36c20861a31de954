/* ASSERT states an invariant of the program's own, never a demand on its input. Only builds with a sanitizer check it,
 * which the fuzzers are; elsewhere the condition is compiled, but not evaluated. */
#pragma once

#define ASSERT(condition) (OXA_ASSERTIONS && !(condition) ? __builtin_trap() : (void)0)
