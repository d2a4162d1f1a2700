#include "reading/questions.h"

#include <glib/gi18n-lib.h>

#define MAX_COLUMN_CHOICES 256
/* So many columns that only their cells speak for come before "None". */
#define MAX_LIKELY_ROOMS 4

GError *rs_ask(const RsDraft *draft, const char *option, const char *hint, const char *text) {
  g_autofree char *name = rs_facts_name_file(draft->facts);
  return rs_question_new(draft->file, name, option, hint, text);
}

static guint count_choices(const GError *question) {
  const RsQuestion *asked = rs_error_get_question(question);
  return asked ? asked->choices->len : 0;
}

static gboolean is_offered(const GError *question, const char *value) {
  const RsQuestion *asked = rs_error_get_question(question);
  for (guint i = 0; asked && i < asked->choices->len; i++)
    if (g_str_equal(g_array_index(asked->choices, RsChoice, i).value, value))
      return TRUE;
  return FALSE;
}

static char *format_option(const RsDraft *draft, const RsRoles *roles, RsRole role) {
  return rs_roles_format_option(roles, role, (const char *const *)draft->facts->header.names);
}

void rs_offer_roles(GError *question, const RsDraft *draft, const RsRoles *roles, RsRole role) {
  g_autofree char *value = format_option(draft, roles, role);
  if (count_choices(question) >= MAX_COLUMN_CHOICES || is_offered(question, value))
    return;
  g_autoptr(GString) names = g_string_new(NULL);
  g_autoptr(GString) cells = g_string_new(NULL);
  for (RsRole part = 0; part < RS_N_ROLES; part++) {
    if (!rs_roles_have(roles, part) || rs_role_get_option(part) != rs_role_get_option(role))
      continue;
    g_autofree char *name = rs_facts_name_column(draft->facts, roles->of[part]);
    g_string_append_printf(names, "%s%s", names->len ? " + " : "", name);
    g_string_append_printf(cells, " %s", rs_draft_at(draft, roles->of[part])->example);
  }
  g_autofree char *example = rs_quote_cell(rs_span_of(cells->str));
  /* Translators: a column's name, and one of its cells. */
  g_autofree char *label = g_strdup_printf(_("%s, such as “%s”"), names->str, example);
  rs_question_add_choice(question, *example ? label : names->str, value);
}

GError *rs_ask_rival(const RsDraft *draft, const RsRoles *roles, RsRole role, int rival) {
  int own = rs_roles_have(roles, role) ? roles->of[role] : roles->of[role - 1];
  own = own == RS_NO_COLUMN ? roles->of[RS_ROLE_END_TIME] : own;
  g_autofree char *first = rs_facts_name_column(draft->facts, own);
  g_autofree char *second = rs_facts_name_column(draft->facts, rival);
  g_autofree char *text =
      g_strdup_printf(_("Both “%s” and “%s” could be the column for “%s”. Which one is it?"), first,
                      second, rs_role_get_title(role));
  g_autofree char *hint = g_strdup_printf("--%s COLUMN", rs_role_get_option(role));
  GError *question = rs_ask(draft, rs_role_get_option(role), hint, text);
  rs_offer_roles(question, draft, roles, role);
  return question;
}

/* The command line names all that is missing at once, to save a second try. */
static GError *ask_missing(const RsDraft *draft, const RsRoles *roles, RsRole role,
                           const char *text) {
  gboolean lacks_start = !rs_roles_have(roles, RS_ROLE_START) &&
                         (role == RS_ROLE_START || !(rs_roles_have(roles, RS_ROLE_START_TIME) ||
                                                     rs_roles_have(roles, RS_ROLE_PERIOD)));
  g_autofree char *hint = g_strconcat(
      role == RS_ROLE_ROOM ? " --room COLUMN|none" : "",
      lacks_start ? " --start COLUMN[+COLUMN]" : "",
      rs_roles_have_end(roles) ? "" : " --end COLUMN[+COLUMN] (--duration COLUMN)", NULL);
  return rs_ask(draft, rs_role_get_option(role), g_strchug(hint), text);
}

typedef enum { NO_ROOM, POSSIBLE, REPEATED, NAMED_AS_KIND, NAMED } Chance;

static Chance weigh_as_room(const RsColumn *column) {
  const RsTerms others = RS_TERM_UNRELATED | RS_TERM_STATUS | RS_TERM_CANCELLED | RS_TERM_GUEST |
                         RS_TERM_DURATION | RS_TERM_ALL_DAY | RS_TERM_DAYS;
  RsTerms meanings = column->name.meanings;
  gboolean is_named = (meanings & (RS_ROOM_TERMS | RS_TERM_BUILDING | RS_TERM_AREA)) != 0;
  gboolean is_count = rs_column_is_all(column, RS_TRAIT_SMALL_NUMBER) &&
                      (meanings & (RS_TERM_ROOMS | RS_TERM_UNIT | RS_TERM_NUMBER)) &&
                      column->name.terms[0] & (RS_TERM_ROOMS | RS_TERM_NUMBER) &&
                      !(meanings & RS_TERM_ROOM);
  if (rs_column_is_empty(column) || rs_column_holds_moments(column) || is_count ||
      rs_column_is_all(column, RS_TRAIT_YES_OR_NO_WORD) || strchr(column->example, '@') ||
      (meanings & others && !(is_named && !rs_column_holds(column, RS_TRAIT_NUMBER))))
    return NO_ROOM;
  if (is_named)
    return meanings & (RS_TERM_KIND | RS_WHO_TERMS | others) & ~(RsTerms)RS_TERM_NAME
               ? NAMED_AS_KIND
               : NAMED;
  gboolean is_name =
      !rs_column_holds(column, RS_TRAIT_NUMBER) || meanings & (RS_TERM_ID | RS_TERM_NUMBER);
  return is_name && column->n[RS_TRAIT_DISTINCT] > 1 &&
                 column->n[RS_TRAIT_DISTINCT] < column->n[RS_TRAIT_FILLED]
             ? REPEATED
             : POSSIBLE;
}

static void offer_rooms(GError *question, const RsDraft *draft, const RsRoles *roles, Chance chance,
                        guint most) {
  for (int column = 0; column < rs_draft_count_columns(draft) && count_choices(question) < most;
       column++) {
    RsRole role = rs_roles_find(roles, column);
    if ((role >= RS_N_PLACE_ROLES && role < RS_ROLE_GUEST) ||
        weigh_as_room(rs_draft_at(draft, column)) != chance)
      continue;
    RsRoles with = *roles;
    memset(with.of, RS_NO_COLUMN, RS_N_PLACE_ROLES * sizeof *with.of);
    with.of[RS_ROLE_ROOM] = column;
    /* Rooms of one name in different houses are not one room. */
    for (int outer = 0; chance >= NAMED_AS_KIND && outer < rs_draft_count_columns(draft); outer++) {
      const RsColumn *house = rs_draft_at(draft, outer);
      if (outer != column && house->n[RS_TRAIT_DISTINCT] > 1 &&
          !(house->name.meanings & RS_FOREIGN_TERMS) &&
          (house->whole_name & RS_NAME_SITE || house->name.meanings & RS_TERM_BUILDING))
        with.of[RS_ROLE_BUILDING] = outer;
    }
    rs_offer_roles(question, draft, &with, RS_ROLE_ROOM);
    with.of[RS_ROLE_BUILDING] = RS_NO_COLUMN;
    rs_offer_roles(question, draft, &with, RS_ROLE_ROOM);
  }
}

GError *rs_ask_room(const RsDraft *draft, const RsRoles *roles, const char *text) {
  GError *question =
      ask_missing(draft, roles, RS_ROLE_ROOM, text ? text : _("Which column names the room?"));
  if (rs_roles_have(roles, RS_ROLE_ROOM))
    rs_offer_roles(question, draft, roles, RS_ROLE_ROOM);
  offer_rooms(question, draft, roles, NAMED, MAX_COLUMN_CHOICES);
  offer_rooms(question, draft, roles, NAMED_AS_KIND, MAX_COLUMN_CHOICES);
  if (draft->has_company)
    rs_question_add_choice(question,
                           rs_facts_have_other_sheets(draft->facts)
                               ? _("None: each sheet is a room of its own")
                               : _("None: each file is a room of its own"),
                           RS_OPTION_PER_FILE);
  offer_rooms(question, draft, roles, REPEATED, MAX_LIKELY_ROOMS);
  rs_question_add_choice(question, _("None: all rows are for one room"), RS_OPTION_NONE);
  offer_rooms(question, draft, roles, REPEATED, MAX_COLUMN_CHOICES);
  offer_rooms(question, draft, roles, POSSIBLE, MAX_COLUMN_CHOICES);
  return question;
}

static gboolean is_free_time(const RsDraft *draft, const RsRoles *roles, int index) {
  const RsColumn *column = index < rs_draft_count_columns(draft) ? rs_draft_at(draft, index) : NULL;
  return column && rs_roles_find(roles, index) >= RS_ROLE_GUEST &&
         rs_column_holds_moments(column) && !rs_column_holds_dates(column) &&
         !(column->name.meanings & RS_FOREIGN_TERMS);
}

static void offer_moment(GError *question, const RsDraft *draft, const RsRoles *roles, RsRole role,
                         int index) {
  const RsColumn *column = rs_draft_at(draft, index);
  RsRoles with = *roles;
  with.of[role] = index;
  /* An unnamed time follows its date. */
  if (rs_column_holds_dates(column) && !rs_roles_have(roles, role + 1) &&
      !column->n[RS_TRAIT_DATE_WITH_TIME] && is_free_time(draft, roles, index + 1))
    with.of[role + 1] = index + 1;
  /* Named alone, a column of times is taken for one. */
  if (rs_column_holds_dates(column) || (role == RS_ROLE_END && is_free_time(draft, roles, index)))
    rs_offer_roles(question, draft, &with, role);
}

GError *rs_ask_moment(const RsDraft *draft, const RsRoles *roles, RsRole role) {
  g_autoptr(GError) question =
      ask_missing(draft, roles, role,
                  role == RS_ROLE_START ? _("Which column has the date on which a booking starts?")
                                        : _("Which column says when a booking ends?"));
  /* Serial numbers come last, as they may be any numbers. */
  for (gboolean is_plain = TRUE; is_plain >= FALSE; is_plain--)
    for (int index = 0; index < rs_draft_count_columns(draft); index++) {
      const RsColumn *column = rs_draft_at(draft, index);
      if (rs_roles_find(roles, index) >= RS_ROLE_GUEST &&
          rs_column_holds_moments(column) == is_plain &&
          !(column->name.meanings &
            (RS_FOREIGN_TERMS | RS_TERM_CANCELLED | RS_TERM_ID | RS_TERM_NUMBER)))
        offer_moment(question, draft, roles, role, index);
    }
  if (role == RS_ROLE_END && !rs_roles_have(roles, RS_ROLE_START_TIME) &&
      rs_roles_have(roles, RS_ROLE_START) &&
      !rs_draft_at(draft, roles->of[RS_ROLE_START])->n[RS_TRAIT_DATE_WITH_TIME]) {
    g_autofree char *start = format_option(draft, roles, RS_ROLE_START);
    rs_question_add_choice(question, _("None: each booking takes one day"), start);
  }
  if (role == RS_ROLE_START && count_choices(question) &&
      (rs_roles_have(roles, RS_ROLE_START_TIME) || rs_roles_have(roles, RS_ROLE_PERIOD))) {
    g_autofree char *start = format_option(draft, roles, RS_ROLE_START);
    rs_question_add_choice(question, _("None: the bookings have no dates"), start);
  }
  return count_choices(question) ? g_steal_pointer(&question) : NULL;
}
