/* A short message for each person whose bookings have changed, with all of their changes, old and
 * new. They are kept on disk, and any thread may read them. Roomsort sends none itself. */
#pragma once

#include "repair/proposal.h"

typedef struct RsNotices RsNotices;

/* Of the review's decisions and, unless `proposal` is NULL, what that would add. */
RsNotices *rs_notices_new(RsReview *review, RsProposal *proposal, RsProgress *progress,
                          GError **error);
RsNotices *rs_notices_ref(RsNotices *notices);
void rs_notices_unref(RsNotices *notices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsNotices, rs_notices_unref)

guint64 rs_notices_count(const RsNotices *notices);
/* Of all notices together. */
guint64 rs_notices_count_changes(const RsNotices *notices);
RsResult *rs_notices_get_result(const RsNotices *notices);

/* Plain, translated text. */
typedef struct {
  char *name;    /* of the person or, if the row names nobody, of the booking */
  char *address; /* may be "" */
  char *subject;
  char *body; /* paragraphs with an empty line between them; of a list, only its first changes */
  guint64 n_changes;
} RsNotice;

void rs_notice_free(RsNotice *notice);

/* Of RsNotice, by name. */
GPtrArray *rs_notices_list(RsNotices *notices, guint64 first, guint count, GError **error);

/* `paragraph` is NULL at the start of a notice, which has no body then. */
typedef gboolean (*RsParagraphFunc)(gpointer data, const RsNotice *notice, const char *paragraph,
                                    GError **error);
/* All of every notice, however long. */
gboolean rs_notices_visit(RsNotices *notices, RsParagraphFunc func, gpointer data,
                          RsProgress *progress, GError **error);

/* A link that has the mail program begin that message. If it would be too long for one, it leaves
 * out the body, and clears `has_body`. */
char *rs_notice_make_link(const RsNotice *notice, gboolean *has_body);
