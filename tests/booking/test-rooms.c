/* Which rooms a row holds, and which rows are ignored. */
#include "booking/row-parser.h"
#include "support/understand.h"
#include "table/values/natural.h"

#define WHEN "2024-01-15 09:00,2024-01-15 10:00"
#define understood rs_test_assert_understood

static void assert_cells(const char *header, const char *lead, const char *cells,
                         const char *expected) {
  g_auto(GStrv) values = g_strsplit(cells, "|", -1);
  for (GStrv value = values; *value; value++) {
    g_autofree char *text = g_strdup_printf("%s,Start,End\n%s\"%s\"," WHEN, header, lead, *value);
    understood(text, NULL, expected);
  }
}

static void test_statuses(void) {
  assert_cells(
      "Room,Status", "A,",
      "Cancelled|CANCELED|Canceled by guest|cancelled_by_hotel|no_show|No-Show|NoShow|Declined|"
      "Rejected|Guest cancelled|Cancelled (late)|Cancelled - payment failed|Storniert|Abgelehnt|"
      "Nicht erschienen|Annulée|Refusé|Cancelada|Rechazado|No presentado|Recusada|"
      "Não compareceu|Annullata|Cancellato|Rifiutata|Geannuleerd|Afgewezen|Niet verschenen|"
      "Avbokad|Inställd|Anulowana|Odrzucona",
      "ignored: It says *");
  assert_cells("Room,Status", "A,",
               "|ok|Confirmed|Tentative|Pending|Not cancelled|Cancellation requested|"
               "Confirmed (free cancellation)|Payment declined|Nicht storniert|Showing|Past guest",
               "A 01-15 *");
  assert_cells("Room,Payment status", "A,", "Declined", "A 01-15 *");
  assert_cells("Room,Zahlungsstatus", "A,", "Storniert", "A 01-15 *");
  assert_cells("Room,Subject", "A,", "Canceled: Talk|Abgesagt: Rat|Annulé : Comité", "ignored: *");
  assert_cells("Room,Subject", "A,", "Cancelled flights|Cancellation: rules|Re: Canceled: x",
               "A 01-15 *");
  assert_cells("Room,Date cancelled", "A,", "2024-01-02", "ignored: *");
  assert_cells("Room,Hire status", "A,", "Not approved", "ignored: *");
  assert_cells("Room", "", "zoom.us/j/123456789|meet.google.com/abc", "ignored: *");
  assert_cells("Room,Catering status", "A,", "Cancelled", "A 01-15 *");
  assert_cells("Room,Buchungsstatus", "A,", "Storniert", "ignored: *");
  assert_cells("Room,Statut de la réservation", "A,", "Annulée", "ignored: *");
  assert_cells("Room,Estado de la reserva", "A,", "Cancelada", "ignored: *");
  assert_cells("Room,Status,Approval status", "A,Confirmed,", "Rejected", "ignored: *");
  assert_cells("Room,is_canceled", "A,", "1|yes|TRUE", "ignored: *");
  assert_cells("Room,cancelled_at", "A,", "2024-01-02 09:00", "ignored: *");
  assert_cells("Room,Cancelled?", "A,", "0|no||0001-01-01", "A 01-15 *");
  understood("Room,Status,Start,End\n,Cancelled,soon,\nA,Held," WHEN "\nA,No show," WHEN,
             "ignore-status=x; held&check-status=NO SHOW", "ignored: * | ignored: * | A 01-15 *");
}

static void test_placeholders(void) {
  assert_cells(
      "Room", "",
      "TBA|tbd|T.B.A.|Online|VIRTUAL|Remote|None|N/A|Microsoft Teams Meeting|Teams|Zoom meeting|"
      "Microsoft Teams-Besprechung|Réunion Microsoft Teams|Reunión de Microsoft Teams|"
      "https://example.org/j/123|www.example.org/4|Zoom: https://example.org/j/1|"
      "Online (Zoom)|Zoom 812 3456 7890|Zoom meeting ID: 81234567890|TBA; Online",
      "ignored: * is no real room.");
  assert_cells("Room", "", "-|?|\u200b|–|ditto|As above|dto.", "problem: *");
  assert_cells("Room", "",
               "#4|★|1-2-03|45306|Zoom Room|Zoom 2|Teams Room 3|Online Lab|Remote Sensing "
               "Lab|Nonesuch|NA 12|Зал|会議室",
               "* 01-15 09:00/10:00");
}

static void test_cancellation_dates(void) {
  assert_cells("Room,Cancellation date", "A,", "2024-01-02|1/2/2024 9:00 AM|2 Jan", "ignored: *");
  assert_cells("Room,Cancelled on", "A,", "2024-01-02|2 Jan", "ignored: *");
  assert_cells("Room,Stornodatum", "A,", "02.01.2024", "ignored: *");
  assert_cells("Room,Date d'annulation", "A,", "02/01/2024", "ignored: *");
  assert_cells("Room,Cancellation date", "A,", "|-|NULL|0000-00-00|1/0/1900|9999-12-31",
               "A 01-15 *");
  assert_cells("Room,Status,Cancellation date", "A,Confirmed,", "2024-01-02", "A 01-15 *");
  assert_cells("Room,Cancellation deadline", "A,", "2024-01-02", "A 01-15 *");
  understood("Room,Date,Start,End,Cancelled "
             "on\nA,2024-01-15,9:00,10:00,2024-01-02\nB,2024-01-15,9:00,10:00,",
             NULL, "ignored: * | B 01-15 *");
  understood("Room,Cancellation date,Start,End\nA,2024-01-02," WHEN "\nB,," WHEN, NULL,
             "ignored: * | B 01-15 *");
  understood("Room,Cancellation date,Start,End\nA,2024-01-02," WHEN "\nB,2024-01-03," WHEN, NULL,
             "A 01-15 * | B 01-15 *");
}

static void test_rows_with_no_room(void) {
  understood("Room,Start,End,Price\nA," WHEN ",5\nTOTAL,,,5\n,Summe,,5\nTotal Fitness," WHEN ",5",
             NULL,
             "A * | ignored: It is a total: it says “TOTAL”. | ignored: * | Total Fitness 01-15 *");
  understood("Type,Room,Start,End\nStay,A," WHEN "\nPayout,,,\nStay,,,", NULL,
             "A * | ignored: *“Payout” in “Type”. | problem: *");
  assert_cells("Room,Status", "A,", "Refunded|Erstattet", "ignored: *");
  assert_cells("Room,Status", "A,", "Partially refunded|Payment refunded", "A 01-15 *");
  assert_cells("Room,Payment status", "A,", "Refunded", "A 01-15 *");
  assert_cells("Room", "", "Garden room ()", "problem: *names no room.");
}

static void test_free_time(void) {
  understood("Room,Show time as,Start,End\nA,3.0," WHEN "\nA,2.0," WHEN, NULL, "ignored: * | A *");
  understood("Room,Show time as,Start,End\nA,3," WHEN "\nA,2," WHEN, NULL,
             "ignored: * | A 01-15 *");
  understood("Room,TRANSP,Start,End\nA,TRANSPARENT," WHEN "\nA,OPAQUE," WHEN, NULL,
             "ignored: * | A 01-15 *");
  understood("Room,Show as,Start,End\nA,Free," WHEN "\nB,Free," WHEN "\nC,Busy," WHEN, NULL,
             "A * | B * | C *");
}

static void test_spreadsheet_errors(void) {
  assert_cells("Room", "", "#N/A|#REF!|#CALC!|A; #NV", "problem: * spreadsheet’s error*");
  assert_cells("Building,Room", "#REF!,", "A",
               "problem: “#REF!” in “Building” is a spreadsheet’s error*");
  assert_cells("Room,Status", "A,", "#N/A", "problem: * spreadsheet’s error*");
  assert_cells("Room,Price", "A,", "#N/A", "A 01-15 *");
}

static void test_ruled_lines(void) {
  understood("```csv\nRoom,Start,End\n---,---,---\nA," WHEN "\n=====\n```\n", NULL,
             "A 01-15 09:00/10:00");
  understood("Room,Start,End\n-,-,-\n---," WHEN, NULL, "problem: * | problem: *");
}

static void test_text_guards(void) {
  understood("Room,Start,End\n=\"101\"," WHEN "\n\"=\"\"007\"\"\"," WHEN "\n=\"\"," WHEN
             "\n=1," WHEN,
             NULL, "101 01-15 * | 007 01-15 * | problem: * | =1 01-15 *");
  understood("Building,Room,Start,End\n=\"01\",=\"2\"," WHEN, NULL, "01 2 01-15 *");
}

#define TWO_ROWS(header, first, second) header ",Start,End\n" first "," WHEN "\n" second "," WHEN

static void test_desks(void) {
  understood(TWO_ROWS("Room,Desk", "A,1", "A,2"), NULL, "A 1 01-15 * | A 2 01-15 *");
  understood(TWO_ROWS("Seat No.,Room", "1,A", "1,B"), NULL, "A 1 01-15 * | B 1 01-15 *");
  understood(TWO_ROWS("Building,Room,Bed", "N,7,A", "N,7,B"), NULL, "N / 7 A * | N / 7 B *");
  understood(TWO_ROWS("Room,Desk", "A,1", "A,2"), "room=Room", "A 01-15 * | A 01-15 *");
  understood(TWO_ROWS("Room,Desk", "A,", "A,"), NULL, "A 01-15 * | A 01-15 *");
  understood(TWO_ROWS("Sportstätte,Hallenteil", "A,1", "A,2"), NULL, "A 1 01-15 * | A 2 01-15 *");
  understood(TWO_ROWS("Room,Court", "A,1", "A,1+2"), NULL, "?room *");
  understood(TWO_ROWS("Room,Seats", "A,4", "A,6"), NULL, "A 01-15 * | A 01-15 *");
  understood(TWO_ROWS("Room,Bed", "A,King", "B,Twin"), NULL, "A 01-15 * | B 01-15 *");
  understood(TWO_ROWS("Room,Bed", "A,King", "A,Twin"), NULL, "?room none+none+Room+Bed Room: *");
  understood(TWO_ROWS("Room,Desk", "A,1", "A,2") "\nB,," WHEN, NULL,
             "?room none+none+Room+Desk Room: *");
  understood(TWO_ROWS("Building,Room,Desk", "N,A,1", "S,A,2"), NULL, "N / A 1 * | S / A 2 *");
  understood(TWO_ROWS("Site,Building,Room,Desk", "N,M,A,1", "S,M,A,1"), NULL,
             "N / M / A 1 * | S / M / A 1 *");
  understood(TWO_ROWS("a,b,c", "N,A,1", "S,A,1"), "room=a+b+c", "N / A 1 * | S / A 1 *");
  understood(
      TWO_ROWS("Building,Room,Desk", ",A,1", "S,,1") "\nS,Online,1," WHEN "\nS,A,1," WHEN, NULL,
      "problem: “Building” is empty. | problem: There is no room: * | ignored: * | S / A 1 *");
  understood("Room,Desk,Start,End\nA,1," WHEN "\fRoom,Start,End\nA," WHEN, NULL,
             "A 01-15 * | A 01-15 *");
}

static void test_locations(void) {
  understood(TWO_ROWS("Location,Room", "N,101", "S,101"), NULL, "N 101 01-15 * | S 101 01-15 *");
  understood("Location,Room,Start,End\nN,1," WHEN "\fRoom,Location,Start,End\n1,S," WHEN, NULL,
             "N 1 01-15 * | S 1 01-15 *");
  understood(TWO_ROWS("Location,Room", "N,101", "S,102"), NULL, "101 01-15 * | 102 01-15 *");
  understood(TWO_ROWS("Location,Room", "Room 101,101", "101,101"), NULL,
             "101 01-15 * | 101 01-15 *");
  understood(TWO_ROWS("Location,Room", "N,101", "Teams,101"), NULL, "101 01-15 * | 101 01-15 *");
  understood(TWO_ROWS("Location,Room", "N,101", "S,101") "\n,101," WHEN, NULL,
             "?room *+Room Room: *");
  understood(TWO_ROWS("Site,Room", "N,101", "S,101") "\n,101," WHEN, NULL, "?room *+Room Room: *");
  understood(TWO_ROWS("Site,Room", "N,101", "S,101") "\n,Total,,", NULL,
             "N 101 * | S 101 * | ignored: It is a total*");
}

static void test_room_per_file(void) {
  const char *files = "Start,End\n" WHEN "\fStart,End\n" WHEN;
  understood(files, NULL, "?room per-file none: *");
  understood(files, "room=none", "The room 01-15 * | The room 01-15 *");
  understood(files, "room=per-file", "in-* 01-15 * | in-* 01-15 *");
}

static void test_lists(void) {
  understood("Room,Start,End\n\"A; a ;B;;TBA\"," WHEN "\n\";\"," WHEN, NULL,
             "A 01-15 09:00/10:00 + B 01-15 09:00/10:00 | problem: *");
  understood("Room,Start,End\nA/B," WHEN "\nn/a," WHEN "\nA;B," WHEN, "split-rooms=/",
             "A * + B * | ignored: * | A;B *");
  understood("Room,Start,End\nA;B," WHEN, "split-rooms=none", "A;B 01-15 09:00/10:00");
  understood("Room,Start,End\n\"The \"\"Den\"\"; Lab\"," WHEN, NULL, "The \"Den\" * + Lab *");
  understood("Building,Room,Start,End\nN,1;2," WHEN "\nN,Hall," WHEN "\nS,Hall," WHEN,
             "contains=N Hall=N East,West", "N 1 * + N 2 * | N East * + N West * | S Hall *");
  understood("Room,Start,End\nA," WHEN, "ignore=Purpose=x", "!*no column “Purpose”*");

  g_autoptr(GString) text = g_string_new("Room,Start,End\n");
  for (guint i = 0; i < 100000; i++)
    g_string_append_printf(text, "%u;", i);
  understood(g_string_append(text, "," WHEN)->str, NULL, "!*row 2 *1,000 rooms*");
}

static void test_natural_order(void) {
  static const char *const names[] = {"2",        "02",     "10",     "9999999",
                                      "10000000", "a",      "Room 2", "Room 2a",
                                      "room 10",  "Room A", "Room2",  "Ωmega"};
  for (gsize i = 1; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *before = rs_natural_key(names[i - 1]), *after = rs_natural_key(names[i]);
    g_assert_cmpstr(before, <, after);
  }
  g_autofree char *one = rs_natural_key(" STRASSE\u00a0 Café ２"),
                  *other = rs_natural_key("straße cafe\u0301 2");
  g_assert_cmpstr(one, ==, other);
}

static char *make_name(GRand *rand) {
  static const char *const stems[] = {"",        "R",    " Room  ", "Зал ",
                                      "Hall ２", "a 1-", "m²",      "x 12345"};
  static const char *const tails[] = {"", "", "", " ", "b"};
  int most = g_rand_boolean(rand) ? 12 : 100000000;
  return g_strdup_printf("%s%0*d%s", stems[g_rand_int_range(rand, 0, G_N_ELEMENTS(stems))],
                         g_rand_int_range(rand, 1, 9), g_rand_int_range(rand, 0, most),
                         tails[g_rand_int_range(rand, 0, G_N_ELEMENTS(tails))]);
}

/* However a name was remembered, it comes out as if it had been worked out afresh. */
static void assert_remembered_rooms(gboolean has_building) {
  g_autoptr(RsSource) source = rs_test_open_source(
      has_building ? "Building,Room,Start,End\nN,A," WHEN : "Wing,Room,Start,End\nN,A," WHEN, NULL);
  g_autoptr(RsRowParser) parser = rs_row_parser_new(source, NULL);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (guint i = 0; i < 60000; i++) {
    g_autofree char *name = make_name(rand);
    const char *building = g_rand_boolean(rand) ? "N" : "Block 1";
    char text[256] = "";
    g_snprintf(text, sizeof text, "%s,%s," WHEN "\n", building, name);
    RsParsedRow parsed;
    g_assert_true(rs_row_parser_parse(parser, &(RsRow){0, i, rs_span_of(text)}, &parsed, NULL));
    g_assert_cmpuint(parsed.n_bookings, ==, 1);

    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) shown = g_string_new(NULL);
    if (has_building) {
      rs_natural_key_append(key, rs_span_of(building));
      g_string_append_c(key, RS_NATURAL_JOIN);
      g_string_printf(shown, "%s ", building);
    }
    rs_natural_key_append(key, rs_span_of(name));
    g_string_append(shown, g_strstrip(name));
    g_assert_cmpmem(parsed.bookings->room_key.data, parsed.bookings->room_key.length, key->str,
                    key->len);
    g_assert_cmpmem(parsed.bookings->room.data, parsed.bookings->room.length, shown->str,
                    shown->len);
  }
}

static void test_remembered_rooms(void) {
  assert_remembered_rooms(FALSE);
  assert_remembered_rooms(TRUE);
  understood("Room,Start,End\nA 1;A 1," WHEN "\nA 1;A 2," WHEN, NULL,
             "A 1 01-15 09:00/10:00 | A 1 * + A 2 *");
  understood("Room,Start,End\nZoom 81234567," WHEN "\nZoom 8," WHEN "\nZoom 812 345 678," WHEN
             "\nZoom 812 345 6," WHEN,
             NULL, "ignored: * | Zoom 8 * | ignored: * | ignored: *");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/rooms/statuses", test_statuses);
  g_test_add_func("/rooms/placeholders", test_placeholders);
  g_test_add_func("/rooms/cancellation-dates", test_cancellation_dates);
  g_test_add_func("/rooms/rows-with-no-room", test_rows_with_no_room);
  g_test_add_func("/rooms/free-time", test_free_time);
  g_test_add_func("/rooms/spreadsheet-errors", test_spreadsheet_errors);
  g_test_add_func("/rooms/text-guards", test_text_guards);
  g_test_add_func("/rooms/ruled-lines", test_ruled_lines);
  g_test_add_func("/rooms/desks", test_desks);
  g_test_add_func("/rooms/locations", test_locations);
  g_test_add_func("/rooms/lists", test_lists);
  g_test_add_func("/rooms/per-file", test_room_per_file);
  g_test_add_func("/rooms/natural-order", test_natural_order);
  g_test_add_func("/rooms/remembered", test_remembered_rooms);
  return g_test_run();
}
