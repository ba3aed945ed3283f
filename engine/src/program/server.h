// The REST API of one table, on a port of its own, for callers with tokens.
#pragma once

#include "program/table.h"

typedef struct Server Server;

// Is told of each request that gave orders at the table or broke it, before its caller is answered.
typedef struct {
  void (*tell)(void *context, int game, Request *request);
  void *context;
  int game;
} Witness;

// Listens as `options` say: {host?, port?, tokens?}. NULL on failure.
Server *server_open(Table *table, const json_t *options, Witness witness, Fault *fault);

// The members `url` and `tokens`.
void server_write_address(Text *out, Server *server);

// Frees the port now, and the rest once the last answers are out. The table may then go.
void server_close(Server *server);
