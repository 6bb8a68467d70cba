/* pathscope_events.h: writes a renderer's paths for `pathscope check --events`.
 * C99 or C++, with nothing to link. MIT OR Apache-2.0.
 *
 *     FILE *file = fopen("events.jsonl", "wb");
 *     ps_writer w = ps_writer_for(file);
 *     ps_header(&w, width, height, "f32"); ps_integer(&w, "spp", spp);
 *     ps_object(&w, "floor"); ps_flag(&w, "opaque", 1); ps_flag(&w, "closed", 1);
 *     ps_commit(&w);
 *
 *     ps_new(&w, x, y, sample);
 *     ps_event(&w, "surface_hit"); ps_text(&w, "object", "floor"); ps_flag(&w, "front_face", 1);
 *     ps_terminal(&w, "absorbed");
 *     ps_commit(&w);
 *
 *     ps_free(&w);
 *     fclose(file);
 *
 * Each thread needs a writer of its own, and all may share one file: a path is kept until
 * ps_commit, which writes it with a single fwrite, and the C library locks the file for that.
 * Commit the header before the threads start. A writer for a null file does nothing.
 */
#ifndef PATHSCOPE_EVENTS_H
#define PATHSCOPE_EVENTS_H

#include <float.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { PS_IDLE, PS_IN_HEADER, PS_IN_OBJECT, PS_IN_PATH, PS_IN_TERMINAL } ps_state;

/* Its members are private. */
typedef struct {
    FILE *file;
    char *text;
    size_t length, capacity;
    ps_state state;
    int out_of_memory;
} ps_writer;

static inline ps_writer ps_writer_for(FILE *file) {
    ps_writer w = {file, NULL, 0, 0, PS_IDLE, 0};
    return w;
}

/* Frees the writer's buffer. The file stays open. */
static inline void ps_free(ps_writer *w) {
    free(w->text);
    *w = ps_writer_for(w->file);
}

/* Private helpers end in an underscore. */

static inline void ps_bytes_(ps_writer *w, const char *bytes, size_t count) {
    if (!w->file || w->out_of_memory) return;
    if (w->length + count >= w->capacity) {
        size_t capacity = 2 * (w->length + count) + 1024;
        char *text = (char *)realloc(w->text, capacity);
        w->out_of_memory = !text;
        if (!text) return;
        w->text = text;
        w->capacity = capacity;
    }
    memcpy(w->text + w->length, bytes, count);
    w->length += count;
}

static inline void ps_raw_(ps_writer *w, const char *text) { ps_bytes_(w, text, strlen(text)); }

static inline void ps_quoted_(ps_writer *w, const char *text) {
    ps_raw_(w, "\"");
    for (; w->file && *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < 0x20 || byte == '"' || byte == '\\') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned)byte);
            ps_raw_(w, escape);
        } else {
            ps_bytes_(w, text, 1);
        }
    }
    ps_raw_(w, "\"");
}

static inline void ps_key_(ps_writer *w, const char *key) {
    ps_raw_(w, ",");
    ps_quoted_(w, key);
    ps_raw_(w, ":");
}

static inline void ps_real_(ps_writer *w, double value) {
    char digits[48];
    const char *next = digits;
    uint64_t bits;
    int is_float;
    if (!w->file) return;
    /* By the bits, because -ffast-math takes isnan to be false. */
    memcpy(&bits, &value, sizeof bits);
    if ((bits >> 52 & 0x7ff) == 0x7ff) {
        ps_raw_(w, bits << 12 ? "\"nan\"" : bits >> 63 ? "\"-inf\"" : "\"inf\"");
        return;
    }
    /* Enough digits to read back to the same bits. A float leaves a double's last 29 bits zero. */
    is_float = (bits & 0x1fffffff) == 0 && value >= -(double)FLT_MAX && value <= (double)FLT_MAX;
    snprintf(digits, sizeof digits, "%.*g", is_float ? 9 : 17, value);
    /* Whatever else the locale put there is its decimal point. */
    next += strspn(next, "0123456789+-e");
    ps_bytes_(w, digits, (size_t)(next - digits));
    if (*next) {
        ps_raw_(w, ".");
        ps_raw_(w, next + strcspn(next, "0123456789"));
    }
}

/* Fields. Each belongs to the latest event, object or header. */

/* A name or a word. A null pointer means vacuum, or no blocker. */
static inline void ps_text(ps_writer *w, const char *key, const char *text) {
    ps_key_(w, key);
    if (text) ps_quoted_(w, text);
    else ps_raw_(w, "null");
}

static inline void ps_flag(ps_writer *w, const char *key, int flag) {
    ps_key_(w, key);
    ps_raw_(w, flag ? "true" : "false");
}

/* A count or an index. It also serves as the name of an object that has only an index. */
static inline void ps_integer(ps_writer *w, const char *key, long long integer) {
    char digits[24];
    if (!w->file) return;
    snprintf(digits, sizeof digits, "%lld", integer);
    ps_key_(w, key);
    ps_raw_(w, digits);
}

static inline void ps_number(ps_writer *w, const char *key, double number) {
    ps_key_(w, key);
    ps_real_(w, number);
}

static inline void ps_numbers(ps_writer *w, const char *key, const double *numbers, size_t count) {
    size_t index;
    ps_key_(w, key);
    ps_raw_(w, "[");
    for (index = 0; index < count; index++) {
        if (index > 0) ps_raw_(w, ",");
        ps_real_(w, numbers[index]);
    }
    ps_raw_(w, "]");
}

static inline void ps_vec2(ps_writer *w, const char *key, double x, double y) {
    const double numbers[2] = {x, y};
    ps_numbers(w, key, numbers, 2);
}

/* A point, a direction or a colour. */
static inline void ps_vec3(ps_writer *w, const char *key, double x, double y, double z) {
    const double numbers[3] = {x, y, z};
    ps_numbers(w, key, numbers, 3);
}

/* Writes the header or the path. A path with no terminal is marked as unfinished, so call this
 * from an assertion's handler too. Returns 0, or -1 if memory or the disk is full. */
static inline int ps_commit(ps_writer *w) {
    int failed;
    if (w->state == PS_IDLE) return 0;
    ps_raw_(w, w->state == PS_IN_OBJECT ? "}]}\n" : "}\n");
    if (w->state == PS_IN_PATH) ps_raw_(w, "{\"event\":\"unfinished\"}\n");
    failed = w->out_of_memory || (w->file && fwrite(w->text, 1, w->length, w->file) != w->length);
    /* An unfinished path may be the last thing before abort(), which flushes nothing. */
    if (w->state == PS_IN_PATH && w->file) failed |= fflush(w->file) != 0;
    w->length = 0;
    w->out_of_memory = 0;
    w->state = PS_IDLE;
    return -failed;
}

/* The header. `precision` is "f32" or "f64". Add fields such as "spp" before the first object. */
static inline void ps_header(ps_writer *w, int width, int height, const char *precision) {
    w->state = PS_IN_HEADER;
    ps_raw_(w, "{\"format\":\"pathscope-events\",\"version\":1");
    ps_integer(w, "width", width);
    ps_integer(w, "height", height);
    ps_text(w, "precision", precision);
}

/* Adds an object to the header. Its fields are "opaque", "closed", "solid" and "medium". */
static inline void ps_object(ps_writer *w, const char *name) {
    ps_raw_(w, w->state == PS_IN_OBJECT ? "},{\"name\":" : ",\"objects\":[{\"name\":");
    ps_quoted_(w, name);
    w->state = PS_IN_OBJECT;
}

/* Starts the path of a sample. The pixel is counted from the top left. */
static inline void ps_new(ps_writer *w, int x, int y, long long sample) {
    ps_commit(w);
    w->state = PS_IN_PATH;
    ps_raw_(w, "{\"event\":\"new\"");
    ps_vec2(w, "pixel", x, y);
    ps_integer(w, "sample", sample);
}

/* Adds an event, such as "bounce", "surface_hit" or "diffuse_scatter". */
static inline void ps_event(ps_writer *w, const char *name) {
    ps_raw_(w, "}\n{\"event\":");
    ps_quoted_(w, name);
    w->state = strcmp(name, "terminal") == 0 ? PS_IN_TERMINAL : PS_IN_PATH;
}

/* Adds the last event. `reason` is "no_hit", "absorbed", "roulette" or "max_depth". */
static inline void ps_terminal(ps_writer *w, const char *reason) {
    ps_event(w, "terminal");
    ps_text(w, "reason", reason);
}

#endif
