#include "query/help.h"

static void write_usage(struct text *out, const struct verb_entry *entry)
{
    text_printf(out, "%-8s %-7s %s\n", entry->name, entry->usage, entry->summary);
}

void write_help(struct text *out, const struct verb_entry *topic)
{
    if (topic) {
        write_usage(out, topic);
        text_printf(out, "%sFor example:\n  %s\n", topic->details, topic->example);
        return;
    }
    text_puts(out, "The total starts at 0. While it is below k, the die w is drawn and added.\n");
    for (const struct verb_entry *entry = verb_table; entry->command <= COMMAND_PROOF; entry++)
        write_usage(out, entry);
    text_puts(out, "Add start=S, digits=D, mod=P or of=draws. One number may be a range a..b.\n"
                   "Also: timeout=SECONDS, HELP verb, HELP DICE, PING, VERSION, STATS, QUIT. Try:\n"
                   "  PROB 21 17 10              # draw 1 to 10 until 17: no more than 21?\n"
                   "  EXACT HIT 14 6             # roll a die: is the sum ever 14?\n"
                   "  MEAN over=12 6 of=draws    # how many rolls to exceed 12?\n"
                   "  DIST 4d6kh3                # with no k: one throw, keeping the best three\n");
}
