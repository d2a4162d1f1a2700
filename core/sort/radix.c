/* Sorts 8-byte entries, not records: the first 32 bits in which the keys differ, then the record's
 * index. Bits that all keys share are skipped, so common prefixes and ASCII digits cost little.
 * Entries that tie are sorted again, on the bits that differ among them. */
#include "sort/radix.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#define INDEX_BITS 32
#define KEY_BITS 32
#define DIGIT_BITS 11
#define PASSES 3
#define WINDOW_WORDS 2
#define MAX_FIELDS 8
#define FEW 16
#define AT_A_TIME 8

/* Entries borrow the memory of the sorted records. */
typedef guint64 __attribute__((may_alias)) Entry;

/* The next few words of a key, as they stand in memory. */
typedef guint64 Window __attribute__((vector_size(WINDOW_WORDS * sizeof(guint64))));

typedef struct {
  RsRadixPacker packer;
  const RsRecord *records;
  Entry *entries, *spare;
  gsize count;
  gsize depth; /* the keys agree before this byte, if short ones are padded with zeros */
} Range;

/* How the keys of a range differ in the next few words. */
typedef struct {
  guint64 varying[WINDOW_WORDS];
  guint32 shortest, longest;
} Survey;

/* A run of neighbouring bits that vary. */
typedef struct {
  guint word, shift, width;
  guint64 mask;
} Field;

typedef struct {
  Field fields[MAX_FIELDS];
  guint n_fields, bits;
  guint64 taken[WINDOW_WORDS]; /* the same bits, as masks */
  gsize next_depth;
} Layout;

static inline const RsRecord *record_at(const Range *range, gsize i) {
  return &range->records[(guint32)range->entries[i]];
}

static inline guint64 word_at(const RsRecord *record, gsize depth) {
  static const guint64 kept[] = {0,           ~0ULL << 56, ~0ULL << 48, ~0ULL << 40, ~0ULL << 32,
                                 ~0ULL << 24, ~0ULL << 16, ~0ULL << 8,  ~0ULL};
  gsize from = MIN(depth, record->key_length);
  return rs_load_be64(record->key + from) & kept[MIN(record->key_length - from, 8)];
}

static inline Window window_at(const RsRecord *record, gsize depth) {
  static const guint64 kept[2 * WINDOW_WORDS] = {G_MAXUINT64, G_MAXUINT64};
  gsize from = MIN(depth, record->key_length);
  Window window, mask;
  memcpy(&window, record->key + from, sizeof window);
  memcpy(&mask, (const char *)kept + sizeof mask - MIN(record->key_length - from, sizeof mask),
         sizeof mask);
  return window & mask;
}

static gboolean is_above(const RsRecord *a, const RsRecord *b, gsize depth) {
  guint64 first = word_at(a, depth);
  guint64 second = word_at(b, depth);
  return first != second ? first > second : rs_span_compare(rs_record_key(a), rs_record_key(b)) > 0;
}

static void sort_few(const Range *range) {
  for (gsize i = 1; i < range->count; i++) {
    Entry entry = range->entries[i];
    const RsRecord *record = record_at(range, i);
    gsize at = i;
    for (; at && is_above(record_at(range, at - 1), record, range->depth); at--)
      range->entries[at] = range->entries[at - 1];
    range->entries[at] = entry;
  }
}

static Survey survey_window(const Range *range) {
  Survey survey = {.shortest = G_MAXUINT32};
  Window first = window_at(record_at(range, 0), range->depth), varying = {0};
  for (gsize i = 0; i < range->count; i++) {
    const RsRecord *record = record_at(range, i);
    varying |= window_at(record, range->depth) ^ first;
    survey.shortest = MIN(survey.shortest, record->key_length);
    survey.longest = MAX(survey.longest, record->key_length);
  }
  for (gsize w = 0; w < WINDOW_WORDS; w++)
    survey.varying[w] = GUINT64_FROM_BE(varying[w]);
  return survey;
}

/* The first byte at which any two keys differ, or `limit`. */
static gsize find_difference(const Range *range, gsize limit) {
  const RsRecord *first = record_at(range, 0);
  for (gsize i = 1; i < range->count; i++) {
    const RsRecord *record = record_at(range, i);
    gsize end = MIN(limit, MAX(record->key_length, first->key_length));
    for (gsize depth = range->depth; depth < end; depth += 8) {
      guint64 differing = word_at(record, depth) ^ word_at(first, depth);
      if (differing) {
        limit = MIN(limit, depth + (gsize)__builtin_clzll(differing) / 8);
        break;
      }
    }
  }
  return limit;
}

static Layout choose_layout(const Survey *survey, gsize depth, guint max_bits) {
  Layout layout = {.next_depth = depth + sizeof survey->varying};
  for (guint word = 0; word < WINDOW_WORDS; word++) {
    for (guint64 varying = survey->varying[word]; varying;) {
      guint skipped = (guint)__builtin_clzll(varying);
      if (layout.n_fields == MAX_FIELDS || layout.bits == max_bits) {
        layout.next_depth = depth + (word * 64 + skipped) / 8;
        return layout;
      }
      guint width = (guint)__builtin_clzll(~(varying << skipped) | 1);
      width = MIN(width, max_bits - layout.bits);
      Field field = {word, 64 - skipped - width, width, (1ULL << width) - 1};
      layout.fields[layout.n_fields++] = field;
      layout.bits += width;
      layout.taken[word] |= field.mask << field.shift;
      varying &= ~(field.mask << field.shift);
    }
  }
  return layout;
}

static inline void set_key_bits(const Range *range, gsize i, guint64 bits) {
  range->entries[i] = bits << INDEX_BITS | (guint32)range->entries[i];
}

static void pack_by_fields(Range range, Layout layout) {
  for (gsize i = 0; i < range.count; i++) {
    Window window = window_at(record_at(&range, i), range.depth);
    const guint64 words[] = {GUINT64_FROM_BE(window[0]), GUINT64_FROM_BE(window[1])};
    guint64 bits = 0;
    for (const Field *field = layout.fields; field < layout.fields + layout.n_fields; field++)
      bits = bits << field->width | (words[field->word] >> field->shift & field->mask);
    set_key_bits(&range, i, bits);
  }
}

#if defined(__x86_64__)
__attribute__((target("bmi2"))) static void pack_by_masks(Range range, guint64 high, guint64 low) {
  int low_bits = __builtin_popcountll(low);
  for (gsize i = 0; i < range.count; i++) {
    Window window = window_at(record_at(&range, i), range.depth);
    set_key_bits(&range, i,
                 _pext_u64(GUINT64_FROM_BE(window[0]), high) << low_bits |
                     _pext_u64(GUINT64_FROM_BE(window[1]), low));
  }
}
#endif

static void pack_keys(const Range *range, const Layout *layout) {
#if defined(__x86_64__)
  if (range->packer == RS_RADIX_BMI2) {
    pack_by_masks(*range, layout->taken[0], layout->taken[1]);
    return;
  }
#endif
  pack_by_fields(*range, *layout);
}

RsRadixPacker rs_radix_get_best(void) {
#if defined(__x86_64__)
  /* Before Zen 3, AMD's processors extract bits in slow microcode. */
  if (__builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
      !__builtin_cpu_is("amdfam17h"))
    return RS_RADIX_BMI2;
#endif
  return RS_RADIX_PORTABLE;
}

static gboolean is_in_order(const Range *range) {
  for (gsize i = 1; i < range->count; i++)
    if (range->entries[i - 1] > range->entries[i])
      return FALSE;
  return TRUE;
}

/* A few at a time, so that the counters are not loaded behind a scattered store each. */
static inline void scatter(const Entry *from, gsize count, guint shift, gsize mask, guint32 *place,
                           Entry *to) {
  gsize i = 0;
  for (; i + AT_A_TIME <= count; i += AT_A_TIME) {
    guint32 *counters[AT_A_TIME];
    guint32 places[AT_A_TIME];
#pragma GCC unroll 8
    for (gsize k = 0; k < AT_A_TIME; k++)
      counters[k] = &place[from[i + k] >> shift & mask];
#pragma GCC unroll 8
    for (gsize k = 0; k < AT_A_TIME; k++)
      places[k] = (*counters[k])++;
    Entry entries[AT_A_TIME];
    memcpy(entries, from + i, sizeof entries);
#pragma GCC unroll 8
    for (gsize k = 0; k < AT_A_TIME; k++)
      to[places[k]] = entries[k];
  }
  for (; i < count; i++)
    to[place[from[i] >> shift & mask]++] = from[i];
}

/* Never inlined, so that its tables are not on the stack at every depth of the recursion. */
static G_GNUC_NO_INLINE void sort_entries(Range range, guint bits, guint max_digit_bits) {
  if (is_in_order(&range))
    return;
  guint passes = (bits + max_digit_bits - 1) / max_digit_bits;
  guint digit_bits = (bits + passes - 1) / passes;
  gsize mask = ((gsize)1 << digit_bits) - 1;
  guint32 places[PASSES][1 << DIGIT_BITS];
  for (guint pass = 0; pass < PASSES; pass++)
    memset(places[pass], 0, (mask + 1) * sizeof places[pass][0]);
  guint64 next = range.entries[0];
  for (gsize i = 0; i < range.count; i++) {
    guint64 key = next >> INDEX_BITS;
    next = range.entries[MIN(i + 1, range.count - 1)];
    places[0][key & mask]++;
    places[1][key >> digit_bits & mask]++;
    if (passes > 2)
      places[2][key >> 2 * digit_bits]++;
  }

  Entry *from = range.entries;
  Entry *to = range.spare;
  for (guint pass = 0; pass < passes; pass++) {
    guint32 *place = places[pass];
    for (guint32 digit = 0, total = 0; digit <= mask; digit++) {
      total += place[digit];
      place[digit] = total - place[digit];
    }
    scatter(from, range.count, INDEX_BITS + pass * digit_bits, mask, place, to);
    Entry *done = to;
    to = from;
    from = done;
  }
  if (from != range.entries)
    memcpy(range.entries, from, range.count * sizeof *from);
}

/* For keys that differ only in how many zeros they end with. */
static void sort_by_length(const Range *range, guint32 longest) {
  for (gsize i = 0; i < range->count; i++)
    set_key_bits(range, i, record_at(range, i)->key_length);
  sort_entries(*range, rs_bit_width(longest), DIGIT_BITS);
}

/* Sorts a range by its next varying bits. Returns FALSE if that leaves no ties to look into. */
static gboolean sort_by_next_bits(Range *range) {
  if (range->count <= FEW) {
    sort_few(range);
    return FALSE;
  }
  Survey survey = survey_window(range);
  if (!survey.varying[0] && !survey.varying[1]) {
    range->depth += sizeof survey.varying;
    range->depth = find_difference(range, survey.longest);
    if (range->depth == survey.longest) {
      if (survey.shortest != survey.longest)
        sort_by_length(range, survey.longest);
      return FALSE;
    }
    survey = survey_window(range);
  }
  guint digit_bits = CLAMP(rs_bit_width(range->count), 6, DIGIT_BITS);
  Layout layout = choose_layout(&survey, range->depth, MIN(KEY_BITS, PASSES * digit_bits));
  pack_keys(range, &layout);
  sort_entries(*range, layout.bits, digit_bits);
  range->depth = layout.next_depth;
  return range->depth < survey.longest || survey.shortest != survey.longest;
}

/* Recurses into each run of ties but one that holds over half of the range, which bounds the
 * depth. */
static void sort_range(Range range) {
  while (sort_by_next_bits(&range)) {
    Range largest = {0};
    for (gsize start = 0, end = 1; start < range.count; start = end++) {
      while (end < range.count && (range.entries[start] ^ range.entries[end]) >> INDEX_BITS == 0)
        end++;
      Range ties = {range.packer, range.records, range.entries + start,
                    range.spare,  end - start,   range.depth};
      if (ties.count > range.count / 2)
        largest = ties;
      else if (ties.count > 1)
        sort_range(ties);
    }
    range = largest;
  }
}

void rs_radix_sort_with(RsRadixPacker packer, const RsRecord *records, gsize count,
                        RsRecord *sorted) {
  G_STATIC_ASSERT(sizeof(RsRecord) == 2 * sizeof(Entry));
  /* With the entries in the upper half, writing record i never overwrites a later entry. */
  Range all = {packer, records, (Entry *)sorted + count, (Entry *)sorted, count, 0};
  for (gsize i = 0; i < count; i++)
    all.entries[i] = i;
  sort_range(all);
  for (gsize i = 0; i < count; i++)
    sorted[i] = *record_at(&all, i);
}

/* Names of many lengths take a level of the sort for every few letters, and each level reads the
 * keys out of order. So each different name is ranked once, and the keys are read only in order. */

#define MAX_NAMES 32768
#define MAX_TRIES 64
#define NAMES_AT_A_TIME 32
#define PREFETCH_BYTES 2048 /* records mostly lie one after another */
#define NAME_SLOTS (2 * MAX_NAMES)

/* The first bytes of a name, which mostly are all of it. They compare with no branch. */
typedef struct {
  Window first, second;
} Head;

typedef struct {
  RsRecord *names; /* each value's length is the name's number */
  Head *heads;
  guint n_names;
  guint16 *slots;   /* a name's number and 1; or 0 */
  guint16 *name_of; /* each record */
} Names;

static inline guint32 hash_name(const RsRecord *name, Head head) {
  guint64 last = name->key_length > sizeof head ? word_at(name, name->key_length - 8) : 0;
  /* Products that need not wait for each other. */
  const guint64 sum = head.first[0] * 0x9E3779B97F4A7C15 + head.first[1] * 0xBF58476D1CE4E5B9 +
                      head.second[0] * 0x94D049BB133111EB + head.second[1] * 0xD6E8FEB86659FD93;
  return (guint32)((sum ^ sum >> 32 ^ last) * 0x9E3779B97F4A7C15 >> 48);
}

static inline gboolean is_name(const Names *names, guint index, const RsRecord *name, Head head) {
  Window other =
      (head.first ^ names->heads[index].first) | (head.second ^ names->heads[index].second);
  /* Since no name begins another, short ones with the same head have the same length. */
  return !(other[0] | other[1]) &&
         (name->key_length < sizeof head ||
          rs_span_equal(rs_record_key(name), rs_record_key(&names->names[index])));
}

/* MAX_NAMES if there is no place for it. */
static inline guint number_name(Names *names, RsRecord name, Head head, guint32 slot) {
  for (guint n_tried = 0; names->slots[slot]; slot = (slot + 1) % NAME_SLOTS) {
    if (is_name(names, names->slots[slot] - 1U, &name, head))
      return names->slots[slot] - 1U;
    if (++n_tried == MAX_TRIES)
      return MAX_NAMES;
  }
  if (names->n_names == MAX_NAMES)
    return MAX_NAMES;
  names->heads[names->n_names] = head;
  names->names[names->n_names] = (RsRecord){name.key, name.key_length, names->n_names};
  names->slots[slot] = (guint16)++names->n_names;
  return names->n_names - 1;
}

static inline RsRecord name_at(const RsRecord *record, guint number_bytes) {
  return (RsRecord){record->key,
                    record->key_length - (record->key_length > number_bytes ? number_bytes : 0)};
}

/* A few at a time, so that the processor waits for their slots, and then their heads, together. */
static gboolean number_names(Names *names, const RsRecord *records, gsize count, guint number_bytes,
                             guint16 *numbers) {
  Head heads[NAMES_AT_A_TIME];
  guint32 slots[NAMES_AT_A_TIME];
  for (gsize i = 0; i < count; i++) {
    RsRecord name = name_at(&records[i], number_bytes);
    __builtin_prefetch(name.key + PREFETCH_BYTES);
    heads[i] = (Head){window_at(&name, 0), window_at(&name, sizeof(Window))};
    slots[i] = hash_name(&name, heads[i]);
    __builtin_prefetch(&names->slots[slots[i]]);
  }
  for (gsize i = 0; i < count; i++)
    __builtin_prefetch(&names->heads[MAX(names->slots[slots[i]], 1) - 1]);
  for (gsize i = 0; i < count; i++) {
    guint number = number_name(names, name_at(&records[i], number_bytes), heads[i], slots[i]);
    if (number == MAX_NAMES)
      return FALSE;
    numbers[i] = (guint16)number;
  }
  return TRUE;
}

/* Sorts the entries by the keys' numbers. FALSE if there are too many names, or the numbers lie too
 * far apart. */
static gboolean sort_by_number(const Range *range, guint number_bytes, Names *names) {
  guint64 least = G_MAXUINT64, most = 0, varying = 0;
  for (gsize i = 0; i < range->count; i++) {
    const RsRecord *record = &range->records[i];
    if (i % NAMES_AT_A_TIME == 0 &&
        !number_names(names, record, MIN(range->count - i, NAMES_AT_A_TIME), number_bytes,
                      names->name_of + i))
      return FALSE;
    RsRecord name = name_at(record, number_bytes);
    gboolean has_number = name.key_length < record->key_length;
    guint64 number = range->entries[i] =
        word_at(record, name.key_length) >> (64 - 8 * number_bytes);
    if (has_number) {
      varying |= least <= most ? number ^ most : 0;
      least = MIN(least, number);
      most = MAX(most, number);
    }
  }
  guint shift = varying ? (guint)__builtin_ctzll(varying) : 0;
  guint64 span = most > least ? (most - least) >> shift : 0;
  if (span >> KEY_BITS)
    return FALSE;
  for (gsize i = 0; i < range->count; i++)
    range->entries[i] =
        (range->entries[i] - MIN(range->entries[i], least)) >> shift << INDEX_BITS | i;
  sort_entries(*range, MAX(rs_bit_width(span), 1), DIGIT_BITS);
  return TRUE;
}

static void sort_by_name(const Range *range, const Names *names) {
  RsRecord *ranked = names->names + names->n_names;
  g_autofree guint32 *places = g_new0(guint32, names->n_names);
  for (gsize i = 0; i < range->count; i++)
    places[names->name_of[i]]++;
  rs_radix_sort(names->names, names->n_names, ranked);
  for (guint32 rank = 0, total = 0; rank < names->n_names; rank++) {
    guint32 *place = &places[ranked[rank].value_length];
    total += *place;
    *place = total - *place;
  }
  for (gsize i = 0; i < range->count; i++)
    range->spare[places[names->name_of[(guint32)range->entries[i]]]++] = range->entries[i];
  memcpy(range->entries, range->spare, range->count * sizeof(Entry));
}

void rs_radix_sort_named(const RsRecord *records, gsize count, guint number_bytes,
                         RsRecord *sorted) {
  g_autofree RsRecord *list = g_new(RsRecord, 2 * MIN(count, MAX_NAMES) + 1);
  g_autofree guint16 *slots = g_new0(guint16, NAME_SLOTS + count);
  g_autofree Head *heads = g_new(Head, MIN(count, MAX_NAMES) + 1);
  Names names = {list, heads, 0, slots, slots + NAME_SLOTS};
  Range all = {RS_RADIX_PORTABLE, records, (Entry *)sorted + count, (Entry *)sorted, count, 0};
  if (count <= FEW || !sort_by_number(&all, number_bytes, &names)) {
    rs_radix_sort(records, count, sorted);
    return;
  }
  sort_by_name(&all, &names);
  for (gsize i = 0; i < count; i++)
    sorted[i] = *record_at(&all, i);
}
