// The options that the commands share, and the job that they describe.
#pragma once

#include "writers/neutral_header.h"

typedef struct {
  char **operands; // never NULL once parsed
  char **map_files, **excludes;
  char *compile_commands, *configuration; // paths, or NULL
  gboolean follow_includes;
  int workers;
  Settings settings;
  Table *table;
  Plan *plan;
  Amendments *amendments; // with --mend, once options_mend has run
} Options;

typedef struct {
  const char *operands; // for the usage line
  const char *summary;
  const GOptionEntry *entries; // the command's own; may be NULL
  bool reads_sources;          // so it takes -I, --launch and the like, and not just --map
  // Own options that say where the output goes, separated by blanks. The configuration file's
  // count only if the command line has none of them, and no operand.
  const char *destinations;
} Usage;

// Parses the command line and loads the tables. It prints its own errors.
bool options_parse(Options *options, char **arguments, Usage usage);

// The same for a command that takes another program's flags: $CUPORT_OPTIONS, then `more`.
bool options_for_stand_in(Options *options, const char *command, const GPtrArray *more);

// Finds the files that the operands name, leaving out the folder `skip`, which may be NULL.
// It prints its own errors. The job still lacks its handlers.
bool options_plan(Options *options, const char *skip, Job *job);

// For a command that writes a port: looks over the whole tree first, and fails if names would
// collide. Settles a neutral port's names. It prints its own errors.
bool options_survey(Options *options, const Job *job, Destination destination);

// With --mend, has the compiler judge the port, and gives the job the outcome. It prints its own
// errors.
bool options_mend(Options *options, Job *job);

void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
