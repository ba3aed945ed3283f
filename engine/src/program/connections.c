#include "program/connections.h"

#include <arpa/inet.h>
#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include "match/api.h"

typedef struct {
  Call call; // first, so that a call leads to its connection
  Connections *all;
  struct evhttp_connection *http; // NULL if this place is free
  uint64_t used;                  // when it was opened or last called
  bool answering;                 // what is being added to its output is ours
  bool cut_short;                 // it was refused before its whole request was read
} Connection;

struct Connections {
  struct event_base *base;
  struct evhttp *http;
  struct evhttp_bound_socket *listener;
  Handlers handlers;
  Connection open[MAX_CONNECTIONS];
  uint64_t clock;
  int lingering; // closed sockets whose input is still being thrown away
};

enum { MAX_LINGERING = 16, LINGER_SECONDS = 2 };

static const char *status_phrase(int status) {
  return status == 503   ? "Service Unavailable"
         : status == 413 ? "Content Too Large"
                         : "Bad Request";
}

// A whole HTTP response, for a connection that is about to be closed.
static Text last_response(int status, const Fault *fault) {
  Text body = {0}, response = {0};
  api_failure(&body, fault);
  text_printf(&response,
              "HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nContent-Length: %zu\r\n"
              "Connection: close\r\n\r\n%s",
              status, status_phrase(status), body.length, text_string(&body));
  text_release(&body);
  return response;
}

// libevent 2.1 answers an oversized or malformed request itself, with a page of HTML, and has no
// hook for it. So whatever it adds to the output is replaced by a refusal in the API's own form.
static void on_output(struct evbuffer *output, const struct evbuffer_cb_info *info, void *context) {
  Connection *connection = context;
  char start[sizeof "HTTP/1.1 200"] = "";
  if (connection->answering || info->n_added == 0) return;
  evbuffer_unfreeze(output, 1);
  evbuffer_copyout(output, start, sizeof start - 1);
  int status = atoi(start + sizeof "HTTP/1.1");
  if (status >= 400) {
    Fault fault;
    if (status == 413)
      fail(&fault, "too_large", "A body holds at most %d bytes.", MAX_BODY_BYTES);
    else
      fail(&fault, "bad_request",
           "This is not a well-formed HTTP request of at most %d bytes of "
           "headers.",
           MAX_HEADER_BYTES);
    Text response = last_response(status == 413 ? 413 : 400, &fault);
    connection->answering = connection->cut_short = true;
    evbuffer_drain(output, evbuffer_get_length(output));
    evbuffer_add(output, response.bytes, response.length);
    connection->answering = false;
    text_release(&response);
  }
  evbuffer_freeze(output, 1);
}

// libevent's own limits do not cover everything that it buffers, such as an endless chunk size.
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *info, void *stream) {
  if (info->n_added == 0 || evbuffer_get_length(input) <= MAX_BODY_BYTES + 4 * MAX_HEADER_BYTES)
    return;
  bufferevent_disable(stream, EV_READ);
  bufferevent_trigger_event(stream, BEV_EVENT_READING | BEV_EVENT_ERROR, BEV_TRIG_DEFER_CALLBACKS);
}

// Closing a socket with input unread resets it, and a caller that is still sending would never see
// its refusal. libevent's own lingering holds the refusal back until the whole body has come.
static void linger(evutil_socket_t socket, short what, void *context) {
  Connections *all = context;
  static char block[1 << 16];
  if (what & EV_READ && recv(socket, block, sizeof block, 0) <= 0) what = EV_TIMEOUT;
  struct timeval patience = {LINGER_SECONDS, 0};
  if (what != EV_TIMEOUT &&
      event_base_once(all->base, socket, EV_READ, linger, all, &patience) == 0)
    return;
  close(socket);
  all->lingering--;
}

static void on_close(struct evhttp_connection *http, void *context) {
  Connection *connection = context;
  struct evhttp_request *held = connection->call.request;
  Handlers handlers = connection->all->handlers;
  if (held) handlers.on_gone(handlers.context, &connection->call);
  // A request that libevent has cut loose from its connection is ours to free.
  if (held && !evhttp_request_get_connection(held)) evhttp_request_free(held);
  struct bufferevent *stream = evhttp_connection_get_bufferevent(http);
  evbuffer_remove_cb(bufferevent_get_output(stream), on_output, connection);
  if (connection->cut_short && connection->all->lingering < MAX_LINGERING) {
    connection->all->lingering++;
    linger(dup(bufferevent_getfd(stream)), 0, connection->all);
  }
  *connection = (Connection){0};
}

static void evict(Connection *connection) {
  struct bufferevent *stream = evhttp_connection_get_bufferevent(connection->http);
  if (evbuffer_get_length(bufferevent_get_output(stream)) == 0) {
    Fault fault;
    fail(&fault, "busy",
         "More than %d connections are open, so this one is closed. Reuse or close "
         "the others.",
         MAX_CONNECTIONS);
    Text response = last_response(503, &fault);
    send(bufferevent_getfd(stream), response.bytes, response.length, 0);
    text_release(&response);
  }
  evhttp_connection_free(connection->http);
}

static Connection *free_place(Connections *all) {
  int counts[MAX_CALLERS] = {0};
  for (Connection *place = all->open; place < all->open + MAX_CONNECTIONS; place++) {
    if (!place->http) return place;
    counts[place->call.caller]++;
  }
  Connection *victim = all->open;
  for (Connection *place = all->open; place < all->open + MAX_CONNECTIONS; place++) {
    int more = counts[place->call.caller] - counts[victim->call.caller];
    if (more > 0 || (more == 0 && place->used < victim->used)) victim = place;
  }
  evict(victim);
  return victim;
}

typedef struct {
  Connections *all;
  struct bufferevent *stream;
} Arrival;

// libevent 2.1 names no connection before its first request. But it is the argument of the
// stream's callbacks, from when they are set, which is before anything is read.
static void adopt(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  Arrival arrival = *(Arrival *)context;
  free(context);
  void *http = NULL;
  bufferevent_getcb(arrival.stream, NULL, NULL, NULL, &http);
  if (http) {
    Connection *connection = free_place(arrival.all);
    *connection = (Connection){.all = arrival.all, .http = http, .used = ++arrival.all->clock};
    evhttp_connection_set_closecb(http, on_close, connection);
    evbuffer_add_cb(bufferevent_get_output(arrival.stream), on_output, connection);
    evbuffer_add_cb(bufferevent_get_input(arrival.stream), on_input, arrival.stream);
  }
  bufferevent_decref(arrival.stream);
}

static struct bufferevent *on_accept(struct event_base *base, void *all) {
  struct bufferevent *stream = bufferevent_socket_new(base, -1, 0);
  if (!stream) abort();
  bufferevent_set_max_single_write(stream, 1 << 20);
  bufferevent_incref(stream);
  Arrival *arrival = allocate(1, sizeof *arrival);
  *arrival = (Arrival){all, stream};
  event_base_once(base, -1, EV_TIMEOUT, adopt, arrival, NULL);
  return stream;
}

static void on_request(struct evhttp_request *request, void *context) {
  Connections *all = context;
  Connection *connection = all->open;
  while (connection->http != evhttp_request_get_connection(request)) connection++;
  connection->used = ++all->clock;
  connection->call.request = request;
  all->handlers.on_request(all->handlers.context, &connection->call);
}

void call_answer(Call *call, int status, const char *json, size_t length) {
  Connection *connection = (Connection *)call;
  struct evhttp_request *request = call->request;
  call->request = NULL;
  struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
  evhttp_add_header(headers, "Content-Type", "application/json");
  evhttp_add_header(headers, "Cache-Control", "no-store");
  if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
    evbuffer_add(evhttp_request_get_output_buffer(request), json, length);
  connection->answering = true;
  evhttp_send_reply(request, status, NULL, NULL);
  connection->answering = false;
}

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} Address;

// Returns its length, or 0 if the host is no address.
static socklen_t read_address(Address *address, const char *host, int port) {
  *address = (Address){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)}};
  if (inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1) return sizeof address->v6;
  address->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
  if (strcmp(host, "localhost") == 0) host = "127.0.0.1";
  return inet_pton(AF_INET, host, &address->v4.sin_addr) == 1 ? sizeof address->v4 : 0;
}

static void write_url(Text *url, evutil_socket_t socket) {
  Address address;
  socklen_t length = sizeof address;
  getsockname(socket, &address.any, &length);
  char host[INET6_ADDRSTRLEN];
  if (address.any.sa_family == AF_INET) {
    inet_ntop(AF_INET, &address.v4.sin_addr, host, sizeof host);
    text_printf(url, "http://%s:%d", host, ntohs(address.v4.sin_port));
  } else {
    inet_ntop(AF_INET6, &address.v6.sin6_addr, host, sizeof host);
    text_printf(url, "http://[%s]:%d", host, ntohs(address.v6.sin6_port));
  }
}

static bool bind_listener(Connections *all, const char *host, int port, Text *url, Fault *fault) {
  Address address;
  socklen_t length = read_address(&address, host, port);
  if (length == 0)
    return fail(fault, "bad_job", "The host \"%.100s\" is not an address such as 127.0.0.1.", host);
  unsigned options = LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE;
  struct evconnlistener *listener =
      evconnlistener_new_bind(all->base, NULL, NULL, options, SOMAXCONN, &address.any, (int)length);
  if (!listener)
    return fail(fault, "cannot_listen", "Cannot listen on %s, port %d: %s. Choose another.", host,
                port, strerror(errno));
  // Accepted sockets inherit this. Without it, the end of a long reply can wait for an ACK.
  int on = 1;
  setsockopt(evconnlistener_get_fd(listener), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  write_url(url, evconnlistener_get_fd(listener));
  all->listener = evhttp_bind_listener(all->http, listener);
  return true;
}

Connections *connections_listen(struct event_base *base, const char *host, int port,
                                Handlers handlers, Text *url, Fault *fault) {
  Connections *all = allocate(1, sizeof *all);
  all->handlers = handlers;
  all->base = base;
  all->http = evhttp_new(base);
  if (!all->http) abort();
  evhttp_set_allowed_methods(all->http, UINT16_MAX);
  evhttp_set_max_body_size(all->http, MAX_BODY_BYTES);
  evhttp_set_max_headers_size(all->http, MAX_HEADER_BYTES);
  evhttp_set_bevcb(all->http, on_accept, all);
  evhttp_set_gencb(all->http, on_request, all);
  if (bind_listener(all, host, port, url, fault)) return all;
  evhttp_free(all->http);
  free(all);
  return NULL;
}

static const struct timeval MOMENT = {0, 100000};

static void free_when_quiet(evutil_socket_t unused, short what, void *context) {
  (void)unused, (void)what;
  Connections *all = context;
  if (all->http) evhttp_free(all->http);
  all->http = NULL;
  if (all->lingering > 0) {
    event_base_once(all->base, -1, EV_TIMEOUT, free_when_quiet, all, &MOMENT);
    return;
  }
  all->handlers.on_freed(all->handlers.context);
  free(all);
}

void connections_close(Connections *all) {
  evhttp_del_accept_socket(all->http, all->listener);
  event_base_once(all->base, -1, EV_TIMEOUT, free_when_quiet, all, &MOMENT);
}
