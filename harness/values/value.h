/* Operands and results on the host: raw bytes, read, written and compared through a WmType. */
#pragma once

#include "base/base.h"
#include "warpmark/reals.h"

#include <gmp.h>

typedef struct {
    _Alignas(16) guint8 bytes[WM_MAX_BYTES];
} Value;

/* A signature with a name for each operand. */
typedef struct {
    WmSignature types;
    char name[WM_MAX_OPERANDS][32];
} Signature;

gsize row_offset(const WmSignature *types, guint operand);
gsize row_size(const WmSignature *types);
gsize result_size(const WmSignature *types);

/* Appends a row of zeros. */
guint8 *rows_append(GByteArray *rows, gsize size);

/* An array of limbs as one number, and as a field for each limb. Any other type is as it was. */
WmType type_joined(const WmType *type);
WmType type_parted(const WmType *type);
bool type_is_number(const WmType *type); /* of one field, and no array */

bool type_equal(const WmType *a, const WmType *b);
bool signature_equal(const WmSignature *a, const WmSignature *b);

/* For fields of at most 8 bytes. */
wm_u64 field_bits(WmField field, const guint8 *value);
void field_set_bits(WmField field, guint8 *value, wm_u64 bits);

/* A row or a result as source text: its 64-bit words, with commas between them. */
char *words_format(const guint8 *bytes, gsize size);

/* For fields of any size: the bytes as an unsigned number, which is written modulo the field's size. */
void field_number(mpz_t number, WmField field, const guint8 *value);
void field_set_number(WmField field, guint8 *value, const mpz_t number);

bool field_parse(WmField field, const char *text, guint8 *value, GError **error);

/* A struct of several fields is written {1, 2.5}, and an array of limbs either so or as one number. */
bool value_parse(const WmType *given, const char *text, guint8 *value, GError **error);
char *value_format(const WmType *type, const guint8 *value);
char *row_format(const Signature *signature, const guint8 *row);

/* Whether the first row takes fewer digits to write, or else is the smaller. */
bool row_is_simpler(const WmSignature *types, const guint8 *row, const guint8 *other);

bool value_agrees(const WmType *type, const guint8 *got, const guint8 *want, WmTolerance tolerance);
/* The same for two numbers of unlike types. */
bool numbers_agree(WmField got_field, const guint8 *got, WmField want_field, const guint8 *want,
                   WmTolerance tolerance);
double value_ulps(const WmType *type, const guint8 *got, const guint8 *want); /* the most of any float field */

/* "2 ulp", "1e-6 absolute or 1e-3 relative". */
bool tolerance_parse(const char *text, WmTolerance *tolerance, GError **error);
