/* Lists the members of each record in result.h, so that one piece of code makes, frees, reads and writes them
 * all. It is private to this folder. */
#pragma once

#include "model/result.h"

typedef enum {
    MEMBER_FIGURE, /* a double that is written with 7 digits, unless it is a whole number below 2^32 */
    MEMBER_COUNT,  /* a double that keeps all its digits */
    MEMBER_TEXT,
    MEMBER_FLAG,          /* a bool that is written only if it is true */
    MEMBER_STATED,        /* a Stated */
    MEMBER_NAME,          /* an enum, written as its name */
    MEMBER_TEXTS,         /* a GStrv */
    MEMBER_NUMBERS,       /* a GArray of double */
    MEMBER_NAMED_NUMBERS, /* a GArray of NamedNumber, written as an object */
    MEMBER_RECORD,        /* a struct that begins with `present` */
    MEMBER_RECORDS,       /* a GArray of structs */
    MEMBER_NAMED_RECORDS  /* the same, of structs that begin with their name, written as an object */
} MemberType;

typedef struct Schema Schema;

typedef struct {
    const char *key;
    gsize offset;
    MemberType type;
    const Schema *schema;     /* of a record, or of each in an array */
    const char *const *names; /* of an enum */
    bool always;              /* it is written even if it is empty */
} Member;

struct Schema {
    gsize size;
    const Member *members; /* the last has no key */
};

/* A result's parameters, kind and figures stand between its head and the rest. They, and a file's results, are
 * not listed. */
extern const Schema RESULT_HEAD_SCHEMA, RESULT_SCHEMA, FILE_SCHEMA, LOOP_SCHEMA;

#define MEMBER_OF(Type, record, member) G_STRUCT_MEMBER(Type, record, (member)->offset)

double figure_rounded(double value);
void record_round(const Schema *schema, gpointer record);

/* Makes every member absent, in a record of zeros. */
void record_init(const Schema *schema, gpointer record);
void record_clear(const Schema *schema, gpointer record);

/* Appends an initialised record to an array of MEMBER_RECORDS or MEMBER_NAMED_RECORDS. */
gpointer record_append(const Schema *schema, GArray *records);

/* The key of the loop's record that holds a metric's samples; "" if there is none. */
const char *metric_loop_key(const Metric *metric);
