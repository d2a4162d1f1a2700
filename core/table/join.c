#include "table/join.h"

#include "base/buffer.h"
#include "table/cells.h"
#include "table/values/natural.h"

typedef struct {
  RsTable *table;
  const RsHeadRow *header;
  int *places; /* the joined column of each of its own */
  guint n_columns;
  gboolean unmoved;
} Member;

/* The columns that bear one name. */
typedef struct {
  GArray *columns;    /* of int, rising */
  guint member, next; /* how far that member has got in taking them */
} Namesakes;

struct RsJoin {
  GArray *members;
  GArray *names; /* of RsSpan, in `words` */
  GStringChunk *words;
  GHashTable *namesakes; /* by the name's key */
  int roles[RS_JOIN_MAX_ROLES];
  gboolean has_header;
  RsRestyleFunc restyle;
  gpointer restyle_data;
};

struct RsJoiner {
  const RsJoin *join;
  RsCellDecoder *decoder;
  RsBuffer cells;
  char space[RS_RESTYLE_SPACE];
};

static void clear_member(gpointer data) {
  Member *member = data;
  rs_table_unref(member->table);
  g_free(member->places);
}

static const Member *get_member(const RsJoin *join, guint file) {
  return &g_array_index(join->members, Member, file);
}

static void free_namesakes(gpointer data) {
  Namesakes *namesakes = data;
  g_array_unref(namesakes->columns);
  g_free(namesakes);
}

RsJoin *rs_join_new(void) {
  RsJoin *join = g_new0(RsJoin, 1);
  join->members = g_array_new(FALSE, FALSE, sizeof(Member));
  g_array_set_clear_func(join->members, clear_member);
  join->names = g_array_new(FALSE, FALSE, sizeof(RsSpan));
  join->words = g_string_chunk_new(RS_KIB);
  join->namesakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_namesakes);
  for (guint role = 0; role < RS_JOIN_MAX_ROLES; role++)
    join->roles[role] = -1;
  return join;
}

void rs_join_free(RsJoin *join) {
  g_array_unref(join->members);
  g_array_unref(join->names);
  g_string_chunk_free(join->words);
  g_hash_table_unref(join->namesakes);
  g_free(join);
}

static void name_column(RsJoin *join, int column, const char *name) {
  g_array_index(join->names, RsSpan, column) = rs_span_of(g_string_chunk_insert(join->words, name));
}

static void index_column(RsJoin *join, int column) {
  g_autofree char *key = rs_natural_key(g_array_index(join->names, RsSpan, column).data);
  Namesakes *namesakes = g_hash_table_lookup(join->namesakes, key);
  if (!namesakes) {
    namesakes = g_new0(Namesakes, 1);
    namesakes->columns = g_array_new(FALSE, FALSE, sizeof(int));
    g_hash_table_insert(join->namesakes, g_steal_pointer(&key), namesakes);
  }
  g_array_append_val(namesakes->columns, column);
}

static Namesakes *find_namesakes(const RsJoin *join, const char *name) {
  g_autofree char *key = rs_natural_key(name);
  return g_hash_table_lookup(join->namesakes, key);
}

static int add_column(RsJoin *join, const char *name) {
  int column = (int)join->names->len;
  g_array_set_size(join->names, join->names->len + 1);
  name_column(join, column, name);
  index_column(join, column);
  return column;
}

/* The first of that name, among the `n_before` that there were, that is still free; or a new one.
 */
static int take_column(RsJoin *join, const gboolean *taken, int n_before, const char *name) {
  Namesakes *namesakes = find_namesakes(join, name);
  if (namesakes && namesakes->member != join->members->len)
    *namesakes = (Namesakes){namesakes->columns, join->members->len};
  while (namesakes && namesakes->next < namesakes->columns->len) {
    const int column = g_array_index(namesakes->columns, int, namesakes->next++);
    if (column < n_before && !taken[column])
      return column;
  }
  return add_column(join, name);
}

void rs_join_add(RsJoin *join, RsTable *table, const RsHeadRow *header, const char *const *names,
                 const int *roles, guint n_roles) {
  int n_columns = (int)g_strv_length((GStrv)names);
  const int n_before = (int)join->names->len;
  g_autofree gboolean *taken = g_new0(gboolean, join->names->len + 1);
  int *places = g_new(int, n_columns + 1);
  for (int i = 0; i < n_columns; i++)
    places[i] = -1;

  for (guint role = 0; role < n_roles; role++) {
    int own = roles[role], joined = join->roles[role];
    if (own < 0 || own >= n_columns || joined < 0 || places[own] >= 0 || taken[joined])
      continue;
    places[own] = joined;
    taken[joined] = TRUE;
    if (header && !join->has_header)
      name_column(join, joined, names[own]);
  }

  if (header && !join->has_header) {
    g_hash_table_remove_all(join->namesakes);
    for (int column = 0; column < n_before; column++)
      index_column(join, column);
  }

  gboolean unmoved = TRUE;
  for (int i = 0; i < n_columns; i++) {
    if (places[i] < 0)
      places[i] = take_column(join, taken, n_before, names[i]);
    unmoved &= places[i] == i;
  }

  for (guint role = 0; role < n_roles; role++)
    if (join->roles[role] < 0 && roles[role] >= 0 && roles[role] < n_columns)
      join->roles[role] = places[roles[role]];
  join->has_header |= header != NULL;
  Member member = {rs_table_ref(table), header, places, (guint)n_columns, unmoved};
  g_array_append_val(join->members, member);
}

void rs_join_ensure_role(RsJoin *join, guint role, const char *name) {
  if (join->roles[role] < 0)
    join->roles[role] = add_column(join, name);
}

void rs_join_set_restyling(RsJoin *join, RsRestyleFunc restyle, gpointer data) {
  join->restyle = restyle;
  join->restyle_data = data;
}

const RsSpan *rs_join_get_names(const RsJoin *join, guint *n_columns) {
  *n_columns = join->names->len;
  return (const RsSpan *)(gpointer)join->names->data;
}

gboolean rs_join_has_name(const RsJoin *join, const char *name) {
  return find_namesakes(join, name) != NULL;
}

int rs_join_get_role(const RsJoin *join, guint role) {
  return join->roles[role];
}

gboolean rs_join_has_header(const RsJoin *join) {
  return join->has_header;
}

RsTable *rs_join_get_table(const RsJoin *join, guint file) {
  return get_member(join, file)->table;
}

const RsHeadRow *rs_join_get_header(const RsJoin *join, guint file) {
  return get_member(join, file)->header;
}

int rs_join_find_own_column(const RsJoin *join, guint file, guint column) {
  const Member *member = get_member(join, file);
  for (guint own = 0; own < member->n_columns; own++)
    if (member->places[own] == (int)column)
      return (int)own;
  return -1;
}

guint rs_join_count_unmoved(const RsJoin *join, guint file) {
  const Member *member = get_member(join, file);
  return member->unmoved ? member->n_columns : 0;
}

static gboolean is_like(const Member *member, const Member *first) {
  return !rs_table_is_converted(member->table) && member->unmoved &&
         member->n_columns == first->n_columns && !member->header == !first->header &&
         rs_table_get_separator(member->table) == rs_table_get_separator(first->table) &&
         g_str_equal(rs_table_get_charset(member->table), rs_table_get_charset(first->table));
}

gboolean rs_join_is_alike(const RsJoin *join) {
  for (guint file = 0; file < join->members->len; file++)
    if (!is_like(get_member(join, file), get_member(join, 0)))
      return FALSE;
  return !join->restyle;
}

RsJoiner *rs_joiner_new(const RsJoin *join) {
  RsJoiner *joiner = g_new0(RsJoiner, 1);
  joiner->join = join;
  joiner->decoder = rs_cell_decoder_new();
  return joiner;
}

void rs_joiner_free(RsJoiner *joiner) {
  rs_cell_decoder_free(joiner->decoder);
  rs_buffer_clear(&joiner->cells);
  g_free(joiner);
}

const RsSpan *rs_joiner_read(RsJoiner *joiner, const RsRow *row, const RsRecord *record,
                             guint *n_cells) {
  const RsJoin *join = joiner->join;
  const Member *member = get_member(join, row->file);
  guint n_own = 0, n = join->names->len;
  const RsSpan *own = rs_cell_decoder_decode(joiner->decoder, member->table, row->text, &n_own);
  RsSpan *cells = rs_buffer_ensure(&joiner->cells, (n + n_own) * sizeof(RsSpan));
  for (guint i = 0; i < n; i++)
    cells[i] = (RsSpan){"", 0};
  for (guint i = 0; i < n_own; i++)
    cells[i < member->n_columns ? (guint)member->places[i] : n++] = own[i];
  if (join->restyle)
    join->restyle(join, join->restyle_data, record, row->file, cells, joiner->space);
  *n_cells = n;
  return cells;
}
