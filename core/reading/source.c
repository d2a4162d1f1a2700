/* Gathers facts, and has them interpreted whenever there are more. */
#include "reading/source-private.h"

#include "base/error.h"
#include "reading/grid/grid.h"
#include "reading/part-facts.h"
#include "reading/unpacking.h"
#include "table/derived.h"
#include "table/header.h"
#include "table/sample.h"

#include <glib/gi18n-lib.h>

/* These depend on how the rows were read. */
#define PASSING_SIGNS (RS_SIGN(INSTANT) | RS_SIGN(WALL_CLOCK) | RS_SIGN(OPEN_END))

static void clear_company(gpointer data) {
  RsCompany *company = data;
  rs_name_facts_clear(&company->facts.names);
  g_clear_pointer(&company->facts.twins, g_array_unref);
  g_clear_pointer(&company->facts.repeats, g_array_unref);
  rs_shared_events_clear(&company->facts.events);
  g_clear_pointer(&company->doubts, g_ptr_array_unref);
}

static void leave_company(RsSource *source) {
  if (source->company)
    g_atomic_rc_box_release_full(source->company, clear_company);
}

static gboolean interpret(RsSource *const *sources, guint count, const RsRules *rules,
                          GError **error) {
  RsCompany *company = sources[0]->company;
  g_autofree RsPremises *files = g_new(RsPremises, count);
  for (guint i = 0; i < count; i++)
    files[i] = (RsPremises){&sources[i]->facts, sources[i]->options};
  g_auto(RsInterpretation) found = rs_interpret(files, count, &company->facts, rules);
  for (guint i = 0; i < count; i++) {
    g_ptr_array_add(sources[i]->readings, (gpointer)rs_reading_ref(found.readings->pdata[i]));
    sources[i]->reading = found.readings->pdata[i];
  }
  g_clear_pointer(&company->doubts, g_ptr_array_unref);
  company->doubts = g_steal_pointer(&found.doubts);
  return rs_error_pass_on(&found.obstacle, error);
}

/* Starts from nothing but each file's own facts, and its present reading. */
static gboolean form_company(RsSource *const *sources, guint count, gboolean is_whole,
                             RsProgress *progress, GError **error) {
  RsCompany *company = g_atomic_rc_box_new0(RsCompany);
  company->n_sources = count;
  for (guint i = 0; i < count; i++) {
    leave_company(sources[i]);
    sources[i]->company = i ? g_atomic_rc_box_acquire(company) : company;
    sources[i]->facts.evidence = (RsEvidence){0};
    sources[i]->facts.is_read = FALSE;
    sources[i]->facts.n_read = 0;
  }
  if (!sources[0]->reading)
    interpret(sources, count, NULL, NULL);
  return rs_sources_find_part_facts(sources, count, is_whole, progress, error);
}

RsSource *rs_source_new(RsTable *table, RsSheetFacts *sheets, const RsReadOptions *options) {
  RsSource *source = g_atomic_rc_box_new0(RsSource);
  source->readings = g_ptr_array_new_with_free_func((GDestroyNotify)rs_reading_unref);
  source->options = options ? rs_read_options_copy(options) : rs_read_options_new();
  if (rs_table_is_derived(table) &&
      g_strcmp0(rs_read_options_get(source->options, "grid"), RS_OPTION_NONE) == 0)
    table = rs_table_get_original(table);
  if (rs_table_is_derived(table))
    rs_grid_fit_options(table, source->options);
  rs_facts_init(&source->facts, table, source->options);
  source->facts.sheets = sheets ? g_atomic_rc_box_acquire(sheets) : NULL;
  form_company(&source, 1, FALSE, NULL, NULL);
  if (source->facts.filled_parts)
    interpret(&source, 1, NULL, NULL);
  return source;
}

RsSource *rs_source_reopen(const RsSource *source, const RsReadOptions *options) {
  return rs_source_new(source->facts.table, source->facts.sheets, options);
}

RsSource *rs_source_ref(RsSource *source) {
  return g_atomic_rc_box_acquire(source);
}

static void clear_source(gpointer data) {
  RsSource *source = data;
  g_ptr_array_unref(source->readings);
  leave_company(source);
  rs_read_options_free(source->options);
  rs_facts_clear(&source->facts);
}

void rs_source_unref(RsSource *source) {
  g_atomic_rc_box_release_full(source, clear_source);
}

GPtrArray *rs_sources_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)rs_source_unref);
}

guint64 rs_sources_get_row_number(GPtrArray *sources, const RsRow *row) {
  return rs_table_get_original_row(rs_source_get_table(sources->pdata[row->file]), row->number);
}

const RsFacts *rs_source_get_facts(const RsSource *source) {
  return &source->facts;
}

const RsReadOptions *rs_source_get_options(const RsSource *source) {
  return source->options;
}

const RsReading *rs_source_get_reading(const RsSource *source) {
  return source->reading;
}

RsTable *rs_source_get_table(const RsSource *source) {
  return source->facts.table;
}

const RsHeadRow *rs_source_get_header(const RsSource *source) {
  return source->facts.header.row;
}

guint64 rs_source_get_first_row(const RsSource *source) {
  return source->facts.header.first_row;
}

const char *const *rs_source_get_column_names(const RsSource *source) {
  const RsUnpacking *unpacking = source->facts.unpacking;
  return (const char *const *)(unpacking ? unpacking->own_names : source->facts.header.names);
}

int rs_source_get_column(const RsSource *source, RsRole role) {
  return rs_facts_get_origin(&source->facts, source->reading->roles.of[role]);
}

guint rs_source_list_place_roles(const RsSource *source, RsRole roles[RS_N_PLACE_ROLES]) {
  guint count = 0;
  for (RsRole role = 0; role < RS_N_PLACE_ROLES; role++)
    if (role == RS_ROLE_ROOM || rs_roles_have(&source->reading->roles, role))
      roles[count++] = role;
  return count;
}

int rs_source_get_room_detail(const RsSource *source, guint detail) {
  const RsRoomReading *rooms = &source->reading->rooms;
  return rooms->moving_details >> detail & 1 ? rooms->details[detail] : RS_NO_COLUMN;
}

char *rs_source_spell_place(const RsSource *source, const RsRoomRow *room) {
  const RsRoomReading *rooms = &source->reading->rooms;
  RsRole roles[RS_N_PLACE_ROLES];
  const char *parts[RS_N_PLACE_ROLES + 1] = {rooms->own_site ? room->cells[RS_ROOM_SITE] : NULL};
  guint n_outer = rs_source_list_place_roles(source, roles) - 1, count = parts[0] != NULL;
  for (guint i = 0; i < n_outer; i++) {
    RsRoomField field = 0;
    while (field < RS_ROOM_BUILDING && rooms->details[field] != source->reading->roles.of[roles[i]])
      field++;
    parts[count++] = room->cells[field];
  }
  return count && !g_strv_contains(parts, "") ? g_strjoinv(RS_PLACE_SEPARATOR, (GStrv)parts) : NULL;
}

gboolean rs_source_identifies_booking(const RsSource *source, int column) {
  const RsColumnName *name = &source->facts.columns[column].name;
  const RsTerms identity = RS_WHO_TERMS | RS_TERM_NUMBER | RS_TERM_ID | RS_TERM_REFERENCE;
  return column == source->reading->roles.of[RS_ROLE_GUEST] ||
         column == source->reading->filters.reference ||
         (!rs_reading_uses(source->reading, column) && name->meanings & identity &&
          rs_column_name_is_all(name, identity | RS_TERM_BOOKING));
}

/* A file's first rows may be unlike the rest, above all if it is sorted. They settle a column if
 * they show what it holds; but in a timetable or a list of days, any cell may say that its row
 * holds less than it seems to. */
static gboolean is_settled(const RsSource *source, int index) {
  const RsColumn *column = &source->facts.columns[index];
  const RsReading *reading = source->reading;
  RsRole role = rs_roles_find(&reading->roles, index);
  if (column->whole_name & (RS_NAME_CANCELLATION_DATE | RS_NAME_AVAILABILITY) ||
      index == reading->weekdays.column || (role >= RS_ROLE_WEEKS && role <= RS_ROLE_REPEAT) ||
      (role == RS_ROLE_START && reading->weekdays.column != RS_NO_COLUMN))
    return FALSE;
  if (role >= RS_ROLE_START && role <= RS_ROLE_END_TIME)
    return rs_column_holds_moments(column) || rs_column_holds(column, RS_TRAIT_BARE_NUMBER);
  if (rs_reading_uses(reading, index))
    return !rs_column_is_empty(column) || role == RS_ROLE_STATUS;
  if (reading->weekdays.column != RS_NO_COLUMN || rs_reading_has_series(reading) ||
      reading->roles.of[RS_ROLE_START] == reading->roles.of[RS_ROLE_END])
    return FALSE;
  return column->name.meanings & (RS_FOREIGN_TERMS | RS_WHO_TERMS) ||
         (!rs_column_is_empty(column) &&
          !(column->name.meanings & (RS_TERM_REPEAT | RS_TERM_WEEKS)) &&
          !(column->whole_name & (RS_NAME_SKIPPED | RS_NAME_ADDED)));
}

static gboolean take_sample(RsSource *source, RsProgress *progress, GError **error) {
  RsFacts *facts = &source->facts;
  if (facts->sample || rs_table_is_all_in_head(facts->table))
    return TRUE;
  g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(int));
  for (int index = 0; index < (int)facts->header.n_columns; index++)
    if (!is_settled(source, index))
      g_array_append_val(open, index);
  if (!open->len && !source->reading->rooms.row_width && rs_reading_is_complete(source->reading))
    return TRUE;
  GArray *sample = rs_table_sample(facts->table, facts->header.first_row, open, progress, error);
  if (!sample)
    return FALSE;
  rs_facts_take_sample(facts, sample);
  form_company(&source, 1, FALSE, NULL, NULL);
  interpret(&source, 1, NULL, NULL);
  return TRUE;
}

gboolean rs_sources_survey(GPtrArray *sources, RsProgress *progress, GError **error) {
  for (guint i = 0; i < sources->len; i++)
    if (!take_sample(sources->pdata[i], progress, error))
      return FALSE;
  return form_company((RsSource *const *)sources->pdata, sources->len, TRUE, progress, error);
}

/* A rule may be meant for one of several files, but one that fits none is a slip. */
static gboolean check_ignore_rules(GPtrArray *sources, const RsRules *rules, GError **error) {
  guint n_rules = 0;
  const RsIgnoreRule *ignored = rules ? rs_rules_get_ignored(rules, &n_rules) : NULL;
  for (guint rule = 0; rule < n_rules; rule++) {
    gboolean is_found = FALSE;
    for (guint i = 0; i < sources->len; i++)
      is_found |= rs_header_find_column(rs_source_get_column_names(sources->pdata[i]),
                                        ignored[rule].column) >= 0;
    if (!is_found)
      return rs_fail(error, RS_ERROR_INPUT,
                     _("There is no column “%s”, but a rule ignores the rows in which it says "
                       "“%s”. Correct the rule, or remove it."),
                     ignored[rule].column, ignored[rule].value);
  }
  return TRUE;
}

gboolean rs_sources_prepare(GPtrArray *sources, const RsRules *rules, GError **error) {
  RsSource *const *all = (RsSource *const *)sources->pdata;
  gboolean is_company = all[0]->company->n_sources == sources->len;
  for (guint i = 1; i < sources->len; i++)
    is_company &= all[i]->company == all[0]->company;
  if (!is_company)
    form_company(all, sources->len, FALSE, NULL, NULL);
  return interpret(all, sources->len, rules, error) && check_ignore_rules(sources, rules, error);
}

void rs_source_add_evidence(RsSource *source, const RsEvidence *evidence, guint64 n_rows) {
  rs_evidence_merge(&source->facts.evidence, evidence);
  source->facts.n_read = n_rows;
}

RsJointFacts *rs_sources_get_joint_facts(GPtrArray *sources) {
  return &((RsSource *)sources->pdata[0])->company->facts;
}

GPtrArray *rs_sources_get_doubts(GPtrArray *sources) {
  return ((RsSource *)sources->pdata[0])->company->doubts;
}

/* With no order, a date is read in whichever fits, and day first if both do. */
static gboolean reads_other_dates(const RsSource *source, const RsReading *before) {
  RsDateOrder order = source->reading->times.date_order;
  return order != before->times.date_order && order != RS_DATE_ORDER_UNKNOWN &&
         (before->times.date_order ||
          (order == RS_DATE_ORDER_MDY && source->facts.evidence.signs & RS_SIGN(EITHER_ORDER)));
}

gboolean rs_sources_settle(GPtrArray *sources, const RsRules *rules, gboolean *read_again,
                           GError **error) {
  RsSource *const *all = (RsSource *const *)sources->pdata;
  g_autoptr(GPtrArray) earlier = g_ptr_array_new();
  for (guint i = 0; i < sources->len; i++) {
    all[i]->facts.is_read = TRUE;
    g_ptr_array_add(earlier, (gpointer)all[i]->reading);
  }
  g_autoptr(GError) obstacle = NULL;
  interpret(all, sources->len, rules, &obstacle);
  *read_again = FALSE;
  for (guint i = 0; i < sources->len; i++) {
    const RsReading *now = all[i]->reading, *before = earlier->pdata[i];
    gboolean has_other_dates = reads_other_dates(all[i], before);
    if (has_other_dates) {
      all[i]->facts.evidence.signs &= ~(RS_SIGN(PATTERN) | RS_SIGN(LONG_ROW));
      all[i]->facts.evidence.reach.has_days = FALSE;
    }
    *read_again |=
        has_other_dates || rs_series_reading_differs(now, before, all[i]->facts.evidence.signs) ||
        memcmp(&now->roles, &before->roles, sizeof now->roles) != 0 ||
        now->times.zones_differ != before->times.zones_differ || now->lists != before->lists ||
        now->twins != before->twins || now->people.repeats != before->people.repeats;
  }
  if (!*read_again)
    return rs_error_pass_on(&obstacle, error);
  /* What came of the wrong reading must raise no question. */
  all[0]->company->facts.outcome = (RsOutcome){0};
  for (guint i = 0; i < sources->len; i++)
    all[i]->facts.evidence.signs &= ~PASSING_SIGNS;
  return interpret(all, sources->len, rules, error);
}
