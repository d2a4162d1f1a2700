#include "view/room-sheet.h"

#include "booking/room-name.h"
#include "check/room-reader.h"
#include "table/values/natural.h"
#include "timetable/common.h"
#include "view/matcher.h"

#define PLACE_BITS (1U << RS_ROOM_SITE | 1U << RS_ROOM_BUILDING)

/* The rooms of a result. Sheets share them. */
typedef struct {
  /* Two rows for each: what a list needs to name it, numbered with its bookings; then its details.
   */
  RsRoomTable *table;
  GPtrArray *keys;
  gboolean is_whole;
  gboolean has_places; /* their names begin with a site or a building */
} Booked;

struct RsRoomSheet {
  Booked *booked;
  RsRules *rules;
  GPtrArray *lines;
};

static void clear_booked(gpointer data) {
  rs_room_table_unref(((Booked *)data)->table);
  g_ptr_array_unref(((Booked *)data)->keys);
}

static void unref_booked(Booked *booked) {
  g_atomic_rc_box_release_full(booked, clear_booked);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Booked, unref_booked)

RsRoomLine *rs_room_line_ref(RsRoomLine *line) {
  return g_atomic_rc_box_acquire(line);
}

static void clear_line(gpointer data) {
  RsRoomLine *line = data;
  g_free(line->key);
  rs_room_table_unref(line->tables[0]);
  rs_room_table_unref(line->tables[1]);
}

void rs_room_line_unref(RsRoomLine *line) {
  g_atomic_rc_box_release_full(line, clear_line);
}

void rs_room_sheet_free(RsRoomSheet *sheet) {
  unref_booked(sheet->booked);
  rs_rules_unref(sheet->rules);
  g_ptr_array_unref(sheet->lines);
  g_free(sheet);
}

static gboolean are_same_name(const char *one, const char *other) {
  g_autofree char *first = rs_natural_key(one), *second = rs_natural_key(other);
  return g_str_equal(first, second);
}

/* Its site and building get cells of their own if they are all that stands before its name. */
static void add_booked(Booked *booked, const RsRoomFacts *facts, guint64 n_bookings) {
  g_autoptr(GStringChunk) text = g_string_chunk_new(RS_KIB);
  RsRoomRow details = {0};
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++)
    details.cells[field] =
        g_string_chunk_insert_len(text, facts->own[field].data, (gssize)facts->own[field].length);
  g_autofree char *whole = rs_span_dup(facts->name);
  g_autofree char *alone = rs_span_dup(rs_room_name_split(facts->name, facts->key).room);
  RsRoomRow named = {.cells = {[RS_ROOM_NAME] = whole}, n_bookings};
  for (guint form = 1; form < 4 && strlen(alone) < strlen(whole); form++) {
    RsRoomRow row = {.cells = {[RS_ROOM_NAME] = alone}, n_bookings};
    row.cells[RS_ROOM_BUILDING] = form & 1 ? details.cells[RS_ROOM_BUILDING] : "";
    row.cells[RS_ROOM_SITE] = form & 2 ? details.cells[RS_ROOM_SITE] : "";
    g_autofree char *name = rs_room_row_get_full_name(&row);
    named = are_same_name(name, whole) ? row : named;
  }
  booked->has_places |= strlen(alone) < strlen(whole);
  rs_room_table_add(booked->table, &named);
  rs_room_table_add(booked->table, &details);
  g_ptr_array_add(booked->keys, rs_span_dup(facts->key));
}

static Booked *fetch_booked(RsResult *result, const char *text, RsProgress *progress,
                            GError **error) {
  RsCounts counts = rs_result_get_counts(result);
  g_autoptr(Booked) booked = g_atomic_rc_box_new(Booked);
  *booked = (Booked){rs_room_table_new(NULL), g_ptr_array_new_with_free_func(g_free),
                     counts.rooms - counts.unbooked_rooms <= RS_MAX_SHEET_ROOMS};
  g_autoptr(RsMatcher) matcher = text && !booked->is_whole ? rs_matcher_new(result, text) : NULL;
  g_autoptr(RsResultReader) rooms = rs_result_reader_new(result);
  g_autoptr(RsRoomReader) reader = rs_room_reader_new(result);
  for (guint64 i = 0; i < counts.rooms && booked->keys->len < RS_MAX_SHEET_ROOMS; i++) {
    RsRoom room;
    RsRoomFacts facts;
    if (!rs_check_now_and_then(progress, i, error) || !rs_result_read_room(rooms, i, &room, error))
      return NULL;
    if (!room.n_bookings || (matcher && !rs_matcher_finds_in_text(matcher, room.name)))
      continue;
    if (!rs_room_reader_read(reader, i, &facts, error))
      return NULL;
    add_booked(booked, &facts, room.n_bookings);
  }
  return g_steal_pointer(&booked);
}

static RsRoomLine *add_line(RsRoomSheet *sheet, RsRoomTable *list, const RsRoomRow *own) {
  RsRoomLine *line = g_atomic_rc_box_new0(RsRoomLine);
  line->row = line->own = *own;
  line->tables[0] = rs_room_table_ref(list);
  line->tables[1] = rs_room_table_ref(sheet->booked->table);
  /* Giving a room its site must not move its line. */
  line->key = rs_natural_key(own->cells[RS_ROOM_NAME]);
  g_ptr_array_add(sheet->lines, line);
  return line;
}

static void add_bookings(RsRoomLine *line, const Booked *booked, guint index) {
  const RsRoomRow *details = rs_room_table_get(booked->table, 2 * index + 1);
  const char *key = booked->keys->pdata[index];
  for (RsRoomField field = 0; !line->n_bookings && field < RS_N_ROOM_DETAILS; field++)
    if (!*line->row.cells[field] && *details->cells[field]) {
      line->row.cells[field] = details->cells[field];
      line->inherited |= 1U << field;
    }
  if (!line->n_bookings && strchr(key, RS_NATURAL_JOIN)) {
    g_free(line->key);
    line->key = g_strdup(key);
    line->fixed |= PLACE_BITS;
    /* Beside the building that they name, a site adds to what is known. */
    if (*line->own.cells[RS_ROOM_BUILDING] && !*details->cells[RS_ROOM_SITE])
      line->fixed &= ~(1U << RS_ROOM_SITE);
  }
  line->fixed |= 1U << RS_ROOM_NAME;
  line->n_bookings += rs_room_table_get(booked->table, 2 * index)->number;
}

static int compare_lines(gconstpointer a, gconstpointer b) {
  return strcmp((*(const RsRoomLine *const *)a)->key, (*(const RsRoomLine *const *)b)->key);
}

/* `list` has a row for each room, even for a part, and so for each of the inventory's. */
static RsRoomSheet *compose(Booked *booked, const RsRules *rules, RsRoomTable *list,
                            GError **error) {
  RsRules *edited = rs_rules_copy_with_all_rooms(rules, list, error);
  if (!edited)
    return NULL;
  RsRoomSheet *sheet = g_new(RsRoomSheet, 1);
  *sheet = (RsRoomSheet){g_atomic_rc_box_acquire(booked), edited,
                         g_ptr_array_new_with_free_func((GDestroyNotify)rs_room_line_unref)};
  const RsInventory *inventory = rs_rules_get_inventory(edited);
  const GPtrArray *rooms = rs_inventory_get_rooms(inventory);
  g_autofree RsRoomLine **lines = g_new0(RsRoomLine *, rooms->len + 1);
  for (guint i = 0, row = 0; i < rooms->len && row < list->rows->len; i++)
    if (!((const RsKnownRoom *)rooms->pdata[i])->same) {
      lines[i] = add_line(sheet, list, rs_room_table_get(list, row++));
      lines[i]->is_listed = TRUE;
      /* Its bookings count as those of its parts. */
      if (*lines[i]->own.cells[RS_ROOM_PARTS])
        lines[i]->fixed = 1U << RS_ROOM_NAME | (booked->has_places ? PLACE_BITS : 0);
    }
  for (guint i = 0; i < booked->keys->len; i++) {
    const RsKnownRoom *listed =
        rs_inventory_find_listed(inventory, rs_span_of(booked->keys->pdata[i]));
    RsRoomRow named = *rs_room_table_get(booked->table, 2 * i);
    named.number = 0;
    add_bookings(listed && lines[listed->index] ? lines[listed->index]
                                                : add_line(sheet, list, &named),
                 booked, i);
  }
  g_ptr_array_sort(sheet->lines, compare_lines);
  return sheet;
}

/* Through an inventory, which gives each room a row and each name its usual spelling. */
static RsRoomSheet *compose_anew(const RsRoomSheet *sheet, RsRoomTable *list, GError **error) {
  g_autoptr(RsInventory) inventory = rs_inventory_new(list, error);
  g_autoptr(RsRoomTable) whole = inventory ? rs_inventory_make_table(inventory) : NULL;
  return whole ? compose(sheet->booked, sheet->rules, whole, error) : NULL;
}

RsRoomSheet *rs_room_sheet_fetch(RsResult *result, const RsRules *rules, const char *text,
                                 RsProgress *progress, GError **error) {
  g_autoptr(Booked) booked = fetch_booked(result, text, progress, error);
  g_autoptr(RsRoomTable) list = rs_inventory_make_table(rs_rules_get_inventory(rules));
  return booked ? compose(booked, rules, list, error) : NULL;
}

GPtrArray *rs_room_sheet_get_lines(const RsRoomSheet *sheet) {
  return sheet->lines;
}

gboolean rs_room_sheet_has_all_rooms(const RsRoomSheet *sheet) {
  return sheet->booked->is_whole;
}

RsRules *rs_room_sheet_get_rules(const RsRoomSheet *sheet) {
  return sheet->rules;
}

RsRoomTable *rs_room_sheet_make_table(const RsRoomSheet *sheet) {
  RsRoomTable *table = rs_room_table_new(NULL);
  for (guint i = 0; i < sheet->lines->len; i++)
    rs_room_table_add(table, &((const RsRoomLine *)sheet->lines->pdata[i])->row);
  return table;
}

char *rs_room_line_name_other(const RsRoomLine *line, const RsRoomLine *other) {
  return rs_room_row_name_other(&line->own, &other->own);
}

/* Edits */

/* The list without these lines, which may be NULL. */
static RsRoomTable *copy_others(const RsRoomSheet *sheet, const RsRoomLine *line,
                                const GPtrArray *more) {
  RsRoomTable *list =
      rs_room_table_new_like(rs_inventory_get_list(rs_rules_get_inventory(sheet->rules)));
  g_autoptr(GHashTable) left_out = g_hash_table_new(NULL, NULL);
  for (guint i = 0; more && i < more->len; i++)
    g_hash_table_add(left_out, more->pdata[i]);
  for (guint i = 0; i < sheet->lines->len; i++) {
    const RsRoomLine *other = sheet->lines->pdata[i];
    if (other->is_listed && other != line && !g_hash_table_contains(left_out, other))
      rs_room_table_add(list, &other->own);
  }
  return list;
}

/* A part in another building needs a row, or it would be taken for one beside the whole. */
static void add_unlisted_parts(const RsRoomSheet *sheet, const RsRoomLine *whole, const char *parts,
                               RsRoomTable *list) {
  g_auto(GStrv) names = rs_split_parts(parts);
  for (guint i = 0; i < sheet->lines->len; i++) {
    const RsRoomLine *line = sheet->lines->pdata[i];
    g_autofree char *name = rs_room_line_name_other(whole, line);
    if (!line->is_listed && line != whole && g_strv_contains((const char *const *)names, name))
      rs_room_table_add(list, &line->own);
  }
}

RsRoomSheet *rs_room_sheet_set(const RsRoomSheet *sheet, const RsRoomLine *line, RsRoomField field,
                               const char *text, GError **error) {
  g_autoptr(RsRoomTable) list = copy_others(sheet, line, NULL);
  if (field == RS_ROOM_PARTS)
    add_unlisted_parts(sheet, line, text, list);
  RsRoomRow row = line->own;
  row.cells[field] = text;
  row.number = 0;
  rs_room_table_add(list, &row);
  return compose_anew(sheet, list, error);
}

RsRoomSheet *rs_room_sheet_add(const RsRoomSheet *sheet, const char *name, GError **error) {
  g_autoptr(RsRoomTable) list = copy_others(sheet, NULL, NULL);
  rs_room_table_add(list, &(RsRoomRow){.cells = {[RS_ROOM_NAME] = name}});
  return compose_anew(sheet, list, error);
}

RsRoomSheet *rs_room_sheet_merge(const RsRoomSheet *sheet, const RsRoomLine *kept,
                                 const char *names, const GPtrArray *others, GError **error) {
  g_autoptr(RsRoomTable) list = copy_others(sheet, kept, others);
  g_autoptr(GString) all = g_string_new(names);
  RsRoomRow row = kept->own;
  for (guint i = 0; i < others->len; i++) {
    RsRoomRow other = ((const RsRoomLine *)others->pdata[i])->own;
    for (RsRoomField field = RS_ROOM_TYPE; field < RS_N_ROOM_FIELDS; field++)
      if (!*row.cells[field] && !*kept->row.cells[field])
        row.cells[field] = other.cells[field];
    g_autofree char *joined =
        g_strconcat(other.cells[RS_ROOM_NAME], ";", other.cells[RS_ROOM_OTHER_NAMES], NULL);
    g_auto(GStrv) its_names = rs_split_names(joined, ";\n");
    for (GStrv name = its_names; *name; name++) {
      other.cells[RS_ROOM_NAME] = *name;
      g_autofree char *spelt = rs_room_row_name_other(&kept->own, &other);
      g_string_append_printf(all, ";%s", spelt);
    }
  }
  row.cells[RS_ROOM_OTHER_NAMES] = all->str;
  row.number = 0;
  rs_room_table_add(list, &row);
  return compose_anew(sheet, list, error);
}

RsRoomSheet *rs_room_sheet_remove(const RsRoomSheet *sheet, const GPtrArray *lines,
                                  GError **error) {
  g_autoptr(RsRoomTable) list = copy_others(sheet, NULL, lines);
  return compose_anew(sheet, list, error);
}

RsRoomSheet *rs_room_sheet_take_list(const RsRoomSheet *sheet, RsRoomTable *list, GError **error) {
  g_autoptr(RsRules) rules = rs_rules_copy(sheet->rules);
  if (!rs_rules_renew_room_list(rules, list, error))
    return NULL;
  g_autoptr(RsRoomTable) renewed = rs_inventory_make_table(rs_rules_get_inventory(rules));
  /* A list among the open files is not to take its place again. */
  const RsRoomTable *before = rs_inventory_get_list(rs_rules_get_inventory(sheet->rules));
  renewed->digest = before ? before->digest : 0;
  return compose(sheet->booked, rules, renewed, error);
}

RsRoomSheet *rs_room_sheet_forget(const RsRoomSheet *sheet, GError **error) {
  g_autoptr(RsRoomTable) list = rs_room_table_new(NULL);
  return compose(sheet->booked, sheet->rules, list, error);
}
