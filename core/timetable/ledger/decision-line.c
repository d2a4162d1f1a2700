#include "timetable/ledger/decision-line.h"

#include "table/values/days.h"

#define DIGEST_DIGITS 16
/* A day's leeway for offsets, and for an end that is the midnight after the last day. */
#define FIRST_TIME ((RS_FIRST_DAY - 1) * RS_DAY)
#define LAST_TIME ((RS_LAST_DAY + 3) * RS_DAY)

static const char *const kind_names[] = {"step", "undo", "redo", NULL};
static const char *const action_names[] = {"move", "retime", "remove", "accept", NULL};

/* By their bits in the file. */
static const guint saved_flags[] = {RS_BOOKING_ZONED, RS_BOOKING_WHOLE_DAYS, RS_BOOKING_NIGHTS,
                                    RS_BOOKING_PERIODS};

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

static void put_room(GString *text, RsRoomName room) {
  put_text(text, room.building);
  put_text(text, room.room);
}

static void put_period(GString *text, RsPeriod period) {
  put_number(text, period.from);
  put_number(text, period.to);
}

static void put_half_digest(GString *text, guint64 half) {
  g_string_append_printf(text, "%016" G_GINT64_MODIFIER "x", half);
}

static void append_line(RsJournal *journal, GString *text) {
  g_string_append_c(text, '\n');
  rs_journal_append(journal, (RsSpan){text->str, text->len});
}

void rs_step_line_append(const RsStepLine *line, guint version, RsJournal *journal) {
  g_autoptr(GString) text = g_string_new(kind_names[line->kind]);
  if (version > 1 || line->kind != RS_LINE_STEP)
    put_number(text, (gint64)line->step);
  if (line->kind == RS_LINE_STEP) {
    put_number(text, (gint64)line->n_decisions);
    put_text(text, line->file);
    put_text(text, line->note);
  } else if (version > 1) {
    put_number(text, (gint64)line->time);
  }
  append_line(journal, text);
}

void rs_decision_line_append(const RsSavedDecision *saved, RsJournal *journal) {
  const RsBooking *times = &saved->times;
  const RsIdentity *identity = &saved->identity;
  g_autoptr(GString) text = g_string_new(action_names[saved->decision.action]);
  put_half_digest(g_string_append_c(text, '\t'), identity->digest.high);
  put_half_digest(text, identity->digest.low);
  const guint64 counts[] = {identity->copy, identity->copies, identity->nth, identity->n_alike};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++)
    put_number(text, (gint64)counts[i]);
  put_room(text, saved->room);
  const gint64 numbers[] = {times->start, times->end, times->start_offset, times->end_offset,
                            pack_flags(times->flags)};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    put_number(text, numbers[i]);
  put_text(text, saved->who);
  if (saved->decision.action == RS_ACTION_MOVE)
    put_room(text, saved->new_room);
  else if (saved->decision.action == RS_ACTION_RETIME)
    put_period(text, saved->decision.time);
  append_line(journal, text);
}

void rs_sample_line_append(const RsSampleLine *line, GString *text) {
  put_half_digest(g_string_append(text, "booking\t"), line->who);
  for (guint i = 0; i < G_N_ELEMENTS(line->rooms); i++) {
    put_room(text, line->rooms[i]);
    put_period(text, line->times[i]);
  }
  g_string_append_c(text, '\n');
}

gboolean rs_line_copy(RsJournal *journal, guint64 *offset, GError **error) {
  const char *line = rs_journal_read(journal, offset, error);
  g_autoptr(GString) text = g_string_new(line);
  if (line)
    append_line(journal, text);
  return line != NULL;
}

typedef struct {
  char *rest; /* NULL after the last field */
  gboolean sound;
  char none[1];
} Fields;

static char *take_field(Fields *fields) {
  char *field = fields->rest;
  fields->sound &= field != NULL;
  if (!field)
    return fields->none;
  fields->rest = strchr(field, '\t');
  if (fields->rest)
    *fields->rest++ = '\0';
  return field;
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

gboolean rs_step_line_parse(char *text, guint version, RsStepLine *line) {
  Fields fields = {.sound = TRUE};
  fields.rest = text;
  *line = (RsStepLine){take_name(&fields, kind_names)};
  if (version > 1 || line->kind != RS_LINE_STEP)
    line->step = line->time = (guint64)take_number(&fields, 1, LAST_TIME * G_USEC_PER_SEC);
  if (line->kind == RS_LINE_STEP) {
    line->n_decisions = (guint64)take_number(&fields, 1, G_MAXINT64);
    line->file = take_text(&fields);
    line->note = take_text(&fields);
  } else if (version > 1) {
    line->time = (guint64)take_number(&fields, 1, LAST_TIME * G_USEC_PER_SEC);
  }
  return fields.sound && !fields.rest;
}

static RsIdentity take_identity(Fields *fields, guint version) {
  RsIdentity identity = {take_digest(fields)};
  identity.copy = (guint64)take_number(fields, 1, G_MAXINT64);
  identity.copies = (guint64)take_number(fields, (gint64)identity.copy, G_MAXINT64);
  if (version > 1) {
    identity.nth = (guint64)take_number(fields, 0, G_MAXINT64);
    identity.n_alike = (guint64)take_number(fields, (gint64)identity.nth, G_MAXINT64);
  }
  return identity;
}

gboolean rs_sample_line_parse(char *text, RsSampleLine *line) {
  Fields fields = {.sound = TRUE};
  fields.rest = text;
  take_name(&fields, (const char *const[]){"booking", NULL});
  fields.sound &=
      g_ascii_string_to_unsigned(take_field(&fields), 16, 0, G_MAXUINT64, &line->who, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(line->rooms); i++) {
    line->rooms[i] = take_room(&fields);
    line->times[i] = take_period(&fields);
  }
  return fields.sound && !fields.rest;
}

gboolean rs_decision_line_parse(char *text, guint version, RsSavedDecision *saved) {
  Fields fields = {.sound = TRUE};
  fields.rest = text;
  *saved = (RsSavedDecision){{take_name(&fields, action_names)}};
  saved->identity = take_identity(&fields, version);
  saved->room = take_room(&fields);
  RsPeriod period = take_period(&fields);
  saved->times.start = period.from;
  saved->times.end = period.to;
  saved->times.start_offset = (gint32)take_number(&fields, -RS_DAY, RS_DAY);
  saved->times.end_offset = (gint32)take_number(&fields, -RS_DAY, RS_DAY);
  saved->times.flags = unpack_flags(take_number(&fields, 0, (1 << G_N_ELEMENTS(saved_flags)) - 1));
  saved->who = take_text(&fields);
  if (saved->decision.action == RS_ACTION_MOVE)
    saved->new_room = take_room(&fields);
  else if (saved->decision.action == RS_ACTION_RETIME)
    saved->decision.time = take_period(&fields);
  return fields.sound && !fields.rest;
}
