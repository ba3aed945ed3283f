// Serves one match over HTTP: routes, tokens, long polls and status codes.
#pragma once

#include "match/api.h"

typedef struct Server Server;

// Listens, as the job's `host`, `port` and `tokens` say, but answers nothing yet.
Server *server_new(Match *match, Record *record, const json_t *job, Fault *fault);
void server_free(Server *server);

// The members `url` and `tokens`.
void server_write_address(Text *out, Server *server);

// Returns only if the record cannot be written, with that fault.
void server_run(Server *server, Fault *fault);
