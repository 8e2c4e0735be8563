#ifndef NEW21_CLIENT_STYLES_LATEX_TEXT_H
#define NEW21_CLIENT_STYLES_LATEX_TEXT_H

#include "base/text.h"

/* Prints any bytes so that LaTeX sets them as text in a cell of a tabular, with no package. */
void print_latex_text(struct span text);

#endif
