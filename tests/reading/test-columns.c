/* Finding the header, and which column has which role. */
#include "support/files.h"
#include "support/understand.h"

#define ONE "A 01-15 09:00/10:00"
#define ISO "2024-01-15 09:00,2024-01-15 10:00"
#define SPLIT "2024-01-15,09:00,2024-01-15,10:00"
#define understood rs_test_assert_understood

static void assert_all(const char *const *headers, const char *row, const char *expected) {
  for (const char *const *header = headers; *header; header++) {
    g_autofree char *text = g_strconcat(*header, "\n", row, "\n", NULL);
    understood(text, NULL, expected);
  }
}

static void test_four_cells_in_each_language(void) {
  static const char *const headers[] = {
      "Room,StartDate,StartTime,EndDate,EndTime",
      "ROOM_NO,START_DATE,START_TIME,END_DATE,END_TIME",
      "roomname,startdate,starttime,enddate,endtime",
      "Meeting room,Date from,Time from,Date to,Time to",
      "Room #,From date,From time,To date,To time",
      "Space,Start date,Time,End date,Time",
      "Room*,Start Date (YYYY-MM-DD),Start Time (HH:MM),End Date (YYYY-MM-DD),End Time (HH:MM)",
      "Room:,Start date:,Start time:,End date:,End time:",
      "Room,Check-in date,Check-in time,Check-out date,Check-out time",
      "Room,Start,,End,",
      "Raum,Startdatum,Startzeit,Enddatum,Endzeit",
      "Raumnummer,Datum von,Uhrzeit von,Datum bis,Uhrzeit bis",
      "Zimmer-Nr.,Anfangsdatum,Anfangszeit,Enddatum,Endzeit",
      "Salle,Date de début,Heure de début,Date de fin,Heure de fin",
      "Nom de la salle,Date debut,Heure debut,Date fin,Heure fin",
      "Sala,Fecha de inicio,Hora de inicio,Fecha de finalización,Hora de finalización",
      "Aula,Fecha inicio,Hora inicio,Fecha fin,Hora fin",
      "Ubicación,Fecha de comienzo,Comienzo,Fecha de finalización,Finalización",
      "Sala,Data de início,Hora de início,Data de término,Hora de término",
      "Local,Data inicial,Hora inicial,Data final,Hora final",
      "Aula,Data inizio,Ora inizio,Data fine,Ora fine",
      "Stanza,Data di inizio,Orario di inizio,Data di fine,Orario di fine",
      "Zaal,Begindatum,Begintijd,Einddatum,Eindtijd",
      "Ruimte,Startdatum,Starttijd,Einddatum,Eindtijd",
      "Lokal,Startdatum,Starttid,Slutdatum,Sluttid",
      "Rumsnummer,Från datum,Från tid,Till datum,Till tid",
      "Sala,Data rozpoczęcia,Godzina rozpoczęcia,Data zakończenia,Godzina zakończenia",
      "Pokoj,Data od,Godz. od,Data do,Godz. do",
      NULL};
  assert_all(headers, "A," SPLIT, ONE);
}

static void test_one_date_in_each_language(void) {
  static const char *const headers[] = {"Room,Date,Start,End",
                                        "Room,Day,From,Until",
                                        "Room,Booking date,Start time,Finish time",
                                        "Room,Date,Time in,Time out",
                                        "Room,Date of hire,Starts at,Ends at",
                                        "Room,Start date,Start time,End time",
                                        "Room,Date,Time,End time",
                                        "Raum,Datum,Von,Bis",
                                        "Raum,Datum,Gebucht von,Gebucht bis",
                                        "Salle,Date,De,À",
                                        "Salle,Jour,Début,Fin",
                                        "Sala,Fecha,Desde,Hasta",
                                        "Sala,Data,Início,Fim",
                                        "Aula,Giorno,Dalle,Alle",
                                        "Lokaal,Datum,Van,Tot",
                                        "Sal,Datum,Från,Till",
                                        "Sala,Data,Od,Do",
                                        NULL};
  assert_all(headers, "A,2024-01-15,09:00,10:00", ONE);
}

static void test_nights_in_each_language(void) {
  static const char *const headers[] = {"Room,Arrival,Departure",
                                        "Unit,checkin,checkout",
                                        "Room,CheckInDate,CheckOutDate",
                                        "Room,Date in,Date out",
                                        "Listing,Start date,End date",
                                        "Zimmer,Anreisedatum,Abreisedatum",
                                        "Chambre,Date d'arrivée,Date de départ",
                                        "Habitación,Entrada,Salida",
                                        "Quarto,Chegada,Partida",
                                        "Camera,Arrivo,Partenza",
                                        "Kamer,Aankomst,Vertrek",
                                        "Rum,Ankomst,Avresa",
                                        "Pokój,Przyjazd,Wyjazd",
                                        NULL};
  assert_all(headers, "A,2024-01-15,2024-01-17", "A 01-15/01-17n");
}

static void test_like_names(void) {
  understood("Room Type,Room No,Start,End\nSuite,A," ISO, NULL, ONE);
  understood("Location,Room,Room capacity,Start,End\nLeeds,A,12," ISO, NULL, ONE);
  understood("Room ID,Room,Start,End\n17,A," ISO, NULL, ONE);
  understood("Room,Location,Start,End\n,A," ISO, NULL, ONE);
  understood("Booking date,Created,Room,Start,End\n2024-01-02,2024-01-02 08:00,A," ISO, NULL, ONE);
  understood("Booking date,Room,Date,From,To\n2024-01-02,A,2024-01-15,9:00,10:00", NULL, ONE);
  understood("From,To,Room,Start,End\nBo,Ana,A," ISO, NULL, ONE);
  understood("Room,Start,End,Check in,Check out\nA," ISO ",2024-01-15 09:05,2024-01-15 09:50", NULL,
             ONE);
  understood("Room,Date,Start,End\nA,2024-01-15," ISO, NULL, ONE);
  understood(
      "Room,Date,Start,End,Term start,Term end\nA,2024-01-15,9:00,10:00,2024-01-08,2024-04-26",
      NULL, ONE);
  understood("Room,Date,Start time,End time\nA,2024-01-15 12:00,9:00,10:00", NULL, ONE);
  understood("Room,Start,End,Duration\nA," ISO ",5", NULL, ONE);
  understood("Room,Arrival,Departure,Booking time\nA,2024-01-15,2024-01-17,14:00", NULL,
             "A 01-15/01-17n");
  understood("Room,Arrival,Arrival time,Departure\nA,2024-01-15,14:00,2024-01-17\n"
             "B,2024-01-15,late,2024-01-16",
             NULL, "A 01-15/01-17n | B 01-15/01-16n");
  understood("Room,Start date,End date,Hours\nA,2024-01-15,2024-01-17,16", NULL, "A 01-15/01-17?");
}

static void test_kinds_of_room(void) {
  static const char *const headers[] = {"Room Type,Start,End",
                                        "Room category,Start,End",
                                        "Room class,Start,End",
                                        "Room manager,Start,End",
                                        "Zimmerkategorie,Start,End",
                                        "Type de chambre,Start,End",
                                        "Tipo de sala,Start,End",
                                        "Typ pokoju,Start,End",
                                        "Unit type,Start,End",
                                        "Room type,Arrival,Departure",
                                        NULL};
  assert_all(headers, "Double," ISO, "?room *none*: Which column *");
  understood("Unit type,Unit,Arrival,Departure\nDouble,A," ISO, NULL, ONE);
  understood("Room wanted,Start,End\nA," ISO, NULL, ONE);
}

static void test_words_about_something_else(void) {
  understood("Room,Arrival,Departure,A\nA,2024-01-15,2024-01-17,2", NULL, "A 01-15/01-17n");
  understood("No_of_extra_bed,RoomType,Start,End\n0,Villa," ISO, NULL, "?room RoomType none: *");
  understood("Course Listing,Start,End\nART 101," ISO, NULL, "?room *");
  understood("Room service,Start,End\nTea," ISO, NULL, "?room *");
  understood("Lecture room,Start,End\nA," ISO, NULL, ONE);
  understood("Facility/Equipment,Start,End\nA," ISO, NULL, ONE);
  understood("Room type/Rate,Start,End\nA," ISO, NULL, "?room *");
  understood("DS_ROOM,DT_START,DT_END\nA," ISO, NULL, ONE);
  understood("Room,LastEditTimestamp,Start time,End time\nA,2024-01-15 16:40,9:00,10:00", NULL,
             "A 0500-01-03 09:00/10:00");
  understood("Room,SyncTimestamp,Start time,End time\nA,2024-01-15 16:40,9:00,10:00\nB,2024-01-16 "
             "08:10,9:00,10:00",
             NULL, "?start *");
  understood("Room,Date,Lead days\nA,2024-01-15,30", NULL, "?end *");
  understood("Room,Credit Hours,x,y\nA,3," ISO, NULL, "?start x y: *");
  understood("Listing ID,Building,Start,End\n,A," ISO, NULL, "?room Building none: *");
  understood("Room,Start,End\nDeluxe Double," ISO, NULL, "?room Room none: * kinds of room*");
}

static void test_unreadable_column_stays(void) {
  understood("Resource,Begin,End,Check In Time,Check Out Time\nA,dawn,lunch," ISO, NULL,
             "problem: “dawn” in “Begin” *");
}

static void test_stray_separators(void) {
  understood("Start,End,Guest,Room\n" ISO ",Bo,A\n" ISO ",Doe, Jo,A\n" ISO ",\"Doe, Jo\",A", NULL,
             ONE " | problem: The row has too many cells, so “Jo” * | " ONE);
  understood("Start,End,Guest,Room\n" ISO ",Bo,A,\n" ISO ",Bo,A,late", NULL, ONE " | " ONE);
  understood("Room,Start,End,Notes\nA," ISO ",\nA," ISO ",\nA," ISO ",tea, cake", NULL,
             ONE " | " ONE " | " ONE);
}

static void test_sites(void) {
  understood("Hotel,Room,Start,End\nN,A," ISO "\nS,A," ISO, NULL, "N " ONE " | S " ONE);
  understood("Hotel,Room,Start,End\nN,A," ISO "\nN,A," ISO, NULL, ONE " | " ONE);
  understood("Hotel,Room,Start,End\nN,A," ISO "\fHotel,Room,Start,End\nS,A," ISO, NULL,
             "N " ONE " | S " ONE);
  understood("Hotel,Room,Start,End\nN,A," ISO "\fBuilding,Room,Start,End\nS,A," ISO, NULL,
             ONE " | " ONE);
  understood("Campus,Building,Room,Start,End\nX,N,A," ISO "\nY,S,A," ISO, NULL,
             "N " ONE " | S " ONE);
}

static void test_parts_of_days(void) {
  understood("Room,Date,Period\nA,2024-01-15,1", NULL, "A 01-15 00:30/01:00");
  understood("Room,Date,Which\nA,2024-01-15,Morning", NULL, "!*parts of days*");
  understood("Room,Date,Who\nA,2024-01-15,Bo", NULL, "A 01-15/01-16");
}

static void test_ties_and_gaps(void) {
  understood("Room name,Room number,Start,End\nA,1," ISO "\nA,2," ISO, NULL,
             "?room Room name Room number: Both “Room name” and “Room number” *");
  understood("Room,Start,Begin,End\nA,2024-01-15 08:00," ISO
             "\nA,2024-01-15 07:00,2024-01-15 07:00,2024-01-15 08:30",
             NULL, "?start Start Begin: *");
  understood("Who,Start,End\nBo," ISO, NULL, "?room none Who: *");
  understood("Room,a,b\nA," ISO, NULL, "?start a b: *");
  understood("Room,a,b,c,d\nA," SPLIT, NULL, "?start a+b c+d: *");
  understood("Room,a,b,c,d\nA," SPLIT, "start=2+3", "?end c+d d: *");
  understood("Room,Start\nA,2024-01-15 09:00", NULL, "?length *: * but no end*");
  understood("Room,Start date,Who\nA,2024-01-15,Bo", NULL, "?end Start date: *");
  understood("Room,Start date,Who\nA,2024-01-15,Bo", "end=2", "A 01-15/01-16");
  understood("Rooms,Arrival,Departure\n1,2024-01-15,2024-01-17", NULL, "?room *");
}

static void test_given_columns(void) {
  understood("a,b,c,d,e\nA," SPLIT, "room=A&start=b+c&end=4+5", ONE);
  understood("a,b,c,d,e\nA," SPLIT, "room=1&start=c+b&end=e", ONE);
  understood("B+B,b,c\nA," ISO, "room=B+B&start=b&end=c", ONE);
  understood("Room,Date,b,c\nA,2024-01-15,9:00,10:00", "start=b&end=c", ONE);
  understood("Room,Start,End,Mins\nA," ISO ",30", "duration=Mins", "A 01-15 09:00/09:30");
  understood("Who,Start,End\nBo," ISO, "room=none", "The room 01-15 09:00/10:00");
  understood("Room,Start,End\nA," ISO, "room=Hall",
             "!*no column “Hall” for --room*Room, Start, End.");
  understood("Room,Start,End\nA," ISO, "end=4", "!*no column “4”*");
  understood("Title,x,y\nw,x2,y2\nA," ISO, "room=w&start=x2&end=y2", ONE);
}

static void test_titles(void) {
  understood("Room bookings from start to end\n\nRoom,Start,End\nA," ISO, NULL, ONE);
  understood("From:,2024-01-01,To:,2024-01-31\nRoom,Start,Who,End\n"
             "A,2024-01-15 09:00,Bo,2024-01-15 10:00",
             NULL, ONE);
  understood("Room,All\nStart date,2024-01-01\nEnd date,2024-01-31\nRoom,Start,End\nA," ISO, NULL,
             ONE);
  understood("Location,Start date,End date\nLeeds,2024-01-01,2024-01-31\n\n"
             "Room,Date,Start,End,Booked by\nA,2024-01-15,9:00,10:00,Bo",
             NULL, ONE);
  understood(",,,\n,Room,Start,End\n,A," ISO, NULL, ONE);
  understood("Room,Start,End,Printed 2024-02-01,2024-02-01\nA," ISO, NULL, ONE);
  understood(",Start,,End,\nRoom,Date,Time,Date,Time\nA," SPLIT, NULL, ONE);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < 40; i++)
    g_string_append_printf(text, "Note %u on the rooms\n", i);
  understood(g_string_append(text, "Room,Start,End\nA," ISO)->str, NULL, ONE);
}

static void test_repeated_and_moved_headers(void) {
  understood("Room,Start,End\nA," ISO "\n\xef\xbb\xbf\"ROOM\",\"start\", End,\r\nA," ISO, NULL,
             ONE " | " ONE);
  understood("sep=;\nRoom;Start;End\nsep=;\nRoom;Start;End\nA;2024-01-15 09:00;2024-01-15 10:00",
             NULL, ONE);
  understood("Bookings\nRoom,Start,End\nA," ISO "\nBookings\nRoom,Start,End\nA," ISO, NULL,
             ONE " | " ONE);
  understood("A," ISO "\nA," ISO "\nRoom,Start,End\nA," ISO, NULL, ONE " | " ONE " | " ONE);
  understood("Period,2024-01-01,2024-01-31\nRoom,Start,End\nA," ISO, NULL, ONE);
  understood("Room,Start,End\nA," ISO "\nRoom,Start,Finish", NULL, ONE " | problem: *");
}

static void test_no_header(void) {
  understood("A," SPLIT "\nA," SPLIT, NULL, ONE " | " ONE);
  understood("Room 1," SPLIT ",Start of term meeting,Guest day", NULL, "Room 1 01-15 09:00/10:00");
  understood("A,45306,0.375,45306,0.5", NULL, "A 01-15 09:00/12:00");
  understood("A,soon,,,\nA," SPLIT "\nA," SPLIT, NULL, "problem: * | " ONE " | " ONE);
  understood("A,soon,early,later,late\nA," SPLIT, "no-header=", "problem: * | " ONE);
  understood("A," ISO, NULL, "?room *");
  understood("A," ISO, "room=1&start=2&end=3", ONE);
}

static void assert_header_row(const char *text, guint64 number) {
  g_autoptr(RsSource) source = rs_test_open_source(text, NULL);
  g_assert_cmpuint(rs_source_get_header(source)->number, ==, number);
}

static void test_other_tables(void) {
  assert_header_row("k,v\nroom,start\ndate,end\nx,y\nz,w\n", 1);
  assert_header_row("word\nroom\nstart\n", 1);
  assert_header_row("Sales\nshop,2023,2024\nLeeds,1,2\nYork,3,4\n", 2);
  assert_header_row("shop,2024-01-15,2024-01-16\nLeeds,1,2\n", 1);
}

static void test_buildings(void) {
  understood("Building,Room,Start,End\nNorth,1," ISO "\n,1," ISO "\nOnline,," ISO "\n,TBA," ISO,
             NULL,
             "North 1 01-15 09:00/10:00 | problem: “Building” is empty. | ignored: * | ignored: *");
  understood("Building,Room,Start,End\nNorth,A," ISO "\fRoom,Start,End\nA," ISO, NULL,
             ONE " | " ONE);
  understood("Building,Room,Start,End\n,A," ISO, NULL, ONE);
  understood("Building,Room,Start,End\nNorth,A," ISO, "room=Room", ONE);
  understood("Area,Room,Start,End\n42.5,A," ISO, NULL, ONE);
  understood("Building,Building name,Room,Start,End\nN,North,A," ISO, NULL, "N " ONE);

  g_autoptr(GString) text = g_string_new("Building,Room,Start,End\n");
  for (guint i = 0; i < 2 * RS_HEAD_ROWS; i++)
    g_string_append(text, i == 300 ? "Building,Room,Start,End\n" : ",A," ISO "\n");
  understood(text->str, NULL, ONE " | * | " ONE);
  understood(g_string_append(text, "North,A," ISO)->str, NULL, "problem: * | North " ONE);
}

static void test_trade_names(void) {
  understood("Date,Time,Hall\n", NULL, "");
  understood("Zi.-Nr.;Anreise;Abreise\nA;15.01.24;17.01.24", NULL, "A 01-15/01-17n");
  understood("Nº Hab.;F. Entrada;F. Salida\nA;15/01/24;17/01/24", NULL, "A 01-15/01-17n");
  understood("Consultório;Data;Hora Início;Hora Fim\nA;15/01/24;9:00;10:00", NULL, ONE);
  understood("Exam Room,Appt Date,Appt Time,Length (mins),Check-in Time,Check-out Time\n"
             "A,2024-01-15,9:00,60,8:52,10:07",
             NULL, ONE);
  understood("Room,Date,Check-in Time,Check-out Time\nA,2024-01-15,9:00,10:00", NULL, ONE);
}

static void test_unused_dates(void) {
  g_autoptr(RsSource) source =
      rs_test_open_source("Room,Start,End,Created,Who\nA," ISO ",2024-01-02,Bo", NULL);
  g_autofree char *text = rs_source_describe(source);
  rs_test_assert_contains(text, "not used: “Created”.");
}

static void test_summary(void) {
  g_autoptr(RsSource) source = rs_test_open_source(
      "Objet;Début;Début;Fin;Fin;Salle\nR\xe9union;15/01/2024;09:00;15/01/2024;10:00;A\n", NULL);
  g_autofree char *text = rs_source_describe(source);
  rs_test_assert_contains(text, "Room: “Salle”");
  rs_test_assert_contains(text, "End time: “Fin (column 5)”");
  rs_test_assert_contains(text, "day first");
  rs_test_assert_contains(text, rs_table_get_charset(rs_source_get_table(source)));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func("/columns/trade-names", test_trade_names);
  g_test_add_func("/columns/four-cells-in-each-language", test_four_cells_in_each_language);
  g_test_add_func("/columns/one-date-in-each-language", test_one_date_in_each_language);
  g_test_add_func("/columns/nights-in-each-language", test_nights_in_each_language);
  g_test_add_func("/columns/like-names", test_like_names);
  g_test_add_func("/columns/kinds-of-room", test_kinds_of_room);
  g_test_add_func("/columns/words-about-something-else", test_words_about_something_else);
  g_test_add_func("/columns/unreadable-stays", test_unreadable_column_stays);
  g_test_add_func("/columns/stray-separators", test_stray_separators);
  g_test_add_func("/columns/sites", test_sites);
  g_test_add_func("/columns/parts-of-days", test_parts_of_days);
  g_test_add_func("/columns/ties-and-gaps", test_ties_and_gaps);
  g_test_add_func("/columns/given", test_given_columns);
  g_test_add_func("/columns/titles", test_titles);
  g_test_add_func("/columns/repeated-and-moved-headers", test_repeated_and_moved_headers);
  g_test_add_func("/columns/no-header", test_no_header);
  g_test_add_func("/columns/other-tables", test_other_tables);
  g_test_add_func("/columns/buildings", test_buildings);
  g_test_add_func("/columns/unused-dates", test_unused_dates);
  g_test_add_func("/columns/summary", test_summary);
  return g_test_run();
}
