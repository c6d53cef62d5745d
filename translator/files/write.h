// Atomic writes: whenever the program stops, a file is whole, old or new.
//
// A file is written beside its place, under a temporary name that depends on its own name alone,
// and then renamed. So the run that follows a kill meets what was left, and removes it. A lock on
// the temporary keeps two writers of one file apart.
#pragma once

#include "base/common.h"

#include <sys/types.h>

#define TEMPORARY_PREFIX ".cuport-new-"

// Replaces whatever is at the path, a link included, with a file of that mode. Like all that follow
// but rewrite_input, it refuses an input of this run: see guard.h.
bool write_file(const char *path, GBytes *content, mode_t mode, GError **error);

// The same, but a file that already has this content is not touched.
bool write_if_changed(const char *path, GBytes *content, mode_t mode, GError **error);

// As write_if_changed, for a file that was read in order to be rewritten.
bool rewrite_input(const char *path, GBytes *content, mode_t mode, GError **error);

// To an output that the user named: through a link, and straight into a device or a pipe.
bool write_named_output(const char *path, GBytes *content, mode_t mode, GError **error);

bool write_standard_output(GBytes *content, GError **error);

bool write_link(const char *path, const char *target, GError **error);

// To an open file. If it fails, errno says why.
bool write_all(int file, const char *data, size_t size);
