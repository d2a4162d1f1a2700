#include "check/room-reader.h"

#include "base/words.h"
#include "booking/wishes.h"
#include "check/result-private.h"
#include "table/values/natural.h"

#include <glib/gi18n-lib.h>

struct RsRoomReader {
  RsResult *result;
  RsResultReader *rooms;
  RsStoreReader *details; /* NULL if the files have none */
  RsWishReader *wishes;
};

gboolean rs_result_tells_rooms_apart(const RsResult *result) {
  gboolean tells = rs_inventory_get_list(rs_rules_get_inventory(result->rules)) != NULL;
  static const RsRoomField fields[] = {RS_ROOM_SITE, RS_ROOM_TYPE, RS_ROOM_SEATS, RS_ROOM_FEATURES};
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    tells |= rs_sources_have_detail(result->sources, fields[i]);
  return tells;
}

gboolean rs_result_has_wishes(const RsResult *result) {
  return rs_sources_have_wishes(result->sources);
}

gboolean rs_result_may_misfit(const RsResult *result) {
  return result->census->misfits != NULL;
}

guint64 rs_result_count_misfits(const RsResult *result) {
  return result->census->n_misfits;
}

static GPtrArray *list_unknown_names(const RsResult *result) {
  const RsInventory *inventory = rs_rules_get_inventory(result->rules);
  const GPtrArray *rooms = rs_inventory_get_rooms(inventory);
  GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < rooms->len; i++) {
    const RsKnownRoom *room = rooms->pdata[i];
    if (room->is_listed || result->census->is_booked[i] || g_atomic_int_get(&room->is_met))
      continue;
    g_autofree char *key = rs_natural_key(room->row.cells[RS_ROOM_NAME]);
    if (room->same || !rs_inventory_find_listed(inventory, rs_span_of(key)))
      g_ptr_array_add(names, (gpointer)room->row.cells[RS_ROOM_NAME]);
  }
  return names;
}

GStrv rs_result_list_room_notes(const RsResult *result) {
  GPtrArray *notes = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  const RsNamedFew *unlisted = &result->census->unlisted;
  if (unlisted->count) {
    g_autofree char *count = rs_words_count(unlisted->count);
    g_autofree char *names = rs_quote_names((const char *const *)unlisted->names->pdata);
    g_ptr_array_add(
        notes,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The room list lacks %s booked room: %s.",
                                    "The room list lacks %s booked rooms: %s.", unlisted->count),
                        count, names));
  }
  g_autoptr(GPtrArray) unknown = list_unknown_names(result);
  if (unknown->len) {
    g_autofree char *names = rs_quote_names((const char *const *)unknown->pdata);
    g_ptr_array_add(
        notes,
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "A rule names %s, but no such room is known.",
                                    "Rules name %s, but no such rooms are known.", unknown->len),
                        names));
  }
  char *lone = result->lone_rooms ? rs_lone_rooms_describe(result->lone_rooms) : NULL;
  if (lone)
    g_ptr_array_add(notes, lone);
  return (GStrv)g_ptr_array_free(notes, FALSE);
}

RsRoomReader *rs_room_reader_new(RsResult *result) {
  RsRoomReader *reader = g_new(RsRoomReader, 1);
  RsStore *details = result->census->details;
  *reader = (RsRoomReader){result, rs_result_reader_new(result),
                           details ? rs_store_reader_new(details) : NULL,
                           rs_wish_reader_new(result->sources, result->rules)};
  return reader;
}

void rs_room_reader_free(RsRoomReader *reader) {
  g_clear_pointer(&reader->details, rs_store_reader_free);
  rs_wish_reader_free(reader->wishes);
  rs_result_reader_free(reader->rooms);
  g_free(reader);
}

gboolean rs_room_reader_read(RsRoomReader *reader, guint64 index, RsRoomFacts *facts,
                             GError **error) {
  const RsRules *rules = reader->result->rules;
  RsRoom room;
  RsSpan stored = {0};
  if (!rs_result_read_room(reader->rooms, index, &room, error) ||
      (reader->details && !rs_store_read(reader->details, index, &stored, error)))
    return FALSE;
  *facts = (RsRoomFacts){
      room.name,
      room.key,
      .units = rs_rules_get_capacity(rules, room.key),
      .changeover = rs_rules_get_room_gap(rules, room.key),
      .is_booked = room.n_bookings > 0,
      .listed = rs_inventory_find_listed(rs_rules_get_inventory(rules), room.key),
  };
  RsSpan *own = facts->own;
  rs_census_unpack_details(stored, own);
  for (RsRoomField field = 0; field < RS_N_ROOM_DETAILS; field++) {
    RsSpan listed = rs_span_of(facts->listed ? facts->listed->row.cells[field] : "");
    facts->details[field] = listed.length ? listed : own[field];
    facts->cells[field] = own[field].length ? own[field] : listed;
  }
  facts->fit = rs_wish_reader_weigh_room(reader->wishes, facts->listed, own, facts->is_booked);
  return TRUE;
}

RsFit rs_room_reader_get_wishes(RsRoomReader *reader, const RsRow *row, const RsFit *home) {
  RsFit wanted = rs_wish_reader_read(reader->wishes, row);
  wanted.site = home ? home->site : 0;
  wanted.type = home ? home->type : 0;
  return wanted;
}
