#include "reading/rules.h"

#include "base/error.h"
#include "base/words.h"
#include "reading/kinds.h"
#include "reading/open-hours.h"
#include "table/values/calendar.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

#define ESCAPED "\\=;!"

typedef enum {
  GAP,
  SHARED,
  SPLIT_ROOMS,
  CONTAINS,
  SAME_ROOM,
  IGNORE,
  TERM,
  CLOSED,
  BELLS,
  UNTIL,
  OPEN,
  N_OPTIONS
} Option;

struct RsRules {
  GPtrArray *values[N_OPTIONS];    /* as they were given */
  GPtrArray *sentences[N_OPTIONS]; /* one for each value */
  guint gap_minutes;
  gboolean has_no_changeover; /* whatever the room list says */
  char *separator;
  RsInventory *inventory;
  GHashTable *apart; /* pairs of keys that are known to be two rooms */
  gboolean all_apart;
  GArray *ignored;
  RsSeriesRules series;
};

static void clear_ignore_rule(gpointer data) {
  RsIgnoreRule *rule = data;
  g_free(rule->column);
  g_free(rule->value);
  g_free(rule->value_key);
}

RsRules *rs_rules_new(void) {
  RsRules *rules = g_atomic_rc_box_new0(RsRules);
  for (Option option = 0; option < N_OPTIONS; option++) {
    rules->values[option] = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    rules->sentences[option] = g_ptr_array_new_with_free_func(g_free);
  }
  rules->separator = g_strdup(RS_DEFAULT_ROOM_SEPARATOR);
  rules->inventory = rs_inventory_new(NULL, NULL);
  rules->apart = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  rules->ignored = g_array_new(FALSE, FALSE, sizeof(RsIgnoreRule));
  g_array_set_clear_func(rules->ignored, clear_ignore_rule);
  return rules;
}

RsRules *rs_rules_ref(RsRules *rules) {
  return g_atomic_rc_box_acquire(rules);
}

static void clear_rules(gpointer data) {
  RsRules *rules = data;
  for (Option option = 0; option < N_OPTIONS; option++) {
    g_ptr_array_unref(rules->values[option]);
    g_ptr_array_unref(rules->sentences[option]);
  }
  g_free(rules->separator);
  rs_inventory_free(rules->inventory);
  g_hash_table_unref(rules->apart);
  g_array_unref(rules->ignored);
  rs_series_rules_clear(&rules->series);
}

void rs_rules_unref(RsRules *rules) {
  g_atomic_rc_box_release_full(rules, clear_rules);
}

static char *dup_trimmed(const char *start, const char *end) {
  return rs_span_dup(rs_natural_trim((RsSpan){start, end ? (gsize)(end - start) : strlen(start)}));
}

static gboolean parse_count(const char *text, guint least, guint most, guint *count) {
  g_autofree char *digits = dup_trimmed(text, NULL);
  guint64 number;
  if (!g_ascii_string_to_unsigned(digits, 10, least, most, &number, NULL))
    return FALSE;
  *count = (guint)number;
  return TRUE;
}

/* Each of these returns the rule as a sentence, or fails and leaves the rules as they were. */

static char *add_gap(RsRules *rules, const char *value, GError **error) {
  if (!parse_count(value, 0, RS_MAX_GAP_MINUTES, &rules->gap_minutes)) {
    rs_fail(error, RS_ERROR_OPTION, _("--gap cannot be “%s”. Give whole minutes from 0 to %d."),
            value, RS_MAX_GAP_MINUTES);
    return NULL;
  }
  return rs_words_counted(g_dngettext(GETTEXT_PACKAGE, "A room needs %s minute between bookings.",
                                      "A room needs %s minutes between bookings.",
                                      rules->gap_minutes),
                          rules->gap_minutes);
}

static char *add_shared(RsRules *rules, const char *value, GError **error) {
  const char *equals = strrchr(value, '=');
  g_autofree char *room = dup_trimmed(value, equals);
  guint capacity = RS_SHARED_BY_ANY;
  if (!*room || (equals && !g_str_equal(equals, "=any") &&
                 !parse_count(equals + 1, 1, RS_MAX_SHARED, &capacity))) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--shared cannot be “%s”. Give a room, or ROOM=N with a number from 1 to %d."), value,
            RS_MAX_SHARED);
    return NULL;
  }
  rs_inventory_set_units(rules->inventory, room, capacity);
  if (capacity == RS_SHARED_BY_ANY)
    return g_strdup_printf(_("“%s” takes any number of bookings at once."), room);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "“%s” takes %u booking at once.",
                                     "“%s” takes %u bookings at once.", capacity),
                         room, capacity);
}

static char *add_split_rooms(RsRules *rules, const char *value, GError **error) {
  g_free(rules->separator);
  rules->separator = g_strdup(g_str_equal(value, "none") ? "" : value);
  if (!*rules->separator)
    return g_strdup(_("A room cell always names one room."));
  return g_strdup_printf(_("“%s” separates several rooms in one cell."), value);
}

static char *add_contains(RsRules *rules, const char *value, GError **error) {
  const char *equals = strchr(value, '=');
  g_autofree char *whole = dup_trimmed(value, equals);
  g_auto(GStrv) names = rs_split_parts(equals ? equals + 1 : "");
  if (!*whole || !*names) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--contains cannot be “%s”. Give a room and its parts, as in Hall=Hall A,Hall B."),
            value);
    return NULL;
  }
  if (!rs_inventory_add_parts(rules->inventory, whole, (const char *const *)names)) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--contains cannot be “%s”, because “%s” would then contain itself."), value, whole);
    return NULL;
  }
  g_autofree char *list = g_strjoinv(", ", names);
  return g_strdup_printf(_("A booking of “%s” takes %s."), whole, list);
}

static char *make_pair_key(const char *one, const char *other) {
  g_autofree char *first = rs_natural_key(one), *second = rs_natural_key(other);
  gboolean is_sorted = strcmp(first, second) < 0;
  return g_strdup_printf("%s%c%s", is_sorted ? first : second, RS_NATURAL_JOIN,
                         is_sorted ? second : first);
}

/* A backslash keeps the next character from being taken for a mark. */
static GStrv split_names(const char *line, gboolean *are_same) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autoptr(GString) name = g_string_new(NULL);
  gboolean has_first = FALSE;
  for (const char *at = line;; at++) {
    gboolean is_unlike = !has_first && g_str_has_prefix(at, "!=");
    if (*at && !is_unlike && *at != (has_first ? ';' : '=')) {
      at += *at == '\\' && at[1] && strchr(ESCAPED, at[1]);
      g_string_append_c(name, *at);
      continue;
    }
    *are_same = has_first ? *are_same : !is_unlike;
    has_first = TRUE;
    at += is_unlike;
    if (!*g_strstrip(name->str))
      return NULL;
    g_strv_builder_add(names, name->str);
    g_string_truncate(name, 0);
    if (!*at)
      return g_strv_builder_end(names);
  }
}

void rs_rules_append_room_pair(GString *value, const char *one, const char *other,
                               gboolean are_same) {
  for (guint i = 0; i < 2; i++) {
    g_string_append(value, !i ? (value->len ? "\n" : "") : are_same ? "=" : "!=");
    for (const char *at = i ? other : one; *at; at++)
      g_string_append_c(g_string_append(value, strchr(ESCAPED, *at) ? "\\" : ""),
                        *at == '\n' ? ' ' : *at);
  }
}

static char *add_same_room(RsRules *rules, const char *value, GError **error) {
  if (g_str_equal(value, "none")) {
    rules->all_apart = TRUE;
    return g_strdup(_("Rooms whose names only look alike are different rooms."));
  }
  g_auto(GStrv) lines = g_strsplit(*value ? value : "=", "\n", -1);
  g_autoptr(GString) sentences = g_string_new(NULL);
  /* The first round only checks, so that a failure changes nothing. */
  for (guint round = 0; round < 2; round++)
    for (GStrv line = lines; *line; line++) {
      gboolean are_same = TRUE;
      g_auto(GStrv) names = split_names(*line, &are_same);
      if (!names || !names[1]) {
        rs_fail(error, RS_ERROR_OPTION,
                _("--same-room cannot be “%s”. Give a room and its other names, as in "
                  "Boardroom=Board room."),
                *line);
        return NULL;
      }
      for (GStrv other = names + 1; round && *other; other++) {
        if (are_same)
          rs_inventory_make_same(rules->inventory, names[0], *other);
        else
          g_hash_table_add(rules->apart, make_pair_key(names[0], *other));
        g_string_append(sentences, sentences->len ? " " : "");
        g_string_append_printf(sentences,
                               are_same ? _("“%s” is the same room as “%s”.")
                                        : _("“%s” is not the same room as “%s”."),
                               *other, names[0]);
      }
    }
  return g_strdup(sentences->str);
}

static char *add_ignore(RsRules *rules, const char *value, GError **error) {
  const char *equals = strchr(value, '=');
  g_autofree char *column = dup_trimmed(value, equals);
  if (!equals || !*column) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--ignore cannot be “%s”. Give a column and a value, as in Purpose=Cleaning."),
            value);
    return NULL;
  }
  RsIgnoreRule rule = {g_steal_pointer(&column), dup_trimmed(equals + 1, NULL),
                       rs_natural_key(equals + 1)};
  g_array_append_val(rules->ignored, rule);
  if (!*rule.value)
    return g_strdup_printf(_("Rows are ignored if the column “%s” is empty."), rule.column);
  return g_strdup_printf(_("Rows are ignored if the column “%s” says “%s”."), rule.column,
                         rule.value);
}

static char *add_open_hours(RsRules *rules, const char *value, GError **error) {
  g_autofree RsOpenHours *open = g_new(RsOpenHours, 1);
  return rs_open_hours_parse(open, value, error) ? g_strdup_printf(_("Open hours: %s."), value)
                                                 : NULL;
}

static const struct {
  const char *name;
  char *(*add)(RsRules *rules, const char *value, GError **error);
  gboolean replaces;
  char *(*add_to_series)(RsSeriesRules *rules, const char *value, GError **error);
} options[N_OPTIONS] = {
    [GAP] = {"gap", add_gap, TRUE},
    [SHARED] = {"shared", add_shared},
    [SPLIT_ROOMS] = {"split-rooms", add_split_rooms, TRUE},
    [CONTAINS] = {"contains", add_contains},
    [SAME_ROOM] = {"same-room", add_same_room},
    [IGNORE] = {"ignore", add_ignore},
    [TERM] = {"term", NULL, TRUE, rs_series_rules_set_term},
    [CLOSED] = {"closed", NULL, FALSE, rs_series_rules_add_closed},
    [BELLS] = {"bells", NULL, TRUE, rs_series_rules_set_bells},
    [UNTIL] = {"until", NULL, TRUE, rs_series_rules_set_until},
    [OPEN] = {"open", add_open_hours, TRUE},
};

static Option find_option(const char *name) {
  Option option = 0;
  while (option < N_OPTIONS && !g_str_equal(options[option].name, name))
    option++;
  return option;
}

const char *rs_rules_get_option(guint index) {
  return index < N_OPTIONS ? options[index].name : NULL;
}

gboolean rs_rules_is_option(const char *name) {
  return find_option(name) < N_OPTIONS;
}

/* `left_out` has a bit for each Option. */
static RsRules *copy_with_list(const RsRules *rules, RsRoomTable *list, guint left_out,
                               GError **error) {
  RsInventory *inventory = rs_inventory_new(list, error);
  if (!inventory)
    return NULL;
  g_autoptr(RsRules) copy = rs_rules_new();
  rs_inventory_free(copy->inventory);
  copy->inventory = inventory;
  for (Option option = 0; option < N_OPTIONS; option++)
    for (guint i = 0; !(left_out >> option & 1) && i < rules->values[option]->len; i++)
      if (!rs_rules_add(copy, options[option].name, rules->values[option]->pdata[i], error) &&
          error)
        return NULL;
  return g_steal_pointer(&copy);
}

RsRules *rs_rules_copy(const RsRules *rules) {
  return copy_with_list(rules, rs_inventory_get_list(rules->inventory), 0, NULL);
}

RsRules *rs_rules_copy_without_changeover(const RsRules *rules) {
  RsRules *copy = copy_with_list(rules, rs_inventory_get_list(rules->inventory), 1U << GAP, NULL);
  copy->has_no_changeover = TRUE;
  return copy;
}

/* A list cannot say that two names which it lacks are different rooms, so those rules stay. */
RsRules *rs_rules_copy_with_all_rooms(const RsRules *rules, RsRoomTable *list, GError **error) {
  RsRules *copy = copy_with_list(rules, list->rows->len ? list : NULL,
                                 1U << SHARED | 1U << CONTAINS | 1U << SAME_ROOM, error);
  for (guint i = 0; copy && i < rules->values[SAME_ROOM]->len; i++) {
    g_auto(GStrv) lines = g_strsplit(rules->values[SAME_ROOM]->pdata[i], "\n", -1);
    for (GStrv line = lines; *line; line++) {
      gboolean are_same = TRUE;
      g_strfreev(split_names(*line, &are_same));
      if (!are_same || g_str_equal(*line, "none"))
        rs_rules_add(copy, options[SAME_ROOM].name, *line, NULL);
    }
  }
  return copy;
}

gboolean rs_rules_renew_room_list(RsRules *rules, RsRoomTable *list, GError **error) {
  const RsRoomTable *earlier = rs_inventory_get_list(rules->inventory);
  g_autoptr(RsInventory) alone = rs_inventory_new(list, error);
  g_autoptr(RsRoomTable) renewed = alone && earlier ? rs_room_table_renew(earlier, list) : NULL;
  return alone && ((renewed && rs_rules_set_room_list(rules, renewed, NULL)) ||
                   rs_rules_set_room_list(rules, list, error));
}

gboolean rs_rules_set_room_list(RsRules *rules, RsRoomTable *list, GError **error) {
  g_autoptr(GError) failure = NULL;
  g_autoptr(RsRules) copy = copy_with_list(rules, list, 0, &failure);
  if (copy) {
    RsInventory *old = rules->inventory;
    rules->inventory = copy->inventory;
    copy->inventory = old;
  }
  return rs_error_pass_on(&failure, error);
}

const char *rs_rules_get_list_path(const RsRules *rules) {
  const RsRoomTable *list = rs_inventory_get_list(rules->inventory);
  return list ? list->path : NULL;
}

const RsInventory *rs_rules_get_inventory(const RsRules *rules) {
  return rules->inventory;
}

gboolean rs_rules_add(RsRules *rules, const char *option, const char *value, GError **error) {
  Option index = find_option(option);
  if (index == N_OPTIONS)
    return rs_fail(error, RS_ERROR_OPTION, _("There is no option --%s."), option);
  g_autofree char *text = g_utf8_make_valid(value, -1);
  char *sentence = options[index].add ? options[index].add(rules, text, error)
                                      : options[index].add_to_series(&rules->series, text, error);
  if (!sentence)
    return FALSE;
  if (options[index].replaces) {
    g_ptr_array_set_size(rules->values[index], 0);
    g_ptr_array_set_size(rules->sentences[index], 0);
  }
  g_ptr_array_add(rules->values[index], g_steal_pointer(&text));
  g_ptr_array_add(rules->sentences[index], sentence);
  return TRUE;
}

const char *const *rs_rules_list(const RsRules *rules, const char *option) {
  static const char *const none[] = {NULL};
  Option index = find_option(option);
  return index < N_OPTIONS ? (const char *const *)rules->values[index]->pdata : none;
}

static char *describe_list(const RsRoomTable *list) {
  guint n_rooms = list->rows->len;
  g_autofree char *count = rs_words_count(n_rooms);
  if (list->name)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The room list “%s” has %s room.",
                                       "The room list “%s” has %s rooms.", n_rooms),
                           list->name, count);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                     "%s room has been described on the Rooms page.",
                                     "%s rooms have been described on the Rooms page.", n_rooms),
                         count);
}

GStrv rs_rules_describe(const RsRules *rules) {
  g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
  const RsRoomTable *list = rs_inventory_get_list(rules->inventory);
  g_autofree char *of_list = list ? describe_list(list) : NULL;
  if (of_list)
    g_strv_builder_add(sentences, of_list);
  for (Option option = 0; option < N_OPTIONS; option++)
    for (guint i = 0; i < rules->sentences[option]->len; i++)
      g_strv_builder_add(sentences, rules->sentences[option]->pdata[i]);
  return g_strv_builder_end(sentences);
}

const RsSeriesRules *rs_rules_get_series(const RsRules *rules) {
  static const RsSeriesRules none;
  return rules ? &rules->series : &none;
}

gint64 rs_rules_get_gap_seconds(const RsRules *rules) {
  return rules->gap_minutes * RS_MINUTE;
}

G_GNUC_NO_INLINE gint64 rs_rules_get_room_gap(const RsRules *rules, RsSpan room_key) {
  if (rs_key_get_kind(room_key) != RS_KIND_ROOMS || rules->has_no_changeover)
    return 0;
  const RsKnownRoom *room =
      rs_inventory_get_longest_changeover(rules->inventory) == RS_NO_CHANGEOVER
          ? NULL
          : rs_inventory_find_listed(rules->inventory, room_key);
  return room && room->changeover != RS_NO_CHANGEOVER ? room->changeover * RS_MINUTE
                                                      : rs_rules_get_gap_seconds(rules);
}

gint64 rs_rules_get_longest_gap(const RsRules *rules) {
  return MAX(rs_rules_get_gap_seconds(rules),
             rs_inventory_get_longest_changeover(rules->inventory) * RS_MINUTE);
}

G_GNUC_NO_INLINE guint rs_rules_get_capacity(const RsRules *rules, RsSpan room_key) {
  const RsKnownRoom *matches[RS_MAX_ROOM_MATCHES];
  guint count = rs_inventory_match(rules->inventory, room_key, matches);
  for (guint i = 0; i < count; i++)
    if (matches[i]->units)
      return matches[i]->units;
  return 1;
}

const char *rs_rules_get_room_separator(const RsRules *rules) {
  return rules->separator;
}

const RsIgnoreRule *rs_rules_get_ignored(const RsRules *rules, guint *n_rules) {
  *n_rules = rules->ignored->len;
  return (const RsIgnoreRule *)rules->ignored->data;
}

gboolean rs_rules_keep_apart(const RsRules *rules, const char *one, const char *other) {
  g_autofree char *key = make_pair_key(one, other);
  g_autofree char *one_key = rs_natural_key(one), *other_key = rs_natural_key(other);
  /* Both have a row of their own. */
  gboolean are_listed = rs_inventory_find_listed(rules->inventory, rs_span_of(one_key)) &&
                        rs_inventory_find_listed(rules->inventory, rs_span_of(other_key));
  return rules->all_apart || are_listed || g_hash_table_contains(rules->apart, key);
}
