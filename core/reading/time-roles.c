/* Which columns say when a booking starts and ends. */
#include "reading/source-private.h"

#define STARTS (RS_TERM_START | RS_TERM_ARRIVAL | RS_TERM_FROM)
#define ENDS (RS_TERM_END | RS_TERM_DEPARTURE | RS_TERM_UNTIL)
#define MOMENTS (RS_TERM_DATE | RS_TERM_TIME)

/* How well a name suits, from worst to best. A side is a start or an end. */
typedef enum {
  UNSUITED,
  PART_WITHOUT_SIDE,    /* Date of hire */
  BOOKING_WITHOUT_SIDE, /* Booking date */
  PART,                 /* Start of hire; this ties with a plain Date */
  BOOKING,              /* Booking start */
  ARRIVAL,              /* which beside a Start is when someone turned up */
  WHOLE,
  N_GRADES,
} Grade;

static gboolean is_date_role(RsRole role) {
  return role == RS_ROLE_START || role == RS_ROLE_END;
}

static guint32 get_side(RsRole role) {
  return role == RS_ROLE_START || role == RS_ROLE_START_TIME ? STARTS : ENDS;
}

gboolean rs_source_has_own_times(const RsSource *source, RsRole role) {
  if (!rs_source_has(source, role))
    return FALSE;
  const RsColumn *column = &source->columns[source->roles[role]];
  return 2 * column->dates_with_times > column->dates;
}

static gboolean follows(const RsSource *source, int column, RsRole role) {
  return column > 0 && source->roles[role] == column - 1;
}

static gboolean is_named(const RsSource *source, RsRole role, guint32 meanings) {
  return rs_source_has(source, role) &&
         source->columns[source->roles[role]].name.meanings & meanings;
}

static Grade grade_without_side(const RsSource *source, int column, RsRole role) {
  const RsColumnName *name = &source->columns[column].name;
  /* As in "Start date, Time, End date, Time". */
  if (role == RS_ROLE_END ||
      (role == RS_ROLE_END_TIME &&
       !(follows(source, column, RS_ROLE_END) && rs_source_has(source, RS_ROLE_START_TIME))))
    return UNSUITED;
  /* A spreadsheet's merged heading leaves its second cell empty. */
  if (!name->n_terms && !is_date_role(role) && source->columns[column].times)
    return follows(source, column, role - 1) ? PART : UNSUITED;
  if (!(name->meanings & (is_date_role(role) ? MOMENTS : RS_TERM_TIME)))
    return UNSUITED;
  if (!rs_column_name_is_all(name, MOMENTS | RS_TERM_BOOKING))
    return PART_WITHOUT_SIDE;
  gboolean is_doubtful = name->meanings & (RS_TERM_BOOKING | RS_TERM_DURATION) ||
                         (role == RS_ROLE_START_TIME && follows(source, column, RS_ROLE_END));
  return is_doubtful ? BOOKING_WITHOUT_SIDE : PART;
}

static Grade grade_name(const RsSource *source, int column, RsRole role) {
  const RsColumnName *name = &source->columns[column].name;
  guint32 side = get_side(role), sides = name->meanings & (STARTS | ENDS);
  if (name->meanings & (RS_TERM_UNRELATED | RS_TERM_ALL_DAY | RS_TERM_CANCELLED))
    return UNSUITED;
  /* The "de" of "De fin" or the "in" of "In time" is weaker than a word that can only be a side. */
  if (sides & ~(guint32)(RS_TERM_FROM | RS_TERM_UNTIL))
    sides &= ~(guint32)(RS_TERM_FROM | RS_TERM_UNTIL);
  if (!sides)
    return grade_without_side(source, column, role);
  if (sides & ~side)
    return UNSUITED;
  guint32 known = STARTS | ENDS | MOMENTS;
  if (rs_column_name_is_all(name, known))
    return sides & (RS_TERM_START | RS_TERM_END) ||
                   sides == (sides & (RS_TERM_FROM | RS_TERM_UNTIL))
               ? WHOLE
               : ARRIVAL;
  return rs_column_name_is_all(name, known | RS_TERM_BOOKING) ? BOOKING : PART;
}

/* For a column whose cells tell nothing. The second of two equal names is the time. */
static gboolean is_named_as_time(const RsSource *source, int column) {
  guint32 meanings = source->columns[column].name.meanings;
  if (column > 0 && g_str_equal(source->names[column - 1], source->names[column]))
    return TRUE;
  return meanings & RS_TERM_TIME && !(meanings & RS_TERM_DATE);
}

/* Numbers such as 45306 or 930 are dates or times only under a name that says so. */
static gboolean holds_mere_numbers(const RsColumn *column, RsRole role, Grade grade) {
  guint32 meanings = column->name.meanings;
  return grade <= PART && column->bare_numbers == column->filled &&
         (meanings & RS_TERM_DURATION ||
          !(meanings & (is_date_role(role) ? RS_TERM_DATE : MOMENTS)));
}

/* Where the head's cells are empty or faulty, only a name that leaves no doubt will do. */
static gboolean suits_by_name(const RsSource *source, int index, RsRole role, Grade grade) {
  const RsColumn *column = &source->columns[index];
  const guint32 clear = (MOMENTS | STARTS | ENDS) & ~(guint32)(RS_TERM_FROM | RS_TERM_UNTIL);
  if (column->time_ranges || is_named_as_time(source, index) == is_date_role(role) ||
      (column->filled && !(column->name.meanings & clear)))
    return FALSE;
  /* An "Arrival time" that guests fill in as they like is no time column. */
  if (!is_date_role(role) && source->n_rows)
    return grade == WHOLE && !rs_source_has_own_times(source, role - 1);
  return grade > PART || rs_column_name_is_all(&column->name, MOMENTS);
}

/* Beside an appointment's own time, "Check-in time" says when someone turned up. */
static gboolean is_attendance(const RsSource *source, RsRole role, Grade grade) {
  if (grade != ARRIVAL || is_date_role(role) || is_named(source, RS_ROLE_START, RS_TERM_ARRIVAL))
    return FALSE;
  gboolean has_time = FALSE, has_duration = FALSE;
  for (const RsColumn *column = source->columns; column < source->columns + source->n_columns;
       column++) {
    has_time |= rs_column_name_is_all(&column->name, RS_TERM_TIME | RS_TERM_START) &&
                rs_column_holds_times(column);
    has_duration |= column->name.meanings & RS_TERM_DURATION && column->filled;
  }
  return has_time && (role == RS_ROLE_START_TIME || has_duration);
}

/* Any column whose cells fit beats one that has only its name. */
static guint rank_moment(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  Grade grade = grade_name(source, index, role);
  gboolean has_dates = rs_column_holds_dates(column);
  if (grade == UNSUITED || is_attendance(source, role, grade) ||
      (!is_date_role(role) && grade < WHOLE && rs_source_has_own_times(source, role - 1)))
    return 0;
  if (!has_dates && !rs_column_holds_times(column))
    return suits_by_name(source, index, role, grade) ? 2 * grade : 0;
  if (has_dates != is_date_role(role) || holds_mere_numbers(column, role, grade))
    return 0;
  return 2 * (N_GRADES + grade) + (grade > PART && column->dates_with_times > 0);
}

static guint rank_time_range(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  guint32 meanings = column->name.meanings;
  if (!rs_column_holds(column, column->time_ranges) || meanings & RS_TERM_UNRELATED)
    return 0;
  return meanings & RS_TERM_TIME || (meanings & STARTS && meanings & ENDS);
}

static guint count_durations(const RsSource *source, int column) {
  guint count = 0;
  RsDuration duration;
  for (guint i = 0; i < source->n_rows; i++)
    count += rs_duration_parse(rs_span_of(rs_head_row_get_cell(&source->rows[i], column)), 0,
                               &duration) == RS_MOMENT_OK;
  return count;
}

static guint rank_duration(const RsSource *source, int index, RsRole role) {
  const RsColumn *column = &source->columns[index];
  const RsColumnName *name = &column->name;
  if (!(name->meanings & RS_TERM_DURATION) || name->meanings & RS_TERM_UNRELATED ||
      (column->filled && !rs_column_holds(column, count_durations(source, index))))
    return 0;
  gboolean is_whole = rs_column_name_is_all(name, RS_TERM_DURATION | RS_TERM_NUMBER |
                                                      RS_TERM_BOOKING | RS_TERM_FROM);
  return is_whole ? 3 + (column->filled > 0) : column->filled > 0;
}

static void drop_role(RsSource *source, RsRole role) {
  source->roles[role] = RS_NO_COLUMN;
  g_clear_pointer(&source->rivals[role], g_array_unref);
}

static void find_dates(RsSource *source, const gboolean *is_given) {
  int end = source->roles[RS_ROLE_END];
  if (!is_given[RS_ROLE_START] && !rs_source_elect(source, RS_ROLE_START, rank_moment) &&
      end != RS_NO_COLUMN && rank_moment(source, end, RS_ROLE_START))
    source->roles[RS_ROLE_START] = end;
  if (is_given[RS_ROLE_END])
    return;
  rs_source_elect(source, RS_ROLE_END, rank_moment);
  /* A column "A" means "to" only beside one that means "from". */
  if (!rs_source_has(source, RS_ROLE_START) &&
      !is_named(source, RS_ROLE_END, RS_TERM_END | RS_TERM_DEPARTURE))
    drop_role(source, RS_ROLE_END);
}

static void find_times(RsSource *source, const gboolean *is_given) {
  if (!is_given[RS_ROLE_START_TIME])
    rs_source_elect(source, RS_ROLE_START_TIME, rank_moment);
  if (!is_given[RS_ROLE_END_TIME])
    rs_source_elect(source, RS_ROLE_END_TIME, rank_moment);
  if (is_given[RS_ROLE_END_TIME] || rs_source_has(source, RS_ROLE_END_TIME) ||
      rs_source_has_own_times(source, RS_ROLE_START) ||
      rs_source_has_own_times(source, RS_ROLE_END))
    return;

  /* One cell may hold both: "9:00 - 10:00". */
  int start = source->roles[RS_ROLE_START_TIME];
  if (start == RS_NO_COLUMN && !is_given[RS_ROLE_START_TIME])
    rs_source_elect(source, RS_ROLE_START_TIME, rank_time_range);
  start = source->roles[RS_ROLE_START_TIME];
  if (start != RS_NO_COLUMN &&
      rs_column_holds(&source->columns[start], source->columns[start].time_ranges))
    source->roles[RS_ROLE_END_TIME] = start;
}

static void find_duration(RsSource *source, const gboolean *is_given) {
  if (rs_source_has(source, RS_ROLE_DURATION) && !is_given[RS_ROLE_END]) {
    drop_role(source, RS_ROLE_END_TIME);
    return;
  }
  gboolean has_start_time =
      rs_source_has(source, RS_ROLE_START_TIME) || rs_source_has_own_times(source, RS_ROLE_START);
  if (is_given[RS_ROLE_DURATION] || rs_source_has(source, RS_ROLE_END_TIME) ||
      rs_source_has_own_times(source, RS_ROLE_END))
    return;
  if (!rs_source_has(source, RS_ROLE_END)) {
    rs_source_elect(source, RS_ROLE_DURATION, rank_duration);
  } else if (has_start_time && !is_given[RS_ROLE_END]) {
    /* A hotel notes when guests arrive, but its bookings are nights all the same. */
    gboolean is_stay = is_named(source, RS_ROLE_END, RS_TERM_DEPARTURE);
    if (!is_stay && rs_source_has(source, RS_ROLE_START_TIME) &&
        rs_source_elect(source, RS_ROLE_DURATION, rank_duration))
      return;
    if (!is_given[RS_ROLE_START_TIME] && (is_stay || !is_named(source, RS_ROLE_START_TIME, STARTS)))
      drop_role(source, RS_ROLE_START_TIME);
  }
}

/* A list of desks and days has neither ends nor times: each row takes its day. */
static gboolean is_list_of_days(const RsSource *source) {
  if (!rs_source_has(source, RS_ROLE_START) || is_named(source, RS_ROLE_START, STARTS) ||
      rs_source_has(source, RS_ROLE_END) || rs_source_has(source, RS_ROLE_DURATION) ||
      !rs_column_name_is_all(&source->columns[source->roles[RS_ROLE_START]].name, RS_TERM_DATE))
    return FALSE;
  if (rs_source_find_named(source, RS_NAME_PART_OF_DAY) != RS_NO_COLUMN)
    return FALSE;
  for (int i = 0; i < (int)source->n_columns; i++) {
    const RsColumn *column = &source->columns[i];
    gboolean is_start = i == source->roles[RS_ROLE_START];
    if (column->dates_with_times || column->time_ranges ||
        rs_column_holds(column, rs_source_count_cells(source, i, rs_vocabulary_is_part_of_day)) ||
        (!is_start && column->dates + column->times > column->bare_numbers) ||
        (!is_start && column->name.meanings & (RS_TERM_TIME | RS_TERM_DURATION | STARTS | ENDS)))
      return FALSE;
  }
  return TRUE;
}

/* Room, start date, start time, end date, end time. */
static void take_usual_order(RsSource *source, const gboolean *is_given) {
  const RsColumn *columns = source->columns;
  if (source->n_columns < 5 || !rs_column_holds_dates(&columns[1]) ||
      !rs_column_holds_times(&columns[2]) || !rs_column_holds_dates(&columns[3]) ||
      !rs_column_holds_times(&columns[4]))
    return;
  static const RsRole usual[] = {RS_ROLE_ROOM, RS_ROLE_START, RS_ROLE_START_TIME, RS_ROLE_END,
                                 RS_ROLE_END_TIME};
  for (int column = 0; column < (int)G_N_ELEMENTS(usual); column++)
    if (!is_given[usual[column]] && rs_source_get_role(source, column) == RS_N_ROLES)
      source->roles[usual[column]] = column;
  if (source->n_columns > 5 && !is_given[RS_ROLE_GUEST] &&
      rs_source_get_role(source, 5) == RS_N_ROLES)
    source->roles[RS_ROLE_GUEST] = 5;
}

static gboolean is_meridiem(RsSpan cell) {
  return rs_cell_get_meridiem(cell) != 0;
}

static gboolean precedes_meridiem(const RsSource *source, RsRole role) {
  int next = source->roles[role] + 1;
  return rs_source_has(source, role) && next < (int)source->n_columns &&
         rs_column_holds(&source->columns[next], rs_source_count_cells(source, next, is_meridiem));
}

void rs_source_find_time_roles(RsSource *source, const gboolean *is_given) {
  if (!source->header) {
    take_usual_order(source, is_given);
    return;
  }
  find_dates(source, is_given);
  find_times(source, is_given);
  find_duration(source, is_given);
  /* With no rows to show it, a lone "Time" may hold both. */
  if (!source->n_rows && !rs_source_has_end(source) &&
      !is_named(source, RS_ROLE_START_TIME, STARTS))
    source->roles[RS_ROLE_END_TIME] = source->roles[RS_ROLE_START_TIME];
  source->has_meridiem_columns =
      precedes_meridiem(source, RS_ROLE_START_TIME) &&
      source->roles[RS_ROLE_START_TIME] != source->roles[RS_ROLE_END_TIME] &&
      (!rs_source_has(source, RS_ROLE_END_TIME) || precedes_meridiem(source, RS_ROLE_END_TIME));
  if (!is_given[RS_ROLE_END] && is_list_of_days(source))
    source->roles[RS_ROLE_END] = source->roles[RS_ROLE_START];
}
