#include "reading/questions.h"
#include "reading/room-columns.h"
#include "table/formats/ics/calendar.h"
#include "table/questions.h"

#include <glib/gi18n-lib.h>

static void free_doubt(gpointer doubt) {
  g_error_free(((RsDoubt *)doubt)->question);
  g_free(doubt);
}

void rs_doubts_add(GPtrArray *doubts, GError *question, guint assumed) {
  g_ptr_array_add(doubts, g_memdup2(&(RsDoubt){question, assumed}, sizeof(RsDoubt)));
}

void rs_interpretation_clear(RsInterpretation *interpretation) {
  g_clear_pointer(&interpretation->readings, g_ptr_array_unref);
  g_clear_pointer(&interpretation->doubts, g_ptr_array_unref);
  g_clear_error(&interpretation->obstacle);
}

static void add_order_signs(RsEvidence *evidence, const RsFacts *facts, int column) {
  for (guint i = 0; column != RS_NO_COLUMN && i < G_N_ELEMENTS(facts->columns->order_rows); i++) {
    const RsHeadRow *row = facts->columns[column].order_rows[i];
    if (row)
      rs_evidence_add(evidence, RS_SIGN(DAY_FIRST) << i, row->number,
                      rs_facts_get_cell(row, column));
  }
}

/* Where the bookings' own dates do not tell, the file's other dates may. */
static RsEvidence find_order_evidence(const RsFacts *facts, const RsRoles *roles) {
  RsEvidence own = facts->evidence, all = {0};
  add_order_signs(&own, facts, roles->of[RS_ROLE_START]);
  add_order_signs(&own, facts, roles->of[RS_ROLE_END]);
  if ((own.signs & RS_ORDER_SIGNS) != RS_SIGN(EITHER_ORDER))
    return own;
  for (int column = 0; column < (int)facts->header.n_columns; column++)
    if (rs_column_is_all(&facts->columns[column], RS_TRAIT_DATE))
      add_order_signs(&all, facts, column);
  if ((all.signs & RS_ORDER_PROOFS) != RS_ORDER_PROOFS)
    rs_evidence_merge(&own, &all);
  return own;
}

static RsCitedCell cite(const RsEvidence *evidence, RsSign sign) {
  return evidence->signs & 1U << sign
             ? (RsCitedCell){evidence->first[sign].row, evidence->first[sign].cell}
             : (RsCitedCell){0};
}

/* Until all rows are read, one of them may yet tell. */
static GError *choose_date_order(const RsDraft *draft, const RsRoles *roles, RsTimeReading *times) {
  RsEvidence evidence = find_order_evidence(draft->facts, roles);
  const char *given = rs_read_options_get(draft->options, "date-order");
  guint proofs = evidence.signs & RS_ORDER_PROOFS;
  given = given || proofs ? given : rs_known_export_get(draft->export, "date-order");
  times->needs_date_order = (evidence.signs & RS_ORDER_SIGNS) != 0;
  if (given ? g_str_equal(given, "dmy") : proofs == RS_SIGN(DAY_FIRST))
    times->date_order = RS_DATE_ORDER_DMY;
  else if (given || proofs == RS_SIGN(MONTH_FIRST))
    times->date_order = RS_DATE_ORDER_MDY;
  else if (proofs || (times->needs_date_order && draft->facts->is_read))
    return rs_question_date_order(
        draft->file, rs_table_get_name(draft->facts->table), cite(&evidence, RS_SIGN_DAY_FIRST),
        cite(&evidence, RS_SIGN_MONTH_FIRST), evidence.first[RS_SIGN_EITHER_ORDER].cell);
  return NULL;
}

/* While all rows of all files name the same zone, it changes nothing. */
static void choose_zones(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  RsSpan first = {0};
  gboolean differ = FALSE;
  for (guint i = 0; i < n_files; i++) {
    const RsFacts *facts = drafts[i].facts;
    RsTimeReading *times = &readings[i]->times;
    times->zone_column = times->is_in_utc ? RS_NO_COLUMN : rs_facts_find_named(facts, RS_NAME_ZONE);
    if (times->zone_column == RS_NO_COLUMN)
      continue;
    const RsColumn *column = &facts->columns[times->zone_column];
    times->first_zone =
        rs_span_of(g_strstrip(g_string_chunk_insert(readings[i]->text, column->example)));
    first = first.length ? first : times->first_zone;
    differ |= column->n[RS_TRAIT_DISTINCT] > 1 || facts->evidence.signs & RS_SIGN(OTHER_ZONE) ||
              (times->first_zone.length && !rs_span_equal(times->first_zone, first));
  }
  for (guint i = 0; i < n_files; i++)
    readings[i]->times.zones_differ = differ;
}

/* A zone that was given comes before a calendar's own. */
static void choose_home(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  RsZone *home = NULL;
  for (guint i = 0; !home && i < n_files; i++)
    home = readings[i]->times.zone ? rs_zone_new(readings[i]->times.zone) : NULL;
  for (guint i = 0; !home && i < n_files; i++) {
    const RsCalendar *calendar = rs_calendar_of(drafts[i].facts->table);
    home = calendar && calendar->home ? rs_zone_ref(calendar->home->rules) : NULL;
  }
  for (guint i = 0; i < n_files; i++)
    readings[i]->times.home = rs_zone_ref(home);
  rs_zone_unref(home);
}

static void number_systems(const RsDraft *drafts, RsReading *const *readings, guint n_files) {
  g_autoptr(GHashTable) by_header = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0, n_systems = 0; i < n_files; i++) {
    const RsFacts *facts = drafts[i].facts;
    char *header = g_strjoinv("\n", facts->header.names);
    const RsReading *alike = g_hash_table_lookup(by_header, header);
    if (i && facts->sheets && facts->sheets == drafts[i - 1].facts->sheets)
      alike = readings[i - 1];
    readings[i]->rooms.system = alike ? alike->rooms.system : n_systems++;
    g_hash_table_insert(by_header, header, readings[i]);
  }
}

static GError *ask_zone(const RsDraft *drafts, guint n_files) {
  const RsFacts *wall_clock = NULL, *instant = NULL;
  for (guint i = n_files; i--;) {
    wall_clock =
        drafts[i].facts->evidence.signs & RS_SIGN(WALL_CLOCK) ? drafts[i].facts : wall_clock;
    instant = drafts[i].facts->evidence.signs & RS_SIGN(INSTANT) ? drafts[i].facts : instant;
  }
  GError *question =
      wall_clock && instant ? rs_ask_zone_beside_calendar(instant, wall_clock) : NULL;
  if (question)
    return question;
  return wall_clock && instant
             ? rs_question_zone(rs_table_get_name(wall_clock->table),
                                instant->evidence.first[RS_SIGN_INSTANT].cell,
                                wall_clock->evidence.first[RS_SIGN_WALL_CLOCK].cell)
             : NULL;
}

/* Whoever says how many there are of a room knows that it is a kind. */
static gboolean counts_units(const RsRules *rules) {
  const GPtrArray *rooms = rules ? rs_inventory_get_rooms(rs_rules_get_inventory(rules)) : NULL;
  for (guint i = 0; rooms && i < rooms->len; i++)
    if (((const RsKnownRoom *)rooms->pdata[i])->units)
      return TRUE;
  return FALSE;
}

static GError *ask_if_kinds(const RsDraft *draft, const RsReading *reading, const RsRules *rules) {
  const RsColumn *column = reading->rooms.has_given_parts || reading->rooms.is_one
                               ? NULL
                               : rs_draft_at(draft, reading->rooms.column);
  if (!column || column->whole_name & RS_NAME_LODGING_UNIT ||
      2 * column->n[RS_TRAIT_ROOM_KIND] <= column->n[RS_TRAIT_FILLED] || counts_units(rules))
    return NULL;
  g_autofree char *name = rs_facts_name_column(draft->facts, reading->rooms.column);
  g_autofree char *text = g_strdup_printf(_("“%s” seems to name kinds of room, of which there may "
                                            "be several each. Which column names the room?"),
                                          name);
  return rs_ask_room(draft, &reading->roles, text);
}

static GError *find_obstacle(const RsDraft *draft, RsReading *reading, const RsRules *rules) {
  const RsRoles *roles = &reading->roles;
  GError *form = rs_ask_about_form(draft, reading);
  form = form ? form : rs_find_unread_form(draft, reading);
  reading->has_unread_form = form != NULL;
  RsRole missing = !rs_roles_have(roles, RS_ROLE_START) && !rs_reading_is_undated(reading)
                       ? RS_ROLE_START
                   : !rs_roles_have_end(roles) ? RS_ROLE_END
                                               : RS_N_ROLES;
  g_autoptr(GError) question =
      form || missing == RS_N_ROLES ? NULL : rs_ask_moment(draft, roles, missing);
  if (form || (missing != RS_N_ROLES && !question))
    return form                     ? form
           : missing == RS_ROLE_END ? rs_ask_length(draft, reading)
                                    : rs_refuse_missing_start(draft);
  if (!rs_roles_have(roles, RS_ROLE_ROOM) && !reading->rooms.is_one)
    return rs_ask_room(draft, roles, NULL);
  if (!question)
    question = rs_ask_hours_or_periods(draft, roles);
  if (!question)
    question = rs_ask_about_repeats(draft, reading);
  if (!question)
    question = rs_refuse_second_weekdays(draft, reading);
  return question ? g_steal_pointer(&question) : ask_if_kinds(draft, reading, rules);
}

/* The first obstacle stands. */
static void meet(GError **obstacle, GError *another) {
  if (*obstacle)
    g_clear_error(&another);
  else
    *obstacle = another;
}

/* Beside a duration, an end date can only be the last day of a weekly row. */
static void drop_end_beside_duration(RsRoles *roles) {
  if (rs_roles_have(roles, RS_ROLE_DURATION))
    roles->of[RS_ROLE_END] = RS_NO_COLUMN;
}

/* The one place that gives a file's columns their roles, but for the parts of a room's name. */
static RsReading *read_alone(RsDraft *draft, const RsJointFacts *joint, GError **fault,
                             GError **order) {
  RsReading *reading = g_atomic_rc_box_new0(RsReading);
  draft->text = reading->text = g_string_chunk_new(64);
  reading->system = rs_known_export_get(draft->export, "name");
  reading->unused = g_array_new(FALSE, FALSE, sizeof(int));
  const char *zone = rs_draft_get_option(draft, "zone");
  reading->times.zone = zone ? g_string_chunk_insert(reading->text, zone) : NULL;
  reading->events = rs_shared_events_ref(joint->events);
  reading->twins = joint->twins ? g_array_ref(joint->twins) : NULL;
  RsRoles roles = rs_give_roles_to_pieces(draft, rs_draft_take_given_roles(draft, fault));
  roles = rs_choose_times(draft, rs_choose_repeats(draft, roles), &reading->times);
  meet(order, choose_date_order(draft, &roles, &reading->times));
  roles = rs_choose_series(draft, roles, reading);
  roles = rs_choose_length(draft, roles, &reading->times);
  roles = rs_choose_room(draft, roles, &reading->rooms);
  roles = rs_choose_filters(draft, roles, &reading->filters);
  if (reading->weekdays.column == RS_NO_COLUMN && !rs_roles_have(&roles, RS_ROLE_REPEAT) &&
      !rs_roles_have(&roles, RS_ROLE_WEEKS) && !draft->is_given[RS_ROLE_END]) {
    drop_end_beside_duration(&roles);
    drop_end_beside_duration(&reading->times.fallback);
  }
  reading->roles = roles;
  reading->times.has_bare_afternoons = rs_has_bare_afternoons(draft, reading);
  reading->lists = joint->names.lists && !reading->rooms.has_no_lists
                       ? g_hash_table_ref(joint->names.lists)
                       : NULL;
  return reading;
}

RsInterpretation rs_interpret(const RsPremises *files, guint n_files, const RsJointFacts *joint,
                              const RsRules *rules) {
  RsInterpretation result = {g_ptr_array_new_with_free_func((GDestroyNotify)rs_reading_unref), NULL,
                             g_ptr_array_new_with_free_func(free_doubt)};
  g_autofree RsDraft *drafts = g_new(RsDraft, n_files);
  GError *order = NULL;
  for (guint i = 0; i < n_files; i++) {
    drafts[i] =
        (RsDraft){i,           files[i].facts,         files[i].options, files[i].facts->export,
                  n_files > 1, .doubts = result.doubts};
    g_ptr_array_add(result.readings, read_alone(&drafts[i], joint, &result.obstacle, &order));
  }
  RsReading *const *readings = (RsReading *const *)result.readings->pdata;
  rs_choose_name_parts(drafts, readings, n_files, joint);
  for (guint i = 0; i < n_files; i++)
    rs_choose_room_details(&drafts[i], readings[i], &result.obstacle);
  number_systems(drafts, readings, n_files);
  choose_zones(drafts, readings, n_files);
  choose_home(drafts, readings, n_files);
  rs_adapt_to_calendars(drafts, readings, n_files, rules);
  meet(&result.obstacle, rs_choose_people(drafts, readings, n_files, joint));
  for (guint i = 0; i < n_files; i++)
    rs_account_for_times(&drafts[i], readings[i], readings[i]->unused);
  GError *series = rs_choose_joint_series(drafts, readings, n_files, rules);
  rs_doubt_joint_facts(drafts, readings, n_files, joint, rules);

  meet(&result.obstacle, rs_ask_which_sheets(drafts, readings, n_files, joint));
  for (guint i = 0; !result.obstacle && i < n_files; i++)
    result.obstacle = find_obstacle(&drafts[i], readings[i], rules);
  if (!result.obstacle)
    result.obstacle = rs_ask_if_files_are_rooms(drafts, readings, n_files);
  meet(&result.obstacle, order);
  meet(&result.obstacle, series);
  if (!result.obstacle)
    result.obstacle = ask_zone(drafts, n_files);
  for (guint i = 0; !result.obstacle && i < n_files; i++) {
    GError *question = rs_ask_if_result_is_meant(&drafts[i], readings[i], &joint->outcome);
    if (question)
      rs_doubts_add(result.doubts, question, 0);
  }
  return result;
}
