/* Blocks of text and timelines, flowed onto pages that can then be drawn in any order. Sizes are in
 * 96ths of an inch. One thread at a time may use it. */
#pragma once

#include "timetable/period.h"
#include "view/usage.h"

#include <cairo.h>

#define RS_BLOCK_CELLS 3

typedef enum {
  RS_BLOCK_TITLE,
  RS_BLOCK_HEADLINE,
  RS_BLOCK_FACT,    /* a label and its text */
  RS_BLOCK_HEADING, /* named again on each page that its blocks run on to */
  RS_BLOCK_PROBLEM, /* a row and its reason */
  RS_BLOCK_NOTE,
  RS_BLOCK_PARAGRAPH,
  RS_BLOCK_CONFLICT, /* its time, and its number */
  RS_BLOCK_MEETINGS, /* its dates */
  RS_BLOCK_BOOKING,  /* when, who and where */
  RS_BLOCK_STAY,     /* the same, with room for dates */
  RS_BLOCK_TIMELINE,
  RS_BLOCK_HEAT_MAP,
} RsBlockStyle;

typedef struct RsPages RsPages;

RsPages *rs_pages_new(const char *footer);
void rs_pages_free(RsPages *pages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsPages, rs_pages_free)

/* Begins again with page 1. */
void rs_pages_empty(RsPages *pages);

/* The cells are plain text; those that the style does not use are NULL. */
void rs_pages_add_text(RsPages *pages, RsBlockStyle style, const char *first, const char *second,
                       const char *third);
void rs_pages_add_timeline(RsPages *pages, const RsGroup *group);
/* `usage` must outlive the pages. */
void rs_pages_add_heat_map(RsPages *pages, const RsUsage *usage);
/* The next block goes on the same page as the last. */
void rs_pages_keep_together(RsPages *pages);

guint rs_pages_count(const RsPages *pages);
/* A4, or Letter where the locale uses that. */
void rs_pages_get_size(const RsPages *pages, double *width, double *height);
/* Reads the timelines' bookings, so it may wait for the disk. */
gboolean rs_pages_draw(RsPages *pages, guint page, RsViewReader *reader, cairo_t *cr,
                       GError **error);
