/* From a row's cells to its people, and to the meetings at which it takes them. */
#include "booking/people.h"

#include "base/error.h"
#include "booking/rows/find-rooms.h"
#include "reading/twins.h"
#include "table/cells.h"
#include "table/values/cell-error.h"

#include <glib/gi18n-lib.h>

#define MAX_INITIALS 3
#define BOOKED 1
#define FEW_NAMES 256
#define SHORT_KEY_BYTES 31
#define SHORT_KEY_MARK 0x80000000U
/* One is too small for the staff of a university. */
#define N_MEMOS 2
#define MEMO_BYTES (448 * RS_KIB)

typedef struct {
  RsMemo memos[N_MEMOS]; /* from a cell to its people, as an RsRoomList */
  GString *list;         /* one that the memo has no place for */
  RsRoomList *found; /* for the row in hand; its `reason` is BOOKED once a row has had meetings */
  guint32 coming[RS_PEOPLE_ROWS_AHEAD]; /* hashes of the cells of the foreseen rows */
} Column;

struct RsPeopleParser {
  Column columns[RS_MAX_PEOPLE_COLUMNS];
  guint n_columns;
  GArray *listed; /* of RsListedRoom, in `text` */
  GString *text;
  RsForeseenRow rows_ahead[RS_PEOPLE_ROWS_AHEAD];
  RsSpan *cells_ahead;
  RsPerson *people;
  guint capacity;
  GArray *meetings;
  RsRoomList *nowhere; /* one room with no name */
};

G_GNUC_NO_INLINE static RsPeopleParser *people_parser_new(guint n_columns) {
  RsPeopleParser *own = g_new0(RsPeopleParser, 1);
  own->n_columns = n_columns;
  for (guint i = 0; i < n_columns; i++) {
    for (guint j = 0; j < N_MEMOS; j++)
      rs_memo_init(&own->columns[i].memos[j], n_columns > 2 ? 4096 : 16384, MEMO_BYTES / n_columns);
    own->columns[i].list = g_string_new(NULL);
  }
  own->listed = g_array_new(FALSE, FALSE, sizeof(RsListedRoom));
  own->text = g_string_new(NULL);
  own->meetings = g_array_new(FALSE, FALSE, sizeof(RsBooking));
  own->nowhere = g_malloc0(sizeof(RsRoomList) + sizeof(RsListedRoom));
  own->nowhere->n_rooms = 1;
  return own;
}

void rs_people_parser_free(RsPeopleParser *own) {
  for (guint i = 0; i < own->n_columns; i++) {
    for (guint j = 0; j < N_MEMOS; j++)
      rs_memo_clear(&own->columns[i].memos[j]);
    g_string_free(own->columns[i].list, TRUE);
  }
  g_array_unref(own->listed);
  g_string_free(own->text, TRUE);
  g_array_unref(own->meetings);
  g_free(own->cells_ahead);
  g_free(own->nowhere);
  g_free(own->people);
  g_free(own);
}

static RsMemo *get_memo(RsPeopleParser *own, guint column, guint32 hash) {
  return &own->columns[column].memos[(hash >> 15) % N_MEMOS];
}

/* Trimmed. */
static RsSpan take_part(RsSpan *rest, const char *separators) {
  gsize length = 0;
  while (length < rest->length && !(rest->data[length] && strchr(separators, rest->data[length])))
    length++;
  RsSpan part = {rest->data, length};
  length += length < rest->length;
  *rest = (RsSpan){rest->data + length, rest->length - length};
  return rs_natural_trim(part);
}

/* Student records mark the first of a course's teachers. */
static RsSpan strip_mark(RsSpan name) {
  static const char *const marks[] = {"(P)", "(Primary)"};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
    gsize length = strlen(marks[i]);
    if (name.length > length && memcmp(name.data + name.length - length, marks[i], length) == 0)
      return rs_natural_trim((RsSpan){name.data, name.length - length});
  }
  return name;
}

/* "Byron, Ada" and "Year 2, Group 1" are each one name. "7a, 7b", "Set 1, Set 2" and "LOR,MUE" are
 * lists, as are three names of two words. */
static gboolean has_listing_commas(RsSpan entry) {
  if (!memchr(entry.data, ',', entry.length))
    return FALSE;
  gboolean are_numbered = TRUE, are_long = TRUE,
           are_initials = !memchr(entry.data, ' ', entry.length);
  gboolean is_marked = FALSE;
  RsSpan stem = {0};
  guint count = 0;
  for (; entry.length; count++) {
    RsSpan part = take_part(&entry, ","), rest = part, word = take_part(&rest, " ");
    gboolean has_digit = FALSE;
    for (gsize i = 0; i < part.length; i++) {
      has_digit |= g_ascii_isdigit(part.data[i]);
      are_initials &= !g_ascii_islower(part.data[i]) && i < MAX_INITIALS;
    }
    word.length = rest.length ? word.length : 0;
    stem = count ? stem : word;
    are_numbered &= has_digit && rs_span_equal(word, stem);
    are_long &= rest.length > 0;
    is_marked |= entry.length && strip_mark(part).length < part.length;
  }
  return are_numbered || are_initials || (are_long && (count > 2 || is_marked));
}

static void list_person(RsPeopleParser *own, guint kind, RsSpan cell, RsSpan name) {
  GString *text = own->text;
  if (rs_vocabulary_is_nobody(name) || (*name.data == '#' && rs_cell_is_error(name)))
    return;
  RsListedRoom person = {.key_at = (guint32)text->len};
  rs_key_begin_person(text, kind);
  rs_natural_key_append(text, name);
  person.key_length = (guint32)text->len - person.key_at;
  gsize offset = (guintptr)name.data - (guintptr)cell.data;
  person.is_in_cell = offset < cell.length;
  person.name_at = (guint32)(person.is_in_cell ? offset : text->len);
  person.name_length = (guint32)name.length;
  if (!person.is_in_cell)
    rs_string_append_span(text, name);
  g_array_append_val(own->listed, person);
}

/* Its text starts after its entries. */
G_GNUC_NO_INLINE static RsRoomList *learn_cell(RsRowParser *parser, guint index, RsSpan cell,
                                               RsSpan key, guint32 hash) {
  RsPeopleParser *own = parser->people;
  RsSpan names = rs_parser_decode(parser, cell, parser->utf8);
  own->listed->len = 0;
  own->text->len = 0;
  for (RsSpan rest = names; rest.length && own->listed->len <= RS_MAX_PEOPLE_IN_CELL;) {
    RsSpan entry = take_part(&rest, ";\n");
    for (const char *commas = has_listing_commas(entry) ? "," : "";
         entry.length && own->listed->len <= RS_MAX_PEOPLE_IN_CELL;)
      list_person(own, parser->reading->people.columns[index].kind, cell,
                  strip_mark(take_part(&entry, commas)));
  }
  gsize entry_bytes = own->listed->len * sizeof(RsListedRoom);
  gsize size = sizeof(RsRoomList) + entry_bytes + own->text->len;
  RsRoomList *list = rs_memo_add(get_memo(own, index, hash), key, hash, size);
  if (!list)
    list = (RsRoomList *)g_string_set_size(own->columns[index].list, size + RS_PADDING)->str;
  *list = (RsRoomList){0, own->listed->len};
  if (entry_bytes) {
    memcpy(list->rooms, own->listed->data, entry_bytes);
    memcpy(list->rooms + list->n_rooms, own->text->str, own->text->len);
  }
  return list;
}

/* The length of a name cannot be foreseen, so a short one is filled up to a key that takes no
 * branch on it. A mark in the hash tells such keys from cells. */
typedef struct {
  guint64 words[4];
} ShortKey;

RS_ALWAYS_INLINE RsSpan fill_up(RsSpan cell, ShortKey *key) {
  static const ShortKey kept[2] = {{{G_MAXUINT64, G_MAXUINT64, G_MAXUINT64, G_MAXUINT64}}};
  const char *mask = (const char *)kept + sizeof *key - cell.length;
#pragma GCC unroll 4
  for (gsize i = 0; i < G_N_ELEMENTS(key->words); i++) {
    const guint64 length = i == G_N_ELEMENTS(key->words) - 1 ? (guint64)cell.length << 48 : 0;
    key->words[i] =
        GUINT64_TO_LE((rs_memo_load(cell.data + 8 * i) & rs_memo_load(mask + 8 * i)) | length);
  }
  return (RsSpan){(const char *)key, SHORT_KEY_BYTES};
}

RS_ALWAYS_INLINE guint32 hash_cell(RsSpan cell) {
  if (cell.length >= SHORT_KEY_BYTES)
    return rs_memo_hash(cell) & ~SHORT_KEY_MARK;
  ShortKey key;
  fill_up(cell, &key);
  const guint64 first = rs_memo_mix(key.words[0]) + key.words[1];
  const guint64 second = rs_memo_mix(~key.words[2]) + key.words[3];
  return (guint32)((rs_memo_mix(first) + rs_memo_mix(~second)) >> 16) | SHORT_KEY_MARK;
}

RS_ALWAYS_INLINE RsRoomList *recall_by(RsRowParser *parser, guint index, RsSpan cell, RsSpan key) {
  const guint32 hash =
      rs_parser_get_foreseen(parser)
          ? parser->people->columns[index].coming[parser->row->number % RS_PEOPLE_ROWS_AHEAD]
          : hash_cell(cell);
  RsRoomList *list = rs_memo_find(get_memo(parser->people, index, hash), key, hash);
  return G_LIKELY(list) ? list : learn_cell(parser, index, cell, key, hash);
}

static inline RsRoomList *recall_cell(RsRowParser *parser, guint index, RsSpan cell) {
  ShortKey key;
  return cell.length < SHORT_KEY_BYTES ? recall_by(parser, index, cell, fill_up(cell, &key))
                                       : recall_by(parser, index, cell, cell);
}

static gboolean is_named_before(const RsRowParser *parser, const RsRowPeople *people, RsSpan key) {
  for (guint i = 0; i < people->n_people; i++)
    if (rs_span_equal(people->people[i].key, key))
      return TRUE;
  const GArray *repeats = parser->reading->people.repeats;
  return G_UNLIKELY(repeats) &&
         bsearch(&(guint64){rs_repeat_of(rs_row_get_id(parser->row), key)}, repeats->data,
                 repeats->len, sizeof(guint64), rs_repeat_compare);
}

G_GNUC_NO_INLINE static gboolean refuse_row(const RsRowParser *parser, GError **error) {
  g_autofree char *row = g_strdup_printf("%" G_GUINT64_FORMAT, parser->row->number);
  return rs_fail(error, RS_ERROR_LIMIT,
                 _("In “%s”, row %s has more than 1,000 names in a cell, or books them more than a "
                   "million times, which is the limit. Split the row."),
                 rs_table_get_name(parser->table), row);
}

static gboolean list_people(RsRowParser *parser, RsRowPeople *people, GError **error) {
  RsPeopleParser *own = parser->people;
  for (guint i = 0; i < own->n_columns; i++) {
    RsSpan cell = parser->cells[parser->reading->people.columns[i].column];
    RsRoomList *list = own->columns[i].found = recall_cell(parser, i, cell);
    if (G_UNLIKELY(list->n_rooms > RS_MAX_PEOPLE_IN_CELL))
      return refuse_row(parser, error);
    if (G_UNLIKELY(own->capacity < people->n_people + list->n_rooms)) {
      own->capacity = people->n_people + list->n_rooms;
      own->people = g_renew(RsPerson, own->people, own->capacity);
    }
    people->people = own->people;
    const char *text = (const char *)(list->rooms + list->n_rooms);
    for (const RsListedRoom *listed = list->rooms; listed < list->rooms + list->n_rooms; listed++) {
      RsPerson person = {
          {(listed->is_in_cell ? cell.data : text) + listed->name_at, listed->name_length},
          {text + listed->key_at, listed->key_length}};
      if (!is_named_before(parser, people, person.key))
        own->people[people->n_people++] = person;
    }
  }
  return TRUE;
}

/* A row that is another's booking once more may bring people of its own. */
G_GNUC_NO_INLINE static gboolean only_lacks_room(RsRowParser *parser, const RsParsedRow *parsed) {
  return parsed->kind != RS_ROW_NONE && rs_reading_is_complete(parser->reading) &&
         parser->n_cells <= parser->max_cells &&
         !(parser->filters->len && rs_parser_filter(parser)) &&
         (rs_reason_get_kind(parsed->reason) == RS_REASON_TWIN ||
          rs_parser_find_rooms(parser)->reason);
}

/* A room may be held for longer than its event, which is all that takes the people. */
static void keep_to_event(RsRowParser *parser, const RsTimes *held, RsRowPeople *people) {
  RsTimes event;
  g_autoptr(GError) question = NULL;
  parser->wants_fallback = TRUE;
  gboolean is_read = !rs_parser_read_times(parser, &event, &question);
  parser->wants_fallback = FALSE;
  if (!is_read || event.start < held->start || event.end > held->end || event.end <= event.start)
    return;
  people->before += event.start - held->start;
  people->after += held->end - event.end;
}

/* Reads the row's times again, and if it has no meetings makes them in a room with no name. */
G_GNUC_NO_INLINE static gboolean read_times(RsRowParser *parser, RsRowPeople *people,
                                            GError **error) {
  RsTimes times;
  g_autoptr(GError) failure = NULL;
  if (rs_parser_read_times(parser, &times, &failure))
    return rs_error_pass_on(&failure, error);
  people->before = times.before;
  people->after = times.after;
  if (!people->n_meetings) {
    RsParsedRow made;
    guint32 reason =
        rs_parser_make_bookings(parser, parser->people->nowhere, &times, FALSE, &made, error);
    if (reason)
      return reason != RS_REASON_FAILED;
    people->meetings = made.bookings;
    people->n_meetings = made.n_bookings;
  }
  if (parser->reading->times.is_held)
    keep_to_event(parser, &times, people);
  return TRUE;
}

/* A meeting in several rooms is one meeting. */
G_GNUC_NO_INLINE static const GArray *list_meetings(RsPeopleParser *own, const RsBooking *all,
                                                    guint count) {
  g_array_set_size(own->meetings, 0);
  for (guint i = 0; i < count; i++)
    if (rs_span_equal(all[i].room_key, all->room_key))
      g_array_append_vals(own->meetings, &all[i], 1);
  return own->meetings;
}

gboolean rs_row_parser_find_people(RsRowParser *parser, const RsParsedRow *parsed,
                                   RsRowPeople *people, GError **error) {
  const RsReading *reading = parser->reading;
  gboolean is_checked = parsed->kind == RS_ROW_CHECKED;
  *people = (RsRowPeople){0};
  if (!reading->people.n_columns || (G_UNLIKELY(!is_checked) && !only_lacks_room(parser, parsed)))
    return TRUE;
  /* The event's other version has them. */
  if (rs_shared_events_leave_out(&reading->events, rs_row_get_id(parser->row),
                                 rs_span_of(RS_EVENT_PEOPLE)))
    return TRUE;
  if (G_UNLIKELY(!parser->people))
    parser->people = people_parser_new(reading->people.n_columns);
  if (!list_people(parser, people, error))
    return FALSE;
  if (!people->n_people)
    return TRUE;
  people->meetings = parsed->bookings;
  people->n_meetings = is_checked ? parsed->n_bookings : 0;
  if (G_UNLIKELY(!is_checked || reading->times.is_held ||
                 reading->times.setup.column != RS_NO_COLUMN ||
                 reading->times.teardown.column != RS_NO_COLUMN)) {
    RsRowPeople copy = *people; /* so that the caller's can stay in registers */
    if (!read_times(parser, &copy, error))
      return FALSE;
    *people = copy;
  }
  for (Column *column = parser->people->columns;
       people->n_meetings && column < parser->people->columns + parser->people->n_columns;
       column++) {
    if (G_UNLIKELY(column->found->reason != BOOKED)) {
      people->may_be_new = TRUE;
      column->found->reason = BOOKED;
    }
  }
  if (people->n_meetings > 1) {
    const GArray *meetings = list_meetings(parser->people, people->meetings, people->n_meetings);
    people->meetings = (const RsBooking *)meetings->data;
    people->n_meetings = meetings->len;
  }
  return (guint64)people->n_meetings * people->n_people <= RS_MAX_PEOPLE_BOOKINGS_IN_ROW ||
         refuse_row(parser, error);
}

G_GNUC_NO_INLINE static void begin_foreseeing(RsRowParser *parser) {
  RsPeopleParser *own = parser->people;
  own->cells_ahead = g_new(RsSpan, (gsize)RS_PEOPLE_ROWS_AHEAD * parser->n_wanted);
  for (gsize i = 0; i < RS_PEOPLE_ROWS_AHEAD; i++)
    own->rows_ahead[i] = (RsForeseenRow){G_MAXUINT64, 0, own->cells_ahead + i * parser->n_wanted};
  parser->foreseen = own->rows_ahead;
}

void rs_row_parser_foresee_people(RsRowParser *parser, const RsRow *row) {
  RsPeopleParser *own = parser->people;
  if (!own || own->columns->memos->n_entries < FEW_NAMES || parser->unpacker)
    return;
  if (G_UNLIKELY(!parser->foreseen))
    begin_foreseeing(parser);
  RsForeseenRow *ahead = &parser->foreseen[row->number % RS_PEOPLE_ROWS_AHEAD];
  ahead->number = row->number;
  ahead->n_cells = rs_row_split(row->text, parser->separator, ahead->cells, parser->n_wanted);
  for (guint i = 0; i < own->n_columns; i++) {
    guint column = (guint)parser->reading->people.columns[i].column;
    guint32 *coming = own->columns[i].coming;
    const guint32 halfway = coming[(row->number + RS_PEOPLE_ROWS_AHEAD / 2) % RS_PEOPLE_ROWS_AHEAD];
    rs_memo_fetch_entry(get_memo(own, i, halfway), halfway);
    const guint32 hash =
        hash_cell(column < ahead->n_cells ? ahead->cells[column] : parser->cells[RS_NO_COLUMN]);
    rs_memo_fetch_slot(get_memo(own, i, hash), hash);
    coming[row->number % RS_PEOPLE_ROWS_AHEAD] = hash;
  }
}
