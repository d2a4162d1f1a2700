/* The format is TZif, of RFC 8536. */
#include "table/values/zone-file.h"

#include "base/bytes.h"
#include "base/platform/platform.h"

#define MAX_FILE_BYTES RS_MIB
#define HEADER_BYTES 44
#define KIND_BYTES 6
/* Earlier than any date, and far from overflow. */
#define DAWN (-((gint64)1 << 60))

RsZoneRules *rs_zone_rules_new(gint32 first_offset, GTimeZone *later) {
  RsZoneRules *rules = g_new(RsZoneRules, 1);
  *rules = (RsZoneRules){g_array_new(FALSE, FALSE, sizeof(RsZoneChange)), later};
  g_array_append_vals(rules->changes, &(RsZoneChange){DAWN, first_offset, first_offset}, 1);
  return rules;
}

void rs_zone_rules_free(RsZoneRules *rules) {
  g_array_unref(rules->changes);
  g_clear_pointer(&rules->later, g_time_zone_unref);
  g_free(rules);
}

/* NULL if there is no such file. */
static char *load(const char *name, gsize *size) {
  const char *chosen = rs_process_get_variable("TZDIR");
  g_autofree char *folder =
      chosen && g_path_is_absolute(chosen) ? g_strdup(chosen) : rs_system_find_zone_folder();
  g_autofree char *path = g_build_filename(folder, name, NULL);
  RsFileFacts facts;
  if (!rs_path_describe(path, FALSE, &facts, NULL) || facts.kind != RS_FILE_REGULAR ||
      facts.size > MAX_FILE_BYTES)
    return NULL;
  g_autofree char *bytes = g_malloc0(facts.size + 1);
  *size = facts.size;
  return rs_path_read_start(path, bytes, *size, NULL) == (gssize)*size ? g_steal_pointer(&bytes)
                                                                       : NULL;
}

static guint32 load_be32(const char *from) {
  guint32 word;
  memcpy(&word, from, sizeof word);
  return GUINT32_FROM_BE(word);
}

typedef struct {
  gsize instant_bytes, n_changes, n_kinds;
  const char *instants;
  const guint8 *kind_of_change;
  const char *kinds;
} Block;

static gboolean take_block(RsSpan *rest, gsize instant_bytes, Block *block) {
  enum { N_UNIVERSAL, N_STANDARD, N_LEAPS, N_CHANGES, N_KINDS, N_LETTERS, N_COUNTS };
  if (rest->length < HEADER_BYTES || memcmp(rest->data, "TZif", 4) != 0)
    return FALSE;
  gsize counts[N_COUNTS];
  for (gsize i = 0; i < N_COUNTS; i++)
    counts[i] = load_be32(rest->data + HEADER_BYTES - 4 * (N_COUNTS - i));
  const gsize size = HEADER_BYTES + counts[N_CHANGES] * (instant_bytes + 1) +
                     counts[N_KINDS] * KIND_BYTES + counts[N_LETTERS] +
                     counts[N_LEAPS] * (instant_bytes + 4) + counts[N_STANDARD] +
                     counts[N_UNIVERSAL];
  if (size > rest->length || !counts[N_KINDS])
    return FALSE;
  *block = (Block){instant_bytes, counts[N_CHANGES], counts[N_KINDS], rest->data + HEADER_BYTES};
  block->kind_of_change = (const guint8 *)block->instants + block->n_changes * instant_bytes;
  block->kinds = (const char *)block->kind_of_change + block->n_changes;
  *rest = (RsSpan){rest->data + size, rest->length - size};
  return TRUE;
}

/* It stands between line ends, as in "CET-1CEST,M3.5.0,M10.5.0/3". */
static GTimeZone *read_later_rule(RsSpan footer) {
  g_autofree char *rule = g_strstrip(rs_span_dup(footer));
  return *rule ? g_time_zone_new_identifier(rule) : NULL;
}

static RsZoneRules *parse(RsSpan rest) {
  Block block;
  if (!take_block(&rest, sizeof(gint32), &block))
    return NULL;
  /* Since version 2, all is said again with wider instants. */
  if (rest.length && !take_block(&rest, sizeof(gint64), &block))
    return NULL;
  RsZoneChange change = {.to = (gint32)load_be32(block.kinds)};
  g_autoptr(RsZoneRules) rules = rs_zone_rules_new(change.to, read_later_rule(rest));
  for (gsize i = 0; i < block.n_changes; i++) {
    const char *at = block.instants + i * block.instant_bytes;
    const gsize kind = block.kind_of_change[i];
    if (kind >= block.n_kinds)
      return NULL;
    const gint64 instant =
        block.instant_bytes == sizeof(gint64) ? (gint64)rs_load_be64(at) : (gint32)load_be32(at);
    change = (RsZoneChange){CLAMP(instant, DAWN + 1, -DAWN), change.to,
                            (gint32)load_be32(block.kinds + kind * KIND_BYTES)};
    g_array_append_val(rules->changes, change);
  }
  return g_steal_pointer(&rules);
}

RsZoneRules *rs_zone_file_read(const char *name) {
  /* Other names lead out of the folder, or to what is no zone: "zone.tab", "right/UTC". */
  if (!g_ascii_isupper(*name) || strpbrk(name, ".:\\"))
    return NULL;
  gsize size = 0;
  g_autofree char *bytes = load(name, &size);
  return bytes ? parse((RsSpan){bytes, size}) : NULL;
}

GStrv rs_zone_file_list(void) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autofree char *text = load("zone.tab", &(gsize){0});
  g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) cells = g_strsplit(*line, "\t", 0);
    if (**line != '#' && g_strv_length(cells) > 2)
      g_strv_builder_add(names, cells[2]);
  }
  return g_strv_builder_end(names);
}
