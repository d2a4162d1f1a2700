#include "reading/term-plan.h"

#include "reading/term-parts.h"
#include "reading/vocabulary.h"

#define ANY_TERM RS_UNDATED_TERMS

/* What is worked out for each of the plan's `named`. */
typedef struct {
  guint64 plain_terms;
  guint term;
  RsTermPart part;
} Entry;

static guint64 bit(guint index) {
  return (guint64)1 << index;
}

static const RsSemester *find_term(const RsSemesters *terms, RsSpan name) {
  return rs_semesters_find(terms, rs_semester_get_key(name));
}

/* Parts in the names of terms */

static gboolean names_parts(const RsSemesters *named) {
  for (const RsSemester *each = named->of; each < named->of + named->count; each++) {
    RsSpan term;
    const char *part = rs_term_name_find_part(each->name, each->name, &term);
    if (part && rs_term_part_parse(rs_span_of(part)).number)
      return TRUE;
  }
  return FALSE;
}

/* "Fall Term First Half" is of "Fall", unless other rows say "Fall Term". */
static void split_name(const RsSemesters *named, RsSemester *own) {
  RsSpan term, longer;
  const char *part = *own->part ? NULL : rs_term_name_find_part(own->name, own->name, &term);
  if (!part)
    return;
  for (const char *later = part; (later = rs_term_name_find_part(own->name, later + 1, &longer));)
    if (find_term(named, longer) &&
        rs_term_part_parse(rs_span_of(later)).kind == rs_term_part_parse(rs_span_of(part)).kind) {
      part = later;
      term = longer;
    }
  guint64 key = own->key;
  *own = rs_semester_of(term, (RsSpan){part, strcspn(part, ")")}, own->row);
  own->key = key;
}

/* Terms */

static guint64 find_listed_terms(const RsSemesters *terms, guint index) {
  g_auto(GStrv) names = g_strsplit_set(terms->of[index].name, ",;/+&", -1);
  guint64 listed = 0;
  if (rs_vocabulary_read_pattern(rs_span_of(terms->of[index].name)) & RS_PATTERN_ALL_YEAR)
    return G_MAXUINT64;
  for (GStrv name = names; *name; name++) {
    const RsSemester *term = find_term(terms, rs_span_of(*name));
    if (!term)
      return bit(index);
    listed |= bit((guint)(term - terms->of));
  }
  return listed;
}

/* `meant` gets the terms that each stands for. */
static void list_terms(RsTermPlan *plan, Entry *entries, guint64 *meant) {
  RsSemesters *terms = &plan->terms;
  for (guint i = 0; i < plan->named.count; i++) {
    RsSemester term = plan->named.of[i];
    term.key = term.term_key;
    *term.part = '\0';
    const RsSemester *known = rs_semesters_find(terms, term.key);
    entries[i].term = !*term.name ? ANY_TERM : known ? (guint)(known - terms->of) : terms->count;
    if (*term.name && !known)
      terms->of[terms->count++] = term;
  }
  for (guint i = 0; i < terms->count; i++) {
    meant[i] = find_listed_terms(terms, i);
    plan->plain_terms |= meant[i] == bit(i) ? meant[i] : 0;
  }
  plan->plain_terms = plan->plain_terms ? plan->plain_terms : 1;
  for (Entry *entry = entries; entry < entries + plan->named.count; entry++)
    entry->plain_terms =
        plan->plain_terms & (entry->term == ANY_TERM ? G_MAXUINT64 : meant[entry->term]);
}

gboolean rs_term_plan_has_seasons(const RsTermPlan *plan) {
  guint64 seasons[RS_UNDATED_TERMS];
  for (guint i = 0, count = 0; i < plan->terms.count; i++) {
    if (!(plan->plain_terms >> i & 1))
      continue;
    guint64 season = seasons[count++] = rs_season_parse(rs_span_of(plan->terms.of[i].name));
    for (guint other = 0; other + 1 < count; other++)
      if (!season || !seasons[other] ||
          (seasons[other] >> 7 == season >> 7 &&
           (seasons[other] == season || !(season & 127) || !(seasons[other] & 127))))
        return FALSE;
  }
  return TRUE;
}

/* Parts */

/* The parts of one term. Only those of the clearest kind are placed: a "1" beside "8W1" and "8W2"
 * may be anything, and so meets both. */
typedef struct {
  RsTermPartKind kind;
  guint64 members, placed; /* a bit for each entry */
  guint weeks;             /* the most that its parts add up to */
  gboolean has_whole;
} Family;

static Family gather_family(const RsTermPlan *plan, const Entry *entries, guint term) {
  Family family = {RS_TERM_PART_WHOLE};
  for (guint i = 0; i < plan->named.count; i++) {
    const RsTermPart *part = &entries[i].part;
    if (entries[i].term != term)
      continue;
    family.members |= bit(i);
    family.has_whole |= part->kind == RS_TERM_PART_WHOLE && *plan->named.of[i].part;
    family.weeks = MAX(family.weeks, part->weeks * MAX(part->number, 1));
    if (part->kind >= family.kind)
      family.placed = bit(i) | (part->kind == family.kind ? family.placed : 0);
    family.kind = MAX(family.kind, part->kind);
  }
  return family;
}

/* How many parts like this one the term has. */
static guint count_alike(const Family *family, const Entry *entries, RsTermPart part) {
  guint count = MAX(2, part.weeks ? MIN(family->weeks / part.weeks, RS_MAX_TERM_PARTS) : 0);
  for (guint64 rest = family->placed; rest; rest &= rest - 1) {
    const RsTermPart *other = &entries[__builtin_ctzll(rest)].part;
    count = MAX(count, other->weeks == part.weeks ? other->number : 0);
  }
  return count;
}

static void share_out(RsTermPlan *plan, Entry *entries, const Family *family) {
  guint n_placed = 0;
  for (guint64 rest = family->placed; rest; rest &= rest - 1, n_placed++)
    if (family->kind == RS_TERM_PART_UNKNOWN)
      entries[__builtin_ctzll(rest)].part.number = n_placed + 1;
  /* The dates that are given for a timetable of one part are that part's. */
  if (family->kind == RS_TERM_PART_WHOLE ||
      (n_placed < 2 && (family->kind < RS_TERM_PART_MEASURED || family->members == family->placed)))
    return;
  for (guint64 rest = family->placed; rest; rest &= rest - 1) {
    int i = __builtin_ctzll(rest);
    guint number = entries[i].part.number, count = count_alike(family, entries, entries[i].part);
    plan->shares[i].from = RS_TERM_LENGTH * (number - 1) / count;
    plan->shares[i].to = RS_TERM_LENGTH * number / count;
  }
  plan->has_parts = TRUE;
  if (family->kind == RS_TERM_PART_MEASURED)
    return;
  plan->may_have_no_parts |= !family->has_whole || family->kind == RS_TERM_PART_UNKNOWN;
  plan->may_be_whole |= !family->has_whole && n_placed > 2 ? family->placed : 0;
}

static void read_parts(RsTermPlan *plan, Entry *entries, const char *whole) {
  const RsSpan told = rs_span_of(whole ? whole : "");
  const RsTermPart taken_out = rs_term_part_parse(told);
  for (guint i = 0; i < plan->named.count; i++) {
    RsSpan words = rs_span_of(plan->named.of[i].part);
    RsTermPart *part = &entries[i].part;
    if (rs_semester_get_key(words) != rs_semester_get_key(told))
      *part = rs_term_part_parse(words);
    /* If 1 is the whole term, 2 and 3 are its halves. */
    if (part->kind == RS_TERM_PART_NUMBERED && taken_out.kind == RS_TERM_PART_NUMBERED)
      part->number -= part->number > taken_out.number;
  }
  for (guint64 done = 0, i = 0; i < plan->named.count; i++) {
    if (done >> i & 1)
      continue;
    Family family = gather_family(plan, entries, entries[i].term);
    share_out(plan, entries, &family);
    done |= family.members;
  }
}

/* Places */

/* The shortest of the term's parts that end first after `after`, or -1. */
static int find_next_end(const RsTermPlan *plan, const Entry *entries, guint term, guint after) {
  const RsTermShare *shares = plan->shares;
  int best = -1;
  for (int i = 0; i < (int)plan->named.count; i++)
    if (entries[i].plain_terms >> term & 1 && shares[i].to > after &&
        (best < 0 || shares[i].to < shares[best].to ||
         (shares[i].to == shares[best].to && shares[i].from > shares[best].from)))
      best = i;
  return best;
}

static void add_place(RsTermPlan *plan, const Entry *entries, guint term, const char *part,
                      guint end) {
  if (plan->places.count == RS_UNDATED_TERMS)
    return;
  const guint64 place = bit(plan->places.count);
  plan->places.of[plan->places.count++] =
      rs_semester_of(rs_span_of(plan->terms.of[term].name), rs_span_of(part), 0);
  if (!(plan->plain_terms >> term & 1))
    return;
  plan->all_places |= place;
  plan->places_of_terms[term] |= place;
  for (guint i = 0; i < plan->named.count; i++)
    if (entries[i].plain_terms >> term & 1 && plan->shares[i].from < end &&
        end <= plan->shares[i].to)
      plan->shares[i].places |= place;
}

/* Two parts that overlap both run where the earlier of them ends. */
static void cut_term(RsTermPlan *plan, const Entry *entries, guint term) {
  guint end = 0;
  for (int next; (next = find_next_end(plan, entries, term, end)) >= 0;) {
    gboolean is_uncut = !end && plan->shares[next].to - plan->shares[next].from == RS_TERM_LENGTH;
    end = plan->shares[next].to;
    add_place(plan, entries, term, is_uncut ? "" : plan->named.of[next].part, end);
  }
  if (!end)
    add_place(plan, entries, term, "", RS_TERM_LENGTH);
}

const RsTermPlan *rs_term_plan_new(const RsSemesters *named, const char *whole,
                                   gboolean ignores_parts) {
  RsTermPlan *plan = g_atomic_rc_box_new0(RsTermPlan);
  Entry entries[RS_UNDATED_TERMS] = {0};
  guint64 meant[RS_UNDATED_TERMS] = {0};
  const gboolean splits = names_parts(named);
  plan->named = *named;
  for (guint i = 0; i < named->count; i++) {
    plan->shares[i].to = RS_TERM_LENGTH;
    if (splits)
      split_name(named, &plan->named.of[i]);
  }
  list_terms(plan, entries, meant);
  if (!ignores_parts)
    read_parts(plan, entries, whole);
  for (guint term = 0; term < MAX(plan->terms.count, 1); term++)
    cut_term(plan, entries, term);
  for (guint term = 0; term < plan->terms.count; term++)
    for (guint64 rest = meant[term] & plan->plain_terms; rest; rest &= rest - 1)
      plan->places_of_terms[term] |= plan->places_of_terms[__builtin_ctzll(rest)];
  return plan;
}

const RsTermPlan *rs_term_plan_ref(const RsTermPlan *plan) {
  return g_atomic_rc_box_acquire((gpointer)plan);
}

void rs_term_plan_unref(const RsTermPlan *plan) {
  g_atomic_rc_box_release((gpointer)plan);
}

const RsTermShare *rs_term_plan_find(const RsTermPlan *plan, const RsSemester *named) {
  const RsSemester *known = rs_semesters_find(&plan->named, named->key);
  return known ? &plan->shares[known - plan->named.of] : NULL;
}
