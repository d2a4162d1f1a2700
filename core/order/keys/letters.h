/* Takes text apart into its letters, in lower case, and their accents, so that accents count only
 * between words that are otherwise the same. */
#pragma once

#include "base/bytes.h"

typedef struct {
  GString *plain;   /* padded UTF-8 */
  GString *accents; /* bytes above 0 that say where each accent stands, and which it is */
  GString *folded;  /* working space */
} RsLetters;

void rs_letters_init(RsLetters *letters);
void rs_letters_clear(RsLetters *letters);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RsLetters, rs_letters_clear)

/* Texts give the same parts just if rs_natural_fold() makes the same of them. */
void rs_letters_split(RsLetters *letters, RsSpan utf8);
