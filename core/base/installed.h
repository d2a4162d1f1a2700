#pragma once

/* Where an installed file or folder is, given its path from the prefix: with the running program,
 * which may have been moved, or else under the prefix that it was built for. Not for a library to
 * call, since the program is then somebody else's. */
char *rs_installed_find(const char *path);
