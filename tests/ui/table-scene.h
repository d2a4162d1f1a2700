/* The whole window on a small table that holds no bookings. */
#pragma once

#include "results-scene.h"

#define STOCK_HEADER "Item,Price,Delivered\n"
#define NUT "Nut 10,\"$1,200.50\",1/15/2024\n"
#define BOLT "<b>Bolt & co,$999.99,12/31/2023\n"
#define SMALL_NUT "Nut 9,$999.99,2/1/2024\n"
#define WASHER "Washer,ask,3/1/2024\n"
#define STOCK STOCK_HEADER NUT BOLT SMALL_NUT WASHER

static inline RsWindow *open_table(const char *text) {
  RsWindow *window = rs_test_open_text("stock.csv", text);
  rs_test_wait_for_text(window, "Click a column’s name");
  return window;
}

static inline void sort(RsWindow *window, const char *headline) {
  rs_test_press(window, "Sort");
  rs_test_wait_for_text(window, headline);
}
