#include "wave/request.h"

#include "base/minmax.h"
#include "base/text.h"
#include "wave/meaning.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A vector, or one that was split into a signal a bit, with each bit's declared index. */
struct bus {
    struct vgk_bit_list bits;
    long long indexes[64];
    bool clipped; /* it has more than these 64 bits */
};

/* Takes "[7]" or "[7:4]" off the end of a name. VHDL's round brackets serve too. */
static bool cut_slice(struct vgk_span *name, long long *left, long long *right) {
    const char *inside = name->end;
    if (inside == name->start || !strchr("])", inside[-1]))
        return false;
    while (inside > name->start && !strchr("[(", inside[-1]))
        inside--;
    if (inside <= name->start + 1)
        return false;
    char *end;
    *left = *right = strtoll(inside, &end, 10);
    if (end == inside)
        return false;
    if (*end == ':')
        *right = strtoll(end + 1, &end, 10);
    if (end != name->end - 1)
        return false;
    *name = vgk_span_trim((struct vgk_span){name->start, inside - 1});
    return true;
}

/* The name of the vector that a signal is one bit of, or its own name. */
static struct vgk_span bus_name(const struct vgk_signal *signal, bool split, long long *index) {
    struct vgk_span name = vgk_span_of(signal->name);
    long long right;
    if (split && (signal->width != 1 || !cut_slice(&name, index, &right)))
        name.end = name.start;
    return name;
}

/* Lower is better: the whole name before its end, outer scopes first, the same letter case first.
 */
static long match_cost(struct vgk_span name, struct vgk_span wanted) {
    if (vgk_span_size(name) < vgk_span_size(wanted))
        return -1;
    const char *tail = name.end - vgk_span_size(wanted);
    if ((tail > name.start && !strchr("./", tail[-1])) ||
        strncasecmp(tail, wanted.start, vgk_span_size(wanted)) != 0)
        return -1;
    long cost = memcmp(tail, wanted.start, vgk_span_size(wanted)) != 0;
    for (const char *at = name.start; at < tail; at++)
        cost += *at == '.' || *at == '/' ? 2 : 0;
    return cost;
}

/* Sets *found to the count of signals where there is no such name. */
static bool find_name(struct vgk_signal_list signals, struct vgk_span wanted, bool split,
                      size_t *found, struct vgk_error *error) {
    struct vgk_span best = {}, rival = {};
    long best_cost = -1;
    *found = signals.count;
    for (size_t i = 0; vgk_span_size(wanted) && i < signals.count; i++) {
        long long index;
        struct vgk_span name = bus_name(&signals.at[i], split, &index);
        long cost = match_cost(name, wanted);
        if (cost >= 0 && (best_cost < 0 || cost < best_cost)) {
            best = name, best_cost = cost, rival.start = nullptr;
            *found = i;
        } else if (cost >= 0 && cost == best_cost && !vgk_spans_equal(name, best)) {
            rival = name;
        }
    }
    if (!rival.start)
        return true;
    vgk_fail(error, "'%.*s' could be %.*s or %.*s", VGK_SPAN_PRINTED(wanted),
             VGK_SPAN_PRINTED(best), VGK_SPAN_PRINTED(rival));
    return vgk_hint(error, "give the name with its scopes");
}

static void take_vector(struct vgk_signal_list signals, size_t index, struct bus *bus) {
    const struct vgk_signal *signal = &signals.at[index];
    bus->clipped = signal->width > 64;
    for (int position = (bus->clipped ? 64 : signal->width) - 1; position >= 0; position--) {
        bus->indexes[bus->bits.count] =
            (long long)signal->right_index + (signal->ascending ? -position : position);
        bus->bits.at[bus->bits.count++] = (struct vgk_bit){index, position};
    }
}

static void take_split_vector(struct vgk_signal_list signals, size_t first, struct bus *bus) {
    long long index = 0;
    struct vgk_span name = bus_name(&signals.at[first], true, &index);
    for (size_t i = first; i < signals.count; i++) {
        if (!vgk_spans_equal(bus_name(&signals.at[i], true, &index), name))
            continue;
        if (bus->bits.count == 64) {
            bus->clipped = true;
            return;
        }
        int place = bus->bits.count++;
        for (; place && bus->indexes[place - 1] < index; place--) {
            bus->indexes[place] = bus->indexes[place - 1];
            bus->bits.at[place] = bus->bits.at[place - 1];
        }
        bus->indexes[place] = index;
        bus->bits.at[place] = (struct vgk_bit){i, 0};
    }
}

/* Leaves the bus empty where there is no such name. */
static bool find_bus(struct vgk_signal_list signals, struct vgk_span name, struct bus *bus,
                     struct vgk_error *error) {
    size_t whole, split;
    *bus = (struct bus){};
    if (!find_name(signals, name, false, &whole, error) ||
        !find_name(signals, name, true, &split, error))
        return false;
    if (split < signals.count &&
        (whole == signals.count ||
         vgk_name_depth(signals.at[split].name) < vgk_name_depth(signals.at[whole].name)))
        take_split_vector(signals, split, bus);
    else if (whole < signals.count)
        take_vector(signals, whole, bus);
    if (bus->bits.count || whole == signals.count)
        return true;
    vgk_fail(error, "'%.*s' holds no logic levels", VGK_SPAN_PRINTED(name));
    return vgk_hint(error, "name a wire or a register; in a CSV, give a bus its range in the "
                           "heading, as in red[3:0]");
}

static bool fail_unknown_signal(struct vgk_signal_list signals, struct vgk_span name,
                                struct vgk_error *error) {
    enum { MAX_SUGGESTED = 4096 };
    char wanted[256];
    size_t count = 0;
    const char **known = calloc(MAX_SUGGESTED, sizeof *known);
    if (!known)
        return vgk_fail_memory(error);
    size_t length = VGK_MIN(vgk_span_size(name), sizeof wanted - 1);
    memcpy(wanted, name.start, length);
    wanted[length] = '\0';
    for (; count < signals.count && count < MAX_SUGGESTED; count++) {
        const char *full = signals.at[count].name;
        known[count] = strchr(wanted, '.') ? full : vgk_leaf_name(full);
    }
    vgk_fail_unknown(error, "signal", wanted, known, count);
    free((void *)known);
    return !error->hint[0] && vgk_hint(error, "give a name such as vga_hs or 'uo_out[7]'");
}

static bool add_index(struct vgk_bit_list *bits, const struct bus *bus, long long index,
                      struct vgk_span name, struct vgk_error *error) {
    if (bits->count == (int)VGK_COUNT(bits->at)) {
        vgk_fail(error, "'%.*s' makes more than 64 bits", VGK_SPAN_PRINTED(name));
        return vgk_hint(error, "name only the bits that are video pins");
    }
    for (int i = 0; i < bus->bits.count; i++) {
        if (bus->indexes[i] == index) {
            bits->at[bits->count++] = bus->bits.at[i];
            return true;
        }
    }
    vgk_fail(error, "'%.*s' has no bit %lld%s", VGK_SPAN_PRINTED(name), index,
             bus->clipped ? " among its lowest 64" : "");
    return vgk_hint(error, "choose from bits %lld to %lld", bus->indexes[0],
                    bus->indexes[bus->bits.count - 1]);
}

static bool add_item(struct vgk_signal_list signals, struct vgk_span name,
                     struct vgk_bit_list *bits, struct vgk_error *error) {
    struct bus bus;
    long long left, right;
    if (!find_bus(signals, name, &bus, error))
        return false;
    if (bus.clipped) {
        vgk_fail(error, "'%.*s' is wider than 64 bits", VGK_SPAN_PRINTED(name));
        return vgk_hint(error, "give a slice of it, such as [7:0]");
    }
    for (int i = 0; i < bus.bits.count; i++)
        if (!add_index(bits, &bus, bus.indexes[i], name, error))
            return false;
    if (bus.bits.count)
        return true;
    if (!cut_slice(&name, &left, &right))
        return fail_unknown_signal(signals, name, error);
    if (!find_bus(signals, name, &bus, error))
        return false;
    if (!bus.bits.count)
        return fail_unknown_signal(signals, name, error);
    for (; left != right; left += left < right ? 1 : -1)
        if (!add_index(bits, &bus, left, name, error))
            return false;
    return add_index(bits, &bus, right, name, error);
}

static bool resolve_list(struct vgk_signal_list signals, const char *text,
                         struct vgk_bit_list *bits, struct vgk_error *error) {
    size_t whole;
    bits->count = 0;
    if (!find_name(signals, vgk_span_of(text), false, &whole, error))
        return false;
    if (whole == signals.count && strcasecmp(text, "none") == 0)
        return true;
    for (;;) {
        size_t length = whole < signals.count ? strlen(text) : strcspn(text, ",");
        if (!add_item(signals, vgk_span_trim((struct vgk_span){text, text + length}), bits, error))
            return false;
        if (!text[length])
            return true;
        text += length + 1;
    }
}

static bool fail_width(const char *text, int count, struct vgk_error *error) {
    vgk_fail(error, "'%s' has %d bits, where one is needed", text, count);
    return vgk_hint(error, "name a one-bit signal, or one bit of a bus, as in uo_out[7]");
}

bool vgk_request_bit(struct vgk_signal_list signals, const char *text, struct vgk_bit *bit,
                     struct vgk_error *error) {
    struct vgk_bit_list bits;
    if (!resolve_list(signals, text, &bits, error))
        return false;
    if (bits.count != 1)
        return fail_width(text, bits.count, error);
    *bit = bits.at[0];
    return true;
}

static bool wish_part(struct vgk_signal_list signals, const char *text, enum vgk_part part,
                      struct vgk_wishes *wishes, struct vgk_error *error) {
    struct vgk_bit_list bits;
    if (!text)
        return true;
    if (!resolve_list(signals, text, &bits, error))
        return false;
    if ((part <= VGK_PART_VSYNC && bits.count != 1) || (part == VGK_PART_ENABLE && bits.count > 1))
        return fail_width(text, bits.count, error);
    wishes->pinout.parts[part] = vgk_bits_part(&bits, 0, bits.count);
    wishes->given[part] = true;
    return true;
}

static bool wish_packed(struct vgk_signal_list signals, const char *text, struct vgk_wishes *wishes,
                        struct vgk_error *error) {
    struct vgk_part_bits *color = &wishes->pinout.parts[VGK_PART_RED];
    struct vgk_bit_list bits;
    if (!text)
        return true;
    if (!resolve_list(signals, text, &bits, error))
        return false;
    for (int part = VGK_PART_RED; part <= VGK_PART_BLUE; part++)
        wishes->given[part] = true;
    if (!bits.count ||
        (vgk_meaning_of(signals.at, bits.at[0].signal).role == VGK_ROLE_TINY_TAPEOUT &&
         vgk_bits_unpack_tiny_tapeout(&bits, color)) ||
        vgk_bits_unpack(&bits, color))
        return true;
    vgk_fail(error, "the %d bits of '%s' do not divide into red, green and blue", bits.count, text);
    return vgk_hint(error, "give slices of it to --red, --green and --blue");
}

/* A pinout has one enable. The blanking pin goes first, since it decides what a monitor shows. */
static bool wish_enable(struct vgk_signal_list signals, const struct vgk_pin_names *request,
                        struct vgk_wishes *wishes, struct vgk_error *error) {
    const struct vgk_part_bits *enable = &wishes->pinout.parts[VGK_PART_ENABLE];
    if (!wish_part(signals, request->blank, VGK_PART_ENABLE, wishes, error))
        return false;
    bool is_blank = enable->count > 0;
    if (!is_blank && !wish_part(signals, request->de, VGK_PART_ENABLE, wishes, error))
        return false;
    if (!enable->count)
        return true;
    struct vgk_meaning meaning = vgk_meaning_of(signals.at, enable->bits[0].signal);
    wishes->pinout.enable = is_blank                          ? VGK_ENABLE_DAC
                            : meaning.traits & VGK_TRAIT_LINK ? VGK_ENABLE_LINK
                                                              : VGK_ENABLE_DATA;
    wishes->pinout.enable_active_low = vgk_enable_is_active_low(&meaning);
    return true;
}

bool vgk_request_resolve(struct vgk_signal_list signals, const struct vgk_pin_names *request,
                         struct vgk_wishes *wishes, struct vgk_error *error) {
    *wishes = (struct vgk_wishes){};
    if (!request)
        return true;
    const char *const texts[VGK_PART_ENABLE] = {request->hsync, request->vsync, request->red,
                                                request->green, request->blue};
    if (!wish_packed(signals, request->rgb, wishes, error))
        return false;
    for (int part = 0; part < VGK_PART_ENABLE; part++)
        if (!wish_part(signals, texts[part], part, wishes, error))
            return false;
    return wish_enable(signals, request, wishes, error);
}
