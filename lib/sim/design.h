/* A design as it is read: its files, the modules in them, and the hierarchy below the top.
 *
 * The scanners know just enough of each language to choose files and ports. The simulator stays
 * the judge of what is legal. It compiles copies, with the edits that each source collects. */
#ifndef VGAKIT_SIM_DESIGN_H
#define VGAKIT_SIM_DESIGN_H

#include "sim/lexer.h"
#include <vgakit/pinout.h>
#include <vgakit/sim.h>

enum language { LANGUAGE_NONE, LANGUAGE_VERILOG, LANGUAGE_VHDL };

/* In the order in which a name that is declared twice is decided. */
enum origin { ORIGIN_FOUND, ORIGIN_IN_FOLDER, ORIGIN_GIVEN, ORIGIN_MADE };

enum direction { DIRECTION_NONE, DIRECTION_IN, DIRECTION_OUT, DIRECTION_INOUT };
#define PORT_DIRECTIONS "input output inout"

struct net {
    struct vgk_signal signal; /* its width is 0 where the scanner could not work it out */
    enum direction direction;
    bool is_register; /* declared as reg */
    long uses;        /* how often it is named, beyond its declarations */
};

/* A net, or one bit of it, as it stands in an expression. */
struct term {
    const char *net;
    int index; /* as written, or -1 for all of it */
    bool inverted;
};

enum use_kind {
    USE_CLOCK,
    USE_RESET,      /* of an asynchronous reset */
    USE_CONDITION,  /* under which a register takes a constant */
    USE_ASSIGNMENT, /* to the target */
};

struct use {
    enum use_kind kind;
    struct term term;
    const char *target;
};

struct connection {
    const char *port; /* nullptr where it goes by position */
    struct term term; /* the expression's first; with no net where it is left open */
};

/* What an instance gives a parameter, as far as the module's defaults tell. */
struct override {
    const char *name;   /* nullptr where it goes by position */
    const char *string; /* or nullptr for a number */
    double value;       /* or NAN */
    int width;          /* of a number with a size, or 0 */
    bool has_names;
};

struct instance {
    const char *module, *name; /* no name: perhaps a task, or an instance as Quartus allows it */
    struct token place;        /* of the module's name */
    const char *list;          /* the connections' opening bracket */
    LIST(struct connection) connections;
    LIST(struct override) overrides;
    struct token last_of_type; /* of the module's name and the overrides */
    size_t position;           /* of a VHDL instance's module name, among the file's tokens */
    bool is_generated;         /* it stands in a block or a branch, which may not be taken */
    struct unit *unit;         /* what it resolves to */
};

enum unit_kind {
    UNIT_MODULE, /* or an entity, or an interface */
    UNIT_PACKAGE,
    UNIT_BODY, /* an architecture or a package body, under the name of what it belongs to */
};

/* A parameter's default that the scanner could not work out. */
struct open_default {
    const char *name, *text;
    struct token first, last;
};

struct unit {
    const char *name;
    enum unit_kind kind;
    struct source *source;
    struct token place;
    const char *start, *end; /* end is nullptr where it is not in the same file */
    LIST(struct net) nets;   /* ports first, in their order */
    size_t port_count;
    LIST(struct instance) instances;
    LIST(struct use) uses;
    struct map parameters; /* from a name to its default, a double */
    LIST(struct open_default) open_defaults;
    struct unit *namesake; /* the next unit of this name, whatever its letter case */
    bool used, instantiated, is_overridden;
    unsigned visit;
};

/* Replaces text in a source's copy. Line ends in that text stay, and so do the line numbers. */
struct edit {
    const char *start, *end;
    const char *text;        /* nullptr blanks it */
    struct source *included; /* its copy's name, in quotes, stands in place of the text */
    size_t order;
};

/* A string that may name a file. It may be the last part of a concatenation. */
struct file_name {
    struct token string;
    const char *start, *end; /* the whole expression */
};

/* Such as Ball.WIDTH, where Ball is no net or instance of the module that says so. */
struct dotted_name {
    struct token scope, name;
};

typedef LIST(struct source *) source_list;

struct source {
    const char *path; /* as the user would type it */
    const char *real; /* absolute, with no link in it */
    enum language language;
    enum origin origin;
    char *text; /* nullptr until it is loaded */
    size_t size;
    unsigned pass; /* in which it was last scanned */
    unsigned visit;
    bool is_netlist, surveyed, included, entered_outside_module, has_packed_arrays;
    LIST(struct unit *) units;
    LIST(struct edit) edits;
    LIST(struct file_name) strings;
    LIST(struct dotted_name) dotted_names;
    source_list needs;            /* for their macros or packages */
    name_list defined, undefined; /* macros */
    name_list mentioned;          /* names that may be packages or modules */
    struct source *namesake;      /* the next file of this name, whatever its letter case */
    const char *copy;             /* its name in the work folder */
};

/* What the design reads as it runs, under the name that its copy gives. */
struct data_file {
    const char *name, *text;
    size_t size;
    const struct source *source;
};

struct design {
    struct arena arena;
    struct vgk_sim_desc desc;
    enum vgk_simulator simulator;
    name_list notes;

    source_list sources;
    struct map by_real_path, by_file_name, walked, units;
    int reach; /* how far the search for files has been widened */
    size_t entry_count, loaded_bytes, copies;

    unsigned pass, visit;
    struct map macros, constants;
    token_list tokens;

    struct unit *top;
    bool ignores_case; /* in the names of Verilog modules, since one is missing otherwise */
    struct map
        variants;      /* from vgk_instance_key to the netlist made with that instance's generics */
    source_list order; /* the used files, as the simulator gets them */
    source_list entered;             /* those and what they include */
    LIST(struct instance *) missing; /* of modules that no source has */
    LIST(struct data_file) data_files;
    bool makes_clocks, has_wizard; /* a wizard's frequency must come from the mode */

    struct map driven; /* "entity.name", for what a VHDL architecture may assign */
    struct map zeros;  /* from each name that VHDL declares to what can stand for it, or "" */
    unsigned repairs;  /* a bit for each that has been made to the VHDL */
    bool has_flat_memories, avoids_zeros;
};

/* source_text.c */
void vgk_design_note(struct design *design, const char *format, ...) VGK_PRINTF(2, 3);
void vgk_source_load(struct design *design, struct source *source);
void vgk_source_edit(struct design *design, struct source *source, struct edit edit);

/* Edits from one token to another, where nullptr blanks them, and just after a token. */
void vgk_tokens_replace(struct design *design, const struct token *first, const struct token *last,
                        const char *text);
void vgk_token_append(struct design *design, const struct token *token, const char *text);

/* The tokens on one line, with no comments. */
const char *vgk_tokens_text(struct design *design, const struct token *first,
                            const struct token *end);
const char *vgk_token_place(struct design *design, const struct token *token);

/* sources.c */
void vgk_sources_add_given(struct design *design);
struct source *vgk_source_make(struct design *design, const char *name, enum language language,
                               const char *text);

/* A folder's names, as vgk_os_list_folder gives them. None if it cannot be read. */
const char *vgk_sources_list(struct design *design, const char *folder);

/* Adds the files of the next wider circle of folders. False once there is none. */
bool vgk_sources_widen(struct design *design);

/* The file that a source names, wherever it lies, or nullptr. Only with `widely` are more folders
 * searched than those so far. */
struct source *vgk_sources_find(struct design *design, const struct source *from, const char *name,
                                bool widely);

/* Higher for the likelier of two files that could serve `from`. */
int vgk_source_nearness(const struct source *from, const struct source *to);

/* preprocess.c, scan_verilog.c and scan_vhdl.c. A pass shares macros from file to file. */
void vgk_scan_start_pass(struct design *design);
void vgk_scan_enter(struct design *design, struct source *source);
void vgk_preprocess(struct design *design, struct source *source);
void vgk_scan_verilog(struct design *design, struct source *source);
bool vgk_is_verilog_keyword(const struct token *token);
void vgk_scan_vhdl(struct design *design, struct source *source);

/* These fill design->tokens, with no directive followed, and return the first. */
const struct token *vgk_lex_all(struct design *design, struct lexer lexer);
const struct token *vgk_lex_vhdl(struct design *design, struct source *source);
struct unit *vgk_unit_new(struct design *design, enum unit_kind kind, const struct token *name);

static inline char *vgk_token_text(struct design *design, const struct token *token) {
    return vgk_arena_copy(&design->arena, token->start, token->size);
}

static inline char *vgk_token_key(struct design *design, const struct token *token) {
    return vgk_arena_lower(&design->arena, vgk_token_text(design, token));
}

/* Keeps a string that looks like a file's name. */
void vgk_scan_string(struct design *design, struct file_name name);

/* uses.c: what a module does with its nets, as far as clocks and resets show in it. */
void vgk_scan_uses(struct design *design, struct unit *unit, const struct token *first,
                   const struct token *end);
const struct token *vgk_scan_term(struct design *design, const struct token *at, struct term *term);

/* Follows a bit down the hierarchy. */
struct evidence {
    int clock;
    int reset; /* above 0 for active high, below for active low */
};
struct evidence vgk_uses_trace(const struct unit *unit, const char *net, int index);

/* port_names.c */
bool vgk_name_has(const char *name, const char *words);
bool vgk_name_contains(const char *name, const char *parts);
bool vgk_name_is_reset(const char *name);
bool vgk_name_is_active_low(const char *name);
double vgk_name_hz(const char *name);

/* hierarchy.c */
void vgk_hierarchy_survey(struct design *design);
struct unit *vgk_hierarchy_resolve(struct design *design, const struct unit *parent,
                                   const struct instance *instance);
const char *vgk_instance_key(struct design *design,
                             const struct instance *instance); /* it outlasts scans */
struct unit *vgk_units_named(struct design *design, const char *name);
struct unit *vgk_module_near(struct design *design, const struct source *from, const char *name);
const struct net *vgk_unit_net(const struct unit *unit, const char *name);

/* Finds every module below the top, and leaves the used files scanned in their order. */
void vgk_hierarchy_close(struct design *design);

/* verilog_text.c: may give the source a new text. */
void vgk_verilog_prepare(struct design *design, struct source *source);

/* verilog_repairs.c. The scanner calls these three. The last returns the token after the list. */
void vgk_repair_second_declaration(struct design *design, const struct token *header,
                                   const struct token *name, const struct net *net);
void vgk_repair_drop_name(struct design *design, const struct token *name);
const struct token *vgk_repair_list_end(struct design *design, const struct token *closing);

/* Quartus lets a module read another's parameter as Ball.WIDTH. Puts the values in. */
void vgk_repair_dotted_names(struct design *design);

/* Gives each instance the name of the module that it has been resolved to. */
void vgk_repair_module_names(struct design *design);

/* Replaces a default that the log complains of and no instance uses. Returns whether there was one.
 */
bool vgk_repair_unused_defaults(struct design *design, const char *log);

/* arrays.c: returns whether an edit has answered what Verilator's log complains of. */
bool vgk_arrays_pack(struct design *design, const char *log);

/* top.c */
void vgk_top_choose(struct design *design);

/* primitives.c. A name alone says little, since many a design has a clkdiv or a DCM of its own. So
 * the second and third ask for an input and an output of the primitive as well. */
bool vgk_primitive_is_known(const char *module);
bool vgk_primitive_has_ports(const char *module, name_list ports);
bool vgk_primitive_fits(struct design *design, const struct instance *instance);

/* Its name as its vendor spells it, and its source. Or nullptr. */
const char *vgk_primitive_spelling(struct design *design, const char *module);
const char *vgk_primitive_text(struct design *design, const char *module);

/* blocks.c: the same for what a vendor's wizard generates. */
bool vgk_block_is_configured_memory(struct design *design, const char *module);
bool vgk_block_is_processor(struct design *design, const char *module);
const char *vgk_block_text(struct design *design, const struct instance *instance);

/* The schematic or block design of that name, or nullptr. */
struct source *vgk_block_drawing(struct design *design, const char *module);

/* For VHDL: what such a block's port of this name is, and a text that spells the names. */
struct net vgk_block_port(const char *module, const char *name);
const char *vgk_block_spellings(void);

/* stand_ins.c: gives each missing module a source, or names the first that can have none. */
void vgk_stand_ins_add(struct design *design);
[[noreturn]] void vgk_stand_in_refuse(struct design *design, const struct instance *instance);

/* A stand-in that cannot serve prints a line that starts with one of these. */
#define MISSING_MARK "vgakit_missing "     /* and then the module's name */
#define UNMODELED_MARK "vgakit_unmodeled " /* and then what it lacks */

/* Fills a stand-in's template for all missing instances of a module. @name@ is the module's name,
 * @ports@ and @parameters@ declare what they use and the template lacks, and any other tag that
 * is not among the fields, which may be nullptr, is true where a port of its name is connected. */
const char *vgk_stand_in_fill(struct design *design, const char *module, const char *template_text,
                              const struct vgk_field *fields);

/* data_files.c */
struct memory_shape {
    const char *file; /* for $readmemh */
    size_t depth;
    int width;
};

/* Returns the name by which the model opens it. */
const char *vgk_data_add(struct design *design, const struct source *file, const char *text,
                         size_t size);
struct memory_shape vgk_data_add_memory(struct design *design, struct source *file);
void vgk_data_add_named(struct design *design);

#endif
