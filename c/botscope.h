/* botscope.h: writes Botscope's trace lines from C99 or C++. Include it; there is nothing to link.
 * Licence: MIT OR Apache-2.0.
 *
 *     botscope *trace = botscope_open("trace.jsonl");
 *     if (!trace) perror("trace.jsonl");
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
 *     botscope_number(bot, "goal_radius", 6);
 *     botscope_text(botscope_object(bot, "contact"), "kind", "dynamic");
 *     botscope_text(botscope_object(bot, "contact"), "object", "crate-7");
 *
 * Doors, lifts and crates are props: named in the header, and placed by frames.
 *
 *     botscope_new_prop(header, 1, "Door_North", "door", size);
 *     botscope_text(botscope_prop(frame, 1, position), "state", "shut");
 *
 * Text is UTF-8 and is copied. So is a path on Windows, or else in the system's code page. A number
 * that is NaN or infinite is left out, except in a bot's position. A NULL writer takes every call
 * and does nothing, so a game can play on without its trace.
 * Memory is reused from line to line. One writer serves one thread at a time.
 *
 * Lines are formatted and written by the caller, which suits a headless run: it waits, and drops
 * nothing. A real-time game defines BOTSCOPE_THREADS before the include, which brings in pthreads (C11
 * threads with MSVC), and calls botscope_start_thread. Its own thread then only copies values.
 *
 * Names that end in an underscore are private.
 */
#ifndef BOTSCOPE_H
#define BOTSCOPE_H

#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#endif

enum { BOTSCOPE_DROPPED = -1 };

typedef struct botscope botscope;

typedef struct {
    botscope *writer_;
    size_t offset_;
} botscope_node;

/* Takes one whole line with its newline, and returns 0 or an errno value. */
typedef int botscope_sink(void *user, const char *line, size_t length);

/* Creates a file, or uses standard output for "-". NULL with errno set if the file exists. */
static inline botscope *botscope_open(const char *path);
/* Creates the file that `botscope run` names in BOTSCOPE_OUT. When that is unset or empty it returns
 * NULL with errno 0, and a NULL writer does nothing. */
static inline botscope *botscope_open_env(void);
/* For lines that go anywhere else, such as a socket or an engine's own files. */
static inline botscope *botscope_open_sink(botscope_sink *sink, void *user);
#ifdef BOTSCOPE_THREADS
/* From now on a thread formats the lines and calls the sink. While it is busy, up to `queue_bytes`
 * wait for it, and further frames are dropped. Returns 0 or an errno value. */
static inline int botscope_start_thread(botscope *writer, size_t queue_bytes);
#endif

/* Begins the first line. */
static inline botscope_node botscope_header(botscope *writer, double tick_hz);
/* Begins a frame's line. */
static inline botscope_node botscope_frame(botscope *writer, long long number);
/* Writes and flushes the line, or queues it. Returns 0, or the errno value of the first failure, after
 * which nothing more is written. BOTSCOPE_DROPPED is no failure: the queue was full, and the next frame
 * will mark the gap. Nothing holds across one, so give that frame every held field, and "joined". */
static inline int botscope_write(botscope *writer);
/* Writes any line that is begun, waits for the thread, and frees the writer. Returns 0 or the errno
 * value of the first failure, and sets errno to the same. */
static inline int botscope_close(botscope *writer);

/* Adds a bot to a frame, with the position of its feet. If that is NULL, the bot is written as
 * "stale", which means not sampled. An axis that is NaN or infinite is written as null, and diagnosed. */
static inline botscope_node botscope_bot(botscope_node frame, long long id, const float pos[3]);
/* The same in a flat world. */
static inline botscope_node botscope_flat_bot(botscope_node frame, long long id, float x, float y);
/* Introduces a prop in the header, or in a frame: a box of this whole size around its position. For
 * another shape give NULL, and fill in the "shape" of the node that comes back. */
static inline botscope_node botscope_new_prop(botscope_node line, long long id, const char *name, const char *kind, const float size[3]);
/* Places a prop in a frame, or leaves it where it is if `pos` is NULL. Add "yaw" or "state" to it. */
static inline botscope_node botscope_prop(botscope_node frame, long long id, const float pos[3]);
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
/* A vector of a flat world. */
static inline void botscope_xy(botscope_node parent, const char *key, float x, float y);
/* `count` vectors, or triples of vertex indices, one after another. */
static inline void botscope_points(botscope_node parent, const char *key, const float *xyz, size_t count);
static inline void botscope_triangles(botscope_node parent, const char *key, const int *abc, size_t count);

/* ---- The rest is the implementation. ---- */

/* Once memory has run out, a buffer takes nothing more. */
typedef struct {
    char *data;
    size_t length, room;
    int has_failed;
} botscope_buffer_;

typedef enum {
    BOTSCOPE_OBJECT_,
    BOTSCOPE_LIST_,
    BOTSCOPE_JSON_,     /* a string that is written as it is */
    BOTSCOPE_TEXT_,     /* a string */
    BOTSCOPE_INT_,      /* a long long */
    BOTSCOPE_NUMBER_,   /* a double */
    BOTSCOPE_VEC_,      /* three floats */
    BOTSCOPE_TRIANGLE_  /* three ints */
} botscope_kind_;

/* A line is one run of bytes: entries, each followed by its key, and values. Entries give these by their
 * offsets. The root is at 0, so 0 also serves as "none". */
typedef struct {
    botscope_kind_ kind;
    size_t value, first, last, next;
} botscope_entry_;

/* Turns lines into text for the sink. It belongs to the thread, if there is one. */
typedef struct {
    botscope_sink *sink;
    void *user;
    botscope_buffer_ text;
} botscope_printer_;

struct botscope {
    botscope_buffer_ line;
    int error, is_frame, has_dropped;
    long long frame, first_dropped;
    botscope_printer_ printer;
    FILE *own_file;
    /* Pointers, since only the file that starts the thread need define BOTSCOPE_THREADS. */
    struct botscope_queue_ *queue;
    int (*enqueue)(botscope *writer, int may_drop);
    int (*join)(botscope *writer);
};

static inline void botscope_put_(botscope_buffer_ *buffer, const void *data, size_t length) {
    if (buffer->has_failed || length == 0) return;
    if (length > buffer->room - buffer->length) {
        size_t room = 2 * (buffer->length + length);
        char *grown = (char *)realloc(buffer->data, room);
        if (!grown) {
            buffer->has_failed = 1;
            return;
        }
        buffer->data = grown;
        buffer->room = room;
    }
    memcpy(buffer->data + buffer->length, data, length);
    buffer->length += length;
}

/* Pads, so that an entry can come next. */
static inline void botscope_align_(botscope_buffer_ *buffer) {
    const size_t zero = 0;
    botscope_put_(buffer, &zero, (0 - buffer->length) % sizeof zero);
}

static inline botscope_entry_ *botscope_entry_at_(char *line, size_t offset) {
    return (botscope_entry_ *)(void *)(line + offset);
}

static inline const char *botscope_key_at_(const char *line, size_t offset) {
    return line + offset + sizeof(botscope_entry_);
}

/* -- Printing -- */

static inline void botscope_print_string_(botscope_buffer_ *text, const char *string) {
    botscope_put_(text, string, strlen(string));
}

static inline void botscope_print_quoted_(botscope_buffer_ *text, const char *string) {
    botscope_print_string_(text, "\"");
    for (; *string; string++) {
        unsigned char byte = (unsigned char)*string;
        if (byte < ' ' || byte == '"' || byte == '\\') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", byte);
            botscope_print_string_(text, escape);
        } else {
            botscope_put_(text, string, 1);
        }
    }
    botscope_print_string_(text, "\"");
}

/* Writes digits that read back as the same float or double, with a point whatever the locale. */
static inline void botscope_print_number_(botscope_buffer_ *text, double value) {
    char digits[40];
    /* A large double that happens to be a float, such as a time since 1970, needs all its digits. */
    int is_float = fabs(value) < 1e7 && (double)(float)value == value;
    size_t whole;
    snprintf(digits, sizeof digits, "%.*g", is_float ? 7 : 15, value);
    if (is_float ? strtof(digits, NULL) != (float)value : strtod(digits, NULL) != value) {
        snprintf(digits, sizeof digits, "%.*g", is_float ? 9 : 17, value);
    }
    whole = strspn(digits, "0123456789+-e");
    botscope_put_(text, digits, whole);
    if (digits[whole]) {
        botscope_print_string_(text, ".");
        botscope_print_string_(text, digits + whole + strcspn(digits + whole, "0123456789"));
    }
}

static inline void botscope_print_entry_(botscope_buffer_ *text, char *line, size_t offset) {
    const botscope_entry_ *entry = botscope_entry_at_(line, offset);
    const char *value = line + entry->value;
    char digits[48];
    long long integer;
    double number;
    float xyz[3];
    int abc[3], axis;
    switch (entry->kind) {
    case BOTSCOPE_OBJECT_:
    case BOTSCOPE_LIST_:
        botscope_print_string_(text, entry->kind == BOTSCOPE_OBJECT_ ? "{" : "[");
        for (offset = entry->first; offset; offset = botscope_entry_at_(line, offset)->next) {
            if (offset != entry->first) botscope_print_string_(text, ",");
            if (entry->kind == BOTSCOPE_OBJECT_) {
                botscope_print_quoted_(text, botscope_key_at_(line, offset));
                botscope_print_string_(text, ":");
            }
            botscope_print_entry_(text, line, offset);
        }
        botscope_print_string_(text, entry->kind == BOTSCOPE_OBJECT_ ? "}" : "]");
        break;
    case BOTSCOPE_JSON_:
        botscope_print_string_(text, value);
        break;
    case BOTSCOPE_TEXT_:
        botscope_print_quoted_(text, value);
        break;
    case BOTSCOPE_INT_:
        memcpy(&integer, value, sizeof integer);
        snprintf(digits, sizeof digits, "%lld", integer);
        botscope_print_string_(text, digits);
        break;
    case BOTSCOPE_NUMBER_:
        memcpy(&number, value, sizeof number);
        botscope_print_number_(text, number);
        break;
    case BOTSCOPE_VEC_:
        memcpy(xyz, value, sizeof xyz);
        for (axis = 0; axis < 3; axis++) {
            botscope_print_string_(text, axis == 0 ? "[" : ",");
            botscope_print_number_(text, xyz[axis]);
        }
        botscope_print_string_(text, "]");
        break;
    case BOTSCOPE_TRIANGLE_:
        memcpy(abc, value, sizeof abc);
        snprintf(digits, sizeof digits, "[%d,%d,%d]", abc[0], abc[1], abc[2]);
        botscope_print_string_(text, digits);
        break;
    }
}

static inline int botscope_print_(botscope_printer_ *printer, char *line) {
    botscope_buffer_ *text = &printer->text;
    text->length = 0;
    botscope_print_entry_(text, line, 0);
    botscope_print_string_(text, "\n");
    return text->has_failed ? ENOMEM : printer->sink(printer->user, text->data, text->length);
}

static inline int botscope_to_file_(void *file, const char *line, size_t length) {
    if (fwrite(line, 1, length, (FILE *)file) == length && fflush((FILE *)file) == 0) return 0;
    return errno ? errno : EIO;
}

/* -- Filling a line -- */

/* These look at the bits, since games are often built with -ffast-math, where isfinite is always true.
 * Clang then sees through a plain copy as well, so the bits pass through a volatile. */
static inline int botscope_is_finite_(double value) {
    unsigned long long copy;
    volatile unsigned long long bits;
    memcpy(&copy, &value, sizeof copy);
    bits = copy;
    return (bits >> 52 & 0x7ff) != 0x7ff;
}

static inline int botscope_are_finite_(const float *values, size_t count) {
    uint32_t copy;
    volatile uint32_t bits;
    for (; count > 0; count--, values++) {
        memcpy(&copy, values, sizeof copy);
        bits = copy;
        if ((bits >> 23 & 0xff) == 0xff) return 0;
    }
    return 1;
}

/* Finds or adds a child. */
static inline botscope_node botscope_child_(botscope_node parent, const char *key, botscope_kind_ kind) {
    botscope_node child = {parent.writer_, 0}, none = {NULL, 0};
    botscope_buffer_ *line = parent.writer_ ? &parent.writer_->line : NULL;
    botscope_entry_ fresh = {kind, 0, 0, 0, 0}, *entry;
    int is_keyed;
    if (!line || line->has_failed || parent.offset_ >= line->length) return none;
    is_keyed = botscope_entry_at_(line->data, parent.offset_)->kind == BOTSCOPE_OBJECT_;
    if (is_keyed && !key) return none;

    if (is_keyed) child.offset_ = botscope_entry_at_(line->data, parent.offset_)->first;
    while (child.offset_ && strcmp(botscope_key_at_(line->data, child.offset_), key) != 0) {
        child.offset_ = botscope_entry_at_(line->data, child.offset_)->next;
    }
    if (!child.offset_) {
        botscope_align_(line);
        child.offset_ = line->length;
        botscope_put_(line, &fresh, sizeof fresh);
        if (is_keyed) botscope_put_(line, key, strlen(key) + 1);
        if (line->has_failed) return none;
        entry = botscope_entry_at_(line->data, parent.offset_);
        *(entry->last ? &botscope_entry_at_(line->data, entry->last)->next : &entry->first) = child.offset_;
        entry->last = child.offset_;
    }
    entry = botscope_entry_at_(line->data, child.offset_);
    if (entry->kind != kind) entry->first = entry->last = 0;
    entry->kind = kind;
    return child;
}

static inline void botscope_set_(botscope_node parent, const char *key, botscope_kind_ kind, const void *value, size_t size) {
    botscope_node child = botscope_child_(parent, key, kind);
    if (!child.writer_) return;
    botscope_entry_at_(child.writer_->line.data, child.offset_)->value = child.writer_->line.length;
    botscope_put_(&child.writer_->line, value, size);
}

static inline botscope_node botscope_empty_list_(botscope_node parent, const char *key) {
    botscope_node list = botscope_list(parent, key);
    if (list.writer_) {
        botscope_entry_ *entry = botscope_entry_at_(list.writer_->line.data, list.offset_);
        entry->first = entry->last = 0;
    }
    return list;
}

static inline botscope_node botscope_begin_(botscope *writer, int is_frame, long long frame) {
    botscope_node root = {writer, 0};
    botscope_entry_ entry = {BOTSCOPE_OBJECT_, 0, 0, 0, 0};
    if (writer) {
        writer->is_frame = is_frame;
        writer->frame = frame;
        writer->line.length = 0;
        botscope_put_(&writer->line, &entry, sizeof entry);
    }
    return root;
}

static inline botscope_node botscope_header(botscope *writer, double tick_hz) {
    botscope_node header = botscope_begin_(writer, 0, 0);
    botscope_int(header, "botscope", 1);
    botscope_number(header, "tick_hz", tick_hz);
    return header;
}

static inline botscope_node botscope_frame(botscope *writer, long long number) {
    botscope_node frame = botscope_begin_(writer, 1, number);
    botscope_int(frame, "frame", number);
    if (writer && writer->has_dropped) {
        botscope_node gap = botscope_object(frame, "gap");
        botscope_int(gap, "from", writer->first_dropped);
        botscope_int(gap, "to", number);
        botscope_text(gap, "reason", "dropped");
    }
    return frame;
}

static inline botscope_node botscope_object(botscope_node parent, const char *key) {
    return botscope_child_(parent, key, BOTSCOPE_OBJECT_);
}

static inline botscope_node botscope_list(botscope_node parent, const char *key) {
    return botscope_child_(parent, key, BOTSCOPE_LIST_);
}

static inline botscope_node botscope_append(botscope_node parent, const char *key) {
    return botscope_object(botscope_list(parent, key), NULL);
}

/* A list of numbers, with null for each that is NaN or infinite. */
static inline void botscope_axes_(botscope_node parent, const char *key, const float *axes, size_t count) {
    botscope_node list = botscope_empty_list_(parent, key);
    for (; count > 0; count--, axes++) {
        if (botscope_are_finite_(axes, 1)) {
            botscope_number(list, NULL, *axes);
        } else {
            botscope_null(list, NULL);
        }
    }
}

static inline botscope_node botscope_bot(botscope_node frame, long long id, const float pos[3]) {
    botscope_node bot = botscope_append(frame, "bots");
    botscope_int(bot, "id", id);
    if (!pos) {
        botscope_bool(bot, "stale", 1);
    } else if (botscope_are_finite_(pos, 3)) {
        botscope_vec(bot, "pos", pos);
    } else {
        botscope_axes_(bot, "pos", pos, 3);
    }
    return bot;
}

static inline botscope_node botscope_flat_bot(botscope_node frame, long long id, float x, float y) {
    const float pos[2] = {x, y};
    botscope_node bot = botscope_append(frame, "bots");
    botscope_int(bot, "id", id);
    botscope_axes_(bot, "pos", pos, 2);
    return bot;
}

static inline void botscope_xy(botscope_node parent, const char *key, float x, float y) {
    const float xy[2] = {x, y};
    if (botscope_are_finite_(xy, 2)) botscope_axes_(parent, key, xy, 2);
}

static inline botscope_node botscope_prop(botscope_node frame, long long id, const float pos[3]) {
    botscope_node prop = botscope_append(frame, "props");
    botscope_int(prop, "id", id);
    if (pos) botscope_vec(prop, "pos", pos);
    return prop;
}

static inline botscope_node botscope_new_prop(botscope_node line, long long id, const char *name, const char *kind, const float size[3]) {
    botscope_node prop = botscope_prop(line, id, NULL);
    if (name) botscope_text(prop, "name", name);
    if (kind) botscope_text(prop, "kind", kind);
    if (size) botscope_vec(botscope_object(prop, "shape"), "box", size);
    return prop;
}

static inline void botscope_null(botscope_node parent, const char *key) {
    botscope_set_(parent, key, BOTSCOPE_JSON_, "null", sizeof "null");
}

static inline void botscope_bool(botscope_node parent, const char *key, int value) {
    const char *json = value ? "true" : "false";
    botscope_set_(parent, key, BOTSCOPE_JSON_, json, strlen(json) + 1);
}

static inline void botscope_int(botscope_node parent, const char *key, long long value) {
    botscope_set_(parent, key, BOTSCOPE_INT_, &value, sizeof value);
}

static inline void botscope_number(botscope_node parent, const char *key, double value) {
    if (botscope_is_finite_(value)) botscope_set_(parent, key, BOTSCOPE_NUMBER_, &value, sizeof value);
}

static inline void botscope_text(botscope_node parent, const char *key, const char *text) {
    if (!text) {
        botscope_null(parent, key);
    } else {
        botscope_set_(parent, key, BOTSCOPE_TEXT_, text, strlen(text) + 1);
    }
}

static inline void botscope_vec(botscope_node parent, const char *key, const float xyz[3]) {
    if (!xyz) {
        botscope_null(parent, key);
    } else if (botscope_are_finite_(xyz, 3)) {
        botscope_set_(parent, key, BOTSCOPE_VEC_, xyz, 3 * sizeof *xyz);
    }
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
    for (; count > 0; count--, abc += 3) botscope_set_(list, NULL, BOTSCOPE_TRIANGLE_, abc, 3 * sizeof *abc);
}

/* -- The writer -- */

static inline botscope *botscope_open_sink(botscope_sink *sink, void *user) {
    botscope *writer = (botscope *)calloc(1, sizeof *writer);
    if (writer) {
        writer->printer.sink = sink;
        writer->printer.user = user;
    }
    return writer;
}

/* Takes over a file that was just opened, or else keeps errno. */
static inline botscope *botscope_open_file_(FILE *file) {
    botscope *writer = file ? botscope_open_sink(botscope_to_file_, file) : NULL;
    if (writer) writer->own_file = file;
    else if (file) fclose(file);
    return writer;
}

#ifdef _WIN32

/* Declared here, so that a game does not get the macros of windows.h. */
#ifdef __cplusplus
extern "C"
#endif
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char *, int, wchar_t *, int);

/* fopen knows only the system's code page, and that of MinGW's msvcrt has no "x". */
static inline FILE *botscope_create_wide_(const wchar_t *path) {
    int file, flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    errno = _wsopen_s(&file, path, flags, _SH_DENYNO, _S_IREAD | _S_IWRITE);
    return errno ? NULL : _fdopen(file, "wb");
}

static inline FILE *botscope_create_(const char *path) {
    enum { SYSTEMS_PAGE = 0, UTF_8 = 65001, IF_VALID = 8, LONGEST = 4096 };
    wchar_t wide[LONGEST];
    errno = ENAMETOOLONG;
    if (!MultiByteToWideChar(UTF_8, IF_VALID, path, -1, wide, LONGEST) &&
        !MultiByteToWideChar(SYSTEMS_PAGE, 0, path, -1, wide, LONGEST))
        return NULL;
    return botscope_create_wide_(wide);
}

static inline FILE *botscope_create_from_env_(void) { return botscope_create_wide_(_wgetenv(L"BOTSCOPE_OUT")); }

#else

static inline FILE *botscope_create_(const char *path) { return fopen(path, "wbx"); }

static inline FILE *botscope_create_from_env_(void) { return botscope_create_(getenv("BOTSCOPE_OUT")); }

#endif

static inline botscope *botscope_open(const char *path) {
    if (strcmp(path, "-") == 0) return botscope_open_sink(botscope_to_file_, stdout);
    return botscope_open_file_(botscope_create_(path));
}

static inline botscope *botscope_open_env(void) {
    const char *path = getenv("BOTSCOPE_OUT");
    errno = 0;
    if (!path || !*path) return NULL;
    return strcmp(path, "-") == 0 ? botscope_open(path) : botscope_open_file_(botscope_create_from_env_());
}

/* A line that is dropped stays begun, so that closing can write the last one and mark its gap. */
static inline int botscope_send_(botscope *writer, int may_drop) {
    int outcome;
    if (!writer->error && writer->line.has_failed) writer->error = ENOMEM;
    if (writer->error || writer->line.length == 0) return writer->error;
    outcome = writer->queue ? writer->enqueue(writer, may_drop) : botscope_print_(&writer->printer, writer->line.data);
    if (outcome == BOTSCOPE_DROPPED && writer->queue) {
        if (!writer->has_dropped) writer->first_dropped = writer->frame;
        writer->has_dropped = 1;
        return outcome;
    }
    writer->has_dropped = 0;
    writer->line.length = 0;
    return writer->error = outcome;
}

static inline int botscope_write(botscope *writer) {
    return writer ? botscope_send_(writer, writer->is_frame) : 0;
}

static inline int botscope_close(botscope *writer) {
    int error, thread_error;
    if (!writer) return 0;
    error = botscope_send_(writer, 0);
    thread_error = writer->queue ? writer->join(writer) : 0;
    if (!error) error = thread_error;
    if (writer->own_file && fclose(writer->own_file) != 0 && !error) error = errno;
    free(writer->line.data);
    free(writer->printer.text.data);
    free(writer);
    return errno = error;
}

/* -- The thread -- */

#ifdef BOTSCOPE_THREADS

/* What differs between the two thread libraries. Those that make something give true on success. */
#if defined(_MSC_VER) || defined(BOTSCOPE_C11_THREADS_)
#include <threads.h>
typedef struct {
    thrd_t thread;
    mtx_t mutex;
    cnd_t wake;
} botscope_sync_;
typedef int botscope_thread_result_;
#define BOTSCOPE_MUTEX_(verb, sync) mtx_##verb(&(sync).mutex)
#define BOTSCOPE_WAKE_(verb, sync) cnd_##verb(&(sync).wake)
#define BOTSCOPE_WAIT_(sync) cnd_wait(&(sync).wake, &(sync).mutex)
#define BOTSCOPE_JOIN_(sync) thrd_join((sync).thread, NULL)
#define BOTSCOPE_MAKE_MUTEX_(sync) (mtx_init(&(sync).mutex, mtx_plain) == thrd_success)
#define BOTSCOPE_MAKE_WAKE_(sync) (cnd_init(&(sync).wake) == thrd_success)
#define BOTSCOPE_MAKE_THREAD_(sync, run, data) (thrd_create(&(sync).thread, run, data) == thrd_success)
#else
#include <pthread.h>
typedef struct {
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
} botscope_sync_;
typedef void *botscope_thread_result_;
#define BOTSCOPE_MUTEX_(verb, sync) pthread_mutex_##verb(&(sync).mutex)
#define BOTSCOPE_WAKE_(verb, sync) pthread_cond_##verb(&(sync).wake)
#define BOTSCOPE_WAIT_(sync) pthread_cond_wait(&(sync).wake, &(sync).mutex)
#define BOTSCOPE_JOIN_(sync) pthread_join((sync).thread, NULL)
#define BOTSCOPE_MAKE_MUTEX_(sync) (pthread_mutex_init(&(sync).mutex, NULL) == 0)
#define BOTSCOPE_MAKE_WAKE_(sync) (pthread_cond_init(&(sync).wake, NULL) == 0)
#define BOTSCOPE_MAKE_THREAD_(sync, run, data) (pthread_create(&(sync).thread, NULL, run, data) == 0)
#endif

/* The game adds lines to `waiting`, each after its length. The thread takes them all at once, by
 * swapping in an empty buffer, so the lock is never held while it prints. */
typedef struct botscope_queue_ {
    botscope_sync_ sync;
    botscope_printer_ *printer;
    botscope_buffer_ waiting;
    size_t limit;
    int error, is_closing;
} botscope_queue_;

static inline botscope_thread_result_ botscope_drain_(void *data) {
    botscope_queue_ *queue = (botscope_queue_ *)data;
    botscope_buffer_ taken = {NULL, 0, 0, 0}, empty;
    size_t offset, length;
    int error = 0;
    do {
        empty = taken;
        empty.length = 0;
        BOTSCOPE_MUTEX_(lock, queue->sync);
        queue->error = error;
        while (queue->waiting.length == 0 && !queue->is_closing) BOTSCOPE_WAIT_(queue->sync);
        taken = queue->waiting;
        queue->waiting = empty;
        BOTSCOPE_MUTEX_(unlock, queue->sync);
        for (offset = 0; offset < taken.length && !error; offset += sizeof length + length) {
            memcpy(&length, taken.data + offset, sizeof length);
            error = botscope_print_(queue->printer, taken.data + offset + sizeof length);
        }
    } while (taken.length > 0);
    free(taken.data);
    return (botscope_thread_result_)0;
}

static inline int botscope_enqueue_(botscope *writer, int may_drop) {
    botscope_queue_ *queue = writer->queue;
    botscope_buffer_ *line = &writer->line, *waiting = &queue->waiting;
    size_t before;
    int outcome;
    botscope_align_(line);
    BOTSCOPE_MUTEX_(lock, queue->sync);
    before = waiting->length;
    if (queue->error) {
        outcome = queue->error;
    } else if (may_drop && before > 0 && before + line->length > queue->limit) {
        outcome = BOTSCOPE_DROPPED;
    } else {
        botscope_put_(waiting, &line->length, sizeof line->length);
        botscope_put_(waiting, line->data, line->length);
        outcome = waiting->has_failed ? ENOMEM : 0;
        if (outcome) waiting->length = before;
    }
    BOTSCOPE_MUTEX_(unlock, queue->sync);
    BOTSCOPE_WAKE_(signal, queue->sync);
    return outcome;
}

static inline int botscope_join_(botscope *writer) {
    botscope_queue_ *queue = writer->queue;
    int error;
    BOTSCOPE_MUTEX_(lock, queue->sync);
    queue->is_closing = 1;
    BOTSCOPE_MUTEX_(unlock, queue->sync);
    BOTSCOPE_WAKE_(signal, queue->sync);
    BOTSCOPE_JOIN_(queue->sync);
    BOTSCOPE_WAKE_(destroy, queue->sync);
    BOTSCOPE_MUTEX_(destroy, queue->sync);
    error = queue->error;
    free(queue->waiting.data);
    free(queue);
    return error;
}

static inline int botscope_start_thread(botscope *writer, size_t queue_bytes) {
    botscope_queue_ *queue;
    if (!writer || writer->queue) return 0;
    queue = (botscope_queue_ *)calloc(1, sizeof *queue);
    if (!queue) return ENOMEM;
    queue->printer = &writer->printer;
    queue->limit = queue_bytes;
    if (BOTSCOPE_MAKE_MUTEX_(queue->sync)) {
        if (BOTSCOPE_MAKE_WAKE_(queue->sync)) {
            if (BOTSCOPE_MAKE_THREAD_(queue->sync, botscope_drain_, queue)) {
                writer->queue = queue;
                writer->enqueue = botscope_enqueue_;
                writer->join = botscope_join_;
                return 0;
            }
            BOTSCOPE_WAKE_(destroy, queue->sync);
        }
        BOTSCOPE_MUTEX_(destroy, queue->sync);
    }
    free(queue);
    return EAGAIN;
}

#endif /* BOTSCOPE_THREADS */
#endif
