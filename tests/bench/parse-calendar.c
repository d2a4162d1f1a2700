/* A peer: libical parses a calendar whole, and expands nothing. */
#include <glib/gstdio.h>
#include <libical/ical.h>

static char *read_line(char *to, size_t size, void *file) {
  return fgets(to, (int)size, file);
}

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? g_fopen(argv[1], "rb") : NULL;
  if (!file)
    return 1;
  icalparser *parser = icalparser_new();
  icalparser_set_gen_data(parser, file);
  icalcomponent *calendar = icalparser_parse(parser, read_line);
  /* To free it would only make the peer slower. */
  return fclose(file) || !calendar ||
         !icalcomponent_count_components(calendar, ICAL_VEVENT_COMPONENT);
}
