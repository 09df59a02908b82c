#include "tokens.h"

#include <string.h>

const GRegex *regex(const char *pattern) {
    static GMutex mutex;
    static GHashTable *known;
    g_mutex_lock(&mutex);
    if (!known)
        known = g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *compiled = g_hash_table_lookup(known, pattern);
    if (!compiled) {
        compiled = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
        g_hash_table_insert(known, g_strdup(pattern), compiled);
    }
    g_mutex_unlock(&mutex);
    return compiled;
}

bool matches(const char *text, const char *pattern) { return g_regex_match(regex(pattern), text, 0, NULL); }

char *replaced(const char *text, const char *pattern, const char *replacement) {
    return g_regex_replace(regex(pattern), text, -1, 0, replacement, 0, NULL);
}

/* The groups are in the order of TokenKind. */
static const char LEXICON[] = "//.*|/\\*[\\s\\S]*?\\*/"
                              "|(#(?:.*\\\\\n)*.*)"
                              "|(\"(?:[^\"\\\\]|\\\\.)*\"|'(?:[^'\\\\]|\\\\.)*')"
                              "|(0[xX](?:[pP][-+]|[\\w.])+|\\.?\\d(?:[eE][-+]|[\\w.])*)"
                              "|(\\w+)"
                              "|(<<=|>>=|\\.\\.\\.|::|->|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/%&|^<>=!]=|\\S)";

GArray *tokens_of(const char *text) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex(LEXICON), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int group = g_match_info_get_match_count(match) - 1, start = 0, end = 0;
        g_autofree char *word = g_match_info_fetch(match, 0);
        g_match_info_fetch_pos(match, 0, &start, &end);
        if (group > 0)
            g_array_append_val(tokens,
                               ((Token){(TokenKind)group, g_intern_string(word), (guint)start, (guint)end}));
    }
    guint length = (guint)strlen(text);
    return g_array_append_val(tokens, ((Token){TOKEN_END, "", length, length}));
}

bool among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool token_is(const Token *token, const char *words) { return among(token->text, words); }

const Token *token_closing(const Token *open) {
    bool angles = token_is(open, "<");
    const Token *at = open + 1;
    for (int depth = 1; at->kind != TOKEN_END; at++) {
        if (token_is(at, "( [ {") && (at = token_closing(at))->kind != TOKEN_END)
            continue;
        if (angles)
            depth += token_is(at, "<") - token_is(at, ">") - 2 * token_is(at, ">>");
        if (at->kind == TOKEN_END || token_is(at, ") ] }") || depth <= 0)
            break;
    }
    return at;
}
