/* The questions that only several files, several sheets or all rooms together raise. */
#include "reading/questions.h"
#include "reading/twins.h"
#include "table/derived.h"

#include <glib/gi18n-lib.h>

/* More pairs of names than this are asked about together. */
#define MAX_ALIKE_ONE_BY_ONE 4

static GError *ask_all(const RsDraft *draft, const char *option, const char *hint,
                       const char *text) {
  return rs_question_new(RS_EVERY_FILE, rs_table_get_name(draft->facts->table), option, hint, text);
}

static gboolean is_named_after_file(const RsDraft *draft, const RsRoomReading *rooms,
                                    guint *n_empty) {
  const RsFacts *facts = draft->facts;
  RsSpan name = rs_span_of(rs_draft_name_as_room(draft));
  guint n_same = 0, n_own_empty = 0;
  for (const RsHeadRow *row = facts->rows; row < facts->rows + facts->n_rows; row++) {
    RsSpan cell = rs_facts_get_cell(row, rooms->column);
    n_own_empty += !cell.length || rs_vocabulary_is_placeholder(cell);
    n_same += cell.length && rs_names_are_spelt_alike(cell, name);
  }
  *n_empty += n_own_empty;
  return n_same && n_same < facts->n_rows;
}

GError *rs_ask_if_files_are_rooms(const RsDraft *drafts, RsReading *const *readings,
                                  guint n_files) {
  guint n_rows = 0, n_empty = 0, n_named = 0;
  for (guint i = 0; n_files > 1 && i < n_files; i++) {
    if (readings[i]->rooms.is_told || readings[i]->rooms.column == RS_NO_COLUMN ||
        rs_table_is_derived(drafts[i].facts->table))
      return NULL;
    n_rows += drafts[i].facts->n_rows;
    n_named += is_named_after_file(&drafts[i], &readings[i]->rooms, &n_empty);
  }
  /* A hall that has a file of its own may also be booked in another. */
  if (2 * n_named < n_files + !n_empty && 2 * n_empty <= n_rows)
    return NULL;
  gboolean are_sheets = rs_facts_have_other_sheets(drafts->facts);
  GError *question = ask_all(drafts, "room", "--room per-file|COLUMN",
                             are_sheets ? _("Is each sheet the calendar of one room?")
                                        : _("Is each file the calendar of one room?"));
  g_autofree char *label = g_strdup_printf(_("Yes, such as “%s”"), rs_draft_name_as_room(drafts));
  rs_question_add_choice(question, label, RS_OPTION_PER_FILE);
  rs_offer_roles(question, drafts, &readings[0]->roles, RS_ROLE_ROOM);
  return question;
}

/* Sheets */

static void offer_sheets(GError *question, const RsSheetFacts *sheets, const char *const *left_out,
                         const char *label) {
  g_autoptr(GString) value = g_string_new(NULL);
  for (GStrv sheet = sheets->checked; *sheet; sheet++)
    if (!g_strv_contains(left_out, *sheet))
      g_string_append_printf(value, "%s%s", value->len ? RS_SHEET_SEPARATOR : "", *sheet);
  g_autofree char *names = rs_quote_names(left_out);
  g_autofree char *without = g_strdup_printf(_("Leave out %s"), names);
  if (value->len)
    rs_question_add_choice(question, label ? label : without, value->str);
}

static GError *ask_sheets(const RsDraft *draft, const char *text, const char *const *suspects,
                          const char *other) {
  GError *question = rs_question_new(draft->file, rs_table_get_name(draft->facts->table), "sheet",
                                     "--sheet NAME", text);
  offer_sheets(question, draft->facts->sheets, suspects, NULL);
  for (const char *const *sheet = suspects; suspects[1] && *sheet; sheet++)
    offer_sheets(question, draft->facts->sheets, (const char *[]){*sheet, NULL}, NULL);
  if (other)
    offer_sheets(question, draft->facts->sheets, (const char *[]){other, NULL}, NULL);
  offer_sheets(question, draft->facts->sheets, (const char *[]){NULL}, _("Check all of them"));
  return question;
}

static gboolean is_first_sheet(const RsDraft *drafts, guint file) {
  return rs_facts_have_other_sheets(drafts[file].facts) &&
         (!file || drafts[file - 1].facts->sheets != drafts[file].facts->sheets);
}

static GError *ask_about_names(const RsDraft *draft) {
  const RsSheetFacts *sheets = draft->facts->sheets;
  g_autoptr(GPtrArray) suspects = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (GStrv sheet = sheets->checked; *sheet; sheet++)
    if (g_strv_contains((const char *const *)sheets->unclear, *sheet) ||
        rs_vocabulary_read_cell(rs_span_of(*sheet)).any & (RS_WORD_CANCELLED | RS_WORD_NOT_BOOKED))
      g_ptr_array_add(suspects, *sheet);
  if (!suspects->len)
    return NULL;
  g_autofree char *text = g_strdup_printf(
      _("The sheet “%s” may hold something other than bookings. Which sheets should be checked?"),
      (const char *)suspects->pdata[0]);
  return ask_sheets(draft, text, (const char *const *)suspects->pdata, NULL);
}

static GError *ask_about_copy(const RsDraft *drafts, guint n_files, const GArray *twins) {
  g_autofree guint64 *n_repeated = g_new0(guint64, n_files);
  for (guint i = 0; twins && i < twins->len; i++) {
    const RsTwin *twin = &g_array_index(twins, RsTwin, i);
    guint file = rs_row_id_get_file(twin->row);
    const RsFacts *facts = drafts[file].facts;
    if (!twin->is_other_sheet || facts->sheets->is_chosen ||
        2 * ++n_repeated[file] <= facts->n_read)
      continue;
    const char *copy = rs_table_get_sheet(facts->table),
               *first = rs_table_get_sheet(drafts[rs_row_id_get_file(twin->first)].facts->table);
    g_autofree char *text = g_strdup_printf(
        _("The sheet “%s” mostly repeats “%s”. Which sheets should be checked?"), copy, first);
    return ask_sheets(&drafts[file], text, (const char *[]){copy, NULL}, first);
  }
  return NULL;
}

/* Sheets with times alone would all be one day. */
static GError *ask_about_days(const RsDraft *draft) {
  GStrv sheets = draft->facts->sheets->checked;
  GError *question = rs_question_new(
      draft->file, rs_table_get_name(draft->facts->table), "sheet", "--sheet NAME",
      _("Its sheets have no dates, so each may be another day. Which should be checked?"));
  for (GStrv sheet = sheets; *sheet; sheet++) {
    g_autofree char *label = g_strdup_printf(_("Only “%s”"), *sheet);
    rs_question_add_choice(question, label, *sheet);
  }
  offer_sheets(question, draft->facts->sheets, (const char *[]){NULL},
               _("All of them: they are one day"));
  return question;
}

GError *rs_ask_which_sheets(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                            const RsJointFacts *joint) {
  GError *question = NULL;
  for (guint i = 0; !question && i < n_files; i++)
    if (is_first_sheet(drafts, i) && !drafts[i].facts->sheets->is_chosen)
      question = readings[i]->series.dates == RS_DATES_ONE_DAY && i + 1 < n_files &&
                         readings[i + 1]->series.dates == RS_DATES_ONE_DAY &&
                         !rs_read_options_is_one_room(drafts[i].options) &&
                         rs_roles_have(&readings[i]->roles, RS_ROLE_ROOM)
                     ? ask_about_days(&drafts[i])
                     : ask_about_names(&drafts[i]);
  return question ? question : ask_about_copy(drafts, n_files, joint->twins);
}

/* A month, a weekday, a number or "Sheet2" is none. */
static gboolean may_name_site(const char *sheet) {
  g_auto(GStrv) words = g_str_tokenize_and_fold(sheet, NULL, NULL);
  if (rs_vocabulary_read_cell(rs_span_of(sheet)).first &
      (RS_WORD_PLAIN_SHEET | RS_WORD_NOT_BOOKED | RS_WORD_CANCELLED))
    return FALSE;
  for (GStrv word = words; *word; word++) {
    g_autofree char *letters = g_strndup(*word, strcspn(*word, "0123456789"));
    g_autofree char *date = g_strconcat("1 ", letters, " 2024", NULL);
    if (*letters && !rs_cell_is_real_date(rs_span_of(date)) &&
        !(strlen(letters) > 1 && rs_weekdays_parse(rs_span_of(letters))))
      return TRUE;
  }
  return FALSE;
}

static void doubt_sites(const RsDraft *draft, const RsReading *reading) {
  GStrv sheets = draft->facts->sheets->checked;
  gboolean are_sites = !reading->rooms.is_one && !rs_draft_get_option(draft, "sheet-names");
  for (GStrv sheet = sheets; *sheet; sheet++)
    are_sites &= may_name_site(*sheet);
  if (!are_sites)
    return;
  g_autofree char *text = g_strdup_printf(
      _("Are the sheets “%s” and “%s” different sites, each with rooms of its own?"), sheets[0],
      sheets[1]);
  GError *question = rs_question_new(draft->file, rs_table_get_name(draft->facts->table),
                                     "sheet-names", "--sheet-names site|none", text);
  rs_question_add_choice(question, _("Yes, each sheet is a site"), "site");
  rs_question_add_choice(question, _("No, they share their rooms"), RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, 2);
}

/* Rooms */

static void doubt_lists(const RsDraft *draft, const GPtrArray *maybe_lists) {
  for (guint i = 0; i < maybe_lists->len; i++) {
    GStrv found = maybe_lists->pdata[i];
    g_autofree char *cell = rs_quote_cell(rs_span_of(found[1]));
    g_autofree char *text = g_strdup_printf(_("Is “%s” a list of several rooms?"), cell);
    GError *question = ask_all(draft, "split-rooms", "--split-rooms SEP", text);
    rs_question_add_choice(question, _("Yes, it takes each of them"), found[0]);
    rs_question_add_choice(question, _("No, it is one room"), RS_DEFAULT_ROOM_SEPARATOR);
    rs_doubts_add(draft->doubts, question, 2);
  }
}

static void doubt_alike(const RsDraft *draft, const GStrv *pairs, guint n_pairs,
                        gboolean always_matters) {
  g_autoptr(GString) same = g_string_new(NULL);
  g_autoptr(GString) apart = g_string_new(NULL);
  for (guint i = 0; i < n_pairs; i++) {
    rs_rules_append_room_pair(same, pairs[i][0], pairs[i][1], TRUE);
    rs_rules_append_room_pair(apart, pairs[i][0], pairs[i][1], FALSE);
  }
  g_autofree char *first = rs_quote_cell(rs_span_of(pairs[0][0])),
                  *second = rs_quote_cell(rs_span_of(pairs[0][1]));
  g_autofree char *text =
      n_pairs == 1
          ? g_strdup_printf(_("Are “%s” and “%s” the same room?"), first, second)
          : g_strdup_printf(
                _("Many names look alike, such as “%s” and “%s”. Is each such pair the same room?"),
                first, second);
  GError *question = ask_all(draft, "same-room", "--same-room 'NAME=OTHER'|none", text);
  rs_question_add_choice(question, _("Yes, the same room"), same->str);
  rs_question_add_choice(question, _("No, different rooms"), apart->str);
  rs_question_add_choice(question, _("No, and never ask about such names"), RS_OPTION_NONE);
  rs_doubts_add(draft->doubts, question, always_matters ? 0 : 2 | 4);
}

/* Even if no stays overlap, a guest could be moved to a room that is taken under another name. */
static void doubt_names(const RsDraft *draft, const RsNameFacts *names, const RsRules *rules,
                        gboolean has_channels) {
  if (names->maybe_lists && !(rules && *rs_rules_list(rules, "split-rooms")))
    doubt_lists(draft, names->maybe_lists);
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (guint i = 0; names->alike && i < names->alike->len; i++) {
    GStrv pair = names->alike->pdata[i];
    if (!rules || !rs_rules_keep_apart(rules, pair[0], pair[1]))
      g_ptr_array_add(open, pair);
  }
  guint step = open->len > MAX_ALIKE_ONE_BY_ONE ? open->len : 1;
  for (guint i = 0; i < open->len; i += step)
    doubt_alike(draft, (const GStrv *)open->pdata + i, step, has_channels);
}

/* Two beds in one dormitory may well be booked under one code. */
static void doubt_twins(const RsDraft *drafts, RsReading *const *readings, const GArray *twins) {
  for (guint i = 0; twins && i < twins->len; i++) {
    const RsTwin *twin = &g_array_index(twins, RsTwin, i);
    guint file = rs_row_id_get_file(twin->row);
    const RsDraft *draft = &drafts[file];
    if (twin->is_other_sheet || !twin->is_shared ||
        rs_read_options_get(draft->options, "same-booking"))
      continue;
    int column = readings[file]->filters.reference;
    g_autofree char *name = rs_facts_name_column(draft->facts, column);
    g_autofree char *text = g_strdup_printf(_("In a shared room, several rows have the same “%s” "
                                              "and the same times. Are they one booking?"),
                                            name);
    g_autofree char *value =
        rs_format_column((const char *const *)draft->facts->header.names, column);
    GError *question = rs_ask(draft, "same-booking", "--same-booking COLUMN|none", text);
    rs_question_add_choice(question, _("Yes, they take one place"), value);
    rs_question_add_choice(question, _("No, each takes a place"), RS_OPTION_NONE);
    rs_doubts_add(draft->doubts, question, 1);
    return;
  }
}

void rs_doubt_joint_facts(const RsDraft *drafts, RsReading *const *readings, guint n_files,
                          const RsJointFacts *joint, const RsRules *rules) {
  gboolean has_stays = FALSE, has_other_system = FALSE;
  for (guint i = 0; i < n_files; i++) {
    if (is_first_sheet(drafts, i))
      doubt_sites(&drafts[i], readings[i]);
    has_stays |= readings[i]->times.is_stay;
    has_other_system |= readings[i]->rooms.system != 0;
  }
  doubt_names(drafts, &joint->names, rules, has_stays && has_other_system);
  doubt_twins(drafts, readings, joint->twins);
}

GError *rs_ask_if_result_is_meant(const RsDraft *draft, const RsReading *reading,
                                  const RsOutcome *outcome) {
  enum { LONG_FILE = 30 };
  if (reading->rooms.is_told || reading->rooms.column == RS_NO_COLUMN ||
      outcome->bookings < LONG_FILE || rs_table_is_derived(draft->facts->table))
    return NULL;
  g_autofree char *name = rs_facts_name_column(draft->facts, reading->rooms.column);
  g_autofree char *text = NULL;
  if (outcome->rooms == outcome->bookings && !draft->export)
    text = g_strdup_printf(
        _("No room in “%s” comes twice, so there can be no conflict. Which column names the room?"),
        name);
  else if (reading->rooms.may_be_kinds &&
           3 * outcome->bookings_in_conflict > 2 * outcome->bookings &&
           outcome->pairs > outcome->bookings)
    text = g_strdup_printf(_("Most bookings would be in conflict, so “%s” may name kinds of room, "
                             "or whole buildings. Which column names the room?"),
                           name);
  return text ? rs_ask_room(draft, &reading->roles, text) : NULL;
}
