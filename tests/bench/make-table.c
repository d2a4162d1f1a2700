/* Writes a seeded table that holds no bookings to standard output: make-table SHAPE ROWS [SEED].
 * Its words sort the same as bytes and as text, and each row ends with a reference, so that the
 * output of GNU sort can be compared. */
#include <glib.h>
#include <stdio.h>

#define PICK(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static void put_any(GRand *random, const char *alphabet, guint length) {
  guint32 size = (guint32)strlen(alphabet);
  for (guint i = 0; i < length; i++)
    putchar_unlocked(alphabet[g_rand_int(random) % size]);
}

/* Some syllables are far more common than others, so that names repeat as real ones do. */
static void put_word(GRand *random, guint n_syllables) {
  static const char *const syllables[] = {"an",  "mar", "el", "ko",  "son", "li",  "ber", "ta",
                                          "vin", "or",  "da", "sch", "ru",  "ne",  "wal", "is",
                                          "go",  "hel", "pe", "tru", "zi",  "fen", "ja",  "quo"};
  for (guint i = 0; i < n_syllables; i++) {
    double skewed = g_rand_double(random) * g_rand_double(random);
    const char *syllable = syllables[(gsize)(skewed * G_N_ELEMENTS(syllables))];
    putchar_unlocked(i ? syllable[0] : g_ascii_toupper(syllable[0]));
    fputs_unlocked(syllable + 1, stdout);
  }
}

/* About 90 bytes. */
static void put_order(GRand *random, guint64 index) {
  static const char *const notes[] = {"Paid by card", "Invoice sent", "Part delivery",
                                      "Collected at the counter", "Reminder sent twice"};
  printf("%" G_GUINT64_FORMAT ",", index + 1);
  put_word(random, 2);
  putchar_unlocked(' ');
  put_word(random, (guint)g_rand_int_range(random, 2, 5));
  putchar_unlocked(',');
  put_word(random, 3);
  int cents = g_rand_int_range(random, 1, 100000000) >> g_rand_int_range(random, 0, 10) | 1;
  const char *sign = g_rand_int_range(random, 0, 10) ? "" : "-";
  int day = g_rand_int_range(random, 0, 5 * 12 * 28);
  printf(",%s%d.%02d,%d-%02d-%02d,", sign, cents / 100, cents % 100, 2020 + day / 28 / 12,
         1 + day / 28 % 12, 1 + day % 28);
  fputs_unlocked(PICK(random, notes), stdout);
  printf(",Item %d,", g_rand_int_range(random, 1, 20000));
}

/* 100 bytes, of which the first ten are the key. */
static void put_record(GRand *random, guint64 index) {
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  put_any(random, alphabet, 10);
  putchar_unlocked('\t');
  put_any(random, alphabet, 80);
}

/* 30 bytes, as short.schema describes them. */
static void put_person(GRand *random, guint64 index) {
  put_any(random, "abcdefghijklmnopqrstuvwxyz", 10);
  printf("\t%d", g_rand_int_range(random, 10, 100));
  printf("\t%d\t", g_rand_int_range(random, 100000, 1000000));
}

static const struct {
  const char *name, *header;
  void (*put_row)(GRand *random, guint64 index);
} shapes[] = {
    {"table", "Order,Customer,Town,Amount,Day,Note,Item,Reference\n", put_order},
    {"records", "", put_record},
    {"short", "", put_person},
};

int main(int argc, char **argv) {
  gsize shape = 0;
  while (argc > 1 && shape < G_N_ELEMENTS(shapes) && !g_str_equal(shapes[shape].name, argv[1]))
    shape++;
  guint64 n_rows = 0, seed = 1;
  if (argc < 3 || argc > 4 || shape == G_N_ELEMENTS(shapes) ||
      !g_ascii_string_to_unsigned(argv[2], 10, 0, G_MAXUINT32, &n_rows, NULL) ||
      (argc == 4 && !g_ascii_string_to_unsigned(argv[3], 10, 0, G_MAXUINT32, &seed, NULL))) {
    g_printerr("Usage: make-table table|records|short ROWS [SEED]\n");
    return 2;
  }
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
  fputs(shapes[shape].header, stdout);
  for (guint64 i = 0; i < n_rows; i++) {
    shapes[shape].put_row(random, i);
    put_any(random, "0123456789abcdef", 8);
    putchar_unlocked('\n');
  }
  if (fflush(stdout) == 0 && !ferror(stdout))
    return 0;
  perror("make-table");
  return 1;
}
