/* Which columns can have a row ignored, and which say whose booking it is. */
#include "reading/questions.h"

#include <glib/gi18n-lib.h>

/* A column with more different cells than this is no status, whatever some of them say. */
#define MAX_UNNAMED_STATUSES 12

static const RsColumn *at(const RsBallot *ballot, int column) {
  return rs_draft_at(ballot->draft, column);
}

static guint rank_all_day(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  return column->name.meanings & RS_TERM_ALL_DAY &&
         rs_column_name_is_all(&column->name, RS_TERM_ALL_DAY | RS_TERM_BOOKING) &&
         (rs_column_is_empty(column) || rs_column_holds(column, RS_TRAIT_YES_OR_NO));
}

static gboolean is_dated_in_every_booking(const RsBallot *ballot, int index) {
  const RsFacts *facts = ballot->draft->facts;
  guint n_bookings = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    if (!rs_cell_is_real_date(rs_facts_get_cell(row, ballot->roles.of[RS_ROLE_START])))
      continue;
    if (!rs_cell_is_real_date(rs_facts_get_cell(row, index)))
      return FALSE;
    n_bookings++;
  }
  return n_bookings > 1;
}

/* "Room status" and "Payment status" are not the booking's own. */
static gboolean is_status(const RsColumn *column) {
  return column->name.meanings & RS_TERM_STATUS && !(column->name.meanings & RS_TERM_CANCELLED) &&
         rs_column_name_is_all(&column->name, RS_TERM_STATUS | RS_QUALIFIER_TERMS);
}

/* Only a status knows of a booking that was taken up again. A date in every row is a deadline. */
static gboolean is_cancellation(const RsBallot *ballot, int index, gboolean has_status) {
  const RsColumn *column = at(ballot, index);
  if (column->whole_name & RS_NAME_CANCELLATION_DATE && !has_status &&
      !is_dated_in_every_booking(ballot, index))
    return TRUE;
  return column->name.meanings & RS_TERM_CANCELLED &&
         rs_column_name_is_all(&column->name, RS_TERM_CANCELLED | RS_TERM_BOOKING | RS_TERM_DATE);
}

static void add_status(const RsBallot *ballot, RsFilterReading *filters, int index) {
  const RsColumn *column = at(ballot, index);
  gboolean is_date = (column->whole_name & RS_NAME_CANCELLATION_DATE) != 0;
  if (filters->n_statuses < RS_MAX_STATUS_COLUMNS &&
      rs_roles_find(&ballot->roles, index) >= RS_ROLE_STATUS)
    filters->statuses[filters->n_statuses++] =
        (RsStatusColumn){index, is_date || column->name.meanings & RS_TERM_CANCELLED, is_date};
}

static void doubt_status(const RsBallot *ballot, int index, const char *text, const char *yes,
                         const char *no, guint assumed) {
  const RsTableHeader *header = &ballot->draft->facts->header;
  g_autofree char *value = rs_format_column((const char *const *)header->names, index);
  GError *question = rs_ask(ballot->draft, "status", "--status COLUMN|none", text);
  rs_question_add_choice(question, yes, value);
  rs_question_add_choice(question, no, RS_OPTION_NONE);
  rs_doubts_add(ballot->draft->doubts, question, assumed);
}

static void doubt_deadline(const RsBallot *ballot, int index) {
  g_autofree char *name = rs_facts_name_column(ballot->draft->facts, index);
  g_autofree char *text =
      g_strdup_printf(_("Does a date in “%s” mean that the booking was cancelled?"), name);
  doubt_status(ballot, index, text, _("Yes, it was cancelled on that day"),
               _("No, that is the last day to cancel"), 1);
}

/* Under another name, a few words among which is "Cancelled" may be a status. */
static void doubt_unnamed_status(const RsBallot *ballot) {
  for (int index = 0; index < rs_draft_count_columns(ballot->draft); index++) {
    const RsColumn *column = at(ballot, index);
    RsSpan example;
    if (!column->n[RS_TRAIT_CANCELLED] || column->n[RS_TRAIT_DISTINCT] > MAX_UNNAMED_STATUSES ||
        column->name.meanings & (RS_TERM_UNRELATED | RS_TERM_GUEST) ||
        column->whole_name & RS_NAME_CALENDAR_SUBJECT ||
        rs_roles_find(&ballot->roles, index) != RS_N_ROLES ||
        !rs_facts_count(ballot->draft->facts, index, rs_vocabulary_is_cancelled, &example))
      continue;
    g_autofree char *name = rs_facts_name_column(ballot->draft->facts, index);
    g_autofree char *cell = rs_quote_cell(example);
    g_autofree char *text =
        g_strdup_printf(_("Is a booking cancelled if it says “%s” in “%s”?"), cell, name);
    doubt_status(ballot, index, text, _("Yes, ignore such rows"), _("No, check them too"), 2);
    return;
  }
}

/* A booking may be cancelled in one column and rejected in another. */
static void find_statuses(const RsBallot *ballot, RsFilterReading *filters) {
  int n_columns = rs_draft_count_columns(ballot->draft);
  for (gboolean cancels = TRUE; cancels >= FALSE; cancels--)
    for (int index = 0; index < n_columns; index++)
      if (is_status(at(ballot, index)) && (at(ballot, index)->n[RS_TRAIT_CANCELLED] > 0) == cancels)
        add_status(ballot, filters, index);
  gboolean has_status = filters->n_statuses > 0;
  for (int index = 0; index < n_columns; index++)
    if (is_cancellation(ballot, index, has_status))
      add_status(ballot, filters, index);
  if (ballot->draft->export)
    return;
  const RsColumn *first = filters->n_statuses ? at(ballot, filters->statuses[0].column) : NULL;
  if (!first || (is_status(first) && filters->n_statuses == 1 && !first->n[RS_TRAIT_CANCELLED]))
    doubt_unnamed_status(ballot);
  else if (first->whole_name & RS_NAME_CANCELLATION_DEADLINE && !rs_column_is_empty(first))
    doubt_deadline(ballot, filters->statuses[0].column);
}

static void doubt_free_days(const RsDraft *draft) {
  g_autofree char *row =
      g_strdup_printf("%" G_GUINT64_FORMAT, draft->facts->evidence.first[RS_SIGN_FREE_DAY].row);
  g_autofree char *text =
      g_strdup_printf(_("Calendars mark all-day events as free unless told otherwise. Do such "
                        "events, as in row %s, hold their room?"),
                      row);
  GError *question = rs_ask(draft, "free-days", "--free-days check|ignore", text);
  rs_question_add_choice(question, _("Yes, check them"), "check");
  rs_question_add_choice(question, _("No, they are only notes"), "ignore");
  rs_doubts_add(draft->doubts, question, 2);
}

/* If most rows are marked as free, the mark means nothing. */
static void find_availability(const RsDraft *draft, RsFilterReading *filters) {
  int column = rs_facts_find_named(draft->facts, RS_NAME_AVAILABILITY);
  const char *free_days = rs_draft_get_option(draft, "free-days");
  gboolean counts =
      column != RS_NO_COLUMN &&
      2 * rs_facts_count(draft->facts, column, rs_cell_says_free, NULL) <= draft->facts->n_rows;
  filters->availability = counts ? column : RS_NO_COLUMN;
  filters->checks_free_days = g_strcmp0(free_days, "check") == 0;
  if (counts && !free_days && draft->facts->evidence.signs & RS_SIGN(FREE_DAY))
    doubt_free_days(draft);
}

/* Its cells must be codes: a "Reference" may also say where a guest heard of the hotel. */
static guint rank_reference(const RsBallot *ballot, int index, RsRole role) {
  const RsColumn *column = at(ballot, index);
  RsTerms meanings = column->name.meanings;
  gboolean is_code = meanings & RS_TERM_REFERENCE ||
                     (meanings & RS_TERM_BOOKING && meanings & (RS_TERM_NUMBER | RS_TERM_ID));
  guint n_filled = column->n[RS_TRAIT_FILLED];
  if (!is_code ||
      !rs_column_name_is_all(&column->name,
                             RS_TERM_REFERENCE | RS_TERM_BOOKING | RS_TERM_NUMBER | RS_TERM_ID) ||
      2 * column->n[RS_TRAIT_HAS_DIGIT] < n_filled || rs_column_holds_moments(column) ||
      rs_column_is_all(column, RS_TRAIT_YES_OR_NO) ||
      (n_filled > 8 && column->n[RS_TRAIT_DISTINCT] == 1))
    return 0;
  /* Of several, that which joins rows is the one that matters. */
  return 1 + !rs_column_is_empty(column) + (column->n[RS_TRAIT_DISTINCT] < n_filled);
}

#define MOST_VARIETY 16

/* How many different cells its first rows have. */
static guint count_variety(const RsTableHeader *header, int column) {
  g_autoptr(GHashTable) cells = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < header->n_data; i++)
    if ((guint)column < g_strv_length(header->data[i].cells))
      g_hash_table_add(cells, header->data[i].cells[column]);
  return MIN(g_hash_table_size(cells), MOST_VARIETY);
}

/* Of two subjects, the module tells bookings apart, and the kind of activity does not. */
static guint rank_guest(const RsBallot *ballot, int index, RsRole role) {
  static const RsTerms kinds[] = {RS_TERM_CONTACT, RS_TERM_NAME, RS_TERM_SUBJECT, RS_TERM_GUEST};
  const RsColumn *column = at(ballot, index);
  guint kind = G_N_ELEMENTS(kinds);
  while (kind && !(column->name.meanings & kinds[kind - 1]))
    kind--;
  if (!kind || column->name.meanings & RS_FOREIGN_TERMS ||
      (ballot->draft->facts->n_rows &&
       column->n[RS_TRAIT_NUMBER] + column->n[RS_TRAIT_DATE] >= column->n[RS_TRAIT_FILLED]))
    return 0;
  guint rank = kind + 10 * rs_column_name_is_all(&column->name, RS_WHO_TERMS | RS_TERM_BOOKING);
  gboolean is_subject = kinds[kind - 1] == RS_TERM_SUBJECT;
  return rank * (MOST_VARIETY + 1) +
         (is_subject ? count_variety(&ballot->draft->facts->header, index) : 0);
}

static const char *keep_option(const RsDraft *draft, const char *option) {
  const char *value = rs_draft_get_option(draft, option);
  return value ? g_string_chunk_insert(draft->text, value) : NULL;
}

RsRoles rs_choose_filters(const RsDraft *draft, RsRoles roles, RsFilterReading *filters) {
  RsBallot ballot = {draft, roles};
  *filters = (RsFilterReading){
      .ignore_list = keep_option(draft, "ignore-status"),
      .check_list = keep_option(draft, "check-status"),
      .subject = rs_read_options_get(draft->options, "status")
                     ? RS_NO_COLUMN
                     : rs_facts_find_named(draft->facts, RS_NAME_CALENDAR_SUBJECT),
      .kind_of_row = rs_draft_get_column(draft, "kind-of-row"),
      .stay = rs_known_export_get(draft->export, "stay"),
      .fault = rs_draft_get_column(draft, "fault"),
  };
  if (!draft->is_given[RS_ROLE_ALL_DAY])
    ballot.roles.of[RS_ROLE_ALL_DAY] = rs_elect(&ballot, RS_ROLE_ALL_DAY, rank_all_day);
  if (!draft->is_given[RS_ROLE_STATUS])
    find_statuses(&ballot, filters);
  else if (rs_roles_have(&roles, RS_ROLE_STATUS))
    add_status(&ballot, filters, roles.of[RS_ROLE_STATUS]);
  ballot.roles.of[RS_ROLE_STATUS] =
      filters->n_statuses ? filters->statuses[0].column : RS_NO_COLUMN;
  find_availability(draft, filters);
  filters->reference = rs_draft_get_option(draft, "same-booking")
                           ? rs_draft_get_column(draft, "same-booking")
                           : rs_elect(&ballot, RS_N_ROLES, rank_reference);
  if (draft->facts->header.row && !draft->is_given[RS_ROLE_GUEST])
    ballot.roles.of[RS_ROLE_GUEST] = rs_elect(&ballot, RS_ROLE_GUEST, rank_guest);
  return ballot.roles;
}
