#include "timetable/digest.h"

#include "table/cells.h"
#include "table/values/natural.h"

#include <xxhash.h>

typedef struct {
  guint64 seed;
  gboolean identifies, spells_slot;
} Column;

struct RsDigester {
  GPtrArray *sources;
  RsCellDecoder *decoder;
  GArray **columns; /* of Column, for each source once it is needed */
};

RsDigester *rs_digester_new(GPtrArray *sources) {
  RsDigester *digester = g_new(RsDigester, 1);
  *digester = (RsDigester){sources, rs_cell_decoder_new(), g_new0(GArray *, sources->len)};
  return digester;
}

void rs_digester_free(RsDigester *digester) {
  for (guint i = 0; i < digester->sources->len; i++)
    g_clear_pointer(&digester->columns[i], g_array_unref);
  g_free(digester->columns);
  rs_cell_decoder_free(digester->decoder);
  g_free(digester);
}

static gboolean spells_slot(const RsSource *source, int column) {
  for (RsRole role = 0; role < RS_N_ROLES; role++)
    if (role != RS_ROLE_STATUS && role != RS_ROLE_GUEST &&
        rs_source_get_column(source, role) == column)
      return TRUE;
  return FALSE;
}

/* A column is known by its name, and by how many before it have that name. */
static GArray *describe_columns(const RsSource *source) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
  g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const RsHeadRow *header = rs_source_get_header(source);
  const char *const *names = rs_source_get_column_names(source);
  for (int i = 0; names[i]; i++) {
    Column column = {(guint64)i, rs_source_identifies_booking(source, i), spells_slot(source, i)};
    if (header && (guint)i < header->n_cells) {
      char *folded = g_strstrip(g_utf8_casefold(header->cells[i], -1));
      guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(uses, folded));
      column.seed = XXH3_64bits_withSeed(folded, strlen(folded), earlier);
      g_hash_table_replace(uses, folded, GUINT_TO_POINTER(earlier + 1));
    }
    g_array_append_val(columns, column);
  }
  return columns;
}

static Column get_column(RsDigester *digester, guint file, guint index) {
  if (!digester->columns[file])
    digester->columns[file] = describe_columns(digester->sources->pdata[file]);
  const GArray *columns = digester->columns[file];
  return index < columns->len ? g_array_index(columns, Column, index) : (Column){index};
}

const RsSpan *rs_digester_read(RsDigester *digester, const RsRow *row, guint *n_cells) {
  const RsTable *table = rs_source_get_table(digester->sources->pdata[row->file]);
  return rs_cell_decoder_decode(digester->decoder, table, row->text, n_cells);
}

/* Empty cells add nothing, so it does not matter whether a row's last ones are written out. */
static void add_cell(RsDigest *sum, RsSpan cell, guint64 seed) {
  if (cell.length == 0)
    return;
  XXH128_hash_t hash = XXH3_128bits_withSeed(cell.data, cell.length, seed);
  sum->high += hash.high64;
  sum->low += hash.low64;
}

RsDigest rs_digest_row(RsDigester *digester, const RsRow *row) {
  guint n_cells = 0;
  const RsSpan *cells = rs_digester_read(digester, row, &n_cells);
  RsDigest sum = {0};
  for (guint i = 0; i < n_cells; i++)
    add_cell(&sum, cells[i], get_column(digester, row->file, i).seed);
  return sum;
}

/* A spreadsheet saves the code 0042 as 42. */
static RsSpan strip(RsSpan cell) {
  cell = rs_natural_trim(cell);
  for (gsize i = 0; i < cell.length; i++)
    if (!g_ascii_isdigit(cell.data[i]))
      return cell;
  while (cell.length > 1 && cell.data[0] == '0')
    cell = (RsSpan){cell.data + 1, cell.length - 1};
  return cell;
}

RsDigest rs_digest_booking(RsDigester *digester, const RsBooking *booking) {
  guint n_cells = 0;
  const RsSpan *cells = rs_digester_read(digester, &booking->row, &n_cells);
  RsDigest who = {0};
  RsDigest details = {0};
  for (guint i = 0; i < n_cells; i++) {
    Column column = get_column(digester, booking->row.file, i);
    if (column.identifies)
      add_cell(&who, strip(cells[i]), 0);
    /* Those of a row with several bookings also say which the others are. */
    else if (!column.spells_slot || booking->flags & RS_BOOKING_PART)
      add_cell(&details, strip(cells[i]), column.seed);
  }
  return (RsDigest){who.high, details.high};
}
