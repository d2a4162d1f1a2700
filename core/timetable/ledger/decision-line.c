#include "timetable/ledger/decision-line.h"

#include "table/values/days.h"

#define DIGEST_DIGITS 16
/* A day's leeway for offsets, and for an end that is the midnight after the last day. */
#define FIRST_TIME ((RS_FIRST_DAY - 1) * RS_DAY)
#define LAST_TIME ((RS_LAST_DAY + 3) * RS_DAY)

static const char *const kind_names[] = {"step", "undo", "redo", NULL};
static const char *const action_names[] = {"move", "retime", "remove", "accept", NULL};

/* By their bits in the file. */
static const guint saved_flags[] = {RS_BOOKING_ZONED, RS_BOOKING_WHOLE_DAYS, RS_BOOKING_NIGHTS};

static gint64 pack_flags(guint flags) {
  gint64 bits = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(saved_flags); i++)
    bits |= flags & saved_flags[i] ? 1 << i : 0;
  return bits;
}

static guint unpack_flags(gint64 bits) {
  guint flags = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(saved_flags); i++)
    flags |= bits >> i & 1 ? saved_flags[i] : 0;
  return flags;
}

static void put_number(GString *text, gint64 number) {
  g_string_append_printf(text, "\t%" G_GINT64_FORMAT, number);
}

static void put_text(GString *text, RsSpan utf8) {
  g_string_append_c(text, '\t');
  for (gsize i = 0; i < utf8.length; i++) {
    if ((guint8)utf8.data[i] < ' ' || utf8.data[i] == '%')
      g_string_append_printf(text, "%%%02X", (guint8)utf8.data[i]);
    else
      g_string_append_c(text, utf8.data[i]);
  }
}

void rs_step_line_write(const RsStepLine *line, GString *text) {
  put_number(g_string_assign(text, kind_names[line->kind]), (gint64)line->number);
  if (line->kind == RS_LINE_STEP) {
    put_text(text, line->file);
    put_text(text, line->note);
  }
  g_string_append_c(text, '\n');
}

void rs_decision_line_write(const RsDecisionLine *line, GString *text) {
  const RsBooking *times = &line->times;
  g_string_printf(text, "%s\t%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x",
                  action_names[line->action], line->identity.digest.high,
                  line->identity.digest.low);
  put_number(text, (gint64)line->identity.copy);
  put_number(text, (gint64)line->identity.copies);
  put_text(text, line->room.building);
  put_text(text, line->room.room);
  const gint64 numbers[] = {times->start, times->end, times->start_offset, times->end_offset,
                            pack_flags(times->flags)};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    put_number(text, numbers[i]);
  put_text(text, line->who);
  if (line->action == RS_ACTION_MOVE) {
    put_text(text, line->new_room.building);
    put_text(text, line->new_room.room);
  } else if (line->action == RS_ACTION_RETIME) {
    put_number(text, line->new_time.from);
    put_number(text, line->new_time.to);
  }
  g_string_append_c(text, '\n');
}

typedef struct {
  char *rest; /* NULL after the last field */
  gboolean sound;
  char none[1];
} Fields;

static char *take_field(Fields *fields) {
  char *field = fields->rest;
  fields->rest = field ? strchr(field, '\t') : NULL;
  if (fields->rest)
    *fields->rest++ = '\0';
  fields->sound &= field != NULL;
  return field ? field : fields->none;
}

static guint take_name(Fields *fields, const char *const *names) {
  const char *field = take_field(fields);
  for (guint i = 0; names[i]; i++)
    if (g_str_equal(field, names[i]))
      return i;
  fields->sound = FALSE;
  return 0;
}

static gint64 take_number(Fields *fields, gint64 least, gint64 most) {
  gint64 number = least;
  fields->sound &= g_ascii_string_to_signed(take_field(fields), 10, least, most, &number, NULL);
  return number;
}

static RsSpan take_text(Fields *fields) {
  char *field = take_field(fields);
  char *to = field;
  for (const char *at = field; *at; at++) {
    if (*at != '%') {
      *to++ = *at;
    } else if (g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
      *to++ = (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2]));
      at += 2;
    } else {
      fields->sound = FALSE;
    }
  }
  *to = '\0';
  for (const char *part = field; part < to; part += strlen(part) + 1)
    fields->sound &= g_utf8_validate(part, -1, NULL);
  return (RsSpan){field, (gsize)(to - field)};
}

static RsRoomName take_room(Fields *fields) {
  RsSpan building = take_text(fields);
  return (RsRoomName){building, take_text(fields)};
}

static RsPeriod take_period(Fields *fields) {
  gint64 from = take_number(fields, FIRST_TIME, LAST_TIME - 1);
  return (RsPeriod){from, take_number(fields, from + 1, LAST_TIME)};
}

static RsDigest take_digest(Fields *fields) {
  char *field = take_field(fields);
  RsDigest digest = {0};
  fields->sound &=
      strlen(field) == (gsize)2 * DIGEST_DIGITS &&
      g_ascii_string_to_unsigned(field + DIGEST_DIGITS, 16, 0, G_MAXUINT64, &digest.low, NULL);
  if (!fields->sound)
    return digest;
  field[DIGEST_DIGITS] = '\0';
  fields->sound = g_ascii_string_to_unsigned(field, 16, 0, G_MAXUINT64, &digest.high, NULL);
  return digest;
}

gboolean rs_step_line_parse(char *text, RsStepLine *line) {
  Fields fields = {.sound = TRUE};
  fields.rest = text;
  *line = (RsStepLine){take_name(&fields, kind_names)};
  line->number = (guint64)take_number(&fields, 1, G_MAXINT64);
  if (line->kind == RS_LINE_STEP) {
    line->file = take_text(&fields);
    line->note = take_text(&fields);
  }
  return fields.sound && !fields.rest;
}

gboolean rs_decision_line_parse(char *text, RsDecisionLine *line) {
  Fields fields = {.sound = TRUE};
  fields.rest = text;
  *line = (RsDecisionLine){take_name(&fields, action_names)};
  line->identity.digest = take_digest(&fields);
  /* The first of equal rows is never removed. */
  gint64 copy = take_number(&fields, line->action == RS_ACTION_REMOVE ? 2 : 1, G_MAXINT64);
  line->identity.copy = (guint64)copy;
  line->identity.copies = (guint64)take_number(&fields, copy, G_MAXINT64);
  line->room = take_room(&fields);
  RsPeriod period = take_period(&fields);
  line->times.start = period.from;
  line->times.end = period.to;
  line->times.start_offset = (gint32)take_number(&fields, -RS_DAY, RS_DAY);
  line->times.end_offset = (gint32)take_number(&fields, -RS_DAY, RS_DAY);
  line->times.flags = unpack_flags(take_number(&fields, 0, (1 << G_N_ELEMENTS(saved_flags)) - 1));
  line->who = take_text(&fields);
  if (line->action == RS_ACTION_MOVE)
    line->new_room = take_room(&fields);
  else if (line->action == RS_ACTION_RETIME)
    line->new_time = take_period(&fields);
  return fields.sound && !fields.rest;
}
