#include "wave/meaning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 12, MAX_WORD_BYTES = 24 };

struct words {
    int count;
    char at[MAX_WORDS][MAX_WORD_BYTES];
};

/* Word lists have a space on both sides of each word. A term may be two words run together. */
static const struct {
    enum vgk_role role;
    const char *terms;
} role_terms[] = {
    {VGK_ROLE_CLOCK, " clk clock clkin pclk pixclk dclk dotclk sysclk mclk vclk aclk osc xtal "},
    {VGK_ROLE_HSYNC,
     " hsync hs hync hsyn hsynch hsy synch horsync horizsync horzsync horizontalsync "
     "linesync synchor hsynq hsinc hpulse nhsync hsyncn hsn "},
    {VGK_ROLE_VSYNC, " vsync vs vync vsyn vsynch vsy syncv versync vertsync verticalsync framesync "
                     "syncver vsynq vsinc vpulse nvsync vsyncn vsn "},
    {VGK_ROLE_BLANK, " blank blanking blankn nblank blnk "},
    {VGK_ROLE_DE, " de den vde dataenable dataen "},
    {VGK_ROLE_ACTIVE, " active activevideo videoactive videoon vidon visible displayon dispen "
                      "displayen displayenable dispena videoen videoenable displayarea "
                      "activearea "},
    {VGK_ROLE_TINY_TAPEOUT, " uoout uioout "},
    {VGK_ROLE_BGR, " bgr "},
    {VGK_ROLE_RGB, " rgb rrggbb "},
    {VGK_ROLE_RED, " red rd rojo rouge rot "},
    {VGK_ROLE_GREEN, " green grn gre verde gruen "},
    {VGK_ROLE_BLUE, " blue blu azul bleu blau "},
    {VGK_ROLE_GREEN, " g "},
    {VGK_ROLE_BLUE, " b "},
    {VGK_ROLE_RED, " r "},
    {VGK_ROLE_PIXEL, " color colour colr pixel pix video luma gray grey mono data "
                     "vgaout vgad vgadat "},
};

/* The words around the role. The first list that has a word decides. */
static const struct {
    const char *words;
    int merit;
    unsigned traits;
    bool in_stem;
} other_words[] = {
    {" o out output pin pad port ", 2, 0, false},
    {" n neg l ", 0, VGK_TRAIT_NEGATED, false},
    {" io w s sig wire net tb dut uut top signal obuf ", 0, 0, false},
    {" vga dac ", 4, VGK_TRAIT_VIDEO, true},
    {" dvi hdmi lcd tft ltdc sdl ", 3, VGK_TRAIT_VIDEO | VGK_TRAIT_LINK, true},
    {" vid video pix pixel px dot ", 0, VGK_TRAIT_VIDEO, true},
    {" i in input cam camera cmos ov ref exp expected gold golden model prev last old en enable "
     "pol polarity edge rise rising fall falling start end err error ok seen done flag led sw "
     "switch btn button key sel ",
     -25, 0, true},
    {" x y sx sy hc vc cnt count counter hcount vcount hcnt vcnt hpos vpos col row ", -25,
     VGK_TRAIT_COUNTER, true},
};

enum { UNKNOWN_WORD_MERIT = -3, TINY_TAPEOUT_MERIT = 6 };

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_listed(const char *list, const char *word, size_t length) {
    for (const char *at = list; (at = strchr(at + 1, word[0]));)
        if (at[-1] == ' ' && strncmp(at, word, length) == 0 && at[length] == ' ')
            return true;
    return false;
}

static int find_term(const char *word) {
    size_t length = strlen(word);
    for (size_t i = 0; !vgk_is_digit(*word) && i < VGK_COUNT(role_terms); i++)
        if (is_listed(role_terms[i].terms, word, length))
            return (int)i;
    return -1;
}

static void push_word(struct words *words, const char *text, size_t length) {
    if (words->count == MAX_WORDS)
        return;
    char *word = words->at[words->count++];
    length = length < MAX_WORD_BYTES ? length : MAX_WORD_BYTES - 1;
    for (size_t i = 0; i < length; i++)
        word[i] = (char)(is_upper(text[i]) ? text[i] + ('a' - 'A') : text[i]);
    word[length] = '\0';
}

static size_t affix_length(const char *word, const char *affixes, bool at_end) {
    enum { LONGEST_AFFIX = 4 };
    size_t length = strlen(word);
    for (size_t size = length > LONGEST_AFFIX ? LONGEST_AFFIX : length - (length > 0); size; size--)
        if (is_listed(affixes, at_end ? word + length - size : word, size))
            return size;
    return 0;
}

/* Names that lost their capitals, as VHDL's do: "vgared", "hsyncout", "ohsync", "ovga". */
static void unglue_last(struct words *words) {
    char word[MAX_WORD_BYTES];
    memcpy(word, words->at[words->count - 1], sizeof word);
    size_t head = affix_length(word, " vga lcd dvi hdmi tft out o ", false);
    size_t tail = affix_length(word + head, " out o ", true), length = strlen(word) - head - tail;
    if (head + tail == 0 || find_term(word) >= 0)
        return;
    char core[MAX_WORD_BYTES] = "";
    memcpy(core, word + head, length);
    if (find_term(core) < 0 && !is_listed(head > 1 ? " vga h v " : " vga ", core, length))
        return;
    words->count--;
    if (head)
        push_word(words, word, head);
    push_word(words, core, length);
    if (tail)
        push_word(words, word + head + length, tail);
}

static void split_words(struct vgk_span name, struct words *words) {
    *words = (struct words){};
    for (struct vgk_span word; words->count < MAX_WORDS && vgk_name_next_word(&name, &word);) {
        push_word(words, word.start, vgk_span_size(word));
        unglue_last(words);
    }
}

struct role_place {
    int term, first, count;
};

static struct role_place find_role(const struct words *words) {
    struct role_place best = {(int)VGK_COUNT(role_terms), 0, 0};
    for (int i = 0; i < words->count; i++) {
        char joined[2 * MAX_WORD_BYTES];
        size_t length = 0;
        for (int count = 1; count <= 2 && i + count <= words->count; count++) {
            const char *word = words->at[i + count - 1];
            memcpy(joined + length, word, strlen(word) + 1);
            length += strlen(word);
            /* Two single letters make no term: "r_d" is a delayed r. */
            int term = count == 2 && length == 2 && joined[1] != 's' ? -1 : find_term(joined);
            if (term >= 0 && (term < best.term || (term == best.term && count > best.count)))
                best = (struct role_place){term, i, count};
        }
    }
    return best;
}

/* "VGA_H" and "VGA_V" are syncs, though a lone h or v is more often a counter. */
static void spell_out_sync(struct words *words) {
    if (words->count < 2 || strcmp(words->at[words->count - 2], "vga") != 0)
        return;
    char *last = words->at[words->count - 1];
    if (strcmp(last, "h") == 0 || strcmp(last, "v") == 0)
        memcpy(last + 1, "s", sizeof "s");
}

static uint32_t hash_text(const char *text, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619u;
    return hash;
}

static void weigh_word(struct vgk_meaning *meaning, const char *word) {
    size_t length = strlen(word), list = 0;
    while (list < VGK_COUNT(other_words) && !is_listed(other_words[list].words, word, length))
        list++;
    bool known = list < VGK_COUNT(other_words);
    unsigned traits = known ? other_words[list].traits : 0;
    meaning->merit += known                 ? other_words[list].merit
                      : vgk_is_digit(*word) ? -1
                                            : UNKNOWN_WORD_MERIT;
    meaning->traits |= traits;
    if (!(traits & VGK_TRAIT_NEGATED))
        meaning->style += hash_text(word, length);
    if (!known || other_words[list].in_stem)
        meaning->stem += hash_text(word, length);
}

/* The word that numbers a single pin: the last number after the role. */
static int find_bit_word(const struct words *words, struct role_place place, enum vgk_role role) {
    if (role < VGK_ROLE_PIXEL || role > VGK_ROLE_TINY_TAPEOUT)
        return -1;
    for (int i = words->count - 1; i >= place.first + place.count; i--)
        if (vgk_is_digit(words->at[i][0]) && strlen(words->at[i]) <= 2)
            return i;
    return -1;
}

static void weigh_role(struct vgk_meaning *meaning, const char *word) {
    size_t length = strlen(word);
    if (meaning->role == VGK_ROLE_TINY_TAPEOUT) {
        bool spare = word[1] == 'i';
        meaning->merit += TINY_TAPEOUT_MERIT;
        meaning->traits |= spare ? VGK_TRAIT_SPARE : 0;
        meaning->stem += 1 + spare;
        meaning->style += 1 + spare;
    }
    if (meaning->role >= VGK_ROLE_RED && meaning->role <= VGK_ROLE_BLUE && length <= 2)
        meaning->traits |= VGK_TRAIT_LETTER;
    if (is_listed(" blankn nblank ", word, length))
        meaning->traits |= VGK_TRAIT_NEGATED;
    if (is_listed(" pclk pixclk dclk dotclk vclk ", word, length))
        meaning->traits |= VGK_TRAIT_VIDEO;
}

const char *vgk_leaf_name(const char *name) {
    const char *leaf = name;
    for (const char *at = name; *at; at++)
        if ((*at == '.' || *at == '/') && at[1])
            leaf = at + 1;
    return leaf;
}

int vgk_name_depth(const char *name) {
    int depth = 0;
    for (const char *at = name; *at; at++)
        depth += (*at == '.' || *at == '/') && at[1];
    return depth;
}

struct vgk_meaning vgk_meaning_of(const struct vgk_signal *signals, size_t index) {
    const char *name = signals[index].name, *leaf = vgk_leaf_name(name);
    struct vgk_meaning meaning = {.signal = index, .bit = -1};
    meaning.scope = hash_text(name, (size_t)(leaf - name));
    meaning.depth = vgk_name_depth(name);
    meaning.merit = -VGK_MERIT_PER_SCOPE * meaning.depth;

    struct words words;
    split_words(vgk_span_of(leaf), &words);
    spell_out_sync(&words);
    struct role_place place = find_role(&words);
    if (place.count) {
        meaning.role = role_terms[place.term].role;
        weigh_role(&meaning, words.at[place.first]);
    }
    int bit_word = signals[index].width == 1 ? find_bit_word(&words, place, meaning.role) : -1;
    for (int i = 0; i < words.count; i++) {
        if (i == bit_word)
            meaning.bit = (int)strtol(words.at[i], nullptr, 10);
        else if (i < place.first || i >= place.first + place.count)
            weigh_word(&meaning, words.at[i]);
    }
    if (meaning.role == VGK_ROLE_PIXEL && !(meaning.traits & VGK_TRAIT_VIDEO) &&
        words.count == place.count + (bit_word >= 0) && strcmp(words.at[place.first], "data") == 0)
        meaning.role = VGK_ROLE_NONE;
    return meaning;
}

struct vgk_meaning vgk_meaning_of_heading(struct vgk_span heading) {
    char name[MAX_WORDS * MAX_WORD_BYTES];
    snprintf(name, sizeof name, "%.*s", VGK_SPAN_PRINTED(heading));
    return vgk_meaning_of(&(struct vgk_signal){.name = name, .width = 1}, 0);
}

/* A video DAC's blanking pin is active low even where, as in VGA_BLANK, its name does not say. */
bool vgk_enable_is_active_low(const struct vgk_meaning *meaning) {
    if (meaning->role == VGK_ROLE_BLANK)
        return !(meaning->traits & (VGK_TRAIT_NEGATED | VGK_TRAIT_VIDEO));
    return meaning->traits & VGK_TRAIT_NEGATED;
}

bool vgk_is_in_testbench(const char *name) {
    const char *end = vgk_leaf_name(name);
    if (end == name)
        return false;
    const char *start = --end;
    while (start > name && start[-1] != '.' && start[-1] != '/')
        start--;
    struct words words;
    split_words((struct vgk_span){start, end}, &words);
    for (int i = 0; i < words.count; i++)
        if (is_listed(" tb testbench bench test sim harness ", words.at[i], strlen(words.at[i])))
            return true;
    return vgk_spans_equal((struct vgk_span){start, end}, vgk_span_of("TOP"));
}

int vgk_pinout_clock_rank(const char *name) {
    struct vgk_meaning meaning = vgk_meaning_of(&(struct vgk_signal){.name = name, .width = 1}, 0);
    if (meaning.role != VGK_ROLE_CLOCK)
        return 0;
    return meaning.traits & VGK_TRAIT_VIDEO ? 2 : 1;
}
