#include "booking/editing/room-details.h"

#include "table/values/natural.h"

#define LIST_MARKS ";,/+|&\n"

static int get_room_column(const RsRewriter *rewriter) {
  RsRole roles[RS_N_PLACE_ROLES];
  const RsRole last = roles[rs_source_list_place_roles(rewriter->source, roles) - 1];
  return rs_source_get_reading(rewriter->source)->roles.of[last];
}

static void learn_lone_rooms(RsRewriter *rewriter) {
  const RsFacts *facts = rs_source_get_facts(rewriter->source);
  g_autoptr(RsRowParser) parser = rs_row_parser_new(rewriter->source, rewriter->rules);
  rewriter->lone_rooms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = facts->n_rows; i--;) {
    const RsRow row = {.text = facts->rows[i].text};
    RsParsedRow rooms = rs_row_parser_list_rooms(parser, &row);
    if (rooms.n_bookings == 1)
      g_hash_table_insert(rewriter->lone_rooms, rs_span_dup(rooms.bookings->room_key),
                          (gpointer)&facts->rows[i]);
  }
}

/* As far as a row that has that room alone shows. */
static gboolean describes(RsRewriter *rewriter, int column, const char *cell, const char *key) {
  if (!rewriter->lone_rooms)
    learn_lone_rooms(rewriter);
  const RsHeadRow *row = g_hash_table_lookup(rewriter->lone_rooms, key);
  return row && rs_span_equal(rs_facts_get_cell(row, column), rs_span_of(cell));
}

/* NULL unless the cell has an item for each room, with a mark that the rooms have, or ";". */
static char *replace_item(const RsRewriter *rewriter, const RsRoomMove *move, const char *cell,
                          const char *new) {
  g_autofree char *rooms = rs_rewriter_dup_column(rewriter, get_room_column(rewriter));
  for (const char *at = LIST_MARKS; *at; at++) {
    const char mark[] = {*at, '\0'};
    g_auto(GStrv) items = g_strsplit(cell, mark, -1);
    if (g_strv_length(items) != move->keys->len || (*at != ';' && !strchr(rooms, *at)))
      continue;
    g_autofree char *old = items[move->index];
    const RsSpan word = rs_natural_trim(rs_span_of(old));
    items[move->index] =
        g_strdup_printf("%.*s%s%s", (int)(word.data - old), old, new, word.data + word.length);
    return g_strjoinv(mark, items);
  }
  return NULL;
}

/* In a row of several rooms, a cell lists them all or is about one. */
static char *describe_among(RsRewriter *rewriter, const RsRoomMove *move, int column,
                            const char *cell, const char *new) {
  const gboolean is_left = describes(rewriter, column, cell, move->keys->pdata[move->index]);
  gboolean stays = g_str_equal(cell, new);
  for (guint i = 0; i < move->keys->len; i++)
    stays |= i != move->index && describes(rewriter, column, cell, move->keys->pdata[i]);
  if (is_left || stays)
    return g_strdup(!stays ? new : is_left && !g_str_equal(cell, new) ? "" : cell);
  char *list = column == rs_source_get_room_detail(rewriter->source, RS_ROOM_FEATURES)
                   ? NULL
                   : replace_item(rewriter, move, cell, new);
  return list ? list : g_strdup("");
}

static void set_or_empty(RsRewriter *rewriter, int column, const char *utf8) {
  if (!rs_rewriter_try_column(rewriter, column, utf8))
    rs_rewriter_try_column(rewriter, column, "");
}

static void describe(RsRewriter *rewriter, const RsRoomMove *move, int column, const char *new) {
  g_autofree char *old = rs_rewriter_dup_column(rewriter, column);
  g_autofree char *among =
      *old && move->keys ? describe_among(rewriter, move, column, old, new) : NULL;
  if (*old)
    set_or_empty(rewriter, column, among ? among : new);
}

typedef char *(*GetCell)(const RsRewriter *rewriter, int column);

static char *compose(const RsRewriter *rewriter, const RsComposed *composed, GetCell get) {
  g_auto(GStrv) ingredients = g_new0(char *, RS_MAX_INGREDIENTS + 1);
  for (guint i = 0; i < composed->n_ingredients; i++)
    ingredients[i] = get(rewriter, composed->ingredients[i]);
  return rs_composed_make(composed, ingredients);
}

static char *dup_of_new_room(const RsRewriter *rewriter, const RsRoomMove *move, int column) {
  if (column == get_room_column(rewriter))
    return rs_span_dup(move->name);
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++)
    if (column == rs_source_get_room_detail(rewriter->source, i))
      return rs_span_dup(move->details[i]);
  return rs_rewriter_dup_present(rewriter, column);
}

static void set_composed(RsRewriter *rewriter, const RsRoomMove *move, const RsComposed *composed) {
  g_autofree char *old = rs_rewriter_dup_column(rewriter, composed->column);
  g_autofree char *as_made = compose(rewriter, composed, rs_rewriter_dup_column);
  /* As in "ELM 101; 102". */
  if (move->keys && *old && g_ascii_strcasecmp(old, as_made) == 0) {
    g_autofree char *whole = compose(rewriter, composed, rs_rewriter_dup_present);
    set_or_empty(rewriter, composed->column, whole);
    return;
  }
  g_auto(GStrv) ingredients = g_new0(char *, RS_MAX_INGREDIENTS + 1);
  for (guint i = 0; i < composed->n_ingredients; i++)
    ingredients[i] = dup_of_new_room(rewriter, move, composed->ingredients[i]);
  g_autofree char *new = rs_composed_make(composed, ingredients);
  describe(rewriter, move, composed->column, new);
}

void rs_rewriter_describe_room(RsRewriter *rewriter, const RsRoomMove *move) {
  const RsRoomReading *rooms = &rs_source_get_reading(rewriter->source)->rooms;
  for (guint i = 0; i < RS_N_ROOM_DETAILS; i++) {
    const int column = rs_source_get_room_detail(rewriter->source, i);
    g_autofree char *new = column == RS_NO_COLUMN ? NULL : rs_span_dup(move->details[i]);
    if (new)
      describe(rewriter, move, column, new);
  }
  for (guint i = 0; i < rooms->n_composed; i++)
    set_composed(rewriter, move, &rooms->composed[i]);
}
