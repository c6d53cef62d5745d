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
void manifest_free(Manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)

char *manifest_digest(GBytes *content);

bool manifest_lists(const Manifest *manifest, const char *path, const char *digest);

// Safe from several workers at once.
bool manifest_announce(const Manifest *manifest, const char *path, const char *digest,
                       GError **error);

void manifest_set(Manifest *manifest, const char *path, const char *digest);
bool manifest_save(const Manifest *manifest, GError **error);
