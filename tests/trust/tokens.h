/* C++ text as tokens. Comments are dropped, and a preprocessor line is one token. */
#pragma once

#include "base/base.h"

typedef enum { TOKEN_END, TOKEN_DIRECTIVE, TOKEN_STRING, TOKEN_NUMBER, TOKEN_WORD, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* interned, so equal texts are equal pointers */
    guint start, end; /* in bytes */
} Token;

/* Of Token. The last is a TOKEN_END. */
GArray *tokens_of(const char *text);

/* Whether `word` is one of `words`, which have spaces between them. */
bool among(const char *word, const char *words);
bool token_is(const Token *token, const char *words);

/* The token that closes a (, [, { or <, or else the end. */
const Token *token_closing(const Token *open);

/* A pattern that is compiled once, and lives as long as the program. */
const GRegex *regex(const char *pattern);
bool matches(const char *text, const char *pattern);
char *replaced(const char *text, const char *pattern, const char *replacement);
