/* A file's own definition is as old as the file, and often knows only the present rules. So a name
 * that plainly means one of the system's zones gets the system's rules. */
#include "table/formats/ics/zones.h"

#include "table/formats/ics/rule.h"
#include "table/values/days.h"
#include "table/values/ics-time.h"

#define MAX_DEFINITION_BYTES (8 * RS_MIB)
/* Of one zone, and of all of a file's. */
#define MAX_CHANGES 4000
#define MAX_ALL_CHANGES 400000
#define MAX_CITIES 10
#define YEAR_2400 13569465600

struct RsIcsZones {
  GHashTable *by_id;
  RsIcsZone *utc, *last;
  gsize definition_bytes, n_changes;
  gboolean overflowed;
};

static void free_zone(gpointer data) {
  RsIcsZone *zone = data;
  g_free(zone->id);
  g_free(zone->label);
  g_free(zone->definition);
  rs_zone_unref(zone->rules);
  g_free(zone);
}

RsIcsZones *rs_ics_zones_new(void) {
  RsIcsZones *zones = g_new0(RsIcsZones, 1);
  zones->by_id = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_zone);
  zones->utc = (RsIcsZone *)rs_ics_zones_get(zones, rs_span_of("UTC"));
  return zones;
}

void rs_ics_zones_free(RsIcsZones *zones) {
  g_hash_table_unref(zones->by_id);
  g_free(zones);
}

/* A name has escapes where it is a value, and some programs keep them where it is a parameter. */
static char *dup_key(RsSpan id) {
  GString *key = g_string_new(NULL);
  rs_ics_unescape_text(id, key);
  g_autofree char *text = g_string_free(key, FALSE);
  return g_strstrip(g_strdelimit(g_utf8_make_valid(text, -1), "\"\n", ' '));
}

const RsIcsZone *rs_ics_zones_find(const RsIcsZones *zones, RsSpan id) {
  g_autofree char *key = dup_key(id);
  return g_hash_table_lookup(zones->by_id, key);
}

static RsIcsZone *add(RsIcsZones *zones, RsSpan id) {
  g_autofree char *key = dup_key(id);
  RsIcsZone *zone = g_hash_table_lookup(zones->by_id, key);
  zones->overflowed |= !zone && g_hash_table_size(zones->by_id) > RS_ICS_MAX_ZONES;
  if (zone || !*key || zones->overflowed)
    return zone;
  zones->definition_bytes += 2 * id.length;
  zones->overflowed |= zones->definition_bytes > MAX_DEFINITION_BYTES;
  zone = g_new0(RsIcsZone, 1);
  zone->id = g_steal_pointer(&key);
  g_hash_table_insert(zones->by_id, zone->id, zone);
  return zone;
}

void rs_ics_zones_define(RsIcsZones *zones, RsSpan id, RsSpan definition) {
  RsIcsZone *zone = add(zones, id);
  if (!zone || zone->definition || zones->overflowed)
    return;
  zone->definition = rs_span_dup(definition);
  zones->definition_bytes += definition.length;
  zones->overflowed |= zones->definition_bytes > MAX_DEFINITION_BYTES;
}

/* A STANDARD or a DAYLIGHT. */
typedef struct {
  RsIcsTime start;
  gint32 from, to;
  guint found; /* a bit for each of those three */
  GString *rule, *dates;
} Observance;

static void add_change(GArray *changes, const Observance *observance, gint64 clock) {
  RsZoneChange change = {clock - observance->from, observance->from, observance->to};
  g_array_append_val(changes, change);
}

static gboolean add_changes(RsIcsZones *zones, const Observance *observance, GArray *changes) {
  if (observance->found != 7 || changes->len > MAX_CHANGES)
    return FALSE;
  RsIcsTime time;
  for (RsSpan list = {observance->dates->str, observance->dates->len}; list.length;) {
    if (!rs_ics_time_parse(zones, NULL, rs_ics_take_item(&list, ','), &time))
      return FALSE;
    add_change(changes, observance, time.clock + (time.zone ? observance->from : 0));
  }
  if (!observance->rule->len) {
    add_change(changes, observance, observance->start.clock);
    return TRUE;
  }
  const RsSpan rule = {observance->rule->str, observance->rule->len};
  gint64 last = YEAR_2400;
  if (rs_ics_time_parse(zones, NULL, rs_ics_rule_get_part(rule, "UNTIL"), &time))
    last = MIN(last, time.clock + (time.is_date ? RS_DAY : time.zone ? observance->from : 0));
  g_autoptr(GArray) clocks =
      rs_ics_says(rs_ics_rule_get_part(rule, "FREQ"), "YEARLY")
          ? rs_ics_rule_list(rule, observance->start.clock, last, MAX_CHANGES)
          : NULL;
  for (guint i = 0; clocks && i < clocks->len; i++)
    add_change(changes, observance, g_array_index(clocks, gint64, i));
  /* A rule that never holds takes as long to go through as any other. */
  zones->n_changes += clocks && clocks->len > 1 ? 0 : MAX_CHANGES;
  return clocks != NULL;
}

static RsZone *follow_definition(RsIcsZones *zones, const char *definition) {
  g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(RsZoneChange));
  g_autoptr(GString) rule = g_string_new(NULL);
  g_autoptr(GString) dates = g_string_new(NULL);
  Observance observance = {.rule = rule, dates};
  for (RsSpan rest = rs_span_of(definition); rest.length;) {
    RsIcsLine line = rs_ics_line_split(rs_ics_take_item(&rest, '\n'));
    if (line.property == RS_ICS_BEGIN)
      observance = (Observance){.rule = g_string_truncate(rule, 0), g_string_truncate(dates, 0)};
    else if (line.property == RS_ICS_DTSTART)
      observance.found |= rs_ics_time_parse(zones, NULL, line.value, &observance.start) ? 1 : 0;
    else if (line.property == RS_ICS_TZOFFSETFROM)
      observance.found |= rs_ics_parse_offset(rs_ics_trim(line.value), &observance.from) ? 2 : 0;
    else if (line.property == RS_ICS_TZOFFSETTO)
      observance.found |= rs_ics_parse_offset(rs_ics_trim(line.value), &observance.to) ? 4 : 0;
    else if (line.property == RS_ICS_RRULE)
      rs_string_append_span(g_string_truncate(rule, 0), line.value);
    else if (line.property == RS_ICS_RDATE)
      rs_string_append_span(g_string_append(dates, dates->len ? "," : ""), line.value);
    else if (line.property == RS_ICS_END && !rs_ics_says(line.value, "VTIMEZONE") &&
             (zones->n_changes > MAX_ALL_CHANGES || !add_changes(zones, &observance, changes)))
      break;
    if (!rest.length && changes->len) {
      zones->n_changes += changes->len;
      return rs_zone_new_from_changes(changes);
    }
  }
  zones->n_changes += changes->len;
  return NULL;
}

/* Also the place in "/mozilla.org/20050126_1/Europe/Berlin". NULL for such as "BST" or "GMT+1",
 * which different programs mean differently. */
static const char *find_plain_name(const char *id) {
  if (g_str_equal(id, "UTC") || (g_str_has_suffix(id, " Standard Time") && rs_zone_exists(id)))
    return id;
  const char *name = NULL;
  guint n_parts = 0;
  for (const char *at = id + strlen(id); at-- > id && n_parts < 3;)
    if ((at == id || at[-1] == '/') && n_parts++ && g_ascii_isupper(*at) && rs_zone_exists(at))
      name = at;
  return name;
}

/* As Windows shows a zone: "(UTC-05:00) Eastern Time (US & Canada)", or "(UTC+01:00) Amsterdam,
 * Berlin, Bern". */
static char *dup_shown_name(const char *id) {
  const char *bracket = *id == '(' ? strchr(id, ')') : NULL;
  if (!bracket && !strchr(id, ','))
    return NULL;
  RsSpan rest = rs_ics_trim(rs_span_of(bracket ? bracket + 1 : id));
  const char *time = strstr(rest.data, " Time (");
  if (time)
    return g_strdup_printf("%.*s Standard Time", (int)(time - rest.data), rest.data);
  g_auto(GStrv) places = rs_zone_list();
  for (guint i = 0; i < MAX_CITIES && rest.length; i++) {
    g_autofree char *city = rs_span_dup(rs_ics_trim(rs_ics_take_item(&rest, ',')));
    g_strdelimit(city, " ", '_');
    for (GStrv place = places; *place; place++)
      if (strchr(*place, '/') && g_str_equal(strrchr(*place, '/') + 1, city))
        return g_strdup(*place);
  }
  return NULL;
}

static void look_up(RsIcsZones *zones, RsIcsZone *zone) {
  const char *name = find_plain_name(zone->id);
  if (!name && zone->definition)
    zone->rules = follow_definition(zones, zone->definition);
  g_autofree char *shown = name || zone->rules ? NULL : dup_shown_name(zone->id);
  name = shown ? shown : name;
  /* With no definition, an abbreviation is read as it is in a table's cell. */
  if (!name && !zone->rules && (strlen(zone->id) > 3 || g_str_equal(zone->id, "CET")))
    name = zone->id;
  if (name)
    zone->rules = rs_zone_new(name);
  zone->is_known = name && zone->rules;
  zone->label = g_strdup(zone->is_known ? name : zone->id);
  zone->is_looked_up = TRUE;
}

const RsIcsZone *rs_ics_zones_get(RsIcsZones *zones, RsSpan id) {
  if (zones->last && rs_span_equal(id, rs_span_of(zones->last->id)))
    return zones->last;
  RsIcsZone *zone = id.length ? add(zones, id) : NULL;
  if (zone && !zone->is_looked_up)
    look_up(zones, zone);
  return zone ? (zones->last = zone) : NULL;
}

const RsIcsZone *rs_ics_zones_get_utc(const RsIcsZones *zones) {
  return zones->utc;
}

gboolean rs_ics_zones_overflowed(const RsIcsZones *zones) {
  return zones->overflowed;
}

gboolean rs_ics_time_parse(RsIcsZones *zones, const RsIcsLine *line, RsSpan value,
                           RsIcsTime *time) {
  RsIcsTimeForm form;
  *time = (RsIcsTime){0};
  if (!rs_ics_parse_time(rs_ics_trim(value), &time->clock, &form))
    return FALSE;
  const gboolean has_parameters = line && line->parameters.length;
  time->is_date =
      form == RS_ICS_DATE || (time->clock % RS_DAY == 0 && has_parameters &&
                              rs_ics_says(rs_ics_line_get_parameter(line, "VALUE"), "DATE"));
  if (!time->is_date && form == RS_ICS_UTC)
    time->zone = zones->utc;
  else if (!time->is_date && has_parameters)
    time->zone = rs_ics_zones_get(zones, rs_ics_line_get_parameter(line, "TZID"));
  return TRUE;
}

gint64 rs_ics_time_get_instant(RsIcsTime time) {
  return time.clock -
         (rs_ics_zone_has_rules(time.zone) ? rs_zone_get_offset(time.zone->rules, time.clock) : 0);
}

gint64 rs_ics_time_get_clock(RsIcsTime time, const RsIcsZone *zone) {
  if (time.zone == zone || !rs_ics_zone_has_rules(time.zone) || !rs_ics_zone_has_rules(zone))
    return time.clock;
  gint64 instant = rs_ics_time_get_instant(time);
  return instant + rs_zone_get_offset_at(zone->rules, instant);
}
