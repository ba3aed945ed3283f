// lgeneral-engine: hosts games, simulates them, or replays and analyses records.
//
// The job comes as JSON on stdin, so that no seed or token shows in the process list. A failure is
// one line on stderr, `CODE: message`, and exit code 1.
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "program/commands.h"
#include "program/stream.h"

static const char USAGE[] =
    "usage: lgeneral-engine host\n"
    "       lgeneral-engine sim|replay|analyze|survey|players [--lifeline] < JOB.json\n"
    "A host takes requests on stdin, which must be a pipe, until that closes.\n"
    "With --lifeline the job is the first line, and the engine exits when stdin closes.\n"
    "The lgeneral-bench command and the launcher package write the job for you.\n";

static const struct {
  const char *name;
  bool (*run)(const json_t *job, Fault *fault);
} COMMANDS[] = {
    {"sim", command_sim},       {"replay", command_replay},   {"analyze", command_analyze},
    {"survey", command_survey}, {"players", command_players},
};

// Reads up to the end of stdin, or with `one_line` of its first line.
static bool read_input(Text *input, bool one_line, Fault *fault) {
  static char block[1 << 16];
  for (;;) {
    ssize_t length = read(STDIN_FILENO, block, sizeof block);
    if (length < 0 && errno == EINTR) continue;
    if (length < 0) return fail(fault, "bad_job", "Cannot read stdin: %s.", strerror(errno));
    text_add(input, block, (size_t)length);
    if (input->length > MAX_JOB_BYTES)
      return fail(fault, "too_large", "A job holds at most %d MiB.", MAX_JOB_BYTES >> 20);
    if (length == 0 || (one_line && memchr(block, '\n', (size_t)length))) return true;
  }
}

static json_t *read_job(bool one_line, Fault *fault) {
  Text input = {0};
  json_t *job = NULL;
  if (read_input(&input, one_line, fault)) {
    size_t mark = byte_order_mark_length(input.bytes, input.length);
    json_error_t error;
    job = json_loadb(input.bytes + mark, input.length - mark, JSON_REJECT_DUPLICATES, &error);
    if (!job) fail(fault, "bad_job", "The job is not JSON: %s (line %d).", error.text, error.line);
  }
  text_release(&input);
  return job;
}

// The system closes the launcher's end of stdin however the launcher dies. This has a thread to
// itself, so that it also ends a long simulation.
static void *exit_with_launcher(void *unused) {
  (void)unused;
  char byte;
  for (ssize_t length; (length = read(STDIN_FILENO, &byte, 1)) != 0;)
    if (length < 0 && errno != EINTR) break;
  _exit(0);
}

static bool hold_lifeline(Fault *fault) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 * 1024);
  pthread_t thread;
  int error = pthread_create(&thread, &small, exit_with_launcher, NULL);
  pthread_attr_destroy(&small);
  if (error) return fail(fault, "no_thread", "Cannot start a thread: %s.", strerror(error));
  pthread_detach(thread);
  return true;
}

int main(int argc, char **argv) {
  int command = NONE;
  for (int i = 0; i < COUNT_OF(COMMANDS) && argc > 1; i++)
    if (strcmp(argv[1], COMMANDS[i].name) == 0) command = i;
  bool lifeline = argc == 3 && strcmp(argv[2], "--lifeline") == 0;
  bool hosts = argc == 2 && strcmp(argv[1], "host") == 0;
  if (!hosts && (command == NONE || argc != 2 + lifeline)) {
    fputs(USAGE, stderr);
    return 2;
  }
  // A closed socket, and a file past its size limit, are then errors that can be handled.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  // Ctrl-C reaches the whole process group, and the launcher may want to finish a turn first.
  if (hosts || lifeline) signal(SIGINT, SIG_IGN);

  Fault fault = {0};
  if (hosts) stream_run(&fault);
  json_t *job = hosts ? NULL : read_job(lifeline, &fault);
  if (job && (!lifeline || hold_lifeline(&fault))) COMMANDS[command].run(job, &fault);
  json_decref(job);
  if (fault.code) fprintf(stderr, "%s: %s\n", fault.code, fault.message);
  return fault.code ? 1 : 0;
}
