/* Tells clocks and resets by what the design does with them, whatever they are called. */
#include "sim/design.h"
#include <string.h>

enum { MAX_TERMS = 6, MAX_DEPTH = 24, MAX_STEPS = 2000000 };
enum { NAME_WEIGHT = 1, CONDITION_WEIGHT = 8, EDGE_WEIGHT = 16 };

static int small_number(struct design *design, const struct token *at) {
    double value = vgk_constant_value(at, &design->constants);
    return value >= 0 && value < 1 << 20 ? (int)value : -1;
}

/* Reads such as `!rst`, `(~KEY[0])` and `rst == 1'b0`. */
const struct token *vgk_scan_term(struct design *design, const struct token *at,
                                  struct term *term) {
    *term = (struct term){.index = -1};
    for (; vgk_token_is(at, "! ~ ("); at++)
        term->inverted ^= *at->start != '(';
    term->net = vgk_token_text(design, at);
    if (at->kind == TOKEN_END)
        return at;
    if (vgk_is_symbol(++at, '[')) {
        term->index = small_number(design, at + 1);
        at = vgk_token_skip(at);
    }
    if (vgk_token_is(at, "== !=") && at[1].kind == TOKEN_NUMBER) {
        const struct token *number = at + 1 + (at[2].kind == TOKEN_NUMBER);
        term->inverted ^= (vgk_token_end(number)[-1] == '0') == (*at->start == '=');
        at = number + 1;
    }
    return at;
}

/* Terms with `and` or `or` between them. Returns how many. */
static int read_terms(struct design *design, const struct token **at, struct term *terms) {
    int count = 0;
    for (;; (*at)++) {
        *at = vgk_scan_term(design, *at, &terms[count++]);
        while (vgk_is_symbol(*at, ')') && vgk_token_is(*at + 1, "| || & && ) ; ?"))
            (*at)++;
        if (count == MAX_TERMS || !vgk_token_is(*at, "| || & &&"))
            return count;
    }
}

static const struct token *past_begin(const struct token *at) {
    if (!vgk_token_is(at, "begin"))
        return at;
    return at + (vgk_is_symbol(at + 1, ':') ? 3 : 1);
}

static bool assigns_constant(const struct token *at) {
    at = vgk_token_skip(at);
    at = vgk_is_symbol(at, '[') ? vgk_token_skip(at) : at;
    return vgk_token_is(at, "<= =") &&
           (at[1].kind == TOKEN_NUMBER || vgk_is_symbol(at + 1, '{') ||
            (at[1].kind == TOKEN_NAME && *at[1].start <= 'Z' && vgk_is_symbol(at + 2, ';')));
}

static void read_process(struct design *design, struct unit *unit, const struct token *events) {
    const struct token *end = vgk_token_skip(events), *statement = past_begin(end);
    struct term edges[MAX_TERMS], tested[MAX_TERMS] = {{}};
    int edge_count = 0, tested_count = 0;
    for (const struct token *at = events; at < end && edge_count < MAX_TERMS; at++) {
        if (vgk_token_is(at, "posedge negedge"))
            vgk_scan_term(design, at + 1, &edges[edge_count++]);
    }
    if (edge_count && vgk_token_is(statement, "if") && vgk_is_symbol(statement + 1, '('))
        tested_count = read_terms(design, &(const struct token *){statement + 2}, tested);
    bool is_tested[MAX_TERMS] = {};
    for (int i = 0; i < tested_count; i++) {
        bool is_edge = false;
        for (int k = 0; k < edge_count; k++) {
            bool same = !strcmp(edges[k].net, tested[i].net) && edges[k].index == tested[i].index;
            is_edge |= same;
            is_tested[k] |= same;
        }
        if (is_edge || assigns_constant(past_begin(vgk_token_skip(statement + 1))))
            PUSH(&design->arena, unit->uses,
                 (struct use){.kind = is_edge ? USE_RESET : USE_CONDITION, .term = tested[i]});
    }
    for (int k = 0; k < edge_count; k++) {
        if (!is_tested[k])
            PUSH(&design->arena, unit->uses, (struct use){.kind = USE_CLOCK, .term = edges[k]});
    }
}

static void read_assignment(struct design *design, struct unit *unit, const struct token *target) {
    const struct token *at = target + 2;
    if (at->kind != TOKEN_NAME && !vgk_token_is(at, "! ~ ("))
        return;
    struct term terms[MAX_TERMS];
    int count = read_terms(design, &at, terms);
    const char *name = vgk_token_text(design, target);
    bool chooses = vgk_is_symbol(at, '?') && at[1].kind == TOKEN_NUMBER;
    if (!chooses && (!vgk_is_symbol(at, ';') || (count > 1 && !vgk_name_is_reset(name))))
        return;
    for (int i = 0; i < count; i++)
        PUSH(&design->arena, unit->uses,
             (struct use){chooses ? USE_CONDITION : USE_ASSIGNMENT, terms[i], name});
}

void vgk_scan_uses(struct design *design, struct unit *unit, const struct token *first,
                   const struct token *end) {
    for (const struct token *at = first; at < end; at++) {
        if (vgk_is_symbol(at, '@') && vgk_is_symbol(at + 1, '('))
            read_process(design, unit, at + 1);
        else if (at->kind == TOKEN_NAME && vgk_token_is(at + 1, "= <="))
            read_assignment(design, unit, at);
    }
}

struct trail {
    struct term term;
    int depth;
    bool named; /* something on the way was called a reset */
};

struct tracer {
    struct evidence evidence;
    long steps;
};

/* Where the term holds the trail's bit, gives the trail that goes on from there. */
static bool leads_on(struct tracer *tracer, struct trail trail, struct term term, const char *to,
                     struct trail *next) {
    if (tracer->steps++ > MAX_STEPS || !term.net || strcmp(term.net, trail.term.net) != 0 ||
        (term.index >= 0 && term.index != trail.term.index))
        return false;
    *next = (struct trail){
        {to, term.index >= 0 ? -1 : trail.term.index, term.inverted != trail.term.inverted},
        trail.depth + 1,
        trail.named};
    return true;
}

static void follow(struct tracer *tracer, const struct unit *unit, struct trail trail);

static void follow_instance(struct tracer *tracer, const struct instance *instance,
                            struct trail trail) {
    const struct unit *inner = instance->unit;
    for (size_t i = 0; i < instance->connections.count; i++) {
        struct connection connection = instance->connections.items[i];
        if (!connection.port && inner && i < inner->port_count)
            connection.port = inner->nets.items[i].signal.name;
        else if (connection.port && *connection.port == '*')
            connection = (struct connection){trail.term.net, {trail.term.net, -1, false}};
        struct trail next;
        if (!connection.port || !leads_on(tracer, trail, connection.term, connection.port, &next))
            continue;
        /* The name of a vendor's port can be trusted. */
        if (inner)
            follow(tracer, inner, next);
        else if (vgk_name_is_reset(connection.port))
            tracer->evidence.reset += vgk_name_is_active_low(connection.port) != next.term.inverted
                                          ? -CONDITION_WEIGHT
                                          : CONDITION_WEIGHT;
    }
}

static void follow(struct tracer *tracer, const struct unit *unit, struct trail trail) {
    if (trail.depth > MAX_DEPTH || tracer->steps > MAX_STEPS)
        return;
    if (vgk_name_is_reset(trail.term.net)) {
        bool low = vgk_name_is_active_low(trail.term.net) != trail.term.inverted;
        tracer->evidence.reset += trail.named ? 0 : low ? -NAME_WEIGHT : NAME_WEIGHT;
        trail.named = true;
    }
    EACH (use, unit->uses) {
        struct trail next;
        if (!leads_on(tracer, trail, use->term, use->target, &next))
            continue;
        int sign = next.term.inverted ? -1 : 1;
        if (use->kind == USE_ASSIGNMENT)
            follow(tracer, unit, next);
        else if (use->kind == USE_CLOCK)
            tracer->evidence.clock++;
        else if (trail.named)
            tracer->evidence.reset +=
                sign * (use->kind == USE_RESET ? EDGE_WEIGHT : CONDITION_WEIGHT);
    }
    EACH (instance, unit->instances)
        follow_instance(tracer, instance, trail);
}

struct evidence vgk_uses_trace(const struct unit *unit, const char *net, int index) {
    struct tracer tracer = {};
    follow(&tracer, unit, (struct trail){.term = {net, index, false}});
    return tracer.evidence;
}
