/* The formats of `size`, and the words that they share. */
#pragma once

#include "report/size/size.h"

/* Text and Markdown. */
void size_write_text(struct report *report, const struct size_entry *entry);
void size_write_csv(struct report *report, const struct size_entry *entry);
void size_write_json(struct json_stream *stream, const struct size_entry *entry);

/* The members `tensors`, `elements`, `bytes` and `by_dtype`. */
void size_write_totals(struct json_stream *stream, const struct totals *totals);

/* The table of all models that ends a text or Markdown report of several. It uses the report's state. */
void size_summary_add(struct report *report, const struct size_entry *entry);
void size_summary_write(struct report *report);

struct label {
    char key[20];   /* for programs */
    char words[56]; /* for people */
};

const struct label *file_part_label(enum file_part part);
const struct label *fate_label(enum weight_fate fate);

enum {
    SIZE_TEXT_SIZE = 80
};

/* A sum that leaves out `unsized` terms: "2.0 KiB", "at least 2.0 KiB" or "unknown". */
const char *bound_text(int64_t bytes, uint32_t unsized, char space[SIZE_TEXT_SIZE]);
#define BOUND_TEXT(bytes, unsized) bound_text(bytes, unsized, (char[SIZE_TEXT_SIZE]){0})

/* "int4:32" */
const char *goal_text(const struct projection_goal *goal, char space[SIZE_TEXT_SIZE]);
#define GOAL_TEXT(goal) goal_text(goal, (char[SIZE_TEXT_SIZE]){0})

/* How many of `count` rows the entry lists. */
static inline uint32_t size_listed(const struct size_entry *entry, uint32_t count)
{
    return entry->top < count ? (uint32_t)entry->top : count;
}

/* The node that best says what a weight is for: one that uses it, else its own. May be NULL. */
const struct node *weight_user(struct analysis *analysis, const struct weight *weight);
