// Atomic writes: whenever the program stops, a file is whole, old or new.
#pragma once

#include "base/common.h"

#include <sys/types.h>

// Replaces whatever is at the path, a link included, with a file of that mode.
bool write_file(const char *path, GBytes *content, mode_t mode, GError **error);

// The same, but a file that already has this content is not touched.
bool write_if_changed(const char *path, GBytes *content, mode_t mode, GError **error);

// To an output that the user named: through a link, and straight into a device or a pipe.
bool write_named_output(const char *path, GBytes *content, mode_t mode, GError **error);

bool write_standard_output(GBytes *content, GError **error);

bool write_link(const char *path, const char *target, GError **error);
