/* A keyboard layout for Wine, which has none of the DLLs that GTK reads keys from. Without one,
 * letters and shortcuts are dead. The types are those of the Windows Driver Kit's kbd.h. */
#include <windows.h>

enum { SHIFT = 1, CONTROL = 2, ALT = 4, N_LEVELS = 2, MAX_KEYS = 48, N_OTHER_PARTS = 14 };

typedef struct {
  BYTE code, bit;
} Modifier;

typedef struct {
  BYTE code, follows_caps_lock;
  WCHAR characters[N_LEVELS];
} Key;

static const Modifier modifier_keys[] = {
    {VK_SHIFT, SHIFT}, {VK_CONTROL, CONTROL}, {VK_MENU, ALT}, {0}};

static const struct {
  const Modifier *keys;
  WORD greatest_bits;
  BYTE level_of_bits[N_LEVELS];
} modifiers = {modifier_keys, SHIFT, {0, 1}};

static Key keys[MAX_KEYS];

static const struct {
  const Key *keys;
  BYTE n_levels, key_size;
} key_tables[] = {{keys, N_LEVELS, sizeof(Key)}, {0}};

static const struct {
  const void *modifiers, *key_tables, *other_parts[N_OTHER_PARTS];
} layout = {&modifiers, key_tables};

__declspec(dllexport) const void *KbdLayerDescriptor(void);

const void *KbdLayerDescriptor(void) {
  Key *key = keys;
  for (int letter = 'A'; letter <= 'Z'; letter++)
    *key++ = (Key){letter, TRUE, {letter - 'A' + 'a', letter}};
  for (int digit = '0'; digit <= '9'; digit++)
    *key++ = (Key){digit, FALSE, {digit, digit}};
  *key++ = (Key){VK_SPACE, FALSE, {' ', ' '}};
  *key = (Key){VK_OEM_COMMA, FALSE, {',', '<'}};
  return &layout;
}
