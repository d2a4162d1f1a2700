/* What only all of a job's sources, or all of their rows, can decide. */
#include "base/error.h"
#include "reading/questions.h"
#include "table/header.h"

#include <glib/gi18n-lib.h>

#define PROOFS (RS_SIGN(DAY_FIRST) | RS_SIGN(MONTH_FIRST))

/* Each file may keep to one time zone, and yet not to the same. */
static void share_zones(GPtrArray *sources) {
  const RsRowZones *first = NULL;
  gboolean differ = FALSE;
  for (guint i = 0; i < sources->len; i++) {
    const RsRowZones *zones = &((const RsSource *)sources->pdata[i])->row_zones;
    first = !first && zones->first.length ? zones : first;
    differ |= zones->differ ||
              (first && zones->first.length && !rs_span_equal(zones->first, first->first));
  }
  for (guint i = 0; i < sources->len; i++)
    ((RsSource *)sources->pdata[i])->row_zones.differ = differ;
}

static gboolean check_weekly(const RsSource *source, GError **error) {
  if (rs_source_get_option(source, "days"))
    return TRUE;
  if (!rs_source_has(source, RS_ROLE_DAYS) && !rs_source_may_be_weekly(source))
    return TRUE;
  const char *example = NULL;
  int weeks = rs_source_find_weeks_column(source, &example);
  return (weeks == RS_NO_COLUMN && rs_source_has(source, RS_ROLE_DAYS)) ||
         rs_ask_weekly(source, weeks, example, error);
}

static gboolean check_roles(const RsSource *source, GError **error) {
  if (source->fault) {
    g_propagate_error(error, g_error_copy(source->fault));
    return FALSE;
  }
  if (!rs_source_has(source, RS_ROLE_ROOM) && !source->is_one_room)
    return rs_ask_column(source, RS_ROLE_ROOM, error);
  if (source->places.doubted && !source->rivals[RS_ROLE_ROOM])
    return rs_ask_place(source, error);
  for (RsRole role = 0; role < RS_N_ROLES; role++)
    if (source->rivals[role])
      return rs_ask_column(source, role, error);
  if (!rs_source_has(source, RS_ROLE_START))
    return rs_ask_column(source, RS_ROLE_START, error);
  if (!rs_source_has_end(source))
    return rs_ask_column(source, RS_ROLE_END, error);
  return TRUE;
}

static gboolean check_head(const RsSource *source, GError **error) {
  if (!check_roles(source, error))
    return FALSE;
  if ((source->head_evidence.signs & PROOFS) == PROOFS && !source->date_order)
    return rs_ask_date_order(source, &source->head_evidence, error);
  return check_weekly(source, error);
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

static void forget_evidence(GPtrArray *sources) {
  for (guint i = 0; i < sources->len; i++) {
    RsSource *source = sources->pdata[i];
    RS_LOCKED(&source->lock);
    source->evidence.signs = 0;
  }
}

gboolean rs_sources_prepare(GPtrArray *sources, const RsRules *rules, GError **error) {
  for (guint i = 0; i < sources->len; i++) {
    RsSource *source = sources->pdata[i];
    source->file = i;
    source->has_company = sources->len > 1;
  }
  forget_evidence(sources);
  rs_sources_share_places((RsSource *const *)sources->pdata, sources->len);
  share_zones(sources);
  for (guint i = 0; i < sources->len; i++)
    if (!check_head(sources->pdata[i], error))
      return FALSE;
  return check_ignore_rules(sources, rules, error);
}

static gboolean settle_date_order(RsSource *source, gboolean *read_again, GError **error) {
  guint signs = source->evidence.signs, proofs = signs & PROOFS;
  if (rs_source_get_option(source, "date-order"))
    return TRUE;
  if (proofs == PROOFS || (!proofs && signs & RS_SIGN(EITHER_ORDER)))
    return rs_ask_date_order(source, &source->evidence, error);
  if (!proofs || source->date_order)
    return TRUE;
  /* Until now, a date that fits both orders was read day first. */
  source->date_order = proofs == RS_SIGN(DAY_FIRST) ? RS_DATE_ORDER_DMY : RS_DATE_ORDER_MDY;
  *read_again |= source->date_order == RS_DATE_ORDER_MDY && signs & RS_SIGN(EITHER_ORDER);
  return TRUE;
}

static gboolean settle_source(RsSource *source, gboolean *read_again, GError **error) {
  if (!settle_date_order(source, read_again, error))
    return FALSE;
  if (source->evidence.signs & RS_SIGN(SOME_WEEKS))
    return rs_ask_weekly(source, source->weeks, source->evidence.first[RS_SIGN_SOME_WEEKS].cell,
                         error);
  if (source->evidence.signs & RS_SIGN(OTHER_ZONE)) {
    source->row_zones.differ = TRUE;
    *read_again = TRUE;
  }
  if (*read_again || rs_source_has(source, RS_ROLE_DAYS) ||
      !(source->evidence.signs & RS_SIGN(PATTERN)))
    return TRUE;
  source->roles[RS_ROLE_DAYS] = source->own_days;
  *read_again = TRUE;
  return check_weekly(source, error);
}

static const RsSource *find_source_with(GPtrArray *sources, guint sign) {
  for (guint i = 0; i < sources->len; i++)
    if (((const RsSource *)sources->pdata[i])->evidence.signs & sign)
      return sources->pdata[i];
  return NULL;
}

gboolean rs_sources_settle(GPtrArray *sources, gboolean *read_again, GError **error) {
  *read_again = FALSE;
  for (guint i = 0; i < sources->len; i++)
    if (!settle_source(sources->pdata[i], read_again, error))
      return FALSE;
  const RsSource *wall_clock = find_source_with(sources, RS_SIGN(WALL_CLOCK));
  const RsSource *instant = find_source_with(sources, RS_SIGN(INSTANT));
  if (wall_clock && instant && !find_source_with(sources, RS_SIGN(OTHER_ZONE)))
    return rs_ask_zone(wall_clock, instant, error);
  if (*read_again) {
    share_zones(sources);
    forget_evidence(sources);
  }
  return TRUE;
}

gboolean rs_sources_have_open_ends(GPtrArray *sources) {
  return find_source_with(sources, RS_SIGN(OPEN_END)) != NULL;
}
