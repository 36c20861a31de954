#include "analysis/shapes/expression.h"

#include "base/checked.h"

enum {
    MAX_EXPRESSION_BYTES = 1024,
    MAX_EXPRESSION_DEPTH = 32,
    MAX_POWER = 8
};

/* Exporters write "floor(height/2 - 1/2) + 1", so the arithmetic is on fractions. Unknown has the denominator 0. */
struct fraction {
    int64_t top, bottom;
};

#define NO_FRACTION ((struct fraction){0, 0})

struct parser {
    struct str rest;
    dim_lookup_fn *lookup;
    void *context;
    int depth;
    bool malformed;
};

static struct fraction reduced(int64_t top, int64_t bottom)
{
    if (bottom == 0 || top == INT64_MIN || bottom == INT64_MIN)
        return NO_FRACTION;
    int64_t divisor = bottom < 0 ? -bottom : bottom;
    for (int64_t rest = (top < 0 ? -top : top) % divisor; rest != 0;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    if (bottom < 0)
        divisor = -divisor;
    return (struct fraction){top / divisor, bottom / divisor};
}

static struct fraction negated(struct fraction a)
{
    return (struct fraction){-a.top, a.bottom};
}

static struct fraction times(struct fraction a, struct fraction b)
{
    int64_t top = 0;
    int64_t bottom = 0;
    if (__builtin_mul_overflow(a.top, b.top, &top) || __builtin_mul_overflow(a.bottom, b.bottom, &bottom))
        return NO_FRACTION;
    return reduced(top, bottom);
}

static struct fraction over(struct fraction a, struct fraction b)
{
    return b.bottom == 0 ? NO_FRACTION : times(a, (struct fraction){b.bottom, b.top});
}

static struct fraction plus(struct fraction a, struct fraction b)
{
    int64_t left = 0;
    int64_t right = 0;
    int64_t bottom = 0;
    if (__builtin_mul_overflow(a.top, b.bottom, &left) || __builtin_mul_overflow(b.top, a.bottom, &right) ||
        __builtin_add_overflow(left, right, &left) || __builtin_mul_overflow(a.bottom, b.bottom, &bottom))
        return NO_FRACTION;
    return reduced(left, bottom);
}

static struct fraction floored(struct fraction a)
{
    return a.bottom == 0 ? a : (struct fraction){a.top / a.bottom - (a.top % a.bottom < 0), 1};
}

static struct fraction modulo(struct fraction a, struct fraction b)
{
    return plus(a, negated(times(b, floored(over(a, b)))));
}

static struct fraction extreme(struct fraction a, struct fraction b, bool greatest)
{
    struct fraction difference = plus(a, negated(b));
    if (difference.bottom == 0)
        return NO_FRACTION;
    return (difference.top > 0) == greatest ? a : b;
}

static struct fraction raised(struct fraction base, struct fraction power)
{
    if (power.bottom != 1 || power.top < 1 || power.top > MAX_POWER)
        return NO_FRACTION;
    struct fraction result = base;
    for (int64_t done = 1; done < power.top; done++)
        result = times(result, base);
    return result;
}

static bool take(struct parser *parser, const char *token)
{
    parser->rest = str_trim(parser->rest, " ");
    if (!str_starts_with(parser->rest, token))
        return false;
    parser->rest = str_after(parser->rest, strlen(token));
    return true;
}

/* The bytes before the next of `stops`. */
static struct str next_word(const struct parser *parser, const char *stops)
{
    struct str word = {parser->rest.data, 0};
    while (word.size < parser->rest.size && !strchr(stops, word.data[word.size]))
        word.size++;
    return word;
}

// NOLINTBEGIN(misc-no-recursion): bounded by MAX_EXPRESSION_DEPTH
static struct fraction parse_sum(struct parser *parser);

static struct fraction parse_call(struct parser *parser, struct str function)
{
    struct fraction value = parse_sum(parser);
    bool greatest = str_is_any_case(function, "max");
    if (greatest || str_is_any_case(function, "min")) {
        while (take(parser, ","))
            value = extreme(value, parse_sum(parser), greatest);
    } else if (str_is_any_case(function, "mod") && take(parser, ",")) {
        value = modulo(value, parse_sum(parser));
    } else if (str_is_any_case(function, "floor")) {
        value = floored(value);
    } else if (str_is_any_case(function, "ceiling") || str_is_any_case(function, "ceil")) {
        value = negated(floored(negated(value)));
    } else if (function.size > 0) {
        parser->malformed = true;
    }
    parser->malformed |= !take(parser, ")");
    return value;
}

static struct fraction parse_word(struct parser *parser)
{
    /* A slash divides, unless it is part of a name that is bound. */
    struct str word = next_word(parser, " +-*%(),");
    int64_t size = SIZE_UNKNOWN;
    if (!str_contains(word, "/") || parser->lookup(parser->context, word) < 0)
        word = next_word(parser, " +-*%(),/");
    parser->rest = str_after(parser->rest, word.size);
    if (take(parser, "("))
        return parse_call(parser, word);
    if (word.size == 0)
        parser->malformed = true;
    else if (!str_to_count(word, &size))
        size = parser->lookup(parser->context, word);
    return size < 0 ? NO_FRACTION : (struct fraction){size, 1};
}

static struct fraction parse_factor(struct parser *parser)
{
    parser->malformed |= parser->depth == MAX_EXPRESSION_DEPTH;
    if (parser->malformed)
        return NO_FRACTION;
    parser->depth++;
    struct fraction value = take(parser, "-") ? negated(parse_factor(parser)) : parse_word(parser);
    if (take(parser, "**"))
        value = raised(value, parse_factor(parser));
    parser->depth--;
    return value;
}

static struct fraction parse_product(struct parser *parser)
{
    struct fraction value = parse_factor(parser);
    for (;;) {
        if (take(parser, "*"))
            value = times(value, parse_factor(parser));
        else if (take(parser, "//"))
            value = floored(over(value, parse_factor(parser)));
        else if (take(parser, "/"))
            value = over(value, parse_factor(parser));
        else if (take(parser, "%"))
            value = modulo(value, parse_factor(parser));
        else
            return value;
    }
}

static struct fraction parse_sum(struct parser *parser)
{
    struct fraction value = parse_product(parser);
    for (;;) {
        if (take(parser, "+"))
            value = plus(value, parse_product(parser));
        else if (take(parser, "-"))
            value = plus(value, negated(parse_product(parser)));
        else
            return value;
    }
}
// NOLINTEND(misc-no-recursion)

int64_t dim_expression_evaluate(struct str text, dim_lookup_fn *lookup, void *context)
{
    if (text.size > MAX_EXPRESSION_BYTES)
        return SIZE_UNKNOWN;
    struct parser parser = {.rest = text, .lookup = lookup, .context = context};
    struct fraction value = parse_sum(&parser);
    bool is_count = !parser.malformed && parser.rest.size == 0 && value.bottom == 1 && value.top >= 0;
    return is_count ? value.top : SIZE_UNKNOWN;
}
