/* botscope.h: writes Botscope's trace lines from C99 or C++. Include it; there is nothing to link.
 * Licence: MIT OR Apache-2.0.
 *
 *     botscope *trace = botscope_open("trace.jsonl");
 *     botscope_text(botscope_header(trace, 60), "game", "my-game");
 *     botscope_write(trace);
 *     for (each tick) {
 *         botscope_node bot = botscope_bot(botscope_frame(trace, tick), id, position);
 *         botscope_vec(bot, "want", wanted_velocity);
 *         botscope_text(bot, "behaviour", "Patrol/Walk");
 *         botscope_write(trace);
 *     }
 *     if (botscope_close(trace) != 0) perror("trace.jsonl");
 *
 * A line is a tree of objects and lists, which may be filled in any order, so every field of trace
 * lines can be written. A setter adds to an object under `key`, replacing what was there, or to the
 * end of a list, where `key` is ignored. A node is valid until the next line begins.
 *
 * Text is UTF-8 and is copied. A number that is NaN or infinite is left out. A NULL writer takes
 * every call and does nothing, so a game can play on without its trace. Memory is reused from line
 * to line. One writer serves one thread at a time.
 *
 * Names that end in an underscore are private.
 */
#ifndef BOTSCOPE_H
#define BOTSCOPE_H

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct botscope botscope;

typedef struct {
    botscope *writer_;
    size_t index_;
} botscope_node;

/* Takes one whole line with its newline, and returns 0 or an errno value. */
typedef int botscope_sink(void *user, const char *line, size_t length);

/* Creates a file, or uses standard output for "-". NULL with errno set if the file exists. */
static inline botscope *botscope_open(const char *path);
/* For a game that keeps I/O off its thread: the sink can queue each line for another. */
static inline botscope *botscope_open_sink(botscope_sink *sink, void *user);

/* Begins the first line. */
static inline botscope_node botscope_header(botscope *writer, double tick_hz);
/* Begins a frame's line. */
static inline botscope_node botscope_frame(botscope *writer, long long number);
/* Writes and flushes the line. Returns 0, or the errno value of the first failure, after which
 * nothing more is written. */
static inline int botscope_write(botscope *writer);
/* Frees the writer. Returns as botscope_write does, and sets errno to the same. */
static inline int botscope_close(botscope *writer);

/* Adds a bot to a frame, with the position of its feet. */
static inline botscope_node botscope_bot(botscope_node frame, long long id, const float pos[3]);
/* The object or list under this key, which is added if it is not there. */
static inline botscope_node botscope_object(botscope_node parent, const char *key);
static inline botscope_node botscope_list(botscope_node parent, const char *key);
/* A new object at the end of the list under this key: one of "events" or "decisions", say. */
static inline botscope_node botscope_append(botscope_node parent, const char *key);

/* `null` means "known to be none", and clears a held field. NULL text and vectors write it too. */
static inline void botscope_null(botscope_node parent, const char *key);
static inline void botscope_bool(botscope_node parent, const char *key, int value);
static inline void botscope_int(botscope_node parent, const char *key, long long value);
static inline void botscope_number(botscope_node parent, const char *key, double value);
static inline void botscope_text(botscope_node parent, const char *key, const char *text);
static inline void botscope_vec(botscope_node parent, const char *key, const float xyz[3]);
/* `count` vectors, or triples of vertex indices, one after another. */
static inline void botscope_points(botscope_node parent, const char *key, const float *xyz, size_t count);
static inline void botscope_triangles(botscope_node parent, const char *key, const int *abc, size_t count);

/* ---- The rest is the implementation. ---- */

typedef struct {
    char *data;
    size_t length, room;
} botscope_buffer_;

/* `key` and `value` are offsets of strings in the writer's `strings`, with the value already JSON.
 * The links are indices of entries. The root is entry 0, so 0 also serves as "none". */
typedef struct {
    char bracket; /* '{', '[', or 0 for a value */
    size_t key, value, first, last, next;
} botscope_entry_;

struct botscope {
    botscope_sink *sink;
    void *user;
    FILE *own_file;
    int error;
    botscope_buffer_ entries, strings, line;
};

static inline void botscope_put_(botscope *writer, botscope_buffer_ *buffer, const void *data, size_t length) {
    if (writer->error) return;
    if (length > buffer->room - buffer->length) {
        size_t room = 2 * (buffer->length + length);
        char *grown = (char *)realloc(buffer->data, room);
        if (!grown) {
            writer->error = ENOMEM;
            return;
        }
        buffer->data = grown;
        buffer->room = room;
    }
    memcpy(buffer->data + buffer->length, data, length);
    buffer->length += length;
}

static inline void botscope_put_quoted_(botscope *writer, botscope_buffer_ *buffer, const char *text) {
    botscope_put_(writer, buffer, "\"", 1);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte == '"' || byte == '\\') {
            char escape[8];
            botscope_put_(writer, buffer, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", byte));
        } else {
            botscope_put_(writer, buffer, text, 1);
        }
    }
    botscope_put_(writer, buffer, "\"", 1);
}

/* Writes digits that read back as the same float or double, with a point whatever the locale. */
static inline void botscope_put_number_(botscope *writer, double value) {
    char digits[40];
    int is_float = fabs(value) < 1e38 && (double)(float)value == value;
    size_t whole;
    snprintf(digits, sizeof digits, "%.*g", is_float ? 7 : 15, value);
    if (is_float ? strtof(digits, NULL) != (float)value : strtod(digits, NULL) != value) {
        snprintf(digits, sizeof digits, "%.*g", is_float ? 9 : 17, value);
    }
    whole = strspn(digits, "0123456789+-e");
    botscope_put_(writer, &writer->strings, digits, whole);
    if (digits[whole]) {
        const char *fraction = digits + whole + strcspn(digits + whole, "0123456789");
        botscope_put_(writer, &writer->strings, ".", 1);
        botscope_put_(writer, &writer->strings, fraction, strlen(fraction));
    }
}

/* Looks at the bits, since games are often built with -ffast-math, where isfinite is always true. */
static inline int botscope_is_finite_(double value) {
    unsigned long long bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 52 & 0x7ff) != 0x7ff;
}

static inline int botscope_are_finite_(const float *values, size_t count) {
    while (count > 0 && botscope_is_finite_(values[count - 1])) count--;
    return count == 0;
}

static inline int botscope_is_live_(botscope_node node) {
    return node.writer_ && !node.writer_->error && node.index_ < node.writer_->entries.length / sizeof(botscope_entry_);
}

static inline botscope_entry_ *botscope_entry_at_(botscope *writer, size_t index) {
    return (botscope_entry_ *)(void *)writer->entries.data + index;
}

/* Finds or adds a child. The caller of one with no bracket then appends its value to `strings`. */
static inline botscope_node botscope_child_(botscope_node parent, const char *key, char bracket) {
    botscope *writer = parent.writer_;
    botscope_node child = {writer, 0}, none = {NULL, 0};
    botscope_entry_ fresh = {0, 0, 0, 0, 0, 0}, *entry;
    int is_keyed;
    if (!botscope_is_live_(parent)) return none;
    is_keyed = botscope_entry_at_(writer, parent.index_)->bracket == '{';
    if (is_keyed && !key) return none;

    if (is_keyed) child.index_ = botscope_entry_at_(writer, parent.index_)->first;
    while (child.index_ && strcmp(writer->strings.data + botscope_entry_at_(writer, child.index_)->key, key) != 0) {
        child.index_ = botscope_entry_at_(writer, child.index_)->next;
    }
    if (!child.index_) {
        child.index_ = writer->entries.length / sizeof fresh;
        fresh.key = writer->strings.length;
        if (is_keyed) botscope_put_(writer, &writer->strings, key, strlen(key) + 1);
        botscope_put_(writer, &writer->entries, &fresh, sizeof fresh);
        if (writer->error) return none;
        entry = botscope_entry_at_(writer, parent.index_);
        *(entry->last ? &botscope_entry_at_(writer, entry->last)->next : &entry->first) = child.index_;
        entry->last = child.index_;
    }
    entry = botscope_entry_at_(writer, child.index_);
    if (entry->bracket != bracket) entry->first = entry->last = 0;
    entry->bracket = bracket;
    entry->value = writer->strings.length;
    return child;
}

static inline void botscope_literal_(botscope_node parent, const char *key, const char *json) {
    botscope *writer = botscope_child_(parent, key, 0).writer_;
    if (writer) botscope_put_(writer, &writer->strings, json, strlen(json) + 1);
}

static inline botscope_node botscope_begin_(botscope *writer) {
    botscope_node root = {writer, 0};
    botscope_entry_ entry = {'{', 0, 0, 0, 0, 0};
    if (writer) {
        writer->entries.length = writer->strings.length = 0;
        botscope_put_(writer, &writer->entries, &entry, sizeof entry);
    }
    return root;
}

static inline void botscope_print_(botscope *writer, const botscope_entry_ *entry) {
    botscope_buffer_ *line = &writer->line;
    size_t index;
    if (!entry->bracket) {
        botscope_put_(writer, line, writer->strings.data + entry->value, strlen(writer->strings.data + entry->value));
        return;
    }
    botscope_put_(writer, line, &entry->bracket, 1);
    for (index = entry->first; index; index = botscope_entry_at_(writer, index)->next) {
        if (index != entry->first) botscope_put_(writer, line, ",", 1);
        if (entry->bracket == '{') {
            botscope_put_quoted_(writer, line, writer->strings.data + botscope_entry_at_(writer, index)->key);
            botscope_put_(writer, line, ":", 1);
        }
        botscope_print_(writer, botscope_entry_at_(writer, index));
    }
    botscope_put_(writer, line, entry->bracket == '{' ? "}" : "]", 1);
}

static inline int botscope_to_file_(void *file, const char *line, size_t length) {
    if (fwrite(line, 1, length, (FILE *)file) == length && fflush((FILE *)file) == 0) return 0;
    return errno ? errno : EIO;
}

static inline botscope *botscope_open_sink(botscope_sink *sink, void *user) {
    botscope *writer = (botscope *)calloc(1, sizeof *writer);
    if (writer) {
        writer->sink = sink;
        writer->user = user;
    }
    return writer;
}

static inline botscope *botscope_open(const char *path) {
    botscope *writer = botscope_open_sink(botscope_to_file_, stdout);
    if (writer && strcmp(path, "-") != 0) {
        writer->user = writer->own_file = fopen(path, "wbx");
        if (!writer->own_file) {
            int cause = errno;
            free(writer);
            errno = cause;
            return NULL;
        }
    }
    return writer;
}

static inline botscope_node botscope_header(botscope *writer, double tick_hz) {
    botscope_node header = botscope_begin_(writer);
    botscope_int(header, "botscope", 1);
    botscope_number(header, "tick_hz", tick_hz);
    return header;
}

static inline botscope_node botscope_frame(botscope *writer, long long number) {
    botscope_node frame = botscope_begin_(writer);
    botscope_int(frame, "frame", number);
    return frame;
}

static inline int botscope_write(botscope *writer) {
    if (!writer) return 0;
    if (writer->error || writer->entries.length == 0) return writer->error;
    writer->line.length = 0;
    botscope_print_(writer, botscope_entry_at_(writer, 0));
    botscope_put_(writer, &writer->line, "\n", 1);
    writer->entries.length = 0;
    if (!writer->error) writer->error = writer->sink(writer->user, writer->line.data, writer->line.length);
    return writer->error;
}

static inline int botscope_close(botscope *writer) {
    int error = botscope_write(writer);
    if (!writer) return 0;
    if (writer->own_file && fclose(writer->own_file) != 0 && !error) error = errno;
    free(writer->entries.data);
    free(writer->strings.data);
    free(writer->line.data);
    free(writer);
    return errno = error;
}

static inline botscope_node botscope_object(botscope_node parent, const char *key) {
    return botscope_child_(parent, key, '{');
}

static inline botscope_node botscope_list(botscope_node parent, const char *key) {
    return botscope_child_(parent, key, '[');
}

static inline botscope_node botscope_append(botscope_node parent, const char *key) {
    return botscope_object(botscope_list(parent, key), NULL);
}

static inline botscope_node botscope_bot(botscope_node frame, long long id, const float pos[3]) {
    botscope_node bot = botscope_append(frame, "bots");
    botscope_int(bot, "id", id);
    if (pos && botscope_are_finite_(pos, 3)) {
        botscope_vec(bot, "pos", pos);
    } else {
        botscope_bool(bot, "stale", 1);
    }
    return bot;
}

static inline void botscope_null(botscope_node parent, const char *key) {
    botscope_literal_(parent, key, "null");
}

static inline void botscope_bool(botscope_node parent, const char *key, int value) {
    botscope_literal_(parent, key, value ? "true" : "false");
}

static inline void botscope_int(botscope_node parent, const char *key, long long value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", value);
    botscope_literal_(parent, key, digits);
}

static inline void botscope_number(botscope_node parent, const char *key, double value) {
    botscope *writer = botscope_is_finite_(value) ? botscope_child_(parent, key, 0).writer_ : NULL;
    if (!writer) return;
    botscope_put_number_(writer, value);
    botscope_put_(writer, &writer->strings, "", 1);
}

static inline void botscope_text(botscope_node parent, const char *key, const char *text) {
    botscope *writer = text ? botscope_child_(parent, key, 0).writer_ : NULL;
    if (!text) botscope_null(parent, key);
    if (!writer) return;
    botscope_put_quoted_(writer, &writer->strings, text);
    botscope_put_(writer, &writer->strings, "", 1);
}

static inline void botscope_vec(botscope_node parent, const char *key, const float xyz[3]) {
    botscope *writer = xyz && botscope_are_finite_(xyz, 3) ? botscope_child_(parent, key, 0).writer_ : NULL;
    int axis;
    if (!xyz) botscope_null(parent, key);
    if (!writer) return;
    for (axis = 0; axis < 3; axis++) {
        botscope_put_(writer, &writer->strings, axis == 0 ? "[" : ",", 1);
        botscope_put_number_(writer, xyz[axis]);
    }
    botscope_put_(writer, &writer->strings, "]", 2);
}

static inline botscope_node botscope_empty_list_(botscope_node parent, const char *key) {
    botscope_node list = botscope_list(parent, key);
    if (list.writer_) botscope_entry_at_(list.writer_, list.index_)->first = 0;
    if (list.writer_) botscope_entry_at_(list.writer_, list.index_)->last = 0;
    return list;
}

static inline void botscope_points(botscope_node parent, const char *key, const float *xyz, size_t count) {
    botscope_node list;
    size_t point;
    /* Leaving out one point would shift the indices that refer to the others. */
    if (!botscope_are_finite_(xyz, 3 * count)) return;
    list = botscope_empty_list_(parent, key);
    for (point = 0; point < count; point++) botscope_vec(list, NULL, xyz + 3 * point);
}

static inline void botscope_triangles(botscope_node parent, const char *key, const int *abc, size_t count) {
    botscope_node list = botscope_empty_list_(parent, key);
    for (; count > 0; count--, abc += 3) {
        char triple[48];
        snprintf(triple, sizeof triple, "[%d,%d,%d]", abc[0], abc[1], abc[2]);
        botscope_literal_(list, NULL, triple);
    }
}

#endif
