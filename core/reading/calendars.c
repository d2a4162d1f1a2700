/* What a calendar's rows cannot say of themselves: whether it is a room, and the zone of its days.
 */
#include "base/file-name.h"
#include "reading/questions.h"
#include "table/formats/ics/calendar.h"
#include "table/questions.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

static const RsCalendar *get_calendar(const RsDraft *draft) {
  return rs_calendar_of(draft->facts->table);
}

static gboolean is_no_room(RsSpan name) {
  return rs_vocabulary_is_blank(name) || rs_vocabulary_is_placeholder(name);
}

/* A place that is empty is that of an event whose rooms have all declined. */
static gboolean is_a_room(const RsDraft *draft) {
  const RsCalendar *calendar = get_calendar(draft);
  if (!calendar || rs_read_options_get(draft->options, "room"))
    return FALSE;
  for (guint i = 0; i < calendar->places->len; i++) {
    RsSpan place = rs_span_of(calendar->places->pdata[i]);
    if (!place.length || !is_no_room(place))
      return FALSE;
  }
  return calendar->places->len < RS_ICS_MAX_PLACES;
}

static char *name_by_file(const RsDraft *draft) {
  return rs_facts_have_other_sheets(draft->facts)
             ? NULL
             : rs_file_name_drop_download_mark(rs_draft_name_as_room(draft));
}

static char *name_by_calendar(const RsDraft *draft) {
  const RsCalendar *calendar = get_calendar(draft);
  return calendar ? g_strdup(calendar->name) : NULL;
}

/* Each of Outlook's is called "Calendar", so a name counts only if no other file has it. */
static void name_rooms(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                       char *(*propose)(const RsDraft *)) {
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint round = 0; round < 2; round++)
    for (guint i = 0; i < n_files; i++) {
      g_autofree char *name = readings[i]->rooms.own_name ? propose(&drafts[i]) : NULL;
      if (!name || !*name)
        continue;
      g_autofree char *key = rs_natural_key(name);
      guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
      if (!round)
        g_hash_table_insert(counts, g_steal_pointer(&key), GUINT_TO_POINTER(count + 1));
      else if (count == 1)
        readings[i]->rooms.own_name = g_string_chunk_insert(drafts[i].text, name);
    }
}

/* Beside files that name their rooms, only a rule can join some rooms and leave the others. */
static void doubt_channels(const RsDraft *draft, const GPtrArray *names, gboolean are_all,
                           const RsRules *rules) {
  const char *first = names->pdata[0];
  g_autoptr(GString) same = g_string_new(NULL);
  g_autoptr(GString) apart = g_string_new(NULL);
  for (guint i = 1; !are_all && i < names->len; i++) {
    if (rules && rs_rules_keep_apart(rules, first, names->pdata[i]))
      return;
    rs_rules_append_room_pair(same, first, names->pdata[i], TRUE);
    rs_rules_append_room_pair(apart, first, names->pdata[i], FALSE);
  }
  g_autofree char *one = rs_quote_cell(rs_span_of(first));
  g_autofree char *other = rs_quote_cell(rs_span_of(names->pdata[1]));
  g_autofree char *text =
      g_strdup_printf(names->len == 2 ? _("The calendars “%s” and “%s” name no rooms, and their "
                                          "bookings overlap. Are they of the same room?")
                                      : _("Calendars such as “%s” and “%s” name no rooms, and "
                                          "their bookings overlap. Are they all of the same room?"),
                      one, other);
  GError *question = rs_question_new(
      RS_EVERY_FILE, rs_table_get_name(draft->facts->table), are_all ? "room" : "same-room",
      are_all ? "--room none|per-file" : "--same-room 'NAME=OTHER'|none", text);
  rs_question_add_choice(question, _("Yes, one room that is booked in several places"),
                         are_all ? RS_OPTION_NONE : same->str);
  rs_question_add_choice(question, _("No, each calendar is a room of its own"),
                         are_all ? RS_OPTION_PER_FILE : apart->str);
  rs_doubts_add(draft->doubts, question, 2);
}

/* In a room's own calendar, few events say where they are. */
static void doubt_own_calendar(const RsDraft *draft) {
  const RsCalendar *calendar = get_calendar(draft);
  if (!calendar || rs_read_options_get(draft->options, "room") ||
      2 * calendar->n_with_rooms >= calendar->n_events)
    return;
  GError *question = rs_ask(draft, "room", "--room per-file|COLUMN",
                            _("Most events name no room. Is this the calendar of one room?"));
  rs_question_add_choice(question, _("Yes, check all events against each other"),
                         RS_OPTION_PER_FILE);
  rs_question_add_choice(question, _("No, check only the events that name a room"),
                         draft->facts->header.names[RS_ICS_COLUMN_ROOM]);
  rs_doubts_add(draft->doubts, question, 2);
}

static void choose_rooms(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                         const RsRules *rules) {
  for (guint i = 0; i < n_files; i++) {
    RsRoomReading *rooms = &readings[i]->rooms;
    if (!is_a_room(&drafts[i])) {
      doubt_own_calendar(&drafts[i]);
      continue;
    }
    readings[i]->roles.of[RS_ROLE_ROOM] = rooms->column = RS_NO_COLUMN;
    rooms->is_one = TRUE;
    rooms->own_name = rs_draft_name_as_room(&drafts[i]);
  }
  name_rooms(drafts, readings, n_files, name_by_file);
  name_rooms(drafts, readings, n_files, name_by_calendar);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (guint i = 0; i < n_files; i++)
    if (is_a_room(&drafts[i]))
      g_ptr_array_add(names, (gpointer)readings[i]->rooms.own_name);
  /* Whoever has joined some of them has answered for the others. */
  if (names->len > 1 && !(rules && names->len < n_files && *rs_rules_list(rules, "same-room")) &&
      !(rules && names->len > 2 && *rs_rules_list(rules, "same-room")))
    doubt_channels(drafts, names, names->len == n_files, rules);
}

/* Dates beside times in a zone are days in that zone. */
static void choose_zones(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  const char *zone = NULL;
  gboolean has_instants = FALSE;
  for (guint i = 0; i < n_files; i++) {
    const RsCalendar *calendar = get_calendar(&drafts[i]);
    if (!calendar || !calendar->has_instants)
      continue;
    has_instants = TRUE;
    if (!zone && calendar->home && calendar->home->is_known)
      zone = calendar->home->label;
  }
  for (guint i = 0; i < n_files; i++) {
    const RsCalendar *calendar = get_calendar(&drafts[i]);
    RsTimeReading *times = &readings[i]->times;
    times->zones_differ |= has_instants || calendar;
    if (!calendar || !has_instants || times->zone || calendar->has_floating_times)
      continue;
    const gboolean has_own = calendar->home && calendar->home->is_known;
    times->day_zone = g_string_chunk_insert(drafts[i].text, has_own ? calendar->home->label
                                                            : zone  ? zone
                                                                    : "UTC");
  }
}

void rs_adapt_to_calendars(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                           const RsRules *rules) {
  choose_rooms(drafts, readings, n_files, rules);
  choose_zones(drafts, readings, n_files);
}

GError *rs_ask_zone_beside_calendar(const RsFacts *instant, const RsFacts *wall_clock) {
  const RsCalendar *calendar = rs_calendar_of(instant->table);
  if (!calendar)
    return NULL;
  g_autofree char *text = g_strdup_printf(
      _("The calendar “%s” says which time zone it is in, but “%s” does not. Which one is it in?"),
      rs_table_get_name(instant->table), wall_clock->evidence.first[RS_SIGN_WALL_CLOCK].cell);
  return rs_question_which_zone(rs_table_get_name(wall_clock->table), text,
                                calendar->home && calendar->home->is_known ? calendar->home->label
                                                                           : NULL);
}
