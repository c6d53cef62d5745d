// The record, in an output folder, of what cuport wrote there. A file that no longer matches it
// was edited by hand. docs/porting.md gives the format.
//
// A line is appended before each write, so that after a kill both the old and the new content
// count as cuport's. Saving leaves one line for each file.
#pragma once

#include "base/common.h"

#define MANIFEST_NAME ".cuport-manifest"

typedef struct Manifest Manifest;

// Makes the file if there is none.
Manifest *manifest_open(const char *path, GError **error);
// Only to be asked. Fails if there is no such file.
Manifest *manifest_read(const char *path, GError **error);
void manifest_free(Manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)

char *manifest_digest(GBytes *content);

// The text with LF for each CRLF, as it was before git checked it out on Windows. Binary data
// stays as it is.
GBytes *without_carriage_returns(GBytes *content);

bool manifest_has(const Manifest *manifest, const char *path);
bool manifest_lists(const Manifest *manifest, const char *path, const char *digest);

// In byte order. The manifest still owns them.
GPtrArray *manifest_paths(const Manifest *manifest);

// Safe from several workers at once.
bool manifest_announce(const Manifest *manifest, const char *path, const char *digest,
                       GError **error);

void manifest_set(Manifest *manifest, const char *path, const char *digest);
bool manifest_save(const Manifest *manifest, GError **error);
