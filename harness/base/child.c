#include "base/child.h"

#include "base/interrupt.h"
#include "base/paths.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

Child *child_start(const char *role, const char *argument, const char *library_folder, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL_NULL(error, ERROR_MACHINE, "cannot start a worker: %s", g_strerror(errno));
    g_auto(GStrv) environment = g_get_environ();
    if (library_folder) {
        const char *rest = g_getenv("LD_LIBRARY_PATH");
        g_autofree char *path = g_strjoin(":", library_folder, rest && *rest ? rest : NULL, NULL);
        environment = g_environ_setenv(environment, "LD_LIBRARY_PATH", path, TRUE);
    }
    const char *argv[] = {paths_program(), "worker", role, argument, NULL};
    g_autoptr(GError) cause = NULL;
    GPid pid = 0;
    bool started = g_spawn_async_with_fds(NULL, (char **)argv, environment,
                                          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL,
                                          NULL, &pid, ends[1], -1, -1, &cause);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return FAIL_NULL(error, ERROR_MACHINE, "cannot start a worker: %s", cause->message);
    }
    return g_memdup2(&(Child){pid, ends[0]}, sizeof(Child));
}

void child_abandon(Child *child) {
    kill(child->pid, SIGKILL);
    close(child->socket);
    g_free(child);
}

void child_free(Child *child) {
    GPid pid = child->pid;
    child_abandon(child);
    waitpid(pid, NULL, 0);
}

static gpointer end_with_parent(G_GNUC_UNUSED gpointer unused) {
    while (poll(&(struct pollfd){PARENT_SOCKET, POLLRDHUP, 0}, 1, -1) <= 0)
        continue;
    _exit(0);
}

void child_begin(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    g_thread_unref(g_thread_new("orphan", end_with_parent, NULL));
}

static bool send_all(int socket, const char *data, gsize size) {
    while (size > 0) {
        ssize_t sent = send(socket, data, size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        data += MAX(sent, 0);
        size -= (gsize)MAX(sent, 0);
    }
    return true;
}

bool frame_send(int socket, gconstpointer data, gsize size) {
    return send_all(socket, (const char *)&size, sizeof size) && send_all(socket, data, size);
}

bool frame_send_bytes(int socket, GBytes *bytes) {
    gsize size = 0;
    gconstpointer data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    return frame_send(socket, data, size);
}

/* Any thread may be the one that a signal wakes, so each looks for it now and then. */
static bool await(int socket, double seconds, GError **error) {
    gint64 deadline = seconds < 0 ? G_MAXINT64 : g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    while (interrupt_check(error)) {
        if (poll(&(struct pollfd){socket, POLLIN, 0}, 1, 50) > 0)
            return true;
        if (g_get_monotonic_time() > deadline)
            return FAIL(error, ERROR_FAILED, "it did not finish within the time limit of %g s", seconds);
    }
    return false;
}

static bool receive_all(int socket, char *data, gsize size, double seconds, GError **error) {
    while (size > 0) {
        if (!await(socket, seconds, error))
            return false;
        ssize_t received = recv(socket, data, size, 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            return FAIL(error, ERROR_FAILED, "the worker process died");
        data += MAX(received, 0);
        size -= (gsize)MAX(received, 0);
    }
    return true;
}

GBytes *frame_receive(int socket, double seconds, GError **error) {
    gsize size = 0;
    if (!receive_all(socket, (char *)&size, sizeof size, seconds, error))
        return NULL;
    g_autofree char *data = g_malloc(size);
    return receive_all(socket, data, size, seconds, error) ? g_bytes_new_take(g_steal_pointer(&data), size)
                                                           : NULL;
}
