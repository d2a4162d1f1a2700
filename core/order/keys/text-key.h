/* Keys of cells that are words or bytes; see order/keys/key-bytes.h. Cells are padded and not
 * empty. */
#pragma once

#include "order/keys/letters.h"

/* These take UTF-8, and append nothing if it folds to nothing. `letters` is working space. */
void rs_text_key_append(GString *key, RsSpan utf8, gboolean is_ascii, RsLetters *letters);
void rs_natural_text_key_append(GString *key, RsSpan utf8, gboolean is_ascii, RsLetters *letters);

/* ASCII letters with single spaces between them, as most names are, get their natural key sooner.
 */
gboolean rs_text_is_plain_words(RsSpan text);
void rs_plain_words_key_append(GString *key, RsSpan words);

/* Whether it starts with a capital, and has its other capitals after every space and only there. */
gboolean rs_text_is_capitalized(RsSpan ascii);

/* Its last byte only marks the end, and may be dropped where nothing follows an ascending key. */
void rs_bytes_key_append(GString *key, RsSpan bytes);

/* Whether padded text is ASCII with no NUL, which reads the same in every charset. */
gboolean rs_text_is_ascii(RsSpan text);
