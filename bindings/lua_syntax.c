#include "bindings/lua_syntax.h"

typedef struct variable {
    const char *name;
    const token *declaration;
} variable;

typedef struct parser {
    token *next;
    arena *memory;
    ARRAY(variable) scope; // The innermost is last.
    int functions;         // How many enclose the next token.
} parser;

static void read_expression(parser *p);
static const token *read_statements(parser *p);

static token *take(parser *p)
{
    token *t = p->next;
    t->is_in_function = p->functions > 0;
    p->next += t->kind != TOKEN_END;
    return t;
}

static bool take_if(parser *p, const char *text)
{
    bool found = token_is(p->next, text);
    if (found) {
        take(p);
    }
    return found;
}

// Passes over names with commas between them and attributes after them, and gives their end.
static const token *read_names(parser *p)
{
    do {
        take(p);
        if (take_if(p, "<")) {
            take(p);
            take(p);
        }
    } while (take_if(p, ","));
    return p->next;
}

static void declare(parser *p, const token *first, const token *end)
{
    for (const token *t = first; t < end; t++) {
        if (t->kind == TOKEN_NAME && !token_is(t - 1, "<")) {
            array_push(p->memory, &p->scope, (variable){ t->text, t });
        }
    }
}

static const token *find_local(const parser *p, const char *name)
{
    for (int i = p->scope.count - 1; i >= 0; i--) {
        if (strcmp(p->scope.items[i].name, name) == 0) {
            return p->scope.items[i].declaration;
        }
    }
    return NULL;
}

static void read_variable(parser *p)
{
    token *name = take(p);
    name->declaration = find_local(p, name->text);
    name->is_global = name->kind == TOKEN_NAME && !name->declaration && !find_local(p, "_ENV");
}

static int read_expressions(parser *p)
{
    int count = 0;
    do {
        read_expression(p);
        count++;
    } while (take_if(p, ","));
    return count;
}

static void read_block(parser *p)
{
    int outer = p->scope.count;
    read_statements(p);
    p->scope.count = outer;
}

// From the bracket before its parameters. `method` is its name if that follows a colon.
static void read_function(parser *p, const token *method)
{
    int outer = p->scope.count;
    if (method) {
        array_push(p->memory, &p->scope, (variable){ "self", method });
    }
    const token *first = take(p) + 1;
    if (!token_is(p->next, ")")) {
        declare(p, first, read_names(p));
    }
    take(p);
    p->functions++;
    read_statements(p);
    p->functions--;
    take(p);
    p->scope.count = outer;
}

static void read_table(parser *p)
{
    const token *brace = take(p);
    while (p->next->kind != TOKEN_END && !take_if(p, "}")) {
        if (take_if(p, "[")) {
            read_expression(p);
            take(p);
            take(p);
        } else if (token_is(p->next + 1, "=")) {
            take(p)->table = brace;
            take(p);
        }
        read_expression(p);
        if (TOKEN_IS_ANY(p->next, ",", ";")) {
            take(p);
        }
    }
}

static void read_arguments(parser *p)
{
    token *open = p->next;
    open->arguments = 1;
    if (token_is(open, "{")) {
        read_table(p);
    } else if (token_is(take(p), "(")) {
        open->arguments = token_is(p->next, ")") ? 0 : read_expressions(p);
        open->arguments -= token_is(p->next - 1, "...");
        open->closer = take(p);
    }
}

// A variable or a bracketed expression, with all the fields, indices and calls after it.
static void read_chain(parser *p)
{
    if (take_if(p, "(")) {
        read_expression(p);
        take(p);
    } else {
        read_variable(p);
    }
    while (true) {
        if (take_if(p, ".") || take_if(p, ":")) {
            take(p);
        } else if (token_is(p->next, "[")) {
            token *open = take(p);
            read_expression(p);
            open->closer = take(p);
        } else if (TOKEN_IS_ANY(p->next, "(", "{") || token_is_quoted(p->next)) {
            read_arguments(p);
        } else {
            return;
        }
    }
}

static void read_operand(parser *p)
{
    while (TOKEN_IS_ANY(p->next, "not", "-", "#", "~")) {
        take(p);
    }
    if (take_if(p, "function")) {
        read_function(p, NULL);
    } else if (token_is(p->next, "{")) {
        read_table(p);
    } else if (token_is(p->next, "(") ||
               (p->next->kind == TOKEN_NAME && !TOKEN_IS_ANY(p->next, "nil", "true", "false"))) {
        read_chain(p);
    } else {
        take(p);
    }
}

// Precedence changes nothing that is noted here.
static void read_expression(parser *p)
{
    read_operand(p);
    while (TOKEN_IS_ANY(p->next, "and", "or", "..", "==", "~=", "<", "<=", ">", ">=", "+", "-", "*",
                        "/", "//", "%", "^", "&", "|", "~", "<<", ">>")) {
        take(p);
        read_operand(p);
    }
}

static void read_if(parser *p)
{
    do {
        read_expression(p);
        take(p);
        read_block(p);
    } while (take_if(p, "elseif"));
    if (take_if(p, "else")) {
        read_block(p);
    }
    take(p);
}

static void read_for(parser *p)
{
    int outer = p->scope.count;
    const token *first = p->next, *end = read_names(p);
    take(p);
    read_expressions(p);
    take(p);
    declare(p, first, end);
    read_statements(p);
    take(p);
    p->scope.count = outer;
}

// Its condition sees the locals of its body.
static void read_repeat(parser *p)
{
    int outer = p->scope.count;
    read_statements(p);
    take(p);
    read_expression(p);
    p->scope.count = outer;
}

static void read_named_function(parser *p)
{
    read_variable(p);
    while (take_if(p, ".") || take_if(p, ":")) {
        take(p);
    }
    token *name = p->next - 1;
    name->is_assigned = true;
    read_function(p, token_is(name - 1, ":") ? name : NULL);
}

static void read_local(parser *p)
{
    if (take_if(p, "function")) {
        const token *name = take(p);
        declare(p, name, name + 1);
        read_function(p, NULL);
        return;
    }
    const token *first = p->next, *end = read_names(p);
    if (take_if(p, "=")) {
        read_expressions(p);
    }
    declare(p, first, end);
}

static void read_call_or_assignment(parser *p)
{
    do {
        read_chain(p);
        p->next[-1].is_assigned = TOKEN_IS_ANY(p->next, ",", "=");
    } while (take_if(p, ","));
    if (take_if(p, "=")) {
        read_expressions(p);
    }
}

static void read_statement(parser *p)
{
    p->next->begins_statement = true;
    if (take_if(p, "if")) {
        read_if(p);
    } else if (take_if(p, "for")) {
        read_for(p);
    } else if (take_if(p, "while")) {
        read_expression(p); // Its body is read as the next statement.
    } else if (take_if(p, "do")) {
        read_block(p);
        take(p);
    } else if (take_if(p, "repeat")) {
        read_repeat(p);
    } else if (take_if(p, "function")) {
        read_named_function(p);
    } else if (take_if(p, "local")) {
        read_local(p);
    } else if (take_if(p, "goto")) {
        take(p);
    } else if (take_if(p, "::")) {
        take(p);
        take(p);
    } else if (!take_if(p, ";") && !take_if(p, "break")) {
        read_call_or_assignment(p);
    }
}

static bool ends_block(const token *t)
{
    return t->kind == TOKEN_END || TOKEN_IS_ANY(t, "end", "else", "elseif", "until");
}

// Gives the first token of what they return, or NULL.
static const token *read_statements(parser *p)
{
    const token *result = NULL;
    while (!ends_block(p->next)) {
        if (!take_if(p, "return")) {
            read_statement(p);
        } else if (!ends_block(p->next) && !token_is(p->next, ";")) {
            result = p->next;
            read_expressions(p);
        }
    }
    return result;
}

const token *lua_syntax_mark(token *tokens, arena *memory)
{
    parser p = { tokens, memory };
    const token *result = read_statements(&p);
    array_free(memory, &p.scope);
    return result;
}
