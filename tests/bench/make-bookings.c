/* Writes a seeded bookings file to standard output: make-bookings SHAPE ROWS [SEED].
 * Every shape but the weekly one is made so that sorting its first cells as bytes gives Roomsort's
 * order, and ends each row with a reference. That lets the output of any peer be compared. */
#include "table/values/calendar.h"

#include <stdio.h>

#define FIRST_START G_GINT64_CONSTANT(1704067200) /* 2024-01-01 */
#define USUAL_PER_ROOM 2000
#define TERM_WEEKS 12
#define WEEK (7 * RS_DAY)

typedef enum { ROOMS_USUAL, ROOMS_ONE, ROOMS_MANY, ROOMS_SKEWED } Rooms;
typedef enum { ORDER_SHUFFLED, ORDER_SORTED, ORDER_REVERSED } Order;
typedef enum { DATES_ISO, DATES_AMERICAN, DATES_DOTTED, DATES_ONE_CELL, DATES_WORDS } Dates;

typedef struct {
  const char *name;
  const char *room_prefix; /* "R" if NULL */
  const char *charset;     /* UTF-8 if NULL */
  Rooms rooms;
  Order order;
  Dates dates;
  gboolean semicolons;
  gboolean quoted;   /* every cell, with CRLF and line breaks inside cells */
  gboolean dense;    /* every booking lasts a month */
  gboolean problems; /* in half of the rows */
  gboolean taught;   /* each booking has a teacher, who goes from room to room */
  gboolean weekly;   /* each row meets on one weekday, for a term */
  gboolean seated;   /* each room has a capacity, and a few bookings are too large for it */
  guint extra_words, extra_columns;
} Shape;

static const Shape shapes[] = {
    {"plain"},
    {"quoted", .quoted = TRUE, .dates = DATES_AMERICAN},
    {"oneroom", .rooms = ROOMS_ONE},
    {"manyrooms", .rooms = ROOMS_MANY},
    {"skewed", .rooms = ROOMS_SKEWED},
    {"sorted", .order = ORDER_SORTED},
    {"reversed", .order = ORDER_REVERSED},
    {"dense", .dense = TRUE},
    {"wide", .extra_words = 60},
    {"columns", .extra_columns = 191},
    {"problems", .problems = TRUE},
    {"taught", .taught = TRUE},
    {"weekly", .weekly = TRUE},
    {"seated", .seated = TRUE},
    {"semicolons", .semicolons = TRUE},
    {"dotted", .dates = DATES_DOTTED},
    {"timestamps", .dates = DATES_ONE_CELL},
    {"words", .dates = DATES_WORDS},
    {"legacy", .charset = "WINDOWS-1250"},
    {"longnames", .room_prefix = "Riverside Campus / Main Building / Conference Centre / Room "},
    {"nonlatin", .room_prefix = "Переговорная 会議室 "},
    {"many-nonlatin", .room_prefix = "Зал 会議室 ", .rooms = ROOMS_MANY},
};

static const char *const first_names[] = {"Ana",   "Bo",   "Chidi", "Dagny", "Émile", "Farah",
                                          "Goran", "Hana", "Ivo",   "Jun",   "Kofi",  "Léa",
                                          "Mateo", "Noor", "Oskar", "Priya"};
static const char *const last_names[] = {
    "Abara", "Berg",   "Castillo", "Dvořák",    "Eze",    "Fontaine", "Gupta",  "Haddad",
    "Ito",   "Jansen", "Kowalski", "Lindqvist", "Müller", "Nakamura", "Okafor", "Petrov"};
static const char *const purposes[] = {"Weekly planning", "Interview",    "Budget review",
                                       "Training",        "Client call",  "Workshop",
                                       "One to one",      "Board meeting"};

static const char *const weekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday"};
static const char *const months[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

typedef struct {
  const Shape *shape;
  guint64 n_rows, seed;
  guint64 n_rooms, per_room;
  gint64 step; /* from one start in a room to the next */
  GString *text;
} Maker;

typedef struct {
  guint64 random;
  guint64 room;
  gint64 start, end;
  gboolean is_problem;
} Booking;

/* SplitMix64. */
static guint64 mix(guint64 x) {
  x += 0x9e3779b97f4a7c15U;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

static void plan_rooms(Maker *maker) {
  Rooms rooms = maker->shape->rooms;
  guint64 share =
      rooms == ROOMS_MANY ? 4 : USUAL_PER_ROOM / (maker->shape->weekly ? TERM_WEEKS : 1);
  maker->n_rooms = rooms == ROOMS_ONE ? 1 : maker->n_rows / share + 1;
  maker->per_room = (maker->n_rows + maker->n_rooms - 1) / maker->n_rooms;
  maker->step = (maker->n_rooms == 1 || rooms == ROOMS_SKEWED ? 10 : 120) * RS_MINUTE;
}

/* Which booking, counted in sorted order, each row holds. */
static guint32 *make_order(const Maker *maker) {
  guint32 *ids = g_new0(guint32, maker->n_rows);
  for (guint64 row = 0; row < maker->n_rows; row++)
    ids[row] = (guint32)(maker->shape->order == ORDER_REVERSED ? maker->n_rows - 1 - row : row);
  for (guint64 left = maker->n_rows; maker->shape->order == ORDER_SHUFFLED && left > 1; left--) {
    guint64 other = mix(maker->seed + left) % left;
    guint32 held = ids[left - 1];
    ids[left - 1] = ids[other];
    ids[other] = held;
  }
  return ids;
}

static Booking make_booking(const Maker *maker, guint64 id, guint64 row) {
  Booking booking = {.random = mix(maker->seed ^ mix(id)), .room = id / maker->per_room};
  guint64 slot = id % maker->per_room;
  if (maker->shape->rooms == ROOMS_SKEWED) {
    /* The first of 5,000 rooms has a third of the rows. */
    double weight = (double)id / (double)maker->n_rows;
    for (int i = 0; i < 3; i++)
      weight *= weight;
    booking.room = (guint64)(weight * (double)maker->n_rooms);
    slot = id;
  }
  gint64 length = booking.random & 1 ? maker->step : maker->step / 2;
  if ((booking.random >> 8) % 100 == 0)
    length = maker->step * 5 / 2;
  if (maker->shape->dense)
    length = 30 * RS_DAY;
  booking.start = FIRST_START + (gint64)slot * maker->step;
  booking.is_problem = maker->shape->problems && booking.random & 2;
  if (booking.is_problem) {
    /* Problem rows come last, in input order; this is where a plain sort puts them too. */
    booking.room = maker->n_rooms;
    booking.start = FIRST_START + (gint64)row * RS_MINUTE;
    length = -RS_DAY;
  }
  booking.end = booking.start + length;
  return booking;
}

G_GNUC_PRINTF(2, 3) static void add_cell(Maker *maker, const char *format, ...) {
  char cell[2048];
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(cell, sizeof cell, format, arguments);
  va_end(arguments);
  const char *quote = maker->shape->quoted ? "\"" : "";
  g_string_append(g_string_append(g_string_append(maker->text, quote), cell), quote);
  g_string_append_c(maker->text, maker->shape->semicolons ? ';' : ',');
}

static void end_row(Maker *maker) {
  g_string_truncate(maker->text, maker->text->len - 1);
  g_string_append(maker->text, maker->shape->quoted ? "\r\n" : "\n");
}

static void add_moment(Maker *maker, gint64 moment) {
  RsDate date = rs_date_from_day((gint32)(moment / RS_DAY));
  int hour = (int)(moment % RS_DAY / RS_HOUR), minute = (int)(moment % RS_HOUR / RS_MINUTE);
  switch (maker->shape->dates) {
  case DATES_ONE_CELL:
    add_cell(maker, "%04u-%02u-%02u %02d:%02d", date.year, date.month, date.day, hour, minute);
    return;
  case DATES_WORDS:
    add_cell(maker, "\"%s, %s %u, %u %d:%02d %s\"", weekdays[(moment - FIRST_START) / RS_DAY % 7],
             months[date.month - 1], date.day, date.year, (hour + 11) % 12 + 1, minute,
             hour < 12 ? "AM" : "PM");
    return;
  case DATES_AMERICAN:
    add_cell(maker, "%u/%u/%u", date.month, date.day, date.year);
    add_cell(maker, "%d:%02d %s", (hour + 11) % 12 + 1, minute, hour < 12 ? "AM" : "PM");
    return;
  case DATES_DOTTED:
    add_cell(maker, "%02u.%02u.%04u", date.day, date.month, date.year);
    break;
  case DATES_ISO:
    add_cell(maker, "%04u-%02u-%02u", date.year, date.month, date.day);
    break;
  }
  add_cell(maker, "%02d:%02d", hour, minute);
}

/* Each week of the plain bookings becomes a term. */
static void add_term(Maker *maker, Booking booking) {
  gint64 since = booking.start - FIRST_START,
         monday = FIRST_START + since / WEEK * TERM_WEEKS * WEEK;
  add_moment(maker, monday + booking.start % RS_DAY);
  add_moment(maker, monday + TERM_WEEKS * WEEK - RS_DAY + booking.end % RS_DAY);
  add_cell(maker, "%.3s", weekdays[since % WEEK / RS_DAY]);
}

static void add_guest(Maker *maker, guint64 random) {
  const char *first = first_names[random >> 20 & 15], *last = last_names[random >> 24 & 15];
  if (maker->shape->quoted)
    add_cell(maker, "%s, %s", last, first);
  else
    add_cell(maker, "%s %s", first, last);
  add_cell(maker, "u%u@example.org", (guint)((random >> 32) % 100000));
}

/* There are as many teachers as rooms. One lesson in 200 is given to somebody who is busy. */
static void add_teacher(Maker *maker, Booking booking) {
  guint64 turn =
      (booking.random >> 40) % 200 ? (guint64)(booking.start / maker->step) : booking.random >> 12;
  guint64 teacher = (booking.room + turn) % maker->n_rooms;
  add_cell(maker, "%s %c. %c. %s", first_names[teacher & 15], 'A' + (int)(teacher / 256 % 26),
           'A' + (int)(teacher / 256 / 26 % 26), last_names[teacher >> 4 & 15]);
}

static void add_purpose(Maker *maker, guint64 random) {
  g_autoptr(GString) purpose = g_string_new(purposes[random >> 28 & 7]);
  for (guint i = 0; i < maker->shape->extra_words; i++)
    g_string_append(g_string_append_c(purpose, ' '), purposes[mix(random + i) & 7]);
  if (maker->shape->quoted && (random >> 50) % 20 == 0)
    g_string_append(purpose, "\r\nsee \"\"notes\"\", item 2");
  add_cell(maker, "%s", purpose->str);
}

static void add_row(Maker *maker, Booking booking) {
  const Shape *shape = maker->shape;
  add_cell(maker, "%s%07u", shape->room_prefix ? shape->room_prefix : "R", (guint)booking.room);
  if (shape->weekly) {
    add_term(maker, booking);
  } else {
    add_moment(maker, booking.start);
    add_moment(maker, booking.end);
  }
  add_guest(maker, booking.random);
  if (shape->taught)
    add_teacher(maker, booking);
  add_purpose(maker, booking.random);
  if (shape->seated) {
    add_cell(maker, "%u", (guint)(48 + booking.room % 50));
    add_cell(maker, "%u", (guint)(1 + mix(booking.random + 1) % 50));
  }
  for (guint i = 0; i < shape->extra_columns; i++)
    add_cell(maker, "%u", (guint)(mix(booking.random + i) % 1000));
  add_cell(maker, "%08x", (guint)(mix(booking.random) >> 32));
  end_row(maker);
}

static void add_header(Maker *maker) {
  const Shape *shape = maker->shape;
  g_string_append(maker->text, shape->dates == DATES_ONE_CELL || shape->dates == DATES_WORDS
                                   ? "Room,Start,End,"
                                   : "Room,StartDate,StartTime,EndDate,EndTime,");
  g_string_append(maker->text, shape->weekly ? "Days," : "");
  g_string_append(maker->text,
                  shape->taught ? "GuestName,Email,Teacher,Purpose," : "GuestName,Email,Purpose,");
  g_string_append(maker->text, shape->seated ? "Capacity,Attendees," : "");
  for (guint i = 1; i <= shape->extra_columns; i++)
    g_string_append_printf(maker->text, "Field%u,", i);
  g_string_append(maker->text, "Reference,");
  if (shape->semicolons)
    g_strdelimit(maker->text->str, ",", ';');
  end_row(maker);
}

static gboolean flush(Maker *maker) {
  const char *bytes = maker->text->str;
  gsize length = maker->text->len;
  g_autofree char *converted = NULL;
  if (maker->shape->charset) {
    converted = g_convert(bytes, -1, maker->shape->charset, "UTF-8", NULL, &length, NULL);
    bytes = converted;
  }
  gboolean is_written = bytes && fwrite(bytes, 1, length, stdout) == length;
  g_string_truncate(maker->text, 0);
  return is_written;
}

static gboolean write_file(Maker *maker) {
  g_autofree guint32 *ids = make_order(maker);
  add_header(maker);
  for (guint64 row = 0; row < maker->n_rows; row++) {
    add_row(maker, make_booking(maker, ids[row], row));
    if (maker->text->len >= 1 << 20 && !flush(maker))
      return FALSE;
  }
  return flush(maker) && fflush(stdout) == 0;
}

static const Shape *find_shape(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++)
    if (g_str_equal(shapes[i].name, name))
      return &shapes[i];
  return NULL;
}

static int print_usage(void) {
  g_printerr("Usage: make-bookings SHAPE ROWS [SEED]\nShapes:");
  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++)
    g_printerr(" %s", shapes[i].name);
  g_printerr("\n");
  return 2;
}

int main(int argc, char **argv) {
  g_autoptr(GString) text = g_string_new(NULL);
  Maker maker = {.shape = argc >= 3 ? find_shape(argv[1]) : NULL, .text = text};
  guint64 seed = 1;
  if (!maker.shape || argc > 4 ||
      !g_ascii_string_to_unsigned(argv[2], 10, 0, G_MAXUINT32, &maker.n_rows, NULL) ||
      (argc == 4 && !g_ascii_string_to_unsigned(argv[3], 10, 0, G_MAXUINT64, &seed, NULL)))
    return print_usage();
  maker.seed = mix(seed);
  plan_rooms(&maker);
  if (write_file(&maker))
    return 0;
  perror("make-bookings");
  return 1;
}
