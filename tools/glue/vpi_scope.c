#include "vpi_scope.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

struct search {
    int depth;         /* levels of instances to go down */
    bool outputs_only; /* in the modules that have ports */
};

static int range_end(vpiHandle signal, int side) {
    vpiHandle end = vpi_handle(side, signal);
    s_vpi_value value = {.format = vpiIntVal};
    if (end)
        vpi_get_value(end, &value);
    return value.value.integer;
}

static bool grow(struct scope *scope) {
    size_t capacity = 2 * scope->capacity + 64;
    vpiHandle *handles = realloc(scope->handles, capacity * sizeof(vpiHandle));
    if (!handles)
        return false;
    scope->handles = handles;
    struct vgk_signal *signals = realloc(scope->signals, capacity * sizeof *signals);
    if (!signals)
        return false;
    scope->signals = signals;
    scope->capacity = capacity;
    return true;
}

static bool add_signal(struct scope *scope, vpiHandle handle, struct vgk_error *error) {
    if (scope->count == scope->capacity && !grow(scope))
        return vgk_fail_memory(error);
    int left = range_end(handle, vpiLeftRange), right = range_end(handle, vpiRightRange);
    struct vgk_signal *signal = &scope->signals[scope->count];
    *signal = (struct vgk_signal){nullptr, vpi_get(vpiSize, handle), right, left < right};
    signal->name = strdup(vpi_get_str(vpiFullName, handle));
    scope->handles[scope->count++] = handle;
    return signal->name || vgk_fail_memory(error);
}

static vpiHandle next_of(vpiHandle iterator) {
    return iterator ? vpi_scan(iterator) : nullptr;
}

static bool add_outputs(struct scope *scope, vpiHandle module, vpiHandle ports,
                        struct vgk_error *error) {
    for (vpiHandle port; (port = next_of(ports));) {
        if (vpi_get(vpiDirection, port) == vpiInput)
            continue;
        char *name = strdup(vpi_get_str(vpiName, port));
        if (!name)
            return vgk_fail_memory(error);
        vpiHandle handle = vpi_handle_by_name(name, module);
        free(name);
        if (handle && !add_signal(scope, handle, error))
            return false;
    }
    return true;
}

static bool add_all(struct scope *scope, vpiHandle module, struct vgk_error *error) {
    static const int kinds[] = {vpiNet, vpiReg};
    for (size_t i = 0; i < VGK_COUNT(kinds); i++) {
        vpiHandle handles = vpi_iterate(kinds[i], module);
        for (vpiHandle handle; (handle = next_of(handles));)
            if (!add_signal(scope, handle, error))
                return false;
    }
    return true;
}

static bool collect(struct scope *scope, vpiHandle module, struct search search,
                    struct vgk_error *error) {
    bool is_module = vpi_get(vpiType, module) == vpiModule;
    vpiHandle ports = search.outputs_only && is_module ? vpi_iterate(vpiPort, module) : nullptr;
    if (!(ports ? add_outputs(scope, module, ports, error) : add_all(scope, module, error)))
        return false;
    if (search.depth-- == 0)
        return true;
    vpiHandle children = vpi_iterate(vpiInternalScope, module);
    for (vpiHandle child; (child = next_of(children));) {
        int type = vpi_get(vpiType, child);
        if ((type == vpiModule || type == vpiGenScope) && !collect(scope, child, search, error))
            return false;
    }
    return true;
}

static void clear(struct scope *scope) {
    while (scope->count)
        free((char *)scope->signals[--scope->count].name);
}

/* The input clock is outermost, is not named for the pixels, and is "clk" before "clk_en". */
static size_t clock_cost(const struct vgk_signal *signal) {
    enum { PIXEL_CLOCK_COST = 1 << 16, SCOPE_COST = 2 * PIXEL_CLOCK_COST };
    int rank = signal->width == 1 ? vgk_pinout_clock_rank(signal->name) : 0;
    if (!rank)
        return SIZE_MAX;
    size_t cost = rank > 1 ? PIXEL_CLOCK_COST : 0;
    for (const char *at = signal->name; *at; at++)
        cost += *at == '.' ? SCOPE_COST : 1;
    return cost;
}

/* By the name given, or else the input clock. */
static bool find_clock(struct scope *scope, vpiHandle module, const char *name,
                       struct vgk_error *error) {
    if (name) {
        scope->clock = vpi_handle_by_name(name, module);
        scope->clock = scope->clock ? scope->clock : vpi_handle_by_name(name, nullptr);
        if (scope->clock && vpi_get(vpiSize, scope->clock) == 1)
            return true;
        vgk_fail(error, "--clk: there is no one-bit signal '%s'", name);
        return vgk_hint(error, "give its name inside %s", vpi_get_str(vpiFullName, module));
    }
    if (!collect(scope, module, (struct search){1, false}, error))
        return false;
    for (size_t i = 0, least = SIZE_MAX; i < scope->count; i++) {
        size_t cost = clock_cost(&scope->signals[i]);
        if (cost < least) {
            least = cost;
            scope->clock = scope->handles[i];
        }
    }
    return true;
}

bool scope_choose(struct scope *scope, vpiHandle module, const struct vgk_pin_names *request,
                  struct vgk_error *error) {
    static const struct search searches[] = {{0, true}, {1, true}, {INT_MAX, false}};
    if (!find_clock(scope, module, request->clock, error))
        return false;
    for (size_t i = 0; i < VGK_COUNT(searches); i++) {
        clear(scope);
        if (!collect(scope, module, searches[i], error))
            return false;
        if (vgk_pinout_choose(scope->signals, scope->count, request, &scope->pinout, error))
            return true;
        if (vgk_error_is_memory(error))
            break;
    }
    return false;
}

void scope_free(struct scope *scope) {
    clear(scope);
    free(scope->signals);
    free(scope->handles);
}
