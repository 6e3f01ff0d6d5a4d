/* What GHDL's synthesis makes of a VHDL design: modules of gates.
 *
 * It is read from `--out=raw`, which keeps its form from GHDL 2.0 on. The Verilog that GHDL 2.0
 * writes itself loses the defaults of case statements and the sign of arithmetic. */
#ifndef VGAKIT_SIM_NETLIST_H
#define VGAKIT_SIM_NETLIST_H

#include "sim/design.h"

struct wire {
    const char *name; /* of a port or a signal as it is declared; later its name in Verilog */
    int width;
    bool is_read;
    bool is_named;       /* in the Verilog, where a constant may stand as its value */
    struct gate *driver; /* nullptr for an input of the module */
};

struct pin {
    const char *port;  /* nullptr where it has no name */
    struct wire *wire; /* nullptr where it is open */
};

struct gate {
    const char *kind;  /* such as "add", or the name of a module */
    const char *label; /* an instance's; nullptr for GHDL's own gates */
    LIST(struct pin) inputs, outputs;
    LIST(uint32_t) numbers; /* its parameters */
    const char *start_bits; /* of the attribute START_MARK, up to a quote; or nullptr */
};

struct port {
    const char *name;
    int width;
    bool is_output;
    struct wire *driver;
};

struct generic {
    const char *name, *type;
};

struct module {
    const char *name;
    LIST(struct port) ports;
    LIST(struct generic) generics; /* of a component that no entity is bound to */
    LIST(struct gate *) gates;
};

struct netlist {
    LIST(struct module) modules; /* the root first */
    struct map wires;            /* by GHDL's number */
};

/* A module outside the VHDL: one in Verilog, or one that needs a stand-in. */
struct foreign {
    const char *name;
    const char *text; /* which spells its ports and parameters, or "" */
    struct token place;
    const struct unit *model; /* which gives its ports, or nullptr for a wizard's block */
};

struct translation {
    struct design *design;
    const struct netlist *netlist;
    const struct unit *entity;
    const char *const *given;  /* "GENERIC=VALUE", up to a nullptr; or nullptr */
    struct foreign root;       /* as the Verilog around it spells it */
    const struct map *foreign; /* from a component's name in lower case */
    const char *generics;      /* GHDL's own Verilog, which alone has the values of generics */
};

#define CONSTANT_GATES                                                                             \
    "const_UB32 const_SB32 const_UL32 const_X const_Z const_0 const_bit const_log"
#define CONCATENATIONS "concat2 concat3 concat4 concatn"
#define START_MARK "vgakit_start"
#define MEMORY_PORTS "mem_rd mem_rd_sync mem_wr_sync"

static inline bool vgk_gate_is(const struct gate *gate, const char *kinds) {
    return gate && !gate->label && vgk_word_in(gate->kind, kinds);
}

/* The wire on an input, and the gate that drives it. nullptr where there is none. */
static inline struct wire *vgk_gate_input(const struct gate *gate, size_t input) {
    return input < gate->inputs.count ? gate->inputs.items[input].wire : nullptr;
}

static inline struct gate *vgk_gate_source(const struct gate *gate, size_t input) {
    const struct wire *wire = vgk_gate_input(gate, input);
    return wire ? wire->driver : nullptr;
}

static inline uint32_t vgk_gate_number(const struct gate *gate, size_t index) {
    return index < gate->numbers.count ? gate->numbers.items[index] : 0;
}

/* netlist_constants.c. The first gives 32 bits of a constant, with 0 for each that is unknown. */
uint32_t vgk_constant_bits(const struct gate *gate, size_t offset);
void vgk_netlist_fold(struct arena *arena, const struct module *module);

/* netlist_arrays.c */
void vgk_netlist_clock_arrays(struct arena *arena, const struct module *module);

/* netlist_read.c */
struct netlist vgk_netlist_read(struct arena *arena, const char *text);

/* netlist_gates.c: one of GHDL's own gates as Verilog, once its wires have their names. All are
 * written before any is declared. */
void vgk_gate_declare(struct design *design, const struct gate *gate, text_buffer *text);
void vgk_gate_write(struct design *design, const struct gate *gate, text_buffer *text);

/* netlist_write.c */
const char *vgk_verilog_name(struct arena *arena, const char *name);
const char *vgk_netlist_verilog(const struct translation *job);

#endif
