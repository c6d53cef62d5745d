// Ports a plan's files in worker processes, and hands back the results in the plan's order.
//
// A parse can crash or hang, so each file has limits of time and memory. A worker that dies is
// replaced, and its file gets a result that says why.
#pragma once

#include "files/plan.h"
#include "port/amendments.h"

typedef void (*ResultHandler)(const Item *item, Result *result, void *context);

typedef struct {
  const Table *table;
  const Settings *settings;
  const Plan *plan;
  int workers;
  bool carries_runtime;    // the output has cuport/ at its root, and includes lead there
  bool whole_results;      // `in_order` needs the original, the edits and the names
  bool lists_headers;      // results have the paths of the own headers that a file reaches
  bool surveys;            // the files are not ported; see survey.h
  bool limits_handler;     // `in_worker` runs under a file's limits of time and memory too
  Amendments *amendments;  // may be NULL
  ResultHandler in_worker; // may be NULL. What it changes outside the result stays in the worker
  ResultHandler in_order;  // for every item, also those that are no source
  void *context;
} Job;

void job_run(const Job *job);
