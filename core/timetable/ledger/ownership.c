#include "timetable/ledger/ownership.h"

#include "base/error.h"
#include "base/platform/platform.h"

#include <glib/gi18n-lib.h>

#define DECISIONS_SUFFIX ".decisions"
#define SAMPLE_SUFFIX ".sample"
#define SAMPLE_HEAD "roomsort-sample 2"
#define PLACE_PREFIX "place\t"
#define MAX_SAMPLE_BYTES (4 * RS_MIB)
#define MAX_PLACES 32
#define NAME_DIGITS 32

/* A large result is slow to read here and there, so a file's sample is a few clusters. */
#define N_CLUSTERS 8
#define CLUSTER_SIZE 4
#define CLUSTER_SPREAD 512
/* Bookings that have decisions are added, since those matter most in a later export. */
#define MAX_DECIDED 16
/* Fewer say nothing, unless they name their guests or are all that there is. */
#define LEAST_EVIDENCE 3

static char *digest_place(const RsTable *table) {
  g_autofree char *path = g_canonicalize_filename(rs_table_get_place(table), NULL);
  g_autofree char *folded = rs_path_fold(path);
  char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
  digest[NAME_DIGITS] = '\0';
  return digest;
}

static char *swap_suffix(const char *path, const char *old, const char *new) {
  return g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen(old)), path, new);
}

/* NULL if there is none that can be used. */
static GStrv read_sample(const char *path) {
  g_autofree char *text = NULL;
  RsFileFacts facts;
  if (!rs_path_describe(path, FALSE, &facts, NULL) || facts.kind != RS_FILE_REGULAR ||
      facts.size > MAX_SAMPLE_BYTES || !g_file_get_contents(path, &text, NULL, NULL) ||
      !g_str_has_prefix(text, SAMPLE_HEAD "\n"))
    return NULL;
  return g_strsplit(text, "\n", -1);
}

/* Choosing */

typedef struct {
  RsResult *result;
  RsFinder *finder;
  GPtrArray *places;  /* of each source */
  GArray *claims;     /* of Claim */
  GHashTable *stored; /* the paths of the decisions files that have samples */
} Search;

/* That a decisions file belongs to the file at `place`. */
typedef struct {
  char *path;
  const char *place;
  gboolean by_bookings, by_place;
  guint n_found;
} Claim;

typedef struct {
  guint n_sampled, n_due; /* the second are in the time that the result covers */
  guint n_found, n_named; /* the second are those of the first that name their guests */
  gboolean any_slot;      /* some booking starts where one of the sample did */
  guint *by_source;       /* how many were found in each file, under its first source */
} Tally;

static guint find_first_source(const Search *search, const char *place) {
  guint source = 0;
  return g_ptr_array_find_with_equal_func(search->places, place, g_str_equal, &source) ? source
                                                                                       : G_MAXUINT;
}

static void seek(const Search *search, const RsSampleLine *line, Tally *tally) {
  const RsPeriod span = rs_result_get_occupancy(search->result)->span;
  gboolean due = FALSE;
  RsAlike alike = {0};
  for (guint i = 0; i < G_N_ELEMENTS(line->rooms) && !alike.count; i++) {
    if (line->times[i].to <= span.from || line->times[i].from >= span.to)
      continue;
    due = TRUE;
    alike =
        rs_finder_find_alike(search->finder, rs_finder_find_room(search->finder, line->rooms[i]),
                             line->times[i], &(RsIdentity){{line->who}});
    tally->any_slot |= alike.any_at_all;
  }
  tally->n_sampled++;
  tally->n_due += due ? 1 : 0;
  if (!alike.count)
    return;
  tally->n_found++;
  tally->n_named += line->who ? 1 : 0;
  guint source = rs_finder_fetch(search->finder, alike.first, NULL).row.file;
  tally->by_source[find_first_source(search, search->places->pdata[source])]++;
}

/* Two busy houses with the same room numbers have many nameless bookings in common. */
static gboolean is_convincing(const Tally *tally) {
  return 2 * tally->n_named > tally->n_due ||
         (5 * tally->n_found >= 4 * tally->n_due &&
          tally->n_found >= CLAMP(tally->n_sampled, 1, LEAST_EVIDENCE));
}

static void weigh(Search *search, const char *sample_path) {
  g_auto(GStrv) lines = read_sample(sample_path);
  if (!lines)
    return;
  g_autofree guint *by_source = g_new0(guint, search->places->len);
  g_autofree gboolean *has_been = g_new0(gboolean, search->places->len);
  Tally tally = {.by_source = by_source};
  for (GStrv text = lines; *text; text++) {
    RsSampleLine line;
    guint source = g_str_has_prefix(*text, PLACE_PREFIX)
                       ? find_first_source(search, *text + strlen(PLACE_PREFIX))
                       : G_MAXUINT;
    if (source != G_MAXUINT)
      has_been[source] = TRUE;
    else if (rs_sample_line_parse(*text, &line))
      seek(search, &line, &tally);
  }
  char *path = swap_suffix(sample_path, SAMPLE_SUFFIX, DECISIONS_SUFFIX);
  g_hash_table_add(search->stored, path);
  /* Other bookings have been saved over the file. */
  if (tally.n_due >= LEAST_EVIDENCE && !tally.any_slot)
    return;
  for (guint i = 0; i < search->places->len; i++) {
    Claim claim = {path, search->places->pdata[i],
                   is_convincing(&tally) && 2 * by_source[i] >= tally.n_found, has_been[i],
                   by_source[i]};
    if (claim.by_bookings || claim.by_place)
      g_array_append_val(search->claims, claim);
  }
}

/* The strongest first. */
static int compare_claims(gconstpointer a, gconstpointer b) {
  const Claim *first = a;
  const Claim *second = b;
  int order = RS_COMPARE(2 * second->by_bookings + second->by_place,
                         2 * first->by_bookings + first->by_place);
  order = order ? order : RS_COMPARE(second->n_found, first->n_found);
  return order ? order : strcmp(first->path, second->path);
}

/* Named after its place, so that it is found there even if its sample is lost. */
static char *name_new(const Search *search, const char *folder, const char *place) {
  for (guint number = 1;; number++) {
    g_autofree char *name = g_strdup_printf("%s-%u" DECISIONS_SUFFIX, place, number);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_hash_table_contains(search->stored, path))
      return g_steal_pointer(&path);
  }
}

static GStrv share_out(const Search *search, const char *folder) {
  g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  g_array_sort(search->claims, compare_claims);
  for (guint i = 0; i < search->claims->len; i++) {
    const Claim *claim = &g_array_index(search->claims, Claim, i);
    if (!g_hash_table_contains(chosen, claim->place) && g_hash_table_add(taken, claim->path))
      g_hash_table_insert(chosen, (gpointer)claim->place, claim->path);
  }
  GStrv paths = g_new0(char *, search->places->len + 1);
  for (guint i = 0; i < search->places->len; i++) {
    const char *path = g_hash_table_lookup(chosen, search->places->pdata[i]);
    paths[i] = path ? g_strdup(path) : name_new(search, folder, search->places->pdata[i]);
  }
  return paths;
}

GStrv rs_ownership_choose(RsResult *result, RsFinder *finder, const char *folder, GError **error) {
  GPtrArray *sources = rs_result_get_sources(result);
  g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) claims = g_array_new(FALSE, FALSE, sizeof(Claim));
  g_autoptr(GHashTable) stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Search search = {result, finder, places, claims, stored};
  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add(places, digest_place(rs_source_get_table(sources->pdata[i])));
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_str_has_suffix(name, SAMPLE_SUFFIX))
      weigh(&search, path);
  }
  return rs_finder_check(finder, error) ? share_out(&search, folder) : NULL;
}

/* Recording */

typedef struct {
  RsDecision booking; /* as in the result */
  guint64 who;
} Sampled;

/* Returns its decisions file. */
static guint sample_booking(RsLedger *ledger, guint64 position, Sampled *sampled) {
  guint64 room = 0;
  RsBooking booking = rs_finder_fetch(ledger->finder, position, &room);
  *sampled = (Sampled){rs_decision_none(position, room, &booking),
                       rs_digest_booking(rs_finder_get_digester(ledger->finder), &booking).high};
  return ledger->file_of[booking.row.file];
}

/* Each cluster lies at random in its share of the result, since even steps could meet the first
 * booking of every room. */
static void draw_samples(RsLedger *ledger) {
  const guint64 n_bookings = rs_result_get_counts(ledger->result).bookings;
  const guint64 n_clusters = (guint64)N_CLUSTERS * ledger->files->len;
  g_autoptr(GRand) rand = g_rand_new_with_seed(0);
  for (guint i = 0; i < ledger->files->len; i++)
    rs_ledger_get_file(ledger, i)->sample = g_array_new(FALSE, FALSE, sizeof(Sampled));
  for (guint64 cluster = 0; cluster < n_clusters; cluster++) {
    guint64 first = n_bookings * cluster / n_clusters;
    guint64 length = n_bookings * (cluster + 1) / n_clusters - first;
    guint64 spread = MIN(length, CLUSTER_SPREAD);
    guint64 count = MIN(length, CLUSTER_SIZE);
    first += (guint64)(g_rand_double(rand) * (double)(length - spread));
    for (guint64 i = 0; i < count; i++) {
      Sampled sampled;
      guint file = sample_booking(ledger, first + spread * i / count, &sampled);
      g_array_append_val(rs_ledger_get_file(ledger, file)->sample, sampled);
    }
  }
}

static void add_decided(RsLedger *ledger, const RsStep *step, GArray *sample, guint most) {
  for (guint i = 0; step->entries && i < step->entries->len && sample->len < most;
       i += step->entries->len / MAX_DECIDED + 1) {
    const RsLedgerEntry *entry = rs_step_get_entry(step, i);
    gboolean is_new = entry->state == RS_DECISION_APPLIED;
    for (guint other = 0; other < sample->len; other++)
      is_new &= g_array_index(sample, Sampled, other).booking.position != entry->decision.position;
    Sampled sampled;
    if (is_new && sample_booking(ledger, entry->decision.position, &sampled) == step->file)
      g_array_append_val(sample, sampled);
  }
}

static void append_sampled(RsLedger *ledger, const Sampled *sampled, const RsDecisionTable *decided,
                           GString *text) {
  const RsDecision *booking = &sampled->booking;
  const RsDecision *decision = rs_decision_table_find(decided, booking->position);
  RsRoom room = rs_finder_get_room(ledger->finder, booking->room);
  g_autofree char *home = rs_span_dup(room.name);
  RsSampleLine line = {sampled->who,
                       {rs_finder_name_room(ledger->finder, rs_span_of(home), room.key)},
                       {booking->time, (decision ? decision : booking)->time}};
  room = rs_finder_get_room(ledger->finder, (decision ? decision : booking)->room);
  line.rooms[1] = rs_finder_name_room(ledger->finder, room.name, room.key);
  rs_sample_line_append(&line, text);
}

static void append_places(GString *text, const RsTable *table, GStrv old_lines) {
  g_autofree char *place = digest_place(table);
  g_autofree char *newest = g_strconcat(PLACE_PREFIX, place, NULL);
  g_string_append_printf(text, "%s\n", newest);
  for (guint i = 0, count = 1; old_lines && old_lines[i] && count < MAX_PLACES; i++) {
    if (!g_str_has_prefix(old_lines[i], PLACE_PREFIX) || g_str_equal(old_lines[i], newest))
      continue;
    g_string_append_printf(text, "%s\n", old_lines[i]);
    count++;
  }
}

static void record_file(RsLedger *ledger, guint index, const RsDecisionTable *decided) {
  const RsLedgerFile *file = rs_ledger_get_file(ledger, index);
  if (!file->path || file->read_to == rs_journal_get_start(file->journal))
    return;
  if (!file->sample)
    draw_samples(ledger);
  g_autoptr(GArray) sample = g_array_copy(file->sample);
  const guint most = sample->len + MAX_DECIDED;
  for (guint i = ledger->steps->len; i-- > 0;)
    if (rs_ledger_get_step(ledger, i)->file == index)
      add_decided(ledger, rs_ledger_get_step(ledger, i), sample, most);

  g_autofree char *path = swap_suffix(file->path, DECISIONS_SUFFIX, SAMPLE_SUFFIX);
  g_auto(GStrv) old_lines = read_sample(path);
  g_autofree char *old = old_lines ? g_strjoinv("\n", old_lines) : NULL;
  g_autoptr(GString) text = g_string_new(SAMPLE_HEAD "\n");
  append_places(text, rs_ledger_get_table(ledger, index), old_lines);
  for (guint i = 0; i < sample->len; i++)
    append_sampled(ledger, &g_array_index(sample, Sampled, i), decided, text);
  if (!rs_finder_check(ledger->finder, NULL)) {
    for (guint i = 0; i < ledger->files->len; i++)
      g_clear_pointer(&rs_ledger_get_file(ledger, i)->sample, g_array_unref);
  } else if (g_strcmp0(old, text->str) != 0) {
    g_file_set_contents_full(path, text->str, (gssize)text->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
  }
}

void rs_ownership_record(RsLedger *ledger, const RsDecisionTable *decided) {
  for (guint i = 0; i < ledger->files->len; i++)
    record_file(ledger, i, decided);
}

gboolean rs_ownership_erase(const char *folder, const char *path, GError **error) {
  g_autofree char *stem = swap_suffix(path, DECISIONS_SUFFIX, ".");
  return rs_erase_by_prefix(folder, stem, error);
}

gboolean rs_erase_by_prefix(const char *folder, const char *prefix, GError **error) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) cause = NULL;
    if (!g_str_has_prefix(path, prefix) || rs_path_remove(path, &cause) ||
        cause->code == G_IO_ERROR_NOT_FOUND)
      continue;
    g_autofree char *shown = g_filename_display_name(path);
    return rs_fail(error, RS_ERROR_OUTPUT, _("“%s” cannot be erased: %s."), shown, cause->message);
  }
  return TRUE;
}
