#include "wave/request.h"

#include "wave/meaning.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct span {
    const char *text;
    size_t length;
};

/* A vector, or one that was split into a signal a bit, with each bit's declared index. */
struct bus {
    struct vgk_bit_list bits;
    long long indexes[64];
    bool clipped; /* it has more than these 64 bits */
};

bool vgk_bits_add_signal(struct vgk_bit_list *bits, struct vgk_signal_list signals, size_t signal) {
    int width = signals.at[signal].width;
    if (width < 1 || width > (int)VGK_COUNT(bits->at) - bits->count)
        return false;
    for (int position = width - 1; position >= 0; position--)
        bits->at[bits->count++] = (struct vgk_bit){signal, position};
    return true;
}

struct vgk_part_bits vgk_bits_part(const struct vgk_bit_list *bits, int first, int count) {
    struct vgk_part_bits part = {.count = count < 8 ? count : 8};
    memcpy(part.bits, bits->at + first, (size_t)part.count * sizeof *part.bits);
    return part;
}

bool vgk_bits_unpack(const struct vgk_bit_list *bits, struct vgk_part_bits color[3]) {
    static const struct {
        int total, unused, widths[3];
    } uneven[] = {{8, 0, {3, 3, 2}}, {16, 0, {5, 6, 5}}, {32, 8, {8, 8, 8}}};
    int third = bits->count / 3, first = 0;
    const int even[3] = {third, third, third}, *widths = bits->count % 3 ? NULL : even;
    for (size_t i = 0; i < VGK_COUNT(uneven); i++) {
        if (uneven[i].total == bits->count) {
            widths = uneven[i].widths;
            first = uneven[i].unused;
        }
    }
    if (bits->count == 1) {
        color[0] = color[1] = color[2] = vgk_bits_part(bits, 0, 1);
        return true;
    }
    for (int i = 0; widths && i < 3; first += widths[i++])
        color[i] = vgk_bits_part(bits, first, widths[i]);
    return widths && bits->count;
}

bool vgk_bits_unpack_tiny_tapeout(const struct vgk_bit_list *bits, struct vgk_part_bits color[3]) {
    for (int i = 0; bits->count == 8 && i < 3; i++)
        color[i] = (struct vgk_part_bits){2, {bits->at[7 - i], bits->at[3 - i]}};
    return bits->count == 8;
}

/* Takes "[7]" or "[7:4]" off the end of a name. VHDL's round brackets serve too. */
static bool cut_slice(struct span *name, long long *left, long long *right) {
    size_t open = name->length;
    if (!open || !strchr("])", name->text[open - 1]))
        return false;
    while (open && !strchr("[(", name->text[open - 1]))
        open--;
    if (open < 2)
        return false;
    char *end;
    *left = *right = strtoll(name->text + open, &end, 10);
    if (end == name->text + open)
        return false;
    if (*end == ':')
        *right = strtoll(end + 1, &end, 10);
    if (end != name->text + name->length - 1)
        return false;
    for (name->length = open - 1; name->length && name->text[name->length - 1] == ' ';)
        name->length--;
    return true;
}

/* The name of the vector that a signal is one bit of, or its own name. */
static struct span bus_name(const struct vgk_signal *signal, bool split, long long *index) {
    struct span name = {signal->name, strlen(signal->name)};
    long long right;
    if (split && (signal->width != 1 || !cut_slice(&name, index, &right)))
        name.length = 0;
    return name;
}

/* Lower is better: the whole name before its end, outer scopes first, the same letter case first.
 */
static long match_cost(struct span name, struct span wanted) {
    if (name.length < wanted.length)
        return -1;
    const char *tail = name.text + name.length - wanted.length;
    if ((tail > name.text && !strchr("./", tail[-1])) ||
        strncasecmp(tail, wanted.text, wanted.length) != 0)
        return -1;
    long cost = memcmp(tail, wanted.text, wanted.length) != 0;
    for (const char *at = name.text; at < tail; at++)
        cost += *at == '.' || *at == '/' ? 2 : 0;
    return cost;
}

static bool same_span(struct span a, struct span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* Sets *found to the count of signals where there is no such name. */
static bool find_name(struct vgk_signal_list signals, struct span wanted, bool split, size_t *found,
                      struct vgk_error *error) {
    struct span best = {0}, rival = {0};
    long best_cost = -1;
    *found = signals.count;
    for (size_t i = 0; wanted.length && i < signals.count; i++) {
        long long index;
        struct span name = bus_name(&signals.at[i], split, &index);
        long cost = match_cost(name, wanted);
        if (cost >= 0 && (best_cost < 0 || cost < best_cost)) {
            best = name, best_cost = cost, rival.length = 0;
            *found = i;
        } else if (cost >= 0 && cost == best_cost && !same_span(name, best)) {
            rival = name;
        }
    }
    if (!rival.length)
        return true;
    vgk_fail(error, "'%.*s' could be %.*s or %.*s", (int)wanted.length, wanted.text,
             (int)best.length, best.text, (int)rival.length, rival.text);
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
    struct span name = bus_name(&signals.at[first], true, &index);
    for (size_t i = first; i < signals.count; i++) {
        if (!same_span(bus_name(&signals.at[i], true, &index), name))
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
static bool find_bus(struct vgk_signal_list signals, struct span name, struct bus *bus,
                     struct vgk_error *error) {
    size_t whole, split;
    *bus = (struct bus){0};
    if (!find_name(signals, name, false, &whole, error) ||
        !find_name(signals, name, true, &split, error))
        return false;
    if (split < signals.count &&
        (whole == signals.count ||
         vgk_meaning_of(signals.at, split).depth < vgk_meaning_of(signals.at, whole).depth))
        take_split_vector(signals, split, bus);
    else if (whole < signals.count)
        take_vector(signals, whole, bus);
    return true;
}

static bool fail_unknown_signal(struct vgk_signal_list signals, struct span name,
                                struct vgk_error *error) {
    enum { MAX_SUGGESTED = 4096 };
    char wanted[256];
    size_t count = 0;
    const char **known = calloc(MAX_SUGGESTED, sizeof *known);
    if (!known)
        return vgk_fail_memory(error);
    size_t length = name.length < sizeof wanted ? name.length : sizeof wanted - 1;
    memcpy(wanted, name.text, length);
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
                      struct span name, struct vgk_error *error) {
    if (bits->count == (int)VGK_COUNT(bits->at)) {
        vgk_fail(error, "'%.*s' makes more than 64 bits", (int)name.length, name.text);
        return vgk_hint(error, "name only the bits that are video pins");
    }
    for (int i = 0; i < bus->bits.count; i++) {
        if (bus->indexes[i] == index) {
            bits->at[bits->count++] = bus->bits.at[i];
            return true;
        }
    }
    vgk_fail(error, "'%.*s' has no bit %lld%s", (int)name.length, name.text, index,
             bus->clipped ? " among its lowest 64" : "");
    return vgk_hint(error, "choose from bits %lld to %lld", bus->indexes[0],
                    bus->indexes[bus->bits.count - 1]);
}

static bool add_item(struct vgk_signal_list signals, struct span name, struct vgk_bit_list *bits,
                     struct vgk_error *error) {
    struct bus bus;
    long long left, right;
    if (!find_bus(signals, name, &bus, error))
        return false;
    if (bus.clipped) {
        vgk_fail(error, "'%.*s' is wider than 64 bits", (int)name.length, name.text);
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
    if (!find_name(signals, (struct span){text, strlen(text)}, false, &whole, error))
        return false;
    if (whole == signals.count && strcasecmp(text, "none") == 0)
        return true;
    for (;;) {
        text += strspn(text, " ");
        size_t length = whole < signals.count ? strlen(text) : strcspn(text, ",");
        struct span name = {text, length};
        while (name.length && text[name.length - 1] == ' ')
            name.length--;
        if (!add_item(signals, name, bits, error))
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

bool vgk_request_resolve(struct vgk_signal_list signals, const struct vgk_pin_names *request,
                         struct vgk_wishes *wishes, struct vgk_error *error) {
    *wishes = (struct vgk_wishes){0};
    if (!request)
        return true;
    const char *const texts[VGK_PART_COUNT] = {
        request->hsync, request->vsync, request->red,
        request->green, request->blue,  request->blank ? request->blank : request->de};
    if (!wish_packed(signals, request->rgb, wishes, error))
        return false;
    for (int part = 0; part < VGK_PART_COUNT; part++)
        if (!wish_part(signals, texts[part], part, wishes, error))
            return false;
    const struct vgk_part_bits *enable = &wishes->pinout.parts[VGK_PART_ENABLE];
    if (enable->count) {
        struct vgk_meaning meaning = vgk_meaning_of(signals.at, enable->bits[0].signal);
        wishes->pinout.enable = request->blank                    ? VGK_ENABLE_DAC
                                : meaning.traits & VGK_TRAIT_LINK ? VGK_ENABLE_LINK
                                                                  : VGK_ENABLE_DATA;
        wishes->pinout.enable_active_low = vgk_enable_is_active_low(&meaning);
    }
    return true;
}
