// An output that the user named may lie in a ported tree, whose manifest then speaks for it.
#pragma once

#include "files/out_folder.h"

// As write_named_output, but a hand edit that a manifest knows of is kept unless `force` is set,
// and the manifest learns of the new content.
Outcome named_output_put(const char *path, GBytes *content, mode_t mode, bool force,
                         GError **error);

// The same for a command that has no --force. Whatever is not written is an error.
bool named_output_write(const char *path, GBytes *content, GError **error);
