/* format.h declares the functions that write in base 16. */
#include "number/format.h"
