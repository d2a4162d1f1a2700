/* The files that a window has open, with the user's corrections and rules. Each change takes a new
 * preview of them in the background.
 *
 * Signals: "changed" when there is a new preview or question; "failed" (GError) when the files
 * could not be opened, after which the change is taken back; "ready" when a check that was asked
 * for can start; "outdated" when a file has changed on disk. */
#pragma once

#include "model/preview.h"

#define RS_TYPE_DOCUMENT (rs_document_get_type())
G_DECLARE_FINAL_TYPE(RsDocument, rs_document, RS, DOCUMENT, GObject)

RsDocument *rs_document_new(GFile *const *files, guint n_files);

/* NULL until the files have been opened. */
const RsPreview *rs_document_get_preview(RsDocument *self);
/* A question, or another reason why a job cannot start; or NULL. */
const GError *rs_document_get_obstacle(RsDocument *self);
/* "March.csv", or "3 files". */
char *rs_document_get_title(RsDocument *self);

/* Whether the files are to be sorted, not checked. At first they are if they hold no bookings. */
gboolean rs_document_is_table(RsDocument *self);
void rs_document_set_table(RsDocument *self, gboolean is_table);

/* To correct one of the preview's sources, change a copy of its reading and hand that back. */
RsReadOptions *rs_document_copy_reading(RsDocument *self, guint source);
void rs_document_correct(RsDocument *self, guint source, const RsReadOptions *reading);
/* `source` may be RS_EVERY_FILE. */
void rs_document_set_option(RsDocument *self, guint source, const char *option, const char *value);
void rs_document_set_rules(RsDocument *self, RsRules *rules);

/* Puts a question that stopped a job. Its answer starts the job again. */
void rs_document_ask(RsDocument *self, const GError *question);
void rs_document_answer(RsDocument *self, const char *value);

gboolean rs_document_is_outdated(RsDocument *self);
/* Takes a new preview if a file has changed on disk, or if a survey was broken off. */
void rs_document_catch_up(RsDocument *self);
/* Emits "ready" as soon as the preview is up to date, unless there is an obstacle then. */
void rs_document_request_check(RsDocument *self);
