#include "reading/rules.h"

#include "base/error.h"
#include "base/words.h"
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
  N_OPTIONS
} Option;

struct RsRules {
  GPtrArray *values[N_OPTIONS];    /* as they were given */
  GPtrArray *sentences[N_OPTIONS]; /* one for each value */
  guint gap_minutes;
  char *separator;
  GHashTable *capacities; /* by a room's key */
  GHashTable *parts;      /* by a room's key: a GPtrArray of names */
  GHashTable *apart;      /* pairs of keys that are known to be two rooms */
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
  rules->capacities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  rules->parts =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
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
  g_hash_table_unref(rules->capacities);
  g_hash_table_unref(rules->parts);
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
  g_hash_table_insert(rules->capacities, rs_natural_key(room), GUINT_TO_POINTER(capacity));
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

/* Returns the keys of the room and of all that it contains, and adds the names of those that do not
 * divide to `undivided`. */
static GHashTable *walk_parts(const RsRules *rules, const char *room_key, GPtrArray *undivided) {
  GHashTable *seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) lists = g_ptr_array_new();
  g_hash_table_add(seen, g_strdup(room_key));
  g_ptr_array_add(lists, g_hash_table_lookup(rules->parts, room_key));
  for (guint next = 0; next < lists->len; next++) {
    const GPtrArray *names = lists->pdata[next];
    for (guint i = 0; names && i < names->len; i++) {
      char *key = rs_natural_key(names->pdata[i]);
      GPtrArray *inner = g_hash_table_lookup(rules->parts, key);
      if (!g_hash_table_add(seen, key))
        continue;
      if (inner)
        g_ptr_array_add(lists, inner);
      else if (undivided)
        g_ptr_array_add(undivided, names->pdata[i]);
    }
  }
  return seen;
}

/* Semicolons take the place of commas where a part's name has one. */
static GPtrArray *split_parts(const char *list) {
  g_auto(GStrv) pieces = g_strsplit(list, strchr(list, ';') ? ";" : ",", -1);
  GPtrArray *names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (GStrv piece = pieces; *piece; piece++)
    if (rs_natural_trim(rs_span_of(*piece)).length)
      g_ptr_array_add(names, dup_trimmed(*piece, NULL));
  return names;
}

static char *add_contains(RsRules *rules, const char *value, GError **error) {
  const char *equals = strchr(value, '=');
  g_autofree char *whole = dup_trimmed(value, equals);
  g_autofree char *key = rs_natural_key(whole);
  g_autoptr(GPtrArray) names = split_parts(equals ? equals + 1 : "");
  if (!*key || !names->len) {
    rs_fail(error, RS_ERROR_OPTION,
            _("--contains cannot be “%s”. Give a room and its parts, as in Hall=Hall A,Hall B."),
            value);
    return NULL;
  }
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *part_key = rs_natural_key(names->pdata[i]);
    g_autoptr(GHashTable) within = walk_parts(rules, part_key, NULL);
    if (g_hash_table_contains(within, key)) {
      rs_fail(error, RS_ERROR_OPTION,
              _("--contains cannot be “%s”, because “%s” would then contain itself."), value,
              whole);
      return NULL;
    }
  }
  g_autofree char *list = g_strjoinv(", ", (GStrv)names->pdata);
  GPtrArray *earlier = g_hash_table_lookup(rules->parts, key);
  for (guint i = 0; earlier && i < earlier->len; i++)
    g_ptr_array_insert(names, (int)i, g_strdup(earlier->pdata[i]));
  g_hash_table_insert(rules->parts, g_steal_pointer(&key), g_steal_pointer(&names));
  return g_strdup_printf(_("A booking of “%s” takes %s."), whole, list);
}

static char *make_pair_key(const char *one, const char *other) {
  g_autofree char *first = rs_natural_key(one), *second = rs_natural_key(other);
  gboolean is_sorted = strcmp(first, second) < 0;
  return g_strdup_printf("%s%c%s", is_sorted ? first : second, RS_NATURAL_JOIN,
                         is_sorted ? second : first);
}

/* Another name is a room with one part. Two names that are one already stay so. */
static void make_same(RsRules *rules, const char *name, const char *other) {
  g_autofree char *key = rs_natural_key(name);
  for (const GPtrArray *parts;; other = parts->pdata[0]) {
    g_autofree char *other_key = rs_natural_key(other);
    g_autoptr(GHashTable) within = walk_parts(rules, key, NULL);
    parts = g_hash_table_lookup(rules->parts, other_key);
    if (g_hash_table_contains(within, other_key))
      return;
    if (parts && parts->len == 1)
      continue;
    GPtrArray *names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_ptr_array_add(names, g_strdup(parts ? other : name));
    /* A room that divides keeps its parts, and gives them to the new name. */
    g_hash_table_insert(rules->parts, parts ? g_steal_pointer(&key) : g_steal_pointer(&other_key),
                        names);
    return;
  }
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
          make_same(rules, names[0], *other);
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

RsRules *rs_rules_copy(const RsRules *rules) {
  RsRules *copy = rs_rules_new();
  for (Option option = 0; option < N_OPTIONS; option++)
    for (guint i = 0; i < rules->values[option]->len; i++)
      rs_rules_add(copy, options[option].name, rules->values[option]->pdata[i], NULL);
  return copy;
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

GStrv rs_rules_describe(const RsRules *rules) {
  g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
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

guint rs_rules_get_capacity(const RsRules *rules, RsSpan room_key) {
  if (!g_hash_table_size(rules->capacities))
    return 1;
  g_autofree char *key = rs_span_dup(room_key);
  char *join = strchr(key, RS_NATURAL_JOIN);
  if (join)
    *join = RS_NATURAL_SPACE;
  gpointer capacity = g_hash_table_lookup(rules->capacities, key);
  if (!capacity && join)
    capacity = g_hash_table_lookup(rules->capacities, join + 1);
  return capacity ? GPOINTER_TO_UINT(capacity) : 1;
}

const char *rs_rules_get_room_separator(const RsRules *rules) {
  return rules->separator;
}

gboolean rs_rules_has_parts(const RsRules *rules) {
  return g_hash_table_size(rules->parts) > 0;
}

GPtrArray *rs_rules_list_parts(const RsRules *rules, const char *room_key) {
  if (!g_hash_table_contains(rules->parts, room_key))
    return NULL;
  GPtrArray *names = g_ptr_array_new();
  g_hash_table_unref(walk_parts(rules, room_key, names));
  return names;
}

const RsIgnoreRule *rs_rules_get_ignored(const RsRules *rules, guint *n_rules) {
  *n_rules = rules->ignored->len;
  return (const RsIgnoreRule *)rules->ignored->data;
}

gboolean rs_rules_keep_apart(const RsRules *rules, const char *one, const char *other) {
  g_autofree char *key = make_pair_key(one, other);
  return rules->all_apart || g_hash_table_contains(rules->apart, key);
}
