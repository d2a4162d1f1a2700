#include "draw/timeline.h"

#define RGBA(hex, alpha)                                                                           \
  { ((hex) >> 16) / 255., (((hex) >> 8) & 255) / 255., ((hex)&255) / 255., alpha }

static const RsPalette LIGHT = {
    .text = RGBA(0x241f31, 1),
    .faint_text = RGBA(0x5e5c64, 1),
    .grid = RGBA(0x000000, 0.1),
    .weekend = RGBA(0x000000, 0.035),
    .bar = RGBA(0xdbe9fb, 1),
    .bar_edge = RGBA(0x62a0ea, 1),
    .conflict = RGBA(0xfde3e0, 1),
    .conflict_edge = RGBA(0xc01c28, 1),
    .overlap = RGBA(0xc01c28, 0.3),
    .chosen = RGBA(0x241f31, 1),
    .accepted = RGBA(0xfdf2cf, 1),
    .accepted_edge = RGBA(0x9c6e03, 1),
    .free_time = RGBA(0xeaf9f2, 1),
    .free_text = RGBA(0x1b7048, 1),
};

static const RsPalette DARK = {
    .text = RGBA(0xffffff, 1),
    .faint_text = RGBA(0xc0bfbc, 1),
    .grid = RGBA(0xffffff, 0.12),
    .weekend = RGBA(0xffffff, 0.04),
    .bar = RGBA(0x223d5f, 1),
    .bar_edge = RGBA(0x4a86cf, 1),
    .conflict = RGBA(0x5a2628, 1),
    .conflict_edge = RGBA(0xff7b63, 1),
    .overlap = RGBA(0xff7b63, 0.35),
    .chosen = RGBA(0xffffff, 1),
    .accepted = RGBA(0x4d4017, 1),
    .accepted_edge = RGBA(0xf5c211, 1),
    .free_time = RGBA(0x202e28, 1),
    .free_text = RGBA(0x8ff0a4, 1),
};

const RsPalette *rs_palette_get(gboolean dark) {
  return dark ? &DARK : &LIGHT;
}
