#include "booking/room-name.h"

#include "table/values/natural.h"

RsRoomName rs_room_name_split(RsSpan name, RsSpan key) {
  gboolean has_building = memchr(key.data, RS_NATURAL_JOIN, key.length) != NULL;
  for (gsize i = 1; has_building && i < name.length; i++) {
    if (name.data[i] != ' ')
      continue;
    RsRoomName parts = {{name.data, i}, {name.data + i + 1, name.length - i - 1}};
    g_autofree char *joined = rs_room_name_get_key(parts);
    if (rs_span_equal(rs_span_of(joined), key))
      return parts;
  }
  return (RsRoomName){{"", 0}, name};
}

char *rs_room_name_join(RsRoomName name) {
  GString *text = g_string_new_len(name.building.data, (gssize)name.building.length);
  if (text->len)
    g_string_append_c(text, ' ');
  rs_string_append_span(text, name.room);
  return g_string_free(text, FALSE);
}

char *rs_room_name_get_key(RsRoomName name) {
  GString *key = g_string_new(NULL);
  if (name.building.length) {
    rs_natural_key_append(key, name.building);
    g_string_append_c(key, RS_NATURAL_JOIN);
  }
  rs_natural_key_append(key, name.room);
  return g_string_free(key, FALSE);
}
