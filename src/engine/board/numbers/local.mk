SOLVER_FILES += \
	%D%/choice.c \
	%D%/choice.h \
	%D%/convolution.c \
	%D%/convolution.h \
	%D%/euclid.c \
	%D%/euclid.h \
	%D%/evaluate.c \
	%D%/evaluate.h \
	%D%/garner.c \
	%D%/garner.h \
	%D%/kind.h \
	%D%/lanes.c \
	%D%/pairs.c \
	%D%/quad.h \
	%D%/reals.c \
	%D%/residues.c \
	%D%/semiring.c \
	%D%/semiring.h \
	%D%/stencil.c \
	%D%/stencil.h \
	%D%/tags.c
