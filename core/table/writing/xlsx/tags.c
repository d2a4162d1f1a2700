#include "table/writing/xlsx/tags.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

#define READ_BYTES (64 * RS_KIB)
#define MAX_TAG_BYTES (4 * RS_MIB)

struct RsTagReader {
  const RsInput *input;
  RsPart *part;
  RsProgress *progress;
  GString *window;
  gsize at;
  gboolean has_ended; /* the window holds all that is left */
};

static gboolean read_on(RsTagReader *reader, GError **error) {
  GString *window = g_string_erase(reader->window, 0, (gssize)reader->at);
  gsize kept = window->len;
  reader->at = 0;
  if (reader->has_ended || kept > MAX_TAG_BYTES)
    return rs_workbook_fail_as_damaged(reader->input, error);
  g_string_set_size(window, kept + READ_BYTES);
  gssize got = rs_part_read(reader->part, window->str + kept, READ_BYTES, error);
  g_string_truncate(window, kept + (gsize)MAX(got, 0));
  reader->has_ended = got == 0;
  rs_progress_advance(reader->progress, 0, (guint64)MAX(got, 0));
  return got >= 0 && rs_progress_check(reader->progress, error);
}

static gboolean is_utf8(const GString *start) {
  const char *end = strstr(start->str, "?>");
  g_autofree char *declaration = g_ascii_strdown(start->str, end ? end - start->str : 0);
  return !memchr(start->str, '\0', start->len) &&
         (!strstr(declaration, "encoding") || strstr(declaration, "utf-8"));
}

RsTagReader *rs_tag_reader_open(RsArchive *archive, const char *path, RsProgress *progress,
                                GError **error) {
  const RsInput *input = rs_archive_get_input(archive);
  g_autoptr(RsTagReader) reader = g_new(RsTagReader, 1);
  *reader = (RsTagReader){input, NULL, progress, g_string_new(NULL)};
  if (!rs_part_open(archive, path, &reader->part, error) ||
      !(reader->part ? read_on(reader, error) : rs_workbook_fail_as_damaged(input, error)))
    return NULL;
  if (is_utf8(reader->window))
    return g_steal_pointer(&reader);
  rs_fail(error, RS_ERROR_INPUT,
          _("“%s” is stored in a way that Roomsort can read but not change. Save it again in your "
            "spreadsheet program, or save the copy as CSV."),
          rs_input_get_name(input));
  return NULL;
}

void rs_tag_reader_free(RsTagReader *reader) {
  rs_part_free(reader->part);
  g_string_free(reader->window, TRUE);
  g_free(reader);
}

guint64 rs_tag_reader_get_size(const RsTagReader *reader) {
  return rs_part_get_size(reader->part);
}

static inline gboolean ends_name(char byte) {
  return (guchar)byte <= ' ' || byte == '>' || byte == '/' || byte == '=';
}

/* The window ends with a NUL, which ends a name. */
static inline void take_name(const char *bracket, RsTag *tag) {
  const char *start = bracket + 1 + (bracket[1] == '/'), *name = start, *at = start;
  for (; !ends_name(*at); at++)
    if (*at == ':')
      name = at + 1;
  tag->prefix = (RsSpan){start, (gsize)(name - start)};
  tag->name = (RsSpan){name, (gsize)(at - name)};
}

static gboolean is_wanted(const char *bracket, const char *end, const char *initials) {
  if (!initials || bracket[1] == '!' || bracket[1] == '?')
    return TRUE;
  RsTag tag;
  take_name(bracket, &tag);
  return tag.name.data + tag.name.length == end || strchr(initials, *tag.name.data);
}

/* Returns NULL if the window ends first. */
static const char *take_markup(const char *start, const char *end, RsTag *tag) {
  if (start[1] == '!' || start[1] == '?') {
    const char *mark = start[1] == '?' ? "?>" : start[2] == '-' ? "-->" : "]]>";
    const char *found = strstr(start, mark);
    return found ? found + strlen(mark) : NULL;
  }
  take_name(start, tag);
  for (const char *at = tag->name.data + tag->name.length; at < end; at++) {
    if (*at == '>') {
      tag->kind = start[1] == '/' ? RS_TAG_END : at[-1] == '/' ? RS_TAG_EMPTY : RS_TAG_START;
      return at + 1;
    }
    if ((*at == '"' || *at == '\'') && !(at = memchr(at + 1, *at, (gsize)(end - at - 1))))
      break;
  }
  return NULL;
}

gboolean rs_tag_reader_next(RsTagReader *reader, const char *initials, RsTag *tag, GError **error) {
  do {
    const char *start = reader->window->str + reader->at, *at = start;
    const char *end = reader->window->str + reader->window->len;
    while (at < end && (*at != '<' || !is_wanted(at, end, initials)))
      at++;
    *tag = (RsTag){start == end ? RS_TAG_NONE : RS_TAG_TEXT};
    if (at == start && start < end)
      at = take_markup(start, end, tag);
    if (at && (at > start || reader->has_ended)) {
      tag->text = (RsSpan){start, (gsize)(at - start)};
      reader->at += tag->text.length;
      return TRUE;
    }
  } while (read_on(reader, error));
  return FALSE;
}

typedef struct {
  RsSpan name, value;
  const char *end;
} Attribute;

/* Goes on from `attribute->end`. */
static gboolean take_attribute(const RsTag *tag, Attribute *attribute) {
  const char *at = attribute->end, *end = tag->text.data + tag->text.length;
  while (at < end && g_ascii_isspace(*at))
    at++;
  const char *name = at;
  while (at < end && !ends_name(*at))
    at++;
  attribute->name = (RsSpan){name, (gsize)(at - name)};
  while (at < end && *at != '"' && *at != '\'')
    at++;
  const char *quote = at < end ? memchr(at + 1, *at, (gsize)(end - at - 1)) : NULL;
  if (!quote)
    return FALSE;
  attribute->value = (RsSpan){at + 1, (gsize)(quote - at - 1)};
  attribute->end = quote + 1;
  return TRUE;
}

RsSpan rs_tag_find(const RsTag *tag, const char *name) {
  for (Attribute at = {.end = tag->name.data + tag->name.length}; take_attribute(tag, &at);)
    if (rs_span_equal(at.name, rs_span_of(name)))
      return at.value;
  return (RsSpan){0};
}

void rs_tag_append_without(GString *xml, const RsTag *tag, const char *const *names) {
  Attribute at = {.end = tag->name.data + tag->name.length};
  g_string_append_len(xml, tag->text.data, at.end - tag->text.data);
  while (take_attribute(tag, &at)) {
    const char *const *name = names;
    while (*name && !rs_span_equal(at.name, rs_span_of(*name)))
      name++;
    if (!*name)
      g_string_append_len(g_string_append_c(xml, ' '), at.name.data, at.end - at.name.data);
  }
}
