#include "program/stream.h"

#include <errno.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

#include "program/pipe.h"

// Replies to a run of requests go out together, but often enough for the launcher to read some
// while the rest are made.
enum { BLOCK_BYTES = 1 << 16, BATCH_BYTES = 1 << 14 };

typedef struct {
  Hall hall;
  Pipe *pipe;
  Text in, out;
  size_t sent; // of `out`
  bool reading;
  struct event *writable;
  Fault *fault;
} Stream;

// It never waits: games that are served over HTTP go on while the launcher is busy.
static void flush(void *context) {
  Stream *stream = context;
  Text *out = &stream->out;
  if (stream->reading && out->length - stream->sent < BATCH_BYTES) return;
  if (out->length == 0 || event_pending(stream->writable, EV_WRITE, NULL)) return;
  ssize_t length = write(STDOUT_FILENO, out->bytes + stream->sent, out->length - stream->sent);
  if (length < 0 && errno != EAGAIN && errno != EINTR) _exit(0);
  if (length > 0) stream->sent += (size_t)length;
  if (stream->sent < out->length) event_add(stream->writable, NULL);
  if (2 * stream->sent < out->length) return;
  memmove(out->bytes, out->bytes + stream->sent, out->length -= stream->sent);
  stream->sent = 0;
}

static void on_writable(evutil_socket_t unused, short what, void *stream) {
  (void)unused, (void)what;
  flush(stream);
}

static void on_readable(evutil_socket_t input, short what, void *context) {
  (void)what;
  Stream *stream = context;
  Text *in = &stream->in;
  if (in->capacity - in->length < BLOCK_BYTES) text_grow(in, BLOCK_BYTES);
  ssize_t length = read(input, in->bytes + in->length, BLOCK_BYTES);
  if (length < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (length <= 0) _exit(0);
  in->length += (size_t)length;
  size_t taken = 0;
  stream->reading = true;
  for (size_t more = 1; more > 0; taken += more)
    more = pipe_take(stream->pipe, in->bytes + taken, in->length - taken, stream->fault);
  stream->reading = false;
  flush(stream);
  if (taken > 0) memmove(in->bytes, in->bytes + taken, in->length -= taken);
  if (stream->fault->code) event_base_loopbreak(stream->hall.base);
}

// libevent warns of every failed accept, which could fill stderr.
static void log_errors_only(int severity, const char *message) {
  if (severity == EVENT_LOG_ERR) fprintf(stderr, "%s\n", message);
}

void stream_run(Fault *fault) {
  // Workers may still be using it as the process ends.
  static Stream stream;
  event_set_log_callback(log_errors_only);
  json_object_seed(0); // before any thread can
  struct event_base *base = event_base_new();
  if (!base) abort();
  stream = (Stream){.hall = {base, workers_new(base), workers_new(base), 0}, .fault = fault};
  if (getentropy(&stream.hall.first_id, sizeof stream.hall.first_id) != 0) abort();
  stream.pipe = pipe_new(&stream.hall, &stream.out, flush, &stream);
  stream.writable = event_new(base, STDOUT_FILENO, EV_WRITE, on_writable, &stream);
  evutil_make_socket_nonblocking(STDOUT_FILENO);
  if (event_add(event_new(base, STDIN_FILENO, EV_READ | EV_PERSIST, on_readable, &stream), NULL))
    fail(fault, "bad_job", "A host's stdin must be a pipe.");
  else
    event_base_dispatch(base);
}
