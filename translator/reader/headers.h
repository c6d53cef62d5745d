// Tells the project's own headers from the toolkit's and from third parties'.
#pragma once

#include "base/settings.h"
#include "files/tree_index.h"
#include "reader/source.h"

typedef struct HeaderSearch HeaderSearch;

HeaderSearch *header_search_new(const Table *table, const Settings *settings,
                                const TreeIndex *tree);
void header_search_free(HeaderSearch *search);

// The real path of the project's own regular file that the include names, or NULL.
char *header_search_own(const HeaderSearch *search, const char *includer, HeaderName header);

// The row for a toolkit header, also one named by its path in an installed toolkit; or NULL.
const Row *toolkit_header_row(const Table *table, const char *name);

// The header that marks a folder made by `cuport cc --make-toolkit`.
#define STAND_IN_SHIM "cuport_toolkit.h"

// A build's flags often have -I for the toolkit, or for a folder inside its headers.
bool is_toolkit_folder(const char *folder);
