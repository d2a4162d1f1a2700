/* What a command prints when it is done: words for a person, or one JSON object. */
#pragma once

#include "check/result.h"
#include "options.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

/* Standard output, unless one of the outputs (each may be NULL) goes there. */
FILE *rs_report_choose_stream(const char *const *outputs, guint n_outputs);

/* The members that every command has. */
JsonObject *rs_report_json_new(const RsOptions *options, RsSorter *sorter, guint64 rows);
/* The counts of a check, and how each file was read. */
void rs_report_json_add_result(JsonObject *object, RsResult *result);
void rs_report_json_print(FILE *stream, JsonObject *object);
/* Prints nothing unless `error` is a question. */
void rs_report_json_question(const GError *error);

/* How each file was read, and the house rules. */
void rs_report_reading(FILE *stream, const RsResult *result);
/* The time taken, the runs and rounds, and any setting that was lowered. */
void rs_report_engine(FILE *stream, const RsOptions *options, RsSorter *sorter);
