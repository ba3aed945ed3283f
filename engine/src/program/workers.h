// Threads for work that would hold up the event loop. They start as they are needed.
#pragma once

#include <event2/event.h>

typedef struct Workers Workers;

typedef struct Job {
  void (*work)(struct Job *job); // on a worker
  void (*done)(struct Job *job); // afterwards, on the loop
  struct Job *next;
} Job;

Workers *workers_new(struct event_base *base);

// Call it on the loop. The job is the caller's memory, and must last until it is done.
void workers_add(Workers *workers, Job *job);
