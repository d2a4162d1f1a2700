#include "reading/draft.h"

#include "base/error.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

static gboolean is_end_option(const char *option) {
  return g_str_equal(option, "end") || g_str_equal(option, "duration");
}

const char *rs_draft_get_option(const RsDraft *draft, const char *option) {
  const char *told = rs_read_options_get(draft->options, option);
  /* Either of these stands in for the other. */
  if (told || (is_end_option(option) && (rs_read_options_get(draft->options, "end") ||
                                         rs_read_options_get(draft->options, "duration"))))
    return told;
  return rs_known_export_get(draft->export, option);
}

int rs_draft_get_column(const RsDraft *draft, const char *option) {
  const char *value = rs_draft_get_option(draft, option);
  return value && !g_str_equal(value, RS_OPTION_NONE)
             ? rs_header_find_column((const char *const *)draft->facts->header.names, value)
             : RS_NO_COLUMN;
}

void rs_draft_refuse_column(const RsDraft *draft, const char *option, const char *name,
                            GError **error) {
  g_autofree char *names = g_strjoinv(", ", draft->facts->header.names);
  rs_fail(error, RS_ERROR_INPUT, _("“%s” has no column “%s” for --%s. Its columns are: %s."),
          rs_table_get_name(draft->facts->table), name, option, names);
}

/* An export may lack a column, and an answer may be meant for another sheet. */
static void refuse_option(const RsDraft *draft, const char *option, GError **error) {
  const char *value = rs_read_options_get(draft->options, option);
  const RsSheetFacts *sheets = draft->facts->sheets;
  RsRoles unused;
  if (!value || *error ||
      (rs_facts_have_other_sheets(draft->facts) &&
       rs_roles_parse_option(&unused, RS_ROLE_ROOM, value,
                             (const char *const *)sheets->column_names)))
    return;
  rs_draft_refuse_column(draft, option, value, error);
}

int rs_draft_take_given_column(const RsDraft *draft, const char *option, GError **error) {
  int column = rs_draft_get_column(draft, option);
  if (column == RS_NO_COLUMN && g_strcmp0(rs_draft_get_option(draft, option), RS_OPTION_NONE) != 0)
    refuse_option(draft, option, error);
  return column;
}

/* Whether a start's or an end's column is its date or its time is for the cells to say. */
static void order_date_and_time(const RsDraft *draft, int *columns, guint count) {
  const RsColumn *first = columns[0] == RS_NO_COLUMN ? NULL : rs_draft_at(draft, columns[0]);
  if (first && (rs_column_holds_times(first) || rs_column_holds(first, RS_TRAIT_TIME_RANGE)) &&
      (count == 1 ||
       (columns[1] != RS_NO_COLUMN && rs_column_holds_dates(rs_draft_at(draft, columns[1]))))) {
    int time = columns[0];
    columns[0] = columns[1];
    columns[1] = time;
  }
}

RsRoles rs_draft_take_given_roles(RsDraft *draft, GError **error) {
  RsRoles roles;
  memset(&roles, RS_NO_COLUMN, sizeof roles);
  for (RsRole role = 0; role < RS_N_ROLES; role++) {
    const char *option = rs_role_get_option(role), *value = rs_draft_get_option(draft, option);
    if (role && option == rs_role_get_option(role - 1)) {
      draft->is_given[role] = draft->is_given[role - 1];
      continue;
    }
    guint count = value ? rs_roles_parse_option(&roles, role, value,
                                                (const char *const *)draft->facts->header.names)
                        : 0;
    draft->is_given[role] = count > 0;
    if (!count)
      refuse_option(draft, option, error);
    else if (role == RS_ROLE_START || role == RS_ROLE_END)
      order_date_and_time(draft, &roles.of[role], count);
  }
  /* A start that is only a time still needs its date. */
  if (!rs_roles_have(&roles, RS_ROLE_START) && rs_roles_have(&roles, RS_ROLE_START_TIME) &&
      !g_str_has_prefix(rs_draft_get_option(draft, "start"), RS_OPTION_NONE "+"))
    draft->is_given[RS_ROLE_START] = FALSE;
  rs_draft_take_given_column(draft, "same-booking", error);
  return roles;
}

int rs_elect(const RsBallot *ballot, RsRole role, RsRankFunc rank) {
  int leader = RS_NO_COLUMN;
  guint best = 0;
  for (int column = 0; column < rs_draft_count_columns(ballot->draft); column++) {
    guint own =
        rs_roles_find(&ballot->roles, column) == RS_N_ROLES ? rank(ballot, column, role) : 0;
    leader = own > best ? column : leader;
    best = MAX(best, own);
  }
  return leader;
}
