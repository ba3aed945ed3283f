#include "program/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "rules/base.h"

// Far more threads than cores, so that the system shares time out and a short job does not wait for
// long ones to end.
enum { MAX_THREADS = 64, STACK_BYTES = 8 << 20 };

typedef struct {
  Job *first, *last;
  int count;
} Queue;

struct Workers {
  pthread_mutex_t lock;
  pthread_cond_t has_work;
  Queue waiting, finished;
  int threads, idle;
  int bell[2]; // a pipe that wakes the loop
};

static void push(Queue *queue, Job *job) {
  job->next = NULL;
  *(queue->count++ ? &queue->last->next : &queue->first) = job;
  queue->last = job;
}

static Job *pop(Queue *queue) {
  Job *job = queue->first;
  queue->first = job->next;
  queue->count--;
  return job;
}

// Call it with the lock, which it lets go of meanwhile.
static void work_once(Workers *workers) {
  Job *job = pop(&workers->waiting);
  pthread_mutex_unlock(&workers->lock);
  job->work(job);
  pthread_mutex_lock(&workers->lock);
  push(&workers->finished, job);
  if (workers->finished.count == 1 && write(workers->bell[1], "", 1) != 1) abort();
}

static void *work_for_ever(void *context) {
  Workers *workers = context;
  pthread_mutex_lock(&workers->lock);
  for (;;) {
    workers->idle++;
    while (workers->waiting.count == 0) pthread_cond_wait(&workers->has_work, &workers->lock);
    workers->idle--;
    work_once(workers);
  }
  return NULL;
}

static void start_thread(Workers *workers) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread;
  workers->threads += pthread_create(&thread, &attributes, work_for_ever, workers) == 0;
  pthread_attr_destroy(&attributes);
}

void workers_add(Workers *workers, Job *job) {
  pthread_mutex_lock(&workers->lock);
  push(&workers->waiting, job);
  if (workers->waiting.count > workers->idle && workers->threads < MAX_THREADS)
    start_thread(workers);
  if (workers->threads == 0) work_once(workers); // the system would give none
  pthread_mutex_unlock(&workers->lock);
  pthread_cond_signal(&workers->has_work);
}

static void on_bell(evutil_socket_t bell, short what, void *context) {
  (void)what;
  Workers *workers = context;
  char ring;
  if (read(bell, &ring, 1) != 1) return;
  pthread_mutex_lock(&workers->lock);
  Queue finished = workers->finished;
  workers->finished = (Queue){0};
  pthread_mutex_unlock(&workers->lock);
  while (finished.count > 0) {
    Job *job = pop(&finished);
    job->done(job);
  }
}

Workers *workers_new(struct event_base *base) {
  Workers *workers = allocate(1, sizeof *workers);
  pthread_mutex_init(&workers->lock, NULL);
  pthread_cond_init(&workers->has_work, NULL);
  if (pipe(workers->bell) != 0) abort();
  event_add(event_new(base, workers->bell[0], EV_READ | EV_PERSIST, on_bell, workers), NULL);
  return workers;
}
