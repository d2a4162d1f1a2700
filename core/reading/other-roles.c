/* Which columns name the room, the status and the guest. */
#include "reading/source-private.h"

static gboolean is_yes_or_no(RsSpan cell) {
  return rs_vocabulary_is_yes(cell) || rs_vocabulary_is_no(cell);
}

/* Numbers and single letters may be rooms. */
static gboolean is_yes_or_no_in_words(RsSpan cell) {
  return cell.length > 1 && is_yes_or_no(cell);
}

gboolean rs_source_holds_names(const RsSource *source, int index) {
  const RsColumn *column = &source->columns[index];
  /* Under a plain "Room", even 1-2-03 is one. */
  gboolean may_be_dates = !rs_column_name_is_all(&column->name, RS_TERM_ROOM | RS_NAME_QUALIFIERS);
  return !column->filled ||
         ((!may_be_dates || column->dates < column->bare_numbers + column->filled) &&
          rs_source_count_cells(source, index, is_yes_or_no_in_words) < column->filled);
}

/* The position of the first of `kinds` that the name has, counted from the last; 0 for none. */
static guint rank_kind(const RsColumnName *name, const guint32 *kinds, guint n_kinds) {
  for (guint i = 0; i < n_kinds; i++)
    if (name->meanings & kinds[i])
      return n_kinds - i;
  return 0;
}

static guint rank_room(const RsSource *source, int index, RsRole role) {
  static const guint32 kinds[] = {RS_TERM_ROOM, RS_TERM_UNIT, RS_TERM_ROOMS, RS_TERM_LOCATION};
  const guint32 any_kind = RS_TERM_ROOM | RS_TERM_UNIT | RS_TERM_ROOMS | RS_TERM_LOCATION;
  const RsColumn *column = &source->columns[index];
  const RsColumnName *name = &column->name;
  guint kind = rank_kind(name, kinds, G_N_ELEMENTS(kinds));
  gboolean is_count = name->meanings & RS_TERM_ROOMS && column->digits == column->filled &&
                      (column->filled || name->n_terms > 1) &&
                      !(name->meanings & (RS_TERM_ROOM | RS_TERM_UNIT));
  if (rs_vocabulary_is_named(source->names[index], RS_NAME_LODGING_UNIT))
    return rs_source_has(source, RS_ROLE_START) &&
                   source->columns[source->roles[RS_ROLE_START]].name.meanings & RS_TERM_ARRIVAL
               ? 3
               : 0;
  if (!kind || is_count || name->meanings & (RS_TERM_UNRELATED | RS_TERM_STATUS) ||
      !rs_source_holds_names(source, index))
    return 0;
  if (!rs_column_name_is_all(name, any_kind | RS_NAME_QUALIFIERS))
    return column->filled || !source->n_rows ? kind : 0;
  guint plainness = rs_column_name_is_all(name, any_kind) ? 2 : !(name->meanings & RS_TERM_ID);
  return (column->filled ? 30 : 10) + 3 * kind + plainness;
}

static guint rank_all_day(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  return column->name.meanings & RS_TERM_ALL_DAY &&
         rs_column_name_is_all(&column->name, RS_TERM_ALL_DAY | RS_TERM_BOOKING) &&
         (!column->filled ||
          rs_column_holds(column, rs_source_count_cells(source, index, is_yes_or_no)));
}

static gboolean is_dated_in_every_booking(const RsSource *source, int index) {
  guint n_bookings = 0;
  for (const RsHeadRow *row = source->rows; row < source->rows + source->n_rows; row++) {
    if (!rs_cell_is_real_date(rs_span_of(rs_head_row_get_cell(row, source->roles[RS_ROLE_START]))))
      continue;
    if (!rs_cell_is_real_date(rs_span_of(rs_head_row_get_cell(row, index))))
      return FALSE;
    n_bookings++;
  }
  return n_bookings > 1;
}

/* Only a status knows of a booking that was taken up again. A date in every row is a deadline. */
static gboolean is_cancellation_date(const RsSource *source, int index) {
  for (guint i = 0; i < source->n_statuses; i++)
    if (source->columns[source->statuses[i]].name.meanings & RS_TERM_STATUS)
      return FALSE;
  return rs_vocabulary_is_named(source->names[index], RS_NAME_CANCELLATION_DATE) &&
         !is_dated_in_every_booking(source, index);
}

/* "Room status" and "Payment status" are not the booking's own. */
static guint rank_status(const RsSource *source, int index, RsRole role) {
  const RsColumnName *name = &source->columns[index].name;
  for (guint i = 0; i < source->n_statuses; i++)
    if (source->statuses[i] == index)
      return 0;
  if (is_cancellation_date(source, index))
    return 1;
  if (name->meanings & RS_TERM_CANCELLED)
    return rs_column_name_is_all(name, RS_TERM_CANCELLED | RS_TERM_BOOKING | RS_TERM_DATE);
  if (!(name->meanings & RS_TERM_STATUS) ||
      !rs_column_name_is_all(name, RS_TERM_STATUS | RS_NAME_QUALIFIERS))
    return 0;
  return 2 + (rs_source_count_cells(source, index, rs_vocabulary_is_cancelled) > 0);
}

static guint rank_guest(const RsSource *source, int index, RsRole role) {
  static const guint32 kinds[] = {RS_TERM_GUEST, RS_TERM_SUBJECT, RS_TERM_NAME, RS_TERM_CONTACT};
  const guint32 any_kind = RS_TERM_GUEST | RS_TERM_SUBJECT | RS_TERM_NAME | RS_TERM_CONTACT;
  const RsColumn *column = &source->columns[index];
  guint kind = rank_kind(&column->name, kinds, G_N_ELEMENTS(kinds));
  if (!kind || column->name.meanings & RS_TERM_UNRELATED ||
      (source->n_rows && column->numbers + column->dates >= column->filled))
    return 0;
  return kind + 10 * rs_column_name_is_all(&column->name, any_kind | RS_TERM_BOOKING);
}

/* A booking may be cancelled in one column and rejected in another. */
static void find_statuses(RsSource *source, gboolean is_given) {
  if (is_given && rs_source_has(source, RS_ROLE_STATUS))
    source->statuses[source->n_statuses++] = source->roles[RS_ROLE_STATUS];
  while (!is_given && source->n_statuses < RS_MAX_STATUS_COLUMNS) {
    rs_source_elect_first(source, RS_ROLE_STATUS, rank_status);
    if (!rs_source_has(source, RS_ROLE_STATUS))
      break;
    source->statuses[source->n_statuses++] = source->roles[RS_ROLE_STATUS];
  }
  source->roles[RS_ROLE_STATUS] = source->n_statuses ? source->statuses[0] : RS_NO_COLUMN;
}

/* It moves all cells after it. A moved date is unreadable, but any text is a room. */
gboolean rs_source_may_move_room(const RsSource *source) {
  int last_moment = RS_NO_COLUMN;
  for (RsRole role = RS_ROLE_START; role <= RS_ROLE_END_TIME; role++)
    last_moment = MAX(last_moment, source->roles[role]);
  return source->header && source->roles[RS_ROLE_ROOM] > last_moment + 1;
}

static guint find_row_width(const RsSource *source) {
  if (!source->header || !rs_source_may_move_room(source))
    return 0;
  guint n_regular = 0;
  for (guint i = 0; i < source->n_rows; i++)
    n_regular += source->rows[i].n_cells == source->header->n_cells;
  return 2 * n_regular > source->n_rows ? source->header->n_cells : 0;
}

void rs_source_find_other_roles(RsSource *source, const gboolean *is_given) {
  if (source->header && !is_given[RS_ROLE_ROOM])
    rs_source_elect(source, RS_ROLE_ROOM, rank_room);
  source->row_width = find_row_width(source);
  rs_source_find_places(source, is_given[RS_ROLE_ROOM]);
  if (!is_given[RS_ROLE_ALL_DAY])
    rs_source_elect_first(source, RS_ROLE_ALL_DAY, rank_all_day);
  find_statuses(source, is_given[RS_ROLE_STATUS]);
  source->subject = is_given[RS_ROLE_STATUS]
                        ? RS_NO_COLUMN
                        : rs_source_find_named(source, RS_NAME_CALENDAR_SUBJECT);
  if (source->header && !is_given[RS_ROLE_GUEST])
    rs_source_elect_first(source, RS_ROLE_GUEST, rank_guest);
}
