/* A part's XML cut into its tags and what lies between them, with every byte as it stands, so that
 * a few can be changed and the rest written again. It does not check that the XML is sound: Expat
 * has done so when the part was read. */
#pragma once

#include "table/formats/xlsx/part.h"

typedef enum {
  RS_TAG_NONE, /* the part has ended */
  RS_TAG_TEXT, /* also a comment and the like */
  RS_TAG_START,
  RS_TAG_EMPTY,
  RS_TAG_END,
} RsTagKind;

typedef struct {
  RsTagKind kind;
  RsSpan text;
  RsSpan prefix, name; /* "x:" and "row" */
} RsTag;

typedef struct RsTagReader RsTagReader;

/* The part must exist. Advances `progress` by its bytes. */
RsTagReader *rs_tag_reader_open(RsArchive *archive, const char *path, RsProgress *progress,
                                GError **error);
void rs_tag_reader_free(RsTagReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RsTagReader, rs_tag_reader_free)

guint64 rs_tag_reader_get_size(const RsTagReader *reader);
/* The spans last until the next call. Unless `initials` is NULL, a tag whose name starts with none
 * of them may come as part of a text, which is much quicker. */
gboolean rs_tag_reader_next(RsTagReader *reader, const char *initials, RsTag *tag, GError **error);

static inline gboolean rs_tag_is(const RsTag *tag, const char *name) {
  return rs_span_equal(tag->name, rs_span_of(name));
}

static inline gboolean rs_tag_opens(const RsTag *tag) {
  return tag->kind == RS_TAG_START || tag->kind == RS_TAG_EMPTY;
}

static inline gboolean rs_tag_closes(const RsTag *tag) {
  return tag->kind == RS_TAG_END || tag->kind == RS_TAG_EMPTY;
}

/* The value of an attribute, still escaped. Its `data` is NULL if there is none. */
RsSpan rs_tag_find(const RsTag *tag, const char *name);
/* Appends a tag that opens, without its last bracket and without the attributes `names`, a list
 * that ends with NULL. */
void rs_tag_append_without(GString *xml, const RsTag *tag, const char *const *names);
